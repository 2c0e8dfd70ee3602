import { groupBy } from "../../../collections.ts";
import type { Trace } from "./trace.ts";
import type { Moment, Routine } from "./value.ts";

/** Something that happens in a routine: an event, or the call of another routine. */
type Step<Event> = Moment & { readonly event?: Event; readonly callee?: Routine };

/**
 * Events as a run would first meet them: a function's come where it is first called, and a callback's where it is
 * written. The first list is the top level's, up to the order `end`. Each function that is never called starts another.
 */
export function inRunOrder<Event extends Moment>(events: readonly Event[], trace: Trace, end = Infinity): Event[][] {
  if (events.length === 0) return [];
  const { routines } = trace;
  const calls = callsAmong(routines);
  const called = new Set(calls.map(({ callee }) => callee));
  const all: Step<Event>[] = [...events.map((event) => ({ ...event, event })), ...calls];
  const reached = all.filter(({ routine, order }) => routine !== routines[0] || order < end);
  const steps = groupBy(reached, ({ routine }) => routine);
  return [...routines.filter((routine) => !called.has(routine)), ...routines].map((start) => {
    const ordered: Event[] = [];
    const pending: Partial<Step<Event>>[] = [{ callee: start }];
    for (let step = pending.pop(); step; step = pending.pop()) {
      if (step.event) ordered.push(step.event);
      if (!step.callee) continue;
      for (const inner of steps.get(step.callee)?.sort((a, b) => b.order - a.order) ?? []) pending.push(inner);
      steps.delete(step.callee);
    }
    return ordered;
  });
}

export function metOnImport<Event extends Moment>(events: readonly Event[], trace: Trace): Event[] {
  return inRunOrder(events, trace, trace.mainFrom)[0] ?? [];
}

function callsAmong(routines: readonly Routine[]): Step<never>[] {
  const byName = new Map(routines.map((routine) => [routine.name, routine]));
  return routines.flatMap((routine) => {
    const calls = [...routine.uses].map(([name, order]) => ({ routine, order, callee: byName.get(name) }));
    const asCallback = routine.name === undefined && routine.moment ? [{ ...routine.moment, callee: routine }] : [];
    return [...asCallback, ...calls.filter(({ callee }) => callee && callee !== routine)];
  });
}

/** The named function that a routine is, or is written in. The top level has no name. */
export function functionAround(routine: Routine): string {
  return routine.name ?? (routine.moment ? functionAround(routine.moment.routine) : "");
}

/** The names that each function calls or hands on, and under "" those of the top level. */
export function usesByFunction(routines: readonly Routine[]): Map<string, string[]> {
  const namesIn = ({ uses }: Routine): string[] => [...uses.keys()].map((name) => name.replace(/^\./, ""));
  return new Map([...groupBy(routines, functionAround)].map(([name, parts]) => [name, parts.flatMap(namesIn)]));
}
