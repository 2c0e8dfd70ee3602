import { isLfsPointer } from "../../formats/lfs.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { matchesGlob } from "../../project/glob.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { isProblem, worst, worstFirst } from "../../report/states.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence, State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { type Index, POINTER_BYTES } from "./index-file.ts";

export interface Pointers {
  readonly names: readonly string[];
  readonly source: Evidence;
  /** A downloaded archive has nowhere to fetch from. */
  readonly isClone: boolean;
}

const NOT_TRACKED = /^(?:\..*|node_modules|venv|target|__pycache__)$/;
const SIDE_FILE = /(?:^|\/)(?:docs?|documentation|examples?|samples?|screenshots|\.github)\//i;
/** The build starts by running or unpacking these. */
const BOOTSTRAP_FILE = /-wrapper\.jar$|(?:^|\/)\.yarn\/(?:releases|plugins)\//;

export function findPointers(top: Folder, index: Index | undefined, { disk }: Machine): Pointers | undefined {
  const file = top.text(".gitattributes", { isHint: true });
  const rules = file?.lines().filter(({ text }) => /\sfilter=lfs\b/.test(text)) ?? [];
  const [first] = rules;
  if (!file || !first) return undefined;
  const patterns = rules.map(({ text }) => (text.split(/\s/)[0] ?? "").replaceAll("[[:space:]]", " "));
  const isPointer = (name: string): boolean => {
    const size = disk.stat(top.pathOf(name))?.size ?? 0;
    const head = size <= POINTER_BYTES.most ? disk.slice(top.pathOf(name), size) : undefined;
    return isLfsPointer(head?.toString("latin1") ?? "");
  };
  const isTracked = (name: string, count: number): boolean =>
    !top.isPastLimit("steps", count * patterns.length, "Git LFS patterns") && patterns.some((one) => fits(one, name));
  const names = top
    .limited("files", (index?.small ?? walk(top)).filter(isTracked), "Git LFS files")
    .filter(isPointer)
    .map((name) => top.nameOf(name))
    .filter((name) => !name.startsWith("../"));
  const rule = rules[patterns.findIndex((one) => fits(one, names[0] ?? ""))] ?? first;
  return { names, source: file.evidence(rule.number, rule.text), isClone: top.has(".git") };
}

function fits(pattern: string, path: string): boolean {
  if (/^\*\.\w+$/.test(pattern)) return path.endsWith(pattern.slice(1));
  return matchesGlob(pattern, pattern.includes("/") ? path : path.slice(path.lastIndexOf("/") + 1));
}

/** For an archive, which has no index. */
function walk(top: Folder): string[] {
  const queue = [{ folder: top, prefix: "" }];
  const paths: string[][] = [];
  for (const { folder, prefix } of queue) {
    paths.push(folder.names().map((name) => prefix + name));
    const below = folder.subfolders().filter(({ baseName }) => !NOT_TRACKED.test(baseName));
    if (top.isPastLimit("folders", queue.length, "Git LFS files")) break;
    for (const one of below) queue.push({ folder: one, prefix: `${prefix}${one.baseName}/` });
  }
  return paths.flat();
}

function stateOf(name: string): State {
  if (SIDE_FILE.test(name)) return "INFO";
  return BOOTSTRAP_FILE.test(name) ? "BLOCKED" : "WARN";
}

export function lfsPointers({ pointers }: { readonly pointers: Pointers | undefined }): Finding | undefined {
  if (!pointers?.names.length) return undefined;
  const { source, isClone } = pointers;
  const names = worstFirst(pointers.names, stateOf);
  const fact = names.length === 1 ? "is a Git LFS pointer" : "are Git LFS pointers";
  return finding("git/lfs-pointers", {
    state: worst(names.map(stateOf)),
    component: "git-lfs",
    summary: `${listed(names, 3)} ${fact} and not the real content.`,
    evidence: [source, ...names.slice(0, 3).map((name) => fileEvidence(name, "an LFS pointer", 1))],
    hint: isClone ? undefined : "Clone the repository with git and git-lfs: an archive of it lacks these files.",
    fix: run(isClone ? sh`git lfs install && git lfs pull` : undefined, "checkout"),
  });
}

export function lfsNeeds(pointers: Pointers | undefined): Need[] {
  const ifAbsent = worst((pointers?.names ?? []).map(stateOf));
  if (!pointers?.isClone || !isProblem(ifAbsent)) return [];
  return [
    { anyOf: tools("git-lfs"), source: pointers.source, ifAbsent, reason: "the checkout holds Git LFS pointers" },
  ];
}
