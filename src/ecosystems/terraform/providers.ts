import { unique } from "../../collections.ts";
import { goName } from "../../machine/platform.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import type { Observation } from "../ecosystem.ts";
import { lockfileBehind, lockGap, neverInstalled, outOfDate } from "../shared/dependencies.ts";
import { labelled, type Module, readHcl, withoutHost } from "./modules.ts";

export const LOCKFILE = ".terraform.lock.hcl";

export interface TerraformFacts extends Observation {
  readonly tool: "terraform" | "tofu";
  readonly modules: readonly Module[];
  readonly locked: readonly { readonly address: string; readonly name: string; readonly wanted: string }[];
}

export function readLockfile(folder: Folder): TerraformFacts["locked"] {
  const blocks = readHcl(folder, LOCKFILE, { refusedBy: "Terraform", isLockfile: true })?.get("provider");
  return (blocks ? labelled(blocks) : []).flatMap(([address, block]) => {
    const wanted = block.get("version").text;
    if (wanted === undefined || `${address}/${wanted}`.includes("..")) return [];
    return { address, name: withoutHost(address), wanted };
  });
}

export function lockfileLags({ modules, locked, tool, folder }: TerraformFacts): Finding | undefined {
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

export function providersDiffer({ modules, locked, tool, folder, machine }: TerraformFacts): Finding | undefined {
  const { disk, env, system } = machine;
  const data = env.get("TF_DATA_DIR") ?? ".terraform";
  const command = inFolder(folder.name, sh`${tool} init`);
  if (locked.length === 0) {
    // Without a lockfile the sources show whether init has anything to do. A module that others call needs none.
    const lockfile = modules.flatMap(({ providers, calls }) => [...providers, ...calls])[0]?.source.path;
    const isDue = lockfile && !/(?:^|\/)modules(?:\/|$)/.test(folder.name) && !disk.isFolder(folder.pathOf(data));
    return isDue ? neverInstalled({ lockfile, target: folder.nameOf(data), command }) : undefined;
  }
  const target = folder.nameOf(`${data}/providers`);
  const site = { lockfile: folder.nameOf(LOCKFILE), target, command };
  const names = (below: string): readonly string[] => disk.names(folder.pathOf(`${data}/providers/${below}`));
  if (names(".").length === 0) return neverInstalled(site);

  const providers = locked.map(({ address, name, wanted }) => {
    const installed = names(address).findLast((version) => version !== wanted);
    return { name, wanted, installed, builds: names(`${address}/${wanted}`) };
  });
  // macOS and Windows emulate x64 on ARM.
  const arches = system.os === "linux" ? [system.arch] : [system.arch, "x64", "arm64"];
  const platforms = arches.map((arch) => `${goName(system.os)}_${goName(arch)}`);
  const absent = providers.filter(({ builds }) => builds.length === 0);
  const foreign = providers.filter(({ builds }) => !builds.some((one) => platforms.includes(one)));
  if (absent.length > 0 || foreign.length === 0) return outOfDate(site, absent);
  const found = listed(unique(foreign.flatMap(({ builds }) => builds)));
  return finding("terraform/providers-for-other-platform", {
    component: target,
    summary: `${target} has ${listed(foreign.map(({ name }) => name))} for ${found}, but this is ${platforms[0]}.`,
    required: platforms[0],
    detected: found,
    evidence: [fileEvidence(target, found)],
    fix: run(command),
  });
}
