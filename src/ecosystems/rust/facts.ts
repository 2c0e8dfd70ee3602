import type { Machine } from "../../machine/machine.ts";
import type { Need } from "../../needs/need.ts";
import type { ProjectView } from "../ecosystem.ts";
import type { RustBuild } from "./build.ts";

export interface RustFacts extends RustBuild {
  readonly project: ProjectView;
  readonly machine: Machine;
  /** What build scripts, the project's and its dependencies', ask of the machine. */
  readonly systemNeeds: readonly Need[];
  /** The crates that are sure to look for what their rows name, and so to heed their variables. */
  readonly seekers: readonly string[];
}
