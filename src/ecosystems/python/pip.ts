import type { Machine } from "../../machine/machine.ts";
import { pythonOfScript } from "../../machine/python/layout.ts";
import type { Tool } from "../../machine/tool.ts";
import { fileEvidence } from "../../report/finding.ts";
import { labelOf, type Settings } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseLine } from "../../versions/compare.ts";
import type { Install } from "./install.ts";
import { isOn, pipSettings } from "./settings.ts";

export interface PipFacts {
  readonly settings: Settings;
  /** The pip that typing `pip` starts, unless the project's environment is yet to be activated. */
  readonly typed: Tool | undefined;
  /** The Python that it installs for, where that is another one than the project runs on. */
  readonly otherPython: { readonly name: string; readonly evidence: Evidence } | undefined;
  /** Why it may not install outside a virtual environment. */
  readonly refusal: { readonly clause: string; readonly evidence: Evidence } | undefined;
  readonly lacksEnsurepip: boolean;
  readonly hasPipScript: boolean;
  /** As a command, or as a module. */
  readonly hasPip: boolean;
}

export async function observePip(install: Install): Promise<PipFacts> {
  const { folder, python, venv, isInVenv, layout, installed, machine } = install;
  const { disk, path } = machine;
  const bin = venv && disk.path.dirname(venv.python);
  const isTyped =
    bin === undefined || (isInVenv && path.folders.some((one) => disk.realPath(one.path) === disk.realPath(bin)));
  const typed = isTyped ? await machine.tool("pip", folder.path) : undefined;
  const library = layout ? disk.names(layout.library) : [];
  const hasPipScript = bin === undefined ? typed !== undefined : path.findIn(bin, "pip") !== undefined;
  const settings = pipSettings(venv?.path ?? layout?.prefix, machine);

  function refusal(): PipFacts["refusal"] {
    const required = settings("require-virtualenv");
    if (isOn(required)) return { clause: `${labelOf(required)} is on`, evidence: required.source };
    if (!layout || !library.includes("EXTERNALLY-MANAGED") || isOn(settings("break-system-packages"))) return undefined;
    const evidence = fileEvidence(disk.path.join(layout.library, "EXTERNALLY-MANAGED"));
    return { clause: `Python ${python?.version} (${python?.found}) is externally managed`, evidence };
  }

  // Debian ships the venv module with Python, and the part that it needs in a package of its own.
  const isSplit = layout !== undefined && !library.includes("ensurepip") && (library.includes("venv") || !hasPipScript);
  return {
    settings,
    typed,
    otherPython: typed && python && otherPythonOf(typed, python, bin, machine),
    refusal: refusal(),
    lacksEnsurepip: isSplit && !path.find("virtualenv"),
    hasPipScript,
    hasPip: hasPipScript || installed?.has("pip") === true,
  };
}

function otherPythonOf(
  pip: Tool,
  python: Tool,
  venvBin: string | undefined,
  machine: Machine,
): PipFacts["otherPython"] {
  const { disk } = machine;
  const script = pythonOfScript(pip.realPath, machine);
  const evidence = script === undefined ? pip.evidence : fileEvidence(pip.path, `#!${script}`, 1);
  if (venvBin !== undefined) {
    const isOwn = disk.realPath(disk.path.dirname(script ?? pip.path)) === disk.realPath(venvBin);
    return isOwn || pip.status === "broken"
      ? undefined
      : { name: script ?? "a Python outside the active environment", evidence };
  }
  if (pip.status !== "ok" || python.version === null) return undefined;
  const ownLine = releaseLine(python.version);
  if (script !== undefined) {
    const target = machine.resolver.follow(script, machine.folder).realPath;
    const isSameLine = (/\d\.\d+$/.exec(target)?.[0] ?? ownLine) === ownLine;
    // Apple's and Homebrew's launchers stand in other folders than the interpreters that they start.
    const isBeside = machine.system.os === "darwin" || disk.path.dirname(target) === disk.path.dirname(python.realPath);
    return isSameLine && isBeside ? undefined : { name: script, evidence };
  }
  const line = /\(python (\d+\.\d+)\)$/.exec(pip.evidence.excerpt ?? "")?.[1];
  return line === undefined || line === ownLine ? undefined : { name: `Python ${line}`, evidence };
}
