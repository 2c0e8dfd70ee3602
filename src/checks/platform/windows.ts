import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Machine } from "../../machine/machine.ts";
import { putFirstOnPath } from "../../machine/managers/shims.ts";
import { inHome } from "../../machine/view.ts";
import { isWslBash } from "../../machine/windows/probes.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";

const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];
const BUILD_SCRIPTS = ["prebuild", "build", "postbuild"];
const POSIX_COMMANDS = new Set(["rm", "cp", "mv", "chmod", "touch", "cat", "sed", "sh", "bash"]);
/** Yarn 2 and later, and Bun, run scripts with a shell of their own. */
const OWN_SHELL_FILES = [".yarnrc.yml", "bun.lock", "bun.lockb"];
const SHELL_SETTING = /^[ \t]*(?:script-?shell|shell-?emulator)\b/im;

interface PosixScript {
  readonly name: string;
  /** Ends "The build script ...". */
  readonly clause: string;
  readonly evidence: readonly Evidence[];
}

export interface WindowsFacts {
  readonly alias?: { readonly path: string; readonly hides: string; readonly folder: string };
  readonly posixScripts?: readonly PosixScript[];
}

export function observeWindows({ machine, project }: Observation): WindowsFacts {
  if (machine.system.os !== "win32") return {};
  const foldersOf = (name: string): Folder[] =>
    project.subprojects.flatMap(({ ecosystem, folder }) => (ecosystem === name ? folder : []));
  // uv finds its Python for itself.
  const typesPython = foldersOf("python").some((folder) => !folder.has("uv.lock"));
  return {
    alias: typesPython ? aliasInTheWay(machine) : undefined,
    posixScripts: foldersOf("node").flatMap((folder) => firstPosixScript(folder, machine) ?? []),
  };
}

/** Only where `py` or `python3` works: otherwise python itself is reported as broken. */
function aliasInTheWay({ path, disk, resolver, folder }: Machine): WindowsFacts["alias"] {
  const [alias, hides] = [path.stubFor("python"), path.find("python")];
  if (!alias || !hides || resolver.tool("python", folder)?.found === alias) return undefined;
  return { path: alias, hides, folder: disk.path.dirname(hides) };
}

function firstPosixScript(folder: Folder, machine: Machine): PosixScript | undefined {
  const scripts = folder.json("package.json", { isHint: true })?.get("scripts");
  const found = [...INSTALL_SCRIPTS, ...BUILD_SCRIPTS].flatMap(
    (name) => (scripts && posixUse(name, scripts.get(name), machine)) ?? [],
  );
  return found.length > 0 && !hasOtherShell(folder, machine) ? found[0] : undefined;
}

function posixUse(name: string, script: Field, { path }: Machine): PosixScript | undefined {
  const text = script.text ?? "";
  // A script with a fallback may well expect to fail here.
  const commands = text.includes("||") ? [] : text.replace(/"[^"]*"/g, '""').split("&&");
  for (const [word = ""] of commands.map((command) => command.trim().split(/\s/, 1))) {
    const used = (clause: string, ...more: Evidence[]) => ({ name, clause, evidence: [script.evidence(), ...more] });
    if (/^\w+=|^export$/.test(word)) return used("sets a variable in a way that cmd does not understand");
    if (!POSIX_COMMANDS.has(word)) continue;
    const file = path.find(word);
    if (file === undefined) return used(`runs ${word}, which is not on PATH`);
    if (isWslBash(file)) return used("runs bash, which here starts Linux under WSL", fileEvidence(file));
  }
  return undefined;
}

function hasOtherShell(folder: Folder, machine: Machine): boolean {
  const { disk, env } = machine;
  if (env.get("npm_config_script_shell") || folder.matching(OWN_SHELL_FILES).length > 0) return true;
  const own = [".npmrc", ".yarnrc", "pnpm-workspace.yaml"].map((file) => folder.text(file, { isHint: true })?.text);
  const users = [".npmrc", ".yarnrc"].flatMap((file) => inHome(machine, file) ?? []).map((file) => disk.text(file));
  return [...own, ...users].some((text) => SHELL_SETTING.test(text ?? ""));
}

export function hiddenPython({ alias }: WindowsFacts): Finding | undefined {
  if (!alias) return undefined;
  return finding("platform/store-alias-first", {
    component: "python",
    summary: `python is the Microsoft Store's alias, which comes before ${alias.hides} on PATH.`,
    evidence: [fileEvidence(alias.path, "an app execution alias"), fileEvidence(alias.hides)],
    fix: run(putFirstOnPath(alias.folder), "settings"),
  });
}

export function scriptsForPosix({ posixScripts = [] }: WindowsFacts): Finding[] {
  return posixScripts.map(({ name, clause, evidence }) =>
    finding("platform/script-needs-posix", {
      component: "shell",
      summary: `The ${name} script in ${evidence[0]?.path} ${clause}.`,
      evidence,
    }),
  );
}
