import type { Tool } from "../../machine/tool.ts";
import { inHome, type MachineView, xdgFolder } from "../../machine/view.ts";
import { entriesIn, inEntries, inEnvironment, layered } from "../../project/settings.ts";
import { fileEvidence } from "../../report/finding.ts";
import { isVariable, type Setting, type Settings } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";

/** What `go env NAME` would print, where it is not the built-in default: from the shell, `go env -w` or the install. */
export function readGoEnv(go: Tool | undefined, machine: MachineView): Settings {
  const { disk } = machine;
  const saved = settingsIn(userFile(machine), machine, (name) => ({ undo: sh`go env -u ${name}` }));
  const ofUser = layered(inEnvironment(machine), saved);
  const root = ofUser("GOROOT")?.value ?? (go && ownRoot(go, machine));
  const file = root && disk.path.join(root, "go.env");
  // auto is only what the official go.env says. With no value at all, go stays with itself.
  const fallback: Settings = (name) =>
    name === "GOTOOLCHAIN" && file && disk.isFile(file)
      ? { name, value: "local", source: fileEvidence(file, "no GOTOOLCHAIN") }
      : undefined;
  return layered(ofUser, settingsIn(file, machine), fallback);
}

export function ownRoot({ realPath }: Tool, { disk }: MachineView): string {
  return disk.path.resolve(realPath, "..", "..");
}

export function goPaths(goEnv: Settings, machine: MachineView): string[] {
  const list = goEnv("GOPATH")?.value ?? inHome(machine, "go") ?? "";
  return list.split(machine.disk.path.delimiter).filter(Boolean);
}

export function moduleCache(goEnv: Settings, machine: MachineView): string | undefined {
  const [first] = goPaths(goEnv, machine);
  return goEnv("GOMODCACHE")?.value ?? (first && machine.disk.path.join(first, "pkg", "mod"));
}

export function flagIn(goEnv: Settings, flag: string): string | undefined {
  const given = goEnv("GOFLAGS")?.value.split(/\s+/) ?? [];
  return given.findLast((word) => word.replace(/^--/, "-").startsWith(`${flag}=`))?.split("=")[1];
}

/** "GOFLAGS=-mod=vendor (set with go env -w)". */
export function described(setting: Setting): string {
  const where = setting.undo ? " (set with go env -w)" : " (the default of this Go install)";
  return `${setting.name}=${setting.value}${isVariable(setting) ? "" : where}`;
}

function userFile(machine: MachineView): string | undefined {
  const { disk, env, system } = machine;
  const named = env.get("GOENV");
  if (named !== undefined) return named === "off" ? undefined : named;
  if (system.os === "darwin") return inHome(machine, "Library", "Application Support", "go", "env");
  const config = system.os === "win32" ? env.get("APPDATA") : xdgFolder(machine, "CONFIG");
  return config && disk.path.join(config, "go", "env");
}

function settingsIn(file = "", { disk }: MachineView, details?: (name: string) => Partial<Setting>): Settings {
  return inEntries(file, entriesIn(file && disk.text(file), /^([A-Z]\w*)=(.+)/), details);
}
