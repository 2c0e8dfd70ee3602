import type { Language } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { BuildFacts } from "../facts.ts";

export interface MinimumVersion {
  /** As written: "3.16...3.28". */
  readonly spec: string;
  readonly source: Evidence;
}

/** A call of add_custom_command or add_custom_target. */
export interface CustomCommand {
  readonly folder: string;
  readonly outputs: readonly string[];
  readonly inputs: readonly string[];
  /** The target whose build it is a part of. */
  readonly target: string | undefined;
  /** The first word of each COMMAND. */
  readonly programs: readonly string[];
  readonly source: Evidence;
}

/** What a CMake project is sure to do, besides asking for libraries and programs. */
export class CMakeFacts extends BuildFacts {
  readonly minimums: MinimumVersion[] = [];
  /** It sets CMAKE_POLICY_VERSION_MINIMUM itself. */
  raisesPolicies = false;
  /** A variable that is to say where an SDK is, such as VCPKG_ROOT or IDF_PATH, and is not set. */
  unsetSdk: { readonly name: string; readonly source: Evidence } | undefined;
  readonly targetSources: { readonly target: string; readonly path: string }[] = [];
  /** All that each target lists, generated files too. */
  readonly targetFiles: { readonly target: string; readonly folder: string; readonly files: readonly string[] }[] = [];
  readonly customCommands: CustomCommand[] = [];
  /** What the targets of the default build link to: other targets, and libraries by name. */
  readonly linkItems = new Map<string, Evidence>();
  /** Languages for which it names the compiler itself. */
  readonly namedCompilers = new Set<Language>();
}
