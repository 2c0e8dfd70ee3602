import { isRedacted } from "./placeholders.ts";
import { scan, textBefore, trimEnd } from "./spans.ts";
import { isMessageWord, isStandIn } from "./values.ts";

/**
 * How firmly a value is tied to its name.
 * - `assigned`: `name=x`, `"name": "x"`, `<name>x</name>`.
 * - `labelled`: `name: x` or `--name x` without quotes, as a sentence might have it.
 * - `adjacent`: `name x`, `name:x`, `name("x")`, `'name', 'x'`, `| name | x |`.
 */
export type Binding = "assigned" | "labelled" | "adjacent";

export interface Assignment {
  name: string;
  nameStart: number;
  value: string;
  start: number;
  binding: Binding;
  isQuoted: boolean;
}

const NAME = /(?<![\w.-])[\w.-]{1,128}(?![\w.-])/g;
const QUOTE = String.raw`\\{0,7}["'\x60]`;
/** What may stand between a name and its value. The first that fits counts. */
const SIGNS: readonly (readonly [Binding, string])[] = [
  ["assigned", String.raw`(?::[A-Z]{4,8}|: ?[&\w.]{1,16} )=(?![=>]) ?`], // with a type, as in CMake or Rust
  ["assigned", String.raw`(?:${QUOTE}\]?|\]) {0,32}(?:=>|:|=(?!=)) {0,32}| {1,64}(?:=>|[:?+]?=(?!=)) {0,32}`],
  ["assigned", `=> {0,32}|=(?!=)|:-|:(?=${QUOTE})`],
  ["labelled", String.raw`(?: \[[^\]]{0,32}\])? {0,64}: {1,64}`], // a prompt may show its default
  [
    "adjacent",
    String.raw`${QUOTE}, ?| -> |(?:${QUOTE})? {1,64}(?:[|\u2502] {1,64})?(?![\s=-])|\( ?(?=${QUOTE})|:(?![:/])`,
  ],
];
const SIGN = new RegExp(SIGNS.map(([, source]) => `(${source})`).join("|"), "y");
const REST_OF_TAG = /(?: [^<>]{0,200})?(?<!\/)>/y;
/** Commands that take a name and then its value. */
const SETS_A_NAME = /(?:\bconfig(?:ure)?(?: set)?(?: --?\w+)?|\bENV|\bsetx|\bsetenv|\bset -[gxU]+) (?:\S*:)?$/;

/** How languages print a string: `b'x'`, `Some("x")`, `string(3) "x"`, `["x"]`. */
const OPENING_QUOTE = new RegExp(
  String.raw`(?:[bruNE@]|Some\(|Secret\w{0,8}\(|string\(\d{1,5}\) |\[ ?)?(${QUOTE})`,
  "y",
);
const UNQUOTED = /\$?\{\{[^{}]*\}\}|\$\{\w+:?\?[^{}]*\}|(?:null|nil|None|true|false)(?=[,;)}])|\S*/y;
const IN_QUERY = /[^\s&#]*/y;
const IN_CONNECTION_STRING = /\{[^{}]*\}|[^;"'=]{1,64}(?=;)|[^\s;]*/y;
const IN_ELEMENT = /<!\[CDATA\[[^\]]*(?:\]\]>)?|[^<]*(?=<\/)|[^<\s]*$/y;

export const ASSIGNMENT_CLUE = /[:=<]|(?:^|\W)-|config /;

export function mayAssign(text: string): boolean {
  return ASSIGNMENT_CLUE.test(text);
}

/** The values in `text` that follow a name which `isWanted` accepts. `isTaken` may turn one down, which is then searched for names. */
export function findAssignments(
  text: string,
  isWanted: (name: string) => boolean,
  isTaken: (assignment: Assignment) => boolean = ({ binding }) => binding !== "adjacent",
): Assignment[] {
  return scan(text, NAME, ({ 0: word, index }) => {
    // A line break inside a JSON string.
    const skipped = text[index - 1] === "\\" && /^[nt]/.test(word) ? 1 : 0;
    const name = word.slice(skipped);
    const assignment = isWanted(name) ? assignmentAt(text, name, index + skipped) : undefined;
    if (!assignment || assignment.value === "") return undefined;
    const isFound = isTaken(assignment);
    // Passing over a long value either way keeps the search linear.
    if (isFound || assignment.value.length > 256) NAME.lastIndex = assignment.start + assignment.value.length;
    return isFound ? assignment : undefined;
  });
}

function assignmentAt(text: string, name: string, nameStart: number): Assignment | undefined {
  const end = nameStart + name.length;
  const before = textBefore(text, nameStart);
  const tag = /<(?:\w+:)?$/.test(before) ? matchAt(REST_OF_TAG, text, end) : null;
  if (tag)
    return isRedacted(`<${name}>`) ? undefined : { name, nameStart, ...elementTextAt(text, end + tag[0].length) };
  const sign = matchAt(SIGN, text, end);
  if (!sign) return undefined;
  const value = valueAt(text, end + sign[0].length, before.slice(-1));
  let binding = SIGNS.find((_, index) => sign[index + 1] !== undefined)?.[0] ?? "adjacent";
  const isOption = name.startsWith("-") && /^["']? +$|["'], ?$/.test(sign[0]);
  if (binding === "adjacent" && (isOption || SETS_A_NAME.test(before))) binding = "labelled";
  return { name, nameStart, ...value, binding: binding === "labelled" && value.isQuoted ? "assigned" : binding };
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export function elementTextAt(text: string, start: number): Omit<Assignment, "name" | "nameStart"> {
  return { value: matchAt(IN_ELEMENT, text, start)?.[0] ?? "", start, binding: "assigned", isQuoted: true };
}

/** `lead` is the character before the name. A quote that is never closed runs to the end: the text may have been cut. */
export function valueAt(text: string, from: number, lead = ""): Pick<Assignment, "value" | "start" | "isQuoted"> {
  const [opening, quote] = matchAt(OPENING_QUOTE, text, from) ?? [];
  if (opening === undefined || quote === undefined) {
    const pattern = lead === "?" || lead === "&" ? IN_QUERY : lead === ";" ? IN_CONNECTION_STRING : UNQUOTED;
    const word = matchAt(pattern, text, from)?.[0] ?? "";
    const closers = `"'\`,.;)\\${word.includes("{") ? "" : "}"}${word.includes("[") ? "" : "]"}`;
    return { value: trimEnd(word, closers), start: from, isQuoted: false };
  }
  const start = from + opening.length;
  let end = start;
  while (end < text.length && !text.startsWith(quote, end)) end += quote === '"' && text[end] === "\\" ? 2 : 1;
  return { value: text.slice(start, end), start, isQuoted: true };
}

/** Packages are called `tough-cookie` and `node-server` too, and lockfiles give them values like these. */
const PACKAGE_SPEC = /^(?:dep:|@?[\w./-]{1,128}@\d+\.|npm:)/;

export function givesValue({ value, binding }: Assignment): boolean {
  if (binding !== "assigned" && (isMessageWord(value) || /^[A-Za-z]+:$/.test(value))) return false;
  return !isStandIn(value) && !PACKAGE_SPEC.test(value);
}

/** Whether an unquoted word is followed by another, as in "next-auth: wants a newer react". */
export function readsAsProse(text: string, { value, start, binding }: Assignment): boolean {
  const end = start + value.length;
  const isWord = /^[A-Za-z][a-z]{0,13}(?:'[a-z]{1,2}|-[a-z]{1,12})?$/.test(value);
  return binding === "labelled" && isWord && /^,? ["'`(]?[\w.-]+(?![\w.:=-])/.test(text.slice(end, end + 64));
}
