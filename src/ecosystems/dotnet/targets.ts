import { unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run, setVariable } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { compareNumbers, releaseNumbers } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import type { DotnetFacts } from "./facts.ts";
import { isTrue } from "./msbuild.ts";
import type { Project } from "./projects.ts";

/** Each has a workload of its name, which installs a pack such as Microsoft.Android.Sdk.Linux. */
const PLATFORMS = new Set(["android", "ios", "maccatalyst", "macos", "tvos"]);

/** A newer SDK builds for an older .NET, but what it builds does not run on a newer major runtime. */
export function missingRuntimes({ projects, installation, machine }: DotnetFacts): Finding | undefined {
  const newestSdk = installation?.sdks?.at(-1);
  const rollsForward = /major/i.test(machine.env.get("DOTNET_ROLL_FORWARD") ?? "");
  if (!installation || newestSdk === undefined || installation.runtimes.length === 0 || rollsForward) return undefined;
  const stranded = projects.filter(needsSharedRuntime).flatMap(({ sdk, targets: all }) => {
    const runtimes = (sdk.endsWith(".Web") && installation.webRuntimes) || installation.runtimes;
    const targets = all.filter(({ isCertain, platform }) => isCertain && platform === undefined);
    const isBuilt = targets.every(({ release }) => satisfies("minimum", release, newestSdk));
    const runs = targets.some(({ release }) => runtimes.some((runtime) => serves(runtime, release)));
    return isBuilt && !runs ? targets.slice(-1).map((target) => ({ ...target, runtimes })) : [];
  });
  const [first] = stranded;
  if (!first) return undefined;
  const kind = first.runtimes === installation.runtimes ? ".NET" : "ASP.NET Core";
  const present = first.runtimes.length === 0 ? "none" : `only ${listed(first.runtimes)}`;
  return finding("dotnet/runtime-missing", {
    component: "dotnet",
    summary: `${first.file} targets ${first.spec} and needs the ${kind} ${first.release} runtime, but dotnet has ${present}.`,
    required: first.release,
    hint: first.runtimes.length === 0 ? "Install that runtime." : undefined,
    evidence: [
      fileEvidence(installation.root, `${kind} runtimes: ${present}`),
      ...stranded.map(({ source }) => source),
    ],
  });
}

function isProgram({ sdk, properties }: Project): boolean {
  return /exe$/i.test(properties.get("outputtype")?.value ?? (/\.(?:Web|Worker)$/.test(sdk) ? "Exe" : ""));
}

function needsSharedRuntime(project: Project): boolean {
  const { properties, packages } = project;
  const isStarted = isProgram(project) || packages.includes("Microsoft.NET.Test.Sdk");
  const rollsForward = /major/i.test(properties.get("rollforward")?.value ?? "");
  return isStarted && !rollsForward && !isTrue(properties, "selfcontained");
}

function serves(runtime: string, release: string): boolean {
  const [has, wants] = [releaseNumbers(runtime), releaseNumbers(release)];
  return has[0] === wants[0] && compareNumbers(has, wants) >= 0;
}

export function windowsOnly({ projects, machine: { system, env } }: DotnetFacts): Finding | undefined {
  if (system.os === "win32" || /^true$/i.test(env.get("EnableWindowsTargeting") ?? "")) return undefined;
  const desktop = projects.flatMap(({ properties, targets }) => {
    const isSurelyOn = (name: string): boolean => properties.get(name)?.isCertain === true && isTrue(properties, name);
    const usesDesktop = isSurelyOn("usewpf") || isSurelyOn("usewindowsforms");
    const target = targets.find(({ platform, isCertain }) => isCertain && platform === "windows");
    return usesDesktop && target && !isTrue(properties, "enablewindowstargeting") ? target : [];
  });
  if (desktop.length === 0) return undefined;
  const monikers = listed(unique(desktop.map(({ spec }) => spec)));
  const files = desktop.map(({ file }) => file);
  return finding("dotnet/windows-only", {
    component: "dotnet",
    summary: `WPF or Windows Forms (${monikers}) is used by ${listed(files, 3)}, but this is not Windows.`,
    evidence: desktop.map(({ source }) => source),
    fix: setVariable("EnableWindowsTargeting", "true"),
  });
}

export function missingWorkloads({ projects, installation }: DotnetFacts): Finding | undefined {
  if (!installation?.packs) return undefined;
  const packs = installation.packs.map((pack) => pack.toLowerCase());
  const isLacking = (platform = ""): boolean =>
    PLATFORMS.has(platform) && !packs.some((pack) => pack.startsWith(`microsoft.${platform}.sdk`));
  const targets = projects.flatMap((project) => project.targets);
  const lacking = targets.filter(({ isCertain, platform }) => isCertain && isLacking(platform));
  const [first] = lacking;
  if (!first) return undefined;
  const stranded = new Set(lacking.map(({ file }) => file));
  // Many a solution has a mobile client that those who work on its server never build.
  const hasOtherProgram = projects.some((project) => isProgram(project) && !stranded.has(project.file));
  const workloads = unique(lacking.flatMap(({ platform }) => platform ?? []));
  return finding("dotnet/workload-missing", {
    state: hasOtherProgram ? "WARN" : "BLOCKED",
    component: "dotnet",
    summary: `${first.file} targets ${first.spec}, and dotnet has no workload for ${listed(workloads, 5, "or")}.`,
    evidence: [fileEvidence(installation.root, "no such workload in packs"), ...lacking.map(({ source }) => source)],
    fix: run(sh`dotnet workload restore ${first.file}`, "tools"),
  });
}
