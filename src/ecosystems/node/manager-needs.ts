import features from "../../../rules/features/node.json" with { type: "json" };
import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { entryIn, firstOfEach } from "../../collections.ts";
import { blocks, warns } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import type { App } from "./app.ts";
import { frozenBy, implied, onlyWarns, refuses } from "./enforcement.ts";
import { carriesOwnNode, versionOf } from "./manager.ts";
import { isIn } from "./releases.ts";

/** The bounds on the manager that follow from what the project's files use, and the manager's own on Node. */
export function managerNeeds(app: App): Need[] {
  return [formatNeeds, ownFeatureNeeds, pnpmFieldNeeds, shrinkwrapNeeds, managerRuntimeNeeds].flatMap((read) =>
    read(app),
  );
}

function formatNeeds({ lockfile, manager }: App): Need[] {
  const format = lockfile && entryIn(table.lockfiles, lockfile.format);
  if (!format) return [];
  // In CI, pnpm sets aside a lockfile that it cannot read, unless it is told to freeze it.
  const frozen = manager.name === "pnpm" && !manager.settings("frozen-lockfile") ? undefined : frozenBy(manager);
  const outcome = frozen
    ? refuses(manager.name, frozen)
    : warns(`${manager.name} would rewrite the lockfile, and a frozen install fails.`);
  return [implied(manager.name, lockfile.source, format.range, `${lockfile.name} is ${format.says}`, outcome)];
}

function ownFeatureNeeds({ folder, root, direct, manager: { name, configuration } }: App): Need[] {
  const withProtocol = direct.filter(({ spec }) => spec.includes(":"));
  return featureNeeds(features, name, {
    manifest: [root?.json],
    lockfile: name === "deno" ? [folder.json("deno.lock", { isLockfile: true })] : [],
    workspace: configuration.pnpmWorkspace?.names().length ? [configuration.pnpmWorkspace] : [],
    range: firstOfEach(withProtocol, ({ spec }) => spec.split(":", 1)[0]).map(({ field }) => field),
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
function managerRuntimeNeeds({ manager, node, install: installed, direct, machine }: App): Need[] {
  const { name, version, tool, handover, pin, source } = manager;
  const runtime = versionOf(node);
  if (carriesOwnNode(manager, machine)) return [];
  if (name === "pnpm" && isIn(runtime, ">=20") && isIn(version, "<7.32.2 || >=8 <8.3.1") && direct.length > 0) {
    const clause = `on Node ${runtime} only 7.32.2, 8.3.1 and later ones can download`;
    const outcome = (installed ? warns : blocks)("Each download fails with ERR_INVALID_THIS.");
    return [implied(name, source, "^7.32.2 || >=8.3.1", clause, outcome)];
  }
  const releases = table.managers.filter((release) => release.name === name);
  const release = releases.find(({ versions }) => isIn(version, versions));
  if (!release || isIn(runtime, release.supports)) return [];
  const starts = isIn(runtime, release.startsOn);
  const fitting = releases.findLast(({ supports }) => isIn(runtime, supports));
  const older = fitting?.versions.split(" ").at(-1);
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
