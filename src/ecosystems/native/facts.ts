import type { CMakeFacts } from "../../evaluators/cmake/facts.ts";
import type { Presence } from "../../machine/environment.ts";
import type { Need } from "../../needs/need.ts";
import type { Script } from "../../project/scripts.ts";
import type { Setting } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import type { Build, BuildSystem } from "./build.ts";

export interface NativeFacts {
  /** The one of the project's build systems that its user is likeliest to run. */
  readonly system: BuildSystem | undefined;
  readonly alternatives: readonly BuildSystem[];
  readonly build: Build | undefined;
  /** The compilers, and what the sources include and link. */
  readonly compileNeeds: readonly Need[];
  readonly lostFiles: readonly LostPath[];
  readonly cmake: CMakeSetup | undefined;
  /** The linker that LDFLAGS chooses, if it is not there. */
  readonly lostLinker: { readonly program: string; readonly flags: Setting } | undefined;
  readonly configure: Script | undefined;
  /** A configure script that is written by hand and has not run yet. It may ask for anything. */
  readonly unreadConfigure: string | undefined;
  /** Beside a Cargo.toml or the like, the C build is often only for those who embed the library. */
  readonly hasOtherBuild: boolean;
  /** A Python build backend fetches CMake, Meson and ninja by itself. */
  readonly areToolsFetched: boolean;
}

export interface CMakeSetup {
  readonly project: CMakeFacts;
  readonly version: string | undefined;
  readonly caches: readonly Cache[];
  readonly policyOverride: Presence;
  /** CMAKE_GENERATOR, if its program is not there. */
  readonly lostGenerator: { readonly setting: Setting; readonly program: string } | undefined;
  /** The variables that CMake reads on this project. */
  settings(name: string): Setting | undefined;
}

export interface Cache {
  readonly name: string;
  /** In `build` or beside the sources, where the usual commands run into it. */
  readonly isUsual: boolean;
  /** Without those that CMake keeps for itself. */
  readonly options: ReadonlyMap<string, string>;
  readonly generator: string | undefined;
  /** Ends "build/CMakeCache.txt ...". */
  readonly fault: { readonly fact: string; readonly evidence: Evidence } | undefined;
}
