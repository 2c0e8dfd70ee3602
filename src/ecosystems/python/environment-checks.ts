import { condaBin, condaCommand } from "../../machine/managers/conda.ts";
import { putFirstOnPath } from "../../machine/managers/shims.ts";
import { type Finding, fileEvidence, finding, presenceEvidence } from "../../report/finding.ts";
import { run, unset } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";
import { managerCommand } from "../shared/commands.ts";
import { pythonAheadOf } from "./activation.ts";
import { installCommand, recreateCommand } from "./commands.ts";
import { askedBy, meets } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { ownVenv } from "./find-venv.ts";
import { bringsAll } from "./installer.ts";

const SHADOWED = "That Python does not see the environment's packages.";

export function venvBroken(facts: Facts): Finding | undefined {
  const { installer, venv, activation } = facts;
  const stray = installer === "uv" ? strayFolder(facts) : undefined;
  if (stray || !venv?.damage) return stray;
  const isRemade = (installer === "uv" || installer === "poetry") && !venv.damage.isMoved;
  return finding("python/venv-broken", {
    state: activation.isUsed && !isRemade ? "BLOCKED" : "WARN",
    component: venv.name,
    summary: `The virtual environment ${venv.name} ${venv.damage.clause}.`,
    consequence: isRemade ? `Nothing in it runs until ${installer} has made it again.` : undefined,
    evidence: [venv.damage.evidence, venv.evidence],
    fix: run(recreateCommand(facts)),
  });
}

function strayFolder({ folder, machine }: Facts): Finding | undefined {
  const names = machine.env.get("UV_PROJECT_ENVIRONMENT") ? [] : folder.at(".venv").names();
  if (names.length === 0 || names.some((name) => /^(?:pyvenv\.cfg|bin|Scripts|python\.exe)$/.test(name)))
    return undefined;
  const name = folder.nameOf(".venv");
  return finding("python/venv-broken", {
    state: "BLOCKED",
    component: name,
    summary: `${name} is not empty, and is no virtual environment.`,
    consequence: "uv refuses to use it or to replace it.",
    evidence: [fileEvidence(name, "no pyvenv.cfg and no interpreter")],
    hint: "Move that folder away, and sync again.",
  });
}

/** The other installers keep such an environment, which makes it a version mismatch. */
export function venvOutgrown(facts: Facts): Finding | undefined {
  const { installer, python, isFetched, venv, venvVersion, request, supported, contradiction } = facts;
  if (installer !== "uv" || !venv || venv.damage || venvVersion === undefined || contradiction) return undefined;
  const unmet = [...request, ...supported].find((one) => !meets(venvVersion, [one]));
  const canReplace = isFetched || meets(python?.version, [...request, ...supported]);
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

export function wrongVenvActive(facts: Facts): Finding | undefined {
  const { installer, isInstallable, venv, venvVersion, supported, machine, os } = facts;
  const { isGone, isForeign, isUsed, shadowedBy } = facts.activation;
  const variable = machine.env.setting("VIRTUAL_ENV");
  // Moving a project while its environment is active breaks both at once.
  if (!variable || !isInstallable || (isGone && venv?.damage)) return undefined;
  if (isUsed && !meets(venvVersion, supported)) return undefined;

  const own = ownVenv(facts);
  const script = own && !own.damage && os !== "win32" ? `${own.name}/bin/activate` : undefined;
  const isIgnored = installer === "uv" || bringsAll(installer) || !(isUsed || isGone);
  const report = (clause: string, consequence: string, ...evidence: Evidence[]): Finding =>
    finding("python/wrong-environment", {
      state: isIgnored ? "INFO" : "WARN",
      component: variable.name,
      summary: `VIRTUAL_ENV is ${variable.value}, ${clause}.`,
      consequence: isIgnored ? `${installer} ignores it, but a plain python or pip does not.` : consequence,
      evidence: [variable.source, ...(own ? [own.evidence] : []), ...evidence],
      fix: isGone && !script ? unset(variable) : run(managerCommand("pip", "activate", { script }), "settings"),
    });
  if (isGone)
    return report("which is gone", "The shell looks activated, but python and pip are not that environment's.");
  if (isForeign) {
    const whose = own ? `not this project's ${own.name}` : "another project's environment";
    return report(
      `which is ${whose}`,
      `${installer} installs there, and the project runs on that environment's packages.`,
    );
  }
  if (shadowedBy === undefined || venv?.damage || installer !== "pip") return undefined;
  return report(`but ${shadowedBy} comes first on PATH`, SHADOWED, fileEvidence(shadowedBy));
}

export function wrongCondaActive({ installer, source, conda, machine, os }: Facts): Finding | undefined {
  const { env } = machine;
  const own = installer === "conda" ? conda?.environment : undefined;
  // Over MCP, what the user's shell has activated may not have been passed on.
  if (!own || env.presence("CONDA_PREFIX") === "unknown") return undefined;
  const active = env.setting("CONDA_PREFIX");
  if (active?.value !== own.prefix) {
    const activeName = env.get("CONDA_DEFAULT_ENV") ?? active?.value ?? "none";
    const program = condaCommand(machine) ?? "conda";
    return finding("python/wrong-environment", {
      state: active ? "WARN" : "INFO",
      component: "conda",
      summary: `${source.path} describes the conda environment ${own.name}, but ${activeName} is active.`,
      consequence: "python and pip are not that environment's, and do not see its packages.",
      evidence: [source, active?.source ?? presenceEvidence("CONDA_PREFIX", "unset")],
      fix: run(managerCommand("conda", "activate", { program, name: own.name }), "settings"),
    });
  }
  const shadowedBy = pythonAheadOf(condaBin(own.prefix, machine), machine);
  if (shadowedBy === undefined) return undefined;
  return finding("python/wrong-environment", {
    component: "conda",
    summary: `The conda environment ${own.name} is active, but ${shadowedBy} comes first on PATH.`,
    consequence: SHADOWED,
    evidence: [active.source, fileEvidence(shadowedBy)],
    hint: "Put the environment first on PATH, and move conda's lines to the end of your shell's profile.",
    fix: run(os === "win32" ? undefined : putFirstOnPath(`${own.prefix}/bin`), "settings"),
  });
}
