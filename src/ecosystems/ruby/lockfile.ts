import { remembered } from "../../collections.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";

export interface Lockfile {
  readonly file: TextFile;
  /** Each gem as it is locked for this platform. */
  readonly gems: ReadonlyMap<string, LockedGem>;
  /** The gems that the Gemfile named when it was locked. `undefined` where the section is absent. */
  readonly direct: ReadonlySet<string> | undefined;
  readonly platforms: readonly Stated[];
  readonly ruby: Stated | undefined;
  readonly bundler: Stated | undefined;
}

/** Its `spec` is the version. */
export interface LockedGem extends Stated {
  readonly name: string;
  /** `GEM`, `GIT` or `PATH`. */
  readonly section: string;
  /** Whether this is a precompiled gem that runs here. */
  readonly isPrecompiled: boolean;
  readonly dependencies: string[];
}

/** `platform` is the one whose precompiled gems Bundler takes: `ruby` for none. */
export function readLockfile(folder: Folder, name: string, platform: string): Lockfile | undefined {
  const file = folder.text(name, { refusedBy: "Bundler", isLockfile: true });
  if (!file) return undefined;
  const gems = new Map<string, LockedGem>();
  const sections = new Map<string, Stated[]>();
  let section = "";
  let dependencies: string[] = [];
  for (const [index, line] of file.text.split("\n").entries()) {
    const text = line.trim();
    if (/^\S/.test(line)) section = text;
    const source = file.evidence(index + 1, /^(?:RUBY|BUNDLED)/.test(section) ? `${section} ${text}` : text);
    const entries = remembered(sections, section, () => []);
    if (/^ +\S/.test(line)) entries.push({ spec: text, source });
    if (/^ {6}\S/.test(line)) dependencies.push(firstWord(text));
    const [, gem, spec, builtFor] = /^ {4}(\S+) \(([^-)]+)(?:-([^)]+))?/.exec(line) ?? [];
    if (gem === undefined || spec === undefined) continue;
    dependencies = [];
    const isPrecompiled = builtFor !== undefined && runsOn(builtFor, platform);
    const isBetter = !gems.has(gem) || isPrecompiled || (builtFor === undefined && !gems.get(gem)?.isPrecompiled);
    if (isBetter) gems.set(gem, { name: gem, spec, source, section, isPrecompiled, dependencies });
  }
  const version = (heading: string): Stated | undefined => {
    const [entry] = sections.get(heading) ?? [];
    const spec = entry && /(?<!\S)\d\S*/.exec(entry.spec)?.[0];
    return spec ? { ...entry, spec } : undefined;
  };
  const direct = sections.get("DEPENDENCIES")?.map(({ spec }) => firstWord(spec));
  const platforms = sections.get("PLATFORMS") ?? [];
  return {
    file,
    gems,
    direct: direct && new Set(direct),
    platforms,
    ruby: version("RUBY VERSION"),
    bundler: version("BUNDLED WITH"),
  };
}

/** Lenient where Bundler's releases disagree: on a system's version, and on a plain `linux` under musl. */
export function runsOn(builtFor: string, local: string): boolean {
  const [cpu, os = "", libc] = builtFor.split("-");
  const [localCpu, localOs = "", localLibc] = local.split("-");
  const isSameCpu = cpu === localCpu || [cpu, localCpu].includes("universal");
  return isSameCpu && os.startsWith(localOs) && (libc !== "musl" || localLibc === "musl");
}

function firstWord(text: string): string {
  return text.split(/[ !]/, 1).join("");
}
