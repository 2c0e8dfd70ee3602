import type { Outcome } from "../../needs/declared.ts";
import { LISTED, toolNeed, versionNeed } from "../../needs/declared.ts";
import { type Need, toolOf } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { State } from "../../report/types.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import type { App } from "./app.ts";
import { dependencyNeeds } from "./dependency-needs.ts";
import { bound, ignores, refuses } from "./enforcement.ts";
import { devEngineNeeds, engineNeeds } from "./engines.ts";
import { MANAGERS } from "./files.ts";
import { impliedNeeds } from "./implied-needs.ts";
import { handedOverCopy, type PackageManager, versionOf } from "./manager.ts";
import { isOtherYarn } from "./manager-checks.ts";
import type { ManagerPin } from "./manager-choice.ts";
import type { Pin } from "./pins.ts";
import { isIn } from "./releases.ts";
import { switchedOn } from "./settings.ts";

export function appNeeds(app: App, pins: readonly Pin[], memberPins: readonly Pin[]): Need[] {
  const { root, manifests, manager, usesNode } = app;
  return [
    ...toolNeeds(app),
    ...managerPinNeeds(manager),
    ...(root ? devEngineNeeds(root.json, manager) : []),
    ...engineNeeds(manifests, manager, usesNode),
    ...pins.map((pin) => pinNeed(pin, app)),
    ...memberPins.map((pin) => pinNeed(pin, app, "INFO")),
    ...voltaNeeds(app),
    ...impliedNeeds(app),
    ...dependencyNeeds(app, pins.length > 0),
  ].map(onManagerInUse(app));
}

function toolNeeds({ folder, manager: { name, source } }: App): Need[] {
  const runtime = toolNeed("node", fileEvidence(folder.nameOf("package.json")));
  return [...(name === "bun" || name === "deno" ? [] : [runtime]), toolNeed(name, source)];
}

/** The package manager is judged by the copy that does the work, which a pin may choose. */
function onManagerInUse(app: App): (need: Need) => Need {
  const { manager } = app;
  const copy = handedOverCopy(manager);
  const isOpaque = (manager.handover !== undefined && manager.version === undefined) || isOtherYarn(manager);
  const pinnedBy =
    copy?.tool.evidence ?? (manager.tool?.shim?.manager === "corepack" ? manager.pin?.source : undefined);
  const remedy = pinnedBy ? { hint: `Make ${pinnedBy.path} name a ${manager.name} that fits.` } : corepackRemedy(app);
  return (need) => {
    if (toolOf(need) !== manager.name) return need;
    const constraint = need.constraint && isOpaque ? { ...need.constraint, ...LISTED } : need.constraint;
    return { remedy, ...need, constraint, copy };
  };
}

/** Yarn 2 and later are not published under the name `yarn`, so only Corepack can fetch them. */
function corepackRemedy({ manager, hasCorepack }: App): Need["remedy"] {
  const { name, pin, tool } = manager;
  if (pin?.name !== name || tool?.shim || (name !== "yarn" && name !== "pnpm")) return undefined;
  const hint = `Let Corepack supply ${name} ${pin.version}.`;
  if (hasCorepack) return { hint, fix: run(sh`corepack enable ${name}`, "toolchains") };
  // Corepack's package brings a `yarn` of its own, which npm puts over Yarn 1's only by force.
  return tool && name === "yarn" && isIn(pin.version, ">=2")
    ? { hint, fix: run(sh`npm install -g --force corepack@0.34`, "toolchains") }
    : undefined;
}

export function pinNeed(pin: Pin, app: App | undefined, ifUnmet: State = "WARN"): Need {
  const { tool, grammar, range } = pin;
  const isInUse = !app || (tool === "node" ? app.usesNode : tool === app.manager.name);
  const need = versionNeed(tool, pin, grammar, { range, ifUnmet: isInUse ? ifUnmet : "PASS" });
  return { ...need, ifAbsent: app ? "PASS" : "WARN" };
}

function managerPinNeeds(manager: PackageManager): Need[] {
  const { name, pin, handover } = manager;
  const outcome = pin?.name === name ? toManagerPin(manager, pin) : LISTED;
  return [
    ...(pin?.version ? [bound(pin.name, { ...pin, spec: pin.version }, outcome)] : []),
    ...(name === "yarn" && handover?.version ? [bound(name, { ...handover, spec: handover.version }, LISTED)] : []),
  ];
}

function toManagerPin({ name, flavour, version, handover, settings }: PackageManager, pin: ManagerPin): Outcome {
  if (pin.version.includes(":")) return LISTED;
  if (flavour === "yarn-classic" && !handover && isIn(pin.version, ">=2")) return refuses("Yarn 1");
  if (name === "pnpm") {
    const isStrict = isIn(version, ">=9 <9.2")
      ? settings("package-manager-strict")?.value !== "false"
      : switchedOn(settings, "package-manager-strict-version") || settings("pm-on-fail")?.value === "error";
    if (isStrict) return refuses(name);
  }
  return { ...ignores(name), ifUnmet: agreeIn(2, version, pin.version) ? "INFO" : "WARN" };
}

/** Volta pins whatever was newest on the day, so for someone without Volta the same major version is near enough. */
function voltaNeeds({ root, manager, node, usesNode }: App): Need[] {
  const active = new Map([[manager.name as string, manager.version]]);
  if (usesNode) active.set("node", versionOf(node));
  return ["node", ...MANAGERS].flatMap((tool): Need[] => {
    const pin = root?.json.get("volta", tool).stated();
    if (!pin) return [];
    const ifUnmet = !active.has(tool) ? "PASS" : agreeIn(1, active.get(tool), pin.spec) ? "INFO" : "WARN";
    return [bound(tool, pin, { ifUnmet, consequence: "Only Volta acts on this pin, so the install goes on." })];
  });
}

function agreeIn(places: number, version: string | undefined, pinned: string): boolean {
  return isIn(version, releaseNumbers(pinned).slice(0, places).join("."));
}
