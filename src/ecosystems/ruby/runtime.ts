import type { Machine } from "../../machine/machine.ts";
import { gnuArch, libcFamily } from "../../machine/platform.ts";
import { interpreterOf } from "../../machine/shebang.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Folder } from "../../project/folder.ts";
import { satisfies } from "../../versions/index.ts";

export interface Runtime {
  /** The Ruby on PATH. */
  readonly active: Tool | undefined;
  readonly bundler: Tool | undefined;
  /** The Ruby that `bundle` starts, which is the one that builds. */
  readonly ruby: Tool | undefined;
  /** `ruby` for the standard one; `undefined` where no Ruby works. */
  readonly engine: string | undefined;
  /** Only for the standard engine: the others number their releases in their own way. */
  readonly version: string | undefined;
  /** As RubyGems spells it: `x86_64-linux`, `arm64-darwin`. */
  readonly platform: string;
}

const OTHER_ENGINE = /(?:^|[\\/])(jruby|truffleruby)\b/;

export async function observeRuntime(folder: Folder, machine: Machine, usesBundler: boolean): Promise<Runtime> {
  const [active, bundler] = await Promise.all([
    machine.tool("ruby", folder.path),
    usesBundler ? machine.tool("bundler", folder.path) : undefined,
  ]);
  const other = active?.status === "ok" && bundler?.status === "ok" ? await rubyOf(bundler, machine) : undefined;
  const ruby = other?.version && other.version !== active?.version ? other : active;
  const engine = ruby?.status === "ok" ? engineOf(ruby) : undefined;
  const version = engine === "ruby" ? (ruby?.version ?? undefined) : undefined;
  return { active, bundler, ruby, engine, version, platform: platformOf(ruby, machine) };
}

export function meets(version: string | null | undefined, range: string): boolean {
  return typeof version === "string" && satisfies("rubygems", range, version) === true;
}

/** RubyGems writes its Ruby's path into the first line of a command, or else a shell stub that starts the Ruby beside it. */
async function rubyOf({ realPath, isPickedByProject }: Tool, machine: Machine): Promise<Tool | undefined> {
  const { disk } = machine;
  const named = interpreterOf(disk, realPath);
  if (!named || isPickedByProject) return undefined;
  const interpreter = "path" in named ? named.path : named.command;
  if (disk.path.basename(interpreter) === "sh") {
    return machine.toolAt("ruby", disk.path.join(disk.path.dirname(realPath), "ruby"));
  }
  return /\/ruby[\d.]*$/.test(interpreter) ? machine.toolAt("ruby", interpreter) : undefined;
}

function engineOf({ evidence, realPath, install }: Tool): string {
  const signs = evidence.source === "command" ? [evidence.excerpt] : [install?.name, realPath];
  return signs.map((sign) => OTHER_ENGINE.exec(sign ?? "")?.[1]).find(Boolean) ?? "ruby";
}

/** Ruby's own word comes first, since it may run under emulation. */
function platformOf(ruby: Tool | undefined, machine: Machine): string {
  const told = /\[(\w+-(?:linux-musl|linux|darwin))[\w.-]*\]$/.exec(ruby?.evidence.excerpt ?? "")?.[1];
  if (told !== undefined) return told;
  const { os, arch } = machine.system;
  if (os === "win32") return `${arch}-mingw-ucrt`;
  const cpu = os === "darwin" && arch === "arm64" ? arch : gnuArch(arch);
  return `${cpu}-${os}${libcFamily(machine) === "musl" ? "-musl" : ""}`;
}
