import { entryIn } from "../../collections.ts";
import { parseIni } from "../../formats/ini.ts";
import { parseToml } from "../../formats/toml/index.ts";
import { inHome, type MachineView, type XdgKind, xdgFolder } from "../../machine/view.ts";
import { readField } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { inEntries, inEnvironment, inTable, layered } from "../../project/settings.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { PYPROJECT } from "./files.ts";

export function isOn(setting: Setting | undefined): setting is Setting {
  return /^(?:1|true|yes|on|y|t)$/i.test(setting?.value ?? "");
}

export function isOff(setting: Setting | undefined): boolean {
  return /^(?:0|false|no|off)$/i.test(setting?.value ?? "");
}

/** The settings of the project's installer, where that is uv or Poetry. */
export function installerSettings(installer: string, folder: Folder, machine: MachineView): Settings {
  if (installer === "uv") return uvSettings(folder, machine);
  return installer === "poetry" ? poetrySettings(folder, machine) : () => undefined;
}

function uvSettings(folder: Folder, machine: MachineView): Settings {
  const own = folder.toml("uv.toml", { refusedBy: "uv" }) ?? folder.toml(PYPROJECT)?.get("tool", "uv");
  const files = [inConfigFolder(machine, "uv", "uv.toml"), "/etc/uv/uv.toml"];
  return belowVariables("UV", machine, [inTable(own), ...files.map((file) => inTomlFile(file, machine))]);
}

function poetrySettings(folder: Folder, machine: MachineView): Settings {
  const home = machine.env.get("POETRY_CONFIG_DIR") ?? usersFolder(machine, "CONFIG", "pypoetry");
  const own = folder.toml("poetry.toml", { refusedBy: "poetry" });
  return belowVariables("POETRY", machine, [
    inTable(own),
    inTomlFile(home && machine.disk.path.join(home, "config.toml"), machine),
  ]);
}

/** The key under which `pipSettings` gives a line that stands before any section. */
export const STRAY_LINE = "";

/** What `pip install` goes by, in the environment at `prefix`. */
export function pipSettings(prefix: string | undefined, machine: MachineView): Settings {
  const { disk, env, system } = machine;
  const name = system.os === "win32" ? "pip.ini" : "pip.conf";
  const chosen = env.get("PIP_CONFIG_FILE");
  const ofUser = [
    system.os === "darwin" ? usersFolder(machine, "CONFIG", "pip", name) : undefined,
    inConfigFolder(machine, "pip", name),
    inHome(machine, system.os === "win32" ? "pip" : ".pip", name),
  ];
  const isReplaced = chosen !== undefined && disk.isFile(chosen);
  const files = [chosen, prefix && disk.path.join(prefix, name), ...(isReplaced ? [] : ofUser), "/etc/pip.conf"];
  const isSwitchedOff = chosen === "/dev/null" || chosen === "nul";
  return belowVariables("PIP", machine, isSwitchedOff ? [] : [inPipFiles(files, machine)]);
}

/** Where a program that is written in Python keeps the user's files of one kind, on each system. */
export function usersFolder(machine: MachineView, kind: XdgKind, ...segments: string[]): string | undefined {
  const { disk, env, system } = machine;
  const isCache = kind === "CACHE";
  const own = {
    darwin: inHome(machine, "Library", isCache ? "Caches" : "Application Support"),
    win32: env.get(isCache ? "LOCALAPPDATA" : "APPDATA"),
  };
  const folder = entryIn(own, system.os) ?? xdgFolder(machine, kind);
  return folder && disk.path.join(folder, ...segments);
}

function inConfigFolder(machine: MachineView, ...segments: string[]): string | undefined {
  const { disk, env, system } = machine;
  const folder = system.os === "win32" ? env.get("APPDATA") : xdgFolder(machine, "CONFIG");
  return folder && disk.path.join(folder, ...segments);
}

/** All three tools spell a setting's variable alike, and let it win over their files. A key in capitals is a variable. */
function belowVariables(prefix: string, machine: MachineView, files: readonly Settings[]): Settings {
  const variableOf = (key: string): string =>
    /^[A-Z]/.test(key) ? key : `${prefix}_${key.toUpperCase().replace(/[.-]/g, "_")}`;
  return layered(inEnvironment(machine, variableOf), ...files);
}

function inTomlFile(file: string | undefined, { disk }: MachineView): Settings {
  return inTable(readField(file, parseToml, disk));
}

/** `[install]` in any file wins over `[global]` in all. */
function inPipFiles(files: readonly (string | undefined)[], { disk }: MachineView): Settings {
  const entries = files.flatMap((file) =>
    file === undefined ? [] : parseIni(disk.text(file) ?? "", "python").map((entry) => ({ ...entry, file })),
  );
  const ranked = ["install", "global"].flatMap((name) => entries.filter(({ section }) => section === name));
  return (key) => {
    if (key === STRAY_LINE) {
      const stray = entries.find(({ section }) => section === "");
      // Its value may be an index's address with a token.
      return stray && { name: stray.key, value: "", source: fileEvidence(stray.file, stray.key, stray.line) };
    }
    const entry = ranked.find((one) => one.key.replaceAll("_", "-") === key);
    return entry && inEntries(entry.file, [{ ...entry, key, text: `${key} = ${entry.value}` }])(key);
  };
}
