// What the usual names of folders, and a few files in them, say about the builds inside.
import folders from "../../rules/ecosystems/folders.json" with { type: "json" };
import type { Folder } from "../project/folder.ts";

/** A pattern that ignores case takes several times as long to compile. */
function anyOf(patterns: readonly string[]): { test(name: string): boolean } {
  const pattern = new RegExp(patterns.join("|"));
  return { test: (name) => pattern.test(name.toLowerCase()) };
}

const SKIPPED = anyOf(folders.skipped);
const SIDE = anyOf(folders.side);
const APP = anyOf(folders.app);
const APP_GROUP = anyOf(folders.appGroup);

/** Samples, other people's code and build output: their manifests say nothing about this build. */
export function isSkippedName(name: string): boolean {
  return SKIPPED.test(name);
}

/** Another checkout, an environment or build output, under any name. */
export function isSkippedFolder(folder: Folder): boolean {
  return folder.entries().some(({ name }) => folders.skippedIfHolding.includes(name));
}

export function isSideName(name: string): boolean {
  return SIDE.test(name);
}

export function isDocsSite(folder: Folder): boolean {
  return folder.matching(folders.sideIfHolding).length > 0;
}

/** Whether the folder that `names` lead to from a build is an app of its own: `frontend`, `web/admin`, `src/api`. */
export function isAppPath(names: readonly string[]): boolean {
  const [first = "", ...rest] = names[0] === "src" ? names.slice(1) : names;
  return APP_GROUP.test(first) || (APP.test(first) && rest.length <= 1);
}
