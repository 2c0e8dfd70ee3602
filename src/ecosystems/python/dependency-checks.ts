import { type Finding, fileEvidence } from "../../report/finding.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { isValidRange, satisfies } from "../../versions/index.ts";
import { managerCommand } from "../shared/commands.ts";
import type { LockGap } from "../shared/dependencies.ts";
import {
  type Drift,
  type InstallSite,
  lockfileBehind,
  lockGap,
  neverInstalled,
  outOfDate,
} from "../shared/dependencies.ts";
import { installCommand, isVenvUnfit, recreateCommand } from "./commands.ts";
import type { Facts } from "./facts.ts";
import { PYPROJECT } from "./files.ts";
import { MAIN } from "./locked.ts";
import { lockedPythons } from "./lockfile.ts";
import { drifts, SEEDED } from "./packages.ts";
import { meets } from "./pin.ts";
import { venvRequired } from "./pip-checks.ts";
import { requirementsIn } from "./pyproject.ts";
import { isOn } from "./settings.ts";

const PYTHON_LINES = Array.from({ length: 30 }, (_, minor) => `3.${minor}`);

export function dependenciesDiffer(facts: Facts): Finding | undefined {
  const { packages, interpreter, project, activation, basePython } = facts;
  const { wanted, installed } = packages;
  const site = siteOf(facts);
  if (project.installer.name === "conda") return condaEnvironmentDiffers(facts);
  // An environment that is broken or someone else's has a finding of its own, whose fix installs too.
  const isUnused = interpreter.venv && !interpreter.isInVenv;
  if (!installed || isUnused || (activation.isForeign && activation.isUsed) || venvRequired(facts)) return undefined;
  if (isVenvUnfit(facts)) {
    // So has an unfit one, unless that finding's step is first to get another Python.
    const awaitsPython = basePython === undefined && project.installer.name !== "uv" && wanted.length > 0;
    return awaitsPython ? neverInstalled({ ...site, command: recreateCommand(facts) }) : undefined;
  }

  const absent = wanted.filter(({ name }) => !installed.has(name));
  // Packages that are shared by the whole machine say little of whether this project was ever installed.
  const isUntouched = interpreter.isInVenv
    ? absent.length === wanted.length
    : absent.some(({ set }) => set === MAIN) || !interpreter.sharesSite;
  if (wanted.length > 0 && isUntouched) return neverInstalled(site);
  return outOfDate(site, drifts(packages));
}

function condaEnvironmentDiffers(facts: Facts): Finding | undefined {
  const { project, packages, condaPackages, layout } = facts;
  const { conda, folder } = project;
  if (!conda) return undefined;
  const target = conda.environment?.prefix ?? conda.name ?? "the conda environment";
  const site = { lockfile: folder.nameOf(conda.file), target, command: installCommand(facts) };
  if (!condaPackages) return neverInstalled(site);
  // Python and pip have findings of their own, and a name such as __cuda stands for a part of the machine.
  const specs = conda.specs.filter(({ name }) => name !== "python" && name !== "pip" && !name.startsWith("__"));
  const ofConda = specs.flatMap(({ name, range, spec }): Drift[] => {
    const version = condaPackages.get(name) ?? packages.installed?.get(name);
    const fits = version !== undefined && (range === "" || satisfies("conda", range, version) !== false);
    return fits ? [] : [{ name, wanted: spec || "(any version)", installed: version }];
  });
  return outOfDate(site, [...ofConda, ...(layout ? drifts(packages) : [])]);
}

export function lockfileLags(facts: Facts): Finding | undefined {
  const { project, lock, packages, isLockFresh } = facts;
  const { graph } = packages;
  if (!lock || !graph || isLockFresh) return undefined;
  const { name } = project.installer;
  const overrides = project.pyproject?.get("tool", "uv", "override-dependencies");
  const overridden = new Set((overrides ? requirementsIn(overrides, "main") : []).map((one) => one.name));
  // A marker may rule a dependency out for every Python that was locked for.
  const gaps = project.dependencies.flatMap(({ name, range, grammar, marker, source }): LockGap | [] => {
    const locked = graph.packages.get(name) ?? [];
    const isExempt = locked.length > 0 ? locked.some(({ isLocal }) => isLocal) : SEEDED.includes(name);
    if (marker !== undefined || overridden.has(name) || isExempt) return [];
    const clause = lockGap(
      name,
      range,
      grammar,
      locked.map(({ version = "" }) => version),
    );
    return clause === undefined ? [] : { clause, source };
  });
  const inManifest = (clause: string, excerpt: string): LockGap => ({
    clause,
    source: () => fileEvidence(project.folder.nameOf(PYPROJECT), excerpt),
  });
  const leftovers = graph
    .leftovers()
    .map((one) => inManifest(`${one} is locked, but no longer asked for`, `does not name ${one}`));
  const all = [...gaps, ...leftovers, ...pythonGaps(facts)];
  if (all.length === 0 && isLockFresh === false) {
    const excerpt = `its digest is not the content-hash of ${lock.file.name}`;
    all.push(inManifest("the dependencies there have changed since it was made", excerpt));
  }
  const isEnforced = name === "uv" && isOn(facts.settings("locked"));
  const consequence = `${name} refuses to install from it${isEnforced ? ", since UV_LOCKED is set" : ""}.`;
  // UV_LOCKED stops `uv lock` as well.
  const command = isEnforced && facts.os !== "win32" ? sh`UV_LOCKED=0 uv lock` : managerCommand(name, ["lock"]);
  return lockfileBehind({
    lockfile: lock.file.name,
    gaps: all,
    ...((name === "poetry" || isEnforced) && { state: "BLOCKED", consequence }),
    command: inFolder(project.folder.name, command),
  });
}

/** Only the oldest line is compared, and only with one range: releases of uv have recorded the rest in different ways. */
function pythonGaps({ project: { supported }, lock }: Facts): LockGap[] {
  const [declared] = supported;
  const [locked] = lockedPythons(lock);
  if (!declared || !locked || supported.length > 1) return [];
  if (![declared, locked].every(({ grammar, spec }) => isValidRange(grammar, spec))) return [];
  const [asked, recorded] = [declared, locked].map((one) => PYTHON_LINES.find((line) => meets(`${line}.99`, [one])));
  if (asked === undefined || recorded === undefined || asked === recorded) return [];
  return [{ clause: `it was made for Python ${locked.spec}, not ${declared.spec}`, source: () => declared.source }];
}

function siteOf(facts: Facts): InstallSite {
  const { project, lock, interpreter, layout } = facts;
  const { installer, requirements } = project;
  const ofPip = installer.name === "pip" && requirements ? installer.source.path : undefined;
  const shared = interpreter.sharesSite ? layout?.library : undefined;
  return {
    lockfile: lock?.file.name ?? ofPip ?? project.dependencies[0]?.source().path ?? project.folder.name,
    target: interpreter.venv?.name ?? shared ?? project.folder.nameOf(".venv"),
    command: installCommand(facts),
  };
}
