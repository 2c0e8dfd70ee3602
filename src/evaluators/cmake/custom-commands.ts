// The programs that the default build runs through add_custom_command and add_custom_target.
import { groupBy, reachable } from "../../collections.ts";
import { isListedProgram } from "../../machine/helper-programs.ts";
import { toolNamed } from "../../report/subject.ts";
import { isKnown } from "../text.ts";
import type { CustomCommand } from "./facts.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { byKeyword, isOn, itemsOf } from "./values.ts";

/** Those that can follow a list of files. */
const KEYWORDS = ["OUTPUT", "TARGET", "COMMAND", "DEPENDS", "MAIN_DEPENDENCY", "BYPRODUCTS", "SOURCES", "COMMENT"];

export const CUSTOM_COMMANDS: Readonly<Record<string, Command>> = {
  add_custom_command: noteCommand,
  add_custom_target: ([name = "", ...args], cmake) => {
    const isInAll = args[0] === "ALL";
    const isBuilt = isInAll && !isOn(cmake.variables.getOwn("CMAKE_EXCLUDED_FROM_ALL"));
    cmake.control.set(cmake.notes, `target ${name}`, isBuilt ? "built" : "excluded");
    // The first command may come without its keyword.
    noteCommand(["TARGET", name, "COMMAND", ...args.slice(isInAll ? 1 : 0)], cmake);
  },
};

/** Remembers which programs a variable that is now NOTFOUND was to name. */
export function noteMissingProgram(variable: string, names: readonly string[], cmake: Interpreter): void {
  cmake.control.set(cmake.notes, `program ${variable}-NOTFOUND`, names.join(";"));
}

/** Configuring goes through without these programs, so they only warn. */
export function requireCustomPrograms(cmake: Interpreter): void {
  const { facts, evaluation } = cmake;
  const failing = facts.customCommands.filter(({ programs }) => programs.some((one) => isMissing(one, cmake)));
  if (failing.length === 0) return;
  const run = commandsThatRun(cmake);
  for (const { programs, source } of failing.filter((command) => run.has(command))) {
    for (const program of programs.filter((one) => isMissing(one, cmake))) {
      const [first, ...others] = namesOf(program, cmake).map(toolNamed);
      const consequence = "Configuring goes through, and the build then stops at this command.";
      if (first) evaluation.require({ anyOf: [first, ...others], source, ifAbsent: "WARN", consequence });
    }
  }
}

function noteCommand(args: readonly string[], cmake: Interpreter): void {
  if (!cmake.isSure) return;
  const groups = byKeyword(args, KEYWORDS);
  const mayFail = args.some((word) => word.includes("||"));
  cmake.facts.customCommands.push({
    folder: cmake.sourceFolder,
    outputs: groups.get("OUTPUT") ?? [],
    inputs: [...(groups.get("DEPENDS") ?? []), ...(groups.get("MAIN_DEPENDENCY") ?? [])],
    target: groups.get("TARGET")?.[0],
    programs: mayFail ? [] : args.filter((_, at) => args[at - 1] === "COMMAND"),
    source: cmake.source(),
  });
}

/** A plain word may also be a target, of this project or of one that is still to be downloaded. */
function isMissing(program: string, { notes, checkout, evaluation }: Interpreter): boolean {
  if (program.endsWith("-NOTFOUND")) return notes.get(`program ${program}`) !== undefined;
  const mayBeTarget = checkout.isIncomplete || notes.get(`target ${program}`) !== undefined;
  return !mayBeTarget && isListedProgram(program) && !evaluation.isInstalled(toolNamed(program));
}

function namesOf(program: string, { notes }: Interpreter): string[] {
  return itemsOf(notes.get(`program ${program}`) ?? program).filter((name) => /^[\w.+-]+$/.test(name));
}

function commandsThatRun({ facts, notes, checkout, evaluation }: Interpreter): Set<CustomCommand> {
  const { customCommands, targetFiles } = facts;
  const isBuilt = (target: string | undefined): boolean => notes.get(`target ${target}`) === "built";
  const outputs = customCommands.flatMap((command) =>
    command.outputs.map((file) => ({ command, key: keyOf(command.folder, file) })),
  );
  const byOutput = groupBy(outputs, ({ key }) => key);

  function making(folder: string, files: readonly string[]): CustomCommand[] {
    const makers = files.flatMap(itemsOf).flatMap((file) => {
      const key = keyOf(folder, file);
      const found = isKnown(key) ? byOutput.get(key) : undefined;
      // A file that is among the sources need not be made.
      return found && !evaluation.machine.disk.isFile(checkout.resolve(folder, file) ?? "") ? found : [];
    });
    return makers.map(({ command }) => command);
  }

  const first = [
    ...customCommands.filter(({ target }) => isBuilt(target)),
    ...targetFiles.flatMap(({ target, folder, files }) => (isBuilt(target) ? making(folder, files) : [])),
  ];
  return reachable(first, ({ folder, inputs }) => making(folder, inputs));
}

/** A command serves only the targets of its own folder. Its output's folder is spelt in many ways, and seldom known. */
function keyOf(folder: string, file: string): string {
  return `${folder} ${file.slice(file.lastIndexOf("/") + 1)}`;
}
