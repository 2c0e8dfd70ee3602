import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseLine } from "../../versions/compare.ts";
import type { MachineView } from "../view.ts";

const ACTIVATE_LINE = /^[ \t]*(?:export )?VIRTUAL_ENV=["']?(\/[^"'\n$`]*)["']?$/m;

/** A virtual environment, as its files describe it. */
export interface Venv {
  readonly path: string;
  /** As findings call it: from the project's root if it lies there. */
  readonly name: string;
  readonly isInProject: boolean;
  readonly python: string;
  /** The Python that it was made with, which may since have been replaced. */
  readonly madeWith: string | undefined;
  readonly isMadeByUv: boolean;
  readonly seesSystemPackages: boolean;
  readonly evidence: Evidence;
  readonly damage: Damage | undefined;
}

export interface Damage {
  /** Ends "The virtual environment .venv ...". */
  readonly clause: string;
  readonly evidence: Evidence;
  /** Its interpreter still starts, and only its scripts have the old path. */
  readonly isMoved?: boolean;
}

export function readVenv(path: string, name: string, machine: MachineView): Venv | undefined {
  const { disk, system } = machine;
  const text = disk.text(disk.path.join(path, "pyvenv.cfg"));
  if (text === undefined) return undefined;
  const config = new Map(
    text.split("\n").map((line) => [line.split("=", 1)[0]?.trim(), line.slice(line.indexOf("=") + 1).trim()]),
  );
  const madeWith = /^\d+\.\d+(?:\.\d+)?/.exec(config.get("version") ?? config.get("version_info") ?? "")?.[0];
  const spellings = system.os === "win32" ? ["Scripts/python.exe", "bin/python.exe"] : ["bin/python", "bin/python3"];
  const pythons = spellings.map((file) => disk.path.join(path, file));
  const venv = {
    path,
    name,
    isInProject: name !== path,
    python: pythons.find((file) => disk.isFile(file)) ?? pythons[0] ?? path,
    madeWith,
    isMadeByUv: config.has("uv"),
    seesSystemPackages: config.get("include-system-site-packages") === "true",
    evidence: fileEvidence(`${name}/pyvenv.cfg`, madeWith),
    damage: undefined,
  };
  return {
    ...venv,
    damage:
      fromOtherSystem(venv, machine) ?? lostInterpreter(venv, config.get("home"), machine) ?? moved(venv, machine),
  };
}

/** A link such as /usr/bin/python3 follows the system's upgrades, and leaves the packages behind under the old version. */
export function withUpgradeDamage(venv: Venv, version: string, { disk, system }: MachineView): Venv {
  const { madeWith, path, evidence } = venv;
  if (venv.damage || madeWith === undefined || releaseLine(madeWith) === releaseLine(version)) return venv;
  if (system.os === "win32" || disk.isFolder(disk.path.join(path, "lib", `python${releaseLine(version)}`))) return venv;
  const clause = `was made with Python ${madeWith}, but its interpreter is now ${version} and sees none of its packages`;
  return { ...venv, damage: { clause, evidence } };
}

function fromOtherSystem({ path, name, python }: Venv, { disk, system }: MachineView): Damage | undefined {
  const [own, other, where] =
    system.os === "win32" ? ["Scripts", "bin", "Linux or macOS"] : ["bin", "Scripts", "Windows"];
  const names = disk.names(path);
  if (disk.isFile(python) || names.includes(own) || !names.includes(other)) return undefined;
  return { clause: `was made on ${where}`, evidence: fileEvidence(`${name}/${other}`, `there is no ${own} folder`) };
}

function lostInterpreter(venv: Venv, home: string | undefined, { disk, system }: MachineView): Damage | undefined {
  const { python, name, path, madeWith } = venv;
  const what = madeWith === undefined ? "its Python" : `its Python ${madeWith}`;
  if (!disk.isFile(python)) {
    const target = disk.readLink(python);
    const file = `${name}/${disk.path.relative(path, python).replaceAll("\\", "/")}`;
    const excerpt = target === undefined ? "no such file" : `links to ${target}, which leads nowhere`;
    return { clause: `has lost ${what}${home ? `, which was in ${home}` : ""}`, evidence: fileEvidence(file, excerpt) };
  }
  // A copied interpreter, as on Windows, is only a launcher for the one in `home`.
  const isCopy = system.os === "win32" || disk.readLink(python) === undefined;
  if (!isCopy || home === undefined || disk.isFolder(home) || home.includes("WindowsApps")) return undefined;
  return {
    clause: `has lost ${what}, which was in ${home}`,
    evidence: fileEvidence(`${name}/pyvenv.cfg`, `home = ${home}`),
  };
}

function moved({ path, name }: Venv, { disk, system }: MachineView): Damage | undefined {
  if (system.os === "win32") return undefined;
  const [line, origin] = ACTIVATE_LINE.exec(disk.text(disk.path.join(path, "bin", "activate")) ?? "") ?? [];
  if (origin === undefined || disk.stat(origin)?.identity === disk.stat(path)?.identity) return undefined;
  return {
    clause: `was made at ${origin}, and its scripts still point there`,
    evidence: fileEvidence(`${name}/bin/activate`, line?.trim()),
    isMoved: true,
  };
}
