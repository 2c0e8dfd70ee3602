import { type Call, inputsOf, keyword, positional } from "../flow/calls.ts";
import { pathOf } from "../flow/files.ts";
import type { Trace } from "../flow/trace.ts";
import { ancestorsOf, optionsOf, type Routine, stemsFrom, type Value, valuesIn } from "../flow/value.ts";
import { PROVENANCE } from "../tables.ts";

/** A path, or the `order` of a call whose result was hashed. */
type Subject = string | number;

/** The subject of a check against a list of hashes, which is not read. */
export const EVERYTHING = -1;

/**
 * Watches for what a script hashes and then compares: a hash that is only printed checks nothing. The function that
 * it gives is to be called when the whole script has been read.
 */
export function watchHashChecks(trace: Trace): () => Set<Subject> {
  const digests = new Set<number | undefined>();
  const subjects: Subject[] = [];
  /** The names of the file's own functions that give a hash, and those functions that compare one. */
  const hashers = new Set<string | undefined>();
  const verifiers = new Set<Routine>();
  /** The calls that may turn out to be of a verifier. */
  const requests: { readonly method: string; readonly subjects: readonly Subject[] }[] = [];

  function isDigest(value: Value): boolean {
    return digests.size > 0 && stemsFrom(value, ({ madeBy }) => digests.has(madeBy));
  }

  function compare(...sides: readonly Value[]): void {
    const hashes = sides.filter(isDigest);
    // Its length, or whether there is one, says nothing of the content.
    const isOfItsForm = sides.some(({ constant }) => constant === null || [32, 40, 64].includes(Number(constant)));
    if (hashes.length === 0 || isOfItsForm) return;
    verifiers.add(trace.now().routine);
    check(hashes);
  }

  function check(values: readonly Value[]): void {
    for (const subject of values.flatMap(ancestorsOf).flatMap(subjectsOf)) trace.keep(subjects, subject);
  }

  trace.watchers.push({
    compare,
    call(call) {
      const { method, routine, order } = call;
      if (PROVENANCE.sumProgram.test(method) && keyword(call, "-c", "--check")) trace.keep(subjects, EVERYTHING);
      else if (PROVENANCE.verifier.test(method) || hasHashArgument(call)) check(valuesIn(call));
      else if (PROVENANCE.comparer.test(method)) compare(...inputsOf(call));
      else if (makesDigest(call) || hashers.has(method)) {
        digests.add(order);
        hashers.add(routine.name);
      }
      if (verifiers.size > 0 || PROVENANCE.mayVerify.test(method))
        trace.keep(requests, { method, subjects: valuesIn(call).slice(0, 4).flatMap(subjectsOf) });
    },
    assign({ spelling }, value) {
      if (value.routine && isDigest(value)) hashers.add(spelling);
    },
  });
  return () => {
    const names = new Set([...verifiers].map(({ name }) => name));
    return new Set([
      ...subjects,
      ...requests.flatMap((request) => (names.has(request.method) ? request.subjects : [])),
    ]);
  };
}

/** As with `known_hash=`: the library checks it. */
export function hasHashArgument(call: Call): boolean {
  const unnamed = call.names[0] === "pooch.retrieve" ? positional(call)[1] : undefined;
  const hash = keyword(call, ...PROVENANCE.hashKeys) ?? unnamed;
  return hash !== undefined && hash.constant === undefined;
}

/** Julia can hand the function to `open`, as in `open(sha256, path)`. */
function makesDigest({ method, names: [name = ""], entries }: Call): boolean {
  if (PROVENANCE.digest.test(method) || PROVENANCE.digest.test(name)) return true;
  return method === "open" && entries.some(({ value }) => PROVENANCE.digestFunction.test(value.name ?? ""));
}

function subjectsOf(value: Value): Subject[] {
  const path = [value, ...optionsOf(value)].filter((one) => (one.text ?? one.spelling) !== undefined).map(pathOf);
  return value.madeBy === undefined ? path : [...path, value.madeBy];
}
