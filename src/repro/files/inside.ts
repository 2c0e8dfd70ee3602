import { lstatSync, mkdirSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { attempt } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";

/** Whether `path` is `folder` or lies in it, by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** How records spell a path: from `root`, with `/` on every system. */
export function portablePath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/") || ".";
}

/**
 * The real path of something in `root`, itself a real path, that may not exist yet. A checkout can bring links with it,
 * so whatever is written to a project is first found here.
 */
export function inside(root: string, ...names: string[]): string {
  const path = join(root, ...names);
  let known = path;
  while (attempt(() => lstatSync(known)) === undefined && known !== dirname(known)) known = dirname(known);
  const real = attempt(() => realpathSync.native(known));
  if (real !== undefined && isWithin(root, real)) return join(real, relative(known, path));
  const where = real === undefined ? "is a link that leads nowhere" : "leads outside the project";
  throw new UsageError("outside-root", `"${names.join("/")}" ${where}, so it is neither read nor written.`);
}

/** The real path of a folder in `root`, which is made if it is not there. */
export function makeFolder(root: string, name: string): string {
  const path = inside(root, name);
  if (attempt(() => lstatSync(path))?.isDirectory() === false)
    throw new UsageError("cannot-write", `"${name}" is not a folder, so the records cannot be kept there.`);
  mkdirSync(path, { recursive: true });
  return path;
}
