import table from "../../../rules/node-compatibility.json" with { type: "json" };
import type { Machine } from "../../machine/machine.ts";
import { inEnvironment } from "../../project/settings.ts";
import { type Finding, fileEvidence, finding, variableEvidence } from "../../report/finding.ts";
import { run, runIn, unset } from "../../report/fix.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import type { ToolSettings } from "../ecosystem.ts";
import { managerCommand } from "../shared/commands.ts";
import type { App } from "./app.ts";
import type { PackageManager } from "./manager.ts";
import { stepsOf } from "./package-scripts.ts";
import { isIn } from "./releases.ts";
import { originOf, settingsOf, switchedOn } from "./settings.ts";

const PACKAGE_OF_COMMAND = new Map(Object.entries(table.commands));

interface Places {
  /** The first of node_modules and npm's cache that the user may not write to. */
  readonly unwritable: string | undefined;
  /** The commands of the root's scripts that PATH supplies, where devDependencies are left out. */
  readonly globalCommands: readonly string[];
}

type Facts = App & { readonly places: Places };

/** By the names that the rows of rules/settings/node.json have under `heededBy`. */
export function toolSettings({ root, direct, manager }: App, machine: Machine): ToolSettings {
  const ofManager: Settings = (name) => {
    const setting = manager.settings(name);
    return setting && { ...setting, value: withHome(setting.value, machine) };
  };
  const hasDevServer = direct.some(({ dependency }) => table.listenOnHost.includes(dependency.name));
  return {
    "node-manager": ofManager,
    "node-scripts": root?.json.get("scripts").names().length ? ofManager : undefined,
    "node-dev-server": hasDevServer ? inEnvironment(machine) : undefined,
  };
}

export function observePlaces({ folder, root, manager }: App, machine: Machine): Places {
  const { disk, path } = machine;
  const cache = withHome(manager.settings("cache")?.value ?? "~/.npm", machine);
  const written = [
    "node_modules",
    ...(manager.name === "npm" ? [cache, `${cache}/_cacache`, `${cache}/_cacache/tmp`] : []),
  ];
  const commands = root && omitsDev(manager) ? stepsOf(root).flatMap(({ words }) => words[0] ?? []) : [];
  return {
    unwritable: written.map((one) => folder.pathOf(one)).find((one) => disk.isFolder(one) && !disk.isWritable(one)),
    globalCommands: commands.filter((command) => path.find(command) !== undefined),
  };
}

function withHome(value: string, { env }: Machine): string {
  return value.replace(/^~(?=[\\/])/, () => env.home ?? "~");
}

export function ignoredNpmrc({ manager: { name, flavour, configuration } }: App): Finding[] {
  const ignored = flavour === "yarn-berry" ? [] : configuration.npmrcs.filter(({ isUtf16 }) => isUtf16);
  return ignored.map(({ path }) =>
    finding("node/npmrc-ignored", {
      component: path,
      summary: `${path} is saved as UTF-16, so ${name} ignores it.`,
      evidence: [fileEvidence(path, "starts with the byte order mark of UTF-16")],
    }),
  );
}

export function unwritableFolder({ places: { unwritable }, manager, folder, system }: Facts): Finding | undefined {
  if (unwritable === undefined) return undefined;
  const isModules = unwritable === folder.pathOf("node_modules");
  const name = isModules ? folder.nameOf("node_modules") : unwritable;
  const ofCache = manager.settings("cache") ? undefined : sh`sudo chown -R "$(id -u)" "$HOME/.npm"`;
  const command = isModules ? sh`sudo chown -R "$(id -u)" ${name}` : ofCache;
  return finding("node/folder-not-writable", {
    component: name,
    summary: `You may not write to ${name}${isModules ? "" : ", npm's cache"}.`,
    evidence: [fileEvidence(name, "no write permission")],
    fix: system.os === "win32" ? undefined : run(command, "settings"),
  });
}

/** npm then exits without a word. This is no row, as the address may hold a token and is not to be quoted. */
export function registryWithoutScheme({ manager: { name, settings }, direct }: App): Finding | undefined {
  const registry = name === "npm" || (name === "pnpm" && direct.length > 0) ? settings("registry") : undefined;
  if (!registry || !/^[\w-]+\.[\w./-]+$/.test(registry.value)) return undefined;
  return finding("node/setting-points-nowhere", {
    state: "BLOCKED",
    component: "registry",
    summary: `${originOf(registry)} sets registry to an address without https:// or http://.`,
    consequence: `${name} fails at every download.`,
    evidence: [{ ...registry.source, excerpt: "registry is not a URL" }],
    hint: "Put https:// before the address.",
  });
}

export function omittedDevDependency(facts: Facts): Finding | undefined {
  const { root, manager, install, places } = facts;
  const cause = omitsDev(manager);
  if (!root || !cause || (install && !install.isProductionOnly)) return undefined;
  const forDevelopment = new Set(
    root.dependencies.flatMap(({ kind, name }) => (kind === "devDependencies" ? name : [])),
  );
  const [step] = stepsOf(root).flatMap((one) => {
    const [command = ""] = one.words;
    const provider = [command, PACKAGE_OF_COMMAND.get(command) ?? `${command}-cli`].find((name) =>
      forDevelopment.has(name),
    );
    const isThere = provider === undefined || places.globalCommands.includes(command) || install?.byName.has(provider);
    return isThere ? [] : { ...one, provider };
  });
  if (!step) return undefined;

  return finding("node/dev-dependencies-omitted", {
    state: step.isOfBuild ? "BLOCKED" : "WARN",
    component: originOf(cause),
    summary: `${cause.source.excerpt}${cause.source.path ? ` in ${cause.source.path}` : ""} makes ${manager.name} leave out devDependencies, but the ${step.script.keys.at(-1)} script needs ${step.provider}.`,
    evidence: [cause.source, step.script.evidence()],
    fix: runIn(facts.folder, managerCommand(manager.flavour, ["installDev"]), "after-install"),
  });
}

function omitsDev({ flavour, version, settings, configuration }: PackageManager): Setting | undefined {
  if (!["npm", "pnpm", "yarn-classic"].includes(flavour)) return undefined;
  if (settings("include")?.value.includes("dev") || settings("production")?.value === "false") return undefined;
  const omit = flavour === "npm" ? settings("omit") : undefined;
  if (omit) return omit.value.includes("dev") ? omit : undefined;
  const heedsNodeEnv =
    configuration.variables.NODE_ENV === "production" && !(flavour === "pnpm" && isIn(version, ">=10"));
  const ofNodeEnv = { name: "NODE_ENV", value: "production", source: variableEvidence("NODE_ENV", "production") };
  return switchedOn(settings, "production") ?? (heedsNodeEnv ? ofNodeEnv : undefined);
}

export function prefixUnderNvm({ node, manager }: App): Finding | undefined {
  if (node?.install?.manager !== "nvm") return undefined;
  const prefix = settingsOf(manager.configuration, "npm", undefined)("prefix");
  if (!prefix || node.path.startsWith(`${prefix.value}/bin/`)) return undefined;
  return finding("node/prefix-conflicts-with-nvm", {
    component: "npm",
    summary: `${originOf(prefix)} sets npm's prefix to ${prefix.value}, and node comes from nvm.`,
    evidence: [prefix.source, node.evidence],
    fix: unset(prefix),
  });
}
