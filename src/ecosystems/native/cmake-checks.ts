import type { Findings } from "../../report/finding.ts";
import { type Finding, finding, presenceEvidence, settingFinding, systemEvidence } from "../../report/finding.ts";
import { run, setVariable } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { State } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import type { CMakeSetup } from "./facts.ts";

const OLDEST_POLICIES_IN_4 = "3.5";
const POLICY_OVERRIDE = "CMAKE_POLICY_VERSION_MINIMUM";

/** `state` is how much the project depends on this build. */
export function cmakeFindings(cmake: CMakeSetup, state: State): Findings {
  return [policiesTooOld(cmake), generatorLost(cmake), sdkUnset(cmake, state), ...staleCaches(cmake)];
}

function policiesTooOld({ project, version, policyOverride }: CMakeSetup): Finding | undefined {
  if (!version || policyOverride === "set" || !satisfies("minimum", "4", version)) return undefined;
  const old = project.minimums.filter(
    ({ spec }) => satisfies("minimum", OLDEST_POLICIES_IN_4, spec.split("...").at(-1) ?? "") === false,
  );
  const [first] = old;
  if (!first) return undefined;
  return finding("native/cmake-too-new", {
    component: "cmake",
    summary: `cmake is ${version}, but ${first.source.path} is written for ${first.spec}, and CMake 4 dropped everything before ${OLDEST_POLICIES_IN_4}.`,
    consequence:
      policyOverride === "unknown"
        ? `cmake refuses to configure, unless your shell sets ${POLICY_OVERRIDE}, which the server cannot see.`
        : undefined,
    required: first.spec,
    detected: version,
    evidence: old.map(({ source }) => source),
    fix: setVariable(POLICY_OVERRIDE, OLDEST_POLICIES_IN_4),
  });
}

function generatorLost({ lostGenerator }: CMakeSetup): Finding | undefined {
  if (!lostGenerator) return undefined;
  const { setting, program } = lostGenerator;
  const evidence = [systemEvidence(`${program} is not on PATH`)];
  return settingFinding("native/stale-variable", setting, `needs ${program}, and that is not on PATH`, { evidence });
}

function sdkUnset({ project: { unsetSdk } }: CMakeSetup, state: State): Finding | undefined {
  if (!unsetSdk) return undefined;
  const { name, source } = unsetSdk;
  return finding("native/variable-unset", {
    state,
    component: name,
    summary: `${source.path} loads a file from the folder that ${name} names, and ${name} is not set.`,
    evidence: [source, presenceEvidence(name, "unset")],
  });
}

function staleCaches({ caches }: CMakeSetup): Finding[] {
  return caches.flatMap(({ name, isUsual, fault }) => {
    if (!fault) return [];
    return finding("native/stale-cache", {
      state: isUsual ? "BLOCKED" : "WARN",
      component: name,
      summary: `${name} ${fault.fact}.`,
      evidence: [fault.evidence],
      fix: run(sh`cmake -E remove ${name}`, "checkout"),
    });
  });
}
