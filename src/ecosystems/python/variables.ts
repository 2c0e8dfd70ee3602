import { libraryIn } from "../../machine/python/layout.ts";
import type { Tool } from "../../machine/tool.ts";
import type { MachineView } from "../../machine/view.ts";
import { presenceEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";
import { releaseLine } from "../../versions/compare.ts";

const VERSIONED_FOLDER = /python[\\/]?(\d)\.?(\d{1,2})(?=[\\/]|$)/i;
/** For an HTTPS address, the one that wins first. */
const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

/** The variables whose harm depends on more than their value, which no row of `rules/settings/` can tell. */
export interface Variables {
  /** PYTHONHOME, where it holds no standard library for this Python. */
  readonly emptyHome: Setting | undefined;
  /** The first entry of PYTHONPATH that belongs to another line of Python. */
  readonly foreignPath: { setting: Setting; entry: string; line: string; isStandardLibrary: boolean } | undefined;
  /** Without its value, which may hold a password. */
  readonly socksProxy: Setting | undefined;
  readonly distutils: Setting | undefined;
}

export function observeVariables(python: Tool | undefined, machine: MachineView): Variables {
  const { env } = machine;
  const line = python?.version ? releaseLine(python.version) : undefined;
  const home = env.setting("PYTHONHOME");
  const name = PROXY_VARIABLES.find((one) => env.get(one)) ?? "";
  return {
    emptyHome: home && line && !hasLibrary(home, line, machine) ? home : undefined,
    foreignPath: line === undefined ? undefined : foreignPath(line, machine),
    socksProxy: /^socks/i.test(env.get(name) ?? "")
      ? { name, value: "", source: presenceEvidence(name, "set") }
      : undefined,
    distutils: env.setting("SETUPTOOLS_USE_DISTUTILS"),
  };
}

function hasLibrary({ value }: Setting, line: string, machine: MachineView): boolean {
  const { disk } = machine;
  const [prefix = ""] = value.split(disk.path.delimiter);
  const zip = `python${line.replace(".", "")}.zip`;
  const signs = [zip, `lib/${zip}`, `lib/python${line}/encodings`];
  return (
    libraryIn(prefix, line, machine) !== undefined || signs.some((sign) => disk.stat(disk.path.join(prefix, sign)))
  );
}

function foreignPath(own: string, { disk, env }: MachineView): Variables["foreignPath"] {
  const setting = env.setting("PYTHONPATH");
  return setting?.value.split(disk.path.delimiter).flatMap((entry) => {
    const line = VERSIONED_FOLDER.exec(entry)?.slice(1).join(".");
    if (line === undefined || line === own || !disk.isFolder(entry)) return [];
    return { setting, entry, line, isStandardLibrary: disk.isFile(disk.path.join(entry, "os.py")) };
  })[0];
}
