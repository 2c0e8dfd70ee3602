// The programs that the default build runs through add_custom_command and add_custom_target.
import { reachable } from "../../collections.ts";
import { CATALOGUE } from "../../machine/catalogue.ts";
import { isHelperProgram } from "../../machine/helper-programs.ts";
import { toolNamed } from "../../report/subject.ts";
import { isKnown } from "../text.ts";
import type { CustomCommand } from "./facts.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { byKeyword, itemsOf } from "./values.ts";

const KEYWORDS = [
  ...[
    "OUTPUT",
    "TARGET",
    "ALL",
    "PRE_BUILD",
    "PRE_LINK",
    "POST_BUILD",
    "COMMAND",
    "ARGS",
    "DEPENDS",
    "MAIN_DEPENDENCY",
  ],
  ...["BYPRODUCTS", "IMPLICIT_DEPENDS", "WORKING_DIRECTORY", "COMMENT", "DEPFILE", "SOURCES", "VERBATIM", "APPEND"],
  ...["USES_TERMINAL", "COMMAND_EXPAND_LISTS"],
];

export const CUSTOM_COMMANDS: Readonly<Record<string, Command>> = {
  add_custom_command: (args, cmake) => note(undefined, args, cmake),
  add_custom_target: ([name = "", ...args], cmake) => {
    cmake.control.set(cmake.notes, `target ${name}`, "custom");
    note(name, args, cmake);
  },
};

/** Remembers which programs a variable that is now NOTFOUND was to name. */
export function noteLostProgram(variable: string, names: readonly string[], cmake: Interpreter): void {
  cmake.control.set(cmake.notes, `program ${variable}-NOTFOUND`, names.join(";"));
}

/** Configuring goes through without these programs, so they only warn. */
export function requireCustomPrograms(cmake: Interpreter): void {
  const { facts, evaluation } = cmake;
  const lacking = facts.customCommands.filter(({ programs }) => programs.some((one) => isLost(one, cmake)));
  if (lacking.length === 0) return;
  const run = commandsThatRun(cmake);
  for (const { programs, source } of lacking.filter((command) => run.has(command))) {
    for (const program of programs.filter((one) => isLost(one, cmake))) {
      const [first, ...others] = namesOf(program, cmake).map(toolNamed);
      const consequence = "Configuring goes through, and the build then stops at this command.";
      if (first) evaluation.require({ anyOf: [first, ...others], source, ifAbsent: "WARN", consequence });
    }
  }
}

function note(name: string | undefined, args: readonly string[], cmake: Interpreter): void {
  if (!cmake.isSure) return;
  const groups = byKeyword(args, KEYWORDS);
  const files = (...keywords: string[]): string[] => keywords.flatMap((one) => groups.get(one) ?? []).map(baseName);
  // A command with a second way is ready for the first to fail.
  const programs = args.includes("||") ? [] : args.filter((_, at) => args[at - 1] === "COMMAND");
  cmake.facts.customCommands.push({
    outputs: name === undefined ? files("OUTPUT") : [name],
    inputs: files("DEPENDS", "MAIN_DEPENDENCY"),
    target: groups.get("TARGET")?.[0],
    isInAll: groups.has("ALL"),
    programs,
    source: cmake.source(),
  });
}

/** A plain word may also be a target, of this project or of one that is still to be downloaded. */
function isLost(program: string, { notes, checkout, evaluation }: Interpreter): boolean {
  if (program.endsWith("-NOTFOUND")) return notes.get(`program ${program}`) !== undefined;
  const mayBeTarget = checkout.isIncomplete || notes.get(`target ${program}`) !== undefined;
  const isKnownProgram = CATALOGUE.has(program) || isHelperProgram(program);
  return !mayBeTarget && isKnownProgram && !evaluation.isInstalled(toolNamed(program));
}

function namesOf(program: string, { notes }: Interpreter): string[] {
  return itemsOf(notes.get(`program ${program}`) ?? program).filter((name) => /^[\w.+-]+$/.test(name));
}

function commandsThatRun({ facts: { customCommands, targetFiles }, notes }: Interpreter): Set<CustomCommand> {
  const isBuilt = (target: string | undefined): boolean => notes.get(`target ${target}`) === "built";
  const making = (files: readonly string[]): CustomCommand[] => {
    const wanted = new Set(files);
    return customCommands.filter(({ outputs }) => outputs.some((file) => isKnown(file) && wanted.has(file)));
  };
  const sources = targetFiles.flatMap(({ target, files }) => (isBuilt(target) ? files.flatMap(itemsOf) : []));
  const always = customCommands.filter(({ isInAll, target }) => isInAll || isBuilt(target));
  return reachable([...always, ...making(sources.map(baseName))], ({ inputs }) => making(inputs));
}

/** The folder of a generated file is spelt in many ways, and seldom known. */
function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
