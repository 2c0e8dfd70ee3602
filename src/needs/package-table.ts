import { entryIn } from "../collections.ts";

/** A file of `rules/packages/`. A package whose needs changed over time has a row for each range of versions. */
export type PackageTable<Row extends PackageRow = PackageRow> = Readonly<Record<string, Row | readonly Row[]>>;

/**
 * What one package asks of the machine. A need is written `libpq` for a library of `rules/system/`, or with its kind, as
 * in `tool:pg_config`, `pkg-config:glib-2.0>=2.56` and `soname:libGL.so.1`. Alternatives are joined by `|`.
 */
export interface PackageRow {
  /** The releases that the row is about, in the policy's grammar. All by default. */
  readonly versions?: string;
  /** The platforms that the row is about, each the start of one such as `linux-x64-glibc`. All but Windows by default. */
  readonly on?: readonly string[];
  /** The platforms for which these releases ship a binary, and so are not built. */
  readonly prebuilt?: readonly string[];
  /** The language that its install compiles. */
  readonly compiles?: string;
  /** What building it needs. */
  readonly needs?: readonly string[];
  /** What it loads or starts when it is used, however it was installed. */
  readonly loads?: readonly string[];
  /** Variables that point the build at another copy of what it needs. */
  readonly unlessVariables?: readonly string[];
  /** Packages or features that bring a copy of what it needs. */
  readonly unlessWith?: readonly string[];
}

export function rowsOf<Row extends PackageRow>(table: PackageTable<Row>, name: string): readonly Row[] {
  return [entryIn(table, name) ?? []].flat() as Row[];
}
