import { observeScript, scriptFindings } from "../../project/scripts.ts";
import { defineExamination, type ToolSettings } from "../ecosystem.ts";
import { type Bundle, readBundle } from "./bundle.ts";
import { bundlerNeeds, bundlerOnOtherRuby, lockedBundlerUnusable } from "./bundler.ts";
import { librariesRemoved, rubyBounds, rubyHeaders, systemNeeds } from "./gem-needs.ts";
import { gemHomeOfOtherRuby, gemHomeReadOnly, gemsNotInstalled, observeGems } from "./gems.ts";
import { lockfileLags, lockfileMissing, platformNotLocked } from "./lock-checks.ts";
import { pathsMissing, rubyNeeds, wrongEngine } from "./needs.ts";

export const examine = defineExamination({
  observe: async (observation) => observeGems(await readBundle(observation)),
  needs: (gems) => [rubyNeeds, rubyBounds, bundlerNeeds, systemNeeds].flatMap((read) => read(gems)),
  settings: toolSettings,
  checks: [
    wrongEngine,
    bundlerOnOtherRuby,
    lockedBundlerUnusable,
    gemHomeOfOtherRuby,
    lockfileMissing,
    platformNotLocked,
    lockfileLags,
    rubyHeaders,
    pathsMissing,
    gemsNotInstalled,
    gemHomeReadOnly,
    librariesRemoved,
    // `ruby bin/rails` still works.
    ({ folder, machine }) => scriptFindings(observeScript(folder, "bin/rails", machine), "WARN"),
  ],
});

/** Who heeds the rows of `rules/settings/ruby.json`. A BUNDLE_GEMFILE is stray unless it leads into this repository. */
function toolSettings({ folder, source, settings, version, project, machine: { env, disk } }: Bundle): ToolSettings {
  const gemfile = source && settings("BUNDLE_GEMFILE");
  const path = gemfile && disk.realPath(folder.pathOf(gemfile.value));
  const isOwn = path && disk.contains((project.repository ?? project.root).path, path);
  return {
    ruby(name) {
      const setting = env.setting(name);
      return setting && { ...setting, toolVersion: version };
    },
    bundler: settings,
    "stray-gemfile": () => (isOwn ? undefined : gemfile),
  };
}
