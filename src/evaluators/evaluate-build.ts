import { unique } from "../collections.ts";
import { systemInstallers } from "../fixes/installers.ts";
import { broughtBy } from "../machine/libraries/table.ts";
import type { Machine } from "../machine/machine.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import { BuildContext } from "./build-context.ts";
import { causesOf, inOrderOfLastLook } from "./causes.ts";
import { Evaluation, type Fallback, type Miss, placeOf, Stop } from "./evaluation.ts";

/** After this many errors that nothing explains, the evaluation has lost its way. */
const ERRORS_PASSED = 8;

export interface Evaluated<Facts> {
  readonly needs: readonly Need[];
  /** What the build looked for, did not find, and does without. */
  readonly optional: readonly Miss[];
  readonly unchecked: readonly Unchecked[];
  /** Errors of its own that it seems to stop at, whatever is installed. */
  readonly ownErrors: readonly Evidence[];
  /** What the evaluator noted besides, in its last pass. */
  readonly facts: Facts;
}

/** One pass of an evaluator. `facts` fill as it runs, so they hold what came before an error. */
export interface Evaluator<Facts> {
  readonly facts: Facts;
  run(): void;
}

interface Pass<Facts> {
  readonly evaluation: Evaluation;
  readonly facts: Facts;
  /** The error that ended it. */
  readonly error?: Evidence;
  /** It ended at the limit of steps, and so shows nothing. */
  readonly isCut?: boolean;
}

/**
 * The needs of a build. Where a pass ends in the build's own error, it is tried again with things that it missed taken as
 * installed. Those that make the error go away are needed.
 */
export function evaluateBuild<Facts>(
  folder: Folder,
  machine: Machine,
  start: (evaluation: Evaluation) => Evaluator<Facts>,
): Evaluated<Facts> {
  const context = new BuildContext(folder, machine);
  const assumed: string[] = [];
  const needs: Need[] = [];
  const unchecked: Unchecked[] = [];
  const ownErrors: Evidence[] = [];
  const passes = new Map<string, Pass<Facts>>();

  function passWith(misses: readonly Miss[]): Pass<Facts> {
    const keys = unique([...assumed, ...misses.flatMap(({ keys }) => keys)]).sort();
    const id = JSON.stringify([context.ignoredErrors.size, keys]);
    const pass = passes.get(id) ?? runPass(new Evaluation(context, keys), start);
    passes.set(id, pass);
    return pass;
  }

  function explainError(error: Evidence): void {
    const place = placeOf(error);
    const avoidsError = (misses: readonly Miss[]): boolean => {
      const other = passWith(misses);
      if (other.isCut) return false;
      // In a function or a loop, one line may go on to complain of the next library.
      return other.error === undefined || placeOf(other.error) !== place || other.error.excerpt !== error.excerpt;
    };
    let misses = inOrderOfLastLook(passWith([]).evaluation.misses);
    let causes = causesOf(misses, avoidsError);
    // A build may look for a second thing only once it has found the first.
    while (causes.length === 0 && passWith(misses).evaluation.misses.length > 0) {
      misses = inOrderOfLastLook([...misses, ...passWith(misses).evaluation.misses]);
      causes = causesOf(misses, avoidsError);
    }
    for (const [first, ...others] of causes.map((misses) => context.packagedFirst(misses, ({ subject }) => subject))) {
      needs.push({ anyOf: [first.subject, ...others.map(({ subject }) => subject)], source: first.source });
      assumed.push(...first.keys);
    }
    if (causes.length > 0) return;
    context.ignoredErrors.add(place);
    ownErrors.push(error);
    const quoted = error.excerpt ? ` ("${error.excerpt}")` : "";
    unchecked.push({
      what: place,
      why: `The build may stop with its own error there${quoted}, and devrepro could not tell why.`,
    });
  }

  /** A build that tries libnl-3.0, and only then requires libnl-1, is better served by the first. */
  function preferFirstChoice({ need, firstChoice }: Fallback): void {
    const other = passWith([firstChoice]);
    if (other === passWith([]) || other.error || other.isCut || asksFor(need, other.evaluation.needs)) return;
    needs.push({ anyOf: [firstChoice.subject, ...need.anyOf], source: firstChoice.source });
    assumed.push(...firstChoice.keys);
  }

  /** The pass in which all that the build was found to need is there. */
  function passToEnd(): Pass<Facts> {
    while (context.ignoredErrors.size < ERRORS_PASSED) {
      const { error } = passWith([]);
      if (!error) break;
      explainError(error);
    }
    passWith([]).evaluation.fallbacks.forEach(preferFirstChoice);
    return passWith([]);
  }

  // A library that comes along with a needed one may switch on a feature, which then asks for more.
  let pass = passToEnd();
  const asked: Need[] = [];
  for (let along = comingAlong(pass.evaluation); along.length > 0; along = comingAlong(pass.evaluation)) {
    asked.push(...pass.evaluation.needs.filter(({ unsure }) => !unsure));
    assumed.push(...along);
    pass = passToEnd();
  }
  needs.push(...asked.filter((need) => !asksFor(need, pass.evaluation.needs)));

  const { evaluation, facts, error } = pass;
  if (error)
    unchecked.push({ what: `the build after ${placeOf(error)}`, why: "devrepro could not follow it any further." });
  const unsure = evaluation.suspects.map(
    ({ subject, source, doubt }): Need => ({ anyOf: [subject], source, unsure: doubt }),
  );
  const optional = inOrderOfLastLook(
    evaluation.misses.filter(({ doubt, subject }) => !doubt && !evaluation.isSettled(subject)),
  );
  const others = [...evaluation.needs, ...unsure].filter(
    (need) => !need.unsure || !evaluation.isSettled(need.anyOf[0]),
  );
  return {
    needs: [...needs, ...others],
    optional,
    facts,
    unchecked: [...unchecked, ...evaluation.unchecked],
    ownErrors,
  };
}

function runPass<Facts>(evaluation: Evaluation, start: (evaluation: Evaluation) => Evaluator<Facts>): Pass<Facts> {
  const evaluator = start(evaluation);
  try {
    evaluator.run();
    return { evaluation, facts: evaluator.facts };
  } catch (stop) {
    if (stop instanceof Stop) return { evaluation, facts: evaluator.facts, error: stop.source, isCut: !stop.source };
    throw stop;
  }
}

/** The keys of what a pass did without, and that will be there: it needs them further on, or apt brings them. */
function comingAlong({ needed, misses, machine }: Evaluation): string[] {
  if (needed.size === 0) return [];
  const brought = broughtBy(systemInstallers(machine)[0]?.key === "apt" ? [...needed] : []);
  return unique(misses.flatMap(({ keys }) => keys).filter((key) => needed.has(key) || brought.has(key)));
}

function asksFor({ anyOf }: Need, needs: readonly Need[]): boolean {
  const wanted = JSON.stringify(anyOf);
  return needs.some((need) => JSON.stringify(need.anyOf) === wanted);
}
