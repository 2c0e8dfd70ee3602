import { unique } from "../../collections.ts";
import type { Field } from "../../project/field.ts";
import { matchesGlob } from "../../project/glob.ts";
import { type Finding, type Findings, fileEvidence, finding } from "../../report/finding.ts";
import { type Remedy, runIn } from "../../report/fix.ts";
import { listed } from "../../report/words.ts";
import { managerCommand } from "../shared/commands.ts";
import type { App, Brought } from "./app.ts";
import { managerFix, rebuildCommand } from "./commands.ts";
import { splitAtVersion } from "./lockfiles/lockfile.ts";
import { hasInstallScript, isInTables, needsItsScript } from "./native-packages.ts";
import { behaves } from "./releases.ts";
import { originOf, switchedOn } from "./settings.ts";

/** What becomes of a dependency's install script. `declined` is the project's wish, and `off` the user's. */
type Approval = "runs" | "declined" | "off" | "unlisted";

type Unbuilt = Pick<Brought, "name" | "source">;

export function approvalOf(name: string, app: App): Approval {
  const { folder, manager } = app;
  const off = switchedOn(manager.settings, "ignore-scripts");
  if (off) return off.base === folder.path ? "declined" : "off";
  const isAllowed = listing(name, app);
  return isAllowed === undefined ? "unlisted" : isAllowed ? "runs" : "declined";
}

/** True, too, under a manager that asks for no list. */
function listing(name: string, app: App): boolean | undefined {
  const { root, lockfile, manager } = app;
  const { flavour, settings } = manager;
  if (flavour === "pnpm") return pnpmListing(name, app);
  if (flavour === "npm") {
    if (!behaves(manager, "skips-unlisted-scripts") || switchedOn(settings, "dangerously-allow-all-scripts"))
      return true;
    const isInSetting = settings("allow-scripts")?.value.split(/[, ]+/).includes(name);
    return entryFor(name, root?.json.get("allowScripts"))?.flag ?? (isInSetting || undefined);
  }
  if (flavour !== "yarn-berry") return true;
  // Yarn switches scripts on when it updates an older lockfile.
  const isOnByDefault = !behaves(manager, "skips-unlisted-scripts") || /^yarn [1-8]$/.test(lockfile?.format ?? "");
  const setting = settings("enable-scripts");
  const forAll = setting ? /^(?:true|1)$/.test(setting.value) : isOnByDefault || undefined;
  return entryFor(name, root?.json.get("dependenciesMeta"))?.get("built").flag ?? forAll;
}

function pnpmListing(name: string, { root, manager }: App): boolean | undefined {
  const { settings, configuration } = manager;
  const hasOneList = behaves(manager, "reads-only-workspace-settings");
  const places = [configuration.pnpmWorkspace, hasOneList ? undefined : root?.json.get("pnpm")];
  const field = (key: string): Field | undefined => places.map((one) => one?.get(key)).find((one) => one?.exists);
  const isListed = (key: string): boolean => (field(key)?.texts() ?? []).some((one) => isNamedBy(one, name));
  // A plugin among the configDependencies may bring a list of its own.
  if (switchedOn(settings, "dangerously-allow-all-builds") || field("configDependencies")) return true;
  const isAllowed = entryFor(name, field("allowBuilds"))?.flag;
  if (isAllowed !== undefined || hasOneList) return isAllowed;
  if (isListed("neverBuiltDependencies") || isListed("ignoredBuiltDependencies")) return false;
  const runsAll =
    behaves(manager, "runs-unlisted-scripts") || field("neverBuiltDependencies") || field("onlyBuiltDependenciesFile");
  return Boolean(runsAll) || isListed("onlyBuiltDependencies") || undefined;
}

function entryFor(name: string, table: Field | undefined): Field | undefined {
  return table?.entries().find(([key]) => isNamedBy(key, name))?.[1];
}

function isNamedBy(key: string, name: string): boolean {
  return matchesGlob(splitAtVersion(key)[0], name);
}

export function installScriptsRun(app: App): Findings {
  const { install, addons, manager } = app;
  if (manager.name === "deno") return [];
  const unbuilt: Unbuilt[] = install
    ? addons.flatMap(({ name, unbuilt }) => (unbuilt ? { name, source: () => fileEvidence(unbuilt, "no binary") } : []))
    : app.brought.filter((one) => needsItsScript(one, app));
  const having = (approval: Approval): Unbuilt[] => unbuilt.filter(({ name }) => approvalOf(name, app) === approval);
  const built = install ? having("runs") : [];
  return [switchedOff(having("off"), app), notApproved(having("unlisted"), app), neverBuilt(built, app)];
}

function switchedOff(unbuilt: readonly Unbuilt[], app: App): Finding | undefined {
  const { root, manager, folder } = app;
  const setting = switchedOn(manager.settings, "ignore-scripts");
  const own = ["install", "postinstall"].filter((name) => root?.json.get("scripts", name).exists);
  const skipped = [...namesOf(unbuilt), ...own.map((name) => `the project's ${name} script`)];
  if (!setting || setting.base === folder.path || skipped.length === 0) return undefined;
  return finding("node/install-scripts-off", {
    component: "ignore-scripts",
    summary: `${originOf(setting)} sets ignore-scripts, so an install does not run the setup of ${listed(skipped)}.`,
    evidence: [setting.source],
    fix: managerFix(app, "rebuildWithScripts", "after-install"),
  });
}

function notApproved(unbuilt: readonly Unbuilt[], app: App): Finding | undefined {
  const { name, settings } = app.manager;
  const strict = settings("strict-dep-builds")?.value ?? String(behaves(app.manager, "refuses-unlisted-scripts"));
  const isStrict = name === "pnpm" && strict === "true";
  const ignored = app.install?.ignoredBuilds ?? [];
  const scripted = isStrict
    ? app.brought.filter((one) => ignored.includes(one.name) || hasInstallScript(one, app))
    : [];
  const unlisted = [...unbuilt, ...scripted.filter((one) => approvalOf(one.name, app) === "unlisted")];
  if (unlisted.length === 0) return undefined;
  const names = namesOf(unlisted);
  return finding("node/build-not-approved", {
    ...(isStrict && { state: "BLOCKED", consequence: "pnpm ends the install with ERR_PNPM_IGNORED_BUILDS." }),
    component: "install scripts",
    summary: `${name} runs only the install scripts that the project allows, and it does not list ${listed(names)}.`,
    evidence: unlisted.map(({ source }) => source()),
    ...approval(names, app),
  });
}

/** npm can approve only what is installed, and pnpm 10 only by asking. */
function approval(names: readonly string[], { folder, manager }: App): Remedy {
  const { name } = manager;
  if (name === "yarn")
    return { hint: 'If you trust them, give each "built": true under dependenciesMeta in package.json, and install.' };
  if (names.every(isInTables) && (name === "npm" || behaves(manager, "refuses-unlisted-scripts")))
    return {
      fix: runIn(folder, managerCommand(name, "approve", { names }), name === "npm" ? "after-install" : "checkout"),
    };
  const commands = name === "npm" ? "npm approve-scripts with their names, and npm rebuild" : "pnpm approve-builds";
  return { hint: `If you trust them, run ${commands} after the install.` };
}

function neverBuilt(unbuilt: readonly Unbuilt[], app: App): Finding | undefined {
  if (unbuilt.length === 0) return undefined;
  return finding("node/addon-not-built", {
    component: unbuilt[0]?.name ?? "",
    summary: `${app.install?.target} has ${listed(namesOf(unbuilt))} with no built addon.`,
    evidence: unbuilt.map(({ source }) => source()),
    ...(app.manager.name === "bun"
      ? { hint: "If you trust them, run bun pm trust with their names." }
      : { fix: runIn(app.folder, rebuildCommand(app), "after-install") }),
  });
}

function namesOf(packages: readonly Unbuilt[]): string[] {
  return unique(packages.map(({ name }) => name));
}
