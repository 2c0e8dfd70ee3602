import { projectPin } from "../../machine/managers/corepack.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { App } from "./app.ts";
import type { PackageManager } from "./manager.ts";
import { behaves, isIn } from "./releases.ts";
import { switchedOn } from "./settings.ts";

/** Debian's cmdtest package has a test runner by that name, which apt installs for anyone who asks for yarn. */
export function isOtherYarn({ name, tool }: PackageManager): boolean {
  return name === "yarn" && /^0\.\d+(?:\+git)?$/.test(tool?.version ?? "");
}

export function managerIsUsable(app: App): Finding | undefined {
  const { name, tool, source, handover } = app.manager;
  if (!tool) return undefined;
  if (isOtherYarn(app.manager)) {
    return finding("tool/broken", {
      state: "BLOCKED",
      component: name,
      summary: `yarn is ${tool.version}, the test runner from cmdtest, but ${source.path} needs the package manager.`,
      consequence: "It takes `install` for the name of a test file, and stops.",
      evidence: [tool.evidence, source],
      hint: "Install Yarn. If cmdtest's program still comes first on PATH, remove that package.",
      fix: install(toolNamed(name)),
    });
  }
  const strayPin = pinAbove(app);
  if (strayPin) {
    return finding("node/manager-conflict", {
      state: "BLOCKED",
      component: name,
      summary: `yarn is ${tool.version}, but ${strayPin.path}, above this project, pins ${strayPin.excerpt}.`,
      consequence: "Yarn 1 takes the nearest pin for the project's own, and refuses to run.",
      evidence: [strayPin, tool.evidence],
      hint: "Remove the packageManager field there, or give this project its own.",
    });
  }
  if (name !== "pnpm" || !handover || handover.isPresent) return undefined;
  return finding("tool/will-download", {
    component: name,
    summary: `pnpm is ${tool.version}, and will download ${handover.version}, which ${handover.source.path} pins.`,
    required: handover.version,
    detected: tool.version,
    evidence: [handover.source, tool.evidence],
  });
}

/** A pin in a package.json above the project stops a Yarn 1 that is not run by Corepack. */
function pinAbove({ folder, manager, machine }: App): Evidence | undefined {
  const { name, tool, handover } = manager;
  const looksAbove = name === "yarn" && !manager.pin && !handover && tool?.shim?.manager !== "corepack";
  if (!looksAbove || !behaves(manager, "refuses-other-pin")) return undefined;
  // A .yarnrc.yml up there may hand over to the pinned Yarn.
  if (machine.env.get("SKIP_YARN_COREPACK_CHECK") || folder.nearest(".yarnrc.yml")) return undefined;
  const pin = projectPin(folder.path, machine);
  const isOwn = pin?.chosenBy.path === folder.pathOf("package.json");
  return pin && !isOwn && !(pin.name === "yarn" && isIn(pin.version, "<2")) ? pin.chosenBy : undefined;
}

export function rivalManagers({ manager }: App): Finding | undefined {
  const { name, pin, source, tool, settings } = manager;
  const lockfiles = manager.lockfiles.filter((lockfile) => lockfile.name !== "deno");
  const files = listed(lockfiles.map((lockfile) => lockfile.source.path ?? ""));
  const evidence = lockfiles.map((lockfile) => lockfile.source);
  const component = "package manager";
  if (pin && lockfiles.length > 0 && !lockfiles.some((lockfile) => lockfile.name === pin.name)) {
    // Corepack's refusal is reported as that.
    if (tool?.status === "broken") return undefined;
    const isStrict = settings("package-manager-strict")?.value !== "false";
    const isRefused = pin.name !== name && isStrict && behaves(manager, "refuses-other-pin");
    return finding("node/manager-conflict", {
      state: isRefused ? "BLOCKED" : "WARN",
      component,
      summary: `${pin.source.path} pins ${pin.name} ${pin.version}, but what is locked is in ${files}.`,
      consequence: isRefused ? `${name} refuses to run in a project that pins another manager.` : undefined,
      evidence: [pin.source, ...evidence],
    });
  }
  const isGuess = lockfiles.length > 1 && lockfiles.some((lockfile) => lockfile.source === source);
  const summary = `There are lockfiles of several managers: ${files}. This report goes by ${name}.`;
  return isGuess ? finding("node/manager-conflict", { state: "INFO", component, summary, evidence }) : undefined;
}

export function supportedPlatform({ root, manager, machine, required, lockfile }: App): Finding[] {
  const { name, settings } = manager;
  const { os, arch } = machine.system;
  if (!root || !behaves(manager, "checks-platform")) return [];
  const isLifted = name === "pnpm" || switchedOn(settings, name === "yarn" ? "ignore-platform" : "force");
  return (["os", "cpu"] as const).flatMap((key) => {
    const actual = key === "os" ? os : arch;
    function check(who: string, allowed: readonly string[], source: () => Evidence): Finding | [] {
      if (admits(allowed, actual)) return [];
      return finding("node/unsupported-platform", {
        ...(isLifted && { state: "WARN", consequence: `${name} installs anyway.` }),
        component: key,
        summary: `${who} limits ${key} to ${listed(allowed)}, and this machine is ${actual}.`,
        required: allowed.join(", "),
        detected: actual,
        evidence: [source(), systemEvidence(`${os} ${arch}`)],
      });
    }
    const own = root.json.get(key);
    const ofDependencies = required.flatMap(({ name, [key]: allowed }) => {
      const source = (): Evidence => fileEvidence(lockfile?.name ?? "", `${name}, ${key}: ${allowed}`);
      return allowed ? check(`The dependency ${name}`, allowed, source) : [];
    });
    return [check(own.file.name, own.texts(), () => own.evidence()), ofDependencies].flat();
  });
}

/** A list of those that are allowed, or, with `!`, of those that are not. */
function admits(list: readonly string[], actual: string): boolean {
  if (list.includes(`!${actual}`)) return false;
  return list.includes(actual) || list.includes("any") || list.every((one) => one.startsWith("!"));
}
