import { remembered } from "../../collections.ts";
import { childrenNamed, descendants, parseXml, type XmlElement } from "../../formats/xml.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { lostPath } from "../shared/lost-paths.ts";
import { type Properties, withProperties } from "./msbuild.ts";

export const PROJECTS = ["*.csproj", "*.fsproj", "*.vbproj"];
export const SOLUTIONS = ["*.sln", "*.slnx"];
const PROJECT_PATH = /^[^$%*;]+\.(?:cs|fs|vb)proj$/;
const SHARED_PROPERTIES = "Directory.Build.props";
const AS_MSBUILD_READS = { refusedBy: "MSBuild", chokesOn: [] };

/** A project in the SDK style, which is the kind that `dotnet` builds. */
export interface Project {
  readonly file: TextFile;
  /** "Microsoft.NET.Sdk.Web". */
  readonly sdk: string;
  readonly properties: Properties;
  readonly packages: readonly string[];
}

interface Mention {
  readonly folder: Folder;
  readonly name: string;
  readonly source?: Evidence;
  readonly ifLost?: State;
}

/** The projects in `folder`, those that its solutions list, and those that any of them refers to. */
export function readProjects(folder: Folder): { projects: Project[]; lost: LostPath[] } {
  const solutions = folder.matching(SOLUTIONS);
  // Of several solutions, the broken one may be the one that nobody builds.
  const ifLost = solutions.length === 1 ? "BLOCKED" : "WARN";
  const mentions: Mention[] = [
    ...folder.matching(PROJECTS).map((name) => ({ folder, name })),
    ...solutions.flatMap((name) => listedIn(folder, name).flatMap((entry) => mentionOf(folder, entry, ifLost))),
  ];
  const seen = new Set<string>();
  const shared = new Map<string, Properties>();
  const projects: Project[] = [];
  const lost: LostPath[] = [];
  for (const { folder: at, name, source, ifLost: state } of mentions) {
    const path = at.nameOf(name);
    if (seen.has(path) || folder.isPastLimit("files", seen.add(path).size, ".NET projects")) continue;
    const [file, root] = at.parse(name, parseXml, AS_MSBUILD_READS) ?? [];
    if (file && root) {
      const sdk = sdkOf(root);
      if (sdk === undefined) continue;
      const packages = descendants(root, "PackageReference").flatMap(({ attributes }) => attributes.Include ?? []);
      projects.push({ file, sdk, packages, properties: withProperties(sharedProperties(at, shared), file, root) });
      mentions.push(...referencesOf(file, root).flatMap((entry) => mentionOf(at, entry, "WARN")));
    } else if (source && state && !path.startsWith("..") && !at.has(name)) {
      const consequence = state === "BLOCKED" ? undefined : "Whatever uses it fails to build.";
      lost.push(lostPath("dotnet/project-missing", at, name, source, { state, consequence }));
    }
  }
  return { projects, lost };
}

type Entry = readonly [path: string, source: Evidence];

function listedIn(folder: Folder, solution: string): Entry[] {
  if (solution.endsWith(".slnx")) {
    const [file, root] = folder.parse(solution, parseXml, AS_MSBUILD_READS) ?? [];
    return file
      ? descendants(root, "Project").map((project) => entryOf(file, project.attributes.Path, project.line))
      : [];
  }
  const file = folder.text(solution, AS_MSBUILD_READS);
  if (!file) return [];
  return file.text
    .split("\n")
    .flatMap((line, index) => (line.startsWith("Project(") ? [entryOf(file, line.split('"')[5], index + 1)] : []));
}

function referencesOf(file: TextFile, root: XmlElement): Entry[] {
  const isPlain = ({ attributes }: XmlElement): boolean => attributes.Condition === undefined;
  return childrenNamed(root, "ItemGroup")
    .filter(isPlain)
    .flatMap((group) => childrenNamed(group, "ProjectReference").filter(isPlain))
    .map(({ attributes, line }) => entryOf(file, attributes.Include, line));
}

function entryOf(file: TextFile, written: string | undefined, line: number): Entry {
  return [written?.replaceAll("\\", "/") ?? "", file.evidence(line, written)];
}

function mentionOf(from: Folder, [path, source]: Entry, ifLost: State): Mention[] {
  return PROJECT_PATH.test(path)
    ? [{ folder: from.at(`${path}/..`), name: from.at(path).baseName, source, ifLost }]
    : [];
}

function sdkOf(root: XmlElement): string | undefined {
  const named = [root, ...root.children].map(({ name, attributes }) =>
    name === "Sdk" ? attributes.Name : attributes.Sdk,
  );
  return named.find(Boolean);
}

/** MSBuild takes the nearest Directory.Build.props, and the next one up only if that imports it. */
function sharedProperties(folder: Folder, known: Map<string, Properties>): Properties {
  const holder = folder.nearest(SHARED_PROPERTIES);
  if (!holder) return new Map();
  return remembered(known, holder.path, () => {
    const [file, root] = holder.parse(SHARED_PROPERTIES, parseXml, AS_MSBUILD_READS) ?? [];
    if (!file || !root) return new Map();
    const goesOn = childrenNamed(root, "Import").some(({ attributes }) =>
      attributes.Project?.includes(SHARED_PROPERTIES),
    );
    return withProperties(goesOn ? sharedProperties(holder.at(".."), known) : new Map(), file, root);
  });
}
