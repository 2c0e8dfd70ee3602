import { capped, type Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import { boundsOf, isAtLeast, jdkBound, levelNeeds, listing, lombokBounds, type StatedVersion } from "../bounds.ts";
import { allBelow, below, firstBelow, type Module, type Placed, type Value } from "./module.ts";

const PLUGIN = "maven-compiler-plugin";
const KOTLIN_PLUGIN = "kotlin-maven-plugin";
const LEVELS = ["release", "source", "target"];
const LEVEL_PROPERTIES = LEVELS.map((level) => `maven.compiler.${level}`);

/** Whether the module's Java is compiled by the JDK that runs Maven. */
export function usesOwnJavac(module: Module): boolean {
  const plugin = module.plugin(PLUGIN);
  const isRedirected =
    ["jdkToolchain", "executable", "compilerId"].some((name) => firstBelow(plugin, "configuration", name)) ||
    module.usesPlugin("maven-toolchains-plugin") ||
    module.usesPlugin("toolchains-maven-plugin") ||
    module.profilesSet("toolchains", "jdkToolchain");
  return !module.isAggregator && !isRedirected;
}

export function hasJavaSources({ lineage: [pom] }: Module): boolean {
  return pom.folder.has("src/main/java");
}

/** Every language level that the module names, whether or not it has an effect. */
export function declaredLevels(module: Module): Need[] {
  const places = [
    ...LEVELS.map((level) => option(module, level)),
    ...[...LEVEL_PROPERTIES, "java.version"].map((name) => module.property(name)),
  ];
  return places.flatMap((placed) => {
    const value = module.value(placed);
    return value && !value.version.includes("${") ? listing("java", value) : [];
  });
}

/** What bears on the compiler from outside the POMs. */
export interface CompilerSetup {
  readonly maven: StatedVersion | undefined;
  /** The wrapper downloads Maven as Apache released it. A distribution's may bring another compiler plugin. */
  readonly isStockMaven: boolean;
  /** The command line or settings.xml sets a level, over that of the POMs. */
  readonly overridesLevel: boolean;
  readonly setsProcessing: boolean;
  readonly opensCompiler: boolean;
}

export function compilerNeeds(module: Module, setup: CompilerSetup): Need[] {
  const { overridesLevel, opensCompiler } = setup;
  if (!usesOwnJavac(module)) return [];
  const springBoot = springBootOf(module);
  const lombok = module.dependencyVersion("lombok") ?? managedLombok(module, springBoot);
  const byDefault = defaultLevel(module, setup);
  const isDecided = byDefault.some(({ constraint }) => constraint?.ifUnmet === "BLOCKED");
  const levels = isDecided ? byDefault : [...effectiveLevels(module, springBoot, setup), ...byDefault];
  const isLevelKnown = !overridesLevel && !module.profilesSet(...LEVEL_PROPERTIES, "release", "source");
  return [
    ...(isLevelKnown ? levels : []),
    ...boundsOf("Spring Boot", springBoot),
    ...boundsOf("Kotlin", kotlinOf(module)),
    ...lombokBounds(lombok?.isCertain ? lombok : undefined, opensCompiler),
    ...boundsOf(
      "the Lombok of Spring Boot",
      !lombok && module.dependency("lombok").length > 0 ? springBoot : undefined,
    ),
    // Any other parent from a repository may name the processors.
    ...(setup.setsProcessing || (module.remoteParent && !springBoot) ? [] : classPathProcessor(module)),
  ];
}

/** Since 23, javac runs an annotation processor only if it is told to. */
function classPathProcessor(module: Module): Need[] {
  const [dependency] = module.dependency("lombok");
  const isNamed = module.lineage.some(({ file }) =>
    /<(?:annotationProcessor|(?:maven\.compiler\.)?proc>)|-proc|lombok-maven-plugin/.test(file.text),
  );
  if (!dependency || isNamed || !usesLombok(module.lineage[0].folder.at("src/main/java"))) return [];
  const source = dependency.pom.file.evidence(dependency.element.line, "dependency: lombok");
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
  const isCompiled = module.usesPlugin(KOTLIN_PLUGIN) && module.lineage[0].folder.has("src/main/kotlin");
  const kotlin = isCompiled ? module.value(firstBelow(module.plugin(KOTLIN_PLUGIN), "version")) : undefined;
  return kotlin?.isCertain ? kotlin : undefined;
}

function effectiveLevels(module: Module, springBoot: Value | undefined, { maven }: CompilerSetup): Need[] {
  const [release, ...pair] = LEVELS.map((level) => module.value(configured(module, level)));
  const needsOf = (level: Value): Need[] => [...levelNeeds(level, "BLOCKED"), ...previewCeiling(module, level)];
  if (release) return release.isCertain ? [...needsOf(release), ...releaseFlag(module, release, maven)] : [];
  // Since 3.1, Spring Boot's parent sets the release, which wins over source and target.
  const levels = springBoot && isAtLeast(springBoot.version, "3.1") ? [] : pair.flatMap((level) => level ?? []);
  if (levels.length > 0) return levels.flatMap((level) => (level.isCertain ? needsOf(level) : []));
  // That parent hands java.version to the compiler. Other parents may, and Maven itself does not.
  const convention = module.remoteParent && module.value(module.property("java.version"));
  if (!convention?.isCertain || module.profilesSet("java.version")) return [];
  return levelNeeds(convention, springBoot ? "BLOCKED" : "WARN");
}

function configured(module: Module, level: string): Placed | undefined {
  return option(module, level) ?? module.property(`maven.compiler.${level}`);
}

/** The execution that compiles the main sources overrides the plugin's own configuration. */
function option(module: Module, name: string): Placed | undefined {
  const entries = module.plugin(PLUGIN);
  const executions = entries.flatMap((entry) => allBelow(entry, "execution"));
  const main = executions.filter((execution) => below(execution, "id")?.element.text === "default-compile");
  return firstBelow([...main, ...entries], "configuration", name);
}

function previewCeiling(module: Module, { version, source }: Value): Need[] {
  const flags = option(module, "compilerArgs")?.element;
  const isOn =
    module.value(configured(module, "enablePreview"))?.version === "true" ||
    [flags, ...(flags?.children ?? [])].some((flag) => flag?.text === "--enable-preview");
  if (!isOn || !/^\d+$/.test(version)) return [];
  const implied = `${source.path} turns on the preview features of Java ${version}`;
  return [jdkBound(source, `<=${version}`, implied, "Only that very release compiles them.")];
}

/** The plugin passes --release on since 3.6, and until 3.13 also to a Java 8, whose javac does not know it. */
function releaseFlag(module: Module, { version, source }: Value, maven: StatedVersion | undefined): Need[] {
  const plugin = module.value(firstBelow(module.plugin(PLUGIN), "version"));
  if (plugin && !(plugin.isCertain && isAtLeast(plugin.version, "3.6"))) return [];
  if (/^1\.\d$/.test(version)) {
    const implied = `${source.path} spells the release ${version}`;
    const need = jdkBound(source, "<=8", implied, "javac refuses that spelling.");
    return [{ ...need, remedy: { hint: `Write the release as ${version.slice(2)}.` } }];
  }
  // Maven's own choice of plugin is 3.10 or 3.11 from 3.9.0 to 3.9.6.
  const isOldDefault = maven !== undefined && /^3\.9\.[0-6]$/.test(maven.version) && leavesPluginToMaven(module);
  if (version !== "8" || !(plugin ? !isAtLeast(plugin.version, "3.13") : isOldDefault)) return [];
  const implied = `${source.path} compiles with --release, which needs 9 or later`;
  return [jdkBound(source, ">=9", implied, "javac stops at the unknown flag.")];
}

/** Before 3.9, Maven's own choice of compiler plugin knows no release, and compiles for Java 5 unless told otherwise. */
function defaultLevel(module: Module, { maven, isStockMaven }: CompilerSetup): Need[] {
  const isLeftToMaven = leavesPluginToMaven(module) && !configured(module, "source") && hasJavaSources(module);
  if (!maven || isAtLeast(maven.version, "3.9") || !isLeftToMaven) return [];
  const { file } = module.lineage[0];
  const isCertain = isStockMaven || !configured(module, "release");
  const fact = `${file.name} sets no maven.compiler.source, so Maven ${maven.version} ${isCertain ? "compiles" : "may compile"} for Java 5`;
  const remedy = { hint: "Set maven.compiler.source and maven.compiler.target, or use Maven 3.9 or later." };
  const implied = `${fact}, which javac dropped after 8`;
  const need = jdkBound(file.evidence(), "<=8", implied, "javac refuses that language level.");
  return [{ ...capped(need, isCertain ? "BLOCKED" : "INFO"), remedy }];
}

function leavesPluginToMaven(module: Module): boolean {
  return !module.remoteParent && module.plugin(PLUGIN).length === 0 && !module.profilesSet("plugin");
}

function springBootOf(module: Module): Value | undefined {
  const parent = module.remoteParent ? [module.remoteParent] : [];
  const isSpringBoot = firstBelow(parent, "artifactId")?.element.text === "spring-boot-starter-parent";
  return isSpringBoot ? module.value(firstBelow(parent, "version")) : undefined;
}

/** Spring Boot's parent takes Lombok's version from this property. */
function managedLombok(module: Module, springBoot: Value | undefined): Value | undefined {
  return springBoot && module.value(module.property("lombok.version"));
}
