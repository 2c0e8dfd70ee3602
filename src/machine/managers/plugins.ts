import { firstFound } from "../../collections.ts";
import type { Encoding } from "../../formats/text.ts";
import { CATALOGUE, commandsOf, toolName } from "../catalogue.ts";
import type { MachineView } from "../view.ts";
import type { Install } from "./manager.ts";
import { fallbacks, installNames, versionInName } from "./pins.ts";

/** What asdf and mise have in common: `.tool-versions`, and a folder of installs for each plugin. */

const USUAL_BINS = ["bin", ".", "go/bin", "Contents/Home/bin"];

/** The files of single-language managers, which both can be told to read. */
export const IDIOMATIC_FILES: ReadonlyMap<string, readonly string[]> = new Map([
  ["node", [".nvmrc", ".node-version"]],
  ["python", [".python-version"]],
  ["ruby", [".ruby-version"]],
  ["go", [".go-version"]],
  ["java", [".java-version"]],
  ["terraform", [".terraform-version"]],
  ["bun", [".bun-version"]],
]);

let toolsByPlugin: ReadonlyMap<string, string> | undefined;

export interface ToolLine {
  readonly plugin: string;
  readonly versions: readonly string[];
  readonly line: number;
}

export function parseToolVersions(text: string): ToolLine[] {
  return text.split("\n").flatMap((content, index) => {
    const [plugin, ...versions] = (content.split("#", 1)[0] ?? "").trim().split(/\s+/);
    return plugin && versions.length > 0 ? { plugin, versions: fallbacks(versions), line: index + 1 } : [];
  });
}

/** What asdf and mise make of the file: a byte order mark is part of the first plugin's name, and UTF-16 is nothing. */
export function linesAsRead({ text, encoding }: { text: string; encoding: Encoding }): ToolLine[] {
  if (encoding === "utf-16") return [];
  return parseToolVersions(text).filter(({ line }) => line > 1 || encoding !== "utf-8-bom");
}

/** The usual name of the tool that a plugin installs. A key of one of mise's other backends is its own name. */
export function toolOfPlugin(plugin: string): string {
  const name = toolName(plugin.replace(/^core:/, ""));
  toolsByPlugin ??= new Map([...CATALOGUE].map(([tool, { packages }]) => [packages?.asdf ?? tool, tool]));
  return CATALOGUE.has(name) ? name : (toolsByPlugin.get(name) ?? name);
}

/** `NODEJS` in `ASDF_NODEJS_VERSION`. */
export function versionVariable(manager: string, plugin: string): string {
  return `${manager}_${plugin}_VERSION`.toUpperCase().replaceAll("-", "_");
}

/** A plugin says in a script where its commands are, so the places that plugins use are tried. */
export function commandInInstall({ disk, path }: MachineView, install: string, command: string): string | undefined {
  const lookIn = (folder: string): string | undefined =>
    firstFound(USUAL_BINS, (bin) => path.findIn(disk.path.join(folder, bin), command));
  // An archive that was unpacked as it came has one more folder.
  return (
    lookIn(install) ??
    (disk.isFolder(disk.path.join(install, "bin"))
      ? undefined
      : firstFound(disk.entries(install), ({ name, kind }) =>
          kind === "folder" ? lookIn(disk.path.join(install, name)) : undefined,
        ))
  );
}

export function installsOfPlugin(machine: MachineView, manager: string, folder: string, tool: string): Install[] {
  const { disk } = machine;
  return installNames(disk, folder).map((name) => {
    const install = disk.path.join(folder, name);
    const file = firstFound(commandsOf(tool), (command) => commandInInstall(machine, install, command));
    const bin = file === undefined ? disk.path.join(install, "bin") : disk.path.dirname(file);
    // Java's own spelling differs, and Rust's installs may be rustup's proxies.
    return { manager, name, bin, version: ["java", "rust"].includes(tool) ? undefined : versionInName(name) };
  });
}

/** Whether a pin lies in a release line, whatever vendor it names: `temurin-17.0.9+9` does in 17. */
export function isInLine(pinned: string, line: string): boolean {
  return `${pinned.replace(/^\D+/, "").replace(/[+-]/, ".")}.`.startsWith(`${line}.`);
}
