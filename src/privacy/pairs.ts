import { type Assignment, elementTextAt, valueAt } from "./assignments.ts";
import { mentions, scan } from "./spans.ts";

const SIGN = String.raw`\\{0,7}["']? {0,32}(?:=>|[:=]) {0,32}|>|(?<=--\w{3,5}) `;
export const NAME_FIELD = new RegExp(
  String.raw`(?:name|key|id|type(?=\W{1,8}(?:password|securestring)))(?:${SIGN})\\{0,7}["']?([\w./:-]{1,128})`,
  "gi",
);
export const VALUE_FIELD = new RegExp(`(?:value|content|<string)(?:${SIGN})`, "i");
/** The end of the element or object, or the name of the next. */
const NEXT_ENTRY = /[{}]|\/>|(?:name|key)["']? ?[:=>]/i;
const FARTHEST_FIELD = 160;

/** Names and values in fields of their own: `{"name": "a", "value": "x"}`, `<add key="a" value="x"/>`, `<entry key="a">x</entry>`. */
export function findPairs(text: string, isWanted: (name: string) => boolean): Assignment[] {
  if (!mentions(text, ["value", "content", ">"])) return [];
  return scan(text, NAME_FIELD, ({ 0: whole, 1: name = "", index }) => {
    if (!isWanted(name)) return undefined;
    const end = index + whole.length;
    const value = valueAfter(text, end) ?? valueBefore(text, index);
    if (!value || value.value === "") return undefined;
    NAME_FIELD.lastIndex = Math.max(end, value.start + value.value.length);
    return { name, nameStart: end - name.length, ...value, binding: "assigned" as const };
  });
}

type Value = ReturnType<typeof valueAt>;

function valueAfter(text: string, from: number): Value | undefined {
  const after = text.slice(from, from + FARTHEST_FIELD);
  if (/^["']>[^<\s]/.test(after)) return elementTextAt(text, from + 2);
  const field = VALUE_FIELD.exec(after);
  if (!field || NEXT_ENTRY.test(after.slice(0, field.index).replace(/^<\/\w+>/, ""))) return undefined;
  const start = from + field.index + field[0].length;
  return /[^=]>$/.test(field[0]) ? elementTextAt(text, start) : valueAt(text, start);
}

function valueBefore(text: string, nameField: number): Value | undefined {
  const from = Math.max(0, nameField - FARTHEST_FIELD);
  const before = text.slice(from, nameField);
  const entry = Math.max(before.lastIndexOf("<"), before.lastIndexOf("{"));
  const field = entry === -1 ? null : VALUE_FIELD.exec(before.slice(entry));
  return field ? valueAt(text.slice(0, nameField), from + entry + field.index + field[0].length) : undefined;
}

const INSERT = /\(([^()]{1,400})\) ?values ?(?=\()/gi;
const SQL_VALUE = /(?:\(|\), ?\(|,) ?(?:N?'((?:[^']|''){0,512})'|[\w.$?:-]{1,64}(?:\(\))?) ?/y;

/** The values of SQL's `INSERT INTO t (a, b) VALUES ('x', 'y')`, each named by its column. */
export function findInserted(text: string, isWanted: (name: string) => boolean): Assignment[] {
  if (!text.includes("VALUES") && !text.includes("values")) return [];
  return scan(text, INSERT, ({ 0: whole, 1: list = "", index }) => {
    const columns = list.split(",").map((column) => column.replace(/\W/g, ""));
    const found: Assignment[] = [];
    SQL_VALUE.lastIndex = index + whole.length;
    for (let count = 0, match = SQL_VALUE.exec(text); match; count++, match = SQL_VALUE.exec(text)) {
      const [name = "", value] = [columns[count % columns.length], match[1]];
      const start = match.index + match[0].indexOf("'") + 1;
      if (value && isWanted(name))
        found.push({ name, nameStart: index, value, start, binding: "assigned", isQuoted: true });
    }
    return found;
  });
}
