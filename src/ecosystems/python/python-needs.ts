import { unique } from "../../collections.ts";
import type { Outcome } from "../../needs/declared.ts";
import { blocks, LISTED, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { run, runIn, unset } from "../../report/fix.ts";
import { labelOf } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import { tools } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { Bound } from "./bounds.ts";
import { installCommand, recreateCommand } from "./commands.ts";
import type { Facts } from "./facts.ts";
import { pipfilePythons } from "./interpreter.ts";
import { lockedPythons } from "./lockfile.ts";
import { askedBy, type Declaration, meets, PRERELEASE } from "./pin.ts";

/** Every declared Python, each held to the interpreter as hard as the project's installer holds it. */
export function pythonNeeds(facts: Facts): Need[] {
  const { project, interpreter, lock, supported, request } = facts;
  const { tool, label, venv } = interpreter;
  const base = {
    anyOf: tools("python"),
    ifAbsent: stateIfAbsent(facts),
    copy:
      tool && label !== undefined
        ? { tool, label, evidence: interpreter.isInVenv ? venv?.evidence : undefined }
        : undefined,
    remedy: remedyOf(facts),
  };
  const isPrerelease = PRERELEASE.test(tool?.version ?? "");
  const isSettled = (one: Declaration): boolean =>
    interpreter.isFetched || facts.contradiction !== undefined || (isPrerelease && meets(tool?.version, [one]));
  const need = (one: Declaration, outcome: Outcome): Need => {
    const { source, spec, grammar, range } = one;
    const held = isSettled(one) ? { implied: outcome.implied, ...LISTED } : outcome;
    return { ...base, source, constraint: { spec, grammar, range, ...held } };
  };
  const isRequested = ({ source }: Declaration): boolean =>
    request.some((one) => one.source.path === source.path && one.source.line === source.line);
  const pins = [...project.pinFile.pins, ...pipfilePythons(project.pipfile)];
  return [
    { ...base, source: project.installer.source },
    ...supported.map((one) => need(one, supportOutcome(facts))),
    ...(project.supported.length > 0 ? lockedPythons(lock) : []).map((one) => need(one, LISTED)),
    ...request.map((one) => need(one, requestOutcome(facts, one))),
    ...pins.filter((one) => !isRequested(one)).map((one) => need(one, pinOutcome(facts, one))),
    ...condaPythons(facts).map((one) => need(one, condaOutcome(facts))),
    ...project.elsewhere.map((one) => need(one, LISTED)),
    ...facts.bounds.flatMap((one) => (one.isOutOfReach ? [] : need(one, boundOutcome(facts, one)))),
  ];
}

/** uv refuses a request outside `requires-python`, whatever is installed. */
export function requestAgainstProject(facts: Facts): Finding | undefined {
  const [request, supported] = facts.contradiction ?? [];
  if (!request || !supported) return undefined;
  const variable = request.source.source === "env" ? facts.environment("UV_PYTHON") : undefined;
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
  const { project, interpreter, supported, request } = facts;
  if (project.installer.name !== "uv" || !interpreter.isFetched || !facts.hasUv || facts.contradiction)
    return undefined;
  const wanted = [...request, ...supported].filter(({ range }) => range !== null);
  const reason =
    wanted.length === 0 ? "There is no Python here" : `No Python here fits: ${listed(unique(wanted.map(askedBy)), 2)}`;
  return finding("tool/will-download", {
    component: "python",
    summary: `${reason}. uv will download one.`,
    required: wanted[0]?.spec,
    evidence: [...wanted.map(({ source }) => source), project.installer.source],
  });
}

function stateIfAbsent({ project, interpreter, hasUv, hasOtherBuild }: Facts): State {
  // uv passes over a Python that does not work, such as a shim that lacks its version.
  if (interpreter.isFetched || (project.installer.name === "uv" && !interpreter.downloadsOff)) return "PASS";
  if (project.installer.name === "pip" && hasUv) return interpreter.tool ? "BLOCKED" : "INFO";
  if (project.isInstallable) return "BLOCKED";
  if (project.pinFile.pins.length === 0) return "PASS";
  return hasOtherBuild ? "WARN" : "BLOCKED";
}

function supportOutcome({ project, interpreter }: Facts): Outcome {
  const { name } = project.installer;
  const refusal = `${name === "conda" ? "pip" : name} refuses to install the project`;
  const { downloadsOff } = interpreter;
  const consequence = downloadsOff
    ? `${refusal}: ${labelOf(downloadsOff)} keeps it from downloading a Python.`
    : `${refusal}.`;
  return { ifUnmet: "BLOCKED", consequence, ifInvalid: name === "pip" || name === "conda" ? "WARN" : "BLOCKED" };
}

function requestOutcome(facts: Facts, request: Declaration): Outcome {
  const implied = request.source.source === "env" ? askedBy(request) : undefined;
  if (facts.project.installer.name === "pipenv" && facts.interpreter.isInVenv) {
    return warns("Pipenv warns, and goes on with the environment that it has.");
  }
  return { ...supportOutcome(facts), ifInvalid: "UNKNOWN", implied };
}

/** Any line of the file will do, since pyenv takes the later ones as fallbacks. */
function pinOutcome(facts: Facts, pin: Declaration): Outcome {
  const { project, interpreter } = facts;
  const { pinFile, installer } = project;
  const isMet = (one: Declaration): boolean => meets(interpreter.tool?.version, [one]);
  if (pin !== (pinFile.pins.find(isMet) ?? pinFile.pins[0]) || installer.name === "conda") return LISTED;
  return warns(whyPinIsIgnored(facts));
}

function whyPinIsIgnored({ project: { installer, pinFile }, request }: Facts): string {
  if (installer.name === "uv" && request.length > 0) return "UV_PYTHON overrides that file.";
  if (pinFile.hasBom) return "The file starts with a byte order mark, which uv and pyenv take for part of the version.";
  return `${installer.name} does not read that file, and goes on with this Python.`;
}

export function boundOutcome({ project, hasOtherIndex }: Facts, { release, implied, stopsBefore }: Bound): Outcome {
  const hasSource = release.wheels?.hasSource ?? (!release.row.hasNoSource || hasOtherIndex);
  const rule = stopsBefore === undefined ? undefined : "python/no-wheel";
  if (rule && hasSource) return { ifUnmet: "WARN", implied, rule };
  return { ...blocks(`${project.installer.name} finds nothing to install, and stops.`), implied, rule };
}

function condaPythons({ project }: Facts): Declaration[] {
  return (project.conda?.specs ?? [])
    .filter(({ name, spec }) => name === "python" && spec !== "")
    .map(({ spec, range, field }) => ({ spec, range, grammar: "conda", source: field.evidence() }));
}

function condaOutcome({ project }: Facts): Outcome {
  if (project.installer.name !== "conda") return LISTED;
  return warns("The environment was made from another version of that file.");
}

/** An environment keeps its Python, so switching the one on PATH would mend nothing. */
function remedyOf(facts: Facts): Need["remedy"] {
  const { project, interpreter, basePython, request } = facts;
  const { installer, folder } = project;
  if (installer.name === "conda")
    return { hint: "Update the environment.", fix: run(installCommand(facts), "toolchains") };
  if (interpreter.downloadsOff) {
    const version = request[0]?.range ?? facts.supported[0]?.range ?? undefined;
    const command = interpreter.downloadsOff.value === "manual" ? sh`uv python install ${version}` : undefined;
    return {
      hint: `Install a Python that the project accepts, or change ${labelOf(interpreter.downloadsOff)}.`,
      fix: run(command, "toolchains"),
    };
  }
  if (facts.activation.isForeign && facts.activation.isUsed) {
    return { hint: "Deactivate the environment in VIRTUAL_ENV, which is not this project's." };
  }
  const limits = facts.bounds.flatMap(({ stopsBefore, isOutOfReach }) => (isOutOfReach ? [] : (stopsBefore ?? [])));
  if (installer.name === "uv" && limits.length > 0) {
    const line = `3.${Math.min(...limits.map((limit) => Number(limit.slice(2)))) - 1}`;
    return {
      hint: `Have uv use Python ${line}.`,
      fix: runIn(folder, sh`uv sync --python ${line}`, "toolchains"),
    };
  }
  if (interpreter.isInVenv && basePython !== undefined) {
    const hint = `Make ${interpreter.venv?.name} again, with a Python that the project accepts.`;
    return { hint, fix: run(recreateCommand(facts)) };
  }
  if (installer.name !== "pip" || basePython === undefined || !/\d\.\d+$/.test(basePython)) return undefined;
  return {
    hint: `Make a virtual environment with ${basePython}.`,
    fix: runIn(folder, sh`${basePython} -m venv .venv`, "toolchains"),
  };
}
