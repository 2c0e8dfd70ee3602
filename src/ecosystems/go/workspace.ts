import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { compareGo } from "../../versions/go.ts";
import { ifLost, type LostPath } from "../shared/lost-paths.ts";
import type { GoBuild } from "./build.ts";
import { valueIn, withVerb } from "./mod-file.ts";
import { canSwitch } from "./toolchain.ts";

const IMPLICIT_GO_LINE = "1.18";

function listsFolder({ workspace, folder }: GoBuild): boolean {
  return withVerb(workspace, "use").some(({ spec }) => workspace?.folder.at(spec).realPath === folder.path);
}

/** The `use` lines that lead to no module. Those of another project's workspace do not count. */
export function lostMembers(build: GoBuild): LostPath[] {
  const { workspace, folder } = build;
  if (!workspace || (workspace.path !== folder.pathOf("go.work") && !listsFolder(build))) return [];
  return withVerb(workspace, "use").flatMap(({ spec, source }) =>
    ifLost("go/module-missing", workspace.folder.at(spec), "go.mod", source),
  );
}

export function notInWorkspace(build: GoBuild): Finding | undefined {
  const { workspace, module, folder, project } = build;
  const isMainBuild = project.subprojects.some((subproject) => subproject.folder.path === folder.path);
  if (!workspace || !module || !isMainBuild || listsFolder(build)) return undefined;
  return finding("go/not-in-workspace", {
    component: "go.work",
    summary: `go uses the workspace ${workspace.path}, which does not list the module of ${module.name}.`,
    evidence: [fileEvidence(workspace.path, "no use line for this module"), fileEvidence(module.name)],
    fix: runIn(folder, sh`go work use .`),
  });
}

export function workspaceBehind({ lead, module, files, go, folder }: GoBuild): Finding | undefined {
  if (!lead || lead === module || !canSwitch(go?.version)) return undefined;
  const own = valueIn(lead, "go") ?? IMPLICIT_GO_LINE;
  const [highest] = files
    .flatMap((file) => withVerb(file, "go"))
    .filter(({ spec }) => compareGo(spec, own) > 0 && canSwitch(spec))
    .sort((a, b) => compareGo(b.spec, a.spec));
  if (!highest) return undefined;
  return finding("go/workspace-behind", {
    component: "go.work",
    summary: `${lead.name} says go ${own}, but its member ${highest.source.path} asks for ${highest.spec}.`,
    required: highest.spec,
    evidence: [...withVerb(lead, "go"), highest].map(({ source }) => source),
    fix: runIn(folder, sh`go work use`),
  });
}
