import known from "../../../rules/python.json" with { type: "json" };
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { installComponent, run } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { worstFirst } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import { stepAt } from "../../versions/steps.ts";
import { installCommand, programOf } from "./commands.ts";
import type { Facts } from "./facts.ts";
import { isAllInstalled, stillToInstall } from "./packages.ts";
import { meets } from "./pin.ts";
import { linesMatching } from "./requirements-file.ts";

interface PipFloor {
  readonly since: string | undefined;
  readonly state: State;
  /** Ends "pip is 18.1, but ...". */
  readonly clause: string;
  readonly source: Evidence;
}

/** A pip that is there has to work. Where there is none, `python -m pip` may do. */
export function pipNeeds({ pip, project, variables, interpreter }: Facts): Need[] {
  if (!pip?.typed || !project.isInstallable) return [];
  const hasOtherCause =
    variables.emptyHome !== undefined ||
    pip.typed.shim?.choice.does === "lack" ||
    pip.typed.shim?.choice.does === "fail" ||
    pip.typed.shim?.isHandedOver ||
    !interpreter.tool;
  return [toolNeed("pip", project.installer.source, hasOtherCause ? "PASS" : "BLOCKED")];
}

export function pipOfOtherPython(facts: Facts): Finding | undefined {
  const { pip, interpreter, project, hasUv } = facts;
  const { tool, venv } = interpreter;
  if (!pip?.typed || !pip.otherPython || !tool || !project.isInstallable) return undefined;
  // An environment that comes too late on PATH has a finding of its own.
  if (facts.activation.isUsed && facts.activation.shadowedBy !== undefined) return undefined;
  const isMeantForUv = venv?.isMadeByUv && hasUv;
  if (isMeantForUv && stillToInstall(facts.packages).length === 0) return undefined;
  return finding("python/pip-mismatch", {
    component: "pip",
    summary: `pip (${pip.typed.found}) installs for ${pip.otherPython.name}, but python is ${tool.version} (${tool.found}).`,
    evidence: [pip.otherPython.evidence, tool.evidence],
    hint: isMeantForUv ? "uv made this environment without pip: use uv pip." : undefined,
    fix: run(
      venv && !pip.hasPipScript && !isMeantForUv ? sh`python -m ensurepip --default-pip` : installCommand(facts),
    ),
  });
}

export function venvRequired(facts: Facts): Finding | undefined {
  const { pip, interpreter, project, hasUv } = facts;
  // Without a pip outside an environment there is nothing to refuse, and it is a fresh clone like any other.
  if (!pip?.refusal || !pip.hasPip || interpreter.venv || !isAboutToInstall(facts) || (pip.lacksEnsurepip && !hasUv))
    return undefined;
  return finding("python/venv-required", {
    state: hasUv ? "INFO" : "WARN",
    component: "pip",
    summary: `${pip.refusal.clause}, and the project has no virtual environment.`,
    evidence: [pip.refusal.evidence, project.installer.source],
    fix: run(installCommand(facts)),
  });
}

export function pipMissing(facts: Facts): Finding[] {
  const { pip, interpreter, project, packages, layout, hasUv, os } = facts;
  const { tool, venv, isInVenv } = interpreter;
  if (!pip || hasUv || !project.isInstallable) return [];
  const fix = installComponent("python", "venv", tool?.version ?? undefined);
  const report = (summary: string, absence: Evidence): Finding[] => [
    finding("python/pip-missing", { component: "pip", summary, evidence: [absence, project.installer.source], fix }),
  ];
  // Linux distributions package it apart from Python.
  if (!tool && os === "linux" && !isAllInstalled(packages))
    return report(
      "Python's venv module and pip are not installed either.",
      systemEvidence("no python in any folder of PATH"),
    );
  if (!tool || !isAboutToInstall(facts)) return [];
  if (!venv) {
    if (!pip.lacksEnsurepip || (pip.hasPip && !pip.refusal)) return [];
    const fact = pip.hasPip ? "may only be installed into from a virtual environment" : "has no pip";
    const summary = `Python ${tool.version} (${tool.found}) ${fact}, and lacks ensurepip, without which python -m venv fails.`;
    return report(summary, systemEvidence("no ensurepip folder", layout?.library));
  }
  if (!isInVenv || packages.wanted.length === 0 || pip.hasPip || pip.otherPython) return [];
  return [
    finding("python/pip-missing", {
      state: "WARN",
      component: "pip",
      summary: `The virtual environment ${venv.name} has no pip.`,
      evidence: [venv.evidence],
      hint: pip.lacksEnsurepip ? undefined : "Add pip to it.",
      fix: pip.lacksEnsurepip ? fix : run(sh`${`${venv.name}/bin/python`} -m ensurepip --default-pip`, "tools"),
    }),
  ];
}

export function pipTooOld(facts: Facts): Finding | undefined {
  const { pip, interpreter, packages, project, hasUv } = facts;
  const { venv, isInVenv } = interpreter;
  const version = packages.installed?.get("pip") ?? (pip?.otherPython ? undefined : pip?.typed?.version);
  if (!version || !isAboutToInstall(facts) || (hasUv && venv?.isMadeByUv)) return undefined;
  const unmet = pipFloors(facts).filter(({ since }) => since !== undefined && compareVersions(version, since) < 0);
  const [floor] = worstFirst(unmet, ({ state }) => state);
  if (!floor) return undefined;
  // A pip that cannot start cannot upgrade itself.
  const python = programOf(facts, "python");
  const isBroken = floor.source === interpreter.tool?.evidence;
  const upgrade = isBroken ? sh`${python} -m ensurepip --upgrade` : sh`${python} -m pip install --upgrade pip`;
  return finding("python/pip-too-old", {
    state: floor.state,
    component: "pip",
    summary: `pip is ${version}, but ${floor.clause} needs ${floor.since} or later.`,
    required: `>=${floor.since}`,
    detected: version,
    evidence: [floor.source, pip?.typed?.evidence ?? fileEvidence(venv?.name ?? ".", `pip ${version}`)],
    fix: run(isInVenv ? inFolder(project.folder.name, upgrade) : undefined, "tools"),
  });
}

function pipFloors({ project, interpreter: { tool }, releases, os }: Facts): PipFloor[] {
  const { forPyproject, forEditablePyproject, byPython } = known.oldestPip;
  const { folder, requirements, pyproject, installer } = project;
  const floors = (os === "linux" ? releases.filter(({ isDue }) => isDue) : []).flatMap((release): PipFloor[] => {
    const since = stepAt(release.row.oldestPip, release.newest);
    return since ? [{ since, state: "WARN", clause: `the wheel of ${release.label}`, source: release.source() }] : [];
  });
  if (tool?.version) {
    const since = stepAt(byPython, tool.version);
    floors.push({ since, state: "BLOCKED", clause: `Python ${tool.version}`, source: tool.evidence });
  }
  const [editable] = linesMatching(requirements, /^(?:-e|--editable)[\s=]*\.\/?(?:\[|$)/);
  const source = requirements ? (editable ?? linesMatching(requirements, /^\.\/?(?:\[|$)/)[0]) : installer.source;
  if (!source || !pyproject || folder.has("setup.py")) return floors;
  floors.push({ since: forPyproject, state: "BLOCKED", clause: "a project without setup.py", source });
  const clause = "an editable install of a project without setup.py";
  // A plain `pip install .` still works.
  const state = editable && !folder.has("setup.cfg") ? "BLOCKED" : "WARN";
  if (editable || !requirements) floors.push({ since: forEditablePyproject, state, clause, source });
  return floors;
}

function isAboutToInstall({ pip, interpreter: { tool }, project, packages, supported, activation }: Facts): boolean {
  if (!pip || !project.isInstallable || activation.isGone) return false;
  return !isAllInstalled(packages) && meets(tool?.version, supported);
}
