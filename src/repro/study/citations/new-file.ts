import { randomUUID } from "node:crypto";
import { constants, copyFileSync, linkSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, realFiles } from "../../../host/real-files.ts";
import { portablePath } from "../../files/inside.ts";
import { appendToFile } from "../../files/write.ts";

/** Windows also takes `.git.`, `.git::$INDEX_ALLOCATION` and `git~1` for it. */
const GIT_FOLDER = /^(?:\.git|git~\d)[. ]*(?::|$)/i;

/** Why nothing may be created at `path`, which by its name lies in `root`. */
export function whyRefused(root: string, path: string): string | undefined {
  const names = portablePath(root, path).split("/");
  // macOS passes over format characters in a name.
  if (names.some((name) => GIT_FOLDER.test(name.replace(/\p{Cf}/gu, "")))) return "Nothing is written into .git.";
  const isLink = (_: string, index: number): boolean =>
    realFiles.readLink(join(root, ...names.slice(0, index + 1))) !== undefined;
  const link = names.find(isLink);
  return link && `Nothing is written through a link, and "${link}" is one.`;
}

/** The file appears whole or not at all. If its name is taken, even by a link, this throws `EEXIST`. */
export function createFile(path: string, content: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.repro-${randomUUID()}.tmp`);
  try {
    appendToFile(temporary, content);
    // Not by renaming, which would replace a file that has appeared meanwhile. FAT and some shares have no hard links.
    if (!attempt(() => linkSync(temporary, path) ?? true)) copyFileSync(temporary, path, constants.COPYFILE_EXCL);
  } finally {
    rmSync(temporary, { force: true });
  }
}
