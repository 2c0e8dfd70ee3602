import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import { sortedBy, unique } from "../../../collections.ts";
import { attempt } from "../../../host/real-files.ts";
import { holdsHome } from "../../files/state-folder.ts";
import type { Project } from "../../project.ts";
import type { FileChange, Run } from "../records.ts";

const MOST_FILES = 300_000;
const MOST_LISTED = 200;
const FILES_BETWEEN_PAUSES = 2000;
/** What git changes by merely looking, or stores under a name that says nothing. */
const GIT_NOISE = /(?:^|\/)\.git\/(?:objects|index|logs)$/;

/** Every file of a project, by what changes when it is written. Links are not followed. */
interface FileIndex {
  readonly files: ReadonlyMap<string, string>;
  readonly folders: ReadonlySet<string>;
  /** The folders that were not looked into, and a sentence that says why. */
  readonly unseen: ReadonlySet<string>;
  readonly whyUnseen: string;
}

/** Level by level, so that what goes unseen lies deep in dependencies. */
export async function indexFiles({ root, host }: Project): Promise<FileIndex> {
  // What changes below the home folder is the user's own affair, and the doing of other programs.
  const isProject = !holdsHome(host, root);
  const files = new Map<string, string>();
  const folders = new Set([""]);
  const unseen = new Set<string>();
  for (const folder of folders) {
    if (isProject ? files.size > MOST_FILES : folder !== "") {
      unseen.add(folder);
      continue;
    }
    for (const name of attempt(() => readdirSync(join(root, folder))) ?? []) {
      const path = folder + name;
      const stat = GIT_NOISE.test(path) ? undefined : attempt(() => lstatSync(join(root, path)));
      if (stat?.isDirectory()) folders.add(`${path}/`);
      else if (stat) files.set(path, `${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}`);
      if (files.size % FILES_BETWEEN_PAUSES === 0) await pause();
    }
  }
  const whyUnseen = isProject
    ? `The project has over ${MOST_FILES} files, and its deepest folders were not compared.`
    : "It ran outside any project, so the folders below it were not compared.";
  return { files, folders, unseen, whyUnseen };
}

export function changesBetween(before: FileIndex, after: FileIndex): Pick<Run, "changed_files" | "changed_files_note"> {
  const changes = unique([...after.files.keys(), ...before.files.keys()]).flatMap((path): FileChange | [] => {
    const [earlier, later] = [before.files.get(path), after.files.get(path)];
    if (earlier === undefined) return wouldHold(before, path) ? { path, change: "added" } : [];
    if (later === undefined) return wouldHold(after, path) ? { path, change: "removed" } : [];
    return earlier === later ? [] : { path, change: "modified" };
  });

  // An install adds thousands of files, which must not crowd out the one source file that it changed.
  const depthOf = ({ path }: FileChange): number => path.split("/").length;
  changes.sort((a, b) => Number(a.change === "added") - Number(b.change === "added") || depthOf(a) - depthOf(b));
  const notes = [
    changes.length > MOST_LISTED && `${changes.length - MOST_LISTED} more files changed.`,
    before.unseen.size + after.unseen.size > 0 && after.whyUnseen,
  ];
  return {
    changed_files: sortedBy(changes.slice(0, MOST_LISTED), ({ path }) => path),
    changed_files_note: notes.filter(Boolean).join(" ") || undefined,
  };
}

/** Whether the index would hold `path`, had it been there. */
function wouldHold({ folders, unseen }: FileIndex, path: string): boolean {
  let folder = path;
  do folder = folder.replace(/[^/]+\/?$/, "");
  while (!folders.has(folder));
  return !unseen.has(folder);
}
