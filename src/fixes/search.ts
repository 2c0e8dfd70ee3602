import { otherDebianPackage } from "../machine/helper-programs.ts";
import type { MachineView } from "../machine/view.ts";
import { fromTemplate } from "../report/shell.ts";
import { nameOf, type Subject, toolNamed } from "../report/subject.ts";
import type { Action } from "./action.ts";
import { inThisRelease } from "./debian-release.ts";
import { type Installer, systemInstallers } from "./installers.ts";

/** For what our tables do not know. Its name may come from a project or a log, so it is searched for and never installed. */
export function searchAction(subject: Subject | string, machine: MachineView): Action {
  const name = typeof subject === "string" ? subject : nameOf(subject);
  const [installer] = systemInstallers(machine);
  const file = typeof subject === "string" ? undefined : fileOf(subject);
  const searchesFiles = file !== undefined && machine.path.find(installer?.searchFile?.split(" ")[0] ?? "");
  const template = installer && (searchesFiles ? installer.searchFile : installer.search);
  const word = name.replace(/\.(?:h|hpp|so[.\d]*)$/, "").split("/")[0];
  const values = { command: installer?.command, name: word, file, pattern: `*/${file}` };
  const search = template === undefined ? undefined : fromTemplate(template, values);
  const stage = "system-packages";
  if (search) return { stage, hint: `Install ${name}. To find its package, run: ${search}`, search };
  const where = !installer && machine.system.os === "darwin" ? ", for example with Homebrew (brew.sh)" : "";
  return { stage, hint: `Install ${name}${where}.`, isGeneric: true };
}

function fileOf(subject: Subject): string | undefined {
  if (subject.kind === "tool") return `bin/${subject.name}`;
  if (subject.kind !== "library") return undefined;
  const { by, name } = subject;
  if (by === "header" || by === "soname") return name;
  if (by === "link") return `lib${name}.so`;
  return by === "pkg-config" ? `${name}.pc` : undefined;
}

/** Installs a command that only the table of Debian's commands knows, or else searches for it. */
export function commandAction(command: string, machine: MachineView): Action {
  const [installer] = systemInstallers(machine);
  const names = installer ? commandPackages(command, installer, machine) : [];
  if (!installer || names.length === 0) return searchAction(toolNamed(command), machine);
  return { stage: "system-packages", hint: `Install ${command}.`, packages: { installer, names } };
}

export function commandPackages(command: string, installer: Installer, machine: MachineView): readonly string[] {
  if (installer.key !== "apt") return [];
  return inThisRelease((release) => [otherDebianPackage(command, release) ?? []].flat(), installer, machine);
}
