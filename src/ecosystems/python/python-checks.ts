import { groupBy } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { worstFirst } from "../../report/states.ts";
import { listed } from "../../report/words.ts";
import { headersMissing } from "../shared/compiling.ts";
import type { Facts } from "./facts.ts";
import { stillToInstall } from "./packages.ts";
import { meets } from "./pin.ts";
import { boundOutcome } from "./python-needs.ts";

/** A Python that the installer downloads has its headers. One that a Linux distribution is yet to bring has none. */
export function pythonHeaders({ buildNeeds, layout, interpreter, hasUv, os }: Facts): Finding | undefined {
  const { tool, isFetched } = interpreter;
  if (!(tool ? layout?.lacksHeaders : os === "linux" && !isFetched && !hasUv)) return undefined;
  return headersMissing("python/build-dependency-missing", buildNeeds, "python", "Python.h", tool?.version);
}

export function sslMissing({ layout, interpreter: { tool }, project, packages }: Facts): Finding | undefined {
  if (!layout?.lacksSsl || !tool || !project.isInstallable) return undefined;
  const stopsInstall = project.installer.name === "pip" && stillToInstall(packages).length > 0;
  return finding("python/ssl-missing", {
    state: stopsInstall ? "BLOCKED" : "WARN",
    component: "python",
    summary: `Python ${tool.version} (${tool.realPath}) was built without its ssl module.`,
    evidence: [fileEvidence(layout.library, "lib-dynload has no _ssl")],
  });
}

/** Where an older Python would have the wheels, that is a need for one. These are the other cases. */
export function wheelsMissing(facts: Facts): Finding[] {
  const { releases, bounds, packages, interpreter, supported, project } = facts;
  const { tool } = interpreter;
  if (tool && !meets(tool.version, supported)) return [];
  const gaps = [
    ...bounds
      .filter((bound) => bound.isOutOfReach && tool && !meets(tool.version, [bound]))
      .map((bound) => ({ release: bound.release, state: boundOutcome(facts, bound).ifUnmet })),
    ...releases.flatMap((release) => {
      const { hasSource, fitSystem, fitPython, stopBefore } = release.wheels ?? { stopBefore: "" };
      // A package that never has wheels for this system is meant to be built here.
      if (stopBefore !== undefined || (fitSystem ? fitPython : hasSource)) return [];
      return { release, state: hasSource ? ("WARN" as const) : ("BLOCKED" as const) };
    }),
  ];
  const state = worstFirst(gaps, (gap) => gap.state)[0]?.state;
  const named = gaps.filter((gap) => gap.state === state).map(({ release }) => release);
  const source = named[0]?.source();
  if (!source) return [];
  const { platform_system, platform_machine } = packages.platform;
  const target = `${tool ? `Python ${tool.version} on ` : ""}${platform_system} ${platform_machine}`;
  const labels = named.map(({ label }) => label);
  return [
    finding("python/no-wheel", {
      state,
      component: named[0]?.name ?? "python",
      summary: `${source.path} holds to ${listed(labels, 3)}, with no wheel for ${target}.`,
      consequence:
        state === "BLOCKED" ? `There is no source archive either, so ${project.installer.name} stops.` : undefined,
      detected: tool?.version,
      evidence: [source, ...(tool ? [tool.evidence] : [])],
      hint: "Move to a release that has a wheel for this Python and this system.",
    }),
  ];
}

export function modulesRemoved({ removedImports, interpreter: { tool }, project, variables }: Facts): Finding[] {
  return [...groupBy(removedImports, ({ module }) => module)].flatMap(([module, all]) => {
    // An installer brings setuptools, and with it distutils, to run setup.py.
    const atRunTime = all.filter(
      ({ importer }) => module !== "distutils" || importer !== project.folder.nameOf("setup.py"),
    );
    const [first] = [...atRunTime, ...all];
    if (!first || !tool || (atRunTime.length === 0 && variables.distutils?.value === "stdlib")) return [];
    const { importer, removedIn, standIn } = first;
    const older = `a Python before ${removedIn}`;
    return finding(atRunTime.length > 0 ? "python/module-removed" : "python/distutils-removed", {
      component: module,
      summary: `${importer} imports ${module}, which Python ${tool.version} no longer has.`,
      detected: tool.version,
      evidence: [tool.evidence, ...all.map(({ source }) => source)],
      hint: standIn ? `Add ${standIn}, which provides it, to the dependencies, or use ${older}.` : `Use ${older}.`,
    });
  });
}
