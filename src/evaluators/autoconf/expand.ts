import table from "../../../rules/autoconf.json" with { type: "json" };
import { reachable } from "../../collections.ts";
import { M4, type Macro } from "../../formats/m4.ts";
import { libraryNameOf } from "../../machine/libraries/names.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import { libraryBy } from "../../report/subject.ts";
import { UNKNOWN } from "../text.ts";
import { ALWAYS_DEFINED, SUGAR } from "./sugar.ts";

/** Autoconf's macros and a few common ones, as shell text that uses the commands of `commands.ts`. */
const MACROS: Readonly<Record<string, string | readonly string[]>> = table.macros;
/** What the commonest macros of the Autoconf Archive come to, for a project that has no copy of them. */
const USUAL_MACROS: Readonly<Record<string, string | readonly string[]>> = table.usualMacros;
const WITHOUT_EFFECT = new RegExp(`^(?:${table.macrosWithoutEffect.join("|")})$`);
const LIKE_A_MACRO = /^(?:_?[A-Z][A-Za-z\d]*|gl|gt)_\w+$/;
const DEFINITION = /^[ \t]*(?:\w*A[CU]_DEFUN(?:_ONCE)?|AU_ALIAS|m4_defun|m4_define|define)\(\s*\[?(\w+)/gm;
const STOPS = /^\s*(AC_MSG_(?:ERROR|FAILURE)|m4_fatal)\(/;
const QUADRIGRAPHS: Readonly<Record<string, string>> = {
  "<:": "[",
  ":>": "]",
  "S|": "$",
  "%:": "#",
  "{:": "(",
  ":}": ")",
  "&t": "",
};

export interface Expanded {
  /** What autoconf would make of the file, with its checks as commands of our own. */
  readonly script: string;
  /** The macros that it uses and that the project does not define, each with the line of its first use. */
  readonly outsideMacros: ReadonlyMap<string, number>;
}

class TooLong {}

export function expandConfigure(file: TextFile, folder: Folder): Expanded {
  const files = macroFiles(file, folder);
  const outsideMacros = new Map<string, number>();
  const loaded = new Set<TextFile | string>();
  let steps = 0;

  const own: Readonly<Record<string, Macro>> = {
    // A project may carry a copy of pkg.m4 or libtool.m4. We know better what their macros do.
    AC_DEFUN: (args) => (Object.hasOwn(MACROS, args[0] ?? "") ? "" : (SUGAR.m4_define?.(args, m4) ?? "")),
    AC_REQUIRE: ([name = "", call = ""]) => {
      if (loaded.has(name)) return "";
      loaded.add(name);
      m4.hoist(`${m4.expand(call || name)}\n`);
      return "";
    },
    m4_ifdef: ifDefined,
    ...Object.fromEntries(
      ["m4_include", "m4_sinclude", "sinclude", "include"].map((name): [string, Macro] => [
        name,
        ([path = ""]) => folder.text(path, { isHint: true })?.text ?? "",
      ]),
    ),
  };

  /** A project that stops without a library's macro needs that library. One that goes on without it does not. */
  function ifDefined([name = "", yes = "", no = ""]: readonly string[]): string {
    const isOwn = files.has(name) || Boolean(m4.definitions.get(name)?.length);
    const isFromLibrary = !isOwn && libraryNameOf(libraryBy("m4", name)) !== undefined;
    const [, stop] = (isFromLibrary && STOPS.exec(no)) || [];
    if (stop === undefined)
      return isFromLibrary && !ALWAYS_DEFINED.test(name) ? no : (SUGAR.m4_ifdef?.([name, yes, no], m4) ?? "");
    // m4_fatal stops autoreconf. Any other error stops configure, and only if it gets there.
    if (stop !== "m4_fatal" && !folder.has("configure"))
      return m4.quote(`\nac_at ${m4.line} ac_require m4:${name}`) + unknownMacro(name, [yes, ":"], m4);
    if (!outsideMacros.has(name)) outsideMacros.set(name, m4.line);
    return yes;
  }

  function lookUp(name: string, hasArguments: boolean): Macro | undefined {
    if (Object.hasOwn(SUGAR, name) || Object.hasOwn(own, name)) {
      const isAlsoAWord = !/^(?:dnl|__line__|(?:m4_)?changequote)$/.test(name);
      return hasArguments || !isAlsoAWord ? (own[name] ?? SUGAR[name]) : undefined;
    }
    const home = files.get(name);
    if (
      !home &&
      /^[A-Z]+_/.test(name) &&
      (hasArguments || name in MACROS || name in USUAL_MACROS) &&
      !outsideMacros.has(name)
    )
      outsideMacros.set(name, m4.line);
    if (Object.hasOwn(MACROS, name)) return [MACROS[name] ?? []].flat().join("\n");
    if (WITHOUT_EFFECT.test(name)) return name.startsWith("m4_") ? "" : "\n:\n";
    if (home && !loaded.has(home)) {
      loaded.add(home);
      m4.expand(home.text);
      return m4.macro(name, hasArguments);
    }
    if (Object.hasOwn(USUAL_MACROS, name)) return [USUAL_MACROS[name] ?? []].flat().join("\n");
    if (!hasArguments) return undefined;
    if (name.startsWith("m4_")) return UNKNOWN;
    return LIKE_A_MACRO.test(name) ? (args) => unknownMacro(name, args, m4) : undefined;
  }

  const m4: M4 = new M4({
    lookUp,
    count(length) {
      steps += 1 + (length >>> 6);
      if (folder.isPastLimit("steps", steps, "macros of the build files")) throw new TooLong();
    },
  });
  try {
    const script = m4.expandMain(file.text).replace(/@(..)@/g, (whole, pair: string) => QUADRIGRAPHS[pair] ?? whole);
    return { script, outsideMacros };
  } catch (error) {
    if (error instanceof TooLong) return { script: "", outsideMacros };
    throw error;
  }
}

/** Its arguments may be code that it runs, so any variable that they set could be anything afterwards. */
function unknownMacro(name: string, args: readonly string[], m4: M4): string {
  if (args.join("") === "") return m4.quote(`${name}()`);
  const names = args.flatMap((text) => text.match(/\b\w+(?==)/g) ?? []);
  return m4.quote(`\n${names.map((one) => `${one}=${UNKNOWN}\n`).join("")}ac_unknown\n`);
}

/** Where aclocal would find each of the project's own macros. */
function macroFiles(configure: TextFile, folder: Folder): Map<string, TextFile> {
  const settings = ["Makefile.am", "autogen.sh", "bootstrap", "bootstrap.sh", "buildconf"].map(
    (name) => (folder.matching([name]).length > 0 && folder.text(name, { isHint: true })?.text) || "",
  );
  const named = [
    ...[...configure.text.matchAll(/AC_CONFIG_MACRO_DIRS?\(\s*\[?([^\])]+)/g)].flatMap(([, list = ""]) =>
      list.split(/\s+/),
    ),
    ...[...settings.join("\n").matchAll(/^.*(?:ACLOCAL|aclocal|autoreconf).*/gm)].flatMap(
      ([line]) => line.match(/(?<=-I ?)[\w./-]+/g) ?? [],
    ),
  ];
  const folders = [...new Set(["m4", ...named, "."])]
    .filter((name) => /^[\w.][\w./-]*$/.test(name))
    .map((name) => folder.at(name));
  const read = (from: Folder, name: string): TextFile[] => [from.text(name, { isHint: true }) ?? []].flat();
  const included = ({ text }: TextFile): TextFile[] =>
    [...text.matchAll(/^[ \t]*m4_s?include\(\[?([\w./-]+)/gm)].flatMap(([, path = ""]) => read(folder, path));
  const files = new Map<string, TextFile>();
  for (const file of reachable(
    folders.flatMap((one) => one.matching(["*.m4"]).flatMap((name) => read(one, name))),
    included,
  )) {
    for (const [, name = ""] of file.text.matchAll(DEFINITION)) if (!files.has(name)) files.set(name, file);
  }
  return files;
}
