import { isRecord, textAt } from "../../../formats/parsed.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { type ShellCommand, sh } from "../../../report/shell.ts";
import type { MachineView } from "../../view.ts";
import type { Install, Manager, Shim, ShimChoice } from "../manager.ts";
import { installNames, type Pin, versionInName } from "../pins.ts";
import { aheadOf, allSteps, isInFolder, putFirstOnPath } from "../shims.ts";

const MAX_EXTENDS = 10;
const TOOLS = ["node", "npm", "yarn"];
const IMAGES = new Map([
  ["node", "node"],
  ["npm", "npm"],
  ["npx", "npm"],
  ["yarn", "yarn"],
  ["yarnpkg", "yarn"],
  ["pnpm", "pnpm"],
]);

export class Volta implements Manager {
  readonly name = "volta";
  readonly shimFolder: string;
  readonly #machine: MachineView;
  readonly #root: string;
  readonly #here: string;

  constructor(machine: MachineView, root: string, here: string) {
    this.#machine = machine;
    this.#root = root;
    this.#here = here;
    this.shimFolder = machine.disk.path.join(root, "bin");
  }

  installs(tool: string): Install[] {
    const names = IMAGES.has(tool) ? installNames(this.#machine.disk, this.#inTools("image", tool)) : [];
    return names.map((name) => ({
      manager: this.name,
      name,
      bin: this.#bin(tool, name),
      version: versionInName(name),
    }));
  }

  choose(shim: Shim, folder: string): ShimChoice | undefined {
    if (shim.command.startsWith(this.name) || !this.#isShim(shim)) return undefined;
    if (this.#machine.env.get("VOLTA_BYPASS")) return { does: "pass" };
    const tool = IMAGES.get(shim.command);
    const isPackage = tool === undefined || (tool === "pnpm" && !this.#machine.env.get("VOLTA_FEATURE_PNPM"));
    if (isPackage) return this.#inPackage(shim.command);

    const inProject = this.#projectPins(folder);
    const defaults = this.#defaultPins();
    const platform = inProject.has("node") ? inProject : defaults;
    const node = platform.get("node");
    if (!node) return { does: "pass" };
    // npm comes with the platform's Node; the other package managers may come from the default.
    const pin = platform.get(tool) ?? (tool === "npm" ? undefined : defaults.get(tool));
    if (pin) return this.#inImage(tool, pin, shim.command);
    if (tool === "npm") return this.#inImage("node", node, shim.command);
    const reason = `neither the project nor Volta's default selects a version of ${tool}`;
    return { does: "fail", reason, evidence: fileEvidence(shim.path), fix: sh`volta install ${tool}` };
  }

  useCommand(tool: string, { name, bin }: Install): ShellCommand | undefined {
    return this.#select(bin === this.#bin(tool, name) ? tool : "node", name);
  }

  installCommand(tool: string, version: string | undefined): ShellCommand | undefined {
    return TOOLS.includes(tool) ? this.#select(tool, version) : undefined;
  }

  /** On Windows the installer puts copies of the shim beside Volta itself. */
  #isShim(shim: Shim): boolean {
    const { disk, path, system } = this.#machine;
    if (path.commandOf(shim.realPath) === "volta-shim" || isInFolder(this.#machine, shim, this.shimFolder)) return true;
    return system.os === "win32" && path.findIn(disk.path.dirname(shim.path), "volta-shim") !== undefined;
  }

  #inImage(tool: string, { versions: [wanted = ""], chosenBy }: Pin, command: string): ShimChoice {
    const version = /^v?(\d+\.\d+\.\d+(?:-[\w.]+)?)$/.exec(wanted)?.[1];
    if (version === undefined) {
      return { does: "fail", reason: `Volta takes only an exact version for ${tool}`, evidence: chosenBy };
    }
    const path = this.#machine.path.findIn(this.#bin(tool, version), command);
    if (path) return { does: "run", path, chosenBy };
    return {
      does: "download",
      absent: { wanted: version, chosenBy, installCommand: sh`volta fetch ${`${tool}@${version}`}` },
    };
  }

  #inPackage(command: string): ShimChoice {
    const record = this.#machine.disk.json(this.#inTools("user", "bins", `${command}.json`));
    const name = textAt(record, "package") ?? command;
    const path = ["bin", "."]
      .map((bin) => this.#machine.path.findIn(this.#inTools("image", "packages", name, bin), command))
      .find((found) => found !== undefined);
    return path === undefined ? { does: "pass" } : { does: "run", path };
  }

  /** The `volta` key of the nearest package.json, and of those that it extends. */
  #projectPins(folder: string): Map<string, Pin> {
    const { disk } = this.#machine;
    const pins = new Map<string, Pin>();
    const manifests = disk.ancestors(folder).map((one) => disk.path.join(one, "package.json"));
    let file = manifests.find((one) => disk.isFile(one));
    for (let depth = 0; file !== undefined && depth < MAX_EXTENDS; depth++) {
      const manifest = disk.json(file);
      const volta = isRecord(manifest) && isRecord(manifest.volta) ? manifest.volta : {};
      for (const [tool, pin] of pinsIn(volta, file, "volta.")) if (!pins.has(tool)) pins.set(tool, pin);
      file = typeof volta.extends === "string" ? disk.path.resolve(file, "..", volta.extends) : undefined;
    }
    return pins;
  }

  #defaultPins(): Map<string, Pin> {
    const file = this.#inTools("user", "platform.json");
    const platform = this.#machine.disk.json(file);
    if (!isRecord(platform)) return new Map();
    const node = isRecord(platform.node) ? platform.node : {};
    return new Map(pinsIn({ ...platform, node: node.runtime, npm: node.npm }, file, ""));
  }

  #select(tool: string, version: string | undefined): ShellCommand | undefined {
    const { path } = this.#machine;
    const shims = this.shimFolder;
    if (!path.find(this.name)) return undefined;
    const steps = aheadOf(this.#machine, tool, shims) ? [putFirstOnPath(shims)] : [];
    const inProject = this.#projectPins(this.#here);
    const selected = (inProject.has("node") ? inProject : this.#defaultPins()).get(tool)?.versions[0];
    if (steps.length > 0 && version !== undefined && selected === version) return allSteps(steps);
    const request = version === undefined ? tool : `${tool}@${version}`;
    return allSteps([...steps, sh`volta ${inProject.has("node") ? "pin" : "install"} ${request}`]);
  }

  #bin(tool: string, version: string): string {
    return this.#inTools("image", tool, version, tool === "node" && this.#machine.system.os === "win32" ? "." : "bin");
  }

  #inTools(...segments: string[]): string {
    return this.#machine.disk.path.join(this.#root, "tools", ...segments);
  }
}

function pinsIn(table: Record<string, unknown>, file: string, keyPrefix: string): [string, Pin][] {
  return [...TOOLS, "pnpm"].flatMap((tool): [string, Pin][] => {
    const version = table[tool];
    if (typeof version !== "string") return [];
    return [[tool, { versions: [version], chosenBy: fileEvidence(file, `${keyPrefix}${tool}: ${version}`) }]];
  });
}
