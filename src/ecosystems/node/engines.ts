import { unique } from "../../collections.ts";
import type { Outcome } from "../../needs/declared.ts";
import { LISTED } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import { isValidRange } from "../../versions/index.ts";
import { bound, toDevEngines, toEngines } from "./enforcement.ts";
import { MANAGERS } from "./files.ts";
import type { PackageManager } from "./manager.ts";
import type { Manifest } from "./manifest.ts";

const TOOLS: readonly string[] = ["node", ...MANAGERS];

/** Whether the project's scripts run on a Node that pnpm fetches, and not on the one on PATH. */
export function bringsOwnNode(manager: PackageManager, root: Field | undefined): boolean {
  if (manager.name !== "pnpm") return false;
  const runtimes = root?.get("devEngines", "runtime").items() ?? [];
  return (
    manager.settings("use-node-version") !== undefined ||
    runtimes.some((one) => toDevEngines(manager, "runtime", one.get("onFail").text).rule === "tool/will-download")
  );
}

export function engineNeeds(manifests: readonly Manifest[], manager: PackageManager, usesNode: boolean): Need[] {
  const outcomes = new Map<string, Outcome>([[manager.name, toEngines(manager, manager.name)]]);
  if (usesNode) outcomes.set("node", toEngines(manager, "node"));
  return manifests.flatMap(({ json }) =>
    TOOLS.flatMap((tool) => {
      const stated = json.get("engines", tool).stated();
      const outcome = outcomes.get(tool) ?? LISTED;
      // A decoy, such as "please-use-pnpm", turns another manager away and declares no version.
      if (!stated || (!outcomes.has(tool) && !isValidRange("npm-engines", stated.spec))) return [];
      return bound(tool, stated, { ...outcome, ifInvalid: outcome.ifUnmet });
    }),
  );
}

export function devEngineNeeds(root: Field, manager: PackageManager): Need[] {
  return ["runtime", "packageManager"].flatMap((key) => {
    const items = root.get("devEngines", key).items();
    if (items.length === 0) return [];
    const names = unique(items.flatMap((item) => item.get("name").text ?? [])).filter((name) => TOOLS.includes(name));
    // The entries are alternatives, and the last says what happens when none is met.
    const outcome = toDevEngines(manager, key, items.at(-1)?.get("onFail").text);
    const inUse = names.find((name) => name === manager.name) ?? (key === "runtime" ? preferNode(names) : undefined);

    return names.flatMap((tool): Need[] => {
      const versions = items.filter((item) => item.get("name").text === tool).map((item) => item.get("version"));
      const [first] = versions;
      if (first?.text === undefined) return [];
      const spec = versions.map(({ text = "*" }) => text.replace(/\+sha.*/, "")).join(" || ");
      const isOnlyRuntime = tool === inUse && tool !== "node" && key === "runtime";
      const need = bound(tool, { spec, source: first.evidence() }, tool === inUse ? outcome : LISTED);
      return [isOnlyRuntime ? { ...need, ifAbsent: outcome.ifUnmet } : need];
    });
  });
}

function preferNode(names: readonly string[]): string | undefined {
  return names.includes("node") ? "node" : names[0];
}
