import table from "../../../rules/node-compatibility.json" with { type: "json" };
import type { Field } from "../../project/field.ts";
import type { LockGap } from "../shared/dependencies.ts";
import type { App } from "./app.ts";
import type { Dependency, Refusal } from "./manifest.ts";
import { isIn } from "./releases.ts";

export function pnpmRefusals({ manager: { configuration, version, pin }, direct }: App): Refusal[][] {
  const workspace = configuration.pnpmWorkspace;
  if (!workspace) return [];
  const catalogs = direct
    .filter(
      ({ dependency }) => !mayBeRewritten(workspace) && catalogEntry(dependency, workspace)?.field.exists === false,
    )
    .map(
      ({ dependency: { name, spec, field } }): Refusal => ({
        clause: `asks for ${name} as "${spec}", and ${workspace.file.name} has no such catalog entry`,
        fields: [field],
        hint: `Add ${name} to that catalog.`,
      }),
    );
  // Without a pin, pnpm only warns.
  const dropped = (isIn(version, ">=12") && pin?.version === version ? table.droppedByPnpm12 : [])
    .filter((key) => workspace.get(key).exists)
    .map(
      (key): Refusal => ({
        clause: `sets ${key}, which the pinned pnpm ${version} does not know`,
        fields: [workspace.get(key)],
        hint: `Remove ${key} from ${workspace.file.name}.`,
      }),
    );
  return [catalogs, dropped];
}

/** Catalog entries and overrides that are not as the lockfile recorded them. */
export function pnpmGaps({ root, manager, direct, lockfile }: App): LockGap[] {
  const document = lockfile?.document;
  const workspace = manager.configuration.pnpmWorkspace;
  if (!document || mayBeRewritten(workspace)) return [];
  const ofCatalogs = direct.flatMap(({ dependency }) => {
    const entry = workspace && catalogEntry(dependency, workspace);
    const locked = entry && document.get("catalogs", entry.catalog, dependency.name, "specifier").text;
    if (!entry?.field.text || locked === undefined || locked === entry.field.text) return [];
    return {
      clause: `${dependency.name} is locked as ${locked}, not ${entry.field.text}`,
      source: () => entry.field.evidence(),
    };
  });
  // Releases differ in how they merge the two places, so only a lone table is judged.
  const tables = [root?.json.get("pnpm", "overrides"), workspace?.get("overrides")].filter((one) => one?.exists);
  const isRead = isIn(manager.version, tables[0]?.file === workspace?.file ? ">=10.5" : "<11");
  const overrides = tables.length === 1 && isRead ? (tables[0]?.entries() ?? []) : [];
  const ofOverrides = overrides.flatMap(([selector, field]) => {
    const locked = document.get("overrides", selector).text;
    const isRange = /^[\d^~<>]/.test(field.text ?? "");
    if (locked === field.text || (locked !== undefined && !isRange)) return [];
    return { clause: `the override of ${selector} to ${field.text} is not locked`, source: () => field.evidence() };
  });
  return [...ofCatalogs, ...ofOverrides];
}

function catalogEntry({ name, spec }: Dependency, workspace: Field): { catalog: string; field: Field } | undefined {
  if (!spec.startsWith("catalog:")) return undefined;
  const catalog = spec.slice("catalog:".length).trim() || "default";
  const isShort = catalog === "default" && workspace.get("catalog").exists;
  return { catalog, field: isShort ? workspace.get("catalog", name) : workspace.get("catalogs", catalog, name) };
}

/** A plugin among the configDependencies may bring catalogs and overrides of its own. */
function mayBeRewritten(workspace: Field | undefined): boolean {
  return workspace?.get("configDependencies").exists === true;
}
