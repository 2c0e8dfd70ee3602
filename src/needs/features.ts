import { textAt } from "../formats/parsed.ts";
import type { Field } from "../project/field.ts";
import { blocks, floorNeed, warns } from "./declared.ts";
import type { Need } from "./need.ts";

/** A row of `rules/features/`: something in a project's files that older releases of a tool do not understand. */
interface FeatureRow {
  /** The kind of document, by the name that the ecosystem gives it. */
  readonly in: string;
  /** Keys, joined by dots, that are all there, and keys that are all absent. `*` is any one item or entry. */
  readonly has?: readonly string[];
  readonly lacks?: readonly string[];
  /** A pattern for the value of the first key, or of the document itself. */
  readonly value?: string;
  /** Follows the file's name: "is format {value}". */
  readonly clause: string;
  /** The first release that understands it. A table gives one for each value. */
  readonly since: string | Readonly<Record<string, string | undefined>>;
  /** What an older release does, where it does not refuse the file. */
  readonly otherwise?: string;
}

/** By tool. */
export type FeatureTable = Readonly<Record<string, readonly FeatureRow[] | undefined>>;

export type Documents = Readonly<Record<string, readonly (Field | undefined)[] | undefined>>;

export function featureNeeds(table: FeatureTable, tool: string, documents: Documents): Need[] {
  return (table[tool] ?? []).flatMap((row) =>
    (documents[row.in] ?? []).flatMap((document) => (document && featureNeed(tool, row, document)) ?? []),
  );
}

function featureNeed(tool: string, row: FeatureRow, document: Field): Need | undefined {
  const { has = [], lacks = [], value, clause, otherwise } = row;
  const found = has.map((path) => fieldsAt(document, path).find(({ exists }) => exists));
  const [field = document] = found;
  if (found.includes(undefined) || (value && !new RegExp(value).test(field.text ?? ""))) return undefined;
  if (!lacks.every((path) => fieldsAt(document, path).some(({ exists }) => !exists))) return undefined;
  const since = typeof row.since === "string" ? row.since : textAt(row.since, field.text ?? "");
  if (since === undefined) return undefined;
  const cause = `${field.file.name} ${clause.replace("{value}", () => field.text ?? "")}`;
  const outcome = otherwise ? warns(otherwise) : blocks(`This ${tool} refuses that file.`);
  return floorNeed(tool, field.evidence(), cause, since, outcome);
}

/** `path` is keys joined by dots, where `*` is any one item or entry. */
export function fieldsAt(document: Field, path: string): Field[] {
  const below = (fields: Field[], key: string): Field[] =>
    fields.flatMap((field) => (key === "*" ? field.children() : field.get(key)));
  return path.split(".").reduce(below, [document]);
}
