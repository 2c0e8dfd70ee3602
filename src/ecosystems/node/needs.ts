import { unique } from "../../collections.ts";
import { LISTED, type Outcome, toolNeed } from "../../needs/declared.ts";
import { type ChosenCopy, capped, type Need, toolOf } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import { managerCommand } from "../shared/commands.ts";
import type { App } from "./app.ts";
import { bound, ignores, refuses, toDevEngines, toEngines } from "./enforcement.ts";
import { MANAGERS } from "./files.ts";
import { EXACT_VERSION, type PackageManager, versionOf } from "./manager.ts";
import { isOtherYarn } from "./manager-checks.ts";
import { isDecoy, type ManagerPin } from "./manager-choice.ts";
import { managerNeeds } from "./manager-needs.ts";
import { pinNeeds } from "./pins.ts";
import { behaves, isIn } from "./releases.ts";
import { runtimeNeeds } from "./runtime-needs.ts";
import { switchedOn } from "./settings.ts";

const TOOLS: readonly string[] = ["node", ...MANAGERS];

export function appNeeds(app: App): Need[] {
  const { folder, members, machine, manager, usesNode } = app;
  const pins = pinNeeds(folder, machine);
  // A member's own pin holds only for commands that are typed there.
  const memberPins = members.flatMap((member) => pinNeeds(member, machine, true)).map((need) => capped(need, "INFO"));
  const isInUse = (need: Need): boolean => (toolOf(need) === "node" ? usesNode : toolOf(need) === manager.name);
  const ifInUse = (need: Need): Need => capped(need, isInUse(need) ? "BLOCKED" : "PASS");
  const hasOwnRuntime = manager.name === "bun" || manager.name === "deno";
  return [
    ...(hasOwnRuntime ? [] : [toolNeed("node", fileEvidence(folder.nameOf("package.json")))]),
    toolNeed(manager.name, manager.source),
    ...managerPinNeeds(manager).map(ifInUse),
    ...devEngineNeeds(app),
    ...engineNeeds(app).flatMap((need) => (isInUse(need) || !isDecoy(need.constraint?.spec) ? ifInUse(need) : [])),
    ...[...pins, ...memberPins, ...voltaNeeds(app)].map(ifInUse),
    ...managerNeeds(app),
    ...(usesNode && !hasOwnRuntime ? runtimeNeeds(app, pins.length > 0) : []),
  ].map(onManagerInUse(app));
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

function handedOverCopy({ tool, handover }: PackageManager): ChosenCopy | undefined {
  if (!tool || handover?.version === undefined || versionOf(tool) === undefined) return undefined;
  const { path, version, source } = handover;
  const reading = { status: "ok", problem: undefined, version, evidence: source } as const;
  const label = `chosen by ${source.path ?? "the environment"}`;
  return { tool: { ...tool, path, realPath: path, shim: undefined, ...reading }, label };
}

/** Yarn 2 and later are not published under the name `yarn`, so only Corepack can fetch them. */
function corepackRemedy({ manager, machine }: App): Need["remedy"] {
  const { name, pin, tool } = manager;
  if (pin?.name !== name || tool?.shim || (name !== "yarn" && name !== "pnpm")) return undefined;
  // Corepack refuses a pin such as "1.0".
  if (!EXACT_VERSION.test(pin.version)) return undefined;
  const hint = `Let Corepack supply ${name} ${pin.version}.`;
  if (machine.path.find("corepack")) return { hint, fix: run(managerCommand("corepack", "enable", { name }), "tools") };
  // Corepack's package brings a `yarn` of its own, which npm puts over Yarn 1's only by force.
  return tool && name === "yarn" && isIn(pin.version, ">=2")
    ? { hint, fix: run(managerCommand("corepack", "replaceYarn"), "tools") }
    : undefined;
}

function engineNeeds({ manifests, manager }: App): Need[] {
  return manifests.flatMap(({ json }) =>
    TOOLS.flatMap((tool) => {
      const stated = json.get("engines", tool).stated();
      const outcome = stated && toEngines(manager, tool);
      return outcome ? bound(tool, stated, { ...outcome, ifInvalid: outcome.ifUnmet }) : [];
    }),
  );
}

function devEngineNeeds({ root, manager }: App): Need[] {
  return ["runtime", "packageManager"].flatMap((key) => {
    const items = root?.json.get("devEngines", key).items() ?? [];
    if (items.length === 0) return [];
    const names = unique(items.flatMap((item) => item.get("name").text ?? [])).filter((name) => TOOLS.includes(name));
    // The entries are alternatives, and the last says what happens when none is met.
    const outcome = toDevEngines(manager, key, items.at(-1)?.get("onFail").text);
    const preferred = key === "runtime" ? [manager.name, "node", ...names] : [manager.name];
    const inUse = preferred.find((name) => names.includes(name));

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

function managerPinNeeds(manager: PackageManager): Need[] {
  const { name, pin, handover } = manager;
  return [
    ...(pin?.version ? [bound(pin.name, { ...pin, spec: pin.version }, toManagerPin(manager, pin))] : []),
    ...(name === "yarn" && handover?.version ? [bound(name, { ...handover, spec: handover.version }, LISTED)] : []),
  ];
}

function toManagerPin(manager: PackageManager, pin: ManagerPin): Outcome {
  const { name, flavour, tool, version, handover, settings } = manager;
  if (pin.version.includes(":")) return LISTED;
  if (flavour === "yarn-classic" && !handover && isIn(pin.version, ">=2")) return refuses("Yarn 1");
  if (flavour === "yarn-classic" && !EXACT_VERSION.test(pin.version)) return LISTED;
  if (name === "pnpm") {
    const isStrict = behaves(manager, "refuses-other-version")
      ? settings("package-manager-strict")?.value !== "false"
      : switchedOn(settings, "package-manager-strict-version") || settings("pm-on-fail")?.value === "error";
    if (isStrict) return refuses(name);
  }
  // Where none is installed yet, the pin decides which one to install.
  return { ...ignores(name), ifUnmet: tool && agreeIn(2, version, pin.version) ? "INFO" : "WARN" };
}

/** Volta pins whatever was newest on the day, so for someone without Volta the same major version is near enough. */
function voltaNeeds({ root, manager, node }: App): Need[] {
  return TOOLS.flatMap((tool) => {
    const pin = root?.json.get("volta", tool).stated();
    if (!pin) return [];
    const ifUnmet = agreeIn(1, tool === "node" ? versionOf(node) : manager.version, pin.spec) ? "INFO" : "WARN";
    return bound(tool, pin, { ifUnmet, consequence: "Only Volta acts on this pin, so the install goes on." });
  });
}

function agreeIn(places: number, version: string | undefined, pinned: string): boolean {
  return isIn(version, releaseNumbers(pinned).slice(0, places).join("."));
}
