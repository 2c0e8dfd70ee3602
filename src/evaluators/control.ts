import { remembered } from "../collections.ts";
import type { Truth } from "../formats/truth.ts";
import { DeadEnd, type Evaluation } from "./evaluation.ts";

const JUMPS = ["continue", "break", "return"] as const;

export interface Jump {
  readonly to: (typeof JUMPS)[number];
  /** The condition that it hangs on, if it may not be taken. */
  readonly doubt?: string;
}

/** How a statement ends. `undefined` goes on to the next. */
export type Flow = Jump | undefined;

/** Variables, with those of the caller behind them. Only `Control` changes them. */
export class Scope<Value> {
  readonly parent: Scope<Value> | undefined;
  /** `undefined` hides the parent's. */
  readonly own = new Map<string, Value | undefined>();

  constructor(parent?: Scope<Value>) {
    this.parent = parent;
  }

  get(name: string): Value | undefined {
    const value = this.own.get(name);
    return value !== undefined || this.own.has(name) ? value : this.parent?.get(name);
  }
}

interface Change<Value> {
  readonly scope: Scope<Value>;
  readonly name: string;
  readonly value: Value | undefined;
}

/** A variable's values after each of two branches. */
interface Pair<Value> {
  readonly scope: Scope<Value>;
  readonly name: string;
  one: Value | undefined;
  other: Value | undefined;
}

interface Outcome<Value> {
  readonly flow: Flow;
  /** The variables that the branch set, with their last values. */
  readonly changes: readonly Change<Value>[];
}

/** Conditions and loops with three values, for any language. Where a condition is unknown, both branches are evaluated. */
export class Control<Value> {
  readonly #evaluation: Evaluation;
  readonly #merge: (one: Value | undefined, other: Value | undefined) => Value;
  /** Old values, kept while a branch may have to be undone. */
  #undo: Change<Value>[] | undefined;

  /** `merge` gives a value that stands for either of two different ones. */
  constructor(evaluation: Evaluation, merge: (one: Value | undefined, other: Value | undefined) => Value) {
    this.#evaluation = evaluation;
    this.#merge = merge;
  }

  set(scope: Scope<Value>, name: string, value: Value | undefined): void {
    this.#undo?.push({ scope, name, value: scope.get(name) });
    scope.own.set(name, value);
  }

  /** `describe` gives the condition as it is written. */
  branch(truth: Truth, describe: () => string, yes: () => Flow, no: () => Flow = () => undefined): Flow {
    if (truth !== undefined) return truth ? yes() : no();
    // A build that goes on has not taken a branch that ends in an error.
    const doubt = describe();
    const { needs } = this.#evaluation;
    const first = this.#attempt(doubt, yes, needs.length);
    if (!first) return no();
    const second = this.#attempt(doubt, no, first.needsBefore);
    if (!second) return yes();
    this.#join(first, second);
    return joinFlows(first.flow, second.flow, doubt);
  }

  /** The value of whichever of `yes` and `no` the build takes. */
  either(truth: Truth, describe: () => string, yes: () => Value, no: () => Value): Value | undefined {
    if (truth !== undefined) return truth ? yes() : no();
    const result = new Scope<Value>();
    const keep = (compute: () => Value) => (): Flow => void this.set(result, "", compute());
    this.branch(truth, describe, keep(yes), keep(no));
    return result.get("");
  }

  sequence<Item>(items: readonly Item[], run: (item: Item) => Flow, start = 0): Flow {
    for (let at = start; at < items.length; at += 1) {
      const flow = run(items[at] as Item);
      if (flow === undefined) continue;
      const { to, doubt } = flow;
      if (doubt === undefined || at + 1 === items.length) return flow;
      const rest = (): Flow => this.sequence(items, run, at + 1);
      return this.branch(
        undefined,
        () => doubt,
        () => ({ to }),
        rest,
      );
    }
    return undefined;
  }

  loop<Item>(items: readonly Item[], run: (item: Item) => Flow): Flow {
    const flow = this.sequence(items, (item) => {
      this.#evaluation.step();
      const ofTurn = run(item);
      return ofTurn?.to === "continue" ? undefined : ofTurn;
    });
    return flow?.to === "break" ? undefined : flow;
  }

  /** Where `test` cannot be told, the body is evaluated once more, in doubt. */
  repeat(test: () => Truth, describe: () => string, body: () => Flow): Flow {
    for (;;) {
      this.#evaluation.step();
      const truth = test();
      const flow = this.branch(truth, describe, body);
      if (flow?.to === "return") return flow;
      if (truth !== true || flow?.to === "break") return undefined;
    }
  }

  /** Evaluates a branch and undoes it. At a dead end there is no outcome, and the needs since `needsBefore` go too. */
  #attempt(
    doubt: string,
    run: () => Flow,
    needsBefore: number,
  ): (Outcome<Value> & { needsBefore: number }) | undefined {
    const outer = this.#undo;
    const undo: Change<Value>[] = [];
    this.#undo = undo;
    try {
      const flow = this.#evaluation.inDoubt(doubt, run);
      const changes = undo.map(({ scope, name }) => ({ scope, name, value: scope.get(name) }));
      return { flow, changes, needsBefore };
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      this.#evaluation.needs.length = needsBefore;
      return undefined;
    } finally {
      for (const { scope, name, value } of undo.reverse()) scope.own.set(name, value);
      this.#undo = outer;
    }
  }

  #join(first: Outcome<Value>, second: Outcome<Value>): void {
    const pairs = new Map<Scope<Value>, Map<string, Pair<Value>>>();
    const pairOf = ({ scope, name }: Change<Value>): Pair<Value> =>
      remembered(
        remembered(pairs, scope, () => new Map()),
        name,
        () => ({ scope, name, one: scope.get(name), other: scope.get(name) }),
      );
    for (const change of first.changes) pairOf(change).one = change.value;
    for (const change of second.changes) pairOf(change).other = change.value;
    for (const inScope of pairs.values()) {
      for (const { scope, name, one, other } of inScope.values())
        this.set(scope, name, one === other ? one : this.#merge(one, other));
    }
  }
}

function joinFlows(first: Flow, second: Flow, doubt: string): Flow {
  const to = JUMPS.findLast((jump) => jump === first?.to || jump === second?.to);
  if (to === undefined) return undefined;
  return { to, doubt: first?.to === second?.to ? (first?.doubt ?? second?.doubt) : doubt };
}
