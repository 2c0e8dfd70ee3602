// What a call does to files.
import { posix } from "node:path";
import { callTable, FILES } from "../tables.ts";
import { argument, argumentsAt, type Call, keyword, positional } from "./calls.ts";
import { optionsOf, textOf, type Value } from "./value.ts";

/**
 * `loads` takes data whatever the file is called, `reads` and `fetches` take anything, and `names` only needs a path.
 * `opens` reads or writes, as the mode says.
 */
const USES = ["loads", "reads", "fetches", "writes", "removes", "names", "opens"] as const;

type FileRow = { readonly [Use in (typeof USES)[number]]?: string } & {
  /** The signature of the mode. */
  readonly mode?: string;
  /** What it opens to read is data, whatever the file is called. */
  readonly isData?: boolean;
  /** The row holds only with one of these options. */
  readonly given?: string;
  /** The row does not hold with one of these options. */
  readonly unless?: string;
  /** The row holds only in a chain with this member, as in Spark's `table.write.csv`. */
  readonly after?: string;
};

export interface Access {
  readonly use: Exclude<(typeof USES)[number], "opens">;
  readonly path: Value;
}

const fileRowOf = callTable<FileRow>(FILES);
const FILE_NAME = /^[^\s<>{}]*[^\s./\\]\.[a-z]\w{0,7}$/i;

export function accessesOf(given: Call): Access[] {
  const row = fileRowOf(given);
  if (!row) return accessesByName(given);
  if ((row.given && !hasOption(given, row.given)) || (row.unless && hasOption(given, row.unless))) return [];
  if (row.after && !given.names[0]?.includes(`.${row.after}.`)) return [];
  const call = row.opens && given.family === "julia" ? withoutCallback(given) : given;
  const opened = (): Access["use"] => (isOpenedToWrite(call, row.mode) ? "writes" : row.isData ? "loads" : "reads");
  return USES.flatMap((use) => {
    const paths = row[use]?.split(", ").flatMap((signature) => argumentsAt(call, signature)) ?? [];
    return paths.map((path) => ({ use: use === "opens" ? opened() : use, path }));
  });
}

/** No table lists every library, so `read_edf` or `write.fasta` is taken at its word if it is given one file's name. */
function accessesByName({ family, names, method, entries }: Call): Access[] {
  const verb = names.length === 0 ? "" : method.replace(/^.*::/, "");
  // In JavaScript a loader takes an address as often as a path.
  const reading = family === "javascript" ? "fetches" : "reads";
  const use = FILES.readerName.test(verb) ? reading : FILES.writerName.test(verb) ? "writes" : undefined;
  const [only, second] = use ? entries.filter(({ value }) => FILE_NAME.test(value.text ?? "")) : [];
  const goesElsewhere = use === "writes" && entries.some((one) => one !== only && FILES.targetKey.test(one.key ?? ""));
  return use && only && !second && !goesElsewhere ? [{ use, path: only.value }] : [];
}

/** With forward slashes, and without steps that cancel out or a slash at its end. */
export function normalPath(text: string): string {
  return posix.normalize(text.replaceAll("\\", "/")).replace(/^\.\/?$|\/$/, "");
}

export function pathOf(value: Value): string {
  return normalPath(textOf(value));
}

/** Whether `path` is one of `paths`, or lies in a folder that is. */
export function isAmong(paths: ReadonlySet<string>, path: string): boolean {
  return path.split("/").some((_, index, names) => paths.has(names.slice(0, index + 1).join("/")));
}

export function isAddress(text: string): boolean {
  return /^(?!file:|sqlite:)[a-z][\w+]{1,15}:\/\//i.test(text);
}

function hasOption({ entries }: Call, pattern: string): boolean {
  return entries.some(({ key }) => key !== undefined && new RegExp(`^(?:${pattern})`).test(key));
}

function isOpenedToWrite(call: Call, signature = "file mode"): boolean {
  const mode = argument(call, signature);
  if (keyword(call, "write", "append", "truncate")?.constant === true) return true;
  const flags = [mode, ...(mode?.from ?? [])];
  return (
    optionsOf(mode ?? {}).some(({ text = "" }) => FILES.writingMode.test(text)) ||
    flags.some((flag) => FILES.writingFlag.test(flag?.name ?? ""))
  );
}

/** As in `open(sha256, path)`. */
function withoutCallback(call: Call): Call {
  const [first, second] = positional(call);
  const isCallback = first?.text === undefined && second !== undefined && !/^[rwa]\+?$/.test(second.text ?? "");
  return isCallback ? { ...call, entries: call.entries.slice(1) } : call;
}
