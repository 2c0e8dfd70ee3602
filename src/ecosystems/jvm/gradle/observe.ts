import type { Machine } from "../../../machine/machine.ts";
import { gradleUserHome } from "../../../machine/managers/system-jdks.ts";
import type { Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import { fileEvidence } from "../../../report/finding.ts";
import type { Observation } from "../../ecosystem.ts";
import type { LostPath } from "../../shared/lost-paths.ts";
import { lostPath } from "../../shared/lost-paths.ts";
import { boundsOf, isAtLeast, levelNeeds, lombokBounds } from "../bounds.ts";
import type { Build, Toolchain } from "../build.ts";
import type { Jdk, JdkChoice } from "../jdk.ts";
import { jvmStart, variableOptions } from "../options.ts";
import { type Properties, projectProperties, userProperties } from "../properties.ts";
import { observeRunner, runnerVersion } from "../wrapper.ts";
import { missingCredentials } from "./credentials.ts";
import { Declarations } from "./declarations.ts";
import { daemonJdk, detectJdks, type GradleSetup, toolchainAmong } from "./jdks.ts";
import { GRADLE_MANIFESTS, readScripts, type Scripts } from "./scripts.ts";

const KOTLIN_PLUGIN = [
  "org.jetbrains.kotlin.jvm",
  "org.jetbrains.kotlin.android",
  "org.jetbrains.kotlin:kotlin-gradle-plugin",
];
export const ANDROID_PLUGIN = ["com.android.application", "com.android.library", "com.android.tools.build:gradle"];

export async function observeGradle(
  { folder, machine }: Observation,
  shell: JdkChoice,
  installed: readonly Jdk[],
): Promise<Build | undefined> {
  const [manifest] = folder.matching(GRADLE_MANIFESTS);
  if (manifest === undefined) return undefined;
  const runner = await observeRunner("gradle", folder, machine);
  const gradle = runnerVersion(runner);
  const properties = readProperties(folder, machine);
  const scripts = readScripts(folder);
  const declarations = new Declarations(folder, scripts.lines, properties);
  const setup = { folder, machine, gradle, properties, shell, installed };
  const { choice: jdk, toolchains } = await daemonJdk(setup);
  const compilesItself = !declarations.mentions(
    /toolchain\b|JavaLanguageVersion|forkOptions\.(?:javaHome|executable)/i,
  );
  const projects = [folder, ...scripts.subprojects.map((subproject) => subproject.folder)];
  const hasSources = (language: string): boolean => projects.some((project) => project.has(`src/main/${language}`));
  const daemonOptions = properties.get("org.gradle.jvmargs");
  return {
    manifest: fileEvidence(folder.nameOf(manifest)),
    runner,
    launcher: shell,
    jdk,
    declared: [...declaredNeeds(declarations, compilesItself, hasSources("kotlin")), ...boundsOf("Gradle", gradle)],
    usesJavac: compilesItself && hasSources("java"),
    toolchains: [...toolchains, ...(await projectToolchains(declarations, setup, jdk))],
    starts: [
      ...jvmStart(shell, variableOptions(["JAVA_OPTS", "GRADLE_OPTS"], machine), folder, machine),
      ...jvmStart(jdk, daemonOptions ? [daemonOptions] : [], folder, machine),
    ],
    lost: [
      ...lostBuilds(folder, scripts),
      ...(gradle && isAtLeast(gradle.version, "9") ? lostSubprojects(scripts) : []),
    ],
    settings: { gradle: (name) => properties.get(name) },
    missingCredentials: missingCredentials(scripts.lines, properties, machine.env),
  };
}

/** The user's gradle.properties over the project's. */
export function readProperties(folder: Folder, machine: Machine): Properties {
  const { disk } = machine;
  const home = gradleUserHome(machine);
  const user =
    home === undefined ? [] : userProperties(disk, disk.path.resolve(folder.path, home, "gradle.properties"));
  return new Map([...projectProperties(folder, "gradle.properties", { refusedBy: "Gradle", chokesOn: [] }), ...user]);
}

function declaredNeeds(declarations: Declarations, compilesItself: boolean, hasKotlin: boolean): Need[] {
  const springBoot = declarations.versionOf("org.springframework.boot");
  const lombok = compilesItself ? declarations.versionOf("org.projectlombok:lombok") : undefined;
  return [
    ...declarations
      .levels()
      .flatMap((level) => levelNeeds(level, compilesItself && !level.isConditional ? "BLOCKED" : "PASS")),
    ...boundsOf("Android Gradle Plugin", declarations.versionOf(...ANDROID_PLUGIN)),
    ...boundsOf("Spring Boot", springBoot),
    ...boundsOf("Spring Boot's Gradle plugin", springBoot),
    ...boundsOf("Kotlin", compilesItself && hasKotlin ? declarations.versionOf(...KOTLIN_PLUGIN) : undefined),
    ...lombokBounds(lombok, declarations.mentions(/jdk\.compiler\//)),
  ];
}

async function projectToolchains(
  declarations: Declarations,
  setup: GradleSetup,
  daemon: JdkChoice,
): Promise<Toolchain[]> {
  const wanted = declarations.toolchains();
  const jdks = wanted.length === 0 ? [] : await detectJdks(setup, daemon);
  // Before 8, Gradle had a download site built in.
  const knowsSource =
    (setup.gradle !== undefined && !isAtLeast(setup.gradle.version, "8")) ||
    declarations.mentions(/foojay|toolchainManagement/i);
  const namesVendor = declarations.mentions(/JvmVendorSpec/);
  return wanted.map((one) =>
    one.isConditional ? one : { ...toolchainAmong(one, jdks, knowsSource, setup.properties), namesVendor },
  );
}

/** Only inside the project, since what lies outside may be out of our reach. */
function lostBuilds(folder: Folder, { settings }: Scripts): LostPath[] {
  if (settings.some(({ text }) => /mkdir|\bexec\b|\.execute\(/.test(text))) return [];
  return settings.flatMap(({ text, isConditional, source }) => {
    const path = /^includeBuild[ (]{1,2}["'](\w[\w./-]*)["']\)?(?: ?\{)?$/.exec(text)?.[1];
    return path === undefined || isConditional || folder.has(path)
      ? []
      : lostPath("jvm/module-missing", folder, path, source);
  });
}

/** Since 9, Gradle refuses a project that has no folder. */
function lostSubprojects({ settings, subprojects }: Scripts): LostPath[] {
  if (settings.some(({ text }) => /[pP]rojectDir|mkdir|^apply\b/.test(text))) return [];
  return subprojects
    .filter(({ folder, includedBy }) => !includedBy.isConditional && !folder.at("..").has(folder.baseName))
    .map(({ folder, includedBy }) => lostPath("jvm/module-missing", folder, ".", includedBy.source));
}
