import type { Installation } from "../../machine/dotnet.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import type { SdkPin } from "./global-json.ts";
import type { Project } from "./projects.ts";

export interface DotnetFacts extends Observation {
  /** Absent where nothing here is built with `dotnet`: a solution of C++ or of .NET Framework projects. */
  readonly neededBy: Evidence | undefined;
  readonly pin: SdkPin | undefined;
  readonly projects: readonly Project[];
  readonly lost: readonly LostPath[];
  readonly installation: Installation | undefined;
}
