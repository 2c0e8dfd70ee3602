import { observeScript, type Script, scriptFindings } from "../../project/scripts.ts";
import { type Finding, settingFinding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { releaseLine } from "../../versions/compare.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { readBundle } from "./bundle.ts";
import {
  type Bundler,
  bundlerNeeds,
  bundlerOnOtherRuby,
  FETCHES_LOCKED_VERSION,
  lockedBundlerUnusable,
} from "./bundler.ts";
import { type GemNeeds, librariesRemoved, observeGemNeeds, rubyBounds, rubyHeaders } from "./gem-needs.ts";
import { gemHomeReadOnly, gemsNotInstalled, observeGems } from "./gems.ts";
import { lockfileLags, lockfileMissing, platformNotLocked } from "./lock-checks.ts";
import { findLostPaths, rubyNeeds, wrongEngine } from "./needs.ts";
import { meets } from "./runtime.ts";

interface Facts extends Bundler, GemNeeds {
  readonly variables: Settings;
  readonly lost: readonly LostPath[];
  /** BUNDLE_GEMFILE, where it leads to no file of this repository. */
  readonly strayGemfile: Setting | undefined;
  readonly railsScript: Script | undefined;
}

/** How RVM, chruby, rbenv, asdf and RubyGems itself name a Ruby in the path of its gems. */
const RUBY_IN_PATH = /[\\/](?:ruby[\\/-]|(?:gems|versions)[\\/])(\d\.\d)\.\d/i;

export const examine = defineExamination<Facts>({
  observe,
  needs: (facts) => [rubyNeeds, rubyBounds, bundlerNeeds].flatMap((read) => read(facts)).concat(facts.systemNeeds),
  settings: ({ variables, settings, strayGemfile }) => ({
    ruby: variables,
    bundler: settings,
    "stray-gemfile": () => strayGemfile,
  }),
  checks: [
    wrongEngine,
    bundlerOnOtherRuby,
    lockedBundlerUnusable,
    gemHomeOfOtherRuby,
    lockfileMissing,
    platformNotLocked,
    lockfileLags,
    rubyHeaders,
    lostPaths,
    gemsNotInstalled,
    gemHomeReadOnly,
    librariesRemoved,
    // `ruby bin/rails` still works.
    ({ railsScript }) => scriptFindings(railsScript, "WARN"),
  ],
});

async function observe(observation: Observation): Promise<Facts> {
  const { folder, machine, project } = observation;
  const { env, disk } = machine;
  const bundle = await readBundle(observation);
  const { settings, lockfile, bundler, source, version } = bundle;
  const chosen = env.get("BUNDLER_VERSION") ?? settings("BUNDLE_VERSION")?.value ?? "lockfile";
  const locked = chosen === "lockfile" ? lockfile?.bundler : undefined;
  const isOld = locked && bundler && !meets(bundler.version, FETCHES_LOCKED_VERSION);
  const gemfile = source && settings("BUNDLE_GEMFILE");
  const path = gemfile && disk.realPath(folder.pathOf(gemfile.value));
  return {
    ...observeGemNeeds(observeGems(bundle, machine), machine),
    locked,
    lost: findLostPaths(bundle),
    rubygems: isOld ? await machine.tool("gem", folder.path) : undefined,
    variables(name) {
      const setting = env.setting(name);
      return setting && { ...setting, toolVersion: version };
    },
    strayGemfile: path && disk.contains((project.repository ?? project.root).path, path) ? undefined : gemfile,
    railsScript: observeScript(folder, "bin/rails", machine),
  };
}

function gemHomeOfOtherRuby({ variables, ruby, version }: Facts): Finding | undefined {
  const gemHome = variables("GEM_HOME");
  const owner = RUBY_IN_PATH.exec(gemHome?.value ?? "")?.[1];
  if (!gemHome || !owner || !ruby || !version || owner === releaseLine(version)) return undefined;
  const fault = `belongs to Ruby ${owner}, but ruby is ${version}`;
  return settingFinding("ruby/gems-of-other-ruby", gemHome, fault, {
    required: releaseLine(version),
    detected: owner,
    evidence: [ruby.evidence],
    fix: unset(gemHome, ...[variables("GEM_PATH") ?? []].flat()),
  });
}
