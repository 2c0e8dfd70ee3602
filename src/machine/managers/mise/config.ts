import { firstFound, remembered } from "../../../collections.ts";
import { isRecord, textAt, valueAt } from "../../../formats/parsed.ts";
import { parseToml } from "../../../formats/toml/index.ts";
import { fileEvidence } from "../../../report/finding.ts";
import type { MachineView } from "../../view.ts";
import { type Pin, readPinFile, wordsInPinFile } from "../pins.ts";
import { IDIOMATIC_FILES, linesAsRead } from "../plugins.ts";
import { miseEnvironments } from "./environments.ts";
import { miseFileNames, versionsInEntry } from "./files.ts";
import { lockBeside } from "./lock.ts";

const PLUGIN_ALIASES = new Map([
  ["nodejs", "node"],
  ["golang", "go"],
]);

const RUNTIMES_IN_MANIFEST = ["node", "bun", "deno"];

export interface ConfigFile {
  readonly path: string;
  /** The folder that it is for; `undefined` for the user's and the system's own files. */
  readonly folder: string | undefined;
  /** Empty for a file that is not TOML. */
  readonly document: Readonly<Record<string, unknown>>;
  readonly pins: ReadonlyMap<string, Pin>;
}

/** mise's name for a key of `[tools]` or a plugin of `.tool-versions`. */
export function pluginName(key: string): string {
  return PLUGIN_ALIASES.get(key) ?? key.replace(/^core:/, "");
}

/** The files that mise reads, each read once. */
export class MiseConfig {
  readonly #machine: MachineView;
  readonly #ownFolder: string | undefined;
  readonly #byFolder = new Map<string, readonly ConfigFile[]>();
  readonly #environments = new Map<string, string | undefined>();
  #globalFiles: readonly ConfigFile[] | undefined;

  constructor(machine: MachineView, ownFolder: string | undefined) {
    this.#machine = machine;
    this.#ownFolder = ownFolder;
  }

  /** All that apply in `folder`, the one that wins first. */
  files(folder: string): ConfigFile[] {
    const environments = remembered(this.#environments, folder, () => miseEnvironments(this.#machine, folder));
    const local = this.#machine.disk
      .ancestors(folder)
      .flatMap((one) => remembered(this.#byFolder, `${one}\0${environments}`, () => this.#filesIn(one, environments)));
    return [...local, ...this.#global()];
  }

  /** A setting, from its variable or else the files. With no `folder`, only the user's own files count. */
  setting(name: string, folder?: string): unknown {
    const files = folder === undefined ? this.#global() : this.files(folder);
    return this.#machine.env.get(`MISE_${name.toUpperCase()}`) ?? settingIn(files, name);
  }

  #global(): readonly ConfigFile[] {
    const { disk, env } = this.#machine;
    const inFolder = (folder: string | undefined): string[] =>
      folder === undefined
        ? []
        : [
            ...["config.local.toml", "config.toml", "mise.toml"].map((name) => disk.path.join(folder, name)),
            ...this.#fragments(disk.path.join(folder, "conf.d")),
          ];
    const named = env.get("MISE_GLOBAL_CONFIG_FILE") ?? env.get("MISE_CONFIG_FILE");
    this.#globalFiles ??= [
      ...(named ? [named] : inFolder(this.#ownFolder)).map((path) => this.#toml(path, undefined)),
      env.home === undefined ? undefined : this.#toolVersions(disk.path.join(env.home, ".tool-versions"), undefined),
      ...inFolder("/etc/mise").map((path) => this.#toml(path, undefined)),
    ].flatMap((file) => file ?? []);
    return this.#globalFiles;
  }

  #filesIn(folder: string, environments: string | undefined): ConfigFile[] {
    const { disk } = this.#machine;
    const listing = new Set(disk.names(folder));
    const paths = [
      ...miseFileNames(environments)
        .filter((name) => listing.has(name.split("/")[0] ?? name))
        .map((name) => disk.path.join(folder, name)),
      ...(listing.has(".config") ? this.#fragments(disk.path.join(folder, ".config", "mise", "conf.d")) : []),
    ];
    const local = [
      ...paths.map((path) => this.#global().find((file) => file.path === path) ?? this.#toml(path, folder)),
      listing.has(".tool-versions") ? this.#toolVersions(disk.path.join(folder, ".tool-versions"), folder) : undefined,
    ].flatMap((file) => file ?? []);
    return [...local, ...this.#idiomaticFiles(folder, listing, local)];
  }

  #fragments(folder: string): string[] {
    const { disk } = this.#machine;
    const names = disk.names(folder).filter((name) => name.endsWith(".toml"));
    return names
      .sort()
      .reverse()
      .map((name) => disk.path.join(folder, name));
  }

  #toml(path: string, folder: string | undefined): ConfigFile | undefined {
    const { disk, system } = this.#machine;
    const parsed = disk.isFile(path) ? disk.parsed(path, parseToml) : undefined;
    if (!parsed || !isRecord(parsed.value)) return undefined;
    const { tools } = parsed.value;
    const locked = lockBeside(disk, path);
    const pins = Object.entries(isRecord(tools) ? tools : {}).flatMap(([key, entry]): [string, Pin][] => {
      const versions = versionsInEntry(entry, system.os);
      const chosenBy = fileEvidence(path, `tools.${key}: ${versions.join(" ")}`, parsed.lineOf(["tools", key]));
      return versions.length === 0
        ? []
        : [[pluginName(key), { versions: versions.map((one) => locked(pluginName(key), one)), chosenBy }]];
    });
    return { path, folder, document: parsed.value, pins: new Map(pins) };
  }

  #toolVersions(path: string, folder: string | undefined): ConfigFile | undefined {
    const file = readPinFile(this.#machine.disk, path);
    const pins = (file ? linesAsRead(file) : []).map(({ plugin, versions, line }): [string, Pin] => [
      pluginName(plugin),
      { versions, chosenBy: fileEvidence(path, [plugin, ...versions].join(" "), line) },
    ]);
    return file && { path, folder, document: {}, pins: new Map(pins) };
  }

  #idiomaticFiles(folder: string, listing: ReadonlySet<string>, beside: readonly ConfigFile[]): ConfigFile[] {
    const { disk } = this.#machine;
    const name = "idiomatic_version_file_enable_tools";
    return listIn(settingIn(beside, name) ?? this.setting(name), ",").flatMap((plugin) =>
      [...(IDIOMATIC_FILES.get(plugin) ?? []), ...(RUNTIMES_IN_MANIFEST.includes(plugin) ? ["package.json"] : [])]
        .filter((file) => listing.has(file))
        .flatMap((file) => {
          const path = disk.path.join(folder, file);
          const words =
            file === "package.json" ? devEngineVersions(disk.json(path), plugin) : wordsInPinFile(disk, path);
          const versions = words.map((word) => word.replace(/^ruby-/, ""));
          const pins = new Map([[plugin, { versions, chosenBy: fileEvidence(path, words.join(" ")) }]]);
          return words.length === 0 ? [] : { path, folder, document: {}, pins };
        }),
    );
  }
}

function devEngineVersions(manifest: unknown, runtime: string): string[] {
  const entries = [valueAt(manifest, "devEngines", "runtime")].flat();
  return entries.flatMap((entry) => (textAt(entry, "name") === runtime && textAt(entry, "version")) || []);
}

function settingIn(files: readonly ConfigFile[], name: string): unknown {
  return firstFound(files, ({ document }) => valueAt(document, "settings", name));
}

/** A setting that is a list in a file, and one string in a variable. */
export function listIn(setting: unknown, separator: string): string[] {
  if (typeof setting === "string") return setting.split(separator).filter(Boolean);
  return Array.isArray(setting) ? setting.filter((item) => typeof item === "string") : [];
}

/** `undefined` for a setting that is not made. */
export function flagIn(setting: unknown): boolean | undefined {
  return setting === undefined ? undefined : !["0", "false", "no", "off"].includes(String(setting));
}
