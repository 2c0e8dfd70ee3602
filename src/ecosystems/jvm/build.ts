import { blocks, listedNeed, type Stated, toolNeed, versionNeed } from "../../needs/declared.ts";
import { type Need, toolOf } from "../../needs/need.ts";
import type { Setting } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation, ToolSettings } from "../ecosystem.ts";
import type { MissingCredential } from "../shared/credentials.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { allAccept, type Jdk, type JdkChoice, onJdk } from "./jdk.ts";
import { onRunner, type Runner } from "./wrapper.ts";

/** A folder of the project, with the JDKs that a build in it could use. */
export interface JavaSetup extends Pick<Observation, "folder" | "machine"> {
  /** The one that JAVA_HOME or PATH chooses. */
  readonly shell: JdkChoice;
  readonly installed: readonly Jdk[];
}

/** What Maven and Gradle builds have in common. */
export interface Build extends JavaSetup {
  readonly manifest: Evidence;
  readonly runner: Runner;
  /** The JDK that the start script uses. */
  readonly launcher: JdkChoice;
  /** The JDK that runs the build: for Gradle, its daemon's. */
  readonly jdk: JdkChoice;
  /** What the build's files ask of `jdk`, of `runner` and of other tools. */
  readonly declared: readonly Need[];
  /** Whether there are Java sources that `jdk` has to compile. */
  readonly usesJavac: boolean;
  readonly toolchains: readonly Toolchain[];
  /** Each JVM that the build starts, with the variables and lines that give options to it alone. */
  readonly starts: readonly (readonly [JdkChoice, readonly (Setting | undefined)[]])[];
  readonly lost: readonly LostPath[];
  readonly missingCredentials: readonly MissingCredential[];
  /** Under `gradle` or `maven`. */
  readonly settings: ToolSettings;
  /** The user's settings.xml, where Maven reads it. */
  readonly settingsFile?: string;
}

/** A JDK that the build looks up by version, whichever one it was started with. */
export interface Toolchain extends Stated {
  /** The versions that the build finds in its place. Absent where one fits, or the build may never ask for it. */
  readonly foundInstead?: readonly string[];
  readonly isDownloaded?: boolean;
  /** It must come from one maker, so a distribution's JDK may not do. */
  readonly namesVendor?: boolean;
}

export function buildNeeds(build: Build, pinned: readonly Need[]): Need[] {
  const { manifest, runner, launcher, jdk, declared, installed } = build;
  const of = (tool: string): Need[] => declared.filter((need) => toolOf(need) === tool);
  const toStart = [toolNeed("java", manifest), ...pinned, ...firstJdk(build)];
  const java =
    jdk === launcher
      ? onJdk(jdk, [...toStart, ...of("java")], installed)
      : [...onJdk(launcher, toStart, installed), ...onJdk(jdk, of("java"), installed)];
  return [
    ...build.toolchains.map((toolchain) => listedNeed("java", toolchain)),
    ...java,
    ...onRunner(runner, [toolNeed(runner.name, manifest), ...of(runner.name)], launcher),
    ...declared.filter((need) => toolOf(need) !== "java" && toolOf(need) !== runner.name),
  ];
}

/** Whether installing the toolchain's JDK, and switching to it, is all that it takes. Maven wants it registered too. */
export function servesWholeBuild(toolchain: Toolchain, { runner, declared }: Build): boolean {
  const { spec, foundInstead, isDownloaded, namesVendor } = toolchain;
  if (runner.name !== "gradle" || !foundInstead || isDownloaded || namesVendor) return false;
  return allAccept(declared, spec);
}

/** On a machine with no Java, the one to install is the toolchain's, if that can run the build too. */
function firstJdk(build: Build): Need[] {
  const wanted = build.launcher.jdk ? undefined : build.toolchains.find((one) => servesWholeBuild(one, build));
  return wanted ? [versionNeed("java", wanted, "java", blocks())] : [];
}
