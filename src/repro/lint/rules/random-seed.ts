import data from "../../../../rules/code/random.json" with { type: "json" };
import { argument, hasSpread, inputsOf, isOff, keyword, positional } from "../flow/arguments.ts";
import { inRunOrder, metOnImport } from "../flow/order.ts";
import { CallTable, type Row } from "../flow/table.ts";
import type { Trace } from "../flow/trace.ts";
import { ancestorsOf, type Call, type Moment, type OuterCall, stemsFrom, type Value } from "../flow/value.ts";
import type { Check, Hit, SetUp } from "./check.ts";
import { callsBehindArguments, callsBehindName, picksFromSet } from "./random-uses.ts";
import { type Change, type Generator, type GeneratorEvent, seedsIn, unseededDraws } from "./seeding.ts";
import { isFixed, Seeds } from "./seeds.ts";

interface RandomRow extends Partial<Row> {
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

const RANDOM_CALLS = new CallTable<RandomRow & Row>(data.calls);
const GENERATORS: Readonly<Record<string, { readonly name: string; readonly fix: string }>> = data.generators;
const SEED_KEYS = data.seedKeys.split(" ");
const SEEDS_ARGUMENTS_KEYS = data.seedsArgumentsKeys.split(" ");
const SEED_PARAMETER = /(?:^|__|\.)(?:random_state|seed)$/;
/** A project's own helper, from another file, that is trusted to seed every generator. */
const SEEDING_HELPER = new RegExp(data.seedingHelper, "i");
/** A draw among the arguments of these only spreads out a wait. */
const WAITS = /^(?:(?:Sys\.)?sleep|waitForTimeout)$/;
const SEEDING_METHOD = /^(?:seed!?|setstate|set_state|reset_from_seed)$/;
const GENERATOR_NAME = /rng|(?:^|[._])(?:gen|generator|random_?state|rand|rs|mt)\d*$/i;
const GENERATOR_TYPE = /(?:RNG|Xoshiro|MersenneTwister|Random|RandomState|RandomDevice|Generator)\(\)$/;
const JULIA_DEFAULT = /(?:default_rng\(\)|GLOBAL_RNG|TaskLocalRNG\(\))$/;
/** Names that a column or a variable is unlikely to have. */
const DRAWING_FUNCTION = /^(?:(?:random|numpy\.random|Math)\.\w+|rnorm|runif|rbinom|rpois|rexp|randn)$/;
const TABLE_NAME = /(?:^|[._])(?:df\d*|data|frame|table|series)(?:$|_)/i;
const TABLE_LIBRARY = /^(?:pandas|geopandas|polars|seaborn)\b/;

export class RandomSeed implements Check {
  readonly #trace: Trace;
  /** Some stand only if a parameter, which the whole script has to be read for, turns out fixed or loose. */
  readonly #events: (GeneratorEvent & { readonly stands?: () => boolean })[] = [];
  /** The calls that made a generator with no seed. */
  readonly #made = new Set<number | undefined>();

  /** The calls whose draws do no harm: they were seeded afterwards, or only make a name. */
  readonly #excused = new Set<number | undefined>();
  /** The calls that made options with a seed in them. */
  readonly #carriers = new Set<number | undefined>();
  /** Each seed that was used, with the shared generators or the call that it was used for. */
  readonly #used: { readonly seed: Value | undefined; readonly generator: Generator }[] = [];
  readonly #setPicks: Hit[] = [];
  readonly #seeds: Seeds;

  constructor(trace: Trace) {
    this.#trace = trace;
    this.#seeds = new Seeds(trace.callers);
  }

  call(call: Call): void {
    this.#seeds.noteOption(call);
    this.#noteUse(call);
    if (this.#seedsOwnGenerator(call)) return;
    for (const value of inputsOf(call)) this.#handOn(call, value);
    const row = RANDOM_CALLS.find(this.#trace.family, call);
    const scoped = row?.seedsArguments ?? (this.#hasSeedForArguments(call) ? "r" : undefined);
    if (scoped) this.#scope(call, scoped);
    else if (row?.carriesSeed) {
      if (isOwnSeed(keyword(call, ["seed", ...SEEDS_ARGUMENTS_KEYS]))) this.#carriers.add(call.order);
    } else if (row?.seeds && row.onlyWith && !keyword(call, [row.onlyWith])) return;
    else if (row?.draws) this.#draw(call, row, row.draws === "torch" && isOnGpu(call) ? "torch-gpu" : row.draws);
    else if (row?.makes && !keyword(call, ["global"])?.constant) this.#make(call, row);
    else if (row) this.#seed(call, row.seeds?.split(" ") ?? [], this.#seedOf(call, row.seed ?? "seed"));
    else if (call.method === "sample" && this.#trace.family === "python") this.#sample(call, call.receiver ?? {});
    else if (call.names.length > 0 && SEEDING_HELPER.test(call.method) && !call.receiver?.madeBy) {
      this.#seed(call, Object.keys(GENERATORS), call.entries[0]?.value ?? {});
    }
  }

  assign({ name, spelling = "", from = [] }: Value, value: Value): void {
    for (const order of callsBehindName(spelling, value)) this.#excused.add(order);
    if (spelling.includes(".") && SEED_PARAMETER.test(spelling) && isFixed(value)) this.#excused.add(from[0]?.madeBy);
    if (name === "Math.random") this.#seed(this.#trace.now(), ["javascript"], {});
  }

  hits(): Hit[] {
    const optional = new Set(
      this.#used.flatMap(({ seed, generator }) => (this.#seeds.isOptional(seed) ? generator : [])),
    );
    const events = this.#settledEvents().map((event) =>
      "hit" in event && (optional.has(event.generator) || optional.has(event.order))
        ? {
            ...event,
            hit: {
              ...event.hit,
              claim: `${event.hit.claim}, unless an option gives one`,
              hint: data.optionalSeedFix,
              isUnsure: true,
            },
          }
        : event,
    );
    return [...unseededDraws(inRunOrder(events, this.#trace.routines)), ...this.#setPicks];
  }

  setUp(): SetUp {
    const events = this.#settledEvents();
    return {
      anywhere: seedsIn(events, ["seeded", "scope-opened"]),
      onImport: seedsIn(metOnImport(events, this.#trace)),
    };
  }

  #settledEvents(): GeneratorEvent[] {
    return this.#events.filter(
      ({ stands, order, kind }) => !(kind === "drawn" && this.#excused.has(order)) && (stands?.() ?? true),
    );
  }

  #isLoose(seed: Value | undefined): boolean {
    return this.#seeds.isLeftOut(seed) || this.#seeds.isOptional(seed);
  }

  #noteUse(call: Call): void {
    for (const order of callsBehindArguments(call)) this.#excused.add(order);
    const isSeeded = ({ key = "", value }: Call["entries"][number]): boolean =>
      SEED_PARAMETER.test(key) && isFixed(value);
    if (call.method === "set_params" && call.entries.some(isSeeded))
      for (const { madeBy } of ancestorsOf(call.receiver ?? {})) this.#excused.add(madeBy);
    if (this.#trace.family !== "python" || !picksFromSet(call)) return;
    const claim = `hands ${call.spelling} a set, whose order no seed fixes if it holds strings`;
    this.#trace.keep(this.#setPicks, { at: call.at, claim, hint: data.setFix, isUnsure: true });
  }

  #hasSeedForArguments(call: Call): boolean {
    if (this.#trace.family !== "r" || /Param$/.test(call.method)) return false;
    return (
      isOwnSeed(keyword(call, SEEDS_ARGUMENTS_KEYS)) ||
      call.entries.some(({ value }) => this.#carriers.has(value.madeBy))
    );
  }

  #scope({ routine, order, argumentsFrom }: Call, generator: string): void {
    this.#note({ routine, order: argumentsFrom }, generator, { kind: "scope-opened" });
    this.#note({ routine, order: order + 0.5 }, generator, { kind: "scope-closed" });
  }

  /** The parameter that a caller gives instead, as in `def fit(rng=None): rng = rng or default_rng()`. */
  #parameterInstead({ routine }: Call): Value | undefined {
    return routine.parameters
      .filter((name) => GENERATOR_NAME.test(name) || SEED_PARAMETER.test(name))
      .map((name) => this.#trace.variable(name))
      .find(({ parameter }) => parameter?.byDefault?.constant === null);
  }

  #note({ routine, order }: Moment, generator: Generator, change: Change, stands?: () => boolean): boolean {
    return this.#trace.keep(this.#events, { routine, order, generator, stands, ...change });
  }

  #seed(moment: Moment, generators: readonly Generator[], seed: Value | undefined): void {
    for (const generator of generators) {
      this.#trace.keep(this.#used, { seed, generator });
      if (isFixed(seed)) this.#note(moment, generator, { kind: "seeded" }, () => !this.#isLoose(seed));
      else this.#note(moment, generator, { kind: "unseeded" });
    }
  }

  #make(call: Call, row: RandomRow): void {
    const seed = this.#seedOf(call, row.seed ?? "seed") ?? this.#parameterInstead(call);
    if ((isFixed(seed) && !mayBeLeftOut(seed)) || hasSpread(call)) return;
    this.#trace.keep(this.#used, { seed, generator: call.order });
    const claim = `makes a generator with ${call.spelling} and gives it no fixed seed`;
    const hit = { at: call.at, claim, hint: data.ownGeneratorFix };
    if (this.#note(call, call.order, { kind: "made", hit }, () => this.#isLoose(seed))) this.#made.add(call.order);
  }

  #draw(call: Call, row: RandomRow, generator: string): void {
    const option = (key: string | undefined): Value | undefined => keyword(call, key ? [key] : []);
    if (row.onlyWith && isOff(option(row.onlyWith) ?? { constant: false })) return;
    if (isOff(option(row.notWithout) ?? {}) || hasSpread(call) || isInWait(call.within)) return;
    const seed = this.#seedOf(call, row.seed);
    if ((isFixed(seed) && !mayBeLeftOut(seed)) || this.#bringsGenerator(call)) return;
    if (seed) this.#trace.keep(this.#used, { seed, generator: call.order });
    const [first = {}] = this.#trace.family === "julia" ? positional(call) : [];
    const stands = (): boolean =>
      this.#isLoose(seed) && !this.#trace.callers.given(first).some((value) => this.#isOwnGenerator(value));
    const { name = generator, fix } = GENERATORS[generator] ?? {};
    const claim = `calls ${call.spelling}, which draws from ${name} with no fixed seed before it`;
    this.#note(call, generator, { kind: "drawn", hit: { at: call.at, claim, hint: fix } }, stands);
  }

  /** `sample` is the name of many methods, so what it is called on decides. */
  #sample(call: Call, receiver: Value): void {
    if (this.#isOwnGenerator(receiver) || receiver.spelling === "self") return;
    const { imports } = this.#trace;
    const isFrom = (library: RegExp): boolean => stemsFrom(receiver, ({ name }) => library.test(name ?? ""));
    const isOnlyCandidate = imports.covers("pandas") && !imports.covers("torch") && receiver.name === undefined;
    const isTable = isFrom(TABLE_LIBRARY) || TABLE_NAME.test(receiver.spelling ?? "") || keyword(call, ["n", "frac"]);
    if (receiver.name?.startsWith("torch.distributions.")) this.#draw(call, {}, "torch");
    else if (isTable || isOnlyCandidate) this.#draw(call, {}, isFrom(/^polars\b/) ? "polars" : "numpy");
  }

  /** A generator that is handed on is used, and so is a function such as `Math.random`. */
  #handOn(call: Call, { madeBy, name, spelling = "" }: Value): void {
    if (madeBy !== undefined && this.#made.has(madeBy)) this.#note(call, madeBy, { kind: "used" });
    if (name === undefined || !DRAWING_FUNCTION.test(name) || spelling === call.receiver?.spelling) return;
    const row = RANDOM_CALLS.find(this.#trace.family, { names: [name] });
    if (row?.draws) this.#draw({ ...call, spelling, entries: [] }, row, row.draws);
  }

  /** Julia takes it first. SciPy takes it anywhere, or keeps it in the distribution. */
  #bringsGenerator(call: Call): boolean {
    const values = positional(call);
    if (this.#trace.family === "julia") return this.#isOwnGenerator(values[0] ?? {});
    return call.method === "rvs" && [call.receiver ?? {}, ...values].some((value) => this.#isOwnGenerator(value));
  }

  #seedsOwnGenerator(call: Call): boolean {
    if (!SEEDING_METHOD.test(call.method)) return false;
    const [first, second] = positional(call);
    const isJulia = this.#trace.family === "julia";
    const [subject = {}, seed] = isJulia ? [first, second] : [call.receiver, first];
    if (!this.#isOwnGenerator(subject)) return false;
    if (subject.madeBy !== undefined) this.#seed(call, [subject.madeBy], seed);
    return isJulia || this.#made.has(subject.madeBy);
  }

  #isOwnGenerator({ madeBy, name = "", spelling = "" }: Value): boolean {
    if (this.#trace.family === "julia" && JULIA_DEFAULT.test(name)) return false;
    return this.#made.has(madeBy) || GENERATOR_NAME.test(spelling) || GENERATOR_TYPE.test(name);
  }

  #seedOf(call: Call, signature: string | undefined): Value | undefined {
    const isAfterGenerator = this.#trace.family === "julia" && call.method === "seed!" && positional(call).length > 1;
    return (
      keyword(call, SEED_KEYS) ?? (signature ? argument(call, isAfterGenerator ? "rng seed" : signature) : undefined)
    );
  }
}

/** Only the whole script can tell whether a parameter or an option has a value. */
function mayBeLeftOut(seed: Value | undefined): boolean {
  return (
    seed?.parameter !== undefined || (seed?.spelling !== undefined && (seed.constant ?? seed.madeBy) === undefined)
  );
}

/** `seed = TRUE` only passes on the state of the shared generator. */
function isOwnSeed(seed: Value | undefined): boolean {
  return isFixed(seed) && typeof seed?.constant !== "boolean";
}

function isOnGpu(call: Call): boolean {
  return keyword(call, ["device"])?.text?.startsWith("cuda") ?? false;
}

function isInWait(enclosure: OuterCall | undefined): boolean {
  return enclosure !== undefined && (WAITS.test(enclosure.name) || isInWait(enclosure.outer));
}
