import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { valueAt } from "../../formats/parsed.ts";
import { attempt } from "../../host/real-files.ts";
import type { Gated } from "../../privacy/gate.ts";
import { UsageError } from "../../report/errors.ts";
import { listed } from "../../report/words.ts";
import { breach } from "../../schema/schema.ts";
import { withLock } from "../files/lock.ts";
import { readBytes, sizeInWords } from "../files/read.ts";
import { writeJson } from "../files/write.ts";
import type { SchemaOf, TypeOf } from "../typed-schema.ts";
import { ANALYSIS, ARTIFACT, type CaseHead, PLAN, PROFILE, RUN, SNAPSHOT } from "./records.ts";

const SCHEMAS = { artifact: ARTIFACT, analysis: ANALYSIS, plan: PLAN, run: RUN, profile: PROFILE, snapshot: SNAPSHOT };
/** A case has many records of these kinds, with ids such as `run-2`. Of the others it keeps the latest. */
const MOST_RECORDS = { artifact: 100, analysis: 100, plan: 300, run: 100 };
/** Far enough below a capsule's limit that every case can be exported. */
const MOST_BYTES = 40 * 2 ** 20;

type Records = { [Name in keyof typeof SCHEMAS]: TypeOf<(typeof SCHEMAS)[Name]> };
type Numbered = keyof typeof MOST_RECORDS;
type Single = Exclude<keyof Records, Numbered>;

/** A record that has no id yet. */
export type Draft<Kind extends Numbered> = Omit<Records[Kind], `${Kind}_id`>;

/** A folder with one file a record. Each is written whole or not at all, so a crash damages nothing earlier. */
export class Case {
  readonly folder: string;
  readonly head: CaseHead;
  readonly report: string;
  /** The records of a capsule that is only being read, by their file's name. It has no folder yet. */
  readonly #unsaved: ReadonlyMap<string, object> | undefined;

  constructor(folder: string, head: CaseHead, report: string, unsaved?: ReadonlyMap<string, object>) {
    this.#unsaved = unsaved;
    this.folder = folder;
    this.head = head;
    this.report = report;
  }

  latest<Kind extends Single>(kind: Kind): Records[Kind] | undefined {
    return this.#read(kind, kind);
  }

  keep<Kind extends Single>(kind: Kind, value: Gated<Records[Kind]>): void {
    writeJson(join(this.folder, `${kind}.json`), value);
  }

  /** Oldest first. */
  ids(kind: Numbered): string[] {
    const numbers = [...(this.#unsaved?.keys() ?? readdirSync(this.folder))].flatMap(
      (name) => new RegExp(`^${kind}-(\\d+)\\.json$`).exec(name)?.[1] ?? [],
    );
    return numbers.sort((a, b) => Number(a) - Number(b)).map((number) => `${kind}-${number}`);
  }

  all<Kind extends Numbered>(kind: Kind): Records[Kind][] {
    return this.ids(kind).flatMap((id) => this.#read(kind, id) ?? []);
  }

  get<Kind extends Numbered>(kind: Kind, id: string): Records[Kind] {
    const ids = this.ids(kind);
    const found = ids.includes(id) ? this.#read(kind, id) : undefined;
    if (found) return found;
    throw new UsageError("not-found", `This case has no ${kind} "${id}". It has ${listed(ids) || "none"}.`);
  }

  /** Ask before the work whose record this would be. */
  requireRoomFor(kind: Numbered): void {
    const records = readdirSync(this.folder).filter((name) => name.endsWith(".json"));
    const bytes = records.reduce((sum, name) => sum + statSync(join(this.folder, name)).size, 0);
    const limit = this.ids(kind).length >= MOST_RECORDS[kind] ? `${MOST_RECORDS[kind]} of that kind` : undefined;
    if (limit === undefined && bytes < MOST_BYTES) return;
    const cause = `it is at its limit of ${limit ?? sizeInWords(MOST_BYTES)}`;
    throw new UsageError("refused", `This case takes no further ${kind}: ${cause}. Export it, and start another.`);
  }

  add<Kind extends Numbered>(kind: Kind, draft: Gated<Draft<Kind>>): Promise<Records[Kind]> {
    return withLock(this.folder, () => {
      const last = this.ids(kind).at(-1) ?? `${kind}-0`;
      const id = `${kind}-${Number(last.slice(kind.length + 1)) + 1}`;
      const identified = { [`${kind}_id`]: id, ...draft } as Records[Kind];
      writeJson(join(this.folder, `${id}.json`), identified);
      return identified;
    });
  }

  #read<Kind extends keyof Records>(kind: Kind, id: string): Records[Kind] | undefined {
    if (this.#unsaved) return this.#unsaved.get(`${id}.json`) as Records[Kind] | undefined;
    return readStored(join(this.folder, `${id}.json`), SCHEMAS[kind] as SchemaOf<Records[Kind]>);
  }
}

export function readStored<T>(file: string, schema: SchemaOf<T>): T | undefined {
  const bytes = readBytes(file);
  if (!bytes) return undefined;
  const value: unknown = attempt(() => JSON.parse(bytes.toString()));
  if (Number(valueAt(value, "schema_version")) > 1) {
    throw new UsageError("unusable-input", `"${file}" is from a later repro: upgrade this one.`);
  }
  const fault = value === undefined ? "it is not JSON" : breach(schema, value);
  if (fault) throw new UsageError("unusable-input", `"${file}" is damaged: ${fault}.`);
  return value as T;
}
