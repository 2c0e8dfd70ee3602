import type { Breach } from "../findings.ts";
import type { Watcher } from "../flow/trace.ts";
import type { Place } from "../flow/value.ts";

export interface Hit extends Breach {
  readonly at: Place;
  /** The names of files in which it is as it should be. */
  readonly excusedIn?: RegExp;
  /** It stands only if this function is called by some program. "" is the top level. */
  readonly inFunction?: string;
  /** The data that it loads, which something else may watch over. */
  readonly dataPath?: string;
  /** The seed or switch that it lacks, which another file may have set, and whether it is needed on import. */
  readonly lacks?: { readonly name: string; readonly isOnImport: boolean };
}

/** The seeds and switches that a script sets for the whole process: anywhere, and by merely being loaded. */
export interface SetUp {
  readonly anywhere: readonly string[];
  readonly onImport: readonly string[];
}

/** One rule at work on one script. */
export interface Check extends Watcher {
  /** Asked once, when the whole script has been read. */
  hits(): readonly Hit[];
  setUp?(): SetUp;
}
