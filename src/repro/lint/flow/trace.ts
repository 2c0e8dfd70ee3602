import { remembered } from "../../../collections.ts";
import type { Family } from "../language.ts";
import { TEXTS } from "../tables.ts";
import { type Call, keyword, type OuterCall, positional } from "./calls.ts";
import { commandsOf } from "./commands.ts";
import { Callers, mappedElement, returnedText } from "./functions.ts";
import { Imports } from "./imports.ts";
import { parentOf, textFrom } from "./texts.ts";
import type { Entry, Literal, Moment, Place, Routine, Value } from "./value.ts";
import { choice, collection, derived, MOST_ENTRIES, markInert, UNKNOWN, valuesIn } from "./value.ts";
import { Variables } from "./variables.ts";

const LONGEST_NAME = 160;
const MOST_KEPT = 100_000;

/** Hears of what the code does, in the order of the source. */
export interface Watcher {
  literal?(literal: Literal): void;
  call?(call: Call): void;
  /** Also for a field of a mapping, whose key is then the target's spelling. */
  assign?(target: Value, value: Value): void;
  compare?(left: Value, right: Value): void;
}

/** Follows values through a file while it is parsed, so that no syntax tree is ever held. */
export class Trace {
  readonly family: Family;
  readonly variables = new Variables();
  readonly callers = new Callers();
  readonly watchers: Watcher[] = [];
  readonly imports: Imports;
  readonly routines: Routine[];
  within: OuterCall | undefined;
  /** The `order` at which the arguments began that were read last. */
  argumentsFrom = 0;
  /** Whether there was more to remember than `keep` allows. */
  isCutShort = false;
  /** The `order` from which the top level runs only in a program, and not on import. */
  mainFrom: number | undefined;
  /** The text that each option of the command line has by default. */
  readonly #defaults: Entry[] = [];
  #routine: Routine = { parameters: [], uses: new Map() };
  #order = 0;

  constructor(family: Family) {
    this.family = family;
    this.routines = [this.#routine];
    this.imports = new Imports(family);
  }

  now(): Moment {
    return { routine: this.#routine, order: ++this.#order };
  }

  /** Adds to a list that must not grow with the file, and says whether there was room. */
  keep<Item>(list: Item[], item: Item): boolean {
    if (list.length < MOST_KEPT) return list.push(item) > 0;
    this.isCutShort = true;
    return false;
  }

  variable(spelling: string): Value {
    const held = this.variables.get(spelling);
    return held ? { ...held, spelling } : { name: this.imports.usual(spelling), spelling };
  }

  member(owner: Value, key: string): Value {
    const spelling = extended(owner.spelling, `.${key}`);
    const fields = TEXTS.parsedArguments.test(owner.name ?? "") ? this.#defaults : owner.entries;
    const held = (spelling && this.variables.get(spelling)) || fields?.find((one) => one.key === key)?.value;
    if (held) return { ...held, spelling };
    const name = extended(owner.name, `.${key}`);
    const text = key === "parent" ? parentOf(owner) : TEXTS.pathSeparator.test(name ?? "") ? "/" : undefined;
    const { from, size } = derived([owner]);
    return { name: name && this.imports.usual(name), spelling, text, from, size };
  }

  string(text: string, at: Place, parts: readonly Value[] = []): Value {
    const literal = { at, text, isInert: false };
    for (const watcher of this.watchers) watcher.literal?.(literal);
    return parts.length === 0 ? { text, literal } : { ...derived(parts), text, literal };
  }

  assign(target: Value, value: Value): void {
    const { spelling, entries } = target;
    if (spelling === undefined) {
      for (const [index, { key, value: inner }] of entries?.entries() ?? []) {
        this.assign(inner, key ? this.member(value, key) : (value.entries?.[index]?.value ?? derived([value])));
      }
      return;
    }
    if (value.routine) value.routine.name ??= this.family === "r" ? spelling : spelling.split(".").at(-1);
    this.variables.set(spelling, value, spelling.includes("."));
    for (const watcher of this.watchers) watcher.assign?.(target, value);
  }

  mapping(entries: readonly Entry[]): Value {
    for (const { key, value } of entries) {
      if (key !== undefined) for (const watcher of this.watchers) watcher.assign?.({ spelling: key }, value);
    }
    return collection(entries);
  }

  compare(left: Value, right: Value): void {
    if (left.spelling === "__name__" && right.text === "__main__") this.mainFrom ??= this.now().order;
    for (const side of [left, right, ...valuesIn(right)]) markInert(side);
    for (const watcher of this.watchers) watcher.compare?.(left, right);
  }

  /** Gives the function, and the way to leave it. Of a parameter, its type is kept, or a default that is text. */
  enterFunction(name: string | undefined, parameters: readonly Entry[]): [Value, () => void] {
    const outer = this.#routine;
    const names = parameters.map(({ key, value }) => key ?? value.spelling ?? "");
    const routine = { name, parameters: names, moment: this.now(), uses: new Map() };
    if (this.keep(this.routines, routine)) this.#routine = routine;
    const leave = this.variables.enterFunction();
    const mapped = this.within && mappedElement(this.within);
    for (const [index, { key, value }] of parameters.entries()) {
      const byDefault = key === undefined ? undefined : value;
      const type = !byDefault && value.name?.endsWith("()") ? value.name : undefined;
      const known = (index === 0 ? mapped : undefined) ?? byDefault;
      const held = known?.text === undefined ? { name: type } : known;
      this.assign({ spelling: names[index] }, { ...held, parameter: { routine, index, byDefault } });
    }
    const leaveAll = (): void => {
      leave();
      this.#routine = outer;
    };
    return [{ routine }, leaveAll];
  }

  /** Reads code that never runs, such as the body of `if (FALSE)`. */
  unwatched<T>(read: () => T): T {
    const watchers = this.watchers.splice(0);
    const result = read();
    this.watchers.push(...watchers);
    return result;
  }

  returns(value: Value): void {
    const { result } = this.#routine;
    this.#routine.result = result ? choice([result, value]) : value;
  }

  /** `receiver` and `method` are given where the callee was a member. */
  call(callee: Value, entries: readonly Entry[], at: Place, receiver?: Value, method = callee.spelling ?? ""): Value {
    const { family, within } = this;
    const { routine, order } = this.now();
    const names = this.imports.namesOf(callee, receiver && method);
    const spelling = callee.spelling ?? method;
    const argumentsFrom = entries.length > 0 ? this.argumentsFrom : order - 1;
    const call = { family, routine, order, argumentsFrom, at, names, spelling, method, receiver, entries, within };
    this.#noteUses(callee, call);
    this.callers.note(call);
    const commands = commandsOf(call, (word) => this.string(word, at));
    for (const one of [call, ...commands]) for (const watcher of this.watchers) watcher.call?.(one);
    this.#callMapped(call);
    if (method === "add_argument") this.#noteDefault(call);
    return this.#resultOf(callee, call);
  }

  #resultOf(callee: Value, call: Call): Value {
    const { order, names, spelling, method, receiver, entries } = call;
    const [first] = entries;
    if (/^(?:require|import)$/.test(spelling) && first?.value.text) return this.imports.module(first.value.text);
    if (/^(?:source|include)$/.test(spelling) && first?.value.text) this.imports.noteLoaded(first.value.text);
    if (!receiver && TEXTS.collector.test(names[0] ?? "")) {
      const isCopy = first && entries.length === 1 && first.key === undefined && spelling !== "c";
      if (!isCopy) return collection(entries);
      return { ...first.value, spelling: undefined, isSorted: first.value.isSorted || spelling === "sorted" };
    }
    const returned = callee.routine && returnedText(callee.routine, call);
    if (returned) return { ...returned, madeBy: order };
    const { from, size } = derived([receiver ?? callee.routine?.result ?? callee, ...valuesIn(call)]);
    const { text, literal } = textFrom(call, (name) => this.variable(name)) ?? UNKNOWN;
    if (method === "sort" && receiver?.spelling) this.variables.set(receiver.spelling, { ...receiver, isSorted: true });
    // What a hash is fed becomes a part of it.
    if (method === "update" && receiver?.spelling) this.variables.set(receiver.spelling, { ...receiver, from, size });
    return { name: extended(names[0], "()"), madeBy: order, text, literal, from, size };
  }

  /** The function that is called, and those that are handed to it. */
  #noteUses(callee: Value, { routine, order, method, receiver, entries }: Call): void {
    const use = (name: string): number => remembered(routine.uses, name, () => order);
    const isOfModule = receiver && !callee.routine && this.imports.covers(receiver.name ?? "");
    use(isOfModule ? `.${method}` : (callee.routine?.name ?? method));
    for (const { value } of entries) {
      if (value.routine?.name) use(value.routine.name);
      else if (value.name !== undefined && value.madeBy === undefined) use(`.${value.name.split(".").at(-1)}`);
    }
  }

  /** In `lapply(files, read.csv)` the function is called without standing before a bracket. */
  #callMapped(call: Call): void {
    const element = mappedElement(call);
    if (!element) return;
    const values = positional(call);
    const callee = this.family === "r" ? values[1] : values[0];
    // Options that follow would be the function's, so such a call is left alone.
    if (callee?.name !== undefined && callee.madeBy === undefined && callee.spelling !== undefined && values.length < 3)
      this.call(callee, [{ value: element }, ...call.entries.filter(({ key }) => key !== undefined)], call.at);
  }

  #noteDefault(call: Call): void {
    const key = positional(call).at(-1)?.text?.replace(/^-+/, "").replaceAll("-", "_");
    const value = keyword(call, "default");
    if (value?.text !== undefined && this.#defaults.length < MOST_ENTRIES) this.#defaults.push({ key, value });
  }
}

function extended(name: string | undefined, ending: string): string | undefined {
  return name === undefined || name.length + ending.length > LONGEST_NAME ? undefined : name + ending;
}
