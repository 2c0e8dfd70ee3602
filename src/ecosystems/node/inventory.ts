import { remembered } from "../../collections.ts";
import type { Disk } from "../../host/disk.ts";
import type { Folder } from "../../project/folder.ts";
import { tableOf, textOf } from "./lockfiles/lockfile.ts";
import type { PackageManager } from "./manager.ts";

export const GENERATED = { isLockfile: true, isHint: true };

export interface Installed {
  readonly name: string;
  readonly version: string;
  /** Its `engines.node`, where that was read. */
  readonly node?: string;
  /** The names of its optional dependencies, where those were read. */
  readonly optional?: readonly string[];
}

export function plugAndPlayFile(folder: Folder, { name, settings }: PackageManager): string | undefined {
  const isOn = name === "yarn" && (settings("node-linker")?.value ?? "pnp") === "pnp";
  return isOn ? folder.matching([".pnp.data.json", ".pnp.cjs", ".pnp.js"])[0] : undefined;
}

export function readInstalled(folder: string, folderName: string, disk: Disk): Installed | undefined {
  const { name, version, engines, optionalDependencies } = tableOf(disk.json(disk.path.join(folder, "package.json")));
  if (typeof version !== "string") return undefined;
  const optional = Object.keys(tableOf(optionalDependencies));
  return { name: textOf(name) ?? folderName, version, node: textOf(tableOf(engines).node), optional };
}

/** Tells whether a package's folder, such as `node_modules/@scope/name`, is there, from one listing of its parent. */
export function presenceIn(root: Folder): (path: string) => boolean {
  const listings = new Map<string, ReadonlySet<string>>();
  return (path) => {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, slash);
    return remembered(listings, parent, () => new Set(root.at(parent).names())).has(path.slice(slash + 1));
  };
}

/** Where pnpm keeps a package that has no peers. */
export function storeFolder(root: Folder, { name, version }: Installed): string {
  return root.pathOf(`node_modules/.pnpm/${name.replace("/", "+")}@${version}/node_modules/${name}`);
}
