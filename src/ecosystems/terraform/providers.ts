import { unique } from "../../collections.ts";
import { goName } from "../../machine/platform.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { lockfileBehind, lockGap, neverInstalled, outOfDate } from "../shared/dependencies.ts";
import { labelled, type Module, readHcl, withoutHost } from "./modules.ts";

export const LOCKFILE = ".terraform.lock.hcl";
/** What the sources ask for, and what init has fetched. */
export interface Install {
  readonly folder: Folder;
  readonly tool: "terraform" | "tofu";
  readonly modules: readonly Module[];
  /** The folder that init has to fill. */
  readonly target: string;
  readonly isInitialised: boolean;
  /** Those whose programs run here, the native one first. */
  readonly platforms: readonly string[];
  readonly locked: readonly LockedProvider[];
}

interface LockedProvider {
  readonly name: string;
  readonly wanted: string;
  /** Another version that is there. */
  readonly installed: string | undefined;
  /** The platforms for which the locked version is there. */
  readonly builds: readonly string[];
}

export function observeProviders(folder: Folder, machine: MachineView): Omit<Install, "tool" | "modules"> {
  const { disk, env, system } = machine;
  const data = env.get("TF_DATA_DIR") ?? ".terraform";
  const names = (...below: string[]): readonly string[] =>
    disk.names(folder.pathOf([data, "providers", ...below].join("/")));
  const blocks = readHcl(folder, LOCKFILE, { refusedBy: "Terraform", isLockfile: true })?.get("provider");
  const locked = (blocks ? labelled(blocks) : []).flatMap(([address, block]) => {
    const wanted = block.get("version").text;
    if (wanted === undefined || `${address}/${wanted}`.includes("..")) return [];
    const installed = names(address).findLast((version) => version !== wanted);
    return { name: withoutHost(address), wanted, installed, builds: names(address, wanted) };
  });
  // macOS and Windows emulate x64 on ARM.
  const arches = system.os === "linux" ? [system.arch] : [system.arch, "x64", "arm64"];
  return {
    folder,
    locked,
    target: folder.nameOf(locked.length > 0 ? `${data}/providers` : data),
    isInitialised: locked.length > 0 ? names().length > 0 : disk.isFolder(folder.pathOf(data)),
    platforms: arches.map((arch) => `${goName(system.os)}_${goName(arch)}`),
  };
}

export function lockfileLags({ modules, locked, tool, folder }: Install): Finding | undefined {
  const versions = new Map(locked.map(({ name, wanted }) => [name, wanted]));
  const ranges = modules.flatMap(({ providers }) => providers);
  return lockfileBehind({
    lockfile: folder.nameOf(LOCKFILE),
    gaps: ranges.flatMap(({ name, spec, source }) => {
      const version = versions.get(name);
      return version === undefined ? [] : { clause: lockGap(name, spec, "terraform", [version]), source: () => source };
    }),
    state: "BLOCKED",
    consequence: `${tool} init refuses to change a locked version.`,
    command: inFolder(folder.name, sh`${tool} init -upgrade`),
  });
}

export function providersDiffer(install: Install): Finding | undefined {
  const { modules, locked, target, isInitialised, platforms, tool, folder } = install;
  // Without a lockfile the sources show whether init has anything to do. A module that others call needs none.
  const [first] = /(?:^|\/)modules(?:\/|$)/.test(folder.name)
    ? []
    : modules.flatMap((one) => [...one.providers, ...one.calls]);
  const lockfile = locked.length > 0 ? folder.nameOf(LOCKFILE) : first?.source.path;
  if (lockfile === undefined) return undefined;
  const site = { lockfile, target, command: inFolder(folder.name, sh`${tool} init`) };
  if (!isInitialised) return neverInstalled(site);

  const absent = locked.filter(({ builds }) => builds.length === 0);
  const foreign = locked.filter(({ builds }) => !builds.some((one) => platforms.includes(one)));
  if (absent.length > 0 || foreign.length === 0) return outOfDate(site, absent);
  const found = listed(unique(foreign.flatMap(({ builds }) => builds)));
  return finding("terraform/providers-for-other-platform", {
    component: target,
    summary: `${target} has ${listed(foreign.map(({ name }) => name))} for ${found}, but this is ${platforms[0]}.`,
    required: platforms[0],
    detected: found,
    evidence: [fileEvidence(target, found)],
    fix: run(site.command),
  });
}
