// The commands of recipes and of $(shell): what they start, compile and link.

import table from "../../../rules/make.json" with { type: "json" };
import type { MakeStatement } from "../../formats/makefile.ts";
import { parseShell } from "../../formats/shell-script.ts";
import { optionValues } from "../../formats/shell-words.ts";
import type { Truth } from "../../formats/truth.ts";
import { isHelperProgram } from "../../machine/helper-programs.ts";
import { matchesGlob } from "../../project/glob.ts";
import { type Language, type LibrarySubject, toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { Checkout } from "../checkout.ts";
import type { Evaluation } from "../evaluation.ts";
import type { BuildFacts } from "../facts.ts";
import { findProgram, pkgConfig, pkgConfigModules, runProgram, SHELL_COMMANDS } from "../shell/commands.ts";
import { Shell } from "../shell/shell.ts";
import { SOURCE_FILE } from "../sources.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { TRACES } from "./variables.ts";

const ON_EVERY_SYSTEM = new Set(table.commandsOnEverySystem);
const COMPILER = /(?:^|[/-])(?:(g?cc|clang|c[89]9)|[cg]\+\+|clang\+\+)(?:-\d+)?$/;
const USUAL_COMPILER = /^(?:g?cc|[cg]\+\+|c[89]9)$/;
const WRAPPER = /^(?:env|exec|time|nice|s?ccache|\w+=.*)$/;
/** Whoever hides a command's errors or has a second way is ready for it to fail. */
const EXPECTS_FAILURE = /2> ?(?:\/dev\/null|&-)|2>&1|--silence-errors|\|\|/;

/** What the runs of make in one build share. */
export interface MakeBuild {
  readonly evaluation: Evaluation;
  readonly checkout: Checkout;
  readonly facts: BuildFacts;
  /** What each character of TRACES stands for. */
  readonly traces: { readonly modules: readonly LibrarySubject[]; readonly source: Evidence }[];
  /** Where configure runs first: reads NAME.in as the file NAME that it makes. */
  readonly parseTemplate?: (text: string) => MakeStatement[];
  make(args: readonly string[], folder: string): void;
}

export interface Invocation {
  readonly folder: string;
  readonly source: Evidence;
  /** A recipe's programs are taken to succeed, since the build ends if they do not. */
  readonly isRecipe: boolean;
  /** The Makefile sets PATH, or may, so its programs may lie anywhere. */
  readonly hasOwnPath: boolean;
}

export function runShell(text: string, invocation: Invocation, build: MakeBuild): { status: Truth; output: string } {
  const { evaluation, checkout } = build;
  const { folder, source, isRecipe, hasOwnPath } = invocation;
  const mayFail = EXPECTS_FAILURE.test(text);

  function otherCommand([name = "", ...args]: readonly string[], shell: Shell): Truth {
    const command = name.split("/").at(-1) ?? "";
    if (WRAPPER.test(name)) return args.length === 0 || otherCommand(args, shell);
    if (/^(?:pkg-config|pkgconf)$/.test(command)) return askPkgConfig(args, shell);
    if (isRecipe && /^g?make$/.test(name)) build.make(args, shell.folder);
    if (isRecipe && COMPILER.test(name)) noteCompilation(name, args, shell, build);
    // Such as the folder of wayland-protocols, which only pkg-config knows.
    if (isRecipe && isHelperProgram(name)) requireTraced(args, source, build);
    if (name === "find" && !isRecipe) return void shell.print(find(args, shell));
    if (name === "ls" && !isRecipe) return void shell.print(ls(args, shell));
    if (isRecipe && !isKnown(name)) return undefined;
    const isAtHand =
      ON_EVERY_SYSTEM.has(name) ||
      USUAL_COMPILER.test(name) ||
      isUsersCompiler(name, evaluation) ||
      !/^[a-zA-Z_][\w.+-]*(?<!\.[aoc]|\.so)$/.test(name);
    const canTell = !hasOwnPath && !text.includes("PATH=") && evaluation.machine.system.os !== "win32";
    if (!isAtHand && canTell && findProgram(name, shell).isFound === false) {
      const consequence = "make goes on with an empty value in place of what it would print.";
      if (!isRecipe && !mayFail)
        evaluation.require({ anyOf: [toolNamed(name)], source, ifAbsent: "WARN", consequence });
      else return false;
    }
    const status = runProgram([name, ...args], shell);
    return isRecipe && !/^(?:cmp|diff|e?grep)$/.test(name) ? (status ?? true) : status;
  }

  let firstTried: LibrarySubject[] | undefined;
  /** Flags that are missing only matter if they would have reached the compiler. */
  function askPkgConfig(args: readonly string[], shell: Shell): Truth {
    const status = pkgConfig(args, shell);
    if (status !== false || !args.some((word) => /^--(?:libs|cflags|variable)/.test(word))) return status;
    // Of several names that are tried in turn, the first is the one to install.
    firstTried ??= pkgConfigModules(args).flatMap((one) => one ?? []);
    if (shell.isTesting || EXPECTS_FAILURE.test(text.split("||").at(-1) ?? "")) return status;
    const modules = firstTried;
    firstTried = undefined;
    if (isRecipe && args.some((word) => word.startsWith("--variable")))
      for (const module of modules) evaluation.require({ anyOf: [module], source });
    const needed = args.some((word) => word.startsWith("--libs"))
      ? modules
      : modules.filter((one) => evaluation.isNowhere(one));
    if (build.traces.length < 0x1000)
      shell.print(String.fromCharCode(0xe000 + build.traces.push({ modules: needed, source }) - 1));
    return status;
  }

  const shell = new Shell(evaluation, checkout, {
    commands: SHELL_COMMANDS,
    otherCommand,
    initialValue: (name) =>
      name === "PWD"
        ? folder
        : (evaluation.machine.env.raw(name) ?? (name === "PKG_CONFIG_PATH" ? undefined : UNKNOWN)),
    source: () => source,
  });
  const script = parseShell(text);
  if (isRecipe) shell.run(script);
  const output = isRecipe ? "" : shell.outputOf(script);
  return { status: shell.status, output };
}

function noteCompilation(name: string, args: readonly string[], shell: Shell, build: MakeBuild): void {
  const { evaluation, checkout, facts } = build;
  const source = shell.source();
  requireTraced(args, source, build);
  if (evaluation.doubt !== undefined) return;
  if (!/^(?:\S*\/)?(?:g?cc|[cg]\+\+|c[89]9|clang(?:\+\+)?)(?:-\d+)?$/.test(name) || args.includes("-nostdinc")) {
    facts.hasOwnToolchain = true;
    facts.unseenSources = "its own toolchain";
  }

  const language: Language = COMPILER.exec(name)?.[1] ? "c" : "c++";
  const isUsers = isUsersCompiler(name, evaluation);
  const isUsual = isUsers || USUAL_COMPILER.test(name);
  if (isUsual && !facts.languages.has(language)) {
    facts.languages.set(language, source);
    if (!isUsers) facts.compilers.set(language, name);
  }
  const level = args.map((word) => /^--?std=(?:c|gnu)(\+\+)?(\d\d)$/.exec(word)).findLast(Boolean);
  if (level?.[2] && isUsual)
    facts.standards.set(level[1] ? "c++" : "c", { level: level[2], isRequired: true, isFlag: true, source });

  const valuesOf = (flag: string): string[] => optionValues(args, [flag]);
  const { sources, includeFolders, macros, links } = facts.compilation;
  for (const path of args
    .filter((word) => SOURCE_FILE.test(word) && !word.startsWith("-"))
    .flatMap((word) => checkout.glob(shell.folder, word)))
    if (isKnown(path)) sources.add(path);
  for (const folder of valuesOf("-I").flatMap((one) => checkout.resolve(shell.folder, one) ?? []))
    includeFolders.add(folder);
  if (build.parseTemplate && valuesOf("-I").some((folder) => isYetToBeMade(folder, shell)))
    facts.unseenSources ??= "configure";
  for (const macro of valuesOf("-D")) macros.add(macro.replace(/=.*/s, ""));
  // With a folder of its own, a name may well be that of a library which the build has just made.
  if (valuesOf("-L").every((folder) => /^\/(?:usr|opt|lib)/.test(folder)))
    for (const link of valuesOf("-l").filter((one) => isKnown(one) && !links.has(one))) links.set(link, source);
}

/** A folder of the project that is not there, where configure may write stand-ins for the system's headers. */
function isYetToBeMade(folder: string, { checkout, evaluation, folder: base }: Shell): boolean {
  const path = checkout.resolve(base, folder.replace(`/${UNKNOWN}`, "/unknown"));
  return path !== undefined && checkout.holds(path) && !evaluation.machine.disk.isFolder(path);
}

/** The modules whose flags or folders are missing from these arguments. */
function requireTraced(args: readonly string[], source: Evidence, { evaluation, traces }: MakeBuild): void {
  for (const trace of args.join("").match(TRACES) ?? []) {
    const { modules = [], source: asked = source } = traces[trace.charCodeAt(0) - 0xe000] ?? {};
    for (const module of modules) evaluation.require({ anyOf: [module], source: asked });
  }
}

function isUsersCompiler(name: string, { machine }: Evaluation): boolean {
  return ["CC", "CXX"].some((variable) => machine.env.get(variable)?.split(" ").includes(name));
}

/** `ls *.c`, by which some Makefiles list their sources. */
function ls(args: readonly string[], shell: Shell): string {
  const patterns = args.filter((word) => word !== "-1");
  if (patterns.length === 0 || !patterns.every((pattern) => SOURCE_FILE.test(pattern))) return UNKNOWN;
  return namesFrom(
    shell,
    patterns.flatMap((pattern) => shell.checkout.glob(shell.folder, pattern)),
  );
}

/** `find FOLDER... -name PATTERN`, by which many Makefiles list their sources. */
function find(args: readonly string[], shell: Shell): string {
  const [, folders, pattern = ""] =
    /^([^-!(]+?) (?:-type f )?-i?name (\S+)(?: -type f)?(?: -print)?$/.exec(args.join(" ")) ?? [];
  if (folders === undefined || !isKnown(pattern) || matchesGlob(pattern, "")) return UNKNOWN;
  const found = folders.split(" ").flatMap((folder) => shell.checkout.glob(shell.folder, `${folder}/${pattern}`, true));
  return namesFrom(shell, found);
}

function namesFrom({ folder }: Shell, paths: readonly string[]): string {
  return paths.map((path) => path.replace(`${folder}/`, "")).join(" ");
}
