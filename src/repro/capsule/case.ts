import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { valueAt } from "../../formats/parsed.ts";
import { attempt } from "../../host/real-files.ts";
import type { Gated } from "../../privacy/gate.ts";
import { UsageError } from "../../report/errors.ts";
import type { Snapshot } from "../../report/snapshot.ts";
import { listed } from "../../report/words.ts";
import { breach, type Schema } from "../../schema/schema.ts";
import { SNAPSHOT_SCHEMA } from "../../schema/snapshot.ts";
import type { Passage } from "../action.ts";
import { withLock } from "../files/lock.ts";
import { readBytes, sizeInWords } from "../files/read.ts";
import { replaceFile } from "../files/write.ts";
import type { CaseHead, Identified, Profile, Records } from "./records.ts";
import { PROFILE, RECORD_SCHEMAS } from "./schemas.ts";

const MOST_RECORDS: Readonly<Record<keyof Records, number>> = { artifact: 100, analysis: 100, plan: 300, run: 100 };
/** Far enough below a capsule's limit that every case can be exported. */
const MOST_BYTES = 40 * 2 ** 20;

/** What a case has one of, the latest. */
interface Singles {
  profile: Profile;
  snapshot: Snapshot;
}

/** A folder with one file a record. Each is written whole or not at all, so a crash damages nothing earlier. */
export class Case {
  readonly folder: string;
  readonly head: CaseHead;
  readonly report: Passage;
  /** The records of a capsule that is only being read, by their file's name. It has no folder yet. */
  readonly #unsaved: ReadonlyMap<string, object> | undefined;

  constructor(folder: string, head: CaseHead, report: Passage, unsaved?: ReadonlyMap<string, object>) {
    this.#unsaved = unsaved;
    this.folder = folder;
    this.head = head;
    this.report = report;
  }

  latest<Name extends keyof Singles>(name: Name): Singles[Name] | undefined {
    return this.#file(`${name}.json`, { profile: PROFILE, snapshot: SNAPSHOT_SCHEMA }[name]);
  }

  keep<Name extends keyof Singles>(name: Name, value: Gated<Singles[Name]>): void {
    writeStored(join(this.folder, `${name}.json`), value);
  }

  /** Oldest first. */
  ids(kind: keyof Records): string[] {
    const numbers = [...(this.#unsaved?.keys() ?? readdirSync(this.folder))].flatMap(
      (name) => new RegExp(`^${kind}-(\\d+)\\.json$`).exec(name)?.[1] ?? [],
    );
    return numbers.sort((a, b) => Number(a) - Number(b)).map((number) => `${kind}-${number}`);
  }

  all<Kind extends keyof Records>(kind: Kind): Identified<Kind>[] {
    return this.ids(kind).flatMap((id) => this.#read(kind, id) ?? []);
  }

  get<Kind extends keyof Records>(kind: Kind, id: string): Identified<Kind> {
    const ids = this.ids(kind);
    const found = ids.includes(id) ? this.#read(kind, id) : undefined;
    if (found) return found;
    throw new UsageError("not-found", `This case has no ${kind} "${id}". It has ${listed(ids) || "none"}.`);
  }

  /** Ask before the work whose record this would be. */
  requireRoomFor(kind: keyof Records): void {
    const records = readdirSync(this.folder).filter((name) => name.endsWith(".json"));
    const bytes = records.reduce((sum, name) => sum + statSync(join(this.folder, name)).size, 0);
    const limit = this.ids(kind).length >= MOST_RECORDS[kind] ? `${MOST_RECORDS[kind]} of that kind` : undefined;
    if (limit === undefined && bytes < MOST_BYTES) return;
    const cause = `it is at its limit of ${limit ?? sizeInWords(MOST_BYTES)}`;
    throw new UsageError("refused", `This case takes no further ${kind}: ${cause}. Export it, and start another.`);
  }

  add<Kind extends keyof Records>(kind: Kind, record: Gated<Records[Kind]>): Promise<Identified<Kind>> {
    return withLock(this.folder, () => {
      const last = this.ids(kind).at(-1) ?? `${kind}-0`;
      const id = `${kind}-${Number(last.slice(kind.length + 1)) + 1}`;
      const identified = { [`${kind}_id`]: id, ...record } as Identified<Kind>;
      writeStored(join(this.folder, `${id}.json`), identified);
      return identified;
    });
  }

  #read<Kind extends keyof Records>(kind: Kind, id: string): Identified<Kind> | undefined {
    return this.#file(`${id}.json`, RECORD_SCHEMAS[kind]);
  }

  #file<T>(name: string, schema: Schema): T | undefined {
    return this.#unsaved ? (this.#unsaved.get(name) as T | undefined) : readStored(join(this.folder, name), schema);
  }
}

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function writeStored(file: string, value: object): void {
  replaceFile(file, asJson(value));
}

export function readStored<T>(file: string, schema: Schema): T | undefined {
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
