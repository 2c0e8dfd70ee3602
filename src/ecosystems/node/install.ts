import { groupBy, remembered, unique } from "../../collections.ts";
import { not } from "../../formats/truth.ts";
import type { Disk } from "../../host/disk.ts";
import type { Folder } from "../../project/folder.ts";
import type { ManagerName } from "./files.ts";
import { GENERATED, type Installed, plugAndPlayFile, presenceIn, readInstalled } from "./inventory.ts";
import { type Lockfile, splitAtVersion } from "./lockfiles/lockfile.ts";
import type { PackageManager } from "./manager.ts";
import { installersOf } from "./manager-choice.ts";
import type { Manifest } from "./manifest.ts";
import { type Direct, realName, withDependencies } from "./wanted.ts";

/** What an install has left in the checkout. */
export interface Install {
  /** From the project's root: node_modules, or the file of Yarn's Plug'n'Play. */
  readonly target: string;
  readonly installers: readonly ManagerName[];
  readonly byName: ReadonlyMap<string, readonly Installed[]>;
  /** False where packages are kept in a store or a map that could not be listed, so that absence proves nothing. */
  readonly isFullyListed: boolean;
  /** Where Node would find each direct dependency; `undefined` under Plug'n'Play, which has no such folders. */
  readonly found: ReadonlyMap<Direct, Found> | undefined;
  readonly isProductionOnly: boolean;
  /** The packages whose install scripts pnpm did not run. */
  readonly ignoredBuilds: readonly string[];
  /** The manifests that an install of only some workspace members passed over. */
  readonly passedOver: ReadonlySet<Manifest>;
}

export interface Found {
  readonly path: string;
  /** Read only for the root's dependencies: a member's would be thousands of files. */
  readonly installed: Installed | undefined;
}

/** `undefined` where nothing was ever installed. */
export async function observeInstall(
  folder: Folder,
  manager: PackageManager,
  direct: readonly Direct[],
  lockfile: Lockfile | undefined,
  disk: Disk,
): Promise<Install | undefined> {
  const plugAndPlay = plugAndPlayFile(folder, manager);
  const installers = installersOf(folder);
  const modules = folder.at("node_modules");
  const hasPackages = folder.has("node_modules") && modules.names().some((name) => !name.startsWith("."));
  if (!plugAndPlay && !hasPackages && installers.length === 0) return undefined;

  const others = new Set(direct.map(({ manifest }) => manifest.folder).filter(({ path }) => path !== folder.path));
  const { listInstalled } = await import("./records.ts");
  const byName = groupBy(listInstalled([folder, ...others], manager, lockfile, disk), ({ name }) => name);
  const found = plugAndPlay ? undefined : findDirect(folder, direct, disk);
  const unlisted = [...(found ?? [])].flatMap(([{ locked }, { installed }]) =>
    locked && installed && !byName.has(locked.name) ? { ...installed, name: locked.name } : [],
  );
  for (const one of unlisted) byName.set(one.name, [one]);
  // pnpm and Yarn 1 record what kind of install it was.
  const ofPnpm = manager.name === "pnpm" ? modules.yaml(".modules.yaml", GENERATED) : undefined;
  const ofYarn = manager.flavour === "yarn-classic" ? modules.json(".yarn-integrity", GENERATED) : undefined;
  const hasDev = ofPnpm?.get("included", "devDependencies").flag;
  const isProduction = ofYarn ? ofYarn.get("flags").texts().includes("production") : not(hasDev);
  return {
    target: folder.nameOf(plugAndPlay ?? "node_modules"),
    installers: plugAndPlay ? [] : installers,
    byName,
    isFullyListed: unlisted.length === 0 && (byName.size > 0 || found?.size === 0),
    found,
    passedOver: new Set(found && others.size > 1 ? passedOver(folder, manager, direct, found) : []),
    ignoredBuilds: (ofPnpm?.get("ignoredBuilds").texts() ?? []).map((id) => splitAtVersion(id)[0]),
    isProductionOnly: isProduction ?? lacksDevTools(direct, lockfile, byName),
  };
}

/** With nothing locked or installed, an install takes the newest release that the range allows. */
export function resolvedVersion(one: Direct, install: Install | undefined): string | undefined {
  const known = one.locked?.version ?? install?.found?.get(one)?.installed?.version;
  const [, operator, major, minor = 99, patch = 99] =
    /^([\^~]?)(\d+)(?:\.(\d+)(?:\.(\d+))?)?(?:\.x)*$/.exec(one.spec) ?? [];
  return known ?? (major && [major, operator === "^" && major !== "0" ? 99 : minor, operator ? 99 : patch].join("."));
}

function findDirect(root: Folder, direct: readonly Direct[], disk: Disk): Map<Direct, Found> {
  const isPresent = presenceIn(root);
  const searched = new Map<Folder, string[]>();
  const found = new Map<Direct, Found>();
  for (const one of direct) {
    const { folder, place } = one.manifest;
    const { name } = one;
    if (name.includes("..")) continue;
    const modules = remembered(searched, folder, () => modulesAbove(folder, root, disk)).find((above) =>
      isPresent(`${above}/${name}`),
    );
    const path = modules && disk.path.join(modules, name);
    if (path) found.set(one, { path, installed: place === "." ? readInstalled(path, name, disk) : undefined });
  }
  return found;
}

/** A member that was installed has its own node_modules, or a link in the root's. */
function passedOver(
  root: Folder,
  manager: PackageManager,
  direct: readonly Direct[],
  found: ReadonlyMap<Direct, Found>,
): Manifest[] {
  if (manager.name === "pnpm" && manager.settings("node-linker")?.value === "hoisted") return [];
  const nameOf = ({ json, folder }: Manifest): string => json.get("name").text ?? folder.baseName;
  const members = new Set(direct.map(({ manifest }) => manifest).filter(({ place }) => place !== "."));
  const installed = new Set(
    [...members].filter((one) => one.folder.has("node_modules") || root.has(`node_modules/${nameOf(one)}`)),
  );
  const needed = new Set([...installed].flatMap(({ dependencies }) => dependencies.map(({ name }) => name)));
  const lacking = direct.filter((one) => !found.has(one) && !one.isOptional);
  const skipped = unique(lacking.map(({ manifest }) => manifest)).filter(
    (one) => !installed.has(one) && !needed.has(nameOf(one)),
  );
  if (installed.size === 0 || !skipped.some((one) => members.has(one))) return [];
  // pnpm installs the root whatever the filter.
  return manager.name === "pnpm" ? skipped.filter((one) => members.has(one)) : skipped;
}

function modulesAbove(folder: Folder, root: Folder, disk: Disk): string[] {
  const above = disk.ancestors(folder.path).filter((path) => disk.contains(root.path, path));
  return above.map((path) => disk.path.join(path, "node_modules")).filter((path) => disk.isFolder(path));
}

/** No development dependency is there, but for those that another package brings in. */
function lacksDevTools(direct: readonly Direct[], lockfile: Lockfile | undefined, byName: Install["byName"]): boolean {
  const forDevelopment = direct.filter(({ kind }) => kind === "devDependencies");
  if (forDevelopment.length === 0) return false;
  const forProduction = direct.filter(({ kind }) => kind !== "devDependencies");
  const names = new Set(forProduction.map(realName));
  const start = forProduction.map(({ locked }) => locked);
  for (const { name, optional, peers = {} } of withDependencies(start, lockfile)) {
    for (const one of [name, ...optional, ...Object.keys(peers)]) names.add(one);
  }
  const tools = forDevelopment.map(realName).filter((name) => !names.has(name));
  return tools.length > 0 && !tools.some((name) => byName.has(name));
}
