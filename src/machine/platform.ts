import type { Disk } from "../host/disk.ts";
import type { Platform } from "../report/types.ts";
import type { HostView } from "./host-view.ts";

const OS_NAMES = new Map([
  ["linux", "Linux"],
  ["darwin", "macOS"],
  ["win32", "Windows"],
]);
const GNU_ARCHES = new Map([
  ["x64", "x86_64"],
  ["arm64", "aarch64"],
  ["ia32", "i386"],
]);
const FIRST_WINDOWS_11_BUILD = 22000;
const MAX_LIBC_BYTES = 4 * 1024 * 1024;

export function describePlatform(machine: HostView): Platform {
  const { system, disk, env } = machine;
  // Windows does not say which shell is in use: COMSPEC names cmd under PowerShell too.
  const shell = env.get("SHELL");
  return {
    os_name: osName(system.os),
    os_version: osVersion(machine) ?? null,
    arch: system.arch,
    libc: describeLibc(machine) ?? null,
    shell: shell ? disk.path.basename(shell, ".exe") : null,
    is_wsl: isWsl(machine),
    is_container: system.os === "linux" && isContainer(machine),
  };
}

export function osName(os: string): string {
  return OS_NAMES.get(os) ?? os;
}

/** Docker Desktop's containers run on WSL's kernel, and see nothing of Windows. */
export function isWsl(machine: HostView): boolean {
  const { os, kernel } = machine.system;
  return (
    os === "linux" && ["microsoft", "wsl"].some((word) => kernel.toLowerCase().includes(word)) && !isContainer(machine)
  );
}

/** `x86_64` for `x64`, as compilers and Python spell it. */
export function gnuArch(arch: string): string {
  return GNU_ARCHES.get(arch) ?? arch;
}

/** Debian can have musl's loader beside glibc, so glibc decides where both are present. */
export function libcFamily(machine: HostView): "glibc" | "musl" | undefined {
  if (machine.system.os !== "linux") return undefined;
  const { disk, system } = machine;
  const hasMusl = disk.isFile(`/lib/ld-musl-${gnuArch(system.arch)}.so.1`);
  // Alpine's compatibility packages put files under glibc's names.
  if (glibcFile(machine) && !(hasMusl && disk.isFile("/etc/alpine-release"))) return "glibc";
  return hasMusl ? "musl" : undefined;
}

function glibcFile({ disk, system }: HostView): string | undefined {
  const folders = [`/lib/${gnuArch(system.arch)}-linux-gnu`, "/lib64", "/usr/lib"];
  return folders.map((folder) => `${folder}/libc.so.6`).find((file) => disk.isFile(file));
}

function describeLibc(machine: HostView): string | undefined {
  const family = libcFamily(machine);
  const file = family === "glibc" ? glibcFile(machine) : undefined;
  if (!file) return family;
  const { disk } = machine;
  // The banner lies behind the code, so most of the file can usually stay unread.
  const lastQuarter = Math.floor((disk.stat(file)?.size ?? 0) * 0.75);
  const search = (start: number): string | undefined =>
    disk.search(file, "release version ", /^\d+\.\d+/, start, MAX_LIBC_BYTES)?.[0];
  const version = search(lastQuarter) ?? search(0);
  return version ? `glibc ${version}` : family;
}

function osVersion({ system, disk }: HostView): string | undefined {
  if (system.os === "linux") return linuxDistribution(disk);
  if (system.os === "darwin") {
    const plist = disk.text("/System/Library/CoreServices/SystemVersion.plist") ?? "";
    return /<key>ProductVersion<\/key>\s*<string>([^<]+)/.exec(plist)?.[1];
  }
  const [major, , build] = system.kernel.split(".").map(Number);
  if (system.os !== "win32" || major !== 10 || build === undefined) return system.kernel;
  return `${build >= FIRST_WINDOWS_11_BUILD ? 11 : 10} (build ${build})`;
}

function linuxDistribution(disk: Disk): string | undefined {
  const release = disk.text("/etc/os-release") ?? disk.text("/usr/lib/os-release") ?? "";
  const field = (name: string): string | undefined => new RegExp(`^${name}="?([^"\\n]+)`, "m").exec(release)?.[1];
  const name = field("NAME")?.replace(/ (?:GNU\/)?Linux$/, "");
  return name && [name, field("VERSION_ID")].filter(Boolean).join(" ");
}

function isContainer({ disk, env }: HostView): boolean {
  if (env.get("container") ?? env.get("KUBERNETES_SERVICE_HOST")) return true;
  return disk.isFile("/.dockerenv") || disk.isFile("/run/.containerenv");
}

/** A system or a processor as Go spells it, and the tools that are written in Go. */
export function goName(name: string): string {
  return { win32: "windows", x64: "amd64", ia32: "386" }[name] ?? name;
}
