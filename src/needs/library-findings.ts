import { groupBy, lastOfEach, unique } from "../collections.ts";
import { CATALOGUE } from "../machine/catalogue.ts";
import { copyOffPath, type OffPathCopy, runtimeCopy } from "../machine/libraries/elsewhere.ts";
import { searchLibrary, unseenVariable } from "../machine/libraries/index.ts";
import { isPackagedApart, libraryOf, linkNameOf, sharesPackageNumbers } from "../machine/libraries/names.ts";
import { type Gap, gapsOf } from "../machine/libraries/outcome.ts";
import type { Machine } from "../machine/machine.ts";
import { fileEvidence, presenceEvidence, systemEvidence } from "../report/finding.ts";
import { type Fix, install, run, setVariable } from "../report/fix.ts";
import { andThen, sh } from "../report/shell.ts";
import { type LibraryLookup, type LibrarySubject, libraryBy, type ToolSubject, toolNamed } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import { listed } from "../report/words.ts";
import { compareVersions } from "../versions/compare.ts";
import { capped, type NeedOf } from "./need.ts";
import { type Judged, type Lack, unmetFindings } from "./unmet.ts";

/** What each lookup looks for, given the name that the project asked by. */
const LOOKED_FOR: Readonly<Record<LibraryLookup, (name: string) => string>> = {
  "pkg-config": (name) => `pkg-config module ${name}`,
  cmake: (name) => `CMake package ${name}`,
  header: (name) => `header ${name}`,
  link: (name) => `library for -l${name}`,
  soname: (name) => name,
  m4: (name) => `autoconf macro ${name}`,
  name: (name) => name,
};

/** One thing that a need lacks. A CMake package may lack several, from several libraries. */
interface Shortfall extends NeedOf<"library">, Pick<Gap, "lookedIn" | "unfit" | "requiredBy"> {
  readonly part: LibrarySubject;
  /** The library's name, as people know it. */
  readonly name: string;
  readonly offPath: OffPathCopy | undefined;
  /** A file of the library, where that is installed and only `part` is not there. */
  readonly installed: { readonly path: string; readonly version?: string } | undefined;
}

/** The findings for needs whose library was not found, and those of which we cannot be sure. */
export function judgeOpenNeeds(needs: readonly NeedOf<"library">[], machine: Machine): Judged {
  const all = needs.flatMap((need) => shortfallsOf(need, machine));
  const sure = strictestFirst(all.filter((one) => doubtAbout(one, machine) === undefined));
  const unseen = (one: Shortfall): boolean => unseenVariable(one.subject, machine) !== undefined;
  const findings = unmetFindings(
    sure.map((one) => (unseen(one) ? capped(one, "UNKNOWN") : one)),
    (one) => lackOf(one, sure, machine),
  );
  const doubts = [
    ...needs.map((need) => [need, nameOf(need.subject), unknownBecause(need.subject, machine)] as const),
    ...all.map((one) => [one, one.name, doubtAbout(one, machine) ?? unseenBecause(one.subject, machine)] as const),
  ];
  const unchecked = doubts.flatMap(([{ source, sideReason }, what, why]) =>
    why && sideReason === undefined
      ? [{ what, why: `${source.path} needs it, and it was not found, but ${why}.` }]
      : [],
  );
  return { findings, unchecked: lastOfEach(unchecked, ({ what }) => what) };
}

/** The tool that would bring a macro, if it is absent: without libtool there is no LT_INIT, and that is one finding. */
export function absentToolOf({ subject, folder }: NeedOf<"library">, machine: Machine): ToolSubject | undefined {
  const name = subject.by === "m4" ? libraryOf(subject)?.name : undefined;
  return name !== undefined && CATALOGUE.has(name) && !machine.resolver.tool(name, folder)
    ? toolNamed(name)
    : undefined;
}

/** A library's finding takes its fix from the first need, so that has to be the one with the highest version. */
function strictestFirst(shortfalls: readonly Shortfall[]): Shortfall[] {
  const floorOf = ({ part }: Shortfall): string =>
    (sharesPackageNumbers(part) && /\d[\d.]*/.exec(part.range ?? "")?.[0]) || "0";
  return [...groupBy(shortfalls, ({ name }) => name).values()].flatMap((group) =>
    group.sort((a, b) => compareVersions(floorOf(b), floorOf(a))),
  );
}

function nameOf(subject: LibrarySubject): string {
  if (isPackagedApart(subject)) return `lib${linkNameOf(subject.name)}`;
  return (
    libraryOf(subject)?.name ??
    (subject.by === "link" ? `lib${linkNameOf(subject.name.replace(/^:/, ""))}` : subject.name)
  );
}

function shortfallsOf(need: NeedOf<"library">, machine: Machine): Shortfall[] {
  return gapsOf(searchLibrary(need.subject, machine)).flatMap(({ subject: part, ...gap }) => {
    if (part.kind === "tool") return [];
    const library = part.by === "name" || part.by === "soname" ? undefined : libraryOf(part);
    const whole = library && searchLibrary(libraryBy("name", library.name), machine);
    const installed = whole?.is === "present" ? whole : undefined;
    return [{ ...need, ...gap, part, name: nameOf(part), offPath: copyOffPath(part, machine), installed }];
  });
}

function unknownBecause(subject: LibrarySubject, machine: Machine): string | undefined {
  const outcome = searchLibrary(subject, machine);
  return outcome.is === "unknown" ? outcome.why : undefined;
}

function unseenBecause(subject: LibrarySubject, machine: Machine): string | undefined {
  const variable = unseenVariable(subject, machine);
  return variable && `the MCP client did not pass on ${variable}, which may lead to it`;
}

/** The library is installed, and the build may have a way to it that its reader did not see. */
function doubtAbout({ part, name, installed, offPath, unfit }: Shortfall, machine: Machine): string | undefined {
  if (!installed || offPath || unfit) return undefined;
  if (part.by === "cmake" && !part.isConfigOnly) return `${name} is installed, and a Find module may find it`;
  if (part.by !== "header") return undefined;
  const isBelow = ["*/", "*/*/"].some(
    (below) => searchLibrary(libraryBy("header", below + part.name), machine).is === "present",
  );
  return isBelow ? `${name} has ${part.name} in a folder of its own, which the build may name` : undefined;
}

function lackOf(one: Shortfall, all: readonly Shortfall[], machine: Machine): Lack {
  const { part, name, offPath, unfit, installed } = one;
  const common = { component: name, required: part.range };
  if (offPath) {
    return {
      ...common,
      rule: "system/library-off-path",
      fact: `${name} is in ${offPath.folder}, where the build does not look${asked(one, "for the")}`,
      detected: offPath.version,
      evidence: [fileEvidence(offPath.path, offPath.version), ...searchEvidence(one, machine)],
      ...pathRemedy(name, all, machine),
    };
  }
  if (unfit) return { ...common, ...versionLack(one, unfit) };

  const evidence = searchEvidence(one, machine);
  if (installed) {
    return {
      ...common,
      rule: "system/library-incomplete",
      fact: `${[name, installed.version].filter(Boolean).join(" ")} is installed without the ${lookedFor(part)}`,
      evidence: [fileEvidence(installed.path, installed.version), ...evidence],
    };
  }
  const fix = installFix(part);
  const runtime =
    part.by === "m4"
      ? undefined
      : runtimeCopy(part.by === "soname" ? libraryBy("link", linkNameOf(part.name)) : part, machine);
  if (runtime && part.by !== "soname") {
    const fact = `${name.replace(/-dev$/, "")} is installed without its development files${asked(one, "so there is no")}`;
    return { ...common, rule: "system/headers-missing", fact, evidence: [fileEvidence(runtime), ...evidence], fix };
  }
  const title = [name, part.range].filter(Boolean).join(" ");
  const fact = runtime
    ? `${name} is installed as ${machine.disk.path.basename(runtime).replace(/(\.so\.\d+).*/, "$1")} and not as ${part.name}`
    : `${title} is not installed${asked(one, "there is no")}`;
  return { ...common, rule: "system/library-missing", fact, evidence, fix };
}

function versionLack(one: Shortfall, { path, version }: NonNullable<Gap["unfit"]>): Omit<Lack, "component"> {
  const { part, name, requiredBy } = one;
  const isSystems = /^\/(?:usr\/)?(?:lib|lib64|share|include)\//.test(path);
  const newer = `Build ${name} ${part.range} from its source, or use a release of the system that has it.`;
  return {
    rule: "system/library-version",
    fact: `${part.name} is ${version} and not ${part.range}${requiredBy ? `, as ${requiredBy} requires` : ""}`,
    detected: version,
    evidence: [fileEvidence(path, version)],
    ...(isSystems ? { hint: `The system's own package is ${version}. ${newer}` } : { fix: installFix(part) }),
  };
}

/** A range goes along only where it can be held against a package's version: FreeType 2.12 is module 24.3. */
function installFix(part: LibrarySubject): Fix {
  return install(sharesPackageNumbers(part) ? part : { ...part, range: undefined });
}

function lookedFor({ by, name }: LibrarySubject): string {
  return LOOKED_FOR[by](name);
}

/** " (there is no header event2/event.h)", by the project's own name for it, unless that is the library's name. */
function asked({ subject, part, name, requiredBy }: Shortfall, lead: string): string {
  if (requiredBy) return ` (${lead} ${lookedFor(part)}, which ${requiredBy} requires)`;
  const isComponent = subject.by === "cmake" && part.by !== "cmake" && (subject.components?.length ?? 0) > 0;
  if (isComponent) return ` (${lead} ${lookedFor(part)} for find_package(${subject.name}))`;
  const shown = part.by === "cmake" ? part : subject;
  return shown.name === name ? "" : ` (${lead} ${lookedFor(shown)})`;
}

function searchEvidence({ subject, part, lookedIn }: Shortfall, machine: Machine): Evidence[] {
  const unseen = unseenVariable(subject, machine);
  const places = lookedIn.length > 0 ? listed(lookedIn, 4, "or") : "any of the usual folders";
  return [
    systemEvidence(`no ${lookedFor(part)} in ${places}`),
    ...(unseen ? [presenceEvidence(unseen, "unknown")] : []),
  ];
}

/** Each value has the folders of all libraries, so that one step of the plan does not undo another. */
function pathRemedy(name: string, all: readonly Shortfall[], { disk, env }: Machine): Pick<Lack, "fix" | "hint"> {
  const variables = unique(all.flatMap((one) => (one.name === name && one.offPath?.variable) || []));
  const settings = variables.map((variable) => {
    const folders = all.flatMap(({ offPath }) => (offPath?.variable === variable ? offPath.folder : []));
    return { variable, value: unique([...folders, env.get(variable) ?? []].flat()).join(disk.path.delimiter) };
  });
  const hint = `Add the folder of ${name} to ${listed(variables)}, in your shell's profile too.`;
  const [only, second] = settings;
  if (only && !second) return { hint, fix: setVariable(only.variable, only.value) };
  return {
    hint,
    fix: run(andThen(...settings.map(({ variable, value }) => sh`export ${variable}=${value}`)), "settings"),
  };
}
