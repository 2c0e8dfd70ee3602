import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import type { Machine } from "../../machine/machine.ts";
import { inEnvironment } from "../../project/settings.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run, unset } from "../../report/fix.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import type { ToolSettings } from "../ecosystem.ts";
import type { App } from "./app.ts";
import { managerFix } from "./commands.ts";
import { behaves } from "./releases.ts";
import { originOf, settingsOf, switchedOn } from "./settings.ts";

/** By the names that the rows of rules/settings/node.json have under `heededBy`. */
export function toolSettings({ root, direct, manager, machine }: App): ToolSettings {
  const ofManager: Settings = (name) => {
    const setting = manager.settings(name);
    return setting && { ...setting, value: withHome(setting.value, machine) };
  };
  const hasDevServer = direct.some(({ name }) => table.listenOnHost.includes(name));
  return {
    "node-manager": ofManager,
    "node-scripts": root?.json.get("scripts").names().length ? ofManager : undefined,
    "node-dev-server": hasDevServer ? inEnvironment(machine) : undefined,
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

export function unwritableFolder({ manager, folder, machine }: App): Finding | undefined {
  const { disk, system } = machine;
  const cache = withHome(manager.settings("cache")?.value ?? "~/.npm", machine);
  const caches = manager.name === "npm" ? [cache, `${cache}/_cacache`, `${cache}/_cacache/tmp`] : [];
  const written = ["node_modules", ...caches].map((one) => folder.pathOf(one));
  const unwritable = written.find((one) => disk.isFolder(one) && !disk.isWritable(one));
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

export function omittedDevDependency(app: App): Finding | undefined {
  const { root, steps, manager, install, machine } = app;
  const cause = omitsDev(app);
  if (!root || !cause || (install && !install.isProductionOnly)) return undefined;
  const isForDevelopment = (name: string): boolean =>
    root.dependencies.some((one) => one.name === name && one.kind === "devDependencies");
  const [step] = steps.flatMap((one) => {
    const [command = ""] = one.words;
    const provider = [command, entryIn(table.commands, command) ?? `${command}-cli`].find(isForDevelopment);
    const isThere = provider === undefined || machine.path.find(command) || install?.byName.has(provider);
    return isThere ? [] : { ...one, provider };
  });
  if (!step) return undefined;

  return finding("node/dev-dependencies-omitted", {
    state: step.isOfBuild ? "BLOCKED" : "WARN",
    component: originOf(cause),
    summary: `${cause.source.excerpt}${cause.source.path ? ` in ${cause.source.path}` : ""} makes ${manager.name} leave out devDependencies, but the ${step.script.keys.at(-1)} script needs ${step.provider}.`,
    evidence: [cause.source, step.script.evidence()],
    fix: managerFix(app, "installDev", "after-install"),
  });
}

function omitsDev({ manager, machine }: App): Setting | undefined {
  const { flavour, settings } = manager;
  if (!behaves(manager, "can-omit-dev")) return undefined;
  if (settings("include")?.value.includes("dev") || settings("production")?.value === "false") return undefined;
  const omit = flavour === "npm" ? settings("omit") : undefined;
  if (omit) return omit.value.includes("dev") ? omit : undefined;
  const mode = behaves(manager, "ignores-node-env") ? undefined : machine.env.setting("NODE_ENV");
  return switchedOn(settings, "production") ?? (mode?.value === "production" ? mode : undefined);
}

export function prefixUnderNvm({ node, manager }: App): Finding | undefined {
  if (node?.install?.manager !== "nvm") return undefined;
  const prefix = settingsOf(manager.configuration, "npm")("prefix");
  if (!prefix || node.path.startsWith(`${prefix.value}/bin/`)) return undefined;
  return finding("node/prefix-conflicts-with-nvm", {
    component: "npm",
    summary: `${originOf(prefix)} sets npm's prefix to ${prefix.value}, and node comes from nvm.`,
    evidence: [prefix.source, node.evidence],
    fix: unset(prefix),
  });
}
