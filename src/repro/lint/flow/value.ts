/** What a value was made from is kept only up to this many values, so that no file can make one grow without bound. */
const MOST_ANCESTORS = 200;
export const MOST_ENTRIES = 64;
export const MOST_CHARACTERS = 1000;

/** The index of one of a script's snippets, and an offset in that. */
export type Place = Readonly<{ snippet: number; offset: number }>;

/** A string as the source spells it. */
export interface Literal {
  readonly at: Place;
  /** With what was later joined to its end. */
  text: string;
  /** It is only compared, used as a key, joined to the end of something else, or left standing as a docstring. */
  isInert: boolean;
}

export interface Entry {
  readonly key?: string;
  readonly value: Value;
}

/** As much as can be told of an expression without running it. */
export interface Value {
  /** Through imports and aliases: `numpy.random.rand`, or `pathlib.Path()` for what a call gave. */
  readonly name?: string;
  /** The variable as written: `self.rng`. */
  readonly spelling?: string;
  /** Of a string or a path, with a gap for each part that is not known. */
  readonly text?: string;
  /** The string that `text` starts with. */
  readonly literal?: Literal;
  readonly constant?: boolean | number | null;
  /** The `order` of the call that gave it. */
  readonly madeBy?: number;
  readonly routine?: Routine;
  /** It is a parameter of a function of the file. */
  readonly parameter?: { readonly routine: Routine; readonly index: number; readonly byDefault?: Value };
  /** Of a list or a mapping. */
  readonly entries?: readonly Entry[];
  /** It went through `sorted`, or was sorted in place. */
  readonly isSorted?: boolean;
  /** It is any one of `from`, as a condition decides. */
  readonly isChoice?: boolean;
  readonly from?: readonly Value[];
  readonly size?: number;
}

/** A function of the file, or the file's top level. */
export interface Routine {
  name?: string;
  readonly parameters: readonly string[];
  /** Where it was defined. */
  readonly moment?: Moment;
  /** The `order` at which it first calls, or hands on, each name. A function of a module has a `.` before it. */
  readonly uses: Map<string, number>;
  /** Any of the values that it returns. */
  result?: Value;
}

export interface Moment {
  readonly routine: Routine;
  /** Rises through the file, with a call after its arguments. */
  readonly order: number;
}

export const UNKNOWN: Value = {};
/** The key of arguments that are unpacked from a collection. */
export const SPREAD = "...";

export function derived(from: readonly Value[]): Value {
  const sizeOf = (parts: readonly Value[]): number => parts.reduce((sum, { size = 1 }) => sum + size, 1);
  const size = sizeOf(from);
  if (size <= MOST_ANCESTORS) return { from, size };
  const share = MOST_ANCESTORS / from.length;
  const kept = from.map((part) => ((part.size ?? 1) < share ? part : withoutAncestors(part)));
  return { from: kept, size: sizeOf(kept) };
}

function withoutAncestors({ name, spelling, text, literal, constant, madeBy }: Value): Value {
  return { name, spelling, text, literal, constant, madeBy };
}

export function collection(entries: readonly Entry[]): Value {
  const { from = [], size } = derived(entries.map(({ value }) => value));
  return { from, size, entries: entries.map(({ key }, index) => ({ key, value: from[index] ?? UNKNOWN })) };
}

export function tuple(values: readonly Value[]): Value {
  return collection(values.map((value) => ({ value })));
}

export function choice(options: readonly Value[]): Value {
  const { from, size } = derived(options.flatMap(optionsOf).slice(0, 8));
  const { text, literal } = options.find((one) => one.text !== undefined) ?? UNKNOWN;
  return { from, size, isChoice: true, text, literal, name: options.find(({ name }) => name)?.name };
}

/** For a string that is used where it is written. One in a variable may have other uses. */
export function markInert({ literal, spelling }: Value): void {
  if (literal && spelling === undefined) literal.isInert = true;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.isChoice && value.from ? value.from : [value];
}

/** Whether `value`, or anything that went into it, passes `test`. */
export function stemsFrom(value: Value, test: (ancestor: Value) => boolean): boolean {
  return test(value) || (value.from?.some((parent) => stemsFrom(parent, test)) ?? false);
}

export function ancestorsOf(value: Value): Value[] {
  return [value, ...(value.from?.flatMap(ancestorsOf) ?? [])];
}

/** Stands in a text for what is not known. Two gaps for one variable are equal, so two paths can be compared. */
export function gap(variable = ""): string {
  return `\uE000${variable.replaceAll("/", "")}\uE001`;
}

export const GAPS = /\uE000[^\uE001]*\uE001?/g;

export function textOf({ text, spelling, constant, madeBy }: Value): string {
  return text ?? (typeof constant === "number" ? String(constant) : gap(spelling ?? madeBy?.toString()));
}

/** What a list or a mapping holds. Any other value stands for itself. */
export function itemsOf(value: Value): Value[] {
  return value.entries ? valuesIn(value) : [value];
}

/** What a list or a mapping holds, or the arguments of a call. */
export function valuesIn({ entries = [] }: Pick<Value, "entries">): Value[] {
  return entries.map(({ value }) => value);
}

/** What a loop over `list` gives each time. */
export function elementOf(list: Value): Value {
  if (list.entries?.length) return choice(valuesIn(list));
  const [receiver, first = {}] = list.from ?? [];
  if (list.name === "enumerate()") return tuple([{}, elementOf(first)]);
  if (list.name === "os.walk()") return tuple([first]);
  if (list.madeBy !== undefined && list.name?.endsWith(".items()") && receiver?.entries?.length)
    return tuple([choice(receiver.entries.map(({ key }) => ({ text: key }))), elementOf(receiver)]);
  return { ...derived([list]), text: list.text };
}
