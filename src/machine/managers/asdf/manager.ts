import { unique } from "../../../collections.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { type ShellCommand, sh } from "../../../report/shell.ts";
import { CATALOGUE, carrierOf, toolName } from "../../catalogue.ts";
import type { MachineView } from "../../view.ts";
import type { AbsentPin, Install, Manager, Shim, ShimChoice } from "../manager.ts";
import { installNames, newestWithPrefix, pinInVariable, versionInName } from "../pins.ts";
import { commandInInstall, installsOfPlugin, isInLine, toolOfPlugin, versionVariable } from "../plugins.ts";
import { allSteps, isInFolder, lostProgram, shimText, stepsToFollowPin } from "../shims.ts";
import { type AsdfPin, pinInFiles } from "./pins.ts";

/** When several plugins have a command, the outcome that comes first here is the one that counts. */
const OUTCOMES: readonly ShimChoice["does"][] = ["run", "pass", "unknown", "lack", "fail"];

export class Asdf implements Manager {
  readonly name = "asdf";
  readonly shimFolder: string;
  readonly #machine: MachineView;
  readonly #root: string;
  readonly #here: string;

  constructor(machine: MachineView, root: string, here: string) {
    this.#machine = machine;
    this.#root = root;
    this.#here = here;
    this.shimFolder = this.#inRoot("shims");
  }

  installs(tool: string): Install[] {
    const plugin = this.#machine.disk.names(this.#inRoot("installs")).find((one) => toolOfPlugin(one) === tool);
    return plugin ? installsOfPlugin(this.#machine, this.name, this.#inRoot("installs", plugin), tool) : [];
  }

  choose(shim: Shim, folder: string): ShimChoice | undefined {
    if (!isInFolder(this.#machine, shim, this.shimFolder)) return undefined;
    const lost = lostProgram(this.#machine, shim, this.name, sh`asdf reshim`);
    if (lost) return lost;
    const plugins = this.#pluginsOf(shim);
    const choices = plugins.flatMap((plugin) => {
      const pin = this.#pin(plugin, folder);
      return pin ? this.#follow(plugin, pin, shim.command, folder) : [];
    });
    const [best] = choices.sort((a, b) => OUTCOMES.indexOf(a.does) - OUTCOMES.indexOf(b.does));
    return best ?? this.#nothingSelected(shim, plugins[0]);
  }

  useCommand(tool: string, { name, bin }: Install): ShellCommand | undefined {
    const { path } = this.#machine.disk;
    const [plugin] = path.relative(this.#inRoot("installs"), bin).split(path.sep);
    return plugin && this.isInUse() ? allSteps(this.#stepsToUse(tool, plugin, name)) : undefined;
  }

  installCommand(tool: string, version: string | undefined): ShellCommand | undefined {
    const plugin = this.#plugins().find((one) => toolOfPlugin(one) === tool) ?? CATALOGUE.get(tool)?.packages?.asdf;
    if (plugin === undefined || !this.isInUse()) return undefined;
    const [pinned] = pinInFiles(this.#machine, plugin, this.#here)?.versions ?? [];
    const wanted = releaseFor(tool, version, pinned);
    return allSteps([this.#install(plugin, wanted), ...this.#stepsToUse(tool, plugin, wanted)]);
  }

  isInUse(): boolean {
    return this.#machine.path.find(this.name) !== undefined;
  }

  /** Whether one of the versions that a pin lists is there to be run. */
  has(plugin: string, versions: readonly string[]): boolean {
    return versions.some((version) => /^(?:system$|path:)/.test(version) || this.#installed(plugin, version));
  }

  hasPlugin(plugin: string): boolean {
    return this.#plugins().includes(plugin);
  }

  #pin(plugin: string, folder: string): AsdfPin | undefined {
    const variable = versionVariable(this.name, plugin);
    return pinInVariable(this.#machine.env, variable, / /) ?? pinInFiles(this.#machine, plugin, folder);
  }

  #follow(plugin: string, pin: AsdfPin, command: string, folder: string): ShimChoice {
    const { disk } = this.#machine;
    const { versions, chosenBy } = pin;
    if (pin.endsInCarriageReturn && versions.length === 1 && this.#isShellScript()) return this.#failureOnCrlf(pin);
    let absent: AbsentPin | undefined;
    for (const wanted of versions) {
      if (wanted === "system") return { does: "pass" };
      const isFreePath = wanted.startsWith("path:");
      const install = isFreePath
        ? disk.path.resolve(folder, wanted.slice(5))
        : this.#installed(plugin, wanted, pin.isCompleted);
      const path = install && commandInInstall(this.#machine, install, command);
      if (path) return { does: "run", path, chosenBy, isFreePath };
      if (install !== undefined) continue;
      if (pin.isCompleted && !/\d\.\d+\.\d/.test(wanted)) {
        return { does: "unknown", reason: `asdf's ${plugin} plugin works out ${wanted} as it runs` };
      }
      absent ??= { wanted, chosenBy, installCommand: this.#supply(plugin, wanted, pin) };
    }
    if (absent) return { does: "lack", absent };
    return { does: "fail", reason: `asdf's ${plugin} ${versions[0]} has no ${command}`, evidence: chosenBy };
  }

  /** A pin is only ever compared with the names of installs, so it cannot lead elsewhere. */
  #installed(plugin: string, wanted: string, isCompleted = false): string | undefined {
    const names = this.#machine.disk.names(this.#inRoot("installs", plugin));
    const exact = names.find((name) => name === wanted.replace(/^ref:/, "ref-"));
    const name = exact ?? (isCompleted ? newestWithPrefix(names, wanted) : undefined);
    return name && this.#inRoot("installs", plugin, name);
  }

  /** A shim lists the plugins that have its command. */
  #pluginsOf({ realPath, command }: Shim): string[] {
    const listed = [...shimText(this.#machine, realPath).matchAll(/^# asdf-plugin: (\w[\w.-]*)/gm)];
    if (listed.length > 0) return unique(listed.map(([, plugin = ""]) => plugin));
    const tools = [toolName(command), carrierOf(toolName(command))];
    return this.#plugins().filter((plugin) => tools.includes(toolOfPlugin(plugin)));
  }

  #plugins(): string[] {
    return unique(["plugins", "installs"].flatMap((folder) => this.#machine.disk.names(this.#inRoot(folder))));
  }

  #nothingSelected(shim: Shim, plugin: string | undefined): ShimChoice {
    if (plugin === undefined) return { does: "unknown", reason: "its shim names no plugin of asdf" };
    const newest = installNames(this.#machine.disk, this.#inRoot("installs", plugin)).at(-1);
    return {
      does: "fail",
      reason: `no .tool-versions here or above selects a version of ${plugin} for asdf`,
      evidence: fileEvidence(shim.path, `# asdf-plugin: ${plugin}`),
      fix: this.#select(plugin, newest),
    };
  }

  #failureOnCrlf({ chosenBy }: AsdfPin): ShimChoice {
    const file = this.#machine.disk.path.relative(this.#here, chosenBy.path ?? "");
    return {
      does: "fail",
      reason: `${chosenBy.path} has CRLF line ends, and asdf before 0.16 takes the CR for part of the version`,
      evidence: chosenBy,
      fix: sh`perl -pi -e "s/\\r//" ${file}`,
    };
  }

  /** Up to 0.15, asdf was a Bash program that lay in a `bin` folder, with its own `lib` or its data beside that. */
  #isShellScript(): boolean {
    const { disk, path } = this.#machine;
    const found = path.find(this.name) ?? this.#inRoot("bin", "asdf");
    const home = disk.path.resolve(disk.realPath(found) ?? found, "..", "..");
    const isBesideData = home === disk.realPath(this.#root) && shimText(this.#machine, found).startsWith("#!");
    return isBesideData || ["asdf.sh", "libexec/asdf.sh"].some((file) => disk.isFile(disk.path.join(home, file)));
  }

  #supply(plugin: string, wanted: string, pin: AsdfPin): ShellCommand | undefined {
    const hidden = pin.chosenBy.source === "env" ? pinInFiles(this.#machine, plugin, this.#here) : undefined;
    if (hidden && this.has(plugin, hidden.versions)) {
      return sh`unset ${versionVariable(this.name, plugin)}`;
    }
    if (!/^(?:\d+|latest.*)$/.test(wanted) && !isPartial(plugin, wanted)) return this.#install(plugin, wanted);
    // asdf matches a pin letter by letter, so a partial one has to be replaced.
    const release = wanted.startsWith("latest") ? wanted : `latest:${wanted}`;
    const installed = newestWithPrefix(this.#machine.disk.names(this.#inRoot("installs", plugin)), wanted);
    return installed
      ? this.#select(plugin, installed)
      : allSteps([this.#install(plugin, release), this.#select(plugin, release)]);
  }

  #install(plugin: string, version: string): ShellCommand | undefined {
    const steps = this.hasPlugin(plugin) ? [] : [sh`asdf plugin add ${plugin}`];
    return allSteps([...steps, sh`asdf install ${plugin} ${version}`]);
  }

  #select(plugin: string, version: string | undefined): ShellCommand | undefined {
    return sh`asdf ${this.#isShellScript() ? "local" : "set"} ${plugin} ${version}`;
  }

  #stepsToUse(tool: string, plugin: string, version: string): (ShellCommand | undefined)[] {
    const steps = stepsToFollowPin(this.#machine, tool, this.shimFolder, versionVariable(this.name, plugin));
    const isPinned = pinInFiles(this.#machine, plugin, this.#here)?.versions.includes(version);
    return isPinned ? steps : [...steps, this.#select(plugin, version)];
  }

  #inRoot(...segments: string[]): string {
    return this.#machine.disk.path.join(this.#root, ...segments);
  }
}

/** Whether a version lacks its last number, for the plugins whose releases are known to have three. */
function isPartial(plugin: string, version: string): boolean {
  return ["nodejs", "python", "ruby", "golang"].includes(plugin) && /^\d+\.\d+$/.test(version);
}

/** A version as asdf takes it. Java's are named for their vendor. */
function releaseFor(tool: string, version: string | undefined, pinned: string | undefined): string {
  if (tool !== "java") return version === undefined ? "latest" : (versionInName(version) ?? `latest:${version}`);
  return pinned && version && isInLine(pinned, version)
    ? pinned
    : `latest:temurin-${version ?? CATALOGUE.get(tool)?.lines?.[0]}`;
}
