import { looksRandom } from "../../privacy/secret-names.ts";
import { locateProject } from "../../scan/locate.ts";
import type { Call } from "../call.ts";
import { type Project, shellView } from "../project.ts";

const KEY_LIKE = /^[\w+/=-]{16,}$/;
/** These look random too, and a capsule has to say which commit it is of. */
const NAMES_A_REVISION = /commit|sha|revision|version/i;

/** The project at `root`, with its secrets learnt. By default, the one that a person is in, or a server's first root. */
export function openProject(call: Call, root?: string): Project {
  const folder = call.path(root ?? ".", "folder");
  const { disk, env } = shellView(call.host);
  const isSought = root === undefined && call.shell;
  const project = call.open(isSought ? locateProject(disk, folder, env.home).folder : folder);
  learnSecrets(project, folder);
  return project;
}

/**
 * Has the gate learn what `Project.storedSettings` finds for `folder` as it is now, and keep that if a command
 * removes it. A program prints what the doctor never would, so here a value that looks like a key is a secret
 * whatever it is called.
 */
export function learnSecrets(project: Project, folder = project.root): void {
  for (const { name, value } of project.storedSettings(folder)) {
    const isKey = KEY_LIKE.test(value) && looksRandom(value) && !NAMES_A_REVISION.test(name);
    project.noteSetting(isKey ? "STORED_SECRET" : name, value);
  }
}
