// What goes into a file's own functions, and what comes out of them.
import { TEXTS } from "../tables.ts";
import { argument, type Call, hasSpread, type OuterCall, positional } from "./calls.ts";
import { choice, elementOf, GAPS, gap, MOST_CHARACTERS, optionsOf, type Routine, textOf, type Value } from "./value.ts";

const MOST_NAMES = 5000;
const MOST_CALLS_OF_A_NAME = 20;

/** The calls that may be of the file's own functions. They go by name, since a function may be defined further down. */
export class Callers {
  readonly #byName = new Map<string, Call[]>();
  readonly #handedOn = new WeakSet<Routine>();

  note(call: Call): void {
    for (const { value } of call.entries) if (value.routine) this.#handedOn.add(value.routine);
    if (call.receiver && !/^(?:self|this)$/.test(call.receiver.spelling ?? "")) return;
    const calls = this.#byName.get(call.method) ?? [];
    if (calls.length < MOST_CALLS_OF_A_NAME && this.#byName.size < MOST_NAMES)
      this.#byName.set(call.method, [...calls, call]);
  }

  /** Of a parameter, what each call gives it or leaves it at. Asked when the whole script has been read. */
  given({ parameter }: Value): Value[] {
    if (!parameter) return [];
    const { routine, index, byDefault } = parameter;
    const calls = this.#byName.get(routine.name ?? "") ?? [];
    const given = calls.map((call) => argumentFor(call, routine, index) ?? (hasSpread(call) ? {} : (byDefault ?? {})));
    // Whoever is handed the function may give it anything.
    return this.#handedOn.has(routine) ? [...given, {}] : given;
  }
}

/** The text that a call of `routine` gives, with the arguments in place of the parameters. */
export function returnedText(routine: Routine, call: Call): Value | undefined {
  const fill = (found: string): string => {
    const given = argumentFor(call, routine, routine.parameters.map(gap).indexOf(found));
    return given ? textOf(given) : found;
  };
  const texts = optionsOf(routine.result ?? {}).flatMap(({ text }) => text ?? []);
  if (texts.length === 0) return undefined;
  return choice(texts.map((text) => ({ text: text.replace(GAPS, fill).slice(0, MOST_CHARACTERS) })));
}

/** What the function among these arguments is called with, if it is mapped over a list. */
export function mappedElement({ method, receiver, entries }: OuterCall): Value | undefined {
  if (!TEXTS.mapper.test(method)) return undefined;
  const list = [receiver, ...positional({ entries })].find((one) => (one?.text ?? one?.entries) !== undefined);
  return list ? elementOf(list) : {};
}

function argumentFor(call: Call, { parameters }: Routine, index: number): Value | undefined {
  return index < 0 ? undefined : argument(call, parameters.slice(0, index + 1).join(" "));
}
