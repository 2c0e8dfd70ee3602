import type { Evaluated } from "../../evaluators/evaluate-build.ts";
import type { BuildFacts } from "../../evaluators/facts.ts";
import type { Need } from "../../needs/need.ts";
import { capped } from "../../needs/need.ts";
import type { Evidence } from "../../report/types.ts";

/** One of a project's build systems, before its files are evaluated. */
export interface BuildSystem {
  readonly name: "cmake" | "meson" | "autotools" | "make";
  readonly source: Evidence;
  /** The program that a build starts with. */
  readonly program: string;
  /** That program, in the versions that the project declares. */
  readonly needs: readonly Need[];
}

/** What the chosen build system's files ask for. */
export type Build = Evaluated<BuildFacts>;

/** A need of a script that is written by hand, which we can follow only in part. */
export function likely(need: Need, script: string): Need {
  return { ...capped(need, "WARN"), consequence: `./${script} is likely to stop.` };
}
