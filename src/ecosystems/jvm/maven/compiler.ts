import { listedNeed, type Stated } from "../../../needs/declared.ts";
import { capped, type Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Element } from "../../../project/xml-element.ts";
import { fileEvidence } from "../../../report/finding.ts";
import { boundsOf, isAtLeast, jdkBound, levelNeeds, lombokBounds } from "../bounds.ts";
import type { Runner } from "../wrapper.ts";
import { allBelow, firstBelow, type Module, type Value } from "./module.ts";

const PLUGIN = "maven-compiler-plugin";
const KOTLIN_PLUGIN = "kotlin-maven-plugin";
const LEVELS = ["release", "source", "target"];
const LEVEL_PROPERTIES = LEVELS.map((level) => `maven.compiler.${level}`);
const SETS_LEVEL = /maven\.compiler\.(?:release|source)|[D<]java\.version/;
const NAMES_PROCESSORS = /<(?:annotationProcessor|(?:maven\.compiler\.)?proc>)|-proc|lombok-maven-plugin/;

/** Whether the module's Java is compiled by the JDK that runs Maven. */
export function usesOwnJavac(module: Module): boolean {
  const plugin = module.plugin(PLUGIN);
  const isRedirected =
    ["jdkToolchain", "executable", "compilerId"].some((name) => firstBelow(plugin, "configuration", name)) ||
    module.usesPlugin("maven-toolchains-plugin") ||
    module.usesPlugin("toolchains-maven-plugin") ||
    module.profilesSet("toolchains", "jdkToolchain");
  return module.pom.root.get("packaging")?.text !== "pom" && !isRedirected;
}

export function hasJavaSources({ pom }: Module): boolean {
  return pom.folder.has("src/main/java");
}

/** Every language level that the module names, whether or not it has an effect. */
export function declaredLevels(module: Module): Need[] {
  const places = [
    ...LEVELS.map((level) => option(module, level)),
    ...[...LEVEL_PROPERTIES, "java.version"].map((name) => module.property(name)),
  ];
  return places.flatMap((element) => {
    const value = module.value(element);
    return value && !value.spec.includes("${") ? listedNeed("java", value) : [];
  });
}

/** What bears on the compiler from outside the module. */
export interface CompilerSetup {
  readonly runner: Runner;
  /** The text of the command line, settings.xml and the JVM's options. What it sets wins over the POMs. */
  readonly outside: string;
  readonly opensCompiler: boolean;
}

export function compilerNeeds(module: Module, { runner, outside, opensCompiler }: CompilerSetup): Need[] {
  if (!usesOwnJavac(module)) return [];
  const springBoot = springBootOf(module);
  const byDefault = defaultLevel(module, runner);
  const isDecided = byDefault.some(({ constraint }) => constraint?.ifUnmet === "BLOCKED");
  const levels = isDecided ? byDefault : [...effectiveLevels(module, springBoot, runner), ...byDefault];
  const isLevelKnown = !SETS_LEVEL.test(outside) && !profilesSetLevel(module);
  // Any other parent from a repository may name the processors.
  const mayNameProcessors = outside.includes("maven.compiler.proc") || (module.remoteParent && !springBoot);
  return [
    ...(isLevelKnown ? levels : []),
    ...boundsOf("Spring Boot", springBoot),
    ...boundsOf("Kotlin", kotlinOf(module)),
    ...lombokNeeds(module, springBoot, opensCompiler),
    ...(mayNameProcessors ? [] : classPathProcessor(module)),
  ];
}

/** Other plugins have a `source` too, and a further execution leaves the main sources' level as it is. */
function profilesSetLevel(module: Module): boolean {
  const entries = module.pluginInProfiles(PLUGIN);
  return module.profilesSet(...LEVEL_PROPERTIES) || LEVELS.some((level) => optionIn(entries, level));
}

/** Spring Boot's parent chooses the version of Lombok, unless a property does. */
function lombokNeeds(module: Module, springBoot: Value | undefined, opensCompiler: boolean): Need[] {
  const entries = module.dependency("lombok");
  const lombok = module.versionIn(entries) ?? (springBoot && module.value(module.property("lombok.version")));
  if (lombok) return lombok.isCertain ? lombokBounds(lombok, opensCompiler) : [];
  return entries.length > 0 ? boundsOf("the Lombok of Spring Boot", springBoot) : [];
}

/** Since 23, javac runs an annotation processor only if it is told to. */
function classPathProcessor(module: Module): Need[] {
  const [dependency] = module.dependency("lombok");
  const isNamed = module.lineage.some(({ text }) => NAMES_PROCESSORS.test(text));
  if (!dependency || isNamed || !usesLombok(module.pom.folder.at("src/main/java"))) return [];
  const source = dependency.evidence("dependency: lombok");
  const implied = `${source.path} has lombok only on the class path, where javac finds it up to 22`;
  const consequence =
    "What Lombok generates is missing. To stay on this JDK, set maven.compiler.proc to full, or list Lombok in annotationProcessorPaths.";
  return [jdkBound(source, "<=22", implied, consequence)];
}

function usesLombok(sources: Folder): boolean {
  const isUser = (name: string): boolean =>
    /(?:import |@)lombok\./.test(sources.text(name, { isHint: true })?.text ?? "");
  return sources.matching(["*.java"]).some(isUser) || sources.subfolders().some(usesLombok);
}

function kotlinOf(module: Module): Value | undefined {
  const isCompiled = module.usesPlugin(KOTLIN_PLUGIN) && module.pom.folder.has("src/main/kotlin");
  const kotlin = isCompiled ? module.versionIn(module.plugin(KOTLIN_PLUGIN)) : undefined;
  return kotlin?.isCertain ? kotlin : undefined;
}

function effectiveLevels(module: Module, springBoot: Value | undefined, { version: maven }: Runner): Need[] {
  const [release, ...pair] = LEVELS.map((level) => module.value(configured(module, level)));
  const needsOf = (level: Value): Need[] => [...levelNeeds(level, "BLOCKED"), ...previewCeiling(module, level)];
  if (release) return release.isCertain ? [...needsOf(release), ...releaseFlag(module, release, maven)] : [];
  // Since 3.1, Spring Boot's parent sets the release, which wins over source and target.
  const levels = springBoot && isAtLeast(springBoot.spec, "3.1") ? [] : pair.flatMap((level) => level ?? []);
  if (levels.length > 0) return levels.flatMap((level) => (level.isCertain ? needsOf(level) : []));
  // That parent hands java.version to the compiler. Other parents may, and Maven itself does not.
  const convention = module.remoteParent && module.value(module.property("java.version"));
  if (!convention?.isCertain || module.profilesSet("java.version")) return [];
  return levelNeeds(convention, springBoot ? "BLOCKED" : "WARN");
}

function configured(module: Module, level: string): Element | undefined {
  return option(module, level) ?? module.property(`maven.compiler.${level}`);
}

function option(module: Module, name: string): Element | undefined {
  return optionIn(module.plugin(PLUGIN), name);
}

/** The execution that compiles the main sources overrides the plugin's own configuration. */
function optionIn(entries: readonly Element[], name: string): Element | undefined {
  const main = allBelow(entries, "execution").filter((execution) => execution.get("id")?.text === "default-compile");
  return firstBelow([...main, ...entries], "configuration", name);
}

function previewCeiling(module: Module, { spec: level, source }: Value): Need[] {
  const flags = option(module, "compilerArgs");
  const isOn =
    module.value(configured(module, "enablePreview"))?.spec === "true" ||
    [flags, ...(flags?.children ?? [])].some((flag) => flag?.text === "--enable-preview");
  if (!isOn || !/^\d+$/.test(level)) return [];
  const implied = `${source.path} turns on the preview features of Java ${level}`;
  return [jdkBound(source, `<=${level}`, implied, "Only that very release compiles them.")];
}

/** The plugin passes --release on since 3.6, and until 3.13 also to a Java 8, whose javac does not know it. */
function releaseFlag(module: Module, { spec: level, source }: Value, maven: Stated | undefined): Need[] {
  const plugin = module.versionIn(module.plugin(PLUGIN));
  if (plugin && !(plugin.isCertain && isAtLeast(plugin.spec, "3.6"))) return [];
  if (/^1\.\d$/.test(level)) {
    const implied = `${source.path} spells the release ${level}`;
    const need = jdkBound(source, "<=8", implied, "javac refuses that spelling.");
    return [{ ...need, remedy: { hint: `Write the release as ${level.slice(2)}.` } }];
  }
  // Maven's own choice of plugin is 3.10 or 3.11 from 3.9.0 to 3.9.6.
  const isOldDefault = maven !== undefined && /^3\.9\.[0-6]$/.test(maven.spec) && leavesPluginToMaven(module);
  if (level !== "8" || !(plugin ? !isAtLeast(plugin.spec, "3.13") : isOldDefault)) return [];
  const implied = `${source.path} compiles with --release, which needs 9 or later`;
  return [jdkBound(source, ">=9", implied, "javac stops at the unknown flag.")];
}

/** Before 3.9, Maven's own choice of compiler plugin knows no release, and compiles for Java 5 unless told otherwise. */
function defaultLevel(module: Module, { version: maven, wrapper }: Runner): Need[] {
  const isLeftToMaven = leavesPluginToMaven(module) && !configured(module, "source") && hasJavaSources(module);
  if (!maven || isAtLeast(maven.spec, "3.9") || !isLeftToMaven) return [];
  const { file } = module.pom.root;
  // The wrapper downloads Maven as Apache released it. A distribution's may bring another compiler plugin.
  const isCertain = wrapper !== undefined || !configured(module, "release");
  const fact = `${file} sets no maven.compiler.source, so Maven ${maven.spec} ${isCertain ? "compiles" : "may compile"} for Java 5`;
  const remedy = { hint: "Set maven.compiler.source and maven.compiler.target, or use Maven 3.9 or later." };
  const implied = `${fact}, which javac dropped after 8`;
  const need = jdkBound(fileEvidence(file), "<=8", implied, "javac refuses that language level.");
  return [{ ...capped(need, isCertain ? "BLOCKED" : "INFO"), remedy }];
}

function leavesPluginToMaven(module: Module): boolean {
  return !module.remoteParent && module.plugin(PLUGIN).length === 0 && !module.profilesSet("plugin");
}

function springBootOf(module: Module): Value | undefined {
  const isSpringBoot = module.remoteParent?.get("artifactId")?.text === "spring-boot-starter-parent";
  return isSpringBoot ? module.value(module.remoteParent?.get("version")) : undefined;
}
