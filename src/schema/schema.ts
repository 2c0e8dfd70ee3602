import { entryIn } from "../collections.ts";
import { isRecord } from "../formats/parsed.ts";

type JsonType = "string" | "integer" | "boolean" | "object" | "array" | "null";

/** The part of JSON Schema that we use. No `$ref`: one that a client cannot follow fails its whole listing. */
export interface Schema {
  readonly type?: JsonType;
  readonly description?: string;
  readonly enum?: readonly (string | number)[];
  readonly maxLength?: number;
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | false;
}

type Properties = Readonly<Record<string, Schema>>;

/** Well above anything that the gate lets through. */
const MAX_TEXT_LENGTH = 10_000;

export const text: Schema = { type: "string" };
/** Text that keeps its lines, such as a log. */
export const passage: Schema = { type: "string", maxLength: 2 ** 24 };
export const integer: Schema = { type: "integer" };
export const flag: Schema = { type: "boolean" };

export function oneOf(...words: string[]): Schema {
  return { type: "string", enum: words };
}

export function orNull(schema: Schema): Schema {
  return { anyOf: [schema, { type: "null" }] };
}

export function listOf(items: Schema): Schema {
  return { type: "array", items };
}

export function mapOf(values: Schema): Schema {
  return { type: "object", additionalProperties: values };
}

/** Open to other properties, so that a later release may add some. */
export function record(required: Properties, optional: Properties = {}): Schema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

/** The first way in which `value` breaks `schema`, as a clause that names the place. */
export function breach(schema: Schema, value: unknown, place = ""): string | undefined {
  if (schema.anyOf) {
    const [first = {}] = schema.anyOf;
    return breach(schema.anyOf.find(({ type }) => type === typeOf(value)) ?? first, value, place);
  }
  if (schema.type !== typeOf(value)) return `${place || "it"} should be of type ${schema.type}`;
  if (schema.enum && !schema.enum.some((word) => word === value))
    return `${place} should be one of ${schema.enum.join(", ")}`;
  if (typeof value === "string" && value.length > (schema.maxLength ?? MAX_TEXT_LENGTH)) return `${place} is too long`;
  if (Array.isArray(value)) return firstBreach(value.entries(), () => schema.items, place);
  if (!isRecord(value)) return undefined;

  const { required = [], properties = {}, additionalProperties } = schema;
  const missing = required.find((key) => !Object.hasOwn(value, key));
  if (missing !== undefined) return `${within(place, missing)} is missing`;
  const schemaOf = (key: string): Schema | undefined => entryIn(properties, key) ?? (additionalProperties || undefined);
  return firstBreach(Object.entries(value), schemaOf, place);
}

function firstBreach<Key>(
  members: Iterable<[Key, unknown]>,
  schemaOf: (key: Key) => Schema | undefined,
  place: string,
): string | undefined {
  for (const [key, member] of members) {
    const schema = schemaOf(key);
    const found = schema && breach(schema, member, within(place, String(key)));
    if (found) return found;
  }
  return undefined;
}

function within(place: string, key: string): string {
  return place === "" ? key : `${place}.${key}`;
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}
