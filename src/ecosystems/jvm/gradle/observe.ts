import type { Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { type LostPath, lostPath } from "../../shared/lost-paths.ts";
import { boundsOf, isAtLeast, levelNeeds, lombokBounds } from "../bounds.ts";
import type { Build, JavaSetup } from "../build.ts";
import { gradleProperties } from "../properties.ts";
import { observeRunner } from "../wrapper.ts";
import { missingCredentials } from "./credentials.ts";
import { Declarations } from "./declarations.ts";
import { daemonJdk, projectToolchains } from "./jdks.ts";
import { GRADLE_MANIFESTS, readScripts, type Scripts } from "./scripts.ts";

const KOTLIN_PLUGIN = [
  "org.jetbrains.kotlin.jvm",
  "org.jetbrains.kotlin.android",
  "org.jetbrains.kotlin:kotlin-gradle-plugin",
];
const OTHER_COMPILER = /toolchain\b|JavaLanguageVersion|forkOptions\.(?:javaHome|executable)/i;
export const ANDROID_PLUGIN = ["com.android.application", "com.android.library", "com.android.tools.build:gradle"];

export async function observeGradle(java: JavaSetup): Promise<Build | undefined> {
  const { folder, machine, shell } = java;
  const [manifest] = folder.matching(GRADLE_MANIFESTS);
  if (manifest === undefined) return undefined;
  const runner = await observeRunner("gradle", folder, machine);
  const gradle = runner.version;
  const properties = gradleProperties(folder, machine);
  const scripts = readScripts(folder);
  const declarations = new Declarations(folder, scripts.lines, properties);
  const setup = { ...java, gradle, properties };
  const { choice: jdk, toolchains } = await daemonJdk(setup);
  const compilesItself = !declarations.mentions(OTHER_COMPILER);
  const projects = [folder, ...scripts.subprojects.map((subproject) => subproject.folder)];
  const hasSources = (language: string): boolean => projects.some((project) => project.has(`src/main/${language}`));
  return {
    ...java,
    manifest: fileEvidence(folder.nameOf(manifest)),
    runner,
    launcher: shell,
    jdk,
    declared: [...declaredNeeds(declarations, compilesItself, hasSources("kotlin")), ...boundsOf("Gradle", gradle)],
    usesJavac: compilesItself && hasSources("java"),
    toolchains: [...toolchains, ...(await projectToolchains(declarations, setup, jdk))],
    starts: [
      [shell, [machine.env.setting("JAVA_OPTS"), machine.env.setting("GRADLE_OPTS")]],
      [jdk, [properties.get("org.gradle.jvmargs")]],
    ],
    lost: [...lostBuilds(folder, scripts), ...(gradle && isAtLeast(gradle.spec, "9") ? lostSubprojects(scripts) : [])],
    settings: { gradle: (name) => properties.get(name) },
    missingCredentials: missingCredentials(scripts.lines, properties, machine.env),
  };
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
