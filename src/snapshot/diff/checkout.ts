import { unique } from "../../collections.ts";
import { contrast, type Difference, type Outcome, type Pair, presenceOr, unseenIn } from "./comparison.ts";

const SHORT_DIGEST = 12;
/** These follow from the volume, or matter only where a finding says so. */
const INCIDENTAL_SETTING = /filemode|ignorecase|longpaths|lfs/;

export function compareCheckouts(pair: Pair): Outcome[] {
  const { a, b } = pair;
  if (!a.files || !b.files) return unseenIn(pair, "the checkout", ({ files }) => files);
  const [ours, theirs] = [a.files, b.files].map(({ items }) => new Map(items.map((file) => [file.path, file.sha256])));
  const files = unique([...a.files.items, ...b.files.items].map(({ path }) => path)).flatMap((path): Outcome[] => {
    const [inA, inB] = [ours?.get(path) ?? null, theirs?.get(path) ?? null];
    if ((inA === null && !a.files?.isComplete) || (inB === null && !b.files?.isComplete)) return [];
    const detail =
      inA && inB
        ? `${path} has other content`
        : contrast(path, inA ? "present" : "absent", inB ? "present" : "absent", pair);
    return [inA === inB ? "equal" : checkoutDifference(path, inA, inB, detail)];
  });
  if (!a.commit || !b.commit) return files;
  const detail = contrast("the commit", a.commit.slice(0, SHORT_DIGEST), b.commit.slice(0, SHORT_DIGEST), pair);
  return [...files, a.commit === b.commit ? "equal" : checkoutDifference("commit", a.commit, b.commit, detail)];
}

function checkoutDifference(name: string, a: string | null, b: string | null, detail: string): Difference {
  return {
    component: "checkout",
    name,
    classification: presenceOr("value-drift", a, b),
    relevance: "relevant",
    a_value: a?.slice(0, SHORT_DIGEST) ?? null,
    b_value: b?.slice(0, SHORT_DIGEST) ?? null,
    at_fault: null,
    detail: `The checkouts differ: ${detail}.`,
    likelihood: "setting",
  };
}

export function compareGitSettings(pair: Pair): Outcome[] {
  const [ours, theirs] = [pair.a, pair.b].map(({ gitSettings = {} }) => new Map(Object.entries(gitSettings)));
  return [...(ours ?? [])].flatMap(([name, inA]): Outcome[] => {
    const inB = theirs?.get(name);
    if (inB === undefined) return [];
    if (inA === inB) return ["equal"];
    return [
      {
        component: "git",
        name,
        classification: "value-drift",
        relevance: INCIDENTAL_SETTING.test(name) ? "unrelated" : "relevant",
        a_value: inA,
        b_value: inB,
        at_fault: null,
        detail: `git's ${contrast(name, inA, inB, pair)}.`,
        likelihood: "setting",
      },
    ];
  });
}
