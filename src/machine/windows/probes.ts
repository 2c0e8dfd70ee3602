import type { Environment } from "../environment.ts";
import { DEFAULT_PATHEXT } from "../path-index.ts";
import type { Executable } from "../tool.ts";
import { needsShell } from "./launchers.ts";

export function windowsFolder(env: Environment): string {
  return env.get("SystemRoot") ?? env.get("windir") ?? `${env.get("SystemDrive") ?? "C:"}\\Windows`;
}

/** It is no shell of its own: it boots a Linux distribution, or offers to install one. */
export function isWslBash(file: string): boolean {
  return /\\(?:System32|Sysnative|WindowsApps)\\bash\.exe$/i.test(file);
}

export function whyNotOnWindows({ found, path, realPath }: Executable): string | undefined {
  if (isWslBash(found)) return "it would start Linux under WSL";
  if (/\\WindowsApps\\/i.test(realPath)) return "it is a Store app";
  return needsShell(path) ? "only a shell can start it, and no version lies beside it" : undefined;
}

/** One spelling of each name, where the last one given counts, with what an MCP client may have stripped put back. */
export function windowsVariables(
  variables: Readonly<Record<string, string>>,
  env: Environment,
): Record<string, string> {
  const root = windowsFolder(env);
  const essential = { SystemRoot: root, ComSpec: `${root}\\System32\\cmd.exe`, PATHEXT: DEFAULT_PATHEXT };
  // A probe that is given no home must not find one under the names that Windows has for it.
  const homeless = variables.HOME === "/dev/null" && { USERPROFILE: "NUL", APPDATA: "NUL", LOCALAPPDATA: "NUL" };
  const layers = [essential, variables, homeless || {}, { NoDefaultCurrentDirectoryInExePath: "1" }];
  return Object.fromEntries(
    layers
      .flatMap((layer) => Object.entries<string>(layer))
      .map(([name, value]) => [name.toUpperCase(), value === "/dev/null" ? "NUL" : value]),
  );
}
