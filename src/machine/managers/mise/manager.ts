import { firstFound, unique } from "../../../collections.ts";
import { textAt, valueAt } from "../../../formats/parsed.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { type ShellCommand, sh } from "../../../report/shell.ts";
import { CATALOGUE, carrierOf, toolName } from "../../catalogue.ts";
import { inHome, type MachineView } from "../../view.ts";
import type { AbsentPin, Install, Manager, Shim, ShimChoice } from "../manager.ts";
import { newestWithPrefix, type Pin, pinInVariable } from "../pins.ts";
import {
  commandInInstall,
  IDIOMATIC_FILES,
  installsOfPlugin,
  isInLine,
  toolOfPlugin,
  versionVariable,
} from "../plugins.ts";
import { aheadOf, allSteps, isInFolder, stepsToFollowPin } from "../shims.ts";
import { type ConfigFile, flagIn, listIn, MiseConfig, pluginName } from "./config.ts";
import { isPlain, isTrusted } from "./trust.ts";
import { isComputed, selectInstall } from "./versions.ts";

interface Places {
  readonly installs: string;
  readonly shims: string;
  readonly config: string | undefined;
  readonly state: string | undefined;
  readonly here: string;
}

export class Mise implements Manager {
  readonly name = "mise";
  readonly #machine: MachineView;
  readonly #places: Places;
  readonly #config: MiseConfig;

  constructor(machine: MachineView, places: Places) {
    this.#machine = machine;
    this.#places = places;
    this.#config = new MiseConfig(machine, places.config);
  }

  installs(tool: string): Install[] {
    const plugin = this.#machine.disk.names(this.#places.installs).find((one) => toolOfPlugin(one) === tool);
    return plugin ? installsOfPlugin(this.#machine, this.name, this.#installsOf(plugin), tool) : [];
  }

  choose(shim: Shim, folder: string): ShimChoice | undefined {
    const isLinkToMise = this.#machine.path.commandOf(shim.realPath) === this.name;
    if (shim.command === this.name || !(isLinkToMise || isInFolder(this.#machine, shim, this.#places.shims))) {
      return undefined;
    }
    const refused = this.untrustedFiles(folder).find((file) => !isPlain(file));
    if (refused) {
      const reason = `mise does not trust ${refused.path}`;
      return { does: "fail", reason, evidence: fileEvidence(refused.path), fix: this.#trustCommand(refused) };
    }
    const tools = unique([toolName(shim.command), carrierOf(toolName(shim.command))]);
    const plugins = this.#plugins(folder);
    const own = tools.flatMap((tool) => plugins.filter((plugin) => toolOfPlugin(plugin) === tool));
    const inOther = (plugin: string): ShimChoice | undefined => {
      const choice = this.#follow(plugin, shim.command, folder);
      return choice?.does === "run" ? choice : undefined;
    };
    return (
      firstFound(own, (plugin) => this.#follow(plugin, shim.command, folder)) ??
      firstFound(plugins, inOther) ?? { does: "pass" }
    );
  }

  useCommand(tool: string, { name, bin }: Install): ShellCommand | undefined {
    const { path } = this.#machine.disk;
    const [plugin] = path.relative(this.#places.installs, bin).split(path.sep);
    if (!plugin || !this.isInUse()) return undefined;
    const [pinned] = this.#pinInFiles(plugin, this.#places.here)?.versions ?? [];
    const selected = pinned && this.#installed(plugin, pinned, this.#places.here);
    const isPinned = selected && this.#machine.disk.realPath(selected)?.endsWith(path.sep + name);
    return allSteps([...this.#stepsToFollowPin(tool, plugin), ...(isPinned ? [] : [this.#use(plugin, name)])]);
  }

  installCommand(tool: string, version: string | undefined): ShellCommand | undefined {
    const { here } = this.#places;
    const pinned = this.#plugins(here).find((one) => toolOfPlugin(one) === tool);
    const known = IDIOMATIC_FILES.has(tool) ? tool : CATALOGUE.get(tool)?.packages?.asdf;
    const plugin = pinned ?? (known && pluginName(known));
    if (!plugin || !this.isInUse()) return undefined;
    const [wanted] = this.#pinInFiles(plugin, here)?.versions ?? [];
    const isPinned = wanted !== undefined && (version === undefined || isInLine(wanted, version));
    // `mise install` is content with any install that fits the pin, however old.
    const install = isPinned
      ? sh`mise ${this.has(plugin, [wanted]) ? "upgrade" : "install"} ${plugin}`
      : this.#use(plugin, version ?? "latest");
    return allSteps([...this.#stepsToFollowPin(tool, plugin), install]);
  }

  isInUse(): boolean {
    return this.#machine.path.find(this.name) !== undefined;
  }

  /** Whether one of the versions that a pin lists is there to be run, as far as can be told. */
  has(key: string, versions: readonly string[]): boolean {
    const { here } = this.#places;
    const plugin = pluginName(key);
    const needsNoInstall = (version: string): boolean => /^(?:system$|path:)/.test(version) || isComputed(version);
    if (this.#disabled(here).includes(plugin)) return true;
    return versions.some((version) => needsNoInstall(version) || this.#installed(plugin, version, here));
  }

  untrustedFiles(folder: string): ConfigFile[] {
    return this.#config
      .files(folder)
      .filter((file) => !isTrusted(this.#machine, this.#config, this.#places.state, file));
  }

  #trustCommand({ path }: ConfigFile): ShellCommand | undefined {
    return sh`mise trust ${this.#machine.disk.path.relative(this.#places.here, path)}`;
  }

  /** `undefined` where the plugin has its say, and that does not provide `command`. */
  #follow(plugin: string, command: string, folder: string): ShimChoice | undefined {
    const { disk } = this.#machine;
    const { versions = [], chosenBy } = this.#pin(plugin, folder) ?? {};
    if (!chosenBy) return undefined;
    let absent: AbsentPin | undefined;
    for (const wanted of versions) {
      if (wanted === "system") return { does: "pass" };
      if (isComputed(wanted)) return { does: "unknown", reason: `mise works out the version of ${plugin} as it runs` };
      const isFreePath = wanted.startsWith("path:");
      const base = chosenBy.path === undefined ? folder : disk.path.dirname(chosenBy.path);
      const install = isFreePath ? disk.path.resolve(base, wanted.slice(5)) : this.#installed(plugin, wanted, folder);
      const path = install && commandInInstall(this.#machine, install, command);
      if (path) return { does: "run", path, chosenBy, isFreePath };
      if (install === undefined) absent ??= { wanted, chosenBy, installCommand: sh`mise install ${plugin}` };
    }
    return absent && { does: this.#installsByItself(folder) ? "download" : "pass", absent };
  }

  #installsByItself(folder: string): boolean {
    const flag = (name: string): boolean | undefined => flagIn(this.#config.setting(name, folder));
    return flag("auto_install") !== false && flag("not_found_auto_install") !== false && !flag("offline");
  }

  /** The plugins that have a version selected in `folder`. */
  #plugins(folder: string): string[] {
    const inFiles = this.#config.files(folder).flatMap(({ pins }) => [...pins.keys()]);
    const inVariables = Object.keys(this.#machine.env.variables).flatMap(
      (name) => /^MISE_(\w+)_VERSION$/.exec(name)?.[1]?.toLowerCase().replaceAll("_", "-") ?? [],
    );
    const disabled = this.#disabled(folder);
    return unique([...inVariables.map(pluginName), ...inFiles]).filter((plugin) => !disabled.includes(plugin));
  }

  #disabled(folder: string): string[] {
    return listIn(this.#config.setting("disable_tools", folder), ",");
  }

  #pin(plugin: string, folder: string): Pin | undefined {
    return pinInVariable(this.#machine.env, this.#variable(plugin), / /) ?? this.#pinInFiles(plugin, folder);
  }

  #pinInFiles(plugin: string, folder: string): Pin | undefined {
    return firstFound(this.#config.files(folder), ({ pins }) => pins.get(plugin));
  }

  /** mise takes asdf's name for a plugin here too. */
  #variable(plugin: string): string {
    const other = versionVariable(this.name, CATALOGUE.get(plugin)?.packages?.asdf ?? plugin);
    return this.#machine.env.get(other) === undefined ? versionVariable(this.name, plugin) : other;
  }

  /** A pin is only ever compared with the names of installs, so it cannot lead elsewhere. */
  #installed(plugin: string, wanted: string, folder: string): string | undefined {
    const { disk } = this.#machine;
    const installs = this.#installsOf(plugin);
    const names = disk.names(installs).filter((name) => disk.isFolder(disk.path.join(installs, name)));
    const name = selectInstall(plugin, this.#aliased(plugin, wanted, folder) ?? wanted, names);
    if (name === undefined) return undefined;
    return (plugin === "rust" ? this.#rustToolchain(name) : undefined) ?? disk.path.join(installs, name);
  }

  /** mise leaves Rust to rustup, and tells that which toolchain to run. */
  #rustToolchain(name: string): string | undefined {
    const { disk, env } = this.#machine;
    const toolchains = disk.path.join(env.get("RUSTUP_HOME") ?? inHome(this.#machine, ".rustup") ?? "/", "toolchains");
    const toolchain = newestWithPrefix(disk.names(toolchains), name);
    return toolchain && disk.path.join(toolchains, toolchain);
  }

  #aliased(plugin: string, wanted: string, folder: string): string | undefined {
    return firstFound(this.#config.files(folder), ({ document }) => {
      const aliases = valueAt(document.tool_alias ?? document.alias, plugin);
      return textAt(valueAt(aliases, "versions") ?? aliases, wanted);
    });
  }

  /** `npm:@scope/name` is installed in `npm-scope-name`. */
  #installsOf(plugin: string): string {
    const words = plugin
      .replace(/\[.*/, "")
      .replace(/([a-z\d])([A-Z])/g, "$1-$2")
      .toLowerCase()
      .match(/[a-z\d]+/g);
    return this.#machine.disk.path.join(this.#places.installs, words?.join("-") ?? "-");
  }

  /** By default `mise use` writes to the weakest file of a folder, where a stronger one would still win. */
  #use(plugin: string, version: string): ShellCommand | undefined {
    const { here } = this.#places;
    const file = this.#config.files(here).find(({ pins }) => pins.has(plugin));
    const name = file?.folder === here ? this.#machine.disk.path.relative(here, file.path) : "";
    const request = `${plugin}@${version}`;
    return /\.\w+\.toml$/.test(name.slice(1)) ? sh`mise use --path ${name} ${request}` : sh`mise use ${request}`;
  }

  /** An activated mise puts its installs on PATH at each prompt, and needs no shims. */
  #stepsToFollowPin(tool: string, plugin: string): (ShellCommand | undefined)[] {
    const { env } = this.#machine;
    const { shims, installs } = this.#places;
    const variable = this.#variable(plugin);
    const isActivated = env.get("MISE_SHELL") !== undefined;
    const isBehind = aheadOf(this.#machine, tool, shims, installs) && this.installs(tool).length > 0;
    if (!isActivated || isBehind) return stepsToFollowPin(this.#machine, tool, shims, variable);
    return env.get(variable) === undefined ? [] : [sh`unset ${variable}`];
  }
}
