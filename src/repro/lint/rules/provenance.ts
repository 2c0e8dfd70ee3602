import data from "../../../../rules/code/provenance.json" with { type: "json" };
import { inputsOf, keyword } from "../flow/arguments.ts";
import { type Access, accessesOf, isAddress, pathOf } from "../flow/files.ts";
import { inRunOrder } from "../flow/order.ts";
import type { Trace } from "../flow/trace.ts";
import { ancestorsOf, type Call, GAPS, type Moment, stemsFrom, type Value, valuesIn } from "../flow/value.ts";
import type { Check, Hit } from "./check.ts";
import { EVERYTHING, HashChecks, hasHashArgument } from "./hash-checks.ts";

const DATA_FILE = new RegExp(data.dataFile, "i");
const NOT_DATA = new RegExp(data.notData, "i");
const IMMUTABLE = new RegExp(data.immutable, "i");
const NO_OUTSIDE_SOURCE = new RegExp(data.noOutsideSource);
const REVISION_KEYS = data.revisionKeys.split(" ");
const VERSION_ID_KEYS = data.versionIdKeys.split(" ");
const FIXED = /^(?:[\da-f]{7,64}|\d[\d.]*|\d{8}T\d{6}Z-\w+)$/i;
const SCRATCH_FOLDER = /^te?mp_?(?:dir|path)$/i;
const SAVES_CONTENT = /^(?:write|copyfileobj)/;

interface Load extends Moment {
  readonly hit: Hit;
  /** Its source, and where it saves that. A hash of any of them checks it. */
  readonly paths: string[];
}

type Event = Load | (Moment & { readonly written: string });

export function dataProvenance(trace: Trace): Check {
  const events: Event[] = [];
  const hashChecks = new HashChecks(trace);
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
      NO_OUTSIDE_SOURCE.test(name) ||
      SCRATCH_FOLDER.test(spelling) ||
      (madeBy !== undefined && sources.has(madeBy) && (!isSpelledOut || madeBy === path.madeBy));
    const isContent = [path, ...valuesIn(path)].some(({ text }) => text?.includes("\n"));
    return !isContent && !stemsFrom(path, isKnown);
  }

  return {
    call(call) {
      hashChecks.call(call);
      const { routine, order, at, spelling } = call;
      const accesses = accessesOf(trace.family, call);
      const saved = accesses.filter(({ use }) => use === "writes").map(({ path }) => pathOf(path));
      for (const { path } of accesses.filter((access) => isData(access, call) && isFromOutside(access.path))) {
        sources.add(order);
        if (hasHashArgument(call) || namesRevision(call, path)) continue;
        const isRemote = isAddress(path.text ?? "");
        const what = isRemote ? "fetches data" : "loads data";
        const hit = {
          at,
          claim: `${what} with ${spelling}, and checks no hash and names no fixed revision`,
          dataPath: pathOf(path),
        };
        const load = { routine, order, hit, paths: [pathOf(path), ...saved, ...savedAs(call, path)] };
        if (trace.keep(events, load) && isRemote) loads.set(order, load);
        saved.push(...savedAs(call, path));
      }
      if (loads.size > 0 && SAVES_CONTENT.test(call.method)) noteCopies(call, saved);
      // What a stream was opened for is written under the stream's path.
      for (const written of saved) trace.keep(events, { routine, order: order + 0.5, written });
    },
    assign: (target, value) => hashChecks.assign(target, value),
    compare: (left, right) => hashChecks.compare(left, right),
    hits() {
      const checked = hashChecks.checked();
      const written = new Set<string>();
      return inRunOrder(events, trace.routines)
        .flat()
        .flatMap((event) => {
          if ("written" in event) {
            written.add(event.written);
            return [];
          }
          const isChecked = [EVERYTHING, event.order, ...event.paths].some((subject) => checked.has(subject));
          return isChecked || isAmong(written, event.paths[0] ?? "") ? [] : event.hit;
        });
    },
  };
}

function isData({ use, path }: Access, call: Call): boolean {
  const text = path.text ?? "";
  if ((use !== "loads" && use !== "reads" && use !== "fetches") || NOT_DATA.test(text)) return false;
  // A list that is made on the spot holds the rows themselves.
  if (use === "loads") return path.constant === undefined && !(path.entries && call.names[0]?.startsWith("csv."));
  if (!/^get$/i.test(keyword(call, ["method"])?.text ?? "get")) return false;
  return isAddress(text) || DATA_FILE.test(text);
}

function namesRevision(call: Call, path: Value): boolean {
  const revision = keyword(call, REVISION_KEYS);
  // A branch or a tag can be moved. A number is a release, and a variable is given the benefit of the doubt.
  const isFixed = revision && (revision.text === undefined ? revision.constant !== null : FIXED.test(revision.text));
  return (
    isFixed ||
    keyword(call, VERSION_ID_KEYS) !== undefined ||
    ancestorsOf(path).some(({ text }) => IMMUTABLE.test(text ?? ""))
  );
}

/** `wget` and `curl -O` name the file after the address. */
function savedAs({ method }: Call, { text = "" }: Value): string[] {
  return method === "wget" || method === "curl" ? text.split("/").slice(-1) : [];
}

/** It was written, or lies in a folder that was unpacked or written whole. */
function isAmong(written: ReadonlySet<string>, path: string): boolean {
  // NumPy adds its ending by itself.
  if (written.has(path.replace(/\.np[yz]$/, ""))) return true;
  const segments = path.split("/");
  return segments.some((_, index) => written.has(segments.slice(0, index + 1).join("/")));
}
