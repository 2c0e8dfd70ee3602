import type { Machine } from "../../machine/machine.ts";
import { interpreterOf } from "../../machine/shebang.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome } from "../../machine/view.ts";
import type { Folder } from "../../project/folder.ts";
import type { Settings } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import type { ManagerChoice } from "./manager-choice.ts";
import { behaves, type Flavour } from "./releases.ts";
import { type Configuration, originOf, readConfiguration, settingsOf } from "./settings.ts";

export const EXACT_VERSION = /^\d+\.\d+\.\d+(?:-[\w.-]+)?$/;

/** The package manager as it would run in the project. */
export interface PackageManager extends ManagerChoice {
  readonly flavour: Flavour;
  /** The copy on PATH. */
  readonly tool: Tool | undefined;
  readonly handover: Handover | undefined;
  /** Of the copy that does the work in the end. Where there is none yet, the pinned one. */
  readonly version: string | undefined;
  readonly configuration: Configuration;
  readonly settings: Settings;
}

/** The copy on PATH starts another: Yarn the file in `yarnPath`, and pnpm the version in `packageManager`. */
interface Handover {
  readonly path: string;
  readonly version: string | undefined;
  readonly isPresent: boolean;
  readonly source: Evidence;
}

export function observeManager(
  observation: Observation,
  choice: ManagerChoice,
  tool: Tool | undefined,
  node: Tool | undefined,
): PackageManager {
  const { folder, machine } = observation;
  const configuration = readConfiguration(observation, choice.name === "yarn", node);
  const started = versionOf(tool);
  const handover =
    choice.name === "yarn"
      ? yarnHandover(folder, configuration, machine)
      : pnpmHandover(choice, started, configuration, machine);
  const pinned = choice.pin?.name === choice.name ? EXACT_VERSION.exec(choice.pin.version)?.[0] : undefined;
  const version = handover ? handover.version : tool ? started : pinned;
  const flavour = choice.name === "yarn" ? yarnFlavour(version ?? choice.pin?.version, configuration) : choice.name;
  const settings = settingsOf(configuration, flavour, version);
  return { ...choice, flavour, tool, handover, version, configuration, settings };
}

/** The version that would run, also where a shim has yet to download it. */
export function versionOf(tool: Tool | undefined): string | undefined {
  const choice = tool?.shim?.choice;
  if (choice?.does !== "download") return tool?.version ?? undefined;
  return EXACT_VERSION.test(choice.absent.wanted) ? choice.absent.wanted : undefined;
}

function yarnFlavour(version: string | undefined, { yarnrcYml }: Configuration): Flavour {
  const isBerry = version === undefined ? yarnrcYml !== undefined : !/^[01]\b/.test(version);
  return isBerry ? "yarn-berry" : "yarn-classic";
}

function yarnHandover(folder: Folder, configuration: Configuration, { env, disk }: Machine): Handover | undefined {
  const found = (["yarn-berry", "yarn-classic"] as const).flatMap(
    (flavour) => settingsOf(configuration, flavour)("yarn-path") ?? [],
  );
  const setting = found.find((one) => !disk.path.isAbsolute(originOf(one))) ?? found[0];
  if (!setting || /^(?:1|true)$/.test(env.get("YARN_IGNORE_PATH") ?? "")) return undefined;
  const origin = originOf(setting);
  const path = disk.path.resolve(disk.path.isAbsolute(origin) ? disk.path.dirname(origin) : folder.path, setting.value);
  const version = /^yarn-(\d+\.\d+\.\d+(?:-rc\.\d+)?)\.c?js$/.exec(disk.path.basename(path))?.[1];
  return { path, version, isPresent: disk.isFile(path), source: setting.source };
}

function pnpmHandover(
  { name, pin }: ManagerChoice,
  started: string | undefined,
  configuration: Configuration,
  machine: Machine,
): Handover | undefined {
  if (name !== "pnpm" || pin?.name !== name || pin.version === started) return undefined;
  const settings = settingsOf(configuration, name, started);
  const wish = settings("manage-package-manager-versions")?.value;
  const release = { flavour: name, version: started };
  const isOn = behaves(release, "reads-only-workspace-settings")
    ? (settings("pm-on-fail")?.value ?? "download") === "download"
    : behaves(release, wish === "true" ? "can-switch-version" : "switches-version") && wish !== "false";
  if (!isOn || !EXACT_VERSION.test(pin.version)) return undefined;
  const path = machine.disk.path.join(pnpmHome(machine), ".tools", "pnpm", pin.version);
  return { path, version: pin.version, isPresent: machine.disk.isFolder(path), source: pin.source };
}

/** A standalone pnpm does. */
export function carriesOwnNode({ name, tool }: PackageManager, machine: Machine): boolean {
  if (name !== "pnpm" || !tool || /\.(?:[cm]?js|cmd)$/.test(tool.realPath)) return false;
  return machine.disk.contains(pnpmHome(machine), tool.realPath) || !interpreterOf(machine.disk, tool.realPath);
}

function pnpmHome(machine: Machine): string {
  const { env, disk, system } = machine;
  const ofSystem = system.os === "darwin" ? inHome(machine, "Library") : inHome(machine, ".local", "share");
  return (
    env.get("PNPM_HOME") ??
    disk.path.join(env.get("XDG_DATA_HOME") ?? env.get("LOCALAPPDATA") ?? ofSystem ?? "/", "pnpm")
  );
}
