import table from "../../../rules/packages/nuget.json" with { type: "json" };
import { inHome } from "../../machine/host-view.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Need } from "../../needs/need.ts";
import { packageNeeds } from "../../needs/packages.ts";
import type { Folder } from "../../project/folder.ts";
import { type Element, readUserXml, readXml } from "../../project/xml-element.ts";
import { type Findings, fileEvidence, finding } from "../../report/finding.ts";
import { credentialsMissing, type MissingCredential } from "../shared/credentials.ts";
import type { DotnetFacts } from "./facts.ts";

const NAMES = ["nuget.config", "NuGet.config", "NuGet.Config"];
/** An address, a network share, or a path with a variable in it. */
const NOT_A_PLAIN_PATH = /:\/\/|^[\\/]{2}|[%$]/;

/** What the projects' own package references start or load. */
export function nugetNeeds({ projects, machine }: DotnetFacts): Need[] {
  const used = projects.flatMap(({ file, packages }) =>
    packages.map((name) => ({ name, source: () => fileEvidence(file) })),
  );
  return packageNeeds(table, used, { machine, has: (name) => used.some((one) => one.name === name) });
}

export function nugetFindings({ folder, project, machine, neededBy, projects }: DotnetFacts): Findings {
  const configs = neededBy ? [userConfig(machine), ...projectConfigs(folder)].flatMap((one) => one ?? []) : [];
  // NuGet turns to its sources only when there is a package to restore.
  if (!projects.some(({ packages }) => packages.length > 0)) return [];
  const disabled = merged(configs, "disabledPackageSources");
  const sources = [...merged(configs, "packageSources")].filter(
    ([key]) => disabled.get(key)?.attributes.value?.toLowerCase() !== "true",
  );
  // With source mapping, a source is asked only for the packages that are mapped to it.
  const isMapped = configs.some((config) => config.get("packageSourceMapping", "packageSource"));
  const lost = sources.flatMap(([, source]) => {
    const { value = "" } = source.attributes;
    const path = project.root.at(`${source.file}/..`).pathOf(value.replaceAll("\\", "/"));
    if (NOT_A_PLAIN_PATH.test(value) || machine.disk.isFolder(path)) return [];
    return finding("dotnet/package-source-missing", {
      state: isMapped ? "WARN" : "BLOCKED",
      component: "nuget",
      summary: `${source.file} lists the package source ${value}, a folder that does not exist.`,
      evidence: [source.evidence(value)],
    });
  });
  const missing = sources.flatMap(([key]) => missingCredentialsOf(key, configs, machine));
  return [...lost, credentialsMissing("dotnet/credentials-missing", missing)];
}

/** NuGet sends `%NAME%` as it stands where the variable is not set. The nearest file that has the source counts. */
function missingCredentialsOf(key: string, configs: readonly Element[], { env }: Machine): MissingCredential[] {
  const entries = configs.flatMap((config) => config.get("packageSourceCredentials")?.children ?? []);
  const entry = entries.findLast(({ name }) => name.toLowerCase() === key);
  if (!entry || env.presence(`NuGetPackageSourceCredentials_${entry.name}`) !== "unset") return [];
  return entry.children.flatMap((element) => {
    const [written, name] = /^%(\w+)%$/.exec(element.attributes.value ?? "") ?? [];
    return name && env.presence(name) === "unset" ? { names: [name], source: element.evidence(written) } : [];
  });
}

function userConfig(machine: Machine): Element | undefined {
  const folder = machine.system.os === "win32" ? "AppData/Roaming" : ".nuget";
  return readUserXml(inHome(machine, folder, "NuGet", "NuGet.Config"), machine.disk);
}

/** The farthest first. */
function projectConfigs(from: Folder): (Element | undefined)[] {
  const holder = from.nearest(...NAMES);
  const [name] = holder?.matching(NAMES) ?? [];
  return holder && name ? [...projectConfigs(holder.at("..")), readXml(holder, name, "NuGet")] : [];
}

/** The `add` elements of a section that are in effect, by key. */
function merged(configs: readonly Element[], section: string): Map<string, Element> {
  const entries = new Map<string, Element>();
  for (const entry of configs.flatMap((config) => config.get(section)?.children ?? [])) {
    const key = entry.attributes.key?.toLowerCase() ?? "";
    if (entry.name === "clear") entries.clear();
    if (entry.name === "remove") entries.delete(key);
    if (entry.name === "add") entries.set(key, entry);
  }
  return entries;
}
