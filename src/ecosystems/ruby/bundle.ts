import type { Tool } from "../../machine/tool.ts";
import { readPin, type Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import { type Gemfile, type Gemspec, readGemfile, readGemspec } from "./gemfile.ts";
import { type Lockfile, readLockfile } from "./lockfile.ts";
import { meets, observeRuntime, type Runtime } from "./runtime.ts";
import { isOn, readSettings } from "./settings.ts";

/** What the project declares, and the Ruby and settings that it meets. */
export interface Bundle extends Observation, Runtime {
  /** Where the Gemfile is. BUNDLE_GEMFILE may pick another of the project's Gemfiles. */
  readonly home: Folder;
  /** The file that calls for Bundler, if any does. */
  readonly source: Evidence | undefined;
  readonly gemfile: Gemfile | undefined;
  readonly lockfile: Lockfile | undefined;
  /** True also for one that cannot be read. */
  readonly hasLockfile: boolean;
  readonly gemspecs: readonly Gemspec[];
  readonly pin: Stated | undefined;
  readonly settings: Settings;
  /** The setting that forbids Bundler to change the lockfile, if one does. */
  readonly frozen: Setting | undefined;
  /** Whether Bundler is told to take no precompiled gem. */
  readonly compilesAll: boolean;
  /** The lockfile's BUNDLED WITH, unless a setting chooses another version. */
  readonly locked: Stated | undefined;
  /** Asked only beside an old Bundler, where it decides which one starts. */
  readonly rubygems: Tool | undefined;
}

export const FETCHES_LOCKED_VERSION = ">= 2.3";

export async function readBundle(observation: Observation): Promise<Bundle> {
  const { folder, machine } = observation;
  const { disk, env } = machine;
  const settings = readSettings(observation);
  const chosen = folder.pathOf(settings("BUNDLE_GEMFILE")?.value ?? ".");
  const isChosen = disk.contains(folder.path, chosen) && disk.isFile(chosen);
  const home = isChosen ? folder.at(disk.path.dirname(chosen)) : folder;
  const name = isChosen ? disk.path.basename(chosen) : (folder.matching(["gems.rb"])[0] ?? "Gemfile");
  const lockName = name === "gems.rb" ? "gems.locked" : `${name}.lock`;
  const runtime = await observeRuntime(folder, machine, home.has(name) || home.has(lockName));
  const compilesAll = isOn(settings("BUNDLE_FORCE_RUBY_PLATFORM"));
  const gemfile = readGemfile(home, name);
  const lockfile = readLockfile(home, lockName, compilesAll ? "ruby" : runtime.platform);
  const wish = env.get("BUNDLER_VERSION") ?? settings("BUNDLE_VERSION")?.value ?? "lockfile";
  const locked = wish === "lockfile" ? lockfile?.bundler : undefined;
  const isOld = locked && runtime.bundler && !meets(runtime.bundler.version, FETCHES_LOCKED_VERSION);
  return {
    ...observation,
    ...runtime,
    home,
    source: (gemfile ?? lockfile)?.file.evidence(),
    gemfile,
    lockfile,
    hasLockfile: home.has(lockName),
    gemspecs: folder.matching(["*.gemspec"]).flatMap((file) => readGemspec(folder, file) ?? []),
    pin: readPin(folder, ".ruby-version"),
    settings,
    frozen: [settings("BUNDLE_FROZEN") ?? settings("BUNDLE_DEPLOYMENT")].find(isOn),
    compilesAll,
    locked,
    rubygems: isOld ? await machine.tool("gem", folder.path) : undefined,
  };
}
