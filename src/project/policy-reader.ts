import { lastOfEach } from "../collections.ts";
import { CATALOGUE, toolName } from "../machine/catalogue.ts";
import { patternFault } from "../report/patterns.ts";
import { type LibraryLookup, type LibrarySubject, libraryBy } from "../report/subject.ts";
import type { Evidence, State } from "../report/types.ts";
import { didYouMean } from "../report/words.ts";
import { isValidRange } from "../versions/index.ts";
import type { Field } from "./field.ts";
import type { Folder } from "./folder.ts";
import { NO_POLICY, type Policy, type Stated, type ToolRange } from "./policy.ts";
import { readLayers } from "./policy-layers.ts";

const TOOL_TABLES = ["required_runtimes", "required_tools", "optional_tools", "known_bad_versions"];
/** The keys that each table knows; a table without a list takes any. */
const TABLES = new Map<string, readonly string[] | undefined>([
  ["supported_os", ["linux", "macos", "windows"]],
  ...TOOL_TABLES.map((table) => [table, undefined] as const),
  ["required_libraries", undefined],
  ["required_env_names", ["names"]],
  ["containers", ["require_devcontainer", "require_compose"]],
  ["meta", undefined],
  ["preflight", ["min_disk", "min_memory", "free_ports"]],
  ["rules", undefined],
]);
const LIBRARY_NAME = /^(?:(pkg-config|cmake|header|link|soname):)?(\w[\w.+/-]{0,199})$/;
const RULE_STATES = new Map<unknown, State | "off">([
  ["off", "off"],
  ["info", "INFO"],
  ["warn", "WARN"],
  ["blocked", "BLOCKED"],
]);

export function readPolicy(folder: Folder, file: string): Policy {
  const layers = readLayers(folder, file);
  const { documents } = layers;
  if (documents.length === 0) return NO_POLICY;
  const mistakes = [...layers.mistakes, ...documents.flatMap(unknownKeys)];
  const items = (table: string, key: string): Field[] => nearest(table, key)?.items() ?? [];

  function nearest(table: string, key: string): Field | undefined {
    return documents.map((document) => document.get(table, key)).findLast(({ exists }) => exists);
  }
  /** Of each key in these tables, what the nearest file says. */
  function entries(tables: readonly string[], keyOf = (key: string): string => key): [string, Field][] {
    const byKey = new Map<string, Field[]>();
    for (const document of documents) {
      for (const [written, field] of tables.flatMap((table) => document.get(table).entries())) {
        const others = byKey.get(keyOf(written))?.filter((one) => one.file === document.file) ?? [];
        byKey.set(keyOf(written), [...others, field]);
      }
    }
    return [...byKey].flatMap(([key, fields]) => fields.map((field): [string, Field] => [key, field]));
  }
  function read<T>(field: Field, wanted: string, convert: (value: unknown) => T | undefined): Stated<T>[] {
    const [value, source] = [convert(field.value), field.evidence()];
    if (value !== undefined) return [{ value, source }];
    mistakes.push({
      value: `${field.keys.filter((key) => typeof key === "string").join(".")} should be ${wanted}.`,
      source,
    });
    return [];
  }
  function ranges(tables: readonly string[], fieldsOf = (field: Field): Field[] => [field]): ToolRange[] {
    return entries(tables, usualName).flatMap(([tool, field]) =>
      fieldsOf(field)
        .flatMap((one) => read(one, 'a version range in quotes, such as ">=1.2"', asRange))
        .map((range) => ({ ...range, tool })),
    );
  }
  function requires(key: string): Evidence | undefined {
    const field = nearest("containers", key);
    return field && read(field, "true or false", asFlag).find(({ value }) => value)?.source;
  }
  const variables = documents
    .map((document) => document.get("required_env_names"))
    .flatMap((field) => (Array.isArray(field.value) ? field : field.get("names")).items())
    .flatMap((field) => read(field, "names of variables", asName));
  const size = (key: string): Stated<number> | undefined =>
    items("preflight", key).flatMap((field) => read(field, 'a size such as "10 GB"', asBytes))[0];

  return {
    isStated: true,
    supportedOs: new Map(
      entries(["supported_os"]).flatMap(([os, field]) =>
        read(field, "true or false", asFlag).map((flag) => [os, flag]),
      ),
    ),
    required: ranges(["required_runtimes", "required_tools"]),
    optional: ranges(["optional_tools"]),
    knownBad: ranges(["known_bad_versions"], (field) => field.items()),
    libraries: entries(["required_libraries"]).flatMap(([name, field]) =>
      read(field, 'a library with a range in quotes, such as zlib = ">=1.2" or "*"', (value) => asLibrary(name, value)),
    ),
    requiresCompose: requires("require_compose"),
    requiresDevcontainer: requires("require_devcontainer"),
    variables: lastOfEach(variables, ({ value }) => value),
    minDiskBytes: size("min_disk"),
    minMemoryBytes: size("min_memory"),
    freePorts: items("preflight", "free_ports").flatMap((field) => read(field, "port numbers", asPort)),
    ruleStates: new Map(
      entries(["rules"]).flatMap(([id, field]) =>
        read(field, "off, info, warn or blocked", (value) => RULE_STATES.get(value)).map(({ value }) => [id, value]),
      ),
    ),
    mistakes,
  };
}

function unknownKeys(document: Field): Stated<string>[] {
  // Without the value: `extends` may lead to a file that is no policy, and holds secrets.
  const mistake = (field: Field, value: string): Stated<string> => ({
    value,
    source: { ...field.evidence(), excerpt: field.keys.join(".") },
  });
  return document.entries().flatMap(([table, field]) => {
    if (table === "extends" || (table === "required_env_names" && Array.isArray(field.value))) return [];
    if (!TABLES.has(table))
      return mistake(field, `"${table}" is not a known key.${didYouMean(table, [...TABLES.keys(), "extends"])}`);
    if (typeof field.value !== "object" || Array.isArray(field.value))
      return mistake(field, `${table} should be a table.`);
    const known = TABLES.get(table);
    return field.entries().flatMap(([key, inner]) => {
      const fault = table === "rules" && patternFault(key);
      if (fault) return mistake(inner, fault);
      if (!known || known.includes(key)) return [];
      return mistake(
        inner,
        `"${key}" is not a known key of ${table}.${didYouMean(key, known) || ` It has ${known.join(", ")}.`}`,
      );
    });
  });
}

/** "Maven" is maven, but the name of a tool outside the catalogue is a file's, where case may count. */
function usualName(written: string): string {
  const folded = toolName(written.toLowerCase());
  return CATALOGUE.has(folded) ? folded : toolName(written);
}

/** A whole number may stand bare; `3.10` may not, since TOML reads it as 3.1. */
function asRange(value: unknown): string | undefined {
  return typeof value === "string" || Number.isInteger(value) ? String(value) : undefined;
}

function asLibrary(written: string, value: unknown): LibrarySubject | undefined {
  const [, by = "name", name] = LIBRARY_NAME.exec(written) ?? [];
  const range = asRange(value);
  if (name === undefined || name.includes("..") || range === undefined || !isValidRange("policy", range))
    return undefined;
  return libraryBy(by as LibraryLookup, name, range.trim() === "*" ? undefined : range);
}

function asFlag(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? value : undefined;
}

function asName(value: unknown): string | undefined {
  return typeof value === "string" && /^[A-Za-z_][\w.-]*$/.test(value) ? value : undefined;
}

function asPort(value: unknown): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= 65535 ? value : undefined;
}

function asBytes(value: unknown): number | undefined {
  const [, amount, unit, binary] =
    (typeof value === "string" && /^(\d+(?:\.\d+)?) ?([KMGT])(i?)B?$/i.exec(value.trim())) || [];
  if (unit === undefined) return undefined;
  return Number(amount) * (binary ? 1024 : 1000) ** ("KMGT".indexOf(unit.toUpperCase()) + 1);
}
