import known from "../../../rules/python.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { condaPackages } from "../../machine/managers/conda.ts";
import { type Finding, fileEvidence } from "../../report/finding.ts";
import { inFolder } from "../../report/shell.ts";
import { isValidRange, satisfies } from "../../versions/index.ts";
import { managerCommand } from "../shared/commands.ts";
import {
  type Drift,
  type InstallSite,
  type LockGap,
  lockfileBehind,
  lockGap,
  neverInstalled,
  outOfDate,
} from "../shared/dependencies.ts";
import { installCommand, isVenvUnfit, recreateCommand } from "./commands.ts";
import { lockedPythons, meets } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { PYPROJECT } from "./files.ts";
import { drifts, SEEDED } from "./install.ts";
import { type LockGraph, MAIN } from "./locked.ts";
import { isOwnPackageInstalled, isPackage } from "./own-package.ts";
import { venvRequired } from "./pip-checks.ts";
import { matchesManifest } from "./poetry-hash.ts";
import { requirementsIn } from "./pyproject.ts";
import { isOn } from "./settings.ts";

const PYTHON_LINES = Array.from({ length: 30 }, (_, minor) => `3.${minor}`);

export function dependenciesDiffer(facts: Facts): Finding | undefined {
  const { folder, installer, wanted, installed, venv, isInVenv, sharesSite, activation, basePython } = facts;
  const site = siteOf(facts);
  if (installer === "conda") return condaEnvironmentDiffers(facts);
  const mark = entryIn(known.leftByFirstInstall, installer);
  if (!installed && mark)
    return folder.has(mark) ? undefined : neverInstalled({ ...site, target: folder.nameOf(mark) });
  // An environment that is broken or someone else's has a finding of its own, whose fix installs too.
  const isUnused = venv && !isInVenv;
  if (!installed || isUnused || (activation.isForeign && activation.isUsed) || venvRequired(facts)) return undefined;
  if (isVenvUnfit(facts)) {
    // So has an unfit one, unless that finding's step is first to get another Python.
    const awaitsPython = basePython === undefined && installer !== "uv" && wanted.length > 0;
    return awaitsPython ? neverInstalled({ ...site, command: recreateCommand(facts) }) : undefined;
  }

  const absent = wanted.filter(({ name }) => !installed.has(name));
  // Packages that are shared by the whole machine say little of whether this project was ever installed.
  const isUntouched = isInVenv
    ? absent.length === wanted.length
    : absent.some(({ set }) => set === MAIN) || !sharesSite;
  if (wanted.length > 0 && isUntouched) return neverInstalled(site);
  return outOfDate(site, drifts(facts)) ?? ownPackageMissing(facts, site);
}

/** Where no dependency shows that the install is still to come. Pure Python also runs in place once they are there. */
function ownPackageMissing(facts: Facts, site: InstallSite): Finding | undefined {
  const { installer, extension, wanted, isInVenv } = facts;
  if (installer !== "pip" || isOwnPackageInstalled(facts)) return undefined;
  if (!extension && (wanted.length > 0 || isInVenv || !isPackage(facts))) return undefined;
  const summary = `The package in ${facts.source.path} is not installed yet.`;
  return { ...neverInstalled(site), summary, hint: "Install the project's own package." };
}

function condaEnvironmentDiffers(facts: Facts): Finding | undefined {
  const { conda, folder, installed, layout, machine } = facts;
  if (!conda) return undefined;
  const target = conda.environment?.prefix ?? conda.name ?? "the conda environment";
  const site = { lockfile: folder.nameOf(conda.file), target, command: installCommand(facts) };
  const present = conda.environment && condaPackages(conda.environment.prefix, machine);
  if (!present) return neverInstalled(site);
  // Python and pip have findings of their own, and a name such as __cuda stands for a part of the machine.
  const specs = conda.specs.filter(({ name }) => name !== "python" && name !== "pip" && !name.startsWith("__"));
  const ofConda = specs.flatMap(({ name, range, spec }): Drift[] => {
    const version = present.get(name) ?? installed?.get(name);
    const fits = version !== undefined && (range === "" || satisfies("conda", range, version) !== false);
    return fits ? [] : [{ name, wanted: spec || "(any version)", installed: version }];
  });
  return outOfDate(site, [...ofConda, ...(layout ? drifts(facts) : [])]);
}

export function lockfileLags(facts: Facts): Finding | undefined {
  const { folder, installer, pyproject, lock, graph, settings, os } = facts;
  const isFresh = installer === "poetry" && lock && pyproject ? matchesManifest(lock, pyproject) : undefined;
  if (!lock || !graph || isFresh) return undefined;
  const inManifest = (clause: string, excerpt: string): LockGap => ({
    clause,
    source: () => fileEvidence(folder.nameOf(PYPROJECT), excerpt),
  });
  const gaps = [
    ...dependencyGaps(facts, graph),
    ...graph.leftovers().map((one) => inManifest(`${one} is locked, but no longer asked for`, `does not name ${one}`)),
    ...pythonGaps(facts),
  ];
  if (gaps.length === 0 && isFresh === false) {
    const excerpt = `its digest is not the content-hash of ${lock.file.name}`;
    gaps.push(inManifest("the dependencies there have changed since it was made", excerpt));
  }
  // UV_LOCKED stops `uv lock` as well.
  const isEnforced = installer === "uv" && isOn(settings("locked"));
  const consequence = `${installer} refuses to install from it${isEnforced ? ", since UV_LOCKED is set" : ""}.`;
  return lockfileBehind({
    lockfile: lock.file.name,
    gaps,
    ...((installer === "poetry" || isEnforced) && { state: "BLOCKED", consequence }),
    command: inFolder(folder.name, managerCommand(installer, isEnforced && os !== "win32" ? "lockFrozen" : "lock")),
  });
}

function dependencyGaps({ pyproject, dependencies }: Facts, { packages }: LockGraph): LockGap[] {
  const overrides = pyproject?.get("tool", "uv", "override-dependencies");
  const overridden = new Set((overrides ? requirementsIn(overrides, "main") : []).map((one) => one.name));
  return dependencies.flatMap(({ name, range, grammar, marker, source }) => {
    const locked = packages.get(name) ?? [];
    const isExempt = locked.length > 0 ? locked.some(({ isLocal }) => isLocal) : SEEDED.includes(name);
    // A marker may rule a dependency out for every Python that was locked for.
    if (marker !== undefined || overridden.has(name) || isExempt) return [];
    const versions = locked.map(({ version = "" }) => version);
    const clause = lockGap(name, range, grammar, versions);
    return clause === undefined ? [] : { clause, source };
  });
}

/** Only the oldest line is compared, and only with one range: releases of uv have recorded the rest in different ways. */
function pythonGaps({ declared: ranges, lock }: Facts): LockGap[] {
  const [declared] = ranges;
  const [locked] = lockedPythons(lock);
  if (!declared || !locked || ranges.length > 1) return [];
  if (![declared, locked].every(({ grammar, spec }) => isValidRange(grammar, spec))) return [];
  const [asked, recorded] = [declared, locked].map((one) => PYTHON_LINES.find((line) => meets(`${line}.99`, [one])));
  if (asked === undefined || recorded === undefined || asked === recorded) return [];
  return [{ clause: `it was made for Python ${locked.spec}, not ${declared.spec}`, source: () => declared.source }];
}

function siteOf(facts: Facts): InstallSite {
  const { folder, installer, source, requirements, dependencies, lock, venv, sharesSite, layout } = facts;
  const ofPip = installer === "pip" && requirements ? source.path : undefined;
  return {
    lockfile: lock?.file.name ?? ofPip ?? dependencies[0]?.source().path ?? source.path ?? folder.name,
    target: venv?.name ?? (sharesSite ? layout?.library : undefined) ?? folder.nameOf(".venv"),
    command: installCommand(facts),
  };
}
