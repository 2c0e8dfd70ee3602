// Which work on a GPU comes before its determinism switch, once it is known what happens in which order.
import { remembered } from "../../../collections.ts";
import type { Moment } from "../flow/value.ts";
import { GPU } from "../tables.ts";
import type { Hit } from "./check.ts";

export type GpuEvent = Moment &
  (
    | { readonly kind: "placed"; readonly framework: string; readonly hit: Hit }
    | { readonly kind: "turned"; readonly turns: string; readonly isOn: boolean }
    | { readonly kind: "trained" }
  );

export function switchesIn(events: readonly GpuEvent[]): string[] {
  const on = new Set<string>();
  for (const event of events) turn(on, event);
  return Object.keys(GPU.fixes).flatMap((framework) => (isCovered(on, framework) ? switchOf(framework) : []));
}

/** Moving a model is not yet work, so a switch that follows it counts, if it comes before training and `lastWork`. */
export function uncoveredWork(runs: readonly GpuEvent[][], lastWork: number): Hit[] {
  const on = new Set<string>();
  const hits: Hit[] = [];
  for (const events of runs) {
    const waiting = new Map<string, Hit[]>();
    const settle = (): void => {
      for (const hit of [...waiting.values()].flat()) hits.push(hit);
      waiting.clear();
    };
    for (const event of events) {
      turn(on, event);
      if (event.kind === "trained") settle();
      else if (event.kind === "turned") {
        for (const framework of waiting.keys())
          if (isCovered(on, framework) && event.order < lastWork) waiting.delete(framework);
      } else if (!isCovered(on, event.framework)) {
        const lacks = { name: switchOf(event.framework), isOnImport: events === runs[0] };
        remembered(waiting, event.framework, () => []).push({ ...event.hit, lacks });
      }
    }
    settle();
  }
  return hits;
}

function turn(on: Set<string>, event: GpuEvent): void {
  if (event.kind !== "turned") return;
  if (event.isOn) on.add(event.turns);
  else on.delete(event.turns);
}

/** With benchmarking on, cuDNN picks among its deterministic algorithms by the clock. */
function isCovered(on: ReadonlySet<string>, framework: string): boolean {
  return on.has(framework) || (framework === "torch" && on.has("cudnn") && !on.has("cudnn-benchmark"));
}

function switchOf(framework: string): string {
  return `${framework} determinism`;
}
