import { groupBy, unique } from "../../collections.ts";
import type { RecordedService } from "../../report/snapshot.ts";
import type { Side } from "../side.ts";
import { contrast, faultOf, type Outcome, type Pair, placeOf, presenceOr, unseenBeside } from "./comparison.ts";

/** They go by name, since each person's `.env` may choose another port. */
export function compareServices(pair: Pair): Outcome[] {
  const { a, b } = pair;
  if (!a.services || !b.services) return unseenBeside(pair, "services", ({ services }) => services);
  const [ours, theirs] = [a.services, b.services].map((services) => groupBy(services, ({ name }) => name));
  return unique([...a.services, ...b.services].map(({ name }) => name)).map((name) => {
    const [inA, inB] = [worstOf(ours?.get(name)), worstOf(theirs?.get(name))];
    if (!inA || !inB) return { unseen: `${name} (expected only ${placeOf(inA ? a : b)})` };
    if (inA.state === "unknown" || inB.state === "unknown")
      return { unseen: `whether ${name} runs (unknown on one side)` };
    return inA.state === inB.state ? "equal" : differenceOf(inA, inB, pair);
  });
}

function worstOf(services: readonly RecordedService[] = []): RecordedService | undefined {
  const needed = services.filter(({ is_needed }) => is_needed);
  const counted = needed.length > 0 ? needed : services;
  return counted.find(({ state }) => state !== "running") ?? counted[0];
}

/** A service that is not started is no fault in a fresh clone, but it is one beside a machine where it runs. */
function differenceOf(inA: RecordedService, inB: RecordedService, pair: Pair): Outcome {
  const { name } = inA;
  const isDown = ({ state }: RecordedService): boolean => state !== "running";
  const down = faultOf(isDown(inA), isDown(inB));
  const atFault = (down === "a" ? inA : inB).is_needed ? down : null;
  const [a, b] = [inA, inB].map(({ state }) => (state === "absent" ? null : state));
  const findingsOf = ({ project }: Side) =>
    project?.findings.filter(({ component, rule_id }) => component === name && rule_id.startsWith("service/"));
  return {
    component: "service",
    name,
    classification: presenceOr("value-drift", a, b),
    relevance: atFault ? "critical" : down ? "relevant" : "unrelated",
    a_value: a ?? null,
    b_value: b ?? null,
    at_fault: atFault,
    detail: `${contrast(name, a ?? "not installed", b ?? "not installed", pair)}.`,
    likelihood: atFault ? "finding" : "background",
    accountsFor: down ? findingsOf(pair[down]) : [],
  };
}
