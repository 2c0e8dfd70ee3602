import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "../../host/host.ts";
import { realFiles } from "../../host/real-files.ts";
import { keepState, keptState, realHome, shortName, stateFolder } from "../files/state-folder.ts";
import { record, text } from "../typed-schema.ts";
import { type Bounds, isInBounds, isStudyFolder, nearestFolder } from "./study-folder.ts";

export interface WorkingProject {
  /** A real path. */
  readonly root: string;
  readonly because: "chosen" | "touched" | "nearest";
}

const MEMORY = record({ workspace: text, project: text });

type Memory = "chosen" | "touched";

/**
 * Where someone works: the folder that an agent was started in, a server's root, or a shell's current folder. It
 * remembers, in the user's state folder, the study that was chosen there and the one that was last touched.
 */
export class Workspace {
  /** The study that holds the given folder, or else that folder: all of one study share a memory. */
  readonly folder: string;
  readonly bounds: Bounds;
  readonly #host: Host;
  readonly #isStudy: boolean;

  constructor(host: Host, folder: string, confinedTo?: string) {
    const real = realFiles.realPath(folder) ?? folder;
    this.bounds = { confinedTo, home: realHome(host) };
    const study = this.studyAbove(real);
    this.#host = host;
    this.#isStudy = study !== undefined;
    this.folder = study ?? real;
  }

  /** The nearest study folder at or above an absolute path. */
  studyAbove(path: string): string | undefined {
    return nearestFolder(path, (folder) => isStudyFolder(folder, this.bounds), this.bounds);
  }

  /** The chosen project, or that of the last touched file, or the one that the workspace lies in. */
  get project(): WorkingProject | undefined {
    const chosen = this.#recall("chosen");
    if (chosen !== undefined) return { root: chosen, because: "chosen" };
    const touched = this.#recall("touched");
    const root = touched === undefined ? undefined : this.studyAbove(touched);
    if (root !== undefined) return { root, because: "touched" };
    return this.#isStudy ? { root: this.folder, because: "nearest" } : undefined;
  }

  /** Notes a file or folder that was read, written or entered, and gives its study. One in no study changes nothing. */
  touch(path: string): string | undefined {
    const study = this.studyAbove(path);
    const known = this.#recall("touched") ?? (this.#isStudy ? this.folder : undefined);
    if (study !== undefined && study !== known) this.#remember("touched", study);
    return study;
  }

  /** Holds to `root`, a real path, whatever is touched. Without one, it follows the touched files again. */
  choose(root: string | undefined): void {
    if (root === undefined) rmSync(join(stateFolder(this.#host), this.#file("chosen")), { force: true });
    else this.#remember("chosen", root);
  }

  /** A memory that is damaged, or of a folder that has gone, is no memory. */
  #recall(memory: Memory): string | undefined {
    const kept = keptState(this.#host, this.#file(memory), MEMORY);
    const real = kept?.workspace === this.folder ? realFiles.realPath(kept.project) : undefined;
    if (real === undefined || !isInBounds(real, this.bounds)) return undefined;
    return realFiles.stat(real)?.kind === "folder" ? real : undefined;
  }

  #remember(memory: Memory, project: string): void {
    keepState(this.#host, this.#file(memory), { workspace: this.folder, project });
  }

  /** One file a memory, so that a hook and a command never write over each other. */
  #file(memory: Memory): string {
    return `workspaces/${shortName(this.folder)}.${memory}.json`;
  }
}
