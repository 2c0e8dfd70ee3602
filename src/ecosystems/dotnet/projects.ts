import { remembered } from "../../collections.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import { type Element, readXml } from "../../project/xml-element.ts";
import type { Evidence, State } from "../../report/types.ts";
import { type LostPath, lostPath } from "../shared/lost-paths.ts";
import { type Properties, withProperties } from "./msbuild.ts";

export const PROJECTS = ["*.csproj", "*.fsproj", "*.vbproj"];
export const SOLUTIONS = ["*.sln", "*.slnx"];
const PROJECT_PATH = /^[^$%*;]+\.(?:cs|fs|vb)proj$/;
/** .NET Framework and .NET Standard are left out: any SDK builds for them. */
const MONIKER = /^net(?:coreapp)?(\d+\.\d+)(?:-([a-z]+)[\d.]*)?$/i;
const SHARED_PROPERTIES = "Directory.Build.props";

/** A project in the SDK style, which is the kind that `dotnet` builds. */
export interface Project {
  /** From the project's root. */
  readonly file: string;
  /** "Microsoft.NET.Sdk.Web". */
  readonly sdk: string;
  readonly properties: Properties;
  readonly packages: readonly string[];
  readonly targets: readonly Target[];
}

/** Its `spec` is a moniker such as `net8.0-windows`. */
interface Target extends Stated {
  /** The project that has it. */
  readonly file: string;
  /** `8.0`. */
  readonly release: string;
  readonly platform: string | undefined;
  readonly isCertain: boolean;
}

interface Mention {
  readonly folder: Folder;
  readonly name: string;
  readonly source?: Evidence;
  readonly ifLost?: State;
}

/** The projects in `folder`, those that its solutions list, and those that any of them refers to. */
export function readProjects(folder: Folder): { projects: Project[]; lost: LostPath[] } {
  const seen = new Set<string>();
  const shared = new Map<string, Properties>();
  const projects: Project[] = [];
  const lost: LostPath[] = [];
  const solutions = folder.matching(SOLUTIONS);
  // Of several solutions, the broken one may be the one that nobody builds.
  const ifLost = solutions.length === 1 ? "BLOCKED" : "WARN";
  const mentions: Mention[] = [
    ...folder.matching(PROJECTS).map((name) => ({ folder, name })),
    ...solutions.flatMap((name) => listedIn(folder, name)).flatMap((source) => mentionOf(folder, source, ifLost)),
  ];
  for (const { folder: at, name, source, ifLost: state } of mentions) {
    const file = at.nameOf(name);
    if (seen.has(file) || folder.isPastLimit("files", seen.add(file).size, ".NET projects")) continue;
    const root = readXml(at, name, "MSBuild");
    const sdk = root && sdkOf(root);
    if (root && sdk) {
      const packages = root.descendants("PackageReference").flatMap(({ attributes }) => attributes.Include ?? []);
      const properties = withProperties(sharedProperties(at, shared), root);
      projects.push({ file, sdk, packages, properties, targets: targetsOf(file, properties) });
      mentions.push(...referencesOf(root).flatMap((reference) => mentionOf(at, reference, "WARN")));
    } else if (source && !file.startsWith("..") && !at.has(name)) {
      const consequence = state === "BLOCKED" ? undefined : "Whatever uses it fails to build.";
      lost.push(lostPath("dotnet/project-missing", at, name, source, { state, consequence }));
    }
  }
  return { projects, lost };
}

/** The excerpt of each is a path. */
function listedIn(folder: Folder, solution: string): Evidence[] {
  if (solution.endsWith(".slnx")) {
    const entries = readXml(folder, solution, "MSBuild")?.descendants("Project") ?? [];
    return entries.map((entry) => entry.evidence(entry.attributes.Path ?? ""));
  }
  const file = folder.text(solution, { refusedBy: "MSBuild", chokesOn: [] });
  if (!file) return [];
  const unbuilt = unbuiltByDefault(file.text);
  return file.text.split("\n").flatMap((line, index) => {
    const [path, , id = ""] = line.startsWith("Project(") ? line.split('"').slice(5) : [];
    return path === undefined || unbuilt.has(id) ? [] : file.evidence(index + 1, path);
  });
}

/** The ids of the projects that a solution leaves out of the configuration which MSBuild takes when given none. */
function unbuiltByDefault(solution: string): Set<string> {
  const entries = [...solution.matchAll(/^[ \t]*(\{[\w-]+\})\.(Debug\|[^.=\n]+)\.(ActiveCfg|Build\.0) /gm)];
  const names = entries.map(([, , name]) => name);
  const chosen = ["Debug|Mixed Platforms", "Debug|Any CPU"].find((name) => names.includes(name)) ?? names[0];
  const idsWith = (key: string): string[] =>
    entries.flatMap(([, id = "", name, setting]) => (name === chosen && setting === key ? id : []));
  const built = new Set(idsWith("Build.0"));
  return new Set(idsWith("ActiveCfg").filter((id) => !built.has(id)));
}

function referencesOf(root: Element): Evidence[] {
  const isPlain = ({ attributes }: Element): boolean => attributes.Condition === undefined;
  const groups = root.all("ItemGroup").filter(isPlain);
  const references = groups.flatMap((group) => group.all("ProjectReference").filter(isPlain));
  return references.map((reference) => reference.evidence(reference.attributes.Include ?? ""));
}

function mentionOf(from: Folder, source: Evidence, ifLost: State): Mention[] {
  const path = source.excerpt?.replaceAll("\\", "/") ?? "";
  if (!PROJECT_PATH.test(path)) return [];
  return [{ folder: from.at(`${path}/..`), name: from.at(path).baseName, source, ifLost }];
}

function sdkOf(root: Element): string | undefined {
  return [root, ...root.children]
    .map(({ name, attributes }) => attributes[name === "Sdk" ? "Name" : "Sdk"])
    .find(Boolean);
}

function targetsOf(file: string, properties: Properties): Target[] {
  const single = properties.get("targetframework");
  const property = single?.value ? single : properties.get("targetframeworks");
  if (!property) return [];
  const { value, source, isCertain } = property;
  return value.split(";").flatMap((written) => {
    const [spec, release, platform] = MONIKER.exec(written.trim()) ?? [];
    const isModern = spec !== undefined && release !== undefined && !release.startsWith("4.");
    return isModern ? { file, spec, release, platform: platform?.toLowerCase(), source, isCertain } : [];
  });
}

/** MSBuild takes the nearest Directory.Build.props, and the next one up only if that imports it. */
function sharedProperties(folder: Folder, known: Map<string, Properties>): Properties {
  const holder = folder.nearest(SHARED_PROPERTIES);
  if (!holder) return new Map();
  return remembered(known, holder.path, () => {
    const root = readXml(holder, SHARED_PROPERTIES, "MSBuild");
    if (!root) return new Map();
    const goesOn = root.all("Import").some(({ attributes }) => attributes.Project?.includes(SHARED_PROPERTIES));
    return withProperties(goesOn ? sharedProperties(holder.at(".."), known) : new Map(), root);
  });
}
