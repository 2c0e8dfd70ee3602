import type { LibrarySubject } from "../../report/subject.ts";
import { matching } from "../glob.ts";
import { homebrewPrefixes } from "../prefixes.ts";
import type { MachineView } from "../view.ts";
import { condaPrefixes, existing, includeFolders, libFolders, listedIn } from "./folders.ts";
import { notFound, type Outcome, type SearchPath } from "./outcome.ts";
import { cmakeDoubt, foldersFor, once, type Scope, toolchainOf } from "./scope.ts";

const LINK_FILES: Readonly<Record<string, readonly string[]>> = {
  darwin: ["lib{}.dylib", "lib{}.tbd", "lib{}.a", "lib{}.so"],
  win32: ["lib{}.dll.a", "lib{}.a", "{}.lib", "lib{}.lib"],
};
const ELF_LINK_FILES = ["lib{}.so", "lib{}.a"];

/** As `#include <NAME>` would find it. A name that ends in `/` is a folder of headers. */
export function findHeader(subject: LibrarySubject, { machine, prefixes }: Scope): Outcome {
  const { includes, frameworks, doubt } = toolchainOf(machine);
  const usual = [
    ...(subject.searchedBy === "cmake" ? listedIn(machine, "CMAKE_INCLUDE_PATH") : []),
    ...prefixes.flatMap((prefix) => includeFolders(prefix, machine)),
    ...includes,
  ];
  const inFramework = subject.name.replace(/^([^/]+)\//, "$1.framework/Headers/");
  const path = firstMatch(frameworks, [inFramework], machine);
  if (path) return { is: "present", path };
  return findFile(subject, [subject.name], { folders: foldersFor(subject, usual, machine), doubt }, machine);
}

/** As `-lNAME` would find it, or `-l:FILE`. */
export function findLinkLibrary(subject: LibrarySubject, { machine, prefixes }: Scope): Outcome {
  const { libs, frameworks, doubt } = toolchainOf(machine);
  const isCMake = subject.searchedBy === "cmake";
  const usual = [
    ...(isCMake ? listedIn(machine, "CMAKE_LIBRARY_PATH") : []),
    ...prefixes.flatMap((prefix) => libFolders(prefix, machine)),
    ...libs,
  ];
  const path = isCMake ? firstMatch(frameworks, [`${subject.name}.framework/`], machine) : undefined;
  if (path) return { is: "present", path };
  const folders = foldersFor(subject, usual, machine);
  return findFile(subject, linkFilesOf(subject, machine), { folders, doubt }, machine);
}

function linkFilesOf({ name, searchedBy }: LibrarySubject, { system }: MachineView): string[] {
  if (name.startsWith(":")) return [name.slice(1)];
  const [folder, base] = [name.slice(0, name.lastIndexOf("/") + 1), name.slice(name.lastIndexOf("/") + 1)];
  const files = (LINK_FILES[system.os] ?? ELF_LINK_FILES).map((form) => folder + form.replace("{}", () => base));
  // find_library also takes a whole file name.
  return searchedBy === "cmake" && /\.(?:a|so[.\d]*|dylib|lib)$/.test(name) ? [name, ...files] : files;
}

/** As the loader would find it when a program starts. */
export function findSharedLibrary(subject: LibrarySubject, { machine, prefixes }: Scope): Outcome {
  const { folders, doubt } = once(machine, "loader", () => loaderPath(machine));
  const usual = [...prefixes.flatMap((prefix) => libFolders(prefix, machine)), ...folders];
  return findFile(subject, [subject.name], { folders: foldersFor(subject, usual, machine), doubt }, machine);
}

function loaderPath(machine: MachineView): SearchPath {
  const { disk, path, system } = machine;
  if (system.os === "win32") {
    return { folders: path.folders.map((folder) => folder.path), doubt: "Windows programs bring their own DLLs" };
  }
  // A program that conda installed carries its environment's folder with it.
  const prefixes = [...condaPrefixes(machine), ...homebrewPrefixes(machine), "/usr", "/", "/usr/local"];
  const folders = existing(disk, [
    ...listedIn(machine, "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "NIX_LD_LIBRARY_PATH"),
    ...configuredFolders("/etc/ld.so.conf", new Set(), machine),
    ...matching(disk, "/etc", "ld-musl-*.path").flatMap((file) => disk.text(file)?.match(/[^\s:]+/g) ?? []),
    ...prefixes.flatMap((prefix) => libFolders(prefix, machine)),
  ]);
  if (system.os === "darwin") return { folders, doubt: "macOS keeps its own libraries in a cache, and not as files" };
  return { folders, doubt: disk.isFile("/etc/NIXOS") ? "NixOS has no common folder for libraries" : undefined };
}

function configuredFolders(file: string, seen: Set<string>, machine: MachineView): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const { disk } = machine;
  const lines = (disk.text(file) ?? "").split("\n").map((line) => line.replace(/#.*/, "").trim());
  return lines.flatMap((line) => {
    const included = /^include\s+(\S+)/.exec(line)?.[1];
    // A folder for another architecture is listed too, and is of no use to this one's programs.
    if (included === undefined) return line.startsWith("/") && !isForeign(line, machine) ? [line] : [];
    const files = matching(disk, "/", disk.path.resolve(disk.path.dirname(file), included).slice(1));
    return files.flatMap((one) => configuredFolders(one, seen, machine));
  });
}

function isForeign(folder: string, { system }: MachineView): boolean {
  return system.arch === "x64" && /\/(?:i[36]86-linux-gnu|libx?32)$/.test(folder);
}

function findFile(subject: LibrarySubject, files: readonly string[], where: SearchPath, machine: MachineView): Outcome {
  const path = firstMatch(where.folders, files, machine);
  if (path) return { is: "present", path };
  return notFound(subject, { ...where, doubt: where.doubt ?? cmakeDoubt(subject, machine) });
}

function firstMatch(folders: readonly string[], files: readonly string[], { disk }: MachineView): string | undefined {
  for (const folder of folders) {
    for (const file of files) {
      const path = matching(disk, folder, file).find((one) => disk.isFolder(one) === file.endsWith("/"));
      if (path) return path;
    }
  }
  return undefined;
}
