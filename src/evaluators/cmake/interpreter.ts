import table from "../../../rules/cmake.json" with { type: "json" };
import { type Argument, type Call, parseCMake, writtenCall } from "../../formats/cmake.ts";
import type { Truth } from "../../formats/truth.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { Checkout } from "../checkout.ts";
import { Control, type Flow, Scope } from "../control.ts";
import type { Evaluation } from "../evaluation.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { type Questions, truthOfCondition } from "./conditions.ts";
import { CMakeFacts } from "./facts.ts";
import { itemsOf, mergeValues } from "./values.ts";
import { Variables } from "./variables.ts";

type CommandGiving<Result> = (args: readonly string[], cmake: Interpreter, call: Call) => Result;

/** Its arguments come expanded. Only those that can jump give a result. */
export type Command = CommandGiving<Flow> | CommandGiving<void>;

/** A script that is being read. */
export interface Script {
  /** From the project's root. */
  readonly name: string;
  readonly path: string;
}

/** No real folder has this name, so what the build would write there is never taken from an earlier build. */
export const BUILD_FOLDER = "build.cmake-binary";
const LONG_LIST = 256;
const WITHOUT_EFFECT = new Set(table.commandsWithoutEffect);

/** Runs CMake scripts with values that may be unknown. All commands but the language's core come from a table. */
export class Interpreter implements Questions {
  readonly evaluation: Evaluation;
  readonly control: Control<string>;
  readonly variables: Variables;
  readonly checkout: Checkout;
  readonly facts = new CMakeFacts();
  /** The project's functions and macros. */
  readonly definitions = new Map<string, Command>();
  /** What is noted by name and is no variable: targets, properties, declared downloads. */
  readonly notes = new Scope<string>();
  script: Script = { name: "", path: "" };
  /** While one of the project's Find modules runs, evidence shows the call that asked for the package. */
  findCall: Evidence | undefined;
  readonly #commands: ReadonlyMap<string, Command>;
  readonly #unknownCommand: Command;
  #call: Call | undefined;

  constructor(evaluation: Evaluation, commands: ReadonlyMap<string, Command>, unknownCommand: Command) {
    this.evaluation = evaluation;
    this.control = new Control(evaluation, mergeValues);
    this.variables = new Variables(evaluation, this.control);
    this.checkout = new Checkout(evaluation, evaluation.folder.pathOf(BUILD_FOLDER));
    this.#commands = commands;
    this.#unknownCommand = unknownCommand;
  }

  get isSure(): boolean {
    return this.evaluation.doubt === undefined;
  }

  /** The command that is running. */
  readonly source = (): Evidence =>
    this.findCall ?? fileEvidence(this.script.name, this.#call && writtenCall(this.#call), this.#call?.line);

  /** `path` from the current source folder; `undefined` where that cannot be told. */
  resolve(path: string): string | undefined {
    return this.checkout.resolve(this.sourceFolder, path);
  }

  get sourceFolder(): string {
    return this.variables.get("CMAKE_CURRENT_SOURCE_DIR") ?? UNKNOWN;
  }

  /** False if the project has no such file that can be read. */
  runFile(path: string): boolean {
    const { folder } = this.evaluation;
    const read = this.checkout.holds(path) ? folder.parse(path, parseCMake, { refusedBy: "cmake" }) : undefined;
    if (!read) return false;
    const { variables } = this;
    const outer = variables.get("CMAKE_CURRENT_LIST_FILE") ?? path;
    const enter = (file: string): void => {
      variables.set("CMAKE_CURRENT_LIST_FILE", file);
      variables.set("CMAKE_CURRENT_LIST_DIR", file.slice(0, file.lastIndexOf("/")));
    };
    enter(path);
    this.runIn({ name: read[0].name, path }, undefined, read[1]);
    enter(outer);
    return true;
  }

  /** Runs commands of another script, or of a definition made there. */
  runIn(script: Script, macroArguments: ReadonlyMap<string, string> | undefined, calls: readonly Call[]): Flow {
    const outer = { script: this.script, macroArguments: this.variables.macroArguments, call: this.#call };
    this.script = script;
    this.variables.macroArguments = macroArguments;
    try {
      return this.evaluation.nested(calls, () => this.run(calls));
    } finally {
      this.script = outer.script;
      this.variables.macroArguments = outer.macroArguments;
      this.#call = outer.call;
    }
  }

  run(calls: readonly Call[]): Flow {
    return this.control.sequence(calls, (call) => {
      this.evaluation.step();
      this.#call = call;
      if (call.name === "if") return this.#runBranches(call);
      if (WITHOUT_EFFECT.has(call.name) && !this.definitions.has(call.name)) return undefined;
      return this.invoke(call.name, this.#expand(call.args, call.name === "set"), call);
    });
  }

  /** A project that defines a command anew reaches CMake's own with an underscore in front. */
  invoke(name: string, args: readonly string[], call: Call): Flow {
    const own = this.#commands.get(name.startsWith("_") ? name.slice(1) : name);
    const command = this.definitions.get(name) ?? own ?? this.#unknownCommand;
    return command(args, this, call) ?? undefined;
  }

  truthOf(args: readonly Argument[]): Truth {
    const words = args.flatMap((one) =>
      this.#expand([one]).map((text) => ({ text, isQuoted: one.quoting !== "none" })),
    );
    return truthOfCondition(words, this);
  }

  exists(path: string, kind?: "folder"): Truth {
    return this.checkout.exists(this.resolve(path), this.source, kind);
  }

  hasTarget(name: string): Truth {
    const target = this.notes.get(`target ${name}`);
    if (target !== undefined) return isKnown(target) ? true : undefined;
    const [prefix = ""] = name.split(/::|[_-]/);
    return this.checkout.isIncomplete || this.variables.hasPackage(prefix) ? undefined : false;
  }

  hasCommand(name: string): Truth {
    // Conan's commands come from a file that it writes, and projects test for them to see whether it has run.
    const isOfUnusedConan = name.startsWith("conan_") && this.evaluation.librarySource === undefined;
    return this.definitions.has(name) || (isOfUnusedConan ? false : undefined);
  }

  matches(text: string, pattern: string): Truth {
    const regExp = isKnown(text) && isKnown(pattern) ? this.evaluation.regExp(pattern, text, "s") : undefined;
    const match = regExp?.exec(text);
    this.noteMatch(match);
    return match === undefined ? undefined : match !== null;
  }

  /** `undefined` where it is not known whether anything matched. */
  noteMatch(match: readonly string[] | null | undefined): void {
    for (let group = 0; group < 6; group += 1) {
      this.variables.set(`CMAKE_MATCH_${group}`, match === undefined ? UNKNOWN : (match?.[group] ?? ""));
    }
  }

  /** `set` joins its words again, so for it a long list stays whole. A loop that appends would take quadratic time. */
  #expand(args: readonly Argument[], keepsLongLists = false): string[] {
    const words: string[] = [];
    for (const { text, quoting } of args) {
      const value = quoting === "brackets" ? text : this.variables.expand(text);
      if (quoting !== "none" || (keepsLongLists && words.length > 0 && value.length > LONG_LIST)) words.push(value);
      else if (!value.includes(";")) {
        if (value !== "") words.push(value);
      } else for (const item of itemsOf(value)) if (item !== "") words.push(item);
    }
    return words;
  }

  #runBranches(call: Call): Flow {
    this.#call = call;
    const { name, args, body, next } = call;
    if (name === "else") return this.run(body);
    return this.control.branch(
      this.truthOf(args),
      () => writtenCall(call),
      () => this.run(body),
      () => next && this.#runBranches(next),
    );
  }
}
