import type { Evidence } from "../../../report/types.ts";

/** A package that may be another version at the next install. */
export interface Loose {
  readonly name: string;
  readonly source: Evidence;
}

/** What a manifest declares. A library is meant to allow ranges. */
export interface Declared {
  readonly loose: readonly Loose[];
  readonly isLibrary?: boolean;
}
