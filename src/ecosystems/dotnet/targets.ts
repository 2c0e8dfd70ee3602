import { unique } from "../../collections.ts";
import type { Installation } from "../../machine/dotnet.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run, setVariable } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { compareNumbers, releaseNumbers } from "../../versions/compare.ts";
import type { DotnetFacts } from "./facts.ts";
import { isTrue } from "./msbuild.ts";
import type { Project } from "./projects.ts";

/** .NET Framework and .NET Standard are left out: any SDK builds for them. */
const MONIKER = /^net(?:coreapp)?(\d+\.\d+)(?:-([a-z]+)[\d.]*)?$/i;

export interface Target {
  /** `net8.0-windows`. */
  readonly moniker: string;
  /** `8.0`. */
  readonly release: string;
  readonly platform: string | undefined;
  readonly source: Evidence;
  readonly isCertain: boolean;
}

export function targetsOf({ properties }: Project): Target[] {
  const single = properties.get("targetframework");
  const property = single?.value ? single : properties.get("targetframeworks");
  if (!property) return [];
  const { value, source, isCertain } = property;
  return value.split(";").flatMap((written) => {
    const [moniker, release, platform] = MONIKER.exec(written.trim()) ?? [];
    const isModern = moniker !== undefined && release !== undefined && !release.startsWith("4.");
    return isModern ? { moniker, release, platform: platform?.toLowerCase(), source, isCertain } : [];
  });
}

/** A newer SDK builds for an older .NET, but what it builds does not run on a newer major runtime. */
export function missingRuntimes({ projects, installation, rollsForward }: DotnetFacts): Finding[] {
  const newestSdk = installation?.sdks?.at(-1);
  if (!installation || newestSdk === undefined || installation.runtimes.length === 0 || rollsForward) return [];
  const stranded = projects.filter(needsSharedRuntime).flatMap((project) => {
    const runtimes = runtimesFor(project, installation);
    const targets = targetsOf(project).filter(({ isCertain, platform }) => isCertain && platform === undefined);
    const isBuilt = targets.every(
      ({ release }) => compareNumbers(releaseNumbers(release), releaseNumbers(newestSdk)) <= 0,
    );
    const runs = targets.some(({ release }) => runtimes.some((runtime) => serves(runtime, release)));
    return isBuilt && !runs ? targets.slice(-1).map((target) => ({ ...target, project, runtimes })) : [];
  });
  const [first] = stranded;
  if (!first) return [];
  const kind = first.runtimes === installation.runtimes ? ".NET" : "ASP.NET Core";
  const present = first.runtimes.length === 0 ? "none" : `only ${listed(first.runtimes)}`;
  return [
    finding("dotnet/runtime-missing", {
      component: "dotnet",
      summary: `${first.project.file.name} targets ${first.moniker} and needs the ${kind} ${first.release} runtime, but dotnet has ${present}.`,
      required: first.release,
      hint: first.runtimes.length === 0 ? "Install that runtime." : undefined,
      evidence: [
        fileEvidence(installation.root, `${kind} runtimes: ${present}`),
        ...stranded.map(({ source }) => source),
      ],
    }),
  ];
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

function runtimesFor({ sdk }: Project, { runtimes, webRuntimes }: Installation): readonly string[] {
  return sdk.endsWith(".Web") && webRuntimes ? webRuntimes : runtimes;
}

function serves(runtime: string, release: string): boolean {
  const [has, wants] = [releaseNumbers(runtime), releaseNumbers(release)];
  return has[0] === wants[0] && compareNumbers(has, wants) >= 0;
}

export function windowsOnly({ projects, buildsForWindows }: DotnetFacts): Finding[] {
  const desktop = (buildsForWindows ? [] : projects).flatMap((project) => {
    const { properties, file } = project;
    const usesDesktop = ["usewpf", "usewindowsforms"].some(
      (name) => properties.get(name)?.isCertain && isTrue(properties, name),
    );
    const target = targetsOf(project).find(({ platform, isCertain }) => isCertain && platform === "windows");
    return usesDesktop && target && !isTrue(properties, "enablewindowstargeting") ? { ...target, name: file.name } : [];
  });
  if (desktop.length === 0) return [];
  const monikers = listed(unique(desktop.map(({ moniker }) => moniker)));
  const names = desktop.map(({ name }) => name);
  return [
    finding("dotnet/windows-only", {
      component: "dotnet",
      summary: `This is not Windows, and WPF or Windows Forms (${monikers}) is used by ${listed(names, 3)}.`,
      evidence: desktop.map(({ source }) => source),
      fix: setVariable("EnableWindowsTargeting", "true"),
    }),
  ];
}

/** Each has a workload of its name, which installs a pack such as Microsoft.Android.Sdk.Linux. */
const PLATFORMS = new Set(["android", "ios", "maccatalyst", "macos", "tvos"]);

export function missingWorkloads({ projects, installation }: DotnetFacts): Finding | undefined {
  if (!installation?.packs) return undefined;
  const packs = installation.packs.map((pack) => pack.toLowerCase());
  const isLacking = (platform = ""): boolean =>
    PLATFORMS.has(platform) && !packs.some((pack) => pack.startsWith(`microsoft.${platform}.sdk`));
  const lacking = projects.flatMap((project) =>
    targetsOf(project).flatMap((target) =>
      target.isCertain && isLacking(target.platform) ? { ...target, project } : [],
    ),
  );
  const [first] = lacking;
  if (!first) return undefined;
  const stranded = new Set(lacking.map(({ project }) => project));
  // Many a solution has a mobile client that those who work on its server never build.
  const hasOtherProgram = projects.some((project) => isProgram(project) && !stranded.has(project));
  const workloads = unique(lacking.flatMap(({ platform }) => platform ?? []));
  return finding("dotnet/workload-missing", {
    state: hasOtherProgram ? "WARN" : "BLOCKED",
    component: "dotnet",
    summary: `${first.project.file.name} targets ${first.moniker}, and dotnet has no workload for ${listed(workloads, 5, "or")}.`,
    evidence: [fileEvidence(installation.root, "no such workload in packs"), ...lacking.map(({ source }) => source)],
    fix: run(sh`dotnet workload restore ${first.project.file.name}`, "tools"),
  });
}
