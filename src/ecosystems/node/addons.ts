import type { Disk } from "../../host/disk.ts";
import type { Folder } from "../../project/folder.ts";
import type { Install } from "./install.ts";
import { GENERATED, storeFolder } from "./inventory.ts";
import { type Locked, tableOf, textOf } from "./lockfiles/lockfile.ts";

const MAX_BINARY_BYTES = 16 * 1024 * 1024;
const MAGIC_NUMBERS = [
  { os: "linux", start: "7f454c46" },
  { os: "darwin", start: "cffaedfe" },
  { os: "darwin", start: "cafebabe" },
  { os: "win32", start: "4d5a" },
];

/** A package's compiled part. Some ship a binary for every platform, and then one that fits is enough. */
export interface Addon {
  readonly name: string;
  readonly binaries: readonly Binary[];
  /** Its binding.gyp, if that was never built. */
  readonly unbuilt?: string;
}

interface Binary {
  readonly file: string;
  readonly os: string | undefined;
  /** `undefined` too for one on Node-API, which runs on every Node. */
  readonly abi?: number;
  /** The ABI is only that of Yarn's last install, and `npm rebuild` may have replaced the file since. */
  readonly isInferred?: boolean;
}

/** Those of the root's dependencies, and of packages whose install script or helpers show that they may be compiled. */
export function observeAddons(folder: Folder, install: Install, required: readonly Locked[], disk: Disk): Addon[] {
  if (!install.found) return [];
  const paths = new Map<string, string>();
  for (const locked of required) {
    const { name, requires, hasScript } = locked;
    const hasHelper = requires.some((id) => /(?:^|\/)(?:nan|bindings|node-addon-api)(?:$|[@/])/.test(id));
    if (!(hasScript || hasHelper) || `${name}@${locked.version}`.includes("..")) continue;
    const stored = storeFolder(folder, locked);
    paths.set(name, disk.isFolder(stored) ? stored : folder.pathOf(`node_modules/${name}`));
  }
  for (const [{ manifest, name, isOptional }, { path }] of install.found) {
    if (manifest.place === "." && !isOptional) paths.set(name, path);
  }
  return [...paths].flatMap(([name, path]): Addon | [] => {
    const found = name === "node-sass" ? vendoredIn(path, disk) : builtIn(path, folder, disk);
    const binaries = found.map((one) => ({ ...one, file: folder.nameOf(one.file) }));
    if (binaries.length > 0) return { name, binaries };
    const gyp = disk.path.join(path, "binding.gyp");
    return disk.isFile(gyp) && lacksBinary(path, disk) ? { name, binaries, unbuilt: folder.nameOf(gyp) } : [];
  });
}

/** Many packages keep their binding.gyp though they ship a binary, take one from another package, or do without. */
function lacksBinary(path: string, disk: Disk): boolean {
  const { gypfile, scripts, optionalDependencies } = tableOf(disk.json(disk.path.join(path, "package.json")));
  const script = textOf(tableOf(scripts).install) ?? (gypfile === false ? "" : "node-gyp rebuild");
  const isRequired =
    /gyp|prebuild|scripts\/install/.test(script) && !/\|\| *\(?(?:echo|exit|true|:|node -e)/.test(script);
  const hasPlatformPackages = Object.keys(tableOf(optionalDependencies)).some((name) => /linux|darwin/.test(name));
  return isRequired && !hasPlatformPackages && !holdsBinary(path, disk);
}

function holdsBinary(folder: string, disk: Disk): boolean {
  return disk
    .entries(folder)
    .some(({ name, kind }) =>
      kind === "folder"
        ? name !== "node_modules" && holdsBinary(disk.path.join(folder, name), disk)
        : name.endsWith(".node"),
    );
}

function builtIn(path: string, root: Folder, disk: Disk): Binary[] {
  const release = disk.path.join(path, "build", "Release");
  const names = disk.names(release).filter((name) => name.endsWith(".node"));
  return names.map((name) => {
    const file = disk.path.join(release, name);
    const bytes = disk.slice(file, MAX_BINARY_BYTES);
    const os = MAGIC_NUMBERS.find(({ start }) => bytes?.toString("hex", 0, 4).startsWith(start))?.os;
    return { file, os, ...(bytes && abiOf(bytes, path, root, disk)) };
  });
}

/** node-sass names a folder for each binary: `linux_musl-x64-108`. */
function vendoredIn(path: string, disk: Disk): Binary[] {
  const vendor = disk.path.join(path, "vendor");
  return disk.names(vendor).flatMap((name) => {
    const [, os, abi] = /^([a-z\d]+)(?:_musl)?-\w+-(\d+)$/.exec(name) ?? [];
    return os ? { file: disk.path.join(vendor, name), os, abi: Number(abi) } : [];
  });
}

/** From the name of its entry point, the settings that it was built with, or the record of Yarn 1. */
function abiOf(binary: Buffer, path: string, root: Folder, disk: Disk): Pick<Binary, "abi" | "isInferred"> {
  const numberIn = (text: string, pattern: RegExp): number | undefined => Number(pattern.exec(text)?.[1]) || undefined;
  const at = binary.indexOf("node_register_module_v");
  if (at !== -1) return { abi: numberIn(binary.toString("latin1", at, at + 26), /(\d+)/) };
  const read = (file: string): string => disk.text(disk.path.join(path, file)) ?? "";
  if (binary.includes("napi_") || read("package.json").includes('"node-addon-api"')) return {};
  const abi = numberIn(read("build/config.gypi"), /"node_module_version": "?(\d+)/);
  if (abi) return { abi };
  const ofYarn = root.at("node_modules").json(".yarn-integrity", GENERATED)?.get("systemParams").text;
  return { abi: numberIn(ofYarn ?? "", /-(\d{1,4})$/), isInferred: true };
}
