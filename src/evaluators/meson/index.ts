import table from "../../../rules/meson.json" with { type: "json" };
import { all, type Truth } from "../../formats/truth.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { type Language, toolNamed } from "../../report/subject.ts";
import { type Evaluated, evaluateBuild } from "../evaluate-build.ts";
import type { BuildFacts } from "../facts.ts";
import { SOURCE_FILE } from "../sources.ts";
import { isKnown, shown, UNKNOWN } from "../text.ts";
import { dependency, findProgram, useCommand } from "./dependencies.ts";
import { Interpreter, type MesonFunction } from "./interpreter.ts";
import { foundObject, isFoundObject, lookUp } from "./lookups.ts";
import { joinPaths } from "./methods.ts";
import { builtInObjects, configurationData, importModule } from "./objects.ts";
import { applySettings, OPTION_FUNCTIONS, settingsIn } from "./options.ts";
import { newProject, runSubproject } from "./subprojects.ts";
import {
  asValue,
  DISABLER,
  type Dictionary,
  flattened,
  MesonObject,
  textOf,
  textsOf,
  truthOf,
  type Value,
} from "./values.ts";

export interface MesonSetup {
  /** Of the Meson that is installed. */
  readonly version: string | undefined;
  /** The options that an existing build folder was set up with. */
  readonly options: ReadonlyMap<string, string>;
}

const LANGUAGES: Readonly<Record<string, Language>> = { c: "c", cpp: "c++", cuda: "cuda", fortran: "fortran" };
const OTHER_COMPILERS: Readonly<Record<string, readonly string[]>> = table.compilers;
const TARGETS = ["executable", "library", "shared_library", "static_library", "both_libraries", "shared_module"];

const FUNCTIONS: Readonly<Record<string, MesonFunction>> = {
  ...OPTION_FUNCTIONS,
  ...Object.fromEntries(TARGETS.map((name) => [name, target])),
  project,
  dependency,
  find_program: findProgram,
  subdir,
  add_languages: (args, named, meson) =>
    asValue(lookUp(named, true, (isRequired) => ({ isFound: addLanguages(args, isRequired, meson) })).isFound),
  subproject: ([name], named, meson) => {
    let result: Value = new MesonObject("subproject", { found: () => false });
    lookUp(named, true, (isRequired) => {
      result = isKnown(textOf(name)) ? runSubproject(textOf(name), named, isRequired, meson) : UNKNOWN;
      return { isFound: undefined };
    });
    return result;
  },
  import: ([name], _, meson) => importModule(textOf(name), meson),
  error: (args, _, meson) => void fail(args, meson),
  assert: ([test, ...args], _, meson) => void (truthOf(test) === false && fail(args, meson)),
  disabler: () => DISABLER,
  is_disabler: ([value]) => (value === UNKNOWN ? value : value === DISABLER),
  declare_dependency: () => foundObject("dependency", { isFound: true }),
  configuration_data: ([initial], _, meson) => configurationData(initial, meson),
  set_variable: ([name, value], _, meson) => void meson.set(textOf(name), value),
  get_variable: ([name, otherwise], _, { project }) =>
    isKnown(textOf(name)) ? (project.variables.get(textOf(name)) ?? otherwise) : undefined,
  is_variable: ([name], _, { project }) =>
    project.variables.get(textOf(name)) === undefined && isKnown(textOf(name)) ? false : undefined,
  join_paths: (args) => joinPaths(textsOf(args)),
  files: (args, _, meson) => textsOf(args).map((name) => new MesonObject("file", {}, meson.resolve(name))),
  include_directories: (args, _, meson) => void noteIncludeFolders(args, meson),
  run_command: (args, _, meson) => void useCommand(args, meson),
  generator: (args, _, meson) => void useCommand(args, meson),
  custom_target: (_, named, meson) => void useCommand(named.get("command"), meson),
  configure_file: (_, named, meson) => void useCommand(named.get("command"), meson),
};

/** What `meson setup build` and the build after it would ask of this machine. */
export function evaluateMeson(folder: Folder, machine: Machine, setup: MesonSetup): Evaluated<BuildFacts> {
  return evaluateBuild(folder, machine, (evaluation) => {
    const top = newProject(folder.path.replaceAll("\\", "/"), true, setup.options);
    const meson = new Interpreter(evaluation, FUNCTIONS, top);
    for (const [name, value] of builtInObjects(meson, setup.version ?? table.versionIfAbsent))
      meson.notes.own.set(`built-in ${name}`, value);
    return {
      facts: meson.facts,
      run() {
        meson.runFile(top.root, "meson.build");
        meson.facts.unseenSources = meson.checkout.isIncomplete ? "a subproject" : undefined;
      },
    };
  });
}

function project([name, ...languages]: readonly Value[], named: Dictionary, meson: Interpreter): undefined {
  const { project, notes, facts } = meson;
  const source = meson.source();
  for (const one of ["meson", "host_machine", "build_machine", "target_machine"])
    meson.set(one, notes.get(`built-in ${one}`));
  project.name = textOf(name);
  project.version = typeof named.get("version") === "string" ? textOf(named.get("version")) : UNKNOWN;
  if (!meson.runFile(project.root, "meson.options")) meson.runFile(project.root, "meson_options.txt");
  applySettings([...settingsIn(named.get("default_options")), ...project.given], meson);
  addLanguages(languages, true, meson);
  if (!project.isTop) return;

  meson.control.set(notes, "subproject_dir", named.get("subproject_dir"));
  for (const [option, language] of [
    ["c_std", "c"],
    ["cpp_std", "c++"],
  ] as const) {
    const value = textOf(project.options.get(option));
    const level = /^(?:c|gnu)(?:\+\+)?(\d\d)$/.exec(value)?.[1];
    if (level)
      facts.standards.set(language, {
        level,
        isRequired: true,
        isFlag: true,
        source: { ...source, excerpt: `${option}=${value}` },
      });
  }
}

function addLanguages(args: readonly Value[], isRequired: Truth, meson: Interpreter): Truth {
  const found = textsOf(args).map((name) => {
    const [language, commands] = [LANGUAGES[name.toLowerCase()], OTHER_COMPILERS[name.toLowerCase()]];
    if (commands) return meson.evaluation.find(commands.map(toolNamed), meson.source(), isRequired).isFound;
    const { languages } = meson.facts;
    if (language && isRequired && meson.isSure && !languages.has(language)) languages.set(language, meson.source());
    return isRequired || undefined;
  });
  return all(found);
}

function subdir([name]: readonly Value[], named: Dictionary, meson: Interpreter): undefined {
  const isEntered = all(flattened(named.get("if_found")).map(isFoundObject));
  const path = meson.resolve(textOf(name));
  meson.control.branch(
    isEntered,
    () => meson.source().excerpt ?? "",
    () => {
      if (path === undefined || !meson.checkout.folderAt(path).has("meson.build"))
        meson.checkout.lacks(path && `${path}/meson.build`, meson.source());
      else meson.runFile(path, "meson.build");
      return undefined;
    },
  );
}

function target([, ...sources]: readonly Value[], named: Dictionary, meson: Interpreter): Value {
  noteIncludeFolders([".", ...flattened(named.get("include_directories"))], meson);
  const isBuilt = meson.isSure && (named.get("build_by_default") ?? true) === true;
  for (const name of isBuilt ? textsOf([...sources, named.get("sources") ?? []]) : []) {
    const path = SOURCE_FILE.test(name) ? meson.resolve(name) : undefined;
    if (path === undefined) continue;
    meson.checkout.reads(path, meson.source);
    meson.facts.compilation.sources.add(path);
  }
  return new MesonObject("target", { found: () => true });
}

function noteIncludeFolders(folders: readonly Value[], meson: Interpreter): void {
  for (const path of textsOf(folders).flatMap((folder) => meson.resolve(folder) ?? []))
    if (meson.checkout.holds(path)) meson.facts.compilation.includeFolders.add(path);
}

function fail(words: readonly Value[], meson: Interpreter): void {
  meson.evaluation.fail({ ...meson.source(), excerpt: shown(textsOf(words).join(" ")) });
}
