// Files that a compiler builds into the program. Most often they are a web front end, which has to be built first.
import type { Folder } from "../project/folder.ts";
import { type Remedy, runIn } from "../report/fix.ts";
import type { RuleId } from "../report/rules.ts";
import { sh } from "../report/shell.ts";
import type { Evidence } from "../report/types.ts";
import type { ProjectView } from "./ecosystem.ts";
import { LOCKFILES } from "./node/files.ts";
import { ifLost, type LostPath } from "./shared/lost-paths.ts";

/** None if `path` is there. */
export function ifNotBuilt(
  rule: RuleId,
  folder: Folder,
  path: string,
  source: Evidence,
  project: ProjectView,
): LostPath[] {
  if (folder.leadsSomewhere(path)) return [];
  return ifLost(rule, folder, path, source, { purpose: "files to embed", ...frontEndBuild(folder.at(path), project) });
}

/** The build of the innermost package that holds `output`. The plan installs only a main build's dependencies. */
function frontEndBuild(output: Folder, { subprojects }: ProjectView): Remedy | undefined {
  const [holder] = subprojects
    .filter(({ ecosystem }) => ecosystem === "node")
    .map(({ folder }) => folder)
    .filter(({ path }) => output.path.startsWith(path) && /[\\/]/.test(output.path.charAt(path.length)))
    .sort((a, b) => b.path.length - a.path.length);
  if (!holder?.json("package.json", { isHint: true })?.get("scripts", "build").exists) return undefined;
  // A bundler writes a folder. A file beside package.json, such as a key, comes from elsewhere.
  if (output.baseName.includes(".", 1) && holder.at(output.baseName).path === output.path) return undefined;
  const manager = (["pnpm", "yarn", "bun"] as const).find((one) => holder.matching(LOCKFILES[one]).length > 0) ?? "npm";
  return {
    hint: `Run the build script of ${holder.nameOf("package.json")}.`,
    fix: runIn(holder, sh`${manager} run build`, "after-install"),
  };
}
