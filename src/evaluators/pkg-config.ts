import { parseModuleList } from "../formats/pkg-config.ts";
import { all, type Truth } from "../formats/truth.ts";
import { type LibrarySubject, libraryBy, toolNamed } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import type { Probed } from "./build-context.ts";
import type { Evaluation } from "./evaluation.ts";
import { INSTALLED, isKnown, UNKNOWN } from "./text.ts";

/** The modules of a list such as "glib-2.0 >= 2.56, zlib". Those whose names are not known are `undefined`. */
export function modulesIn(list: string): (LibrarySubject | undefined)[] {
  return parseModuleList(list).map(({ name, range = "" }) => {
    const [, operator, version = ""] = /^([<>=!]+)(.*)/s.exec(range) ?? [];
    // Whichever Python the build has found.
    if (/^python-?[\ufffe\uffff]/.test(name)) return libraryBy("pkg-config", "python3");
    return isKnown(name) ? libraryBy("pkg-config", name, operator && rangeOf(operator, version)) : undefined;
  });
}

/** In the policy's grammar. A version that we cannot read sets no bound. */
export function rangeOf(operator: string, version: string): string | undefined {
  const release = isKnown(version) ? /^\d+(?:\.\d+)*/.exec(version)?.[0] : undefined;
  if (release === undefined || operator === "!=") return undefined;
  // That grammar takes ">1.2" to mean 1.3 or later.
  return operator === ">" ? `>${[...release.split("."), 0, 0].slice(0, 3).join(".")}` : `${operator}${release}`;
}

export function hasPkgConfig(evaluation: Evaluation, source: Evidence): Probed {
  if (evaluation.machine.env.get("PKG_CONFIG")) return { isFound: true, path: INSTALLED, version: INSTALLED };
  return evaluation.probeAny([toolNamed("pkg-config"), toolNamed("pkgconf")], source);
}

/** Whether pkg-config finds all of `modules`. */
export function findModules(
  evaluation: Evaluation,
  modules: readonly (LibrarySubject | undefined)[],
  source: Evidence,
  isRequired: Truth,
  elsewhere?: string,
): Probed {
  const hasProgram = isRequired || hasPkgConfig(evaluation, source).isFound;
  const found = modules
    .flatMap((module) => requiredByOwnFile(module, evaluation) ?? [module])
    .map((module) => module && evaluation.find([module], source, isRequired, elsewhere));
  const isFound = isRequired || all([hasProgram, ...found.map((one) => one?.isFound)]);
  return { isFound, path: found[0]?.path ?? INSTALLED, version: found[0]?.version ?? INSTALLED };
}

/** A project may list its needs in a .pc file of its own, and ask for that by its path. */
function requiredByOwnFile(
  module: LibrarySubject | undefined,
  { folder }: Evaluation,
): (LibrarySubject | undefined)[] | undefined {
  if (!module?.name.endsWith(".pc")) return undefined;
  const text = folder.text(module.name, { isHint: true })?.text;
  return text === undefined
    ? [undefined]
    : modulesIn(/^Requires:(.*)/m.exec(text)?.[1]?.replace(/\$\{\w+\}/g, UNKNOWN) ?? "");
}

/** The folders of a PKG_CONFIG_PATH that the project has set, or the doubt if one may be filled by the build. */
export function ownSearchPath(
  value: string,
  { machine }: Evaluation,
): { folders: string[]; elsewhere: string | undefined } {
  const usersOwn = (machine.env.get("PKG_CONFIG_PATH") ?? "").split(":");
  const folders = value.split(":").filter((one) => one !== "" && !usersOwn.includes(one));
  const canTell = folders.every((one) => isKnown(one) && /^\/(?:usr|opt|lib)/.test(one));
  return canTell
    ? { folders, elsewhere: undefined }
    : { folders: [], elsewhere: "the PKG_CONFIG_PATH that the project sets" };
}
