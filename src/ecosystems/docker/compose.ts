import { remembered } from "../../collections.ts";
import { interpolate, type Lookup } from "../../formats/interpolation.ts";
import type { Field } from "../../project/field.ts";
import type { ReadOptions } from "../../project/file-reader.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { withEnvFiles } from "./env-files.ts";
import { COMPOSE_FILES } from "./files.ts";
import { missingFile } from "./missing-file.ts";

const OVERRIDES = ["compose", "docker-compose"].flatMap((name) => [`${name}.override.yml`, `${name}.override.yaml`]);
const TAGGED_KEYS = new WeakMap<TextFile, ReadonlySet<string | undefined>>();

/** A place in a Compose file, with the folder that its paths start from and the variables that it sees. */
export interface Place {
  readonly field: Field;
  readonly base: Folder;
  readonly lookup: Lookup;
}

export interface Service {
  readonly name: string;
  /** Those that define it, the weakest first. */
  readonly places: readonly Place[];
}

export function within(place: Place, ...keys: string[]): Place {
  return { ...place, field: place.field.get(...keys) };
}

export function itemsOf(place: Place): Place[] {
  return place.field.items().map((field) => ({ ...place, field }));
}

/** The text with its variables expanded; `undefined` if one has no value, which is reported by itself. */
export function textOf(place: Place | undefined): string | undefined {
  if (place?.field.text === undefined) return undefined;
  const { text, blank, required } = interpolate(place.field.text, place.lookup);
  return blank.length + required.length > 0 ? undefined : text;
}

/** The places that give a service's setting. The reader drops YAML tags, so a file that has one is taken to replace. */
export function settingsOf({ places }: Service, key: string): Place[] {
  const found = places.map((place) => within(place, key)).filter(({ field }) => field.exists);
  const replacing = found.findLastIndex(({ field }) => taggedKeys(field.file).has(key));
  return found.slice(Math.max(0, replacing));
}

function taggedKeys(file: TextFile): ReadonlySet<string | undefined> {
  const keys = TAGGED_KEYS.get(file) ?? new Set([...file.text.matchAll(/\b(\w+): !/g)].map(([, key]) => key));
  TAGGED_KEYS.set(file, keys);
  return keys;
}

/** What `docker compose` loads in one folder: by itself, or with `-f file`. */
export class Compose {
  readonly documents: Place[] = [];
  readonly missing: LostPath[] = [];
  readonly services: readonly Service[];
  readonly #definitions = new Map<string, Place[]>();
  readonly #seen = new Set<string>();
  readonly #lookup: Lookup;
  readonly #observation: Observation;
  readonly #options: ReadOptions;

  constructor(observation: Observation, options: ReadOptions, file?: string) {
    const { folder, machine } = observation;
    this.#observation = observation;
    this.#options = options;
    const hasFile = file !== undefined || folder.matching(COMPOSE_FILES).length > 0;
    const envFiles = hasFile ? [`${file ?? "compose"}/../.env`] : [];
    this.#lookup = withEnvFiles((name) => machine.env.raw(name), folder, envFiles, observation, options);
    const files = file === undefined ? (hasFile ? this.#chosenFiles() : []) : [file];
    const base = folder.at(`${files[0] ?? "compose"}/..`);
    for (const one of files) this.#add(this.#read(folder, one, base, this.#lookup), 0);
    this.services = [...this.#definitions].map(([name, places]) => ({ name, places }));
  }

  /** The services that start without a profile being named on the command line. */
  started(): Service[] {
    const enabled = this.#lookup("COMPOSE_PROFILES")?.split(/\s*,\s*/) ?? [];
    return this.services.filter((service) => {
      const profiles = settingsOf(service, "profiles").flatMap(itemsOf).map(textOf);
      return profiles.length === 0 || enabled.some((name) => name === "*" || profiles.includes(name));
    });
  }

  /** `undefined` for what we may not look at: a URL, another machine's share, a path outside the server's root. */
  exists(base: Folder, path: string): boolean | undefined {
    const { machine, project } = this.#observation;
    if (/^(?:[\\/]{2}|~|git@|github\.com\/|\w{2,}:)/.test(path)) return undefined;
    const whole = base.pathOf(path);
    const mayLook = machine.env.kind === "shell" || machine.disk.contains(project.root.path, whole);
    return mayLook ? machine.disk.stat(whole) !== undefined : undefined;
  }

  /** The path that `place` names, if it is there. One that is not is noted. */
  require(place: Place, role: string): string | undefined {
    const { base, field } = place;
    const path = textOf(place);
    const isThere = path ? this.exists(base, path) : undefined;
    if (path && isThere === false) this.missing.push(missingFile(base, path, field.text ?? "", field.evidence(), role));
    return isThere ? path : undefined;
  }

  #chosenFiles(): string[] {
    const { folder, machine } = this.#observation;
    const named = this.#lookup("COMPOSE_FILE");
    if (!named) return [COMPOSE_FILES, OVERRIDES].flatMap((names) => folder.matching(names).slice(0, 1));
    const source = machine.env.setting("COMPOSE_FILE")?.source ?? fileEvidence(folder.nameOf(".env"), "COMPOSE_FILE");
    const files = named.split(this.#lookup("COMPOSE_PATH_SEPARATOR") || machine.disk.path.delimiter);
    for (const written of files.filter((file) => this.exists(folder, file) === false)) {
      this.missing.push(missingFile(folder, written, written, source));
    }
    return files.filter((file) => this.exists(folder, file));
  }

  #read(folder: Folder, file: string, base: Folder, lookup: Lookup): Place | undefined {
    const field = folder.yaml(file, { ...this.#options, chokesOn: [] });
    return field && { field, base, lookup };
  }

  #add(document: Place | undefined, depth: number): void {
    if (!document || this.#seen.has(document.field.file.name)) return;
    if (this.#observation.folder.isPastLimit("depth", depth, "Compose's includes")) return;
    this.#seen.add(document.field.file.name);
    this.documents.push(document);
    for (const entry of itemsOf(within(document, "include"))) this.#include(entry, depth + 1);
    for (const [name, field] of document.field.get("services").entries()) {
      remembered(this.#definitions, name, () => []).push(...this.#withParents([{ ...document, field }], document));
    }
  }

  #include(entry: Place, depth: number): void {
    const paths = entry.field.text === undefined ? itemsOf(within(entry, "path")) : [entry];
    const files = paths.flatMap((place) => this.require(place, "an included file") ?? []);
    const base = entry.base.at(this.require(within(entry, "project_directory"), "a folder") ?? `${files[0]}/..`);
    const named = itemsOf(within(entry, "env_file")).flatMap((place) => this.require(place, "an env_file") ?? []);
    const envFiles = named.length > 0 ? named : [base.pathOf(".env")];
    const lookup = withEnvFiles(entry.lookup, entry.base, envFiles, this.#observation, this.#options);
    for (const file of files) this.#add(this.#read(entry.base, file, base, lookup), depth);
  }

  /** Puts what the first of `chain` extends before it, and so on. */
  #withParents(chain: readonly [Place, ...Place[]], document: Place): readonly Place[] {
    const link = within(chain[0], "extends");
    const name = textOf(link) ?? textOf(within(link, "service"));
    if (name === undefined || this.#observation.folder.isPastLimit("depth", chain.length, "Compose's extends"))
      return chain;
    const file = this.require(within(link, "file"), "a file to extend");
    const other = file === undefined ? undefined : this.#read(link.base, file, link.base.at(`${file}/..`), link.lookup);
    const home = link.field.get("file").exists ? other : document;
    const parent = home && within(home, "services", name);
    const isNew = parent && !chain.some(({ field }) => field.value === parent.field.value);
    return isNew ? this.#withParents([parent, ...chain], home) : chain;
  }
}
