import { normalName } from "../../formats/python-name.ts";
import type { Machine } from "../../machine/machine.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import type { Need } from "../../needs/need.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import { libraryBy } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { LATE } from "./dependency.ts";
import type { Install } from "./install.ts";
import { hasPackage } from "./packages.ts";
import { PYPI, type Release } from "./releases.ts";

const RULE = "python/build-dependency-missing";
/** These come with the compiler, or with Python. */
const ALWAYS_LINKED = /^(?:m|c|dl|rt|pthread|util|stdc\+\+|python.*)$/;

/** What the project's extension and its packages ask of the system. conda and pixi bring all that themselves. */
export function buildNeeds(
  install: Install,
  releases: readonly Release[],
  hasOtherIndex: boolean,
  machine: Machine,
): Need[] {
  const { project, packages, interpreter } = install;
  const { direct, installed } = packages;
  if (project.installer.name === "conda" || project.installer.name === "pixi") return [];

  function ifFails({ name, row, isMain, wheels }: Release): State {
    // What another package brings along is seldom used to start a program.
    if (!direct.has(name) && row.loads?.every((need) => need.startsWith("tool:"))) return "INFO";
    const mayBeSkipped = !installed || (!isMain && interpreter.isInVenv) || (hasOtherIndex && !wheels);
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
  const extras = project.dependencies.flatMap(({ name, extras = [] }) => extras.map((extra) => `${name}[${extra}]`));
  const has = (name: string): boolean => extras.includes(name) || hasPackage(packages, name);
  return [...extensionNeeds(install, machine), ...packageNeeds(PYPI, used, { machine, has, rule: RULE })];
}

function extensionNeeds(
  { project: { extension, folder }, packages: { installed } }: Install,
  machine: Machine,
): Need[] {
  if (!extension || !installed || machine.system.os === "win32") return [];
  const { packageName, language, libraries, isCertain, source } = extension;
  if (packageName === undefined ? folder.matching(["*.egg-info"]).length > 0 : installed.has(normalName(packageName)))
    return [];
  const ifAbsent = isCertain && packageName !== undefined ? "BLOCKED" : "WARN";
  const common = { source, ifAbsent, rule: RULE, reason: `the extension in ${source.path} needs it to build` } as const;
  return [
    { ...compilerNeed(language, source, machine), ...common },
    ...libraries.flatMap((name): Need[] =>
      ALWAYS_LINKED.test(name) ? [] : [{ ...common, anyOf: [libraryBy("link", name)] }],
    ),
  ];
}
