import { type IniEntry, parseIni } from "../../formats/ini.ts";
import { parseLastYamlDocument } from "../../formats/yaml/index.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome } from "../../machine/view.ts";
import { type Field, readField } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { entriesIn, inEntries, inTable, layered } from "../../project/settings.ts";
import { variableEvidence } from "../../report/finding.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import { managerCommand } from "../shared/commands.ts";
import { readPnpmWorkspace } from "./files.ts";
import { behaves, type Flavour } from "./releases.ts";

interface RcFile {
  readonly path: string;
  readonly entries: readonly IniEntry[];
  /** The project's folder, for its own file. */
  readonly base?: string;
  /** No manager reads such a file, so it has no entries. */
  readonly isUtf16?: boolean;
}

/** The files that configure package managers: the project's first, then the user's, then the install's. */
export interface Configuration {
  readonly folder: string;
  readonly npmrcs: readonly RcFile[];
  readonly yarnrcs: readonly RcFile[];
  readonly yarnrcYml: Field | undefined;
  readonly usersYarnrcYml: Field | undefined;
  readonly pnpmWorkspace: Field | undefined;
  readonly variables: Readonly<Record<string, string>>;
}

export function readConfiguration(
  { folder, machine, project }: Observation,
  isYarn: boolean,
  node: Tool | undefined,
): Configuration {
  const { variables } = machine.env;
  const ofNpm = inVariables(variables, "npm_config_");
  const prefix = ofNpm("prefix")?.value ?? (node && machine.disk.path.join(node.realPath, "../.."));
  const npmrcPaths = [
    ofNpm("userconfig")?.value ?? inHome(machine, ".npmrc"),
    ofNpm("globalconfig")?.value ?? (prefix && machine.disk.path.join(prefix, "etc", "npmrc")),
  ];
  const asSaved = readRcFiles(folder, ".npmrc", npmrcPaths, machine, (text) => parseIni(text, "npm"));
  const yarnrcs = isYarn ? readRcFiles(folder, ".yarnrc", [inHome(machine, ".yarnrc")], machine, parseYarnrc) : [];
  for (const { key, value } of entriesOf([...asSaved, ...yarnrcs])) {
    if (!value.includes("${")) project.noteSetting(key, value);
  }
  const npmrcs = asSaved.map((file) => (file.isUtf16 ? { ...file, entries: [] } : file));
  const yarnrcYml = isYarn ? folder.yaml(".yarnrc.yml", { refusedBy: "yarn" }) : undefined;
  const usersYarnrcYml = isYarn
    ? readField(inHome(machine, ".yarnrc.yml"), parseLastYamlDocument, machine.disk)
    : undefined;
  return {
    folder: folder.path,
    npmrcs,
    yarnrcs,
    yarnrcYml,
    usersYarnrcYml,
    pnpmWorkspace: readPnpmWorkspace(folder),
    variables,
  };
}

/** Looks a setting up by its name in .npmrc. Each manager reads its own share of the configuration, in its own order. */
export function settingsOf(configuration: Configuration, flavour: Flavour, version?: string): Settings {
  const { folder, npmrcs, yarnrcs, yarnrcYml, usersYarnrcYml, pnpmWorkspace, variables } = configuration;
  const ofNpm = [inVariables(variables, "npm_config_"), ...npmrcs.map(inRcFile)];
  const ofPnpm = behaves({ flavour, version }, "ignores-workspace-settings") ? [] : [inYaml(pnpmWorkspace, folder)];
  if (behaves({ flavour, version }, "reads-only-workspace-settings"))
    return layered(inVariables(variables, "pnpm_config_"), ...ofPnpm);
  const layers = {
    npm: () => ofNpm,
    pnpm: () => [...ofPnpm, ...ofNpm],
    "yarn-classic": () => [inVariables(variables, "yarn_"), ...yarnrcs.map(inRcFile), ...ofNpm],
    "yarn-berry": () => [inVariables(variables, "yarn_"), inYaml(yarnrcYml, folder), inYaml(usersYarnrcYml)],
    bun: () => npmrcs.map(inRcFile),
    deno: () => [],
  }[flavour]();
  return layered(...layers);
}

export function entriesOf(files: readonly RcFile[]): (IniEntry & { readonly path: string })[] {
  return files.flatMap(({ path, entries }) => entries.map((entry) => ({ ...entry, path })));
}

/** The setting that names the registry of a package's scope. */
export function registryKey(name: string): string {
  return `${name.split("/", 1)[0]}:registry`;
}

/** The file or the variable that holds a setting. */
export function originOf({ name, source }: Setting): string {
  return source.path ?? name;
}

/** The setting, if it is switched on. */
export function switchedOn(settings: Settings, name: string): Setting | undefined {
  const setting = settings(name);
  return /^(?:true|1)$/i.test(setting?.value ?? "") ? setting : undefined;
}

function readRcFiles(
  folder: Folder,
  name: string,
  machinePaths: readonly (string | undefined)[],
  { disk }: Machine,
  parse: (text: string) => IniEntry[],
): RcFile[] {
  const own = folder.text(name);
  const isUtf16 = (path: string): boolean => /^(?:fffe|feff)$/.test(disk.slice(path, 2)?.toString("hex") ?? "");
  const ofMachine = machinePaths.flatMap((path) => {
    const text = path && disk.isFile(path) ? disk.text(path) : undefined;
    return path && text ? { path, entries: parse(text), isUtf16: isUtf16(path) } : [];
  });
  if (!own) return ofMachine;
  return [
    { path: own.name, entries: parse(own.text), base: folder.path, isUtf16: isUtf16(folder.pathOf(name)) },
    ...ofMachine,
  ];
}

/** `--install.ignore-engines true` passes a flag to every install, which comes to the same as the setting. */
function parseYarnrc(text: string): IniEntry[] {
  const entries = entriesIn(text, /^"?(?:--(?:install\.|\*\.)?)?([^\s"#]+)"?\s+"?([^"]+)/);
  return entries.map((entry) => ({ ...entry, section: "", value: entry.value.trim() }));
}

function inRcFile({ path, entries, base }: RcFile): Settings {
  const own = entries.flatMap((entry) =>
    entry.section === "" ? { ...entry, key: entry.key.replace(/\[\]$/, "") } : [],
  );
  const isUsers = base === undefined && path.endsWith(".npmrc");
  return inEntries(path, own, (name) => ({ base, undo: managerCommand("npm", [isUsers && "unset"], { name }) }));
}

function inYaml(document: Field | undefined, base?: string): Settings {
  const table = inTable(document, base);
  return (name) => table(name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()));
}

function inVariables(variables: Readonly<Record<string, string>>, prefix: string): Settings {
  const own = Object.entries(variables).filter(([key, value]) => value !== "" && key.toLowerCase().startsWith(prefix));
  return (name) => {
    const found = own.find(([key]) => key.slice(prefix.length).toLowerCase().replaceAll("_", "-") === name);
    return found && { name: found[0], value: found[1], source: variableEvidence(...found) };
  };
}
