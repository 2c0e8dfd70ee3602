import { normalName } from "../../formats/python-name.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { listedFolders } from "../../project/glob.ts";
import { isInEmptySubmodule, NOT_CHECKED_OUT } from "../../project/submodules.ts";
import { ifLost, type LostPath, lostPath } from "../shared/lost-paths.ts";
import { PYPROJECT, workspacePatterns } from "./files.ts";
import type { PythonProject } from "./project.ts";
import { isWithinReach } from "./requirements-file.ts";

const RULE = "python/local-package-missing";
/** uv passes over a member's folder that is gone, is empty or holds only what git ignores. */
const TRACKED_FILES = ["*.py", "README.md", "package.json"];
/** Forms of pattern that uv follows and `listedFolders` may not. */
const UNFOLLOWED = /\[|\.\.|^\//;

/** The packages that the installer is to take from this checkout, and that are not in it. */
export function findLostPackages(project: PythonProject): readonly LostPath[] {
  if (project.installer === "pip") return project.requirements?.missingFiles ?? [];
  if (project.installer === "uv") return lostToUv(project);
  return project.installer === "poetry" ? lostToPoetry(project) : [];
}

function lostSource(name: string, field: Field, owner: Folder): LostPath[] {
  const path = field.get("path").text;
  const purpose = `the package ${name}`;
  return path !== undefined && isWithinReach(owner, path) ? ifLost(RULE, owner, path, field, { purpose }) : [];
}

/** Only what every install takes: no extra, no optional group and nothing under a condition. */
function lostToPoetry({ folder, pyproject, dependencies }: PythonProject): LostPath[] {
  const poetry = pyproject?.get("tool", "poetry");
  if (!poetry) return [];
  const isAlwaysTaken = (name: string): boolean =>
    dependencies.some((one) => one.name === normalName(name) && one.group !== "optional" && !one.marker);
  const groups = poetry.get("group").entries();
  return [poetry, ...groups.map(([, group]) => group)]
    .flatMap((owner) => owner.get("dependencies").entries())
    .flatMap(([name, field]) => (isAlwaysTaken(name) ? lostSource(name, field, folder) : []));
}

function lostToUv({ folder, members, pyproject, dependencies }: PythonProject): LostPath[] {
  if (!pyproject) return [];
  const patterns = workspacePatterns(folder);
  const isKnown = patterns.length > 0 && !patterns.some((pattern) => UNFOLLOWED.test(pattern));
  const listed = isKnown ? listedFolders(folder, patterns) : [];
  const bare = listed.filter((member) => !member.has(PYPROJECT));
  const listing = pyproject.get("tool", "uv", "workspace", "members");
  const halfThere = bare
    .filter((member) => member.matching(TRACKED_FILES).length > 0)
    .map((member) => lostPath(RULE, member, PYPROJECT, listing.evidence(), { purpose: "a workspace member" }));
  const names = isKnown ? packageNames([folder, ...listed.filter((member) => member.has(PYPROJECT))]) : undefined;
  const lost = [folder, ...members].flatMap((owner) =>
    (owner.toml(PYPROJECT)?.get("tool", "uv", "sources").entries() ?? []).flatMap(([name, field]): LostPath[] => {
      // A source that nothing depends on is never looked at.
      if (!dependencies.some((one) => one.name === normalName(name))) return [];
      if (!field.get("workspace").flag || !names || names.has(normalName(name))) return lostSource(name, field, owner);
      const remedy = bare.some(isInEmptySubmodule) ? NOT_CHECKED_OUT : {};
      return [
        { rule: RULE, name: `the workspace member ${name}`, component: name, source: field.evidence(), ...remedy },
      ];
    }),
  );
  return [...halfThere, ...lost];
}

/** `undefined` where a manifest could not be read, and so may hold any name. */
function packageNames(folders: readonly Folder[]): Set<string> | undefined {
  const manifests = folders.map((folder) => folder.toml(PYPROJECT, { isHint: true }));
  if (manifests.includes(undefined)) return undefined;
  return new Set(manifests.map((manifest) => normalName(manifest?.get("project", "name").text ?? "")));
}
