import features from "../../../rules/features/node.json" with { type: "json" };
import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { blocks, floorNeed, warns } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import type { App } from "./app.ts";
import { frozenBy, implied, LEGACY_PROVIDER, onlyWarns, refuses } from "./enforcement.ts";
import { versionOf } from "./manager.ts";
import { nodeFlagsOf, stepsOf } from "./package-scripts.ts";
import { isIn } from "./releases.ts";

const LOCKFILE_FORMATS = new Map(Object.entries(table.lockfiles));
const FLAGS = new Map(Object.entries(table.flags));

/** The bounds on Node and on the manager that follow from what the project's own files use. */
export function impliedNeeds(app: App): Need[] {
  const onManager = [formatNeeds, ownFeatureNeeds, protocolNeeds, pnpmFieldNeeds, shrinkwrapNeeds];
  const onNode = app.usesNode && app.manager.name !== "bun" ? [legacyProviderNeeds, flagNeeds] : [];
  return [...onManager, managerRuntimeNeeds, ...onNode].flatMap((needsOf) => needsOf(app));
}

function formatNeeds({ lockfile, manager }: App): Need[] {
  const format = lockfile && LOCKFILE_FORMATS.get(lockfile.format);
  if (!format) return [];
  // In CI, pnpm sets aside a lockfile that it cannot read, unless it is told to freeze it.
  const frozen = manager.name === "pnpm" && !manager.settings("frozen-lockfile") ? undefined : frozenBy(manager);
  const outcome = frozen
    ? refuses(manager.name, frozen)
    : warns(`${manager.name} would rewrite the lockfile, and a frozen install fails.`);
  return [implied(manager.name, lockfile.source, format.range, `${lockfile.name} is ${format.says}`, outcome)];
}

function ownFeatureNeeds({ root, denoLock, manager: { name, configuration } }: App): Need[] {
  const workspace = configuration.pnpmWorkspace?.names().length ? [configuration.pnpmWorkspace] : [];
  return featureNeeds(features, name, { manifest: [root?.json], lockfile: [denoLock], workspace });
}

/** Node's own flags in the root's scripts. */
function flagNeeds({ root }: App): Need[] {
  return (root ? stepsOf(root) : []).flatMap((step) => {
    const { script, isOfBuild } = step;
    return nodeFlagsOf(step).flatMap((word) => {
      const [flag = ""] = word.split("=", 1);
      const range = FLAGS.get(flag);
      if (range === undefined) return [];
      const clause = `the ${script.keys.at(-1)} script passes ${flag}, which needs ${range}`;
      const outcome = (isOfBuild ? blocks : warns)('Node stops with "bad option".');
      return implied("node", script.evidence(), range, clause, outcome);
    });
  });
}

function protocolNeeds({ direct, manager: { name } }: App): Need[] {
  const floors = name === "pnpm" || name === "yarn" ? Object.entries(table.protocols[name]) : [];
  return floors.flatMap(([protocol, since]) => {
    const source = direct.find(({ dependency }) => dependency.spec.startsWith(protocol))?.dependency.field.evidence();
    return source ? floorNeed(name, source, `${source.path} has a ${protocol} range`, since, refuses(name)) : [];
  });
}

/** From version 11, pnpm takes its settings only from pnpm-workspace.yaml. */
function pnpmFieldNeeds({ root, manager, lockfile }: App): Need[] {
  const { name, tool, pin, configuration, source } = manager;
  if (name !== "pnpm") return [];
  const hasMoved = (key: string): boolean =>
    configuration.pnpmWorkspace?.get(key.includes("Built") ? "allowBuilds" : key).exists === true;
  const left = (root?.json.get("pnpm").entries() ?? []).filter(([key]) => !hasMoved(key));
  const locked = left.find(([key]) => lockfile?.document?.get(key).exists);
  const [key, field] = locked ?? left[0] ?? [];
  if (!field) {
    const isUndecided = !tool && !pin && !hasMoved("allowBuilds") && lockfile !== undefined;
    const clause = "the project has no allowBuilds, without which 11 and later fail at any install script";
    return isUndecided ? [implied(name, source, "<=10", clause, onlyWarns(name))] : [];
  }
  const frozen = locked && frozenBy(manager);
  const outcome = frozen ? refuses(name, frozen) : warns("pnpm installs without it.");
  const clause = `${field.file.name} has pnpm.${key}, which 11 and later ignore`;
  const need = implied(name, field.evidence(), "<=10", clause, outcome);
  const hint = "Move the pnpm field's settings to pnpm-workspace.yaml, or use pnpm 10.";
  return [pin ? { ...need, remedy: { hint } } : need];
}

function shrinkwrapNeeds({ folder, manager, lockfile }: App): Need[] {
  if (manager.name !== "npm" || lockfile || !folder.has("npm-shrinkwrap.json")) return [];
  const source = fileEvidence(folder.nameOf("npm-shrinkwrap.json"));
  const clause = `${source.path} is the lockfile, and 12 and later do not read it`;
  const outcome = warns("npm installs the newest versions, and not the locked ones.");
  return [{ ...implied("npm", source, "<12", clause, outcome), remedy: { hint: "Rename it to package-lock.json." } }];
}

/** The Node that the manager runs on. */
function managerRuntimeNeeds({ manager, node, install: installed, direct }: App): Need[] {
  const { name, version, tool, handover, pin, source, isStandalone } = manager;
  const runtime = versionOf(node);
  if (isStandalone) return [];
  if (name === "pnpm" && isIn(runtime, ">=20") && isIn(version, "<7.32.2 || >=8 <8.3.1") && direct.length > 0) {
    const clause = `on Node ${runtime} only 7.32.2, 8.3.1 and later ones can download`;
    const outcome = (installed ? warns : blocks)("Each download fails with ERR_INVALID_THIS.");
    return [implied(name, source, "^7.32.2 || >=8.3.1", clause, outcome)];
  }
  const releases = table.managers.filter((release) => release.name === name);
  const release = releases.find(({ versions }) => isIn(version, versions));
  if (!release || isIn(runtime, release.supports)) return [];
  const starts = isIn(runtime, release.startsOn);
  const older = releases
    .findLast(({ supports }) => isIn(runtime, supports))
    ?.versions.split(" ")
    .at(-1);
  // An npm that cannot start cannot replace itself.
  const isReplaceable = older !== undefined && pin?.name !== name && !tool?.shim && (starts || name !== "npm");
  const isFromElsewhere = name === "npm" && tool?.installSource !== node?.installSource;
  const clause = `${name} ${version}${isFromElsewhere ? `, from another install (${tool?.found}),` : ""} needs ${release.supports}`;
  const need = implied("node", handover?.source ?? tool?.evidence ?? source, release.supports, clause, {
    rule: "node/too-old-for-manager",
    ifUnmet: starts ? "WARN" : "BLOCKED",
    consequence: starts ? `${name} warns on every command, and some commands may crash.` : undefined,
  });
  return [isReplaceable ? { ...need, remedy: { fix: install(toolNamed(name), older) } } : need];
}

/** The usual cure for webpack 4 is itself an error on a Node that has no OpenSSL 3. */
function legacyProviderNeeds({ root, manager, node }: App): Need[] {
  const setting = manager.settings("node-options");
  const scripts = ["build", "start", "dev"].flatMap((name) => root?.json.get("scripts", name) ?? []);
  const source = setting?.value.includes(LEGACY_PROVIDER)
    ? setting.source
    : scripts.find(({ text }) => text?.includes(LEGACY_PROVIDER) && !text.includes("||"))?.evidence();
  // conda builds the older Nodes on OpenSSL 3 too.
  if (!source || node?.installSource === "conda") return [];
  const clause = `${source.path ?? setting?.name} passes --${LEGACY_PROVIDER}, which needs 17 or later`;
  return [implied("node", source, ">=17", clause, blocks("This Node refuses to start with it."))];
}
