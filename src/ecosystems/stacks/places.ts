import type { Field } from "../../project/field.ts";
import type { ReadOptions } from "../../project/file-reader.ts";
import type { Folder } from "../../project/folder.ts";
import type { Evidence } from "../../report/types.ts";
import type { Place } from "../rows.ts";

export interface Written {
  readonly text: string;
  /** Where `text` is a package's name, the version that stands beside it. */
  readonly version?: string;
  /** Finding a line is slow, so ask only for what is reported. */
  source(): Evidence;
}

export interface PlaceOptions extends ReadOptions {
  /** Patterns for text that is passed over. */
  readonly ignored?: readonly string[];
}

/** What is written at `place`, in the file `name` of `folder`. */
export function readPlace(folder: Folder, name: string, place: Place, options: PlaceOptions = {}): Written[] {
  const { key, pattern, within, refusedBy = options.refusedBy } = place;
  if (key) return valuesOf(readTree(folder, name, { ...options, refusedBy })?.get(...key), place);
  const file = folder.text(name, options);
  if (!file) return [];
  if (pattern === undefined) {
    const [line] = file.lines();
    return line ? [{ text: line.text, source: () => file.evidence(line.number, line.text) }] : [];
  }
  const whole = { text: (options.ignored ?? []).reduce(blanked, file.text), offset: 0 };
  return (within === undefined ? [whole] : matchesIn(whole, within))
    .flatMap((part) => matchesIn(part, pattern))
    .map(({ text, version, offset }) => {
      const oneLine = text.replace(/\s+/g, " ").trim();
      return { text: oneLine, version, source: () => file.evidence(file.lineAt(offset), oneLine) };
    });
}

interface Match {
  readonly text: string;
  /** From the start of the file. */
  readonly offset: number;
  readonly version?: string;
}

function matchesIn(part: Match, pattern: string): Match[] {
  return [...part.text.matchAll(new RegExp(pattern, "dgm"))].map(({ 0: all, 1: text = all, 2: version, ...match }) => ({
    text,
    version,
    offset: part.offset + (match.indices?.[1]?.[0] ?? match.index),
  }));
}

/** Spaces take the place of each match, so that offsets stay right. */
function blanked(text: string, pattern: string): string {
  return text.replace(new RegExp(pattern, "gm"), (match) => match.replace(/[^\n]/g, " "));
}

function readTree(folder: Folder, name: string, options: ReadOptions): Field | undefined {
  if (name.endsWith(".toml")) return folder.toml(name, options);
  return /\.ya?ml$|^pubspec\.lock$/.test(name) ? folder.yaml(name, options) : folder.json(name, options);
}

function valuesOf(field: Field | undefined, { pattern, versionKey }: Place): Written[] {
  if (field?.text !== undefined) {
    const text = pattern === undefined ? field.text : new RegExp(pattern).exec(field.text)?.[1];
    return text === undefined ? [] : [{ text, source: () => field.evidence() }];
  }
  return (field?.entries() ?? []).map(([text, inner]) => ({
    text,
    version: versionKey && inner.get(versionKey).text,
    source: () => inner.evidence(),
  }));
}
