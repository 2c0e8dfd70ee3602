import { firstOfEach } from "../../collections.ts";
import { type Finding, fileEvidence, finding, presenceEvidence } from "../../report/finding.ts";
import { isProblem } from "../../report/states.ts";
import type { State } from "../../report/types.ts";
import type { App } from "./app.ts";
import { tableOf } from "./lockfiles/lockfile.ts";
import { behaves } from "./releases.ts";
import { entriesOf } from "./settings.ts";

/** With no default: `${NAME:-}` and `${NAME?}` may be unset. */
const REFERENCE = /(?<!\\)\$\{([A-Za-z_]\w*)\}/g;

interface Written {
  readonly key: string;
  readonly value: string;
  readonly path: string;
  readonly line?: number;
}

/** One finding for each `${NAME}` in the manager's settings that the environment does not fill. */
export function variablesAreSet(app: App): Finding[] {
  const { folder, machine, project } = app;
  const references = writtenSettings(app).flatMap((setting) =>
    [...setting.value.matchAll(REFERENCE)].map(([reference, name = ""]) => ({ ...setting, reference, name })),
  );
  for (const { name, path } of references) if (!machine.disk.path.isAbsolute(path)) project.noteVariable(name);

  return firstOfEach(references, ({ name }) => name).flatMap(({ name, reference, key, path, line }) => {
    const presence = machine.env.presence(name);
    if (presence === "set" || hasVariableFiles(app)) return [];
    const { state, consequence } = reactionTo(key, app);
    const isUnknown = presence === "unknown";
    if (!isProblem(state) && (isUnknown || path !== folder.nameOf(".npmrc"))) return [];
    return finding("node/config-variable-unset", {
      state: isUnknown ? "UNKNOWN" : state,
      component: name,
      summary: `${path} refers to ${name}, which ${isUnknown ? "this server cannot see" : "is not set"}.`,
      consequence: isUnknown ? `If your shell lacks it too: ${consequence}` : consequence,
      evidence: [fileEvidence(path, `refers to ${reference}`, line), presenceEvidence(name, presence)],
      hint: `Set ${name} in your shell.`,
    });
  });
}

function writtenSettings({ manager }: App): readonly Written[] {
  const { npmrcs, yarnrcYml, usersYarnrcYml } = manager.configuration;
  if (manager.flavour !== "yarn-berry") return entriesOf(npmrcs);
  const ofUser = (usersYarnrcYml?.entries() ?? []).flatMap(([key, field]) => (yarnrcYml?.get(key).exists ? [] : field));
  return [yarnrcYml ?? [], ofUser].flat().flatMap(({ value, file }) => leavesOf(value, file.name));
}

/** Yarn and Bun take variables from these files too. */
function hasVariableFiles({ folder, manager: { flavour, configuration } }: App): boolean {
  if (flavour !== "yarn-berry") return flavour === "bun" && folder.has(".env");
  return folder.has(".env.yarn") || configuration.yarnrcYml?.get("injectEnvironmentFiles").exists === true;
}

function reactionTo(key: string, app: App): { state: State; consequence: string } {
  const { name } = app.manager;
  const says = (state: State, clause: string) => ({ state, consequence: `${name} ${clause}.` });
  if (behaves(app.manager, "stops-at-unset-variable")) return says("BLOCKED", "stops at it before doing anything");
  if (servesDependency(key, app))
    return says(app.install ? "WARN" : "BLOCKED", "cannot fetch from the registry that needs it");
  if (name === "pnpm") return says("WARN", "warns that it cannot read the file, and installs anyway");
  return says("INFO", "installs without it: it matters only for private packages and publishing");
}

/** Whether `key` is the address of, or a credential for, a private registry that a dependency comes from. */
function servesDependency(key: string, { manager, direct }: App): boolean {
  const host = /^\/\/([^/]+)/.exec(key)?.[1];
  const registries = entriesOf(manager.configuration.npmrcs)
    .filter((entry) => /(?:^|:)registry$/.test(entry.key) && !/\b(?:npmjs|yarnpkg)\./.test(entry.value))
    .filter((entry) => entry.key === key || (host ? entry.value.includes(host) : key.startsWith("_")));
  return registries.some((registry) => {
    const scope = registry.key.replace(/:?registry$/, "");
    return direct.some(
      ({ name, spec, entry, locked }) =>
        name.startsWith(scope && `${scope}/`) && !spec.startsWith("workspace:") && (locked || !entry),
    );
  });
}

/** Yarn stops at any of them, so their keys do not matter. */
function leavesOf(value: unknown, path: string): Written[] {
  if (typeof value === "string") return [{ key: "", value, path }];
  return (Array.isArray(value) ? value : Object.values(tableOf(value))).flatMap((inner) => leavesOf(inner, path));
}
