import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import { isVariable, labelOf, type Setting } from "../../report/setting.ts";
import type { State } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import type { ToolSettings } from "../ecosystem.ts";
import type { Facts } from "./facts.ts";
import { stillToInstall } from "./packages.ts";
import { STRAY_LINE } from "./settings.ts";

/** Who heeds the rows of `rules/settings/python.json` here. */
export function toolSettings({
  project,
  interpreter: { venv, isInVenv },
  pip,
  settings,
  environment,
}: Facts): ToolSettings {
  const { name } = project.installer;
  if (!project.isInstallable) return {};
  const inVenv = isInVenv ? pip?.settings : undefined;
  return {
    "python-requests": name === "uv" || name === "pixi" ? undefined : environment,
    uv: name === "uv" ? settings : undefined,
    poetry: name === "poetry" ? settings : undefined,
    pip: pip?.settings,
    "pip-in-venv": inVenv,
    "pip-in-isolated-venv": venv?.seesSystemPackages || venv?.isMadeByUv ? undefined : inVenv,
  };
}

export function settingsDoHarm({ variables, project, interpreter: { tool }, pip, packages, hasUv }: Facts): Finding[] {
  if (!project.isInstallable && project.pinFile.pins.length === 0) return [];
  const { emptyHome, foreignPath, socksProxy } = variables;
  const stray = pip?.settings(STRAY_LINE);
  const found: Finding[] = [];
  function report(setting: Setting, state: State, clause: string, consequence: string): void {
    const summary = `${labelOf(setting)} ${clause}.`;
    const component = isVariable(setting) ? setting.name : "pip";
    const evidence = [setting.source];
    found.push(
      finding("python/harmful-setting", { state, component, summary, consequence, evidence, fix: unset(setting) }),
    );
  }

  if (emptyHome) {
    const clause = `is ${emptyHome.value}, which holds no standard library for Python ${tool?.version}`;
    report(emptyHome, "BLOCKED", clause, `Python stops as it starts, with "No module named 'encodings'".`);
  }
  if (foreignPath) {
    const { setting, entry, line, isStandardLibrary } = foreignPath;
    const clause = `holds ${entry}, which belongs to Python ${line}, but python is ${tool?.version}`;
    const consequence = "Its modules are imported before the project's own, and compiled ones fail to load.";
    report(setting, isStandardLibrary ? "BLOCKED" : "WARN", clause, consequence);
  }
  if (stray)
    report(stray, "BLOCKED", "stands before any section, such as [global]", "pip cannot load its configuration.");
  const willDownload = pip && !hasUv && !pip.settings("proxy") && stillToInstall(packages).length > 0;
  if (socksProxy && willDownload && !packages.installed?.has("pysocks")) {
    // Another index may be one that NO_PROXY exempts.
    const state = pip.settings("index-url") ? "WARN" : "BLOCKED";
    const consequence = 'pip stops with "Missing dependencies for SOCKS support".';
    report(socksProxy, state, "names a SOCKS proxy, and PySocks is not installed", consequence);
  }
  return found;
}

/** Installers build with setuptools, which brings a distutils of its own unless it is told not to. */
export function distutilsRefused({
  project,
  interpreter: { tool },
  variables: { distutils },
}: Facts): Finding | undefined {
  const { folder, installer, requirements } = project;
  const isGone = tool?.version && satisfies("minimum", "3.12", tool.version);
  if (distutils?.value !== "stdlib" || !isGone || !folder.has("setup.py")) return undefined;
  return finding("python/distutils-removed", {
    state: installer.name === "pip" && !requirements ? "BLOCKED" : "WARN",
    component: distutils.name,
    summary: `${distutils.name}=stdlib has setuptools take distutils from Python ${tool.version}, which has none.`,
    consequence: "Every build with setuptools fails.",
    evidence: [distutils.source, fileEvidence(folder.nameOf("setup.py")), tool.evidence],
    fix: unset(distutils),
  });
}
