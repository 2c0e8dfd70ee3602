import { compareVersions } from "../versions/compare.ts";
import type { Machine } from "./machine.ts";
import { isCondaPrefix } from "./prefixes.ts";
import type { Tool } from "./tool.ts";

const RELEASE = /^\d+\.\d+\.\d+/;

/** The `dotnet` that would run, and all that lies beside it. */
export interface Installation {
  readonly tool: Tool;
  readonly root: string;
  /** Oldest first; `undefined` where they could not be listed. */
  readonly sdks: readonly string[] | undefined;
  /** Of Microsoft.NETCore.App. */
  readonly runtimes: readonly string[];
  /** Of ASP.NET Core; `undefined` where the folder is not laid out as an install. */
  readonly webRuntimes: readonly string[] | undefined;
  /** What workloads have installed; `undefined` where that cannot be told. */
  readonly packs: readonly string[] | undefined;
  /** It loads the system's ICU library as it starts. */
  readonly loadsIcu: boolean;
}

export async function observeInstallation(folder: string, machine: Machine): Promise<Installation | undefined> {
  const { disk } = machine;
  const tool = await machine.tool("dotnet", folder);
  if (!tool) return undefined;
  const root = disk.path.dirname(tool.realPath);
  const releasesIn = (path: string): string[] =>
    disk.names(disk.path.join(root, path)).filter((name) => RELEASE.test(name));
  const folders = releasesIn("sdk");
  // An uninstall can leave an SDK's folder behind, which dotnet passes over.
  const whole = folders.filter((name) => disk.isFile(disk.path.join(root, "sdk", name, "dotnet.dll")));
  const onDisk = whole.length > 0 ? whole : folders;
  const runtimes = releasesIn("shared/Microsoft.NETCore.App");
  const sdks = onDisk.length > 0 || runtimes.length > 0 ? onDisk : await askForSdks(tool, machine);
  return {
    tool,
    root,
    sdks: sdks?.sort(compareVersions),
    runtimes,
    webRuntimes: releasesIn("host/fxr").length > 0 ? releasesIn("shared/Microsoft.AspNetCore.App") : undefined,
    packs: onDisk.length > 0 ? packsOf(root, machine) : undefined,
    loadsIcu: loadsIcu(root, runtimes, machine),
  };
}

/** Conda, Nix, Snap and Homebrew give dotnet an ICU of their own. */
function loadsIcu(root: string, runtimes: readonly string[], { disk, env }: Machine): boolean {
  const isOff = env.presence("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT") !== "unset";
  if (isOff || /^\/(?:nix|snap|var\/snap)\/|linuxbrew/.test(root) || isCondaPrefix(disk, `${root}/../..`)) return false;
  return runtimes.some((name) =>
    disk.isFile(`${root}/shared/Microsoft.NETCore.App/${name}/libSystem.Globalization.Native.so`),
  );
}

/** Where a package manager owns the install, workloads go to the user's folder. */
function packsOf(root: string, machine: Machine): string[] | undefined {
  const { disk, env } = machine;
  if (env.get("DOTNETSDK_WORKLOAD_PACK_ROOTS")) return undefined;
  const user = env.get("DOTNET_CLI_HOME") ?? env.home;
  const roots = user === undefined ? [root] : [root, disk.path.join(user, ".dotnet")];
  return roots.flatMap((folder) => disk.names(disk.path.join(folder, "packs")));
}

/** For a `dotnet` that is a launcher, as those of Snap and Homebrew are. */
async function askForSdks(tool: Tool, machine: Machine): Promise<string[] | undefined> {
  if (tool.status !== "ok" && tool.status !== "unreadable") return undefined;
  const answer = await machine.ask(tool, { args: ["--list-sdks"] });
  if (answer.end !== "exited" || answer.code !== 0) return undefined;
  const sdks = answer.stdout.split("\n").flatMap((line) => /^(\d\S*) \[/.exec(line)?.[1] ?? []);
  return sdks.length > 0 || answer.stdout.trim() === "" ? sdks : undefined;
}
