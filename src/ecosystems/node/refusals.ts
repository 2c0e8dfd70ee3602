import table from "../../../rules/node-compatibility.json" with { type: "json" };
import type { Field } from "../../project/field.ts";
import { listedFolders } from "../../project/glob.ts";
import { isInEmptySubmodule, NOT_CHECKED_OUT } from "../../project/submodules.ts";
import { type Finding, finding } from "../../report/finding.ts";
import type { Remedy } from "../../report/fix.ts";
import type { App } from "./app.ts";
import { enforcesDevEngines } from "./enforcement.ts";
import { linkedPatterns } from "./files.ts";
import type { Dependency } from "./manifest.ts";
import { catalogEntry, mayBeRewritten } from "./pnpm-workspace.ts";
import { behaves, isIn } from "./releases.ts";

const DEV_ENGINES_KEYS = ["runtime", "packageManager", "os", "cpu", "libc"];
/** Forms of pattern over which the managers, and `listedFolders`, may disagree. */
const UNFOLLOWED = /[[{(]|\*\*|\.\.|^\//;
/** Not an alias or a path, which name the member in their own way. */
const BY_NAME = /^workspace:[*^~\d][^@/]*$/;

/** Something in a manifest at which the manager stops. */
interface Refusal extends Remedy {
  readonly field: Field;
  /** Follows the name of the field's file. */
  readonly clause: string;
  /** The field that it clashes with. */
  readonly other?: Field;
}

/** One finding for each kind of refusal, with a second place of that kind as evidence. */
export function manifestIsAccepted(app: App): Finding[] {
  const { manager } = app;
  const kinds = [
    ...(manager.name === "npm" ? [unknownProtocols, strayDevEngines, clashingOverrides] : []),
    ...(manager.name === "pnpm" ? [lostCatalogEntries, droppedSettings] : []),
    publicRoot,
    ...(areMembersKnown(app) ? [sameNames, lostMembers] : []),
  ];
  return kinds.flatMap((refusalsOf) => {
    const [first, ...more] = refusalsOf(app);
    if (!first) return [];
    const { field, clause, other, ...remedy } = first;
    return finding("node/manifest-refused", {
      component: manager.name,
      summary: `${field.file.name} ${clause}${more.length > 0 ? ` (and ${more.length} more like it)` : ""}.`,
      evidence: [field, other, more[0]?.field, more[0]?.other].flatMap((one) => one?.evidence() ?? []),
      ...remedy,
    });
  });
}

function refusedRange({ name, spec, field }: Dependency, why: string, remedy: Remedy): Refusal {
  return { field, clause: `asks for ${name} as "${spec}", ${why}`, ...remedy };
}

/** npm links each member into the root, whatever range the root asks for. */
function isLinked(name: string, { root, manifests }: App): boolean {
  return root?.json.get("workspaces").exists === true && manifests.some(({ json }) => json.get("name").text === name);
}

function unknownProtocols(app: App): Refusal[] {
  const hint = "Install with pnpm, Yarn or Bun, whichever the project is written for.";
  return app.direct
    .filter(({ spec }) => /^(?:workspace|catalog|link|patch|portal):/.test(spec))
    .filter(({ manifest, name }) => manifest !== app.root || !isLinked(name, app))
    .map((one) => refusedRange(one, "a kind of range that npm does not know", { hint }));
}

function strayDevEngines({ root, manager }: App): Refusal[] {
  const hint = "Move it under devEngines.runtime or devEngines.packageManager, or use an npm before 10.9.";
  return (root?.json.get("devEngines").entries() ?? []).flatMap(([key, field]) => {
    if (DEV_ENGINES_KEYS.includes(key) || !enforcesDevEngines(manager)) return [];
    return { field, clause: `has devEngines.${key}, which npm ${manager.version} takes for a mistake`, hint };
  });
}

/** npm compares the two as text: a version inside the range is refused too. */
function clashingOverrides(app: App): Refusal[] {
  const { root, manager } = app;
  if (!root?.json.get("overrides").exists || !behaves(manager, "checks-overrides")) return [];
  return root.dependencies.flatMap(({ name, spec, field }) => {
    const override = root.json.get("overrides", name);
    const forced = override.text ?? spec;
    const isAsked = forced === spec || forced === root.json.get("devDependencies", name).text;
    if (isAsked || /^(?:\$|\*?$)/.test(forced) || isLinked(name, app)) return [];
    const clause = `asks for ${name} as "${spec}", and overrides it with "${forced}"`;
    const hint = `Give both the same range, or write the override as "$${name}".`;
    return { field: override, other: field, clause, hint };
  });
}

function lostCatalogEntries({ manager, direct }: App): Refusal[] {
  const workspace = manager.configuration.pnpmWorkspace;
  if (!workspace || mayBeRewritten(workspace)) return [];
  const why = `and ${workspace.file.name} has no such catalog entry`;
  return direct
    .filter((one) => catalogEntry(one, workspace)?.field.exists === false)
    .map((one) => refusedRange(one, why, { hint: `Add ${one.name} to that catalog.` }));
}

/** Without a pin, pnpm only warns. */
function droppedSettings({ manager }: App): Refusal[] {
  const { configuration, version, pin } = manager;
  if (!behaves(manager, "refuses-dropped-settings") || pin?.version !== version) return [];
  return table.droppedByPnpm12.flatMap((key) => {
    const field = configuration.pnpmWorkspace?.get(key);
    const clause = `sets ${key}, which the pinned pnpm ${version} does not know`;
    return field?.exists ? { field, clause, hint: `Remove ${key} from ${field.file.name}.` } : [];
  });
}

function publicRoot({ root, together, manager: { flavour, handover, pin } }: App): Refusal[] {
  const isMeant = flavour === "yarn-classic" && !handover && (!pin || isIn(pin.version, "1"));
  const field = root?.json.get("workspaces");
  if (!isMeant || together.length === 1 || !field?.exists || root?.json.get("private").value) return [];
  const hint = 'Add "private": true, or use the later Yarn that the project may be written for.';
  return [{ field, clause: "has workspaces and is not private, which Yarn 1 does not allow", hint }];
}

/** Whether it is a workspace, and the manager would find the same members as we did. */
function areMembersKnown({ root, together, manager, folder }: App): boolean {
  const patterns = linkedPatterns(folder);
  if (!root || patterns.length === 0 || manager.name === "deno") return false;
  const isNested = together.some((one) => one !== root && one.json.get("workspaces").exists);
  return !isNested && !patterns.some((pattern) => UNFOLLOWED.test(pattern));
}

/** pnpm alone goes by folders, and Yarn 1 passes over a member that has no version. */
function sameNames({ root, together, manager: { flavour } }: App): Refusal[] {
  const hint = "Rename one of the two, or delete the folder if a change of branch left it behind.";
  const seen = new Map<string, Field>();
  return together.flatMap((member) => {
    const field = member.json.get("name");
    const isSkipped = flavour === "pnpm" || (flavour === "yarn-classic" && !member.json.get("version").exists);
    if (member === root || !field.text || isSkipped) return [];
    const other = seen.get(field.text);
    seen.set(field.text, field);
    return other ? { field, other, clause: `has the name ${field.text}, as ${other.file.name} does`, hint } : [];
  });
}

/** npm and Yarn 1 do not know such ranges at all. */
function lostMembers({ folder, together, direct, manager: { flavour } }: App): Refusal[] {
  const names = new Set(together.map(({ json }) => json.get("name").text));
  const lost = direct.filter(({ name, spec, isOptional }) => !names.has(name) && !isOptional && BY_NAME.test(spec));
  if (lost.length === 0 || flavour === "npm" || flavour === "yarn-classic") return [];
  const read = new Set(together.map((one) => one.folder.path));
  const unread = listedFolders(folder, linkedPatterns(folder)).filter(({ path }) => !read.has(path));
  // A member that was not read, as a damaged one is not, may have any name.
  if (unread.some((one) => one.matching(["package.json", "package.yaml", "package.json5"]).length > 0)) return [];
  const hint = "Restore that member's folder, or add it to the workspace's list.";
  const remedy = unread.some(isInEmptySubmodule) ? NOT_CHECKED_OUT : { hint };
  return lost.map((one) => refusedRange(one, "and no member of the workspace has that name", remedy));
}
