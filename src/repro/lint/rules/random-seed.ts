import { argument, type Call, hasSpread, inputsOf, isOff, keyword, type OuterCall, positional } from "../flow/calls.ts";
import { inRunOrder, metOnImport } from "../flow/order.ts";
import type { Trace } from "../flow/trace.ts";
import { type Moment, stemsFrom, type Value } from "../flow/value.ts";
import { callTable, RANDOM } from "../tables.ts";
import type { Check, Hit } from "./check.ts";
import { excusedByAssignment, excusedByCall, picksFromSet } from "./random-uses.ts";
import { type Change, type Generator, type GeneratorEvent, seedsIn, unseededDraws } from "./seeding.ts";
import { isFixed, isLeftOut, isSurelyFixed, watchSeedOptions } from "./seeds.ts";

interface RandomRow {
  /** A shared generator that it takes numbers from. */
  readonly draws?: string;
  /** Shared generators, parted by spaces. */
  readonly seeds?: string;
  /** A shared generator that it seeds for the code in its arguments, and for no other. */
  readonly seedsArguments?: string;
  /** With a seed, it makes the call that is given its result seed its own arguments. */
  readonly carriesSeed?: boolean;
  /** It makes a generator of its own. */
  readonly makes?: boolean;
  /** The signature of its seed, where that need not be named. */
  readonly seed?: string;
  /** It draws or seeds only with this option on, or not with this option off. */
  readonly onlyWith?: string;
  readonly notWithout?: string;
}

const randomRowOf = callTable<RandomRow>(RANDOM.calls);
const GENERATORS: Readonly<Record<string, { readonly name: string; readonly fix: string }>> = RANDOM.generators;

export function randomSeed(trace: Trace): Check {
  const { family, imports, callers } = trace;
  /** Some stand only if a parameter, which the whole script has to be read for, turns out fixed or loose. */
  const events: (GeneratorEvent & { readonly stands?: () => boolean })[] = [];
  /** The calls that made a generator with no seed. */
  const made = new Set<number | undefined>();
  /** The calls whose draws do no harm: they were seeded afterwards, or only make a name. */
  const excused = new Set<number | undefined>();
  /** The calls that made options with a seed in them. */
  const carriers = new Set<number | undefined>();
  /** Each seed that was used, with the shared generator or the call that it was used for. */
  const used: { readonly seed: Value | undefined; readonly generator: Generator }[] = [];
  const setPicks: Hit[] = [];
  const isOptional = watchSeedOptions(trace);
  const isLoose = (seed: Value | undefined): boolean => isLeftOut(seed, trace) || isOptional(seed);

  function note({ routine, order }: Moment, generator: Generator, change: Change, stands?: () => boolean): boolean {
    return trace.keep(events, { routine, order, generator, stands, ...change });
  }

  function standingEvents(): GeneratorEvent[] {
    return events.filter(
      ({ stands, order, kind }) => !(kind === "drawn" && excused.has(order)) && (stands?.() ?? true),
    );
  }

  function noteSeed(moment: Moment, generators: readonly Generator[], seed: Value | undefined): void {
    for (const generator of generators) {
      trace.keep(used, { seed, generator });
      if (isFixed(seed)) note(moment, generator, { kind: "seeded" }, () => !isLoose(seed));
      else note(moment, generator, { kind: "unseeded" });
    }
  }

  function noteScope({ routine, order, argumentsFrom }: Call, generator: string): void {
    note({ routine, order: argumentsFrom }, generator, { kind: "scope-opened" });
    note({ routine, order: order + 0.5 }, generator, { kind: "scope-closed" });
  }

  function noteNewGenerator(call: Call, row: RandomRow): void {
    const seed = seedOf(call, row.seed ?? "seed") ?? parameterInstead(call, trace);
    if (isSurelyFixed(seed) || hasSpread(call)) return;
    trace.keep(used, { seed, generator: call.order });
    const claim = `makes a generator with ${call.spelling} and gives it no fixed seed`;
    const hit = { at: call.at, claim, hint: RANDOM.ownGeneratorFix };
    if (note(call, call.order, { kind: "made", hit }, () => isLoose(seed))) made.add(call.order);
  }

  function noteDraw(call: Call, generator: string, row: RandomRow = {}): void {
    if (row.onlyWith && isOff(keyword(call, row.onlyWith) ?? { constant: false })) return;
    if (row.notWithout && isOff(keyword(call, row.notWithout) ?? {})) return;
    const seed = seedOf(call, row.seed);
    // Julia takes a generator first. SciPy takes it anywhere, or keeps it in the distribution.
    const [first = {}] = family === "julia" ? positional(call) : [];
    const brought = call.method === "rvs" && family !== "julia" ? [call.receiver ?? {}, ...positional(call)] : [first];
    if (isSurelyFixed(seed) || brought.some(isOwnGenerator) || hasSpread(call) || isInWait(call.within)) return;
    if (seed) trace.keep(used, { seed, generator: call.order });
    const stands = (): boolean => isLoose(seed) && !callers.given(first).some(isOwnGenerator);
    const { name = generator, fix } = GENERATORS[generator] ?? {};
    const claim = `calls ${call.spelling}, which draws from ${name} with no fixed seed before it`;
    note(call, generator, { kind: "drawn", hit: { at: call.at, claim, hint: fix } }, stands);
  }

  /** `sample` is the name of many methods, so what it is called on decides. */
  function noteSample(call: Call, receiver: Value): void {
    if (isOwnGenerator(receiver) || receiver.spelling === "self") return;
    const isFrom = (library: RegExp): boolean => stemsFrom(receiver, ({ name }) => library.test(name ?? ""));
    const isOnlyCandidate = imports.covers("pandas") && !imports.covers("torch") && receiver.name === undefined;
    const isTable = isFrom(RANDOM.tableLibrary) || RANDOM.tableName.test(receiver.spelling ?? "");
    if (receiver.name?.startsWith("torch.distributions.")) noteDraw(call, "torch");
    else if (isTable || keyword(call, "n", "frac") || isOnlyCandidate)
      noteDraw(call, isFrom(/^polars\b/) ? "polars" : "numpy");
  }

  /** A generator that is handed on is used, and so is a function such as `Math.random`, if no column has such a name. */
  function noteHandedOn(call: Call, { madeBy, name, spelling = "" }: Value): void {
    if (madeBy !== undefined && made.has(madeBy)) note(call, madeBy, { kind: "used" });
    if (name === undefined || !RANDOM.drawingFunction.test(name) || spelling === call.receiver?.spelling) return;
    const row = randomRowOf({ family, names: [name] });
    if (row?.draws) noteDraw({ ...call, spelling, entries: [] }, row.draws, row);
  }

  function seedsOwnGenerator(call: Call): boolean {
    if (!RANDOM.seedingMethod.test(call.method)) return false;
    const [subject = {}, seed] = family === "julia" ? positional(call) : [call.receiver, ...positional(call)];
    if (!isOwnGenerator(subject)) return false;
    if (subject.madeBy !== undefined) noteSeed(call, [subject.madeBy], seed);
    return family === "julia" || made.has(subject.madeBy);
  }

  function seedsItsArguments(call: Call): boolean {
    if (family !== "r" || call.method.endsWith("Param")) return false;
    if (isOwnSeed(keyword(call, ...RANDOM.seedsArgumentsKeys))) return true;
    return call.entries.some(({ value }) => carriers.has(value.madeBy));
  }

  function isOwnGenerator({ madeBy, name = "", spelling = "" }: Value): boolean {
    if (family === "julia" && RANDOM.juliaDefault.test(name)) return false;
    return made.has(madeBy) || RANDOM.generatorName.test(spelling) || RANDOM.generatorType.test(name);
  }

  function noteLibraryCall(call: Call, row: RandomRow): void {
    const isOnGpu = row.draws === "torch" && keyword(call, "device")?.text?.startsWith("cuda");
    if (row.carriesSeed) {
      if (isOwnSeed(keyword(call, "seed", ...RANDOM.seedsArgumentsKeys))) carriers.add(call.order);
    } else if (row.draws) noteDraw(call, isOnGpu ? "torch-gpu" : row.draws, row);
    else if (row.makes && !keyword(call, "global")?.constant) noteNewGenerator(call, row);
    else if (row.seeds && (!row.onlyWith || keyword(call, row.onlyWith)))
      noteSeed(call, row.seeds.split(" "), seedOf(call, row.seed ?? "seed"));
  }

  return {
    call(call) {
      for (const order of excusedByCall(call)) excused.add(order);
      if (picksFromSet(call)) {
        const claim = `hands ${call.spelling} a set, whose order no seed fixes if it holds strings`;
        trace.keep(setPicks, { at: call.at, claim, hint: RANDOM.setFix, ceiling: "WARN" });
      }
      if (seedsOwnGenerator(call)) return;
      for (const value of inputsOf(call)) noteHandedOn(call, value);
      const row = randomRowOf(call);
      if (row?.seedsArguments || seedsItsArguments(call)) noteScope(call, row?.seedsArguments ?? "r");
      else if (row) noteLibraryCall(call, row);
      else if (call.method === "sample" && family === "python") noteSample(call, call.receiver ?? {});
      // A project's own helper, from another file, is trusted to seed every generator.
      else if (call.names.length > 0 && RANDOM.seedingHelper.test(call.method) && !call.receiver?.madeBy)
        noteSeed(call, Object.keys(GENERATORS), call.entries[0]?.value ?? {});
    },
    assign(target, value) {
      for (const order of excusedByAssignment(target, value)) excused.add(order);
      if (target.name === "Math.random") noteSeed(trace.now(), ["javascript"], {});
    },
    hits() {
      const optional = new Set(used.flatMap(({ seed, generator }) => (isOptional(seed) ? generator : [])));
      const worded = standingEvents().map((event): GeneratorEvent => {
        if (!("hit" in event) || !(optional.has(event.generator) || optional.has(event.order))) return event;
        const claim = `${event.hit.claim}, unless an option gives one`;
        return { ...event, hit: { at: event.hit.at, claim, hint: RANDOM.optionalSeedFix, ceiling: "WARN" } };
      });
      return [...unseededDraws(inRunOrder(worded, trace)), ...setPicks];
    },
    setUp() {
      const all = standingEvents();
      return { anywhere: seedsIn(all, "seeded", "scope-opened"), onImport: seedsIn(metOnImport(all, trace), "seeded") };
    },
  };
}

function seedOf(call: Call, signature: string | undefined): Value | undefined {
  const named = keyword(call, ...RANDOM.seedKeys);
  if (named || !signature) return named;
  const isAfterGenerator = call.family === "julia" && call.method === "seed!" && positional(call).length > 1;
  return argument(call, isAfterGenerator ? "rng seed" : signature);
}

/** The parameter that a caller gives instead, as in `def fit(rng=None): rng = rng or default_rng()`. */
function parameterInstead({ routine }: Call, trace: Trace): Value | undefined {
  return routine.parameters
    .filter((name) => RANDOM.generatorName.test(name) || RANDOM.seedParameter.test(name))
    .map((name) => trace.variable(name))
    .find(({ parameter }) => parameter?.byDefault?.constant === null);
}

/** `seed = TRUE` only passes on the state of the shared generator. */
function isOwnSeed(seed: Value | undefined): boolean {
  return isFixed(seed) && typeof seed?.constant !== "boolean";
}

/** A draw among the arguments of a call such as `sleep` only spreads out a wait. */
function isInWait(outer: OuterCall | undefined): boolean {
  return outer !== undefined && (RANDOM.waits.test(outer.method) || isInWait(outer.within));
}
