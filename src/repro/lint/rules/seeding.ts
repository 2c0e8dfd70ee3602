// Which draws come before their seed, once it is known what happens to each generator and in which order.
import { unique } from "../../../collections.ts";
import { functionAround } from "../flow/order.ts";
import type { Moment } from "../flow/value.ts";
import type { Hit } from "./check.ts";

/** The name of a shared generator, or the `order` of the call that made one. */
export type Generator = string | number;

/** A scope is the arguments of a call that seeds them itself, as `with_seed` does. */
export type Change =
  | { readonly kind: "seeded" | "unseeded" | "used" | "scope-opened" | "scope-closed" }
  | { readonly kind: "drawn" | "made"; readonly hit: Hit };

export type GeneratorEvent = Moment & Change & { readonly generator: Generator };

/** The shared generators that have an event of one of these kinds. */
export function seedsIn(events: readonly GeneratorEvent[], ...kinds: readonly Change["kind"][]): string[] {
  const generators = events.filter(({ kind }) => kinds.includes(kind)).map(({ generator }) => generator);
  return unique(generators.filter((generator) => typeof generator === "string"));
}

/** A generator that is made without a seed is reported there, once, unless it is seeded before its first use. */
export function unseededDraws(runs: readonly GeneratorEvent[][]): Hit[] {
  const onImport = new Set(runs[0]);
  const seeded = new Set<Generator>();
  const unused = new Map<Generator, Hit>();
  const scopes: Generator[] = [];
  const hits: Hit[] = [];
  for (const event of runs.flat()) {
    const { generator } = event;
    if (event.kind === "made") unused.set(generator, event.hit);
    else if (event.kind === "scope-opened") scopes.push(generator);
    else if (event.kind === "scope-closed") scopes.pop();
    else if (event.kind === "drawn" && !seeded.has(generator) && !scopes.includes(generator)) {
      const lacks = { name: String(generator), isOnImport: onImport.has(event) };
      hits.push({ ...event.hit, lacks, inFunction: functionAround(event.routine) });
    } else if (event.kind === "unseeded") seeded.delete(generator);
    else if (event.kind === "seeded" && !unused.delete(generator)) seeded.add(generator);
    else if (event.kind === "used") {
      const hit = unused.get(generator);
      if (hit && unused.delete(generator)) hits.push(hit);
    }
  }
  return [...hits, ...unused.values()];
}
