import { firstFound } from "../../../collections.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { type ShellCommand, sh } from "../../../report/shell.ts";
import { CATALOGUE } from "../../catalogue.ts";
import type { MachineView } from "../../view.ts";
import type { AbsentPin, Install, Manager, Shim, ShimChoice } from "../manager.ts";
import {
  fallbacks,
  installNames,
  newestWithPrefix,
  type Pin,
  pinInVariable,
  readPinFile,
  versionInName,
} from "../pins.ts";
import { allSteps, isInFolder, lostProgram, stepsToFollowPin } from "../shims.ts";
import type { Dialect } from "./dialects.ts";

interface Places {
  readonly root: string;
  readonly shims: string;
  readonly here: string;
}

interface FilePin extends Pin {
  /** What the file starts with, where the manager takes that for the name of a version. */
  readonly misread?: string;
}

/** An install's name, or a virtual environment inside one. Anything else could lead out of the installs. */
const VERSION_NAME = /^(?!\.\.?(?:\/|$))[^/\\]+(?:\/envs\/\w[\w.-]*)?$/;

export class RbenvLike implements Manager {
  readonly name: string;
  readonly #dialect: Dialect;
  readonly #machine: MachineView;
  readonly #places: Places;
  readonly #versions: string;
  readonly #variable: string;

  constructor(dialect: Dialect, machine: MachineView, places: Places) {
    this.name = dialect.name;
    this.#dialect = dialect;
    this.#machine = machine;
    this.#places = places;
    this.#versions = machine.disk.path.join(places.root, "versions");
    this.#variable = dialect.versionVariable ?? `${dialect.name.toUpperCase()}_VERSION`;
  }

  installs(tool: string): Install[] {
    if (tool !== this.#dialect.tool) return [];
    return installNames(this.#machine.disk, this.#versions).map((name) => ({
      manager: this.name,
      name,
      bin: this.#bins(name)[0] ?? this.#versions,
      version: this.#dialect.onlyLinks ? undefined : versionInName(name),
    }));
  }

  choose(shim: Shim, folder: string): ShimChoice | undefined {
    const { tool, hasShimInBin } = this.#dialect;
    if ((hasShimInBin && shim.command !== tool) || !isInFolder(this.#machine, shim, this.#places.shims))
      return undefined;
    const lost = lostProgram(this.#machine, shim, this.name, sh`${this.name} rehash`);
    if (lost) return lost;
    const pin: FilePin | undefined = pinInVariable(this.#machine.env, this.#variable, /:/) ?? this.#pinInFiles(folder);
    const choice = pin?.versions.length ? this.#follow(pin, shim.command) : undefined;
    if (pin?.misread && choice?.does !== "run" && !this.#fallsBack(shim.command)) {
      const reason = `${pin.chosenBy.path} starts with ${pin.misread}, which ${this.name} takes for part of the version`;
      return { does: "fail", reason, evidence: pin.chosenBy, fix: this.#rewrite(pin) };
    }
    if (choice) return choice;
    return hasShimInBin ? { does: "unknown", reason: `${this.name} has no version selected` } : { does: "pass" };
  }

  useCommand(_tool: string, { name }: Install): ShellCommand | undefined {
    return this.#isInUse() ? allSteps(this.#stepsToUse(name)) : undefined;
  }

  installCommand(tool: string, version: string | undefined): ShellCommand | undefined {
    const wanted = version ?? CATALOGUE.get(tool)?.lines?.[0];
    if (tool !== this.#dialect.tool || wanted === undefined) return undefined;
    return allSteps([this.#install(wanted), ...this.#stepsToUse(wanted)]);
  }

  #follow({ versions, chosenBy }: Pin, command: string): ShimChoice {
    const { computedPin, ifAbsent } = this.#dialect;
    let absent: AbsentPin | undefined;
    for (const wanted of versions) {
      if (wanted === "system") return { does: "pass", absent };
      if (computedPin?.test(wanted)) return { does: "unknown", reason: `${this.name} works out ${wanted} as it runs` };
      const name = this.#installed(wanted);
      const path = name && firstFound(this.#bins(name), (bin) => this.#machine.path.findIn(bin, command));
      if (path) return { does: "run", path, chosenBy };
      if (name === undefined) absent ??= { wanted, chosenBy, installCommand: this.#supply(wanted, chosenBy.source) };
    }
    if (ifAbsent === "pass") return { does: "pass", absent };
    if (!absent) {
      return { does: "fail", reason: `${this.name}'s ${versions[0]} has no ${command}`, evidence: chosenBy };
    }
    const downloads = ifAbsent === "download" && this.#machine.env.get("TFENV_AUTO_INSTALL") !== "false";
    return { does: downloads ? "download" : "lack", absent };
  }

  /** Whether a shim that lacks its version still finds something to run. */
  #fallsBack(command: string): boolean {
    const { path } = this.#machine;
    const others = path.folders.filter((folder) => folder.path !== this.#places.shims);
    return this.#dialect.ifAbsent === "pass" && others.some((folder) => path.findIn(folder.path, command));
  }

  #rewrite({ chosenBy: { path = "", excerpt } }: Pin): ShellCommand | undefined {
    return sh`echo ${excerpt} > ${this.#machine.disk.path.relative(this.#places.here, path)}`;
  }

  #pinInFiles(folder: string): FilePin | undefined {
    const { disk } = this.#machine;
    const files = disk.ancestors(folder).map((one) => disk.path.join(one, this.#dialect.pinFile));
    return firstFound([...files, disk.path.join(this.#places.root, "version")], (file) => this.#pinIn(file));
  }

  #pinIn(path: string): FilePin | undefined {
    const file = readPinFile(this.#machine.disk, path);
    const { takesFallbacks } = this.#dialect;
    // pyenv takes an empty file for `system`, and rbenv looks further.
    if (!file || (file.text === "" && !takesFallbacks)) return undefined;
    const words = file.text.split("\n").map((line) => line.trim().split(/\s/, 1)[0] ?? "");
    const names = fallbacks(words.filter((word) => !word.startsWith("#") && VERSION_NAME.test(word)));
    const [first] = names;
    const chosenBy = fileEvidence(path, first, first === undefined ? undefined : words.indexOf(first) + 1);
    if (this.#machine.system.os !== "win32" && ["utf-8-bom", "utf-16"].includes(file.encoding)) {
      // The mark spoils the first line, and UTF-16 every line.
      const later = takesFallbacks && file.encoding === "utf-8-bom" ? names.slice(first === words[0] ? 1 : 0) : [];
      return { versions: later, chosenBy, misread: "a byte order mark" };
    }
    if (this.#dialect.readsFirstWord && words.find(Boolean)?.startsWith("#")) {
      return { versions: [], chosenBy, misread: "a comment" };
    }
    return { versions: takesFallbacks ? fallbacks(names.join(":").split(":")) : names.slice(0, 1), chosenBy };
  }

  #installed(wanted: string): string | undefined {
    const { disk } = this.#machine;
    if (!VERSION_NAME.test(wanted)) return undefined;
    const bare = this.#withoutPrefix(wanted);
    const exact = [wanted, bare].find(
      (name) => VERSION_NAME.test(name) && disk.isFolder(disk.path.join(this.#versions, name)),
    );
    if (exact !== undefined || !this.#dialect.takesPrefixes) return exact;
    // Free-threaded builds, as in 3.13t, are a line of their own.
    const isThreaded = (name: string): boolean => /\dt$/.test(name);
    const line = installNames(disk, this.#versions).filter((name) => isThreaded(name) === isThreaded(bare));
    return newestWithPrefix(line, isThreaded(bare) ? bare.slice(0, -1) : bare);
  }

  #bins(name: string): string[] {
    return (this.#dialect.bins ?? ["bin"]).map((bin) => this.#machine.disk.path.join(this.#versions, name, bin));
  }

  #withoutPrefix(wanted: string): string {
    return wanted.replace(this.#dialect.ignoredPrefix ?? "", "");
  }

  #isInUse(): boolean {
    return this.#machine.path.find(this.name) !== undefined;
  }

  /** A variable that overrides a good pin is the fault, more likely than the want of its version. */
  #supply(wanted: string, source: string): ShellCommand | undefined {
    const hidden = source === "env" ? this.#pinInFiles(this.#places.here)?.versions[0] : undefined;
    return hidden !== undefined && this.#installed(hidden) ? sh`unset ${this.#variable}` : this.#install(wanted);
  }

  #install(wanted: string): ShellCommand | undefined {
    const { onlyLinks, takesPrefixes } = this.#dialect;
    const version = this.#withoutPrefix(wanted);
    // Neither the name of a virtual environment, nor a partial version that a shim would not match afterwards.
    const isRelease = (takesPrefixes ? /^(?:\d|[a-z]+[\d.]*-\d)[\w.-]*$/ : /^(?:[a-z+]+-)?\d+\.\d+\.\d/).test(version);
    return isRelease && !onlyLinks && this.#isInUse() ? sh`${this.name} install ${version}` : undefined;
  }

  #stepsToUse(version: string): (ShellCommand | undefined)[] {
    const { tool, pinFile, pinsByHand } = this.#dialect;
    const steps = stepsToFollowPin(this.#machine, tool, this.#places.shims, this.#variable);
    const pinned = this.#pinInFiles(this.#places.here)?.versions[0] ?? "system";
    if (this.#withoutPrefix(pinned) === version || this.#installed(pinned) === version) return steps;
    return [...steps, pinsByHand ? sh`echo ${version} > ${pinFile}` : sh`${this.name} local ${version}`];
  }
}
