import known from "../../../rules/ruby.json" with { type: "json" };
import { reachable, remembered } from "../../collections.ts";
import { inHome, type MachineView } from "../../machine/view.ts";
import type { Stated } from "../../needs/declared.ts";
import { type Finding, fileEvidence, finding, settingFinding, systemEvidence } from "../../report/finding.ts";
import { run, runIn, unset } from "../../report/fix.ts";
import { inFolder } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { releaseLine } from "../../versions/compare.ts";
import { managerCommand } from "../shared/commands.ts";
import { neverInstalled, outOfDate } from "../shared/dependencies.ts";
import type { Bundle } from "./bundle.ts";
import { meets } from "./runtime.ts";
import { isOn } from "./settings.ts";

/** The gems that the project needs, and those that the machine has. */
export interface Gems extends Bundle {
  readonly needed: readonly NeededGem[];
  /** Versions by name, of every gem that this Ruby might find. It errs toward too many. */
  readonly installed: ReadonlyMap<string, readonly string[]>;
  /** False where the gems may lie in a folder that a scan does not see. */
  readonly seesAllGems: boolean;
  /** The folder that Bundler is told to install into, and the Rubies that it has gems for: `3.2.0`. */
  readonly ownFolder: { name: string; rubies: readonly string[]; gems: Gems["installed"] } | undefined;
  /** Where gems would go otherwise, if the user may not write there. */
  readonly readOnlyHome: string | undefined;
}

/** Its `spec` is the locked version, or else the Gemfile's range. */
export interface NeededGem extends Stated {
  readonly name: string;
  readonly isDirect: boolean;
}

/** An older Bundler asks for a password, and goes on through sudo. */
const NEVER_USES_SUDO = ">= 2.4";
/** How RVM, chruby, rbenv, asdf and RubyGems itself name a Ruby in the path of its gems. */
const RUBY_IN_PATH = /[\\/](?:ruby[\\/-]|(?:gems|versions)[\\/])(\d\.\d)\.\d/i;

export function observeGems(bundle: Bundle): Gems {
  const { home, settings, ruby, version, source, machine } = bundle;
  const { disk, env } = machine;
  const { join, resolve } = disk.path;
  const expand = (path: string): string => (path.startsWith("~/") && inHome(machine, path.slice(2))) || path;
  const ofThisRuby = (parent: string): string[] =>
    disk
      .names(parent)
      .flatMap((name) => (version && releaseLine(name) === releaseLine(version) ? join(parent, name) : []));

  const chosen = settings("BUNDLE_PATH")?.value ?? (isOn(settings("BUNDLE_DEPLOYMENT")) && "vendor/bundle");
  const path = chosen && !isOn(settings("BUNDLE_PATH__SYSTEM")) ? home.pathOf(expand(chosen)) : undefined;
  // Bundler 1 puts the gems straight into a path that the environment names.
  const own = path ? [...ofThisRuby(join(path, "ruby")), path] : [];
  const prefix = source && ruby && version ? resolve(ruby.realPath, "../..") : undefined;
  const inRuby = (folder: string): string[] =>
    prefix ? [resolve(prefix, expand(folder).replace("{install}", disk.path.basename(prefix)))] : [];
  const shared = [
    ...[...known.gemFolders.byLine, ...(ruby?.install ? [] : known.gemFolders.systemByLine)]
      .flatMap(inRuby)
      .flatMap(ofThisRuby),
    ...known.gemFolders.plain.flatMap(inRuby),
    ...["GEM_HOME", "GEM_PATH"].flatMap((name) => (prefix && env.get(name)?.split(disk.path.delimiter)) || []),
  ];
  const usualHomes = ruby?.realPath.startsWith("/usr/bin/") ? known.gemFolders.systemHomes : ["lib/ruby/gems"];
  const gemHome =
    env.presence("GEM_HOME") === "unset" ? usualHomes.flatMap(inRuby).flatMap(ofThisRuby)[0] : env.get("GEM_HOME");
  // A Ruby that is still to come will most likely be the system's.
  const target = ruby ? gemHome : "/var/lib";
  return {
    ...bundle,
    needed: neededGems(bundle),
    installed: gemsIn([...own, ...shared], machine),
    seesAllGems: !ruby || path !== undefined || env.presence("GEM_HOME") !== "unknown",
    ownFolder:
      path === undefined
        ? undefined
        : {
            name: disk.contains(home.path, path) ? home.nameOf(path) : path,
            rubies: disk.names(join(path, "ruby")).filter((name) => /^\d/.test(name)),
            gems: gemsIn(own, machine),
          },
    readOnlyHome: !path && target && disk.isFolder(target) && !disk.isWritable(target) ? target : undefined,
  };
}

export function isAmong(gems: Gems["installed"], { name, spec }: NeededGem): boolean {
  return gems.get(name)?.some((version) => meets(version, spec || ">= 0")) === true;
}

export function gemsNotInstalled(gems: Gems): Finding | undefined {
  const { folder, source, lockfile, hasLockfile, needed, installed, ownFolder, ruby, version, readOnlyHome } = gems;
  if (!source?.path || needed.length === 0) return undefined;
  const install = managerCommand("bundler", readOnlyHome && !ruby ? "installIntoProject" : "install");
  const target = ownFolder?.name ?? "gems";
  const site = { lockfile: lockfile?.file.name ?? source.path, target, command: inFolder(folder.name, install) };
  // Every install writes a lockfile.
  if (!ruby || !hasLockfile) return neverInstalled(site);
  if (!version) return undefined;
  const absent = needed.filter((gem) => !isAmong(installed, gem));
  if (!ownFolder) {
    // Bundler is a gem too. Where it was not found, the gems lie somewhere else.
    const isSure = gems.seesAllGems && installed.has("bundler") && absent.some(({ isDirect }) => isDirect);
    return isSure ? neverInstalled(site) : undefined;
  }
  if (ownFolder.gems.size > 0) {
    const drifts = absent.flatMap(({ name, spec, isDirect }) => {
      const other = ownFolder.gems.get(name)?.at(-1);
      // A dependency that is simply absent may be one that a precompiled gem does without.
      return other || isDirect ? { name, wanted: spec, installed: other } : [];
    });
    return outOfDate(site, drifts);
  }
  const others = ownFolder.rubies.filter((other) => releaseLine(other) !== releaseLine(version));
  if (others.length === 0) return neverInstalled(site);
  return finding("ruby/gems-of-other-ruby", {
    component: target,
    summary: `${target} has gems for Ruby ${listed(others.map(releaseLine))}, but ruby is ${version}.`,
    consequence: "Bundler finds none of them.",
    evidence: [fileEvidence(`${target}/ruby`, listed(others)), ruby.evidence],
    fix: run(site.command),
  });
}

export function gemHomeReadOnly({ readOnlyHome, needed, installed, ruby, bundler, folder }: Gems): Finding | undefined {
  const absent = needed.filter((gem) => !isAmong(installed, gem));
  if (!ruby || !readOnlyHome || !absent[0] || !meets(bundler?.version, NEVER_USES_SUDO)) return undefined;
  return finding("ruby/gem-folder-not-writable", {
    component: "bundler",
    summary: `Bundler has to install ${listed(absent.map(({ name }) => name))} into ${readOnlyHome}, which you may not write to.`,
    evidence: [systemEvidence("not writable", readOnlyHome), absent[0].source],
    fix: runIn(folder, managerCommand("bundler", "useProjectFolder"), "checkout"),
  });
}

export function gemHomeOfOtherRuby({ ruby, version, machine: { env } }: Bundle): Finding | undefined {
  const gemHome = env.setting("GEM_HOME");
  const owner = RUBY_IN_PATH.exec(gemHome?.value ?? "")?.[1];
  if (!gemHome || !owner || !ruby || !version || owner === releaseLine(version)) return undefined;
  return settingFinding("ruby/gems-of-other-ruby", gemHome, `belongs to Ruby ${owner}, but ruby is ${version}`, {
    required: releaseLine(version),
    detected: owner,
    evidence: [ruby.evidence],
    fix: unset(gemHome, ...[env.setting("GEM_PATH") ?? []].flat()),
  });
}

/** The gems that an install here surely fetches: the project's own, and what the lockfile hangs below them. */
function neededGems({ gemfile, lockfile, settings }: Bundle): NeededGem[] {
  const without = settings("BUNDLE_WITHOUT")?.value.split(/[: ]/) ?? [];
  const only = settings("BUNDLE_ONLY")?.value.split(/[: ]/);
  const isTaken = (group: string): boolean => only?.includes(group) ?? !without.includes(group);
  const direct = (gemfile?.gems ?? []).filter(
    ({ groups, isOptional }) => !isOptional && (groups[0] ? groups : ["default"]).some(isTaken),
  );
  if (!lockfile) return direct.flatMap((gem) => (gem.path === undefined ? { ...gem, isDirect: true } : []));
  const locked = [...lockfile.gems.values()];
  const named = new Set(direct.map(({ name }) => name));
  const ofGemspecs = gemfile?.gemspecFolders[0] ? locked.filter(({ section }) => section === "PATH") : [];
  const start = [...named, ...ofGemspecs.map(({ name }) => name)];
  const names = reachable(start, (name) => lockfile.gems.get(name)?.dependencies ?? []);
  return locked.flatMap((gem) =>
    gem.section === "GEM" && names.has(gem.name) ? { ...gem, isDirect: named.has(gem.name) } : [],
  );
}

function gemsIn(folders: readonly string[], { disk }: MachineView): Gems["installed"] {
  const versions = new Map<string, string[]>();
  const places = folders.flatMap((folder) =>
    ["specifications", "specifications/default"].map((one) => disk.path.join(folder, one)),
  );
  for (const file of places.flatMap((place) => disk.names(place))) {
    const [, name, version] = /^(.+?)-(\d+\.[^-]*|\d+$)/.exec(disk.path.basename(file, ".gemspec")) ?? [];
    if (name && version) remembered(versions, name, () => []).push(version);
  }
  return versions;
}
