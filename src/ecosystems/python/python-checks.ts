import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { worstFirst } from "../../report/states.ts";
import { listed } from "../../report/words.ts";
import { meets } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { boundOutcome } from "./python-needs.ts";

export function sslMissing({ layout, python, installer, isInstallable, due }: Facts): Finding | undefined {
  if (!layout?.lacksSsl || !python || !isInstallable) return undefined;
  const stopsInstall = installer === "pip" && due.length > 0;
  return finding("python/ssl-missing", {
    state: stopsInstall ? "BLOCKED" : "WARN",
    component: "python",
    summary: `Python ${python.version} (${python.realPath}) was built without its ssl module.`,
    evidence: [fileEvidence(layout.library, "lib-dynload has no _ssl")],
  });
}

/** Where an older Python would have the wheels, that is a need for one. These are the other cases. */
export function wheelsMissing(facts: Facts): Finding | undefined {
  const { releases, bounds, platform, python, supported, installer } = facts;
  if (python && !meets(python.version, supported)) return undefined;
  const gaps = [
    ...bounds
      .filter((bound) => bound.isOutOfReach && python && !meets(python.version, [bound]))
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
  if (!source) return undefined;
  const { platform_system, platform_machine } = platform;
  const target = `${python ? `Python ${python.version} on ` : ""}${platform_system} ${platform_machine}`;
  const labels = named.map(({ label }) => label);
  return finding("python/no-wheel", {
    state,
    component: named[0]?.name ?? "python",
    summary: `${source.path} holds to ${listed(labels, 3)}, with no wheel for ${target}.`,
    consequence: state === "BLOCKED" ? `There is no source archive either, so ${installer} stops.` : undefined,
    detected: python?.version,
    evidence: [source, ...(python ? [python.evidence] : [])],
    hint: "Move to a release that has a wheel for this Python and this system.",
  });
}
