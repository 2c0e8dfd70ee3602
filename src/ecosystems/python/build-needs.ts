import { normalName } from "../../formats/python-name.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import type { Need } from "../../needs/need.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import type { Finding } from "../../report/finding.ts";
import { libraryBy } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { LATE } from "../shared/ceiling.ts";
import { configProgramNeeds, headersMissing } from "../shared/compiling.ts";
import { readExtension } from "./extension.ts";
import { type Facts, hasOtherIndex } from "./facts.ts";
import { hasPackage } from "./install.ts";
import { bringsAll } from "./installer.ts";
import { PYPI, type Release } from "./releases.ts";
import { withoutComments } from "./setuptools.ts";

const RULE = "python/build-dependency-missing";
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

function extensionNeeds({ folder, pyproject, installed, machine, os }: Facts): Need[] {
  const extension = readExtension(folder, pyproject);
  if (!extension || !installed || os === "win32") return [];
  const { packageName, language, libraries, isCertain, source } = extension;
  if (packageName === undefined ? folder.matching(["*.egg-info"]).length > 0 : installed.has(normalName(packageName)))
    return [];
  const ifAbsent = isCertain && packageName !== undefined ? "BLOCKED" : "WARN";
  const common = { source, ifAbsent, rule: RULE, reason: `the extension in ${source.path} needs it to build` } as const;
  const script = folder.text("setup.py");
  const programs = script ? configProgramNeeds(script, withoutComments(script), PYPI) : [];
  return [
    { ...compilerNeed(language, source, machine), ...common },
    ...programs.map((need): Need => ({ ...need, rule: RULE })),
    ...libraries.flatMap((name): Need[] =>
      ALWAYS_LINKED.test(name) ? [] : [{ ...common, anyOf: [libraryBy("link", name)] }],
    ),
  ];
}
