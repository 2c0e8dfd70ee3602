import { unique } from "../../collections.ts";
import type { Disk } from "../../host/disk.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { listed } from "../../report/words.ts";
import type { Index } from "./index-file.ts";
import type { Layout } from "./layout.ts";

/** Where the files on disk are not what the index means them to be. */
export interface WorkTree {
  readonly flatLinks: readonly string[];
  readonly conflicts: readonly string[];
  readonly operation: string | undefined;
  readonly collisions: readonly string[];
}

const OPERATIONS = new Map([
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
]);
const MAX_LINK_BYTES = 1024;
/** Prose, and the settings of editors and forges. */
const NOT_BUILT = /(?:^|\/)(?:docs?\/|\.|LICEN[CS]E|COPYING)|\.(?:md|rst)$/i;

export function ignoresCase(disk: Disk, { top }: Layout): boolean {
  return disk.stat(disk.path.join(top, ".GIT")) !== undefined;
}

export function observeWorkTree(top: Folder, index: Index, layout: Layout, disk: Disk): WorkTree {
  const inProject = (paths: readonly string[]): string[] =>
    paths.map((path) => top.nameOf(path)).filter((name) => !name.startsWith("../"));
  const isFlat = (path: string): boolean => {
    const stat = disk.readLink(path) === undefined ? disk.stat(path) : undefined;
    return stat?.kind === "file" && stat.size < MAX_LINK_BYTES && !disk.slice(path, MAX_LINK_BYTES)?.includes("\n");
  };
  return {
    flatLinks: inProject(
      top.limited("files", index.links, "symbolic links").filter((link) => top.has(link) && isFlat(top.pathOf(link))),
    ),
    conflicts: inProject(unique(index.conflicts)),
    operation: [...OPERATIONS].find(([marker]) => disk.names(layout.own).includes(marker))?.[1],
    collisions: inProject(collidingNames(index.files)),
  };
}

function collidingNames(files: readonly string[]): string[] {
  const byFolded = new Map<string, string>();
  return files.flatMap((file) => {
    const folded = file.toLowerCase();
    const twin = byFolded.get(folded);
    byFolded.set(folded, file);
    return twin === undefined ? [] : [twin, file];
  });
}

interface Facts {
  readonly workTree: WorkTree | undefined;
}

export function flattenedLinks({ workTree }: Facts): Finding | undefined {
  return about(
    "git/symlinks-as-files",
    workTree?.flatLinks,
    "a plain file",
    (names) => `Git has a symbolic link at ${names}, and the disk has a text file.`,
  );
}

export function caseCollisions({ workTree }: Facts): Finding | undefined {
  return about(
    "git/case-collision",
    workTree?.collisions,
    "tracked",
    (names) => `This volume ignores letter case, and git tracks ${names}.`,
  );
}

export function openConflicts({ workTree }: Facts): Finding | undefined {
  const lead = workTree?.operation ? `A ${workTree.operation} is unfinished, with` : "The index has";
  return about(
    "git/unresolved-conflicts",
    workTree?.conflicts,
    "unmerged",
    (names) => `${lead} conflicts in ${names}.`,
  );
}

function about(
  rule: Parameters<typeof finding>[0],
  files: readonly string[] | undefined,
  excerpt: string,
  summary: (names: string) => string,
): Finding | undefined {
  if (!files?.length) return undefined;
  const state = files.every((file) => NOT_BUILT.test(file)) ? "INFO" : "WARN";
  const evidence = files.map((file) => fileEvidence(file, excerpt));
  return finding(rule, { state, component: "checkout", summary: summary(listed(files, 4)), evidence });
}
