import table from "../../../rules/packages/gems.json" with { type: "json" };
import known from "../../../rules/ruby.json" with { type: "json" };
import { entryIn, lastOfEach } from "../../collections.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import { versionNeed, warns } from "../../needs/declared.ts";
import { locate } from "../../needs/locate.ts";
import type { Need } from "../../needs/need.ts";
import { type PackageTable, rowsOf } from "../../needs/package-table.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { tools } from "../../report/subject.ts";
import { releaseLine, releaseNumbers } from "../../versions/compare.ts";
import { ceilingOf } from "../shared/ceiling.ts";
import { managerCommand } from "../shared/commands.ts";
import { configProgramNeeds, headersMissing } from "../shared/compiling.ts";
import { type Gems, isAmong, type NeededGem } from "./gems.ts";
import { runsOn } from "./lockfile.ts";
import { meets } from "./runtime.ts";
import { gemSetting } from "./settings.ts";

type ByRange = Readonly<Record<string, Readonly<Record<string, string>>>>;

const GEMS: PackageTable = table;
/** By gem: the Rubies that each range of its releases works on. */
const WORKS_ON: ByRange = known.worksOn;
/** By gem: the releases that require a library of Ruby's own, and do not declare it. */
const UNDECLARED: ByRange = known.undeclared;
const RULE = "ruby/native-gem-unbuildable";
const DATABASE_FILES = ["database.yml", "database.yml.example", "database.yml.sample", "database.example.yml"];
/** Not indented, so under no condition. */
const REQUIRE = /^require[ (]["']([\w/]+)["']\)?[ \t]*$/gm;

/** Bundler may pick another release of a gem, or the project may patch it, so these only warn. */
export function rubyBounds({ needed }: Gems): Need[] {
  return needed.flatMap(({ name, spec: release, source }) =>
    Object.entries(WORKS_ON[name] ?? {}).flatMap(([releases, spec]): Need[] => {
      if (!meets(release, releases)) return [];
      const implied = `${name} ${release} in ${source.path} works only on Ruby ${spec}`;
      const outcome = warns(
        `That release fails to install or to load. Use such a Ruby, or another release of ${name}.`,
      );
      return [versionNeed("ruby", { spec, source }, "rubygems", { ...outcome, implied })];
    }),
  );
}

/** Linux distributions package the headers apart. mkmf.rb shows that the rest of Ruby is under this prefix. */
export function rubyHeaders(gems: Gems): Finding | undefined {
  const { ruby, version, machine } = gems;
  const { disk, system } = machine;
  const under = (folder: string): readonly string[] =>
    disk.names(disk.path.resolve(ruby?.realPath ?? "", "../..", folder));
  const isSplit = (): boolean =>
    [`lib/ruby/${releaseLine(version ?? "")}.0`, "share/ruby"].some((folder) => under(folder).includes("mkmf.rb")) &&
    !under("include").some((name) => name.startsWith("ruby"));
  if (system.os !== "linux" || (ruby && !isSplit())) return undefined;
  return headersMissing(RULE, systemNeeds(gems), "ruby", "ruby.h", version);
}

export function systemNeeds(gems: Gems): Need[] {
  const { needed, installed, lockfile, platform, settings, compilesAll, seesAllGems, folder, machine } = gems;
  if (gems.ruby && !gems.version) return [];
  // Once the lockfile names this platform, Bundler takes only the precompiled gems that are locked. Before, it looks for one.
  const isSettled = lockfile?.platforms.some(({ spec }) => runsOn(spec, platform));
  const ifSureFails = seesAllGems ? "BLOCKED" : "UNKNOWN";
  const likely = databaseGems(gems);
  const withRows = [...needed, ...likely].filter(({ name }) => Object.hasOwn(GEMS, name));
  const used = withRows.map((gem): UsedPackage => {
    const { name, spec, source, isDirect } = gem;
    // What another gem brings along is often one of several back ends.
    const isOptional = !isDirect && rowsOf(GEMS, name).some(({ loads }) => loads);
    return {
      name,
      version: lockfile ? releaseNumbers(spec).join(".") : ceilingOf(spec.replace(/^\d/, "= $&")),
      range: lockfile ? undefined : spec,
      isInstalled: isAmong(installed, gem) || lockfile?.gems.get(name)?.isPrecompiled,
      isFromSource: compilesAll || isSettled,
      hasBuildOptions: gemSetting(settings, "BUILD", name) !== undefined,
      ifFails: isOptional ? "INFO" : likely.includes(gem) ? "WARN" : ifSureFails,
      source: () => source,
    };
  });
  const has = (name: string): boolean => needed.some((gem) => gem.name === name);
  const toCompile = machine.env.get("MAKE") ? [] : [tools("make", "gmake")];
  const needs = [...packageNeeds(GEMS, used, { machine, has, toCompile, rule: RULE }), ...ownNeeds(gems, toCompile)];
  // mkmf takes the compiler that built Ruby, so a CC that leads nowhere does no harm.
  return needs.map((need) =>
    need.via && locate(need.anyOf[0], folder.path, machine, need.via).is === "broken"
      ? { ...need, via: undefined }
      : need,
  );
}

/** A Gemfile that has a gem for each database, under conditions, takes the one that database.yml names. */
function databaseGems({ gemfile, lockfile, needed, folder }: Gems): NeededGem[] {
  if (!gemfile?.conditionalGems[0]) return [];
  const config = folder.at("config");
  const [name] = config.matching(DATABASE_FILES);
  const text = name === undefined ? undefined : config.text(name, { isHint: true })?.text;
  const words = /^ *adapter:(.*)/m.exec(text ?? "")?.[1]?.match(/\w+/g) ?? [];
  const wanted = words.map((word) => entryIn(known.databaseGems, word));
  const gem = gemfile.conditionalGems.find((one) => wanted.includes(one.name));
  if (!gem || needed.some((one) => one.name === gem.name)) return [];
  const release = lockfile ? lockfile.gems.get(gem.name) : gem;
  return release ? [{ ...release, isDirect: true }] : [];
}

/** Bundler does not compile the project's own extension. `rake compile` does, before the tests. */
function ownNeeds({ gemspecs, engine = "ruby", machine }: Gems, toCompile: readonly Need["anyOf"][]): Need[] {
  if (engine === "jruby" || machine.system.os === "win32") return [];
  return gemspecs
    .flatMap(({ extconfs }) => extconfs)
    .flatMap((script) => {
      const source = script.evidence();
      const needs = [
        compilerNeed("c", source, machine),
        ...toCompile.map((anyOf) => ({ anyOf, source })),
        ...configProgramNeeds(script, script.text, GEMS),
      ];
      const reason = `the extension in ${script.name} needs it to build`;
      const consequence = "bundle install works, and rake compile fails.";
      return needs.map((need): Need => ({ ...need, ifAbsent: "WARN", rule: RULE, reason, consequence }));
    });
}

/** The libraries that are no longer part of this Ruby, and that something still requires. */
export function librariesRemoved({ needed, gemfile, lockfile, version, home, folder }: Gems): Finding[] {
  const gone = Object.entries(known.removedFromRuby).flatMap(([since, names]) =>
    meets(version, `>= ${since}`) ? names : [],
  );
  // The Gemfile may add one under a condition. Without a lockfile, any dependency may bring it.
  const absent = gone.filter(
    (name) => lockfile?.gems.has(name) === false && !gemfile?.file.text.match(`["']${name}["']`),
  );
  if (absent.length === 0) return [];
  const ofGems = needed.flatMap(({ name, spec, source }) =>
    Object.entries(UNDECLARED[name] ?? {}).flatMap(([gem, releases]) =>
      meets(spec, releases) ? { gem, by: `${name} ${spec}`, source } : [],
    ),
  );
  // To read every file would make each scan slow, and these are the ones that start a program.
  const folders = [home, home.at("lib"), home.at("config")];
  const paths = folders.flatMap((folder) =>
    folder.matching(["*.rb", "config.ru", "Rakefile"]).map((name) => folder.pathOf(name)),
  );
  const ofProject = home.limited("files", paths, "Ruby files").flatMap((path) => {
    const file = home.text(path, { isHint: true });
    return [...(file?.text.matchAll(REQUIRE) ?? [])].flatMap((match) => {
      const [, name = ""] = match;
      const gem = name.replace("/", "-");
      if (!file || !absent.includes(gem) || folders.some((folder) => folder.has(`${name}.rb`))) return [];
      return { gem, by: file.name, source: file.quote(match) };
    });
  });
  const lacking = [...ofProject, ...ofGems].filter(({ gem }) => absent.includes(gem));
  return lastOfEach(lacking, ({ gem }) => gem).map(({ gem, by, source }) =>
    finding("ruby/library-removed", {
      component: gem,
      summary: `${by} requires ${gem}, which is no longer part of Ruby ${version} and is not in the bundle.`,
      evidence: [source],
      fix: runIn(folder, managerCommand("bundler", "add", { name: gem })),
    }),
  );
}
