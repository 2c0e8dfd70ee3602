import known from "../../../rules/python.json" with { type: "json" };
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { installComponent, run, runIn } from "../../report/fix.ts";
import { worstFirst } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import { stepAt } from "../../versions/steps.ts";
import { managerCommand } from "../shared/commands.ts";
import { installCommand, programOf } from "./commands.ts";
import { meets } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { isAllInstalled } from "./install.ts";
import { linesMatching } from "./requirements-file.ts";
import { emptyHome } from "./setting-checks.ts";

interface PipFloor {
  readonly since: string | undefined;
  readonly state: State;
  /** Ends "pip is 18.1, but ...". */
  readonly clause: string;
  readonly source: Evidence;
}

/** A pip that is there has to work. Where there is none, `python -m pip` may do. */
export function pipNeeds(facts: Facts): Need[] {
  const { pip, python, source, isInstallable } = facts;
  if (!pip?.typed || !isInstallable) return [];
  const { choice, isHandedOver } = pip.typed.shim ?? {};
  const hasOtherCause =
    !python || emptyHome(facts) || choice?.does === "lack" || choice?.does === "fail" || isHandedOver;
  return [toolNeed("pip", source, hasOtherCause ? "PASS" : "BLOCKED")];
}

export function pipOfOtherPython(facts: Facts): Finding | undefined {
  const { pip, python, venv, isInstallable, activation, due, hasUv } = facts;
  if (!pip?.typed || !pip.otherPython || !python || !isInstallable) return undefined;
  // An environment that comes too late on PATH has a finding of its own.
  if (activation.isUsed && activation.shadowedBy !== undefined) return undefined;
  const isMeantForUv = venv?.isMadeByUv && hasUv;
  if (isMeantForUv && due.length === 0) return undefined;
  const lacksPip = venv && !pip.hasPipScript && !isMeantForUv;
  return finding("python/pip-mismatch", {
    component: "pip",
    summary: `pip (${pip.typed.found}) installs for ${pip.otherPython.name}, but python is ${python.version} (${python.found}).`,
    evidence: [pip.otherPython.evidence, python.evidence],
    hint: isMeantForUv ? "uv made this environment without pip: use uv pip." : undefined,
    fix: run(lacksPip ? managerCommand("pip", "addPip", { python: "python" }) : installCommand(facts)),
  });
}

export function venvRequired(facts: Facts): Finding | undefined {
  const { pip, venv, source, hasUv } = facts;
  // Without a pip outside an environment there is nothing to refuse, and it is a fresh clone like any other.
  if (!pip?.refusal || !pip.hasPip || venv || !isAboutToInstall(facts) || (pip.lacksEnsurepip && !hasUv))
    return undefined;
  return finding("python/venv-required", {
    state: hasUv ? "INFO" : "WARN",
    component: "pip",
    summary: `${pip.refusal.clause}, and the project has no virtual environment.`,
    evidence: [pip.refusal.evidence, source],
    fix: run(installCommand(facts)),
  });
}

export function pipMissing(facts: Facts): Finding | undefined {
  const { pip, python, venv, isInVenv, isInstallable, source, wanted, layout, hasUv, os } = facts;
  if (!pip || hasUv || !isInstallable) return undefined;
  const fix = installComponent("python", "venv", python?.version ?? undefined);
  const report = (summary: string, absence: Evidence): Finding =>
    finding("python/pip-missing", { component: "pip", summary, evidence: [absence, source], fix });
  // Linux distributions package it apart from Python.
  if (!python && os === "linux" && !isAllInstalled(facts))
    return report(
      "Python is not installed, so pip and venv are missing too. On Linux they are separate packages.",
      systemEvidence("no python in any folder of PATH"),
    );
  if (!python || !isAboutToInstall(facts)) return undefined;
  if (!venv) {
    if (!pip.lacksEnsurepip || (pip.hasPip && !pip.refusal)) return undefined;
    const fact = pip.hasPip ? "may only be installed into from a virtual environment" : "has no pip";
    const summary = `Python ${python.version} (${python.found}) ${fact}, and lacks ensurepip, without which python -m venv fails.`;
    return report(summary, systemEvidence("no ensurepip folder", layout?.library));
  }
  if (!isInVenv || wanted.length === 0 || pip.hasPip || pip.otherPython) return undefined;
  const addPip = managerCommand("pip", "addPip", { python: `${venv.name}/bin/python` });
  return finding("python/pip-missing", {
    state: "WARN",
    component: "pip",
    summary: `The virtual environment ${venv.name} has no pip.`,
    evidence: [venv.evidence],
    ...(pip.lacksEnsurepip ? { fix } : { hint: "Add pip to it.", fix: run(addPip, "tools") }),
  });
}

export function pipTooOld(facts: Facts): Finding | undefined {
  const { folder, pip, python, venv, isInVenv, installed, hasUv } = facts;
  const version = installed?.get("pip") ?? (pip?.otherPython ? undefined : pip?.typed?.version);
  if (!version || !isAboutToInstall(facts) || (hasUv && venv?.isMadeByUv)) return undefined;
  const unmet = pipFloors(facts).filter(({ since }) => since !== undefined && compareVersions(version, since) < 0);
  const [floor] = worstFirst(unmet, ({ state }) => state);
  if (!floor) return undefined;
  // A pip that cannot start cannot upgrade itself.
  const action = floor.source === python?.evidence ? "restorePip" : "upgradePip";
  const upgrade = managerCommand("pip", action, { python: programOf(facts, "python") });
  return finding("python/pip-too-old", {
    state: floor.state,
    component: "pip",
    summary: `pip is ${version}, but ${floor.clause} needs ${floor.since} or later.`,
    required: `>=${floor.since}`,
    detected: version,
    evidence: [floor.source, pip?.typed?.evidence ?? fileEvidence(venv?.name ?? ".", `pip ${version}`)],
    fix: isInVenv ? runIn(folder, upgrade, "tools") : undefined,
  });
}

function pipFloors(facts: Facts): PipFloor[] {
  const { forPyproject, forEditablePyproject, byPython } = known.oldestPip;
  const { folder, requirements, pyproject, python, releases, os } = facts;
  const floors = (os === "linux" ? releases.filter(({ isDue }) => isDue) : []).flatMap((release): PipFloor[] => {
    const since = stepAt(release.row.oldestPip, release.newest);
    return since ? [{ since, state: "WARN", clause: `the wheel of ${release.label}`, source: release.source() }] : [];
  });
  if (python?.version) {
    const since = stepAt(byPython, python.version);
    floors.push({ since, state: "BLOCKED", clause: `Python ${python.version}`, source: python.evidence });
  }
  const [editable] = linesMatching(requirements, /^(?:-e|--editable)[\s=]*\.\/?(?:\[|$)/);
  const source = requirements ? (editable ?? linesMatching(requirements, /^\.\/?(?:\[|$)/)[0]) : facts.source;
  if (!source || !pyproject || folder.has("setup.py")) return floors;
  floors.push({ since: forPyproject, state: "BLOCKED", clause: "a project without setup.py", source });
  const clause = "an editable install of a project without setup.py";
  // A plain `pip install .` still works.
  const state = editable && !folder.has("setup.cfg") ? "BLOCKED" : "WARN";
  if (editable || !requirements) floors.push({ since: forEditablePyproject, state, clause, source });
  return floors;
}

function isAboutToInstall(facts: Facts): boolean {
  const { pip, python, isInstallable, supported, activation } = facts;
  return !!pip && isInstallable && !activation.isGone && !isAllInstalled(facts) && meets(python?.version, supported);
}
