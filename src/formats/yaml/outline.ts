import { remembered } from "../../collections.ts";
import { isRecord, MAX_NESTING, valueAt } from "../parsed.ts";
import { parseLastYamlDocument } from "./index.ts";
import { resolve } from "./schema.ts";

type Collection = Record<string, unknown> | unknown[];

/** An item or a key, and the rest of its line. */
const LINE = /( *)(?:- |'([^'\n]*)':(?: |$)|([\w/.][^\n\t#]*?)(?<! ):(?: |$))(.*)\n*/my;
const SIMPLE_SCALAR = /^(?:'([^']*)'|([\w/.^~=](?:[^\s#]*[^\s#:])?))$/;

/**
 * Reads the plainest YAML, as a program writes it: a key or an item on each line, and nothing that spans lines.
 * That is several times faster than the full reader, which a lockfile of a megabyte needs. The mappings have no
 * prototype, and scalars stay text. `undefined` leaves the text to the full reader, be it damaged or only less plain.
 */
export function readOutline(text: string): Record<string, unknown> | undefined {
  const root: Record<string, unknown> = Object.create(null);
  const open: { indent: number; collection: Collection }[] = [];
  const values = new Map<string, unknown>();
  let current: (typeof open)[number] | undefined = { indent: 0, collection: root };
  let awaitsValue: string | undefined;
  for (LINE.lastIndex = 0; LINE.lastIndex < text.length; ) {
    const match = LINE.exec(text);
    if (!match || !current) return undefined;
    const [indent, key, written] = [match[1]?.length ?? 0, match[2] ?? match[3], match[4] ?? ""];
    if (awaitsValue !== undefined && indent > current.indent && open.length < MAX_NESTING) {
      const collection: Collection = key === undefined ? [] : Object.create(null);
      Reflect.set(current.collection, awaitsValue, collection);
      open.push(current);
      current = { indent, collection };
    }
    while (current && indent < current.indent) current = open.pop();
    const value = written === "" ? null : remembered(values, written, readValue);
    if (current?.indent !== indent || value === undefined) return undefined;
    const { collection } = current;
    if (Array.isArray(collection)) {
      if (key !== undefined || written === "" || isRecord(value)) return undefined;
      collection.push(value);
    } else if (key === undefined || key in collection) return undefined;
    else collection[key] = value;
    awaitsValue = written === "" ? key : undefined;
  }
  return root;
}

function readValue(written: string): unknown {
  const [, quoted, plain] = SIMPLE_SCALAR.exec(written) ?? [];
  if (quoted !== undefined || plain !== undefined) return quoted ?? resolve(plain ?? "", "text");
  try {
    return valueAt(parseLastYamlDocument(`value: ${written}`).value, "value");
  } catch {
    return undefined;
  }
}
