import { optionValues, splitWords } from "../../formats/shell-words.ts";
import { LANGUAGES } from "../compilers.ts";
import { matching } from "../glob.ts";
import { developerBins } from "../macos/stubs.ts";
import { gnuArch } from "../platform.ts";
import { findCompiler, resolveCompiler } from "../programs.ts";
import type { MachineView } from "../view.ts";
import { existing, includeFolders, libFolders, listedIn, multiarch, prefixOf } from "./folders.ts";

const FLAG_VARIABLES = ["CC", "CXX", "CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS"];
const NIX_FLAG_VARIABLES = ["NIX_CFLAGS_COMPILE", "NIX_LDFLAGS"];
/** The group is the target that the name starts with, if it does. */
const PLAIN_COMPILER = /^(?:(\w+-[\w.-]+)-)?(?:g?cc|[cg]\+\+|clang(?:\+\+)?)(?:-[\d.]+)?$/;
const APPLE_SDKS = ["../../SDKs/MacOSX.sdk", "../../Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk"];

/** Where the C compiler looks, as far as its place, its name and the variables tell. */
export interface Toolchain {
  readonly includes: readonly string[];
  readonly libs: readonly string[];
  /** The folders of macOS's frameworks. */
  readonly frameworks: readonly string[];
  /** Where the system's own files lie: /usr, or its like in a sysroot or an SDK. */
  readonly systemPrefixes: readonly string[];
  /** Whether the compiler's own headers were found, so that it is a whole install. */
  readonly isWhole: boolean;
  /** Why it may look in more places. */
  readonly doubt?: string;
}

export function readToolchain(machine: MachineView): Toolchain {
  const { disk, env, system } = machine;
  const flags = [...FLAG_VARIABLES, ...NIX_FLAG_VARIABLES].flatMap((name) => splitWords(env.get(name) ?? ""));
  const folders = (...options: string[]): string[] =>
    optionValues(flags, options).map((value) => disk.path.resolve(system.cwd, value));
  const compiler = compilerOf("c", machine) ?? compilerOf("c++", machine);
  const sysroot = folders("--sysroot=", "--sysroot", "-isysroot").at(-1) ?? ownSysroot(compiler, machine);
  const systemPrefixes = systemPrefixesOf(compiler, sysroot, machine);
  const homes = [...(compiler ? [prefixOf(compiler, machine)] : []), ...appleToolchains(machine)];
  const below = (...patterns: string[]): string[] =>
    [...homes, ...systemPrefixes].flatMap((home) => patterns.flatMap((pattern) => matching(disk, home, pattern)));
  const own = below("lib/gcc/*/*", "lib64/gcc/*/*", "lib/clang/*", "lib64/clang/*");
  // A sysroot takes the place of /usr, though the compiler lies there.
  const prefixes = [...systemPrefixes, ...homes.filter((home) => home !== "/usr")];
  return {
    includes: existing(disk, [
      ...folders("-I", "-isystem", "-idirafter"),
      ...listedIn(machine, "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", ...onWindows(machine, "INCLUDE")),
      ...prefixes.flatMap((prefix) => includeFolders(prefix, machine)),
      ...own.map((folder) => disk.path.join(folder, "include")),
      ...below("include/c++/*", `include/${multiarch(machine)}/c++/*`, "include/c++/*/*-linux*"),
    ]),
    libs: existing(disk, [
      ...folders("-L"),
      ...listedIn(machine, "LIBRARY_PATH", ...onWindows(machine, "LIB")),
      ...[...prefixes, sysroot ?? "/"].flatMap((prefix) => libFolders(prefix, machine)),
      ...own,
    ]),
    frameworks:
      system.os === "darwin"
        ? existing(disk, [...folders("-F"), `${sysroot}/System/Library/Frameworks`, "/Library/Frameworks"])
        : [],
    systemPrefixes: existing(disk, prefixes),
    isWhole: compiler !== undefined && own.length > 0,
    doubt: doubtAbout(compiler, sysroot, flags, machine),
  };
}

export function compilerOf(language: string, machine: MachineView): string | undefined {
  const { variable, commands } = language === "c++" ? LANGUAGES["c++"] : LANGUAGES.c;
  const named = machine.env.get(variable);
  if (named === undefined) return findCompiler(commands, machine);
  const found = resolveCompiler(named, machine.system.cwd, machine);
  return "path" in found ? found.path : undefined;
}

/** Nix and Guix start their tools through wrappers that add folders of their own. */
export function isInStore(program: string, { disk }: MachineView): boolean {
  return /^\/(?:nix|gnu)\/store\//.test(disk.realPath(program) ?? program);
}

function onWindows({ system }: MachineView, variable: string): string[] {
  return system.os === "win32" ? [variable] : [];
}

function appleToolchains(machine: MachineView): string[] {
  return machine.system.os === "darwin" ? developerBins(machine).map((bin) => machine.disk.path.dirname(bin)) : [];
}

/** macOS has its headers in an SDK, and conda's compilers bring a C library of their own. */
function ownSysroot(compiler: string | undefined, machine: MachineView): string | undefined {
  const { disk, system } = machine;
  if (system.os !== "darwin") return compiler && matching(disk, prefixOf(compiler, machine), "*-conda*/sysroot")[0];
  const shipped = developerBins(machine).flatMap((bin) => APPLE_SDKS.map((sdk) => disk.path.join(bin, sdk)));
  return existing(disk, [...listedIn(machine, "SDKROOT"), ...shipped])[0];
}

function systemPrefixesOf(compiler: string | undefined, sysroot: string | undefined, machine: MachineView): string[] {
  const { os } = machine.system;
  if (os === "win32" || (compiler && isInStore(compiler, machine))) return [];
  if (sysroot === undefined) return ["/usr/local", "/usr"];
  return [os === "darwin" ? "/usr/local" : `${sysroot}/usr/local`, `${sysroot}/usr`];
}

function doubtAbout(
  compiler: string | undefined,
  sysroot: string | undefined,
  flags: readonly string[],
  machine: MachineView,
): string | undefined {
  const { disk, env, path, system } = machine;
  const isMsys2 =
    compiler !== undefined && disk.isFolder(disk.path.join(prefixOf(compiler, machine), "../var/lib/pacman"));
  if (system.os === "win32" && !(isMsys2 && env.get("MSYSTEM")))
    return "MSVC and the Windows SDK choose their own folders";
  if (system.os === "darwin" && sysroot === undefined) return "Xcode's SDK was not found";
  if (env.get("CROSS_COMPILE")) return "CROSS_COMPILE chooses a cross toolchain";
  if (compiler === undefined) return disk.isFile("/etc/NIXOS") ? "NixOS has no common folder for libraries" : undefined;
  if (isInStore(compiler, machine)) return "the compiler is a wrapper of Nix or Guix, which adds folders of its own";
  const command = path.commandOf(compiler);
  const named = PLAIN_COMPILER.exec(command);
  if (!named) return `${command} may search folders of its own`;
  const target = optionValues(flags, ["--target=", "-target"]).at(-1) ?? named[1];
  const isCross = flags.includes("-m32") || (target !== undefined && !isNative(target, machine));
  return isCross ? `${command} builds for another target, which has folders of its own` : undefined;
}

function isNative(target: string, { system }: MachineView): boolean {
  const isSameArch = [gnuArch(system.arch), system.arch].some((arch) => target.startsWith(`${arch}-`));
  const systems = { darwin: /apple/, win32: /mingw/ }[system.os] ?? /linux(?!-android)/;
  return isSameArch && systems.test(target);
}
