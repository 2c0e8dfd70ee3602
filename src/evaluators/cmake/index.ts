import table from "../../../rules/cmake.json" with { type: "json" };
import type { Call } from "../../formats/cmake.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { type Evaluated, evaluateBuild } from "../evaluate-build.ts";
import { UNKNOWN } from "../text.ts";
import { CHECK_COMMANDS } from "./checks.ts";
import { CUSTOM_COMMANDS, requireCustomPrograms } from "./custom-commands.ts";
import type { CMakeFacts } from "./facts.ts";
import { FILE_COMMANDS, runFolder } from "./files.ts";
import { FIND_COMMANDS } from "./find-files.ts";
import { isFound, PACKAGE_COMMANDS } from "./find-package.ts";
import { BUILD_FOLDER, type Command, Interpreter } from "./interpreter.ts";
import { LANGUAGE_COMMANDS, unknownCommand } from "./language.ts";
import { list } from "./lists.ts";
import { platformVariables } from "./platform.ts";
import { PROJECT_COMMANDS } from "./project.ts";
import { STRING_COMMANDS } from "./strings.ts";
import { finishTargets, packageManagerCommand, TARGET_COMMANDS } from "./targets.ts";

export interface CMakeSetup {
  /** Of the CMake that is installed. */
  readonly version: string | undefined;
  /** The options that an existing build folder remembers. */
  readonly cache: ReadonlyMap<string, string>;
  /** What may bring libraries that we cannot see, such as "the toolchain file". */
  readonly librarySource: string | undefined;
}

const COMMANDS = new Map<string, Command>([
  ...table.commandsWithOutputFirst.map((name): [string, Command] => [
    name,
    ([output], { variables }) => variables.set(output, UNKNOWN),
  ]),
  ...Object.entries({
    ...LANGUAGE_COMMANDS,
    list,
    ...STRING_COMMANDS,
    ...FILE_COMMANDS,
    ...PROJECT_COMMANDS,
    ...FIND_COMMANDS,
    ...PACKAGE_COMMANDS,
    ...CHECK_COMMANDS,
    ...TARGET_COMMANDS,
    ...CUSTOM_COMMANDS,
  }),
]);

/** What `cmake -B build` and the build after it would ask of this machine. */
export function evaluateCMake(folder: Folder, machine: Machine, setup: CMakeSetup): Evaluated<CMakeFacts> {
  const root = folder.path.replaceAll("\\", "/");
  const platform = platformVariables(machine, folder.path, setup.version);
  return evaluateBuild(folder, machine, (evaluation) => {
    const cmake = new Interpreter(evaluation, COMMANDS, otherCommand);
    const { scope, cache } = cmake.variables;
    for (const [name, value] of platform) scope.own.set(name, value);
    for (const [name, value] of setup.cache) cache.own.set(name, value);
    scope.own.set("CMAKE_SOURCE_DIR", root).set("CMAKE_BINARY_DIR", `${root}/${BUILD_FOLDER}`);
    evaluation.librarySource = setup.librarySource;
    return {
      facts: cmake.facts,
      run() {
        runFolder(root, cmake);
        finishTargets(cmake);
        requireCustomPrograms(cmake);
        cmake.facts.unseenSources =
          evaluation.librarySource ?? (cmake.checkout.isIncomplete ? "a download" : undefined);
      },
    };
  });
}

/** A package that was not found has defined none of its commands, such as BISON_TARGET. */
function otherCommand(args: readonly string[], cmake: Interpreter, call: Call): void {
  const { name } = call;
  packageManagerCommand(name)?.(args, cmake, call);
  const [, prefix] = /^([a-z]+\d?)_/.exec(name) ?? [];
  const owner = table.packagesWithCommands.find((one) => one.toLowerCase() === prefix);
  if (owner && isFound(owner, cmake) === false) cmake.evaluation.fail(cmake.source());
  if (/^check_\w+_flag$/.test(name)) cmake.variables.set(args.at(-1), UNKNOWN);
  unknownCommand(args, cmake);
}
