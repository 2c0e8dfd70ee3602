// The settings whose harm depends on more than their value, which no row of `rules/settings/` can tell.

import known from "../../../rules/python.json" with { type: "json" };
import { firstFound } from "../../collections.ts";
import { libraryIn } from "../../machine/python/layout.ts";
import { inEnvironment } from "../../project/settings.ts";
import {
  type Finding,
  type Findings,
  fileEvidence,
  finding,
  presenceEvidence,
  settingFinding,
} from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import { isVariable, labelOf, type Setting } from "../../report/setting.ts";
import type { State } from "../../report/types.ts";
import { releaseLine } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import type { ToolSettings } from "../ecosystem.ts";
import type { Facts } from "./facts.ts";
import { STRAY_LINE } from "./settings.ts";

const VERSIONED_FOLDER = /python[\\/]?(\d)\.?(\d{1,2})(?=[\\/]|$)/i;
/** For an HTTPS address, the one that wins first. */
const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

/** Who heeds the rows of `rules/settings/python.json` here. */
export function toolSettings(facts: Facts): ToolSettings {
  const { installer, isInstallable, venv, isInVenv, pip, settings, machine } = facts;
  if (!isInstallable) return {};
  const inVenv = isInVenv ? pip?.settings : undefined;
  return {
    "python-requests": installer === "uv" || installer === "pixi" ? undefined : inEnvironment(machine),
    uv: installer === "uv" ? settings : undefined,
    poetry: installer === "poetry" ? settings : undefined,
    pip: pip?.settings,
    "pip-in-venv": inVenv,
    "pip-in-isolated-venv": venv?.seesSystemPackages || venv?.isMadeByUv ? undefined : inVenv,
  };
}

export function settingsDoHarm(facts: Facts): Findings {
  if (!facts.isInstallable && facts.pinFile.pins.length === 0) return [];
  return [emptyHome, foreignPath, strayPipLine, socksProxy].map((check) => check(facts));
}

function harmful(setting: Setting, state: State, clause: string, consequence: string): Finding {
  const summary = `${labelOf(setting)} ${clause}.`;
  const component = isVariable(setting) ? setting.name : "pip";
  return settingFinding("python/harmful-setting", setting, clause, { state, component, summary, consequence });
}

export function emptyHome({ python, machine }: Facts): Finding | undefined {
  const { disk, env } = machine;
  const home = env.setting("PYTHONHOME");
  if (!home || !python?.version) return undefined;
  const line = releaseLine(python.version);
  const [prefix = ""] = home.value.split(disk.path.delimiter);
  const zip = `python${line.replace(".", "")}.zip`;
  const signs = [zip, `lib/${zip}`, `lib/python${line}/encodings`];
  if (libraryIn(prefix, line, machine) || signs.some((sign) => disk.stat(disk.path.join(prefix, sign))))
    return undefined;
  const clause = `is ${home.value}, which holds no standard library for Python ${python.version}`;
  return harmful(home, "BLOCKED", clause, `Python stops as it starts, with "No module named 'encodings'".`);
}

/** The first entry of PYTHONPATH that belongs to another line of Python. */
function foreignPath({ python, machine: { disk, env } }: Facts): Finding | undefined {
  const setting = env.setting("PYTHONPATH");
  if (!setting || !python?.version) return undefined;
  const ownLine = releaseLine(python.version);
  return firstFound(setting.value.split(disk.path.delimiter), (entry) => {
    const line = VERSIONED_FOLDER.exec(entry)?.slice(1).join(".");
    if (line === undefined || line === ownLine || !disk.isFolder(entry)) return undefined;
    const isStandardLibrary = disk.isFile(disk.path.join(entry, "os.py"));
    const clause = `holds ${entry}, which belongs to Python ${line}, but python is ${python.version}`;
    const consequence = "Its modules are imported before the project's own, and compiled ones fail to load.";
    return harmful(setting, isStandardLibrary ? "BLOCKED" : "WARN", clause, consequence);
  });
}

function strayPipLine({ pip }: Facts): Finding | undefined {
  const stray = pip?.settings(STRAY_LINE);
  const clause = "stands before any section, such as [global]";
  return stray && harmful(stray, "BLOCKED", clause, "pip cannot load its configuration.");
}

function socksProxy({ pip, hasUv, due, installed, machine: { env } }: Facts): Finding | undefined {
  const name = PROXY_VARIABLES.find((one) => env.get(one)) ?? "";
  const willDownload = pip && !hasUv && !pip.settings("proxy") && due.length > 0;
  if (!willDownload || !/^socks/i.test(env.get(name) ?? "") || installed?.has("pysocks")) return undefined;
  // Its value may hold a password.
  const proxy = { name, value: "", source: presenceEvidence(name, "set") };
  // Another index may be one that NO_PROXY exempts.
  const state = pip.settings("index-url") ? "WARN" : "BLOCKED";
  const consequence = 'pip stops with "Missing dependencies for SOCKS support".';
  return harmful(proxy, state, "names a SOCKS proxy, and PySocks is not installed", consequence);
}

/** Installers build with setuptools, which brings a distutils of its own unless it is told not to. */
export function distutilsRefused({ folder, installer, requirements, python, machine }: Facts): Finding | undefined {
  const distutils = machine.env.setting("SETUPTOOLS_USE_DISTUTILS");
  const isGone = python?.version && satisfies("minimum", known.removedModules.distutils.in, python.version);
  if (distutils?.value !== "stdlib" || !isGone || !folder.has("setup.py")) return undefined;
  return finding("python/distutils-removed", {
    state: installer === "pip" && !requirements ? "BLOCKED" : "WARN",
    component: distutils.name,
    summary: `${distutils.name}=stdlib has setuptools take distutils from Python ${python.version}, which has none.`,
    consequence: "Every build with setuptools fails.",
    evidence: [distutils.source, fileEvidence(folder.nameOf("setup.py")), python.evidence],
    fix: unset(distutils),
  });
}
