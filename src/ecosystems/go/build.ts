import { parseDirectives } from "../../formats/go-mod.ts";
import { splitWords } from "../../formats/shell-words.ts";
import type { Disk } from "../../host/disk.ts";
import { goName } from "../../machine/platform.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Folder } from "../../project/folder.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import type { Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import { type Platform, tagsOf } from "./constraints.ts";
import { flagIn, readGoEnv } from "./go-env.ts";
import { likelyTags } from "./likely-tags.ts";
import { type ModFile, readModFile } from "./mod-file.ts";
import { readSources, type SourceFile } from "./sources.ts";
import { selectToolchain, type Toolchain } from "./toolchain.ts";

const BUILD_SCRIPTS = ["justfile", "Justfile", "Taskfile.yml", "magefile.go", "build.sh"];

/** What `go build` would work with in one folder. */
export interface GoBuild extends Observation {
  readonly module: ModFile | undefined;
  /** The go.work that go would use here. It may lie above the project. */
  readonly workspace: (ModFile & { readonly path: string }) | undefined;
  /** The folder's own go.work where go uses that, or else its go.mod. Its lines choose the toolchain. */
  readonly lead: ModFile | undefined;
  /** go.work and every member's go.mod. */
  readonly files: readonly ModFile[];
  readonly go: Tool | undefined;
  readonly goEnv: Settings;
  readonly host: Platform;
  readonly toolchain: Toolchain;
  /** The release that compiles. */
  readonly version: string | undefined;
  /** The text of the Makefile and the like, which may give go other tags and variables than a plain build has. */
  readonly scripts: string;
  readonly sources: readonly SourceFile[];
}

export async function observeBuild(observation: Observation): Promise<GoBuild> {
  const { folder, members, project, machine } = observation;
  const go = await machine.tool("go", folder.path);
  const goEnv = readGoEnv(go, machine);
  const [module, work] = [readModFile(folder, "go.mod"), readModFile(folder, "go.work")];
  const modules = [module ?? [], members.flatMap((member) => readModFile(member, "go.mod") ?? [])].flat();
  const files = work ? [work, ...modules] : modules;
  const workspace = module || work ? findWorkspace(folder, goEnv, machine.disk) : undefined;
  const lead = (workspace?.path === folder.pathOf("go.work") && work) || module;
  const toolchain = go?.version ? selectToolchain(go.version, lead, goEnv, machine) : {};
  const version = toolchain.other?.version ?? go?.version ?? undefined;
  const host = { os: goName(machine.system.os), arch: goName(machine.system.arch) };
  const scripts = [folder, project.root].flatMap(scriptsIn).join("\n");
  const given = splitWords(flagIn(goEnv, "-tags")?.replaceAll(",", " ") ?? "");
  const tags = tagsOf(host, version, given, scripts);
  const sources = readSources(modules, { tags, likelyTags: likelyTags(tags, makefileIn(folder)) }, machine.disk);
  return { ...observation, module, workspace, lead, files, go, goEnv, host, toolchain, version, scripts, sources };
}

function scriptsIn(folder: Folder): string[] {
  const others = BUILD_SCRIPTS.flatMap((name) => folder.text(name, { isHint: true }) ?? []);
  return [...(makefileIn(folder)?.lines ?? []), ...others].map(({ text }) => text);
}

function findWorkspace(folder: Folder, goEnv: Settings, disk: Disk): GoBuild["workspace"] {
  const named = goEnv("GOWORK")?.value ?? "auto";
  if (named === "off") return undefined;
  const above = disk.ancestors(folder.path).map((one) => disk.path.join(one, "go.work"));
  const path = (named === "auto" ? above : [named]).find((file) => disk.isFile(file));
  const directives = path === undefined ? undefined : disk.parsed(path, parseDirectives);
  if (path === undefined || !directives) return undefined;
  const name = path === folder.pathOf("go.work") ? folder.nameOf("go.work") : path;
  return { path, name, folder: folder.at(disk.path.resolve(path, "..")), directives };
}
