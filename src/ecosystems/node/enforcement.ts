import { blocks, LISTED, type Outcome, rangeNeed, type Stated, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import type { Evidence } from "../../report/types.ts";
import type { PackageManager } from "./manager.ts";
import { behaves } from "./releases.ts";
import { originOf, switchedOn } from "./settings.ts";

/** A range in npm's grammar that a file states. */
export function bound(tool: string, stated: Stated, outcome: Outcome): Need {
  return rangeNeed(tool, stated, "npm-engines", outcome);
}

/** One that no file states. `clause` ends "node is 18.19.0, but ...". */
export function implied(tool: string, source: Evidence, spec: string, clause: string, outcome: Outcome): Need {
  return bound(tool, { spec, source }, { ...outcome, implied: clause });
}

export function refuses(who: string, because = ""): Outcome {
  return blocks(`${who} refuses to install${because && `, because ${because}`}.`);
}

export function onlyWarns(who: string): Outcome {
  return warns(`${who} only warns, and installs anyway.`);
}

export function ignores(who: string): Outcome {
  return warns(`${who} does not check this, and installs anyway.`);
}

/** To `engines.TOOL`, where the tool is Node or the manager itself. */
export function toEngines({ name, flavour, settings }: PackageManager, tool: string): Outcome {
  if (flavour === "yarn-classic") return switchedOn(settings, "ignore-engines") ? ignores("Yarn 1") : refuses("Yarn 1");
  if (flavour !== "npm" && flavour !== "pnpm") return ignores(name);
  if (tool === "pnpm") return refuses(name);
  const strict = switchedOn(settings, "engine-strict");
  return strict && !switchedOn(settings, "force")
    ? refuses(name, `${originOf(strict)} sets engine-strict`)
    : onlyWarns(name);
}

export function enforcesDevEngines(manager: PackageManager): boolean {
  return behaves(manager, "checks-dev-engines") && !switchedOn(manager.settings, "force");
}

export function toDevEngines(manager: PackageManager, key: string, onFail: string | undefined): Outcome {
  const { name } = manager;
  const refusal = refuses(name, "it enforces devEngines");
  if (onFail === "ignore") return LISTED;
  if (enforcesDevEngines(manager)) return onFail === "warn" ? onlyWarns(name) : refusal;
  const action = onFail ?? (key === "packageManager" ? "download" : undefined);
  const checks = behaves(manager, "checks-dev-engines-on-request");
  if (action === "download" && (key === "runtime" ? behaves(manager, "downloads-node") : checks))
    return { ifUnmet: "INFO", rule: "tool/will-download", consequence: `${name} downloads it by itself.` };
  if (action === undefined || !checks) return ignores(name);
  return action === "error" ? refusal : onlyWarns(name);
}

/** Whether the project's scripts run on a Node that pnpm fetches, and not on the one on PATH. */
export function bringsOwnNode(manager: PackageManager, root: Field | undefined): boolean {
  if (manager.name !== "pnpm") return false;
  const runtimes = root?.get("devEngines", "runtime").items() ?? [];
  return (
    manager.settings("use-node-version") !== undefined ||
    runtimes.some((one) => toDevEngines(manager, "runtime", one.get("onFail").text).rule === "tool/will-download")
  );
}

/** Why the manager would stop at a lockfile that it must change, as a clause; `undefined` if it would change it. */
export function frozenBy({ flavour, settings, configuration }: PackageManager): string | undefined {
  const setting = settings(flavour === "yarn-berry" ? "enable-immutable-installs" : "frozen-lockfile");
  if (flavour === "npm") return undefined;
  if (setting) return /^(?:true|1)$/.test(setting.value) ? `${originOf(setting)} freezes the lockfile` : undefined;
  const isCi = /^(?:true|1)$/.test(configuration.variables.CI ?? "");
  return isCi && (flavour === "pnpm" || flavour === "yarn-berry") ? "CI is set" : undefined;
}
