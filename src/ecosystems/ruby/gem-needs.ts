import table from "../../../rules/packages/gems.json" with { type: "json" };
import known from "../../../rules/ruby.json" with { type: "json" };
import type { Machine } from "../../machine/machine.ts";
import { versionNeed, warns } from "../../needs/declared.ts";
import { locate } from "../../needs/locate.ts";
import type { Need } from "../../needs/need.ts";
import { type PackageRow, packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseLine, releaseNumbers } from "../../versions/compare.ts";
import { headersMissing } from "../shared/compiling.ts";
import { type Gems, isAmong } from "./gems.ts";
import { runsOn } from "./lockfile.ts";
import { meets } from "./runtime.ts";
import { gemSetting } from "./settings.ts";

/** What the gems ask of the system and of Ruby itself. */
export interface GemNeeds extends Gems {
  readonly systemNeeds: readonly Need[];
  readonly lacksHeaders: boolean;
  /** The libraries that are no longer part of this Ruby, each with what requires it. */
  readonly removed: ReadonlyMap<string, { readonly by: string; readonly source: Evidence }>;
}

type ByRange = Readonly<Record<string, Readonly<Record<string, string>>>>;

const GEMS: Readonly<Record<string, PackageRow | readonly PackageRow[]>> = table;
/** By gem: the Rubies that each range of its releases works on. */
const WORKS_ON: ByRange = known.worksOn;
/** By gem: the releases that require a library of Ruby's own, and do not declare it. */
const UNDECLARED: ByRange = known.undeclared;
const RULE = "ruby/native-gem-unbuildable";
/** Not indented, so under no condition. */
const REQUIRE = /^require[ (]["']([\w/]+)["']\)?[ \t]*$/gm;

export function observeGemNeeds(gems: Gems, machine: Machine): GemNeeds {
  const { ruby, version } = gems;
  const { disk, system } = machine;
  // Linux distributions package the headers apart. mkmf.rb shows that the rest of Ruby is under this prefix.
  const under = (folder: string): readonly string[] =>
    disk.names(disk.path.resolve(ruby?.realPath ?? "", "../..", folder));
  const isSplit = (): boolean =>
    [`lib/ruby/${releaseLine(version ?? "")}.0`, "share/ruby"].some((folder) => under(folder).includes("mkmf.rb")) &&
    !under("include").some((name) => name.startsWith("ruby"));
  const systemNeeds = !ruby || version ? systemNeedsOf(gems, machine) : [];
  const lacksHeaders = system.os === "linux" && systemNeeds.length > 0 && (!ruby || isSplit());
  return { ...gems, systemNeeds, lacksHeaders, removed: removedLibraries(gems) };
}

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

export function rubyHeaders({ systemNeeds, lacksHeaders, version }: GemNeeds): Finding | undefined {
  return lacksHeaders ? headersMissing(RULE, systemNeeds, "ruby", "ruby.h", version) : undefined;
}

export function librariesRemoved({ removed, version, folder }: GemNeeds): Finding[] {
  return [...removed].map(([gem, { by, source }]) =>
    finding("ruby/library-removed", {
      component: gem,
      summary: `${by} requires ${gem}, which is no longer part of Ruby ${version} and is not in the bundle.`,
      evidence: [source],
      fix: runIn(folder, sh`bundle add ${gem}`),
    }),
  );
}

function systemNeedsOf(gems: Gems, machine: Machine): Need[] {
  const { needed, installed, lockfile, platform, settings, compilesAll, seesAllGems, folder } = gems;
  // Once the lockfile names this platform, Bundler takes only the precompiled gems that are locked. Before, it looks for one.
  const isSettled = lockfile?.platforms.some(({ spec }) => runsOn(spec, platform));
  const used = needed.flatMap((gem): UsedPackage[] => {
    const { name, spec, source, isDirect } = gem;
    if (!Object.hasOwn(GEMS, name)) return [];
    // What another gem brings along is often one of several back ends.
    const isOptional = !isDirect && [GEMS[name]].flat().some((row) => row?.loads);
    return [
      {
        name,
        ...(lockfile ? { version: releaseNumbers(spec).join(".") } : { version: newestIn(spec), range: spec }),
        isInstalled: isAmong(installed, gem) || lockfile?.gems.get(name)?.isPrecompiled,
        isFromSource: compilesAll || isSettled,
        hasBuildOptions: gemSetting(settings, "BUILD", name) !== undefined,
        ifFails: isOptional ? "INFO" : seesAllGems ? "BLOCKED" : "UNKNOWN",
        source: () => source,
      },
    ];
  });
  const has = (name: string): boolean => needed.some((gem) => gem.name === name);
  const toCompile = machine.env.get("MAKE") ? [] : [tools("make", "gmake")];
  // mkmf takes the compiler that built Ruby, so a CC that leads nowhere does no harm.
  return packageNeeds(GEMS, used, { machine, has, toCompile, rule: RULE }).map((need) =>
    need.via && locate(need.anyOf[0], folder.path, machine, need.via).is === "broken"
      ? { ...need, via: undefined }
      : need,
  );
}

/** A version as late as any that the range allows. */
function newestIn(range: string): string | undefined {
  const named = (range.match(/\d+(?:\.\d+)*/g) ?? []).reverse().map(releaseNumbers);
  const candidates = named.flatMap((numbers) => {
    const [major = 0, minor = 0] = numbers;
    return [
      `${major}.9999`,
      `${major}.${minor}.9999`,
      numbers.join("."),
      `${major}.${minor - 1}.9999`,
      `${major - 1}.9999`,
    ];
  });
  return ["9999", ...candidates].find((version) => meets(version, range || ">= 0"));
}

function removedLibraries({ needed, gemfile, lockfile, version, home }: Gems): GemNeeds["removed"] {
  const gone = Object.entries(known.removedFromRuby).flatMap(([since, names]) =>
    meets(version, `>= ${since}`) ? names : [],
  );
  // The Gemfile may add one under a condition. Without a lockfile, any dependency may bring it.
  const absent = gone.filter(
    (name) => lockfile?.gems.has(name) === false && !gemfile?.file.text.match(`["']${name}["']`),
  );
  if (absent.length === 0) return new Map();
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
  return new Map(
    [...ofProject, ...ofGems].flatMap((one) => (absent.includes(one.gem) ? [[one.gem, one] as const] : [])),
  );
}
