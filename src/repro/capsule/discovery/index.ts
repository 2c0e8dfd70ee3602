import { unique } from "../../../collections.ts";
import { Disk } from "../../../host/disk.ts";
import { type FileProblem, FileReader } from "../../../project/file-reader.ts";
import { Folder } from "../../../project/folder.ts";
import type { Scan } from "../../../scan/scan.ts";
import { sha256 } from "../../files/digest.ts";
import type { Project } from "../../project.ts";
import { buildTasks } from "./build-tools.ts";
import type { Candidate, Discoverer } from "./candidate.ts";
import { justRecipes } from "./just.ts";
import { makeTargets } from "./make.ts";
import { composerScripts, denoTasks, packageScripts } from "./packages.ts";
import { pytest } from "./pytest.ts";
import { tox } from "./tox.ts";

const DISCOVERERS: readonly Discoverer[] = [
  packageScripts,
  denoTasks,
  composerScripts,
  makeTargets,
  justRecipes,
  pytest,
  tox,
  buildTasks,
];
/** A generated makefile has thousands of targets. */
const MOST_OF_A_KIND = 200;

/** A digest for each file, by its name in the project; `null` for one that is not there or cannot be read. */
export type Digests = Readonly<Record<string, string | null>>;

export interface Discovery {
  readonly candidates: readonly Candidate[];
  readonly problems: readonly FileProblem[];
  /** Of the very text that the candidates were read from. */
  digestsOf(files: readonly string[]): Digests;
}

export function discover(project: Project, scan: Scan): Discovery {
  const { folder, reader } = freshFolder(project);
  const candidates = DISCOVERERS.flatMap((discoverer) => discoverer(folder, scan).slice(0, MOST_OF_A_KIND));
  return { candidates, problems: reader.problems, digestsOf: (files) => digestsIn(folder, files) };
}

/** The files that no longer have these digests. */
export function changedSince(project: Project, digests: Digests): string[] {
  const files = Object.keys(digests);
  const now = digestsIn(freshFolder(project).folder, files);
  return files.filter((file) => now[file] !== digests[file]);
}

function digestsIn(folder: Folder, files: readonly string[]): Digests {
  const digestOf = (file: string): string | null => {
    const text = folder.text(file, { isHint: true })?.text;
    return text === undefined ? null : sha256(text);
  };
  return Object.fromEntries(unique(files).map((file) => [file, digestOf(file)]));
}

function freshFolder({ host, root }: Project): { folder: Folder; reader: FileReader } {
  const reader = new FileReader(new Disk(host, root), root);
  return { reader, folder: new Folder({ reader, root, top: root }, root) };
}
