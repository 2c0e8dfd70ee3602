import known from "../../../rules/python.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Finding } from "../../report/finding.ts";
import { libraryBy, tools } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { LATE } from "../shared/ceiling.ts";
import { configProgramNeeds, headersMissing } from "../shared/compiling.ts";
import { type Facts, hasOtherIndex } from "./facts.ts";
import { hasPackage } from "./install.ts";
import { bringsAll } from "./installer.ts";
import { isOwnPackageInstalled, ownName } from "./own-package.ts";
import { requirementsIn } from "./pyproject.ts";
import { PYPI, type Release } from "./releases.ts";
import { withoutComments } from "./setuptools.ts";

const RULE = "python/build-dependency-missing";
const STARTS_PROGRAM = /\b(?:check_output|check_call|call|run|Popen)\(\s{0,80}\[\s{0,80}["']([\w-]{1,40})["']/g;
/** These come with the compiler, or with Python. */
const ALWAYS_LINKED = /^(?:m|c|dl|rt|pthread|util|stdc\+\+|python.*)$/;

/** What the project's extension and its packages ask of the system. */
export function buildNeeds(facts: Facts): Need[] {
  const { installer, dependencies, releases, direct, installed, isInVenv, machine } = facts;
  if (bringsAll(installer)) return [];

  function ifFails({ name, row, isMain, wheels }: Release): State {
    // What another package brings along is seldom used to start a program.
    if (!direct.has(name) && row.loads?.every((need) => need.startsWith("tool:"))) return "INFO";
    const mayBeSkipped = !installed || (!isMain && isInVenv) || (!wheels && hasOtherIndex(facts));
    return mayBeSkipped ? "WARN" : "BLOCKED";
  }

  const used = releases.map((release): UsedPackage => {
    const { name, version, newest, range, isDue, wheels, source } = release;
    // The lockfile's own list of files decides before the table does.
    const isFromSource = wheels && !wheels.fitSystem && wheels.hasSource;
    const isInstalled = !isDue || isFromSource === false;
    const asked = version !== undefined || newest === LATE ? { version } : { version: newest, range };
    return { name, ...asked, isFromSource, isInstalled, ifFails: ifFails(release), source };
  });
  used.push(...broughtPackages(facts));
  const extras = dependencies.flatMap(({ name, extras = [] }) => extras.map((extra) => `${name}[${extra}]`));
  const has = (name: string): boolean => extras.includes(name) || hasPackage(facts, name);
  return [...extensionNeeds(facts), ...packageNeeds(PYPI, used, { machine, has, rule: RULE })];
}

/** A Python that the installer downloads has its headers. One that a Linux distribution is yet to bring has none. */
export function pythonHeaders(facts: Facts): Finding | undefined {
  const { python, isFetched, layout, hasUv, os } = facts;
  if (!(python ? layout?.lacksHeaders : os === "linux" && !isFetched && !hasUv)) return undefined;
  return headersMissing(RULE, buildNeeds(facts), "python", "Python.h", python?.version);
}

/** Without a lockfile, only the table tells what a dependency or its extra brings along. */
function broughtPackages(facts: Facts): UsedPackage[] {
  const { graph, due, direct, installed } = facts;
  const ifFails = installed && !hasOtherIndex(facts) ? "BLOCKED" : "WARN";
  const asked = graph ? [] : due.flatMap(({ name }) => direct.get(name) ?? []);
  return asked.flatMap(({ name: own, extras = [], source }) =>
    [own, ...extras.map((extra) => `${own}[${extra}]`)].flatMap((broughtBy) => {
      const name = entryIn(known.brings, broughtBy);
      return name === undefined || direct.has(name) || installed?.has(name) ? [] : { name, broughtBy, ifFails, source };
    }),
  );
}

function extensionNeeds(facts: Facts): Need[] {
  const { folder, pyproject, extension, installed, machine, os } = facts;
  if (!extension || !installed || os === "win32" || isOwnPackageInstalled(facts)) return [];
  const { language, libraries, likelyLibraries, isCertain, source } = extension;
  const ifAbsent = isCertain && ownName(folder, pyproject) !== undefined ? "BLOCKED" : "WARN";
  const common = { source, ifAbsent, rule: RULE, reason: `the extension in ${source.path} needs it to build` } as const;
  const script = folder.text("setup.py");
  const programs = script
    ? [...configProgramNeeds(script, withoutComments(script), PYPI), ...startedBy(script, facts)]
    : [];
  return [
    { ...compilerNeed(language, source, machine), ...common },
    ...programs.map((need): Need => ({ ...need, rule: RULE })),
    ...libraries.flatMap((name): Need[] =>
      ALWAYS_LINKED.test(name) ? [] : [{ ...common, anyOf: [libraryBy("link", name)] }],
    ),
    ...likelyLibraries.flatMap(likelyNeed),
  ];
}

/** The script is not evaluated, so these only warn. pip itself fetches a program that the build system requires. */
function startedBy(script: TextFile, { pyproject }: Facts): Need[] {
  const fetched = pyproject ? requirementsIn(pyproject.get("build-system", "requires"), "main") : [];
  return [...withoutComments(script).matchAll(STARTS_PROGRAM)].flatMap(({ 1: name = "", index }): Need[] => {
    if (!known.startedBySetup.includes(name) || fetched.some((one) => one.name === name)) return [];
    const source = script.evidence(script.lineAt(index), name);
    return [{ anyOf: tools(name), source, ifAbsent: "WARN", reason: `${script.name} runs it` }];
  });
}

/** By the library's own name, as the script may know a folder that the linker does not. An unknown one may be Windows's. */
function likelyNeed({ spec, source }: Stated): Need[] {
  const {
    libraryNameOf,
  }: typeof import("../../machine/libraries/names.ts") = require("../../machine/libraries/names.ts");
  const name = ALWAYS_LINKED.test(spec) ? undefined : libraryNameOf(libraryBy("link", spec));
  if (name === undefined) return [];
  const reason = `the extension in ${source.path} probably needs it to build`;
  return [{ anyOf: [libraryBy("name", name)], source, ifAbsent: "WARN", rule: RULE, reason }];
}
