import { posix } from "node:path";
import { pinNeeds, type Stated, toolNeed, versionNeed } from "../../needs/declared.ts";
import type { Constraint, Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import type { State } from "../../report/types.ts";
import { ifLost, type LostPath, lostPaths } from "../shared/lost-paths.ts";
import type { Bundle } from "./bundle.ts";
import { bundlersRuby } from "./bundler.ts";
import { loadsOwnGemspec } from "./gemfile.ts";
import { gemSetting } from "./settings.ts";

/** The release that a pin names, less RVM's gemset and a patch level. */
const PINNED_RELEASE = /^(?:ruby-|v)?(\d+(?:\.\d+){0,2})(?:$|[-@p.\s])/;

export function rubyNeeds(bundle: Bundle): Need[] {
  const { source, gemfile, lockfile, gemspecs, pin, ruby, engine } = bundle;
  // JRuby 9.4 is Ruby 3.1, and only its own answer is sure to give the second number.
  const isComparable = (engine ?? "ruby") === "ruby" || ruby?.versionFrom === "command";
  const bound = (stated: Stated, state: State, rest: Partial<Constraint> = {}): Need => ({
    ...versionNeed("ruby", stated, "rubygems", { ifUnmet: isComparable ? state : "PASS", ...rest }),
    ...(state === "PASS" ? {} : bundlersRuby(bundle)),
  });
  const lines = gemfile?.rubies ?? [];
  const ofGemfile = lines.map((line) => {
    const isEnforced = !line.isConditional && (line.engine === undefined || line.engine === engine);
    const consequence = `${line.source.path === source?.path ? "" : `${source?.path} reads that file, so `}Bundler refuses to run.`;
    return bound(line, isEnforced ? "BLOCKED" : "PASS", { range: line.range, ifInvalid: "BLOCKED", consequence });
  });
  const ofGemspecs = gemspecs.flatMap(({ file, ruby }): Need[] => {
    const state = gemfile && !loadsOwnGemspec(gemfile) ? "WARN" : "BLOCKED";
    const consequence = "The gem cannot be installed on this Ruby.";
    return [toolNeed("ruby", file.evidence()), ...(ruby ? [bound(ruby, state, { consequence })] : [])];
  });
  const isPinRead = lines.some((line) => line.source.path === pin?.source.path && !line.isConditional);
  return [
    ...(source ? [toolNeed("ruby", source)] : []),
    ...ofGemfile,
    ...ofGemspecs,
    ...(isPinRead ? [] : pinNeeds("ruby", pin, PINNED_RELEASE, isComparable ? "WARN" : "PASS")),
    // Bundler records the Ruby that wrote the lockfile, and holds nobody to it.
    ...(lockfile?.ruby ? [bound(lockfile.ruby, "PASS")] : []),
  ];
}

export function pathsMissing({ home, gemfile, lockfile, settings }: Bundle): Finding[] {
  const lost = (path: string | undefined, { source }: Pick<Stated, "source">, purpose: string): LostPath[] =>
    path?.startsWith("~") ? [] : ifLost("ruby/path-missing", home, path, source, { purpose });
  const overrides = [...(lockfile?.gems.values() ?? [])].flatMap(({ name, section }) => {
    const override = section === "GIT" ? gemSetting(settings, "LOCAL", name) : undefined;
    return override ? lost(override.value, override, `the gem ${name}`) : [];
  });
  const withoutGemspec = gemfile?.gemspecFolders.filter(
    ({ spec }) => home.at(spec).matching(["*.gemspec"]).length === 0,
  );
  const all = [
    ...(gemfile?.gems ?? []).flatMap((gem) => (gem.isOptional ? [] : lost(gem.path, gem, `the gem ${gem.name}`))),
    ...(gemfile?.versionFiles ?? []).flatMap((file) => lost(file.spec, file, "Ruby's version")),
    ...(withoutGemspec ?? []).flatMap((line) => lost(posix.join(line.spec, "*.gemspec"), line, "its gemspec")),
    ...overrides,
  ];
  return lostPaths({ lost: all });
}

export function wrongEngine({ gemfile, pin, ruby, engine }: Bundle): Finding | undefined {
  const line = gemfile?.rubies.find((one) => one.engine !== undefined && !one.isConditional);
  const wanted = line?.engine ?? /^(?:jruby|truffleruby)/.exec(pin?.spec ?? "")?.[0];
  const source = (line ?? pin)?.source;
  if (!ruby || !engine || !wanted || !source || wanted === engine) return undefined;
  return finding("ruby/wrong-engine", {
    state: line ? "BLOCKED" : "WARN",
    component: "ruby",
    summary: `ruby is ${ruby.version} on ${engine === "ruby" ? "the standard engine" : engine}, but ${source.path} asks for ${line ? wanted : pin?.spec}.`,
    consequence: line && "Bundler refuses to run on another engine.",
    required: wanted,
    detected: engine,
    evidence: [source, ruby.evidence],
  });
}
