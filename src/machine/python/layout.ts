import { unique } from "../../collections.ts";
import { normalName } from "../../formats/python-name.ts";
import { releaseLine } from "../../versions/compare.ts";
import { interpreterOf } from "../shebang.ts";
import type { Tool } from "../tool.ts";
import { inHome, type MachineView } from "../view.ts";
import type { Venv } from "./venv.ts";

const RECORD = /^([^-]+)-([^-]+?)(?:-py[\d.]+)?\.(?:dist|egg)-info$/;

/** Where one install of Python keeps its parts. */
export interface Layout {
  readonly prefix: string;
  /** `3.12`. */
  readonly line: string;
  /** The standard library. */
  readonly library: string;
  /** It was built from source on a machine without OpenSSL's headers. */
  readonly lacksSsl: boolean;
  readonly lacksHeaders: boolean;
}

/** `undefined` where no standard library lies beside the interpreter. */
export function layoutOf(tool: Tool | undefined, machine: MachineView): Layout | undefined {
  if (!tool?.version) return undefined;
  const { disk, system } = machine;
  const prefix = disk.path.resolve(tool.realPath, system.os === "win32" ? ".." : "../..");
  const line = releaseLine(tool.version);
  const library = libraryIn(prefix, line, machine);
  if (library === undefined) return undefined;
  // Where the basic modules are files of their own, as in a plain build, _ssl is one too.
  const modules = disk.names(disk.path.join(library, "lib-dynload"));
  const lacksSsl =
    modules.some((name) => /^(?:_socket|_struct|math)\./.test(name)) &&
    !modules.some((name) => name.startsWith("_ssl."));
  const headers = [
    "Headers",
    ...["", "t", "m", "d"].map((abi) => `include/python${line}${abi}`),
    `include/pypy${line}`,
    "include",
  ];
  const lacksHeaders = !headers.some((folder) => disk.isFile(disk.path.join(prefix, folder, "Python.h")));
  return { prefix, line, library, lacksSsl, lacksHeaders };
}

/** Found as Python finds it: by os.py. */
export function libraryIn(prefix: string, line: string, { disk }: MachineView): string | undefined {
  return [`lib/python${line}`, `lib64/python${line}`, `lib/python${line}t`, `lib/pypy${line}`, "Lib"]
    .map((name) => disk.path.join(prefix, name))
    .find((folder) => disk.isFile(disk.path.join(folder, "os.py")));
}

/** The folders that an interpreter imports packages from, the first that it searches first. */
export function siteFolders(venv: Venv | undefined, layout: Layout | undefined, machine: MachineView): string[] {
  const { path } = machine.disk;
  const own = venv ? venvSites(venv, machine) : [];
  if (!layout || (venv && !venv.seesSystemPackages)) return own;
  const { prefix, line, library } = layout;
  const shared = ["lib", "lib64", "local/lib", "local/lib64"].flatMap((lib) =>
    ["site-packages", "dist-packages"].map((site) => path.join(prefix, lib, `python${line}`, site)),
  );
  return unique([
    ...own,
    inHome(machine, ".local", "lib", `python${line}`, "site-packages") ?? library,
    path.join(library, "site-packages"),
    ...shared,
    path.join(prefix, "lib", "python3", "dist-packages"),
  ]);
}

function venvSites({ path, madeWith = "" }: Venv, { disk, system }: MachineView): string[] {
  if (system.os === "win32") return [disk.path.join(path, "Lib", "site-packages")];
  return ["lib", "lib64"].flatMap((lib) =>
    disk
      .names(disk.path.join(path, lib))
      .filter((name) => name.includes(releaseLine(madeWith)))
      .map((name) => disk.path.join(path, lib, name, "site-packages")),
  );
}

/** Versions by normalised name, from one listing of each folder. */
export function installedIn(sites: readonly string[], { disk }: MachineView): Map<string, string> {
  const installed = new Map<string, string>();
  for (const file of sites.flatMap((site) => disk.names(site))) {
    const [, name, version] = RECORD.exec(file) ?? [];
    if (name && version && !installed.has(normalName(name))) installed.set(normalName(name), version);
  }
  return installed;
}

/** The Python that the first line of an installed program names. */
export function pythonOfScript(script: string, { disk }: MachineView): string | undefined {
  const named = interpreterOf(disk, script);
  return named && "path" in named && /python[\d.]*$/.test(named.path) ? named.path : undefined;
}
