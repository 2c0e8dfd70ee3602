import { unique } from "../../../collections.ts";
import type { FileProblem } from "../../../project/file-reader.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Scan } from "../../../scan/scan.ts";
import { sha256 } from "../../files/digest.ts";
import type { Project } from "../../project.ts";
import { buildTasks } from "./build-tools.ts";
import type { Candidate } from "./candidate.ts";
import { pytest } from "./pytest.ts";
import { composerScripts, denoTasks, justRecipes, makeTargets, packageScripts } from "./tasks.ts";
import { tox } from "./tox.ts";

/** Each finds commands by reading alone. */
const DISCOVERERS = [packageScripts, denoTasks, composerScripts, makeTargets, justRecipes, pytest, tox, buildTasks];
/** A generated makefile has thousands of targets. */
const MOST_OF_A_KIND = 200;

/** A digest for each file, by its name in the project; `null` for one that is not there or cannot be read. */
export type Digests = Readonly<Record<string, string | null>>;

interface Discovery {
  readonly candidates: readonly Candidate[];
  readonly problems: readonly FileProblem[];
  /** Of the very text that the candidates were read from. */
  digestsOf(files: readonly string[]): Digests;
}

export function discover(project: Project, scan: Scan): Discovery {
  const { folder, reader } = project.readAnew();
  const candidates = DISCOVERERS.flatMap((discoverer) => discoverer(folder, scan).slice(0, MOST_OF_A_KIND));
  return { candidates, problems: reader.problems, digestsOf: (files) => digestsIn(folder, files) };
}

/** The files that no longer have these digests. */
export function changedSince(project: Project, digests: Digests): string[] {
  const files = Object.keys(digests);
  const now = digestsIn(project.readAnew().folder, files);
  return files.filter((file) => now[file] !== digests[file]);
}

function digestsIn(folder: Folder, files: readonly string[]): Digests {
  const digestOf = (file: string): string | null => {
    const text = folder.text(file, { isHint: true })?.text;
    return text === undefined ? null : sha256(text);
  };
  return Object.fromEntries(unique(files).map((file) => [file, digestOf(file)]));
}
