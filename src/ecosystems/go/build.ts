import { splitWords } from "../../formats/shell-words.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Stated } from "../../needs/declared.ts";
import { readPin } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import type { Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import { hostPlatform, type Platform, tagsOf } from "./constraints.ts";
import { flagIn, readGoEnv } from "./go-env.ts";
import { type ModFile, readModFile } from "./mod-file.ts";
import { readSources, type SourceFile } from "./sources.ts";
import { selectToolchain, type Toolchain } from "./toolchain.ts";
import { findWorkspace, type Workspace } from "./workspace.ts";

const BUILD_SCRIPTS = ["justfile", "Justfile", "Taskfile.yml", "magefile.go", "build.sh"];

/** What `go build` would work with in one folder. */
export interface GoBuild {
  readonly folder: Folder;
  readonly module: ModFile | undefined;
  /** The folder's own go.work, where go uses it. */
  readonly work: ModFile | undefined;
  /** The file whose `go` and `toolchain` lines choose the toolchain. */
  readonly lead: ModFile | undefined;
  /** go.work and every member's go.mod. */
  readonly files: readonly ModFile[];
  readonly pin: Stated | undefined;
  readonly isMainBuild: boolean;
  readonly go: Tool | undefined;
  readonly goEnv: Settings;
  readonly host: Platform;
  readonly toolchain: Toolchain;
  /** The release that compiles. */
  readonly version: string | undefined;
  readonly workspace: Workspace | undefined;
  /** The text of the Makefile and the like, which may give go other tags and variables than a plain build has. */
  readonly scripts: string;
  readonly sources: readonly SourceFile[];
}

export async function observeBuild({ folder, members, project, machine }: Observation): Promise<GoBuild> {
  const go = await machine.tool("go", folder.path);
  const goEnv = readGoEnv(go, machine);
  const [module, ownWork] = [readModFile(folder, "go.mod"), readModFile(folder, "go.work")];
  const modules = [module ?? [], members.flatMap((member) => readModFile(member, "go.mod") ?? [])].flat();
  const workspace = module || ownWork ? findWorkspace(folder, goEnv, machine.disk) : undefined;
  const work = workspace?.path === folder.pathOf("go.work") ? ownWork : undefined;
  const lead = work ?? module;
  const toolchain = go?.version ? selectToolchain(go.version, lead, goEnv, machine) : {};
  const version = toolchain.other?.version ?? go?.version ?? undefined;
  const host = hostPlatform(machine.system);
  const scripts = [folder, project.root]
    .flatMap((one) => [
      ...(makefileIn(one)?.lines ?? []),
      ...BUILD_SCRIPTS.map((name) => one.text(name, { isHint: true })),
    ])
    .map((script) => script?.text ?? "")
    .join("\n");
  const given = splitWords(flagIn(goEnv, "-tags")?.replaceAll(",", " ") ?? "");
  return {
    folder,
    module,
    work,
    lead,
    files: ownWork ? [ownWork, ...modules] : modules,
    pin: readPin(folder, ".go-version"),
    isMainBuild: project.subprojects.some((subproject) => subproject.folder.path === folder.path),
    go,
    goEnv,
    host,
    toolchain,
    version,
    workspace,
    scripts,
    sources: readSources(modules, tagsOf(host, version, given, scripts), machine.disk),
  };
}
