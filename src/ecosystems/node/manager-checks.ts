import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import { listed } from "../../report/words.ts";
import type { App } from "./app.ts";
import type { PackageManager } from "./manager.ts";
import { isIn } from "./releases.ts";
import { switchedOn } from "./settings.ts";

/** Debian's cmdtest package has a test runner by that name, which apt installs for anyone who asks for yarn. */
export function isOtherYarn({ name, tool }: PackageManager): boolean {
  return name === "yarn" && /^0\.\d+(?:\+git)?$/.test(tool?.version ?? "");
}

export function managerIsUsable({ manager }: App): Finding | undefined {
  const { name, tool, source, strayPin, handover } = manager;
  if (!tool) return undefined;
  if (isOtherYarn(manager)) {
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

export function rivalManagers({ manager }: App): Finding | undefined {
  const { name, pin, source, tool, version, settings } = manager;
  const lockfiles = manager.lockfiles.filter((lockfile) => lockfile.name !== "deno");
  const files = listed(lockfiles.map((lockfile) => lockfile.source.path ?? ""));
  const evidence = lockfiles.map((lockfile) => lockfile.source);
  const component = "package manager";
  if (pin && lockfiles.length > 0 && !lockfiles.some((lockfile) => lockfile.name === pin.name)) {
    // Corepack's refusal is reported as that.
    if (tool?.status === "broken") return undefined;
    const isStrict = settings("package-manager-strict")?.value !== "false";
    const isRefused =
      pin.name !== name && isStrict && isIn(version, name === "pnpm" ? ">=9" : name === "yarn" ? "^1.22.21" : "<0");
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

export function supportedPlatform({ root, manager, system, required, lockfile }: App): Finding[] {
  const { name, flavour, settings } = manager;
  if (!root || !["npm", "pnpm", "yarn-classic"].includes(flavour)) return [];
  const isLifted = switchedOn(settings, name === "yarn" ? "ignore-platform" : "force") !== undefined;
  const claims = (["os", "cpu"] as const).flatMap((key) => {
    const actual = key === "os" ? system.os : system.arch;
    const own = {
      who: root.json.file.name,
      allowed: root.json.get(key).texts(),
      source: () => root.json.get(key).evidence(),
    };
    const ofDependencies = required.flatMap((locked) => {
      const allowed = locked[key];
      const source = () => fileEvidence(lockfile?.name ?? "", `${locked.name}, ${key}: ${allowed}`);
      return allowed ? { who: `The dependency ${locked.name}`, allowed, source } : [];
    });
    return [own, ...ofDependencies]
      .filter(({ allowed }) => !admits(allowed, actual))
      .map((claim) => ({ ...claim, key, actual }));
  });
  return claims.map(({ who, allowed, source, key, actual }) =>
    finding("node/unsupported-platform", {
      ...((isLifted || name === "pnpm") && { state: "WARN", consequence: `${name} installs anyway.` }),
      component: key,
      summary: `${who} limits ${key} to ${listed(allowed)}, and this machine is ${actual}.`,
      required: allowed.join(", "),
      detected: actual,
      evidence: [source(), systemEvidence(`${system.os} ${system.arch}`)],
    }),
  );
}

/** A list of those that are allowed, or, with `!`, of those that are not. */
function admits(list: readonly string[], actual: string): boolean {
  if (list.includes(`!${actual}`)) return false;
  return list.includes(actual) || list.includes("any") || list.every((one) => one.startsWith("!"));
}
