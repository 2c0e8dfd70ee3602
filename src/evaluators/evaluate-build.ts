import { unique } from "../collections.ts";
import type { Machine } from "../machine/machine.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import { nameOf } from "../report/subject.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import { BuildContext, Evaluation, isKnownSubject, knownFirst, type Miss, placeOf, Stop } from "./evaluation.ts";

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

type Alternatives = readonly [Miss, ...Miss[]];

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

  let pass = passWith([]);
  while (pass.error && context.ignoredErrors.size < ERRORS_PASSED) {
    const place = placeOf(pass.error);
    const { excerpt } = pass.error;
    const avoidsError = (misses: readonly Miss[]): boolean => {
      const { error, isCut } = passWith(misses);
      if (isCut) return false;
      // In a function or a loop, one line may go on to complain of the next library.
      return error === undefined || placeOf(error) !== place || error.excerpt !== excerpt;
    };
    let misses = inOrderOfLastLook(pass.evaluation.misses);
    let causes = causesOf(misses, avoidsError);
    // A build may look for a second thing only once it has found the first.
    while (causes.length === 0 && passWith(misses).evaluation.misses.length > 0) {
      misses = inOrderOfLastLook([...misses, ...passWith(misses).evaluation.misses]);
      causes = causesOf(misses, avoidsError);
    }
    for (const [first, ...others] of causes.map((misses) => knownFirst(misses, ({ subject }) => subject))) {
      needs.push({ anyOf: [first.subject, ...others.map(({ subject }) => subject)], source: first.source });
      assumed.push(...first.keys);
    }
    if (causes.length === 0) {
      context.ignoredErrors.add(place);
      ownErrors.push(pass.error);
      const quoted = excerpt ? ` ("${excerpt}")` : "";
      unchecked.push({
        what: place,
        why: `The build may stop with its own error there${quoted}, and devrepro could not tell why.`,
      });
    }
    pass = passWith([]);
  }

  // A build that tries libnl-3.0, and only then requires libnl-1, is better served by the first.
  for (const { need, firstChoice } of pass.evaluation.fallbacks) {
    const other = passWith([firstChoice]);
    if (other === pass || other.error || other.isCut || asksFor(need, other.evaluation)) continue;
    needs.push({ anyOf: [firstChoice.subject, ...need.anyOf], source: firstChoice.source });
    assumed.push(...firstChoice.keys);
    pass = other;
  }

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

function asksFor({ anyOf: [subject] }: Need, { needs }: Evaluation): boolean {
  return needs.some(({ anyOf }) => anyOf.some((one) => nameOf(one) === nameOf(subject)));
}

/** The misses behind an error: each is needed, or one of its alternatives. */
function causesOf(misses: readonly Miss[], avoidsError: (misses: readonly Miss[]) => boolean): Alternatives[] {
  // Mostly the cause is the last miss that we can name, and then one pass shows it.
  const likeliest = misses.findLastIndex(({ subject }) => isKnownSubject(subject));
  const isLikeliest = likeliest !== -1 && avoidsError(misses.slice(likeliest, likeliest + 1));
  const suspects = isLikeliest ? misses.slice(likeliest) : shortestEnd(misses, avoidsError);
  const [earliest, ...later] = suspects;
  if (!earliest) return [];

  const companions = avoidsError([earliest]) ? [] : fewest(later, (some) => avoidsError([earliest, ...some]));
  if (companions.length > 0) return [earliest, ...companions].map((miss) => [miss]);

  const alternatives: [Miss, ...Miss[]] = [earliest];
  for (const miss of misses.slice(0, -suspects.length).reverse()) {
    if (!isKnownSubject(miss.subject)) continue;
    if (!avoidsError([miss])) break;
    alternatives.unshift(miss);
  }
  return [alternatives];
}

/** The shortest end of `items` that is enough; none if not even all are. The cause is most often the last miss. */
function shortestEnd<T>(items: readonly T[], isEnough: (some: readonly T[]) => boolean): readonly T[] {
  let [tooFew, enough] = [0, 1];
  while (!isEnough(items.slice(-enough))) {
    if (enough >= items.length) return [];
    [tooFew, enough] = [enough, Math.min(enough * 2, items.length)];
  }
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >>> 1;
    if (isEnough(items.slice(-middle))) enough = middle;
    else tooFew = middle;
  }
  return items.slice(-enough);
}

/** Those of `items` that cannot be left out, given that all of them together are enough. */
function fewest<T>(items: readonly T[], isEnough: (some: readonly T[]) => boolean): T[] {
  const [first, ...rest] = shortestEnd(items, isEnough);
  if (first === undefined) return [];
  return isEnough([first]) ? [first] : [first, ...fewest(rest, (some) => isEnough([first, ...some]))];
}

/** One miss for each key, in the order in which they were last looked for. */
function inOrderOfLastLook(misses: readonly Miss[]): Miss[] {
  const firsts = new Map<string, Miss>();
  for (const miss of misses) {
    const key = miss.keys.join();
    const first = firsts.get(key) ?? miss;
    firsts.delete(key);
    firsts.set(key, first);
  }
  return [...firsts.values()];
}
