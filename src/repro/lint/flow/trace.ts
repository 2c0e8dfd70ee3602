import type { Family } from "../language.ts";
import { keyword, positional } from "./arguments.ts";
import { commandsOf } from "./commands.ts";
import { Callers, returnedText } from "./functions.ts";
import { Imports } from "./imports.ts";
import { mappedElement } from "./loops.ts";
import { parentOf, textFrom } from "./texts.ts";
import {
  type Call,
  choice,
  collection,
  derived,
  type Entry,
  type Literal,
  MOST_ENTRIES,
  type Moment,
  type OuterCall,
  type Routine,
  UNKNOWN,
  type Value,
  valuesIn,
} from "./value.ts";
import { Variables } from "./variables.ts";

const LONGEST_NAME = 160;
const MOST_KEPT = 100_000;
const PARSED_ARGUMENTS = /\.parse_(?:known_)?args\(\)$/;
const SEPARATOR = /^(?:os|os\.path|path)\.sep$/;
const COLLECTORS = /^(?:c|list|dict|tuple|sorted|Dict|collect|Object\.freeze|types\.SimpleNamespace)$/;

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
    const fields = PARSED_ARGUMENTS.test(owner.name ?? "") ? this.#defaults : owner.entries;
    const held = (spelling && this.variables.get(spelling)) || fields?.find((one) => one.key === key)?.value;
    if (held) return { ...held, spelling };
    const name = extended(owner.name, `.${key}`);
    const text = key === "parent" ? parentOf(owner) : SEPARATOR.test(name ?? "") ? "/" : undefined;
    const { from, size } = derived([owner]);
    return { name: name && this.imports.usual(name), spelling, text, from, size };
  }

  string(text: string, at: number, parts: readonly Value[] = []): Value {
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
    for (const side of [left, right, ...valuesIn(right)]) {
      if (side.literal && side.spelling === undefined) side.literal.isInert = true;
    }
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
  call(callee: Value, entries: readonly Entry[], at: number, receiver?: Value, method?: string): Value {
    const last = method ?? callee.spelling ?? "";
    const names = this.imports.namesOf(callee, receiver && last);
    const spelling = callee.spelling ?? last;
    const { routine, order } = this.now();
    const argumentsFrom = entries.length > 0 ? this.argumentsFrom : order - 1;
    const call = {
      routine,
      order,
      argumentsFrom,
      at,
      names,
      spelling,
      method: last,
      receiver,
      entries,
      within: this.within,
    };
    if (!receiver || callee.routine || !this.imports.covers(receiver.name ?? ""))
      this.#use(callee.routine?.name ?? last, order);
    else this.#use(`.${last}`, order);
    for (const { value } of entries) {
      if (value.routine?.name) this.#use(value.routine.name, order);
      else if (value.name !== undefined && value.madeBy === undefined)
        this.#use(`.${value.name.split(".").at(-1)}`, order);
    }
    this.callers.note(call);
    this.#announce(call);
    this.#callMapped(call);

    if (last === "add_argument") this.#noteDefault(call);
    const [first] = entries;
    if (/^(?:require|import)$/.test(spelling) && first?.value.text) return this.imports.module(first.value.text);
    if (/^(?:source|include)$/.test(spelling) && first?.value.text) this.imports.noteLoaded(first.value.text);
    if (!receiver && COLLECTORS.test(names[0] ?? "")) {
      const isCopy = entries.length === 1 && first?.key === undefined && spelling !== "c";
      return isCopy && first
        ? { ...first.value, spelling: undefined, isSorted: first.value.isSorted || spelling === "sorted" }
        : collection(entries);
    }
    const returned = callee.routine && returnedText(callee.routine, call);
    if (returned) return { ...returned, madeBy: order };
    const { from, size } = derived([
      receiver ?? callee.routine?.result ?? callee,
      ...entries.map(({ value }) => value),
    ]);
    const { text, literal } = textFrom(this.family, call, (name) => this.variable(name)) ?? UNKNOWN;
    if (last === "sort" && receiver?.spelling) this.variables.set(receiver.spelling, { ...receiver, isSorted: true });
    // What a hash is fed becomes a part of it.
    if (last === "update" && receiver?.spelling) this.variables.set(receiver.spelling, { ...receiver, from, size });
    return { name: extended(names[0], "()"), madeBy: order, text, literal, from, size };
  }

  /** In `lapply(files, read.csv)` the function is called without standing before a bracket. */
  #callMapped(call: Call): void {
    const element = mappedElement({ ...call, name: call.method });
    if (!element) return;
    const values = positional(call);
    const callee = this.family === "r" ? values[1] : values[0];
    // Options that follow would be the function's, so such a call is left alone.
    if (callee?.name !== undefined && callee.madeBy === undefined && callee.spelling !== undefined && values.length < 3)
      this.call(callee, [{ value: element }, ...call.entries.filter(({ key }) => key !== undefined)], call.at);
  }

  #noteDefault(call: Call): void {
    const key = positional(call).at(-1)?.text?.replace(/^-+/, "").replaceAll("-", "_");
    const value = keyword(call, ["default"]);
    if (value?.text !== undefined && this.#defaults.length < MOST_ENTRIES) this.#defaults.push({ key, value });
  }

  #announce(call: Call): void {
    const commands = commandsOf(this.family, call, (word) => this.string(word, call.at));
    for (const one of [call, ...commands]) for (const watcher of this.watchers) watcher.call?.(one);
  }

  #use(name: string, order: number): void {
    if (!this.#routine.uses.has(name)) this.#routine.uses.set(name, order);
  }
}

function extended(name: string | undefined, ending: string): string | undefined {
  return name === undefined || name.length + ending.length > LONGEST_NAME ? undefined : name + ending;
}
