import type { Installation } from "../../machine/dotnet.ts";
import type { Evidence } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import type { SdkPin } from "./global-json.ts";
import type { Nuget } from "./nuget.ts";
import type { Project } from "./projects.ts";

export interface DotnetFacts {
  /** Absent where nothing here is built with `dotnet`: a solution of C++ or of .NET Framework projects. */
  readonly neededBy: Evidence | undefined;
  readonly pin: SdkPin | undefined;
  /** A solution in the XML format, where there is nothing else here for `dotnet build` to take. */
  readonly xmlSolution: Evidence | undefined;
  readonly projects: readonly Project[];
  readonly lost: readonly LostPath[];
  readonly installation: Installation | undefined;
  readonly nuget: Nuget | undefined;
  /** This is Windows, or the environment lets MSBuild build for it. */
  readonly buildsForWindows: boolean;
  /** Whether the environment lets, or may let, a program run on a later major runtime. */
  readonly rollsForward: boolean;
}
