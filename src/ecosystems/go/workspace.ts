import type { Directive } from "../../formats/go-mod.ts";
import { parseDirectives } from "../../formats/go-mod.ts";
import type { Disk } from "../../host/disk.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import type { Settings } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import { compareGo } from "../../versions/go.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { ifLost } from "../shared/lost-paths.ts";
import { evidenceOf, type ModFile, valueIn, withVerb } from "./mod-file.ts";
import { FIRST_TO_SWITCH } from "./toolchain.ts";

const IMPLICIT_GO_LINE = "1.18";

/** The go.work that go would use here. It may lie above the project. */
export interface Workspace {
  readonly path: string;
  readonly listsFolder: boolean;
  /** Its `use` lines that lead to no module. */
  readonly lost: readonly LostPath[];
}

interface Facts {
  readonly workspace: Workspace | undefined;
  readonly module: ModFile | undefined;
  readonly work: ModFile | undefined;
  readonly files: readonly ModFile[];
  readonly isMainBuild: boolean;
  readonly go: Tool | undefined;
}

export function findWorkspace(folder: Folder, goEnv: Settings, disk: Disk): Workspace | undefined {
  const named = goEnv("GOWORK")?.value ?? "auto";
  if (named === "off") return undefined;
  const above = disk.ancestors(folder.path).map((one) => disk.path.join(one, "go.work"));
  const path = (named === "auto" ? above : [named]).find((file) => disk.isFile(file));
  const directives = path === undefined ? undefined : disk.parsed(path, parseDirectives);
  if (path === undefined || !directives) return undefined;
  const uses = withVerb({ directives }, "use");
  const target = ({ args }: Directive): string => disk.path.resolve(path, "..", args.join(" "));
  const listsFolder = uses.some((use) => disk.realPath(target(use)) === folder.path);
  const isOwn = path === folder.pathOf("go.work");
  const lost = (isOwn || listsFolder ? uses : []).flatMap((use) => {
    const source = evidenceOf({ name: isOwn ? folder.nameOf("go.work") : path }, use);
    return ifLost("go/module-missing", folder.at(target(use)), "go.mod", source);
  });
  return { path, listsFolder, lost };
}

export function notInWorkspace({ workspace, module, isMainBuild }: Facts): Finding | undefined {
  if (!workspace || workspace.listsFolder || !module || !isMainBuild) return undefined;
  return finding("go/not-in-workspace", {
    component: "go.work",
    summary: `go uses the workspace ${workspace.path}, which does not list the module of ${module.name}.`,
    evidence: [fileEvidence(workspace.path, "no use line for this module"), fileEvidence(module.name)],
    fix: runIn(module.folder, sh`go work use .`),
  });
}

export function workspaceBehind({ work, files, go }: Facts): Finding | undefined {
  if (!work || compareGo(go?.version ?? "", FIRST_TO_SWITCH) < 0) return undefined;
  const own = valueIn(work, "go") ?? IMPLICIT_GO_LINE;
  const [highest] = files
    .flatMap((file) => withVerb(file, "go").map((line) => ({ file, line, version: line.args.join(" ") })))
    .filter(({ version }) => compareGo(version, own) > 0 && compareGo(version, FIRST_TO_SWITCH) >= 0)
    .sort((a, b) => compareGo(b.version, a.version));
  if (!highest) return undefined;
  return finding("go/workspace-behind", {
    component: "go.work",
    summary: `${work.name} says go ${own}, but its member ${highest.file.name} asks for ${highest.version}.`,
    required: highest.version,
    evidence: [...withVerb(work, "go").map((line) => evidenceOf(work, line)), evidenceOf(highest.file, highest.line)],
    fix: runIn(work.folder, sh`go work use`),
  });
}
