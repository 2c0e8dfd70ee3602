import { entryIn } from "../../collections.ts";
import type { Case, Piece, PlainCommand, Script, Statement, Word } from "../../formats/shell-script.ts";
import { any, not, type Truth } from "../../formats/truth.ts";
import type { Evidence } from "../../report/types.ts";
import type { Checkout } from "../checkout.ts";
import { Control, type Flow, Scope } from "../control.ts";
import type { Evaluation } from "../evaluation.ts";
import { bounded, INSTALLED, isEmpty, isKnown, mergeLists, UNKNOWN } from "../text.ts";
import { fitsPattern } from "./test.ts";

/** It gives whether it succeeded, or where to jump. `input` is its here-document, or what a pipe brings. */
export type ShellCommand = (args: readonly string[], shell: Shell, input: string) => Truth | Flow;

export interface ShellSetup {
  readonly commands: Readonly<Record<string, ShellCommand>>;
  /** For any other command. `args` start with its name. */
  readonly otherCommand: ShellCommand;
  /** The value of a variable that the script has not set so far. */
  initialValue(name: string): string | undefined;
  source(): Evidence;
}

const STATUS = "?";
const OUTPUT = ">";

/** Runs a shell script with values that may be unknown. No program is started: commands come from a table. */
export class Shell {
  readonly evaluation: Evaluation;
  readonly checkout: Checkout;
  readonly source: () => Evidence;
  /** What the script printed last, which is most often why it exits. */
  lastMessage: string | undefined;
  /** Of the last command that has one. */
  offset = 0;
  readonly #control: Control<string>;
  readonly #setup: ShellSetup;
  readonly #functions = new Map<string, Script>();
  #scope = new Scope<string>();
  #arguments: readonly string[] = [];
  #openTests = 0;

  constructor(evaluation: Evaluation, checkout: Checkout, setup: ShellSetup) {
    this.evaluation = evaluation;
    this.checkout = checkout;
    this.source = setup.source;
    this.#setup = setup;
    this.#control = new Control(evaluation, mergeValues);
  }

  get status(): Truth {
    const status = this.#scope.get(STATUS) ?? "0";
    return isKnown(status) ? status === "0" : undefined;
  }

  /** The current folder. */
  get folder(): string {
    return this.get("PWD") ?? UNKNOWN;
  }

  get isInSubshell(): boolean {
    return this.#scope.parent !== undefined;
  }

  /** Whether the script is about to branch on the running command's status, and so expects that it may fail. */
  get isTesting(): boolean {
    return this.#openTests > 0;
  }

  /** What the script has written to a file. A name that is not known is the same each time, and so serves as well. */
  written(file: string): string | undefined {
    return this.#scope.get(OUTPUT + file);
  }

  get(name: string): string | undefined {
    if (/^\d+$/.test(name))
      return name === "0" ? (this.#setup.initialValue(name) ?? UNKNOWN) : this.#arguments[Number(name) - 1];
    if (name === "@" || name === "*") return this.#arguments.join(" ");
    if (name === "#") return this.#arguments.every(isKnown) ? `${this.#arguments.length}` : UNKNOWN;
    return this.#scope.get(name) ?? this.#setup.initialValue(name);
  }

  set(name: string, value: string | undefined): void {
    // Where only one branch sets a variable, the other has to see what it started as.
    if (this.#scope.get(name) === undefined) this.#scope.own.set(name, this.#setup.initialValue(name));
    this.#control.set(this.#scope, name, value && bounded(value));
  }

  setStatus(status: Truth): void {
    this.#control.set(this.#scope, STATUS, status === undefined ? UNKNOWN : `${Number(!status)}`);
  }

  setArguments(args: readonly string[]): void {
    this.#arguments = args;
  }

  shiftArguments(count: number): void {
    // Arguments are not undone after a branch, and an unknown one may stand for several.
    const canTell =
      Number.isInteger(count) &&
      this.evaluation.doubt === undefined &&
      !this.#arguments.slice(0, count).includes(UNKNOWN);
    this.#arguments = canTell ? this.#arguments.slice(count) : [UNKNOWN];
  }

  print(text: string): void {
    if (this.isInSubshell) this.#control.set(this.#scope, OUTPUT, bounded((this.#scope.get(OUTPUT) ?? "") + text));
    else if (isKnown(text) && text.trim() !== "") this.lastMessage = text.trim();
  }

  run(script: Script, input = UNKNOWN): Flow {
    return this.#control.sequence(script, (statement) => {
      this.evaluation.step();
      return this.#execute(statement, input);
    });
  }

  invoke([name = "", ...args]: readonly string[], input: string): Flow {
    const { commands, otherCommand } = this.#setup;
    const body = this.#functions.get(name);
    if (body) return this.#callFunction(body, args);
    const own = entryIn(commands, name);
    const result = own ? own(args, this, input) : otherCommand([name, ...args], this, input);
    if (typeof result === "object") return result;
    return void this.setStatus(result);
  }

  #execute(statement: Statement, input: string): Flow {
    const describe = (): string =>
      "written" in statement ? statement.written.replace(/\s+/g, " ").replace(/[; ]*$/, "") : "";
    const statusOf = (script: Script): Truth => (this.#testing(() => this.run(script)) ? undefined : this.status);
    switch (statement.is) {
      case "command":
        return this.#runCommand(statement, input);
      case "if": {
        const run = (script: Script) => (): Flow => (script.length > 0 ? this.run(script) : void this.setStatus(true));
        return this.#control.branch(statusOf(statement.test), describe, run(statement.body), run(statement.otherwise));
      }
      case "&&":
      case "||": {
        const left = (): Flow => this.#execute(statement.left, input);
        const flow = statement.is === "||" ? this.#testing(left) : left();
        const goesOn = statement.is === "&&" ? this.status : not(this.status);
        const stop = (): Flow => void this.setStatus(statement.is === "||");
        if (flow && flow.doubt === undefined) return flow;
        return (
          this.#control.branch(flow ? undefined : goesOn, describe, () => this.run([statement.right]), stop) ?? flow
        );
      }
      case "while":
      case "until": {
        const goesOn = (): Truth =>
          statement.is === "while" ? statusOf(statement.test) : not(statusOf(statement.test));
        // Such loops mostly count or shift, and what they stop at is easily misjudged.
        return this.#control.repeat(
          () => goesOn() && undefined,
          describe,
          () => this.run(statement.body),
        );
      }
      case "for":
        return this.#control.loop(statement.words ? this.#fields(statement.words) : this.#arguments, (item) =>
          this.#control.branch(item === UNKNOWN ? undefined : true, describe, () => {
            this.set(statement.name, item);
            return this.run(statement.body);
          }),
        );
      case "case":
        return this.#runCases(this.#text(statement.word), statement.cases, describe);
      case "not":
        return void this.setStatus(not(statusOf(statement.body)));
      case "group":
        return this.run(statement.body, input);
      case "subshell":
        return void this.print(this.outputOf(statement.body, input));
      case "pipe":
        return void this.print(statement.body.reduce((text, one) => this.outputOf([one], text), input));
      case "function":
        return void this.#functions.set(statement.name, statement.body);
    }
  }

  #testing(run: () => Flow): Flow {
    this.#openTests += 1;
    try {
      return run();
    } finally {
      this.#openTests -= 1;
    }
  }

  #runCases(text: string, [first, ...rest]: readonly Case[], describe: () => string): Flow {
    if (!first) return undefined;
    const fits = first.patterns.map((word) =>
      fitsPattern(text, this.#text(word, true), (source) => this.evaluation.regExp(source, text, "s")),
    );
    return this.#control.branch(
      any(fits),
      describe,
      () => this.run(first.body),
      () => this.#runCases(text, rest, describe),
    );
  }

  #runCommand(command: PlainCommand, input: string): Flow {
    const { words, input: document, output, offset = this.offset } = command;
    this.offset = offset;
    const firstOther = words.findIndex((word) => assignedName(word) === undefined);
    if (firstOther === -1) {
      this.setStatus(true);
      for (const word of words) this.assign(this.#text(word));
      return undefined;
    }
    const fields = this.#fields(words.slice(firstOther));
    // Its name may come from a command.
    if (command.inputFile) this.#text(command.inputFile);
    if (output && /^(?:cat|echo|printf)$/.test(fields[0] ?? "")) {
      const file = this.#text(output.file);
      const text = this.outputOf([{ ...command, output: undefined }], input);
      // What goes to another stream, as with >&2, is a message.
      if (/^\d$/.test(file)) return void (this.isInSubshell || this.print(text));
      const before = output.isAppended ? (this.written(file) ?? "") : "";
      return void this.#control.set(this.#scope, OUTPUT + file, bounded(before + text));
    }
    const printed = this.#scope.get(OUTPUT);
    const flow = fields.length > 0 ? this.invoke(fields, document ? this.#text(document) : input) : undefined;
    if (output && this.isInSubshell) this.#control.set(this.#scope, OUTPUT, printed);
    return flow;
  }

  /** For a word such as `name=value` or `name+=value`. */
  assign(word: string): void {
    const [, name, isAppend, value = ""] = /^(\w+)(\+)?=(.*)$/s.exec(word) ?? [];
    if (name !== undefined) this.set(name, isAppend ? (this.get(name) ?? "") + value : value);
  }

  #callFunction(body: Script, args: readonly string[]): Flow {
    const outer = this.#arguments;
    this.#arguments = args;
    try {
      this.setStatus(undefined);
      return void this.evaluation.nested(body, () => this.run(body));
    } finally {
      this.#arguments = outer;
    }
  }

  /** What the script prints in a subshell. */
  outputOf(script: Script, input = UNKNOWN): string {
    const outer = this.#scope;
    const inner = new Scope(outer);
    inner.own.set(OUTPUT, "");
    this.#scope = inner;
    try {
      this.run(script, input);
    } finally {
      this.#scope = outer;
    }
    this.#control.set(outer, STATUS, inner.get(STATUS));
    return inner.get(OUTPUT) ?? "";
  }

  /** Scripts change IFS to walk along PATH or a list with commas. */
  get #separator(): string | RegExp {
    const own = this.#scope.get("IFS");
    return own === ":" || own === "," ? own : /\s+/;
  }

  /** Words expanded and split at blanks. */
  #fields(words: readonly Word[]): string[] {
    return words.flatMap((word) => {
      const [, only] = word;
      if (word.length === 2 && only?.is === "variable" && only.name === "@") return this.#arguments;
      const fields: (string | undefined)[] = [undefined];
      for (const piece of word) {
        const value = this.#expand(piece);
        const [first = "", ...others] = piece.isQuoted || piece.is === "text" ? [value] : value.split(this.#separator);
        const last = fields.pop();
        fields.push(
          first === "" && !piece.isQuoted ? last : (last ?? "") + first,
          ...others.map((one) => one || undefined),
        );
      }
      return fields.flatMap((field) => field ?? []);
    });
  }

  #text(word: Word, isPattern = false): string {
    const texts = word.map((piece) =>
      isPattern && piece.isQuoted ? this.#expand(piece).replace(/[*?[\\]/g, "\\$&") : this.#expand(piece),
    );
    return bounded(texts.join(""));
  }

  #expand(piece: Piece): string {
    if (piece.is === "text") return piece.text;
    if (piece.is === "output") return this.outputOf(piece.script).replace(/\n+$/, "");
    const { name, operator, word = [] } = piece;
    const value = this.get(name);
    if (operator === undefined) return value ?? "";
    const hasValue =
      value !== undefined && (operator.startsWith(":") || value === UNKNOWN ? not(isEmpty(value)) : true);
    if (operator === "?" || hasValue === undefined) return UNKNOWN;
    if (operator.endsWith("+")) return hasValue ? this.#text(word) : "";
    if (hasValue) return value ?? "";
    const otherwise = this.#text(word);
    if (operator.endsWith("=")) this.set(name, otherwise);
    return otherwise;
  }
}

function assignedName([first]: Word): string | undefined {
  return first?.is === "text" && !first.isQuoted ? /^(\w+)\+?=/.exec(first.text)?.[1] : undefined;
}

function mergeValues(one = "", other = ""): string {
  if (one.trim() === other.trim()) return one;
  const isPath = (value: string): boolean => /^[/\uffff]\S*$/.test(value);
  return isPath(one) && isPath(other) ? INSTALLED : mergeLists(one, other, " ");
}
