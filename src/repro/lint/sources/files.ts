// The files that hold code: which they are, and what is in them.
import { extname, join } from "node:path";
import { sortedBy } from "../../../collections.ts";
import { isLfsPointer } from "../../../formats/lfs.ts";
import { FormatError } from "../../../formats/parsed.ts";
import { decodeText } from "../../../formats/text.ts";
import type { Disk } from "../../../host/disk.ts";
import type { Files } from "../../../host/host.ts";
import { CAUSES } from "../../../project/file-reader.ts";
import { languageCalled } from "../language.ts";
import { FOLDERS } from "../tables.ts";
import { chunkSnippets } from "./fences.ts";
import { notebookSnippets } from "./notebook.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const MIB = 2 ** 20;

export interface SourceKind {
  readonly mostBytes: number;
  /** It may throw a `FormatError`. */
  snippets(text: string): Snippet[];
}

/** By its name, or else by its first line. */
export function sourceKindOf(name: string, firstLine = ""): SourceKind | undefined {
  const ending = extname(name).toLowerCase();
  // Most of a large notebook is its pictures.
  if (ending === ".ipynb") return { mostBytes: 64 * MIB, snippets: notebookSnippets };
  if (ending === ".rmd" || ending === ".qmd") return { mostBytes: 16 * MIB, snippets: chunkSnippets };
  const tag = FOLDERS.scriptEnding.test(ending) ? ending.slice(1) : FOLDERS.shebang.exec(firstLine)?.[1];
  const language = languageCalled(tag ?? "");
  return language && { mostBytes: 16 * MIB, snippets: (text) => [snippetOf(language, text)] };
}

/** The code of a file, or a clause that says why there is none. */
export function readSource(disk: Disk, path: string, kind: SourceKind): Snippet[] | { cause: string; line?: number } {
  const outcome = disk.load(path, kind.mostBytes);
  if ("failure" in outcome) {
    if (outcome.failure === "too-large") return { cause: `it is larger than ${kind.mostBytes / MIB} MiB` };
    return { cause: outcome.failure === "absent" ? "it is a link that leads nowhere" : CAUSES[outcome.failure] };
  }
  const { text } = decodeText(outcome.bytes);
  if (text.slice(0, 1024).includes("\0")) return { cause: "it is not text" };
  if (isLfsPointer(text)) return { cause: "it is a Git LFS pointer, and its content is not here" };
  try {
    return kind.snippets(text);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { cause: error.message, line: error.line };
  }
}

/**
 * What is in a folder and below, in order of name, less dependencies, environments and build output. A link to a
 * folder is not followed, so the walk ends.
 */
export function* filesUnder(files: Files, top: string): Generator<{ path: string; isUnlistedFolder?: boolean }> {
  const pending = [top];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const listed = files.listKinds(folder);
    if (!listed) yield { path: folder, isUnlistedFolder: true };
    const entries = sortedBy(listed ?? [], ({ name }) => name);
    if (folder !== top && entries.some(({ name }) => FOLDERS.marksOfEnvironments.includes(name))) continue;
    for (const { name, kind } of entries) {
      const path = join(folder, name);
      const isFolder = kind === "folder" || (kind === "link" && files.stat(path)?.kind === "folder");
      if (!isFolder && !FOLDERS.skippedFile.test(name)) yield { path };
    }
    for (const { name, kind } of entries.reverse()) {
      if (kind === "folder" && !FOLDERS.skippedFolder.test(name)) pending.push(join(folder, name));
    }
  }
}
