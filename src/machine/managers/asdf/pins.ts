import { firstFound } from "../../../collections.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { inHome, type MachineView } from "../../view.ts";
import { type Pin, readPinFile, wordsInPinFile } from "../pins.ts";
import { IDIOMATIC_FILES, linesAsRead, toolOfPlugin } from "../plugins.ts";

export interface AsdfPin extends Pin {
  /** From another manager's file, whose partial version a script of the plugin completes. */
  readonly isCompleted?: boolean;
  readonly endsInCarriageReturn?: boolean;
}

/** The manifests in which a plugin also finds a version. */
const MANIFESTS = new Map([
  ["Gemfile", { tool: "ruby", pattern: /^[ \t]*ruby[ (]+["'](\d[\w.-]*)["']/m }],
  ["go.mod", { tool: "go", pattern: /^go[ \t]+(\d\S*)/m }],
]);

/** What the files in `folder` and above it, and then those in the home folder, select for a plugin. */
export function pinInFiles(machine: MachineView, plugin: string, folder: string): AsdfPin | undefined {
  const { disk, env } = machine;
  const name = env.get("ASDF_TOOL_VERSIONS_FILENAME") ?? env.get("ASDF_DEFAULT_TOOL_VERSIONS_FILENAME");
  const tool = toolOfPlugin(plugin);
  const manifests = [...MANIFESTS].flatMap(([file, row]) => (row.tool === tool ? file : []));
  const legacyNames = readsLegacyFiles(machine) ? [...(IDIOMATIC_FILES.get(tool) ?? []), ...manifests] : [];
  return firstFound(
    [...disk.ancestors(folder), ...(env.home === undefined ? [] : [env.home])],
    (one) =>
      inToolVersions(machine, disk.path.join(one, name ?? ".tool-versions"), plugin) ??
      firstFound(legacyNames, (legacy) => inLegacyFile(machine, disk.path.join(one, legacy), tool)),
  );
}

function readsLegacyFiles(machine: MachineView): boolean {
  const path = machine.env.get("ASDF_CONFIG_FILE") ?? inHome(machine, ".asdfrc");
  const settings = path === undefined ? undefined : readPinFile(machine.disk, path);
  return /^[ \t]*legacy_version_file[ \t]*=[ \t]*yes\b/m.test(settings?.text ?? "");
}

function inToolVersions({ disk }: MachineView, path: string, plugin: string): AsdfPin | undefined {
  const file = readPinFile(disk, path);
  const found = file && linesAsRead(file).find((line) => line.plugin === plugin);
  if (!found) return undefined;
  const lines = file.text.split("\n");
  return {
    versions: found.versions,
    chosenBy: fileEvidence(path, [plugin, ...found.versions].join(" "), found.line),
    endsInCarriageReturn: file.hasCrlf && found.line < lines.length && !lines[found.line - 1]?.includes("#"),
  };
}

function inLegacyFile({ disk, env }: MachineView, path: string, tool: string): AsdfPin | undefined {
  const pattern = MANIFESTS.get(disk.path.basename(path))?.pattern;
  const words = pattern
    ? (pattern.exec(readPinFile(disk, path)?.text ?? "")?.slice(1) ?? [])
    : wordsInPinFile(disk, path);
  const versions = words.map((word) => word.replace(/^(?:v|ruby-)(?=\d)/, ""));
  // Ruby's plugin never completes one, and Node's only when it is told how.
  const isCompleted =
    tool === "node" ? env.presence("ASDF_NODEJS_LEGACY_FILE_DYNAMIC_STRATEGY") !== "unset" : tool !== "ruby";
  return words.length === 0 ? undefined : { versions, chosenBy: fileEvidence(path, words.join(" ")), isCompleted };
}
