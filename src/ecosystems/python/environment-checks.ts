import { putFirstOnPath } from "../../machine/managers/shims.ts";
import { type Finding, fileEvidence, finding, presenceEvidence, variableEvidence } from "../../report/finding.ts";
import { type Fix, run, unset } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { installCommand, recreateCommand } from "./commands.ts";
import type { Facts } from "./facts.ts";
import { askedBy, meets } from "./pin.ts";

export function venvBroken(facts: Facts): Finding | undefined {
  const { project, interpreter, activation } = facts;
  const { venv } = interpreter;
  const { name } = project.installer;
  if (name === "uv" && activation.hasStrayFolder) return strayFolder(project.folder.nameOf(".venv"));
  if (!venv?.damage) return undefined;
  const isRemade = (name === "uv" || name === "poetry") && !venv.damage.isMoved;
  return finding("python/venv-broken", {
    state: activation.isUsed && !isRemade ? "BLOCKED" : "WARN",
    component: venv.name,
    summary: `The virtual environment ${venv.name} ${venv.damage.clause}.`,
    consequence: isRemade ? `Nothing in it runs until ${name} has made it again.` : undefined,
    evidence: [venv.damage.evidence, venv.evidence],
    fix: run(recreateCommand(facts)),
  });
}

/** The other installers keep such an environment, which makes it a version mismatch. */
export function venvOutgrown(facts: Facts): Finding | undefined {
  const { project, interpreter, request, supported } = facts;
  const { venv, venvVersion } = interpreter;
  if (project.installer.name !== "uv" || !venv || venv.damage || venvVersion === undefined || facts.contradiction)
    return undefined;
  const unmet = [...request, ...supported].find((one) => !meets(venvVersion, [one]));
  const canReplace = interpreter.isFetched || meets(interpreter.tool?.version, [...request, ...supported]);
  if (!unmet || !canReplace) return undefined;
  return finding("python/version-mismatch", {
    state: "WARN",
    component: "python",
    summary: `python is ${venvVersion} (in ${venv.name}), but ${askedBy(unmet)}.`,
    consequence:
      "uv replaces the environment at its next sync. Until then, whatever starts from it runs on the wrong Python.",
    required: unmet.spec,
    detected: venvVersion,
    evidence: [unmet.source, venv.evidence],
    hint: "Let uv make the environment again.",
    fix: run(installCommand(facts)),
  });
}

export function wrongVenvActive(facts: Facts): Finding[] {
  const { project, activation, interpreter, supported } = facts;
  const { path, own, isGone, isForeign, isUsed, shadowedBy } = activation;
  const { name } = project.installer;
  // Moving a project while its environment is active breaks both at once.
  if (path === undefined || !project.isInstallable || (isGone && interpreter.venv?.damage)) return [];
  if (isUsed && !meets(interpreter.venvVersion, supported)) return [];
  const isIgnored = name === "uv" || name === "conda" || name === "pixi" || !(isUsed || isGone);
  const evidence = [variableEvidence("VIRTUAL_ENV", path), ...(own ? [own.evidence] : [])];
  const report = (summary: string, consequence: string, extra = evidence): Finding[] => [
    finding("python/wrong-environment", {
      state: isIgnored ? "INFO" : "WARN",
      component: "VIRTUAL_ENV",
      summary,
      consequence: isIgnored ? `${name} ignores it, but a plain python or pip does not.` : consequence,
      evidence: extra,
      fix: activate(facts),
    }),
  ];
  if (isGone)
    return report(
      `VIRTUAL_ENV is ${path}, which is gone.`,
      "The shell looks activated, but python and pip are not that environment's.",
    );
  if (isForeign) {
    const whose = own ? `not this project's ${own.name}` : "another project's environment";
    return report(
      `VIRTUAL_ENV is ${path}, which is ${whose}.`,
      `${name} installs there, and the project runs on that environment's packages.`,
    );
  }
  if (shadowedBy === undefined || interpreter.venv?.damage || name !== "pip") return [];
  const summary = `VIRTUAL_ENV is ${path}, but ${shadowedBy} comes first on PATH.`;
  return report(summary, "That Python does not see the environment's packages.", [
    ...evidence,
    fileEvidence(shadowedBy),
  ]);
}

export function wrongCondaActive({
  project,
  activation,
  environment,
  condaCommand = "conda",
  os,
}: Facts): Finding | undefined {
  const { name, source } = project.installer;
  const own = name === "conda" ? project.conda?.environment : undefined;
  const active = environment("CONDA_PREFIX");
  const { isCondaHidden, condaShadowedBy } = activation;
  if (!own || isCondaHidden) return undefined;
  if (active?.value !== own.prefix) {
    const activeName = environment("CONDA_DEFAULT_ENV")?.value ?? active?.value ?? "none";
    return finding("python/wrong-environment", {
      state: active ? "WARN" : "INFO",
      component: "conda",
      summary: `${source.path} describes the conda environment ${own.name}, but ${activeName} is active.`,
      consequence: "python and pip are not that environment's, and do not see its packages.",
      evidence: [source, active?.source ?? presenceEvidence("CONDA_PREFIX", "unset")],
      fix: run(sh`${condaCommand} activate ${own.name}`, "settings"),
    });
  }
  if (condaShadowedBy === undefined) return undefined;
  return finding("python/wrong-environment", {
    component: "conda",
    summary: `The conda environment ${own.name} is active, but ${condaShadowedBy} comes first on PATH.`,
    consequence: "That Python does not see the environment's packages.",
    evidence: [active.source, fileEvidence(condaShadowedBy)],
    hint: "Put the environment first on PATH, and move conda's lines to the end of your shell's profile.",
    fix: run(os === "win32" ? undefined : putFirstOnPath(`${own.prefix}/bin`), "settings"),
  });
}

function activate({ activation: { own, isGone }, environment, os }: Facts): Fix | undefined {
  if (own && !own.damage && os !== "win32") return run(sh`. ${`${own.name}/bin/activate`}`, "settings");
  const variable = environment("VIRTUAL_ENV");
  return isGone && variable ? unset(variable) : undefined;
}

function strayFolder(name: string): Finding {
  return finding("python/venv-broken", {
    state: "BLOCKED",
    component: name,
    summary: `${name} is not empty, and is no virtual environment.`,
    consequence: "uv refuses to use it or to replace it.",
    evidence: [fileEvidence(name, "no pyvenv.cfg and no interpreter")],
    hint: "Move that folder away, and sync again.",
  });
}
