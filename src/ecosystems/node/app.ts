import type { Tool } from "../../machine/tool.ts";
import type { UsedPackage } from "../../needs/packages.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Observation } from "../ecosystem.ts";
import { type Addon, observeAddons } from "./addons.ts";
import { bringsOwnNode } from "./enforcement.ts";
import { linkedPatterns } from "./files.ts";
import { type Install, observeInstall, resolvedVersion } from "./install.ts";
import { readLockfile } from "./lockfiles/index.ts";
import type { Locked, Lockfile } from "./lockfiles/lockfile.ts";
import { observeManager, type PackageManager } from "./manager.ts";
import { chooseManager } from "./manager-choice.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { type Step, stepsOf } from "./package-scripts.ts";
import { behaves } from "./releases.ts";
import { type Direct, directDependencies, requiredPackages } from "./wanted.ts";

/** A package or a workspace, and the tools that would install it. */
export interface App extends Observation {
  readonly root: Manifest | undefined;
  /** The root's and the members'. */
  readonly manifests: readonly Manifest[];
  /** Those that share the root's install. */
  readonly together: readonly Manifest[];
  /** Of the root's scripts. */
  readonly steps: readonly Step[];
  readonly manager: PackageManager;
  readonly node: Tool | undefined;
  /** Whether the Node on PATH is the one that runs the project's scripts. */
  readonly usesNode: boolean;
  readonly lockfile: Lockfile | undefined;
  readonly direct: readonly Direct[];
  /** What every install of `direct` holds. */
  readonly required: readonly Locked[];
  /** Those, and what the manifests name and the lockfile lacks. */
  readonly brought: readonly Brought[];
  readonly install: Install | undefined;
  readonly addons: readonly Addon[];
}

export interface Brought extends UsedPackage {
  readonly locked?: Locked;
}

export async function observeApp(observation: Observation): Promise<App> {
  const { folder, members, machine } = observation;
  const root = readManifest(folder, folder);
  const manifests = [root, ...members.map((member) => readManifest(member, folder))].filter((one) => one !== undefined);
  const choice = chooseManager(folder, root?.json, machine);
  const [node, tool] = await Promise.all(["node", choice.name].map((name) => machine.tool(name, folder.path)));
  const manager = observeManager(observation, choice, tool, node);
  const lockfile = await readLockfile(folder, manager.name, manager.version);
  const together = installedTogether(folder, manifests, manager);
  const direct = directDependencies(together, lockfile);
  const required = requiredPackages(direct, lockfile);
  const install = await observeInstall(folder, manager, direct, lockfile, machine.disk);
  return {
    ...observation,
    root,
    manifests,
    together,
    steps: root ? stepsOf(root) : [],
    manager,
    node,
    usesNode: manager.name !== "deno" && !bringsOwnNode(manager, root?.json),
    lockfile,
    direct,
    required,
    brought: [...required.map((one) => asBrought(one, lockfile)), ...unlockedPackages(direct, install)],
    install,
    addons: install ? observeAddons(folder, install, required, machine.disk) : [],
  };
}

/** Lerna alone links nothing, pnpm takes no list from package.json, and it may give each member its own lockfile. */
function installedTogether(folder: Folder, manifests: readonly Manifest[], manager: PackageManager): Manifest[] {
  const { name, settings, configuration } = manager;
  const isShared =
    name === "pnpm"
      ? configuration.pnpmWorkspace !== undefined && settings("shared-workspace-lockfile")?.value !== "false"
      : linkedPatterns(folder).length > 0 && !behaves(manager, "ignores-workspaces");
  return manifests.filter(({ place }) => isShared || place === ".");
}

function asBrought(locked: Locked, lockfile: Lockfile | undefined): Brought {
  const { name, version } = locked;
  return { name, version, locked, source: () => fileEvidence(lockfile?.name ?? "", `${name} ${version}`) };
}

function unlockedPackages(direct: readonly Direct[], install: Install | undefined): Brought[] {
  return direct.flatMap((one) => {
    const { name, spec, field, entry, isOptional } = one;
    if (entry || isOptional || /[:/]/.test(spec)) return [];
    return { name, version: resolvedVersion(one, install), range: spec, source: () => field.evidence() };
  });
}
