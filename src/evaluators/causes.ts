// Which of the things that a build missed are behind its error. Each try costs a pass, so these make few.
import { isKnownSubject } from "./build-context.ts";
import type { Miss } from "./evaluation.ts";

type Alternatives = readonly [Miss, ...Miss[]];

/** The misses behind an error: each is needed, or one of its alternatives. */
export function causesOf(misses: readonly Miss[], avoidsError: (misses: readonly Miss[]) => boolean): Alternatives[] {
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
export function inOrderOfLastLook(misses: readonly Miss[]): Miss[] {
  const firsts = new Map<string, Miss>();
  for (const miss of misses) {
    const key = miss.keys.join();
    const first = firsts.get(key) ?? miss;
    firsts.delete(key);
    firsts.set(key, first);
  }
  return [...firsts.values()];
}
