import type { Field } from "../../project/field.ts";
import { listedFolders } from "../../project/glob.ts";
import { isInEmptySubmodule, NOT_CHECKED_OUT } from "../../project/submodules.ts";
import type { App } from "./app.ts";
import { linkedPatterns } from "./files.ts";
import type { Refusal } from "./manifest.ts";
import { isIn } from "./releases.ts";

/** Forms of pattern over which the managers, and `listedFolders`, may disagree. */
const UNFOLLOWED = /[[{(]|\*\*|\.\.|^\//;
/** Not an alias or a path, which name the member in their own way. */
const BY_NAME = /^workspace:[*^~\d][^@/]*$/;

/** Why the manager cannot put the workspace together, by kind. */
export function workspaceRefusals(app: App): Refusal[][] {
  const { root, together, manager, folder } = app;
  const patterns = linkedPatterns(folder);
  if (!root || patterns.length === 0 || manager.name === "deno") return [];
  const isNested = together.some((one) => one !== root && one.json.get("workspaces").exists);
  const isKnown = !isNested && !patterns.some((pattern) => UNFOLLOWED.test(pattern));
  return [publicRoot(root.json, app), ...(isKnown ? [sameNames(app), lostMembers(app, patterns)] : [])];
}

function publicRoot(json: Field, { together, manager: { flavour, handover, pin } }: App): Refusal[] {
  const isMeant = flavour === "yarn-classic" && !handover && (!pin || isIn(pin.version, "1"));
  if (!isMeant || together.length === 1 || !json.get("workspaces").exists || json.get("private").value) return [];
  const hint = 'Add "private": true, or use the later Yarn that the project may be written for.';
  return [
    {
      clause: "has workspaces and is not private, which Yarn 1 does not allow",
      fields: [json.get("workspaces")],
      hint,
    },
  ];
}

/** pnpm alone goes by folders, and Yarn 1 passes over a member that has no version. */
function sameNames({ root, together, manager: { flavour } }: App): Refusal[] {
  const seen = new Map<string, Field>();
  return together.flatMap((member): Refusal[] => {
    const field = member.json.get("name");
    const isSkipped = flavour === "pnpm" || (flavour === "yarn-classic" && !member.json.get("version").exists);
    if (member === root || !field.text || isSkipped) return [];
    const first = seen.get(field.text);
    seen.set(field.text, field);
    const hint = "Rename one of the two, or delete the folder if a change of branch left it behind.";
    return first
      ? [{ clause: `has the name ${field.text}, as ${first.file.name} does`, fields: [field, first], hint }]
      : [];
  });
}

/** npm and Yarn 1 do not know such ranges at all. */
function lostMembers({ folder, together, manager: { flavour } }: App, patterns: readonly string[]): Refusal[] {
  const names = new Set(together.map(({ json }) => json.get("name").text));
  const lost = together
    .flatMap(({ dependencies }) => dependencies)
    .filter(({ name, spec, kind }) => !names.has(name) && kind !== "optionalDependencies" && BY_NAME.test(spec));
  if (lost.length === 0 || flavour === "npm" || flavour === "yarn-classic") return [];
  const read = new Set(together.map((one) => one.folder.path));
  const unread = listedFolders(folder, patterns).filter(({ path }) => !read.has(path));
  // A member that was not read, as a damaged one is not, may have any name.
  if (unread.some((one) => one.matching(["package.json", "package.yaml", "package.json5"]).length > 0)) return [];
  const hint = "Restore that member's folder, or add it to the workspace's list.";
  const remedy = unread.some(isInEmptySubmodule) ? NOT_CHECKED_OUT : { hint };
  return lost.map(({ name, spec, field }) => ({
    clause: `asks for ${name} as "${spec}", and no member of the workspace has that name`,
    fields: [field],
    ...remedy,
  }));
}
