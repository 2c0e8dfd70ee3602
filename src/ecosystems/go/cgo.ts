import packages from "../../../rules/packages/go.json" with { type: "json" };
import { groupBy } from "../../collections.ts";
import { splitWords } from "../../formats/shell-words.ts";
import { locate } from "../../needs/locate.ts";
import { capped, isForCompiler, type Need, stateIfAbsent } from "../../needs/need.ts";
import { type PackageTable, rowsOf } from "../../needs/package-table.ts";
import { packageNeeds } from "../../needs/packages.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import { worstFirst } from "../../report/states.ts";
import type { Language } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { GoBuild } from "./build.ts";
import { described } from "./go-env.ts";
import { ofFile, underLikelyTags } from "./likely-tags.ts";
import { type Requirement, releaseOf, requirementsOf } from "./mod-file.ts";
import { preambleNeeds } from "./preamble.ts";
import { isWithin, mainPackages, type SourceFile } from "./sources.ts";

const ROWS: PackageTable = packages;
const KNOWN_PACKAGES = Object.keys(ROWS);
/** Packages of the standard library that have C in them while cgo is on. */
const STANDARD_WITH_C = ["net", "net/http", "os/user"];
const FLAG_VARIABLES = ["CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS"];
const SEARCH_PATH_SET = /\b(?:CGO_(?:C|CPP|LD)FLAGS|PKG_CONFIG_PATH|LIBRARY_PATH|C_INCLUDE_PATH)\b.*(?:-[IL]|\/)/;

/** What the C in the module and in its dependencies asks of the machine, were cgo on. */
export function cgoNeeds(build: GoBuild): Need[] {
  const { goEnv, host, sources, folder, scripts, machine } = build;
  const isCross = (goEnv("GOOS")?.value ?? host.os) !== host.os || (goEnv("GOARCH")?.value ?? host.arch) !== host.arch;
  if (isCross) return [];
  const byPackage = groupBy(sources, ({ importPath }) => importPath);
  const main = mainPackages(sources.filter(({ withCgo }) => withCgo));

  const inPackages = [...byPackage].flatMap(([path, files]) => {
    const needs = needsOfPackage(files, build);
    const hasFallback = files.some(({ withCgo, withoutCgo }) => withCgo !== withoutCgo);
    const [compiler] = needs.filter(isForCompiler);
    // Left to itself, go turns cgo off where it finds no compiler, and takes the files that are written for that.
    const isAbsent = compiler && locate(compiler.anyOf[0], folder.path, machine, compiler.via).is === "absent";
    const enabled = goEnv("CGO_ENABLED")?.value ?? (isAbsent ? "0" : "1");
    if (hasFallback && enabled === "0") return [];
    return main.has(path)
      ? needs
      : needs.map((need) => optional(need, "No program of the module is sure to import it."));
  });
  return [...forcedNeeds(build), ...inPackages, ...needsOfRequirements(build)].map((need) => {
    if (/CGO_ENABLED\W{0,5}0/.test(scripts)) return optional(need, "The project's own script can build without cgo.");
    const isRedirected = need.anyOf[0].kind === "library" && SEARCH_PATH_SET.test(scripts);
    return isRedirected ? { ...need, unsure: "the search paths that the project's own script sets" } : need;
  });
}

export function isCgoOff({ goEnv }: GoBuild): boolean {
  return goEnv("CGO_ENABLED")?.value === "0";
}

export function cgoSwitchedOff(build: GoBuild): Finding | undefined {
  const enabled = build.goEnv("CGO_ENABLED");
  if (enabled?.value !== "0") return undefined;
  const compilers = cgoNeeds(build).filter((one) => isForCompiler(one) && one.unsure === undefined);
  const [need] = worstFirst(compilers, stateIfAbsent);
  if (!need) return undefined;
  return finding("go/cgo-unavailable", {
    state: stateIfAbsent(need),
    component: "go",
    summary: `${described(enabled)} switches cgo off, but ${need.reason}.`,
    consequence: need.consequence,
    evidence: [need.source, enabled.source],
    fix: unset(enabled),
  });
}

function optional(need: Need, consequence: string): Need {
  return { ...capped(need, "WARN"), consequence };
}

/** go has one default compiler for each system, and never tries cc. */
function cgoCompiler(language: Language, source: Evidence, user: string, { host, goEnv }: GoBuild): Need {
  const [c, cpp] = ["darwin", "freebsd", "openbsd"].includes(host.os) ? ["clang", "clang++"] : ["gcc", "g++"];
  const [command, via] = language === "c" ? [c, goEnv("CC")] : [cpp, goEnv("CXX")];
  const reason = `${user}, which needs cgo with ${via ? "a compiler" : command}`;
  const subject = { kind: "compiler", language, commands: [command] } as const;
  return { anyOf: [subject], source, via, reason, rule: "go/cgo-unavailable" };
}

function forcedNeeds(build: GoBuild): Need[] {
  const [flags, enabled] = [build.goEnv("GOFLAGS"), build.goEnv("CGO_ENABLED")];
  if (build.host.os !== "linux") return [];
  if (flags && splitWords(flags.value).includes("-race"))
    return [cgoCompiler("c", flags.source, `${described(flags)} turns on the race detector`, build)];
  const imported = STANDARD_WITH_C.find((path) =>
    build.sources.some((one) => one.withCgo && one.imports.includes(path)),
  );
  if (enabled?.value !== "1" || !imported) return [];
  return [cgoCompiler("c", enabled.source, `${described(enabled)} has go build the C in ${imported}`, build)];
}

function needsOfPackage(all: readonly SourceFile[], build: GoBuild): Need[] {
  const files = all.filter(({ withCgo }) => withCgo !== false);
  const imported = files.flatMap((file) =>
    file.imports.flatMap((path) => {
      const source = (): Evidence => file.evidence(`"${path}"`);
      if (path !== "C") return knownNeeds(path, source, build).map((need) => ofFile(file, need));
      const line = source();
      const hasCpp = file.folder.matching(["*.cc", "*.cpp", "*.cxx"]).length > 0 && file.tags("linux");
      const languages: Language[] = hasCpp ? ["c", "c++"] : ["c"];
      return languages.map((language) => ofFile(file, cgoCompiler(language, line, `${line.path} imports "C"`, build)));
    }),
  );
  // Windows has libraries of its own beyond counting, and they lie wherever the compiler does.
  const withC = build.host.os === "windows" ? [] : files.filter(({ preamble }) => preamble !== "");
  const flags = FLAG_VARIABLES.flatMap((name) => splitWords(build.goEnv(name)?.value ?? ""));
  return [...imported, ...preambleNeeds(withC, flags)];
}

/** The rows of what go.mod requires and no file that is built imports: tests may, or other modules. */
function needsOfRequirements(build: GoBuild): Need[] {
  return build.files.flatMap(requirementsOf).flatMap(({ path, isIndirect, source }) => {
    const module = withoutMajor(path);
    if (isIndirect) {
      return KNOWN_PACKAGES.filter((name) => isWithin(name, module))
        .flatMap((name) => knownNeeds(path + name.slice(module.length), () => source, build))
        .map((need) => ({ ...need, unsure: "which of its packages the other modules import" }));
    }
    const needs = knownNeeds(path, () => source, build);
    if (needs.length === 0 || build.sources.some(({ imports }) => imports.some((one) => isWithin(one, path))))
      return [];
    return needs.map((need) => optional(need, "No file of the main build imports it, so only tests may fail."));
  });
}

function knownNeeds(path: string, source: () => Evidence, build: GoBuild): Need[] {
  const name = withoutMajor(path);
  if (!Object.hasOwn(packages, name)) return [];
  const required = build.files.flatMap(requirementsOf).find((one) => isWithin(path, one.path));
  if (!required || (required.replacement && !isFork(required))) return [];
  const { tags, likelyTags } = build.sources[0] ?? {};
  const openTags = rowsOf(ROWS, name)[0]?.unlessWith?.filter((tag) => tags?.(tag) === undefined) ?? [];
  const openTag = openTags.find((tag) => likelyTags?.(tag) !== false);
  const needs = packageNeeds(packages, [{ name, version: releaseOf(required), source }], {
    machine: build.machine,
    has: (tag) => tags?.(tag) === true,
    isSet: (variable) => build.goEnv(variable) !== undefined,
  });
  const asBuilt = needs.map((need): Need => {
    const [subject] = need.anyOf;
    const user = `${need.source.path} uses ${path}`;
    if (subject.kind === "compiler") return cgoCompiler(subject.language, need.source, user, build);
    const isRedirected = FLAG_VARIABLES.some((variable) => /-[IL]/.test(build.goEnv(variable)?.value ?? ""));
    const isSearched = subject.kind === "library" && subject.by !== "pkg-config";
    const unsure =
      isRedirected && isSearched ? "the folders in CGO_CFLAGS and CGO_LDFLAGS" : openTag && `the build tag ${openTag}`;
    const worded = { ...need, unsure, reason: `${user}, which needs it` };
    return openTags.length > 0 ? underLikelyTags(worded) : worded;
  });
  if (!required.replacement) return asBuilt;
  return asBuilt.map((need) => optional(need, "The build fails, unless the fork that go.mod names does without it."));
}

/** Another owner's copy of the module. Any other replacement may well be there to do without the library. */
function isFork({ path, replacement }: Requirement): boolean {
  const nameOf = (module: string): string => withoutMajor(module).replace(/.*\//, "");
  return replacement?.version !== undefined && nameOf(replacement.path) === nameOf(path);
}

function withoutMajor(path: string): string {
  return path.replace(/\/v\d+(?=\/|$)/, "");
}
