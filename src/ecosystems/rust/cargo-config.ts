import { parseToml } from "../../formats/toml/index.ts";
import { inHome, type MachineView } from "../../machine/view.ts";
import { type Field, readField } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { variableEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";
import { appliesTo } from "./cfg.ts";

/** cargo prefers the older name. */
const NAMES = ["config", "config.toml"];

export interface CargoConfig {
  /** What is built for, if that is not this machine. */
  readonly crossTarget: Setting | undefined;
  readonly rustflags: readonly Setting[];
  /** The folder that stands in for the public registry. */
  readonly vendor: Setting | undefined;
  /** Files outside the project that do not parse. */
  readonly damaged: readonly string[];
  /** What cargo starts as `rustc`, `rustc-wrapper` or `rustc-workspace-wrapper`, where that is set. */
  program(key: string): Setting | undefined;
  /** By its dotted key, or by `linker` and `rustflags` for those of the target. */
  setting(key: string): Setting | undefined;
  /** Whether any file has that key. */
  has(...keys: string[]): boolean;
}

interface ConfigFile {
  readonly table: Field;
  readonly base: string;
}

export function cargoHome(machine: MachineView): string | undefined {
  return machine.env.get("CARGO_HOME") ?? inHome(machine, ".cargo");
}

export function readCargoConfig(folder: Folder, root: Folder, host: string, machine: MachineView): CargoConfig {
  const { files, damaged } = configFiles(folder, root, machine);
  const inFiles = (...keys: string[]): Setting[] =>
    files.flatMap(({ table, base }) => settingOf(table.get(...keys), base));
  // A variable that is set and empty switches the files' value off.
  const inEnvironment = (...names: string[]): Setting[] =>
    names.flatMap((name) => {
      const value = machine.env.raw(name);
      return value === undefined ? [] : { name, value, source: variableEvidence(name, value) };
    });
  const anywhere = (...keys: string[]): Setting[] => [...inEnvironment(variableFor(...keys)), ...inFiles(...keys)];

  const [target] = anywhere("build", "target");
  const crossTarget = target && !["", host, "host-tuple"].includes(target.value) ? target : undefined;
  const triple = crossTarget?.value ?? host;
  const keys = new Set([triple, ...files.flatMap(({ table }) => table.get("target").names())]);
  const ofTarget = (key: string): Setting[] => [
    ...inEnvironment(variableFor("target", triple, key)),
    ...[...keys].filter((one) => appliesTo(one, triple)).flatMap((one) => inFiles("target", one, key)),
  ];
  const flagSources = [
    inEnvironment("CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS").slice(0, 1),
    ofTarget("rustflags"),
    anywhere("build", "rustflags"),
  ];
  const [replacement] = inFiles("source", "crates-io", "replace-with");
  return {
    crossTarget,
    rustflags: flagSources.find((settings) => settings.length > 0) ?? [],
    vendor: replacement && inFiles("source", replacement.value, "directory")[0],
    damaged,
    program(key) {
      const [setting] = [...inEnvironment(key.toUpperCase().replaceAll("-", "_")), ...anywhere("build", key)];
      return setting?.value ? setting : undefined;
    },
    setting: (key) => (key.includes(".") ? anywhere(...key.split(".")) : ofTarget(key))[0],
    has: (...keys) => inFiles(...keys).length > 0,
  };
}

export function variableFor(...keys: string[]): string {
  return ["cargo", ...keys].join("_").toUpperCase().replace(/[-.]/g, "_");
}

function settingOf(field: Field, base: string): Setting[] {
  const value = field.flag?.toString() ?? field.texts().join(" ");
  return field.exists ? [{ name: field.keys.join("."), value, base, source: field.evidence() }] : [];
}

/** Nearest first, and the user's own last. */
function configFiles(folder: Folder, root: Folder, machine: MachineView): { files: ConfigFile[]; damaged: string[] } {
  const { disk } = machine;
  const homes = new Set(
    [...disk.ancestors(folder.path).map((one) => disk.path.join(one, ".cargo")), cargoHome(machine) ?? []].flat(),
  );
  const damaged: string[] = [];
  const files = [...homes].flatMap((home) => {
    const name = NAMES.find((one) => disk.names(home).includes(one));
    if (name === undefined) return [];
    const path = disk.path.join(home, name);
    const isOwn = disk.contains(root.path, home);
    const table = isOwn ? folder.at(home).toml(name, { refusedBy: "cargo" }) : readField(path, parseToml, disk);
    if (!isOwn && !table && disk.text(path) !== undefined) damaged.push(path);
    return table ? { table, base: disk.path.dirname(home) } : [];
  });
  return { files, damaged };
}
