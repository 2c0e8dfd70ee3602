import { entryIn } from "../../collections.ts";
import { type Arguments, type Expression, parseMeson, type Span, type Statement } from "../../formats/meson.ts";
import { all, any, not } from "../../formats/truth.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { Checkout } from "../checkout.ts";
import { Control, type Flow, Scope } from "../control.ts";
import type { Evaluation } from "../evaluation.ts";
import { BuildFacts } from "../facts.ts";
import { UNKNOWN } from "../text.ts";
import { callMethod, operate } from "./methods.ts";
import {
  asValue,
  DISABLER,
  type Dictionary,
  isDictionary,
  isList,
  MesonObject,
  mergeValues,
  textOf,
  truthOf,
  type Value,
} from "./values.ts";

export type MesonFunction = (args: readonly Value[], named: Dictionary, meson: Interpreter) => Value | undefined;

/** The top project, or a subproject. */
export interface Project {
  readonly root: string;
  readonly isTop: boolean;
  readonly variables: Scope<Value>;
  readonly options: Map<string, Value>;
  /** Set by whoever configures it. These win over its own defaults. */
  readonly given: ReadonlyMap<string, string>;
  name: string;
  version: string;
}

const ACCEPT_DISABLER = ["set_variable", "get_variable", "is_disabler"];

/** Runs meson.build files with values that may be unknown. Its functions come from a table. */
export class Interpreter {
  readonly evaluation: Evaluation;
  readonly control: Control<Value>;
  readonly checkout: Checkout;
  readonly facts = new BuildFacts();
  /** What is noted by name and is no variable: overrides, and the content of configuration data. */
  readonly notes = new Scope<Value>();
  project: Project;
  /** The folder of the file that is running. */
  folder: string;
  readonly #functions: Readonly<Record<string, MesonFunction>>;
  #file = "";
  #span: Span | undefined;

  constructor(evaluation: Evaluation, functions: Readonly<Record<string, MesonFunction>>, project: Project) {
    this.evaluation = evaluation;
    this.control = new Control(evaluation, mergeValues);
    this.checkout = new Checkout(evaluation);
    this.project = project;
    this.folder = project.root;
    this.#functions = functions;
  }

  get isSure(): boolean {
    return this.evaluation.doubt === undefined;
  }

  /** The call that is running. */
  readonly source = (): Evidence => fileEvidence(this.#file, this.#span && onOneLine(this.#span), this.#span?.line);

  resolve(path: string): string | undefined {
    return this.checkout.resolve(this.folder, path);
  }

  /** False if `folder` has no such file that can be read. */
  runFile(folder: string, name: string, project = this.project): boolean {
    const root = this.evaluation.folder;
    const read = this.checkout.holds(folder) ? root.at(folder).parse(name, parseMeson) : undefined;
    if (!read) return false;
    const outer = [this.#file, this.#span, this.folder, this.project] as const;
    [this.#file, this.folder, this.project] = [read[0].name, folder, project];
    try {
      this.evaluation.nested(read[1], () => this.#run(read[1]));
      return true;
    } finally {
      [this.#file, this.#span, this.folder, this.project] = outer;
    }
  }

  set(name: string, value: Value | undefined): void {
    this.control.set(this.project.variables, name, value);
  }

  #run(statements: readonly Statement[]): Flow {
    return this.control.sequence(statements, (statement) => {
      this.evaluation.step();
      return this.#execute(statement);
    });
  }

  #execute(statement: Statement): Flow {
    switch (statement.is) {
      case "expression": {
        const { value } = statement;
        if (value.is === "call" && value.name === "subdir_done") return { to: "return" };
        return void this.#evaluate(value);
      }
      case "assignment": {
        const value = this.#evaluate(statement.value);
        const old = this.project.variables.get(statement.name) ?? UNKNOWN;
        return void this.set(statement.name, statement.isAppend ? operate("+", old, value) : value);
      }
      case "if": {
        const test = this.#evaluate(statement.test);
        if (test === DISABLER) return undefined;
        const describe = (): string => onOneLine(statement);
        return this.control.branch(
          truthOf(test),
          describe,
          () => this.#run(statement.body),
          () => this.#run(statement.otherwise),
        );
      }
      case "foreach": {
        const items = this.#evaluate(statement.items);
        const turns = isDictionary(items) ? [...items] : (isList(items) ? items : [UNKNOWN]).map((item) => [item]);
        return this.control.loop<readonly Value[]>(turns, (values) =>
          this.control.branch(
            values[0] === UNKNOWN ? undefined : true,
            () => onOneLine(statement),
            () => {
              for (const [at, name] of statement.names.entries()) this.set(name, values[at] ?? UNKNOWN);
              return this.#run(statement.body);
            },
          ),
        );
      }
      default:
        return { to: statement.is };
    }
  }

  #evaluate(expression: Expression): Value {
    const { variables } = this.project;
    switch (expression.is) {
      case "literal":
        return expression.value;
      case "template":
        return expression.text.replace(/@(\w+)@/g, (_, name) => textOf(variables.get(name)));
      case "name":
        return variables.get(expression.text) ?? UNKNOWN;
      case "array":
        return expression.args.positional.map((item) => this.#evaluate(item));
      case "dictionary":
        return new Map(
          expression.args.named.map(([key, value]) => [textOf(this.#evaluate(key)), this.#evaluate(value)]),
        );
      case "operation":
        return this.#operate(expression);
      case "call":
        return this.#call(expression) ?? UNKNOWN;
    }
  }

  #operate({ operator, operands: [first, second, third], test }: Extract<Expression, { is: "operation" }>): Value {
    const valueAt = (operand: Expression | undefined) => (): Value => (operand ? this.#evaluate(operand) : UNKNOWN);
    const left = valueAt(first)();
    const describe = (): string => (test ? onOneLine(test) : operator);
    if (left === DISABLER) return left;
    if (operator === "not") return asValue(not(truthOf(left)));
    if (operator === "negate") return operate("-", 0, left);
    if (operator === "?")
      return this.control.either(truthOf(left), describe, valueAt(second), valueAt(third)) ?? UNKNOWN;
    if (operator !== "and" && operator !== "or") return operate(operator, left, valueAt(second)());

    const isAnd = operator === "and";
    if (left === !isAnd) return left;
    let right: Value = UNKNOWN;
    this.control.branch(left === isAnd || undefined, describe, () => {
      right = valueAt(second)();
      return undefined;
    });
    return asValue((isAnd ? all : any)([truthOf(left), truthOf(right)]));
  }

  #call(call: Extract<Expression, { is: "call" }>): Value | undefined {
    const { name } = call;
    const self = call.object && this.#evaluate(call.object);
    const [args, named] = this.#evaluateArguments(call.args);
    this.#span = call;
    if (self === DISABLER) return name === "found" ? false : self;
    const isDisabled = [...args, ...named.values()].flat(2).includes(DISABLER);
    if (isDisabled && !ACCEPT_DISABLER.includes(name)) return DISABLER;
    if (self === undefined) return entryIn(this.#functions, name)?.(args, named, this);
    if (!(self instanceof MesonObject)) return callMethod(self, name, args);
    return entryIn(self.methods, name)?.(args, named);
  }

  #evaluateArguments({ positional, named }: Arguments): [Value[], Dictionary] {
    const args = positional.map((one) => this.#evaluate(one));
    const byName = new Map(named.map(([key, value]) => [key.is === "name" ? key.text : "", this.#evaluate(value)]));
    const more = byName.get("kwargs");
    if (more === undefined) return [args, byName];
    return [args, new Map([...(isDictionary(more) ? more : [["required", UNKNOWN] as const]), ...byName])];
  }
}

function onOneLine({ written }: Span): string {
  return written.replace(/\s+/g, " ");
}
