import { type Call, inputsOf, keyword } from "../flow/calls.ts";
import { type Access, accessesOf, isAddress, isAmong, pathOf } from "../flow/files.ts";
import { inRunOrder } from "../flow/order.ts";
import type { Trace } from "../flow/trace.ts";
import { ancestorsOf, GAPS, type Moment, stemsFrom, type Value, valuesIn } from "../flow/value.ts";
import { PROVENANCE } from "../tables.ts";
import type { Check, Hit } from "./check.ts";
import { EVERYTHING, hasHashArgument, watchHashChecks } from "./hash-checks.ts";

interface Load extends Moment {
  readonly hit: Hit;
  /** Its source, and where it saves that. A hash of any of them checks it. */
  readonly paths: string[];
}

type Event = Load | (Moment & { readonly written: string });

export function dataProvenance(trace: Trace): Check {
  const events: Event[] = [];
  const hashChecked = watchHashChecks(trace);
  /** The calls whose result is data that has been accounted for. Parsing that is no second load. */
  const sources = new Set<number | undefined>();
  const loads = new Map<number | undefined, Load>();

  /** A hash of the saved copy checks the download. */
  function noteCopies(call: Call, saved: readonly string[]): void {
    const values = inputsOf(call);
    const streams = values.filter(({ name }) => name === "open()").map(pathOf);
    for (const { madeBy } of values.flatMap(ancestorsOf)) loads.get(madeBy)?.paths.push(...saved, ...streams);
  }

  function isFromOutside(path: Value): boolean {
    const isSpelledOut = path.text !== undefined && path.text.replace(GAPS, "") !== "";
    const isKnown = ({ name = "", spelling = "", madeBy }: Value): boolean =>
      PROVENANCE.noOutsideSource.test(name) ||
      PROVENANCE.scratchFolder.test(spelling) ||
      (sources.has(madeBy) && (!isSpelledOut || madeBy === path.madeBy));
    const isContent = [path, ...valuesIn(path)].some(({ text }) => text?.includes("\n"));
    return !isContent && !stemsFrom(path, isKnown);
  }

  return {
    call(call) {
      const { routine, order, at, spelling } = call;
      const accesses = accessesOf(call);
      const saved = accesses.filter(({ use }) => use === "writes").map(({ path }) => pathOf(path));
      for (const { path } of accesses.filter((access) => isData(access, call) && isFromOutside(access.path))) {
        sources.add(order);
        if (hasHashArgument(call) || namesRevision(call, path)) continue;
        const isRemote = isAddress(path.text ?? "");
        const claim = `${isRemote ? "fetches" : "loads"} data with ${spelling}, and checks no hash and names no fixed revision`;
        saved.push(...savedAs(call, path));
        const load = { routine, order, hit: { at, claim, dataPath: pathOf(path) }, paths: [pathOf(path), ...saved] };
        if (trace.keep(events, load) && isRemote) loads.set(order, load);
      }
      if (loads.size > 0 && PROVENANCE.savesContent.test(call.method)) noteCopies(call, saved);
      // What a stream was opened for is written under the stream's path.
      for (const written of saved) trace.keep(events, { routine, order: order + 0.5, written });
    },
    hits() {
      const checked = hashChecked();
      const isChecked = ({ order, paths }: Load): boolean =>
        [EVERYTHING, order, ...paths].some((one) => checked.has(one));
      const written = new Set<string>();
      const hits: Hit[] = [];
      for (const event of inRunOrder(events, trace).flat()) {
        if ("written" in event) written.add(event.written);
        else if (!isChecked(event) && !wasWritten(event, written)) hits.push(event.hit);
      }
      return hits;
    },
  };
}

function isData({ use, path }: Access, call: Call): boolean {
  const text = path.text ?? "";
  if (!["loads", "reads", "fetches"].includes(use) || PROVENANCE.notData.test(text)) return false;
  // A list that is made on the spot holds the rows themselves.
  if (use === "loads") return path.constant === undefined && !(path.entries && call.names[0]?.startsWith("csv."));
  if (!/^get$/i.test(keyword(call, "method")?.text ?? "get")) return false;
  return isAddress(text) || PROVENANCE.dataFile.test(text);
}

function namesRevision(call: Call, path: Value): boolean {
  if (keyword(call, ...PROVENANCE.versionIdKeys)) return true;
  if (stemsFrom(path, ({ text = "" }) => PROVENANCE.immutable.test(text))) return true;
  const { text, constant } = keyword(call, ...PROVENANCE.revisionKeys) ?? { constant: null };
  // A branch or a tag can be moved. A number is a release, and a variable is given the benefit of the doubt.
  return text === undefined ? constant !== null : PROVENANCE.fixedRevision.test(text);
}

/** `wget` and `curl -O` name the file after the address. */
function savedAs({ method }: Call, { text = "" }: Value): string[] {
  return method === "wget" || method === "curl" ? text.split("/").slice(-1) : [];
}

/** Also with its whole folder, as by unpacking. NumPy adds its ending by itself. */
function wasWritten({ paths: [path = ""] }: Load, written: ReadonlySet<string>): boolean {
  return isAmong(written, path) || written.has(path.replace(/\.np[yz]$/, ""));
}
