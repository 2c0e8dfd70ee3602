import { unique } from "../../collections.ts";
import { blocks, LISTED, type Outcome, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { type Remedy, run, runIn, unset } from "../../report/fix.ts";
import { labelOf } from "../../report/setting.ts";
import { tools } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { managerCommand } from "../shared/commands.ts";
import type { Bound } from "./bounds.ts";
import { installCommand, recreateCommand } from "./commands.ts";
import {
  askedBy,
  type Declaration,
  declarationAt,
  lockedPythons,
  meets,
  PRERELEASE,
  parsePin,
  pipfilePythons,
} from "./declarations.ts";
import { type Facts, hasOtherIndex } from "./facts.ts";

const OF_OTHER_FILE = warns("The environment was made from another version of that file.");

/** Every declared Python, each held to the interpreter as hard as the project's installer holds it. */
export function pythonNeeds(facts: Facts): Need[] {
  const { python, label, venv, isInVenv, isFetched, lock, declared, supported, request, pinFile, pipfile } = facts;
  const copy = python && label ? { tool: python, label, evidence: isInVenv ? venv?.evidence : undefined } : undefined;
  const base = { anyOf: tools("python"), ifAbsent: stateIfAbsent(facts), copy, remedy: remedyOf(facts) };
  const isPrerelease = PRERELEASE.test(python?.version ?? "");
  const isSettled = (one: Declaration): boolean =>
    isFetched || facts.contradiction !== undefined || (isPrerelease && meets(python?.version, [one]));
  const need = (one: Declaration, outcome: Outcome): Need => {
    const { source, spec, grammar, range } = one;
    const held = isSettled(one) ? { implied: outcome.implied, ...LISTED } : outcome;
    return { ...base, source, constraint: { spec, grammar, range, ...held } };
  };
  const isRequested = ({ source }: Declaration): boolean =>
    request.some((one) => one.source.path === source.path && one.source.line === source.line);
  const pins = [...pinFile.pins, ...pipfilePythons(pipfile)];
  return [
    { ...base, source: facts.source },
    ...supported.map((one) => need(one, supportOutcome(facts))),
    ...(declared.length > 0 ? lockedPythons(lock) : []).map((one) => need(one, LISTED)),
    ...request.map((one) => need(one, requestOutcome(facts, one))),
    ...pins.filter((one) => !isRequested(one)).map((one) => need(one, pinOutcome(facts, one))),
    ...condaPythons(facts).map((one) => need(one, facts.installer === "conda" ? OF_OTHER_FILE : LISTED)),
    ...declaredElsewhere(facts).map((one) => need(one, LISTED)),
    ...facts.bounds.flatMap((one) => (one.isOutOfReach ? [] : need(one, boundOutcome(facts, one)))),
  ];
}

/** uv refuses a request outside `requires-python`, whatever is installed. */
export function requestAgainstProject(facts: Facts): Finding | undefined {
  const [request] = facts.request;
  const supported = facts.contradiction;
  if (!request || !supported) return undefined;
  const variable = request.source.source === "env" ? facts.machine.env.setting("UV_PYTHON") : undefined;
  return finding("project/conflicting-requirements", {
    state: "BLOCKED",
    component: "python",
    summary: `No python satisfies both: ${askedBy(request)}, and ${askedBy(supported)}.`,
    consequence: "uv refuses to install or run the project.",
    required: supported.spec,
    evidence: [request.source, supported.source],
    fix: variable && unset(variable),
  });
}

export function pythonToDownload(facts: Facts): Finding | undefined {
  const { installer, isFetched, hasUv, supported, request, contradiction } = facts;
  if (installer !== "uv" || !isFetched || !hasUv || contradiction) return undefined;
  const wanted = [...request, ...supported].filter(({ range }) => range !== null);
  const reason =
    wanted.length === 0 ? "There is no Python here" : `No Python here fits: ${listed(unique(wanted.map(askedBy)), 2)}`;
  return finding("tool/will-download", {
    component: "python",
    summary: `${reason}. uv will download one.`,
    required: wanted[0]?.spec,
    evidence: [...wanted.map(({ source }) => source), facts.source],
  });
}

function stateIfAbsent(facts: Facts): State {
  const { installer, python, isFetched, downloadsOff, isInstallable, pinFile, hasUv, folder } = facts;
  // uv passes over a Python that does not work, such as a shim that lacks its version.
  if (isFetched || (installer === "uv" && !downloadsOff)) return "PASS";
  if (installer === "pip" && hasUv) return python ? "BLOCKED" : "INFO";
  if (isInstallable) return "BLOCKED";
  if (pinFile.pins.length === 0) return "PASS";
  const hasOtherBuild = facts.project.subprojects.some(
    (one) => one.ecosystem !== "python" && one.folder.path === folder.path,
  );
  return hasOtherBuild ? "WARN" : "BLOCKED";
}

function supportOutcome({ installer, downloadsOff }: Facts): Outcome {
  const who = installer === "conda" ? "pip" : installer;
  const why = downloadsOff ? `: ${labelOf(downloadsOff)} keeps it from downloading a Python` : "";
  return { ...blocks(`${who} refuses to install the project${why}.`), ifInvalid: who === "pip" ? "WARN" : "BLOCKED" };
}

function requestOutcome(facts: Facts, request: Declaration): Outcome {
  const implied = request.source.source === "env" ? askedBy(request) : undefined;
  if (facts.installer === "pipenv" && facts.isInVenv) {
    return warns("Pipenv warns, and goes on with the environment that it has.");
  }
  return { ...supportOutcome(facts), ifInvalid: "UNKNOWN", implied };
}

/** Any line of the file will do, since pyenv takes the later ones as fallbacks. */
function pinOutcome({ installer, python, pinFile: { pins, hasBom }, request }: Facts, pin: Declaration): Outcome {
  const chosen = pins.find((one) => meets(python?.version, [one])) ?? pins[0];
  if (pin !== chosen || installer === "conda") return LISTED;
  if (installer === "uv" && request.length > 0) return warns("UV_PYTHON overrides that file.");
  if (hasBom) return warns("The file starts with a byte order mark, which uv and pyenv take for part of the version.");
  return warns(`${installer} does not read that file, and goes on with this Python.`);
}

export function boundOutcome(facts: Facts, { release, implied, stopsBefore, isFailure }: Bound): Outcome {
  if (isFailure)
    return { ...warns("That release fails to install or to load. Use an older Python, or a later release."), implied };
  const hasSource = release.wheels?.hasSource ?? (!release.row.hasNoSource || hasOtherIndex(facts));
  const rule = stopsBefore === undefined ? undefined : "python/no-wheel";
  if (rule && hasSource) return { ifUnmet: "WARN", implied, rule };
  return { ...blocks(`${facts.installer} finds nothing to install, and stops.`), implied, rule };
}

function condaPythons({ conda }: Facts): Declaration[] {
  return (conda?.specs ?? [])
    .filter(({ name, spec }) => name === "python" && spec !== "")
    .map(({ spec, range, field }) => ({ spec, range, grammar: "conda", source: field.evidence() }));
}

/** Pythons that bind nothing here: a host's, or one that pixi brings. */
function declaredElsewhere({ folder, pyproject }: Facts): Declaration[] {
  const runtime = folder.text("runtime.txt", { isHint: true });
  const version = /^python-([\d.]+)/.exec(runtime?.text ?? "")?.[1];
  const pixi = folder.toml("pixi.toml") ?? pyproject?.get("tool", "pixi");
  return [
    ...(runtime && version ? [parsePin(version, runtime.evidence(1, `python-${version}`))] : []),
    ...declarationAt(pixi?.get("dependencies", "python"), "conda"),
  ];
}

/** An environment keeps its Python, so switching the one on PATH would mend nothing. */
function remedyOf(facts: Facts): Remedy | undefined {
  const { installer, folder, venv, isInVenv, downloadsOff, basePython, request, supported, activation } = facts;
  if (installer === "conda") return { hint: "Update the environment.", fix: run(installCommand(facts), "toolchains") };
  if (downloadsOff) {
    const version = request[0]?.range ?? supported[0]?.range ?? undefined;
    const command = downloadsOff.value === "manual" ? managerCommand("uv", "installPython", { version }) : undefined;
    const hint = `Install a Python that the project accepts, or change ${labelOf(downloadsOff)}.`;
    return { hint, fix: run(command, "toolchains") };
  }
  if (activation.isForeign && activation.isUsed)
    return { hint: "Deactivate the environment in VIRTUAL_ENV, which is not this project's." };
  const limits = facts.bounds.flatMap(({ stopsBefore, isOutOfReach }) => (isOutOfReach ? [] : (stopsBefore ?? [])));
  if (installer === "uv" && limits.length > 0) {
    const version = `3.${Math.min(...limits.map((limit) => Number(limit.slice(2)))) - 1}`;
    const command = managerCommand("uv", "usePython", { version });
    return { hint: `Have uv use Python ${version}.`, fix: runIn(folder, command, "toolchains") };
  }
  if (isInVenv && basePython !== undefined)
    return {
      hint: `Make ${venv?.name} again, with a Python that the project accepts.`,
      fix: run(recreateCommand(facts)),
    };
  if (installer !== "pip" || !/\d\.\d+$/.test(basePython ?? "")) return undefined;
  const command = managerCommand("pip", "create", { python: basePython, place: ".venv" });
  return { hint: `Make a virtual environment with ${basePython}.`, fix: runIn(folder, command, "toolchains") };
}
