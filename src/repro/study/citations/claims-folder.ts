import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { sortedBy } from "../../../collections.ts";
import { errorCode, realFiles } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { orUsageError } from "../../action.ts";
import type { Call } from "../../call.ts";
import { inside, isWithin, portablePath } from "../../files/inside.ts";
import { readBytes } from "../../files/read.ts";
import { Workspace } from "../working-project.ts";

const MAX_FILE_BYTES = 8 * 2 ** 20;
/** Editors and macOS leave hidden companions with the same ending. */
const CLAIMS_FILE = /^[^.].*\.ya?ml$/is;

export interface ClaimsFolder {
  /** The project, a real path. Nothing outside it is read. */
  readonly root: string;
  /** In `root`. Each `local:` starts from its parent. */
  readonly path: string;
}

/** Something in the claims that could not be read. */
export interface Problem {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

/** `file` is spelled from the project's root. */
export type StoredClaims = { readonly file: string; readonly bytes: Buffer } | Problem;

export function claimsFolderOf(root: string): ClaimsFolder {
  return { root, path: join(root, "claims") };
}

/** The claims that a command is about, given its `--claims`. From here on the call is in their project. */
export function openClaims(call: Call, argument: string | undefined, study?: string): ClaimsFolder {
  const workspace = new Workspace(call.host, call.folder);
  const folder = argument === undefined ? usualFolder(workspace, study) : namedFolder(call, workspace, argument);
  call.open(folder.root);
  return folder;
}

/** Claims at hand come first: a commit hook or a CI job must not check another study because an agent last touched it. */
function usualFolder(workspace: Workspace, study = workspace.project?.root): ClaimsFolder {
  const atHand = claimsFolderOf(workspace.folder);
  return realFiles.stat(atHand.path) ? atHand : claimsFolderOf(study ?? workspace.folder);
}

/** If it is a link, the sources still start from where the link stands. */
function namedFolder(call: Call, workspace: Workspace, argument: string): ClaimsFolder {
  call.path(argument, "folder");
  const named = resolve(call.folder, argument);
  const parent = call.path(dirname(named), "folder");
  const study = workspace.studyAbove(call.folder);
  const root = study !== undefined && isWithin(study, parent) ? study : (workspace.studyAbove(parent) ?? parent);
  return { root, path: join(parent, basename(named)) };
}

/** Every claims file, in order of name. None if there is no such folder. */
export function loadClaims({ root, path }: ClaimsFolder): StoredClaims[] {
  const folder = portablePath(root, path);
  try {
    const real = inside(root, folder);
    const entries = readdirSync(real, { withFileTypes: true }).filter(({ name }) => CLAIMS_FILE.test(name));
    return sortedBy(entries, ({ name }) => name).map((entry) => {
      const file = `${folder}/${entry.name}`;
      const locate = (): string => (entry.isFile() ? join(real, entry.name) : inside(root, file));
      const bytes = orUsageError(() => readBytes(locate(), MAX_FILE_BYTES));
      return Buffer.isBuffer(bytes) ? { file, bytes } : { file, reason: bytes?.message ?? "It cannot be reached." };
    });
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    return [{ file: folder, reason: error instanceof UsageError ? error.message : `It cannot be listed (${code}).` }];
  }
}
