import { child, parseXml, type XmlElement } from "../../formats/xml.ts";
import type { Machine } from "../../machine/machine.ts";
import { inHome } from "../../machine/view.ts";
import type { Folder } from "../../project/folder.ts";
import type { Findings } from "../../report/finding.ts";
import { fileEvidence, finding } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { credentialsMissing, type MissingCredential } from "../shared/credentials.ts";

const NAMES = ["nuget.config", "NuGet.config", "NuGet.Config"];
/** An address, a network share, or a path with a variable in it. */
const NOT_A_PLAIN_PATH = /:\/\/|^[\\/]{2}|[%$]/;

export interface Nuget {
  /** The package sources in effect that are folders, and are gone. */
  readonly lostSources: readonly Evidence[];
  /** With source mapping, a source is asked only for the packages that are mapped to it. */
  readonly isMapped: boolean;
  readonly missingCredentials: readonly MissingCredential[];
}

interface Config {
  readonly name: string;
  readonly folder: string;
  readonly root: XmlElement;
}

export function observeNuget(folder: Folder, machine: Machine): Nuget {
  const { disk } = machine;
  const configs = [...userConfig(machine), ...projectConfigs(folder)];
  const disabled = merged(configs, "disabledPackageSources");
  const sources = [...merged(configs, "packageSources")].filter(
    ([key]) => disabled.get(key)?.value.toLowerCase() !== "true",
  );
  return {
    lostSources: sources.flatMap(([, { config, value, line }]) => {
      const isFine =
        NOT_A_PLAIN_PATH.test(value) || disk.isFolder(disk.path.resolve(config.folder, value.replaceAll("\\", "/")));
      return isFine ? [] : fileEvidence(config.name, value, line);
    }),
    isMapped: configs.some(({ root }) => child(root, "packageSourceMapping", "packageSource")),
    missingCredentials: sources.flatMap(([key]) => missingCredentialsOf(key, configs, machine)),
  };
}

/** NuGet sends `%NAME%` as it stands where the variable is not set. The nearest file that has the source counts. */
function missingCredentialsOf(key: string, configs: readonly Config[], { env }: Machine): MissingCredential[] {
  const entries = configs.flatMap(({ name: file, root }) =>
    (child(root, "packageSourceCredentials")?.children ?? []).map((entry) => ({ file, entry })),
  );
  const { file = "", entry } = entries.findLast(({ entry }) => entry.name.toLowerCase() === key) ?? {};
  if (!entry || env.presence(`NuGetPackageSourceCredentials_${entry.name}`) !== "unset") return [];
  return entry.children.flatMap(({ attributes: { value = "" }, line }) => {
    const name = /^%(\w+)%$/.exec(value)?.[1];
    return name && env.presence(name) === "unset" ? { names: [name], source: fileEvidence(file, value, line) } : [];
  });
}

function userConfig(machine: Machine): Config[] {
  const { disk, system } = machine;
  const name = inHome(machine, system.os === "win32" ? "AppData/Roaming" : ".nuget", "NuGet", "NuGet.Config");
  const root = name === undefined ? undefined : disk.parsed(name, parseXml);
  return name !== undefined && root ? [{ name, folder: disk.path.dirname(name), root }] : [];
}

/** The farthest first. */
function projectConfigs(from: Folder): Config[] {
  const holder = from.nearest(...NAMES);
  const [name] = holder?.matching(NAMES) ?? [];
  if (!holder || name === undefined) return [];
  const [file, root] = holder.parse(name, parseXml, { refusedBy: "NuGet", chokesOn: [] }) ?? [];
  return [
    ...projectConfigs(holder.at("..")),
    ...(file && root ? [{ name: file.name, folder: holder.path, root }] : []),
  ];
}

function merged(
  configs: readonly Config[],
  section: string,
): Map<string, { config: Config; value: string; line: number }> {
  const entries = new Map<string, { config: Config; value: string; line: number }>();
  for (const config of configs) {
    for (const { name, attributes, line } of child(config.root, section)?.children ?? []) {
      const key = attributes.key?.toLowerCase() ?? "";
      if (name === "clear") entries.clear();
      if (name === "remove") entries.delete(key);
      if (name === "add") entries.set(key, { config, value: attributes.value ?? "", line });
    }
  }
  return entries;
}

export function nugetFindings({ lostSources, isMapped, missingCredentials }: Nuget): Findings {
  const lost = lostSources.map((source) =>
    finding("dotnet/package-source-missing", {
      state: isMapped ? "WARN" : "BLOCKED",
      component: "nuget",
      summary: `${source.path} lists the package source ${source.excerpt}, a folder that does not exist.`,
      evidence: [source],
    }),
  );
  return [...lost, credentialsMissing("dotnet/credentials-missing", missingCredentials)];
}
