import known from "../../../rules/ruby.json" with { type: "json" };
import { blocks, LISTED, type Outcome, type Stated, toolNeed, versionNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { type Fix, type Remedy, run, runIn, type Stage } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import { managerCommand } from "../shared/commands.ts";
import { type Bundle, FETCHES_LOCKED_VERSION } from "./bundle.ts";
import { loadsOwnGemspec } from "./gemfile.ts";
import type { Gems } from "./gems.ts";
import { meets } from "./runtime.ts";

type Bound = Stated & Outcome;

const DEMANDS_LOCKED_MAJOR = ">= 2.7, < 3.3.1";
const DEMANDS_LOCKED_RELEASE = ">= 2.7, < 2.7.10";
const INSTALL_BUNDLER = { hint: "Install Bundler for the Ruby on PATH.", fix: installGem("bundler", "tools") };

export function bundlerNeeds(facts: Gems): Need[] {
  const { source, active, locked } = facts;
  if (!source) return [];
  // Bundler runs on Ruby, so a Ruby that is broken is the one cause.
  const ifAbsent = active && active.status !== "ok" ? "PASS" : "BLOCKED";
  const bounds = boundsOf(facts, source).map(({ source, ...bound }): Need => {
    const isMetByLocked = meets(locked?.spec, bound.spec);
    const outcome = isMetByLocked && takesOver(facts) ? { ...bound, ...LISTED } : bound;
    // The locked version suits the project's Ruby, which the newest may not.
    const remedy = locked && isMetByLocked ? installLocked(locked) : INSTALL_BUNDLER;
    const need = versionNeed("bundler", { spec: bound.spec, source }, "rubygems", outcome);
    return { ...need, ifAbsent, remedy: bound.implied ? remedy : undefined };
  });
  return [toolNeed("bundler", source, ifAbsent), ...bounds];
}

/** The part of a need that puts it on the Ruby that `bundle` starts, where that is not the one on PATH. */
export function bundlersRuby({ active, ruby, bundler }: Bundle): Pick<Need, "copy" | "remedy"> {
  if (!ruby || !bundler || ruby === active) return {};
  const label = `the one that ${bundler.path} starts; PATH has ${active?.version}`;
  return { copy: { tool: ruby, label, evidence: fileEvidence(bundler.path) }, remedy: INSTALL_BUNDLER };
}

export function bundlerOnOtherRuby({ active, ruby, bundler, version, gemfile, gemspecs }: Bundle): Finding | undefined {
  if (!active || !ruby || !bundler || ruby === active) return undefined;
  const ranges = [
    ...(gemfile?.rubies ?? []).flatMap(({ range, isConditional }) => (isConditional ? [] : range)),
    ...gemspecs.flatMap((gemspec) => gemspec.ruby?.spec ?? []),
  ];
  if (version && !ranges.every((range) => meets(version, range))) return undefined;
  return finding("ruby/bundler-on-other-ruby", {
    component: "bundler",
    summary: `ruby is ${active.version} (${active.path}), but bundle (${bundler.path}) starts Ruby ${ruby.version}.`,
    required: active.version ?? undefined,
    detected: ruby.version,
    evidence: [active.evidence, fileEvidence(bundler.path), ruby.evidence],
    ...INSTALL_BUNDLER,
  });
}

export function lockedBundlerUnusable(facts: Gems): Finding | undefined {
  const { locked, bundler, rubygems, installed, ruby, version, folder } = facts;
  if (!locked || !bundler?.version || !ruby) return undefined;
  const { spec, source } = locked;
  const about = { component: "bundler", required: spec, detected: bundler.version };
  const [major = 0] = releaseNumbers(spec);
  const isExact = major > 1 && meets(rubygems?.version, DEMANDS_LOCKED_RELEASE);
  const hasIt = [bundler.version, ...(installed.get("bundler") ?? [])].some((one) =>
    meets(one, isExact ? spec : `~> ${major}.0`),
  );
  // A Bundler that is too old for the lockfile is reported as that.
  if (rubygems && meets(rubygems.version, DEMANDS_LOCKED_MAJOR) && !hasIt && meets(bundler.version, `>= ${major}`)) {
    return finding("ruby/locked-bundler-unusable", {
      ...about,
      summary: `${source.path} is bundled with ${spec}, which is not installed: bundler is ${bundler.version}.`,
      consequence: `RubyGems ${rubygems.version} starts no other ${isExact ? "release" : "major version"} of Bundler.`,
      evidence: [source, bundler.evidence, rubygems.evidence],
      ...installLocked(locked),
    });
  }
  const crash = known.oldestBundler.find((row) => meets(version, row.ruby) && meets(spec, `< ${row.bundler}`));
  if (!crash || !takesOver(facts) || meets(bundler.version, `< ${crash.bundler}`)) return undefined;
  return finding("ruby/locked-bundler-unusable", {
    ...about,
    summary: `${source.path} makes Bundler switch to ${spec}, which cannot run on Ruby ${version}.`,
    consequence: crash.consequence,
    evidence: [source, ruby.evidence],
    fix: runIn(folder, managerCommand("bundler", "lockOwnVersion", { version: bundler.version }), "checkout"),
  });
}

/** Whether `bundle` hands over to the locked version. */
function takesOver({ locked, bundler, installed }: Gems): boolean {
  return (
    meets(bundler?.version, FETCHES_LOCKED_VERSION) || installed.get("bundler")?.includes(locked?.spec ?? "") === true
  );
}

function boundsOf({ gemfile, gemspecs, lockfile, version }: Bundle, source: Evidence): Bound[] {
  const declared = [
    ...(gemfile?.gems.filter(({ name, spec }) => name === "bundler" && spec !== "") ?? []),
    ...(gemfile && loadsOwnGemspec(gemfile) ? gemspecs.flatMap(({ bundler }) => bundler ?? []) : []),
  ];
  const unresolved = blocks("Bundler cannot replace itself, so the gems do not resolve.");
  const bounds: Bound[] = declared.map(({ spec, source }) => ({ spec, source, ...unresolved }));
  const floor = (oldest: string, source: Evidence, asker: string, consequence: string): void => {
    bounds.push({ spec: `>= ${oldest}`, source, implied: `${asker} needs ${oldest} or later`, ...blocks(consequence) });
  };
  const locked = lockfile?.bundler;
  if (locked) bounds.push({ ...locked, ...LISTED });
  if (locked && meets(locked.spec, ">= 2")) {
    const asker = `${locked.source.path} is bundled with ${locked.spec}, which`;
    floor("2", locked.source, asker, "Bundler 1 refuses that lockfile.");
  }
  for (const row of known.oldestBundler)
    if (meets(version, row.ruby)) floor(row.bundler, source, `Ruby ${version}`, row.consequence);
  const misreads = "An older Bundler reads no version there, and refuses every Ruby.";
  for (const line of gemfile?.versionFiles ?? [])
    floor("2.4.19", line.source, `"ruby file:" in ${source.path}`, misreads);
  return bounds;
}

function installLocked({ spec }: Stated): Remedy {
  return { hint: "Install the Bundler that wrote the lockfile.", fix: installGem(`bundler:${spec}`, "toolchains") };
}

function installGem(name: string, stage: Stage): Fix | undefined {
  return run(managerCommand("gem", "install", { name }), stage);
}
