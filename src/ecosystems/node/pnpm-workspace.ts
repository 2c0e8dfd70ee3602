import type { Field } from "../../project/field.ts";
import { gapAt, type LockGap } from "../shared/dependencies.ts";
import type { App } from "./app.ts";
import type { Dependency } from "./manifest.ts";
import { isIn } from "./releases.ts";

/** A plugin among the configDependencies may bring catalogs and overrides of its own. */
export function mayBeRewritten(workspace: Field | undefined): boolean {
  return workspace?.get("configDependencies").exists === true;
}

export function catalogEntry(
  { name, spec }: Dependency,
  workspace: Field,
): { catalog: string; field: Field } | undefined {
  if (!spec.startsWith("catalog:")) return undefined;
  const catalog = spec.slice("catalog:".length).trim() || "default";
  const isShort = catalog === "default" && workspace.get("catalog").exists;
  return { catalog, field: isShort ? workspace.get("catalog", name) : workspace.get("catalogs", catalog, name) };
}

/** Catalog entries and overrides that are not as the lockfile recorded them. */
export function pnpmGaps({ root, manager, direct, lockfile }: App): LockGap[] {
  const document = lockfile?.document;
  const workspace = manager.configuration.pnpmWorkspace;
  if (!document || mayBeRewritten(workspace)) return [];
  const ofCatalogs = direct.flatMap((dependency) => {
    const entry = workspace && catalogEntry(dependency, workspace);
    const locked = entry && document.get("catalogs", entry.catalog, dependency.name, "specifier").text;
    if (!entry?.field.text || locked === undefined || locked === entry.field.text) return [];
    return gapAt(entry.field, `${dependency.name} is locked as ${locked}, not ${entry.field.text}`);
  });
  // Releases differ in how they merge the two places, so only a lone table is judged.
  const tables = [root?.json.get("pnpm", "overrides"), workspace?.get("overrides")].filter((one) => one?.exists);
  const isRead = isIn(manager.version, tables[0]?.file === workspace?.file ? ">=10.5" : "<11");
  const overrides = tables.length === 1 && isRead ? (tables[0]?.entries() ?? []) : [];
  const ofOverrides = overrides.flatMap(([selector, field]) => {
    const locked = document.get("overrides", selector).text;
    const isRange = /^[\d^~<>]/.test(field.text ?? "");
    if (locked === field.text || (locked !== undefined && !isRange)) return [];
    return gapAt(field, `the override of ${selector} to ${field.text} is not locked`);
  });
  return [...ofCatalogs, ...ofOverrides];
}
