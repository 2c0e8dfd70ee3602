// The part of env-pinned that is about the files which declare an environment.
import rows from "../../../../rules/code/manifests.json" with { type: "json" };
import type { Folder } from "../../../project/folder.ts";
import type { Finding } from "../../../report/types.ts";
import { codeFinding, isSilenced } from "../findings.ts";
import { INSTALLS } from "../tables.ts";
import { READERS } from "./readers.ts";

/** A kind of file that declares an environment. */
interface Manifest {
  /** A pattern for the end of its path, with forward slashes. */
  readonly path: string;
  readonly anyCase?: boolean;
  /** With one of these beside it, or above it in the project, its ranges are settled. */
  readonly locks: readonly string[];
  /** A lock file further up belongs to another environment. */
  readonly standsAlone?: boolean;
  /** A pattern for the packages that come with the language, and have its version. */
  readonly builtIn?: string;
  readonly hint: string;
}

type Kind = keyof typeof rows;

const MANIFESTS: Readonly<Record<Kind, Manifest>> = rows;

export function manifestAt(path: string): Kind | undefined {
  const end = path.replaceAll("\\", "/").split("/").slice(-2).join("/");
  const fits = ({ path, anyCase }: Manifest): boolean => new RegExp(path, anyCase ? "i" : "").test(end);
  return (Object.keys(rows) as Kind[]).find((kind) => fits(MANIFESTS[kind]));
}

/** A finding for each package that nothing holds to one version. No result depends on an editing tool's. */
export function checkManifest(kind: Kind, folder: Folder, file: string): Finding[] {
  const { locks, standsAlone, builtIn, hint } = MANIFESTS[kind];
  // It is read in any case, so that a damaged one is never passed.
  const { loose, isLibrary } = READERS[kind](folder, file);
  if (loose.length === 0 || folder.matching(locks).length > 0 || (!standsAlone && folder.nearest(...locks))) return [];
  const lines = folder.text(file)?.text.split("\n") ?? [];
  return loose.flatMap(({ name, source }) => {
    if (INSTALLS.editingTools.includes(name) || (builtIn && name.match(builtIn))) return [];
    // A parser drops the comment that silences a line.
    const line = source.path === folder.nameOf(file) ? lines[(source.line ?? 0) - 1] : undefined;
    const seen = isSilenced(line, "env-pinned") ? { ...source, excerpt: line } : source;
    const claim = `does not pin ${name} to one version`;
    return codeFinding("env-pinned", seen, { claim, hint, ceiling: isLibrary ? "INFO" : undefined });
  });
}
