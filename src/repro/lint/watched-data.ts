// Data whose change would be noticed: the ledger has sealed it, or git or DVC tracks it.
import { posix, resolve } from "node:path";
import { attempt } from "../../host/real-files.ts";
import { portablePath } from "../files/inside.ts";
import { askGit } from "../git.ts";
import type { Project } from "../project.ts";
import { sealedPaths } from "../study/results/events.ts";
import { eventsAbove } from "../study/results/ledger.ts";
import { isAmong } from "./flow/files.ts";

/** `path` is as the code in `file` spells it, and `file` starts from the project's root. */
export type IsWatched = (file: string, path: string) => boolean;

const UNKNOWN_START = /^\uE000[^\uE001]*\uE001\//;

export async function watchedData(project: Project, confinedTo: string | undefined): Promise<IsWatched> {
  const { root = project.root, events = [] } = attempt(() => eventsAbove(project.root, { confinedTo })) ?? {};
  const tracked = (await askGit(project, ["ls-files", "-z"]))?.split("\0") ?? [];
  const watched = new Set([
    ...sealedPaths(events).map(({ path }) => portablePath(project.root, resolve(root, path))),
    ...tracked.map((path) => path.replace(/\.dvc$/, "")),
  ]);
  // A script is run from the project's root or from its own folder, and a path that starts with a variable from either.
  return (file, path) =>
    !path.startsWith("/") &&
    [".", posix.dirname(file)].some((folder) => isAmong(watched, posix.join(folder, path.replace(UNKNOWN_START, ""))));
}
