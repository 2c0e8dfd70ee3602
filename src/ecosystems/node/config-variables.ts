import type { Presence } from "../../machine/environment.ts";
import { type Finding, fileEvidence, finding, presenceEvidence } from "../../report/finding.ts";
import { isProblem } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import type { App } from "./app.ts";
import { tableOf } from "./lockfiles/lockfile.ts";
import type { PackageManager } from "./manager.ts";
import { isIn } from "./releases.ts";

/** With no default: `${NAME:-}` and `${NAME?}` may be unset. */
const REFERENCE = /(?<!\\)\$\{([A-Za-z_]\w*)\}/g;

/** A `${NAME}` in a manager's settings that the environment does not fill. */
interface UnfilledVariable {
  readonly name: string;
  readonly presence: Presence;
  /** The setting that holds it. */
  readonly key: string;
  readonly source: Evidence;
}

interface Written {
  readonly key: string;
  readonly value: string;
  readonly path: string;
  readonly line?: number;
}

export function observeVariables(
  { folder, machine, project }: Observation,
  manager: PackageManager,
): UnfilledVariable[] {
  const { flavour, configuration } = manager;
  const { npmrcs, yarnrcYml, usersYarnrcYml } = configuration;
  const ofUser = (usersYarnrcYml?.entries() ?? []).flatMap(([key, field]) => (yarnrcYml?.get(key).exists ? [] : field));
  const settings: Written[] =
    flavour === "yarn-berry"
      ? [yarnrcYml ?? [], ofUser].flat().flatMap(({ value, file }) => leavesOf(value, file.name))
      : npmrcs.flatMap(({ path, entries }) => entries.map((entry) => ({ ...entry, path })));
  // Yarn and Bun take variables from these files too.
  const hasOtherSource =
    flavour === "yarn-berry"
      ? folder.has(".env.yarn") || yarnrcYml?.get("injectEnvironmentFiles").exists
      : flavour === "bun" && folder.has(".env");

  const unfilled = new Map<string, UnfilledVariable>();
  for (const { key, value, path, line } of settings) {
    for (const [reference, name = ""] of value.matchAll(REFERENCE)) {
      if (!machine.disk.path.isAbsolute(path)) project.noteVariable(name);
      const presence = machine.env.presence(name);
      if (presence === "set" || hasOtherSource || unfilled.has(name)) continue;
      unfilled.set(name, { name, presence, key, source: fileEvidence(path, `refers to ${reference}`, line) });
    }
  }
  return [...unfilled.values()];
}

export function variablesAreSet(app: App & { unfilledVariables: readonly UnfilledVariable[] }): Finding[] {
  return app.unfilledVariables.flatMap(({ name, presence, key, source }) => {
    const { state, consequence } = reactionTo(key, app);
    const isUnknown = presence === "unknown";
    if (!isProblem(state) && (isUnknown || source.path !== app.folder.nameOf(".npmrc"))) return [];
    return finding("node/config-variable-unset", {
      state: isUnknown ? "UNKNOWN" : state,
      component: name,
      summary: `${source.path} refers to ${name}, which ${isUnknown ? "this server cannot see" : "is not set"}.`,
      consequence: isUnknown ? `If your shell lacks it too: ${consequence}` : consequence,
      evidence: [source, presenceEvidence(name, presence)],
      hint: `Set ${name} in your shell.`,
    });
  });
}

function reactionTo(key: string, app: App): { state: State; consequence: string } {
  const { name, version } = app.manager;
  if (name === "yarn" || (name === "npm" && isIn(version, "<7"))) {
    return { state: "BLOCKED", consequence: `${name} stops at it before doing anything.` };
  }
  if (servesDependency(key, app)) {
    return {
      state: app.install ? "WARN" : "BLOCKED",
      consequence: `${name} cannot fetch from the registry that needs it.`,
    };
  }
  return name === "pnpm"
    ? { state: "WARN", consequence: "pnpm warns that it cannot read the file, and installs anyway." }
    : {
        state: "INFO",
        consequence: `${name} installs without it: it matters only for private packages and publishing.`,
      };
}

/** Whether `key` is the address of, or a credential for, a private registry that a dependency comes from. */
function servesDependency(key: string, { manager, direct }: App): boolean {
  const host = /^\/\/([^/]+)/.exec(key)?.[1];
  const registries = manager.configuration.npmrcs
    .flatMap(({ entries }) => entries)
    .filter((entry) => /(?:^|:)registry$/.test(entry.key) && !/\b(?:npmjs|yarnpkg)\./.test(entry.value))
    .filter((entry) => entry.key === key || (host ? entry.value.includes(host) : key.startsWith("_")));
  return registries.some((registry) => {
    const scope = registry.key.replace(/:?registry$/, "");
    return direct.some(
      ({ dependency: { name, spec }, entry, locked }) =>
        name.startsWith(scope && `${scope}/`) && !spec.startsWith("workspace:") && (locked || !entry),
    );
  });
}

/** Yarn stops at any of them, so their keys do not matter. */
function leavesOf(value: unknown, path: string): Written[] {
  if (typeof value === "string") return [{ key: "", value, path }];
  return (Array.isArray(value) ? value : Object.values(tableOf(value))).flatMap((inner) => leavesOf(inner, path));
}
