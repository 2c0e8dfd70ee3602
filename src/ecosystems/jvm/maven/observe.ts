import { firstOfEach } from "../../../collections.ts";
import type { Machine } from "../../../machine/machine.ts";
import type { Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import { fileEvidence } from "../../../report/finding.ts";
import type { Setting } from "../../../report/setting.ts";
import { satisfies } from "../../../versions/index.ts";
import { javaFeature } from "../../../versions/java.ts";
import type { Observation } from "../../ecosystem.ts";
import { boundsOf, listing } from "../bounds.ts";
import type { Build, Toolchain } from "../build.ts";
import type { JdkChoice } from "../jdk.ts";
import { jvmStart, variableOptions } from "../options.ts";
import { observeRunner, runnerVersion } from "../wrapper.ts";
import { type CompilerSetup, compilerNeeds, declaredLevels, hasJavaSources, usesOwnJavac } from "./compiler.ts";
import { enforcerNeeds, prerequisiteNeeds } from "./enforcer.ts";
import { allBelow, firstBelow, Module } from "./module.ts";
import { readReactor } from "./poms.ts";
import { damageIn, mavenrcJdk, missingCredentials, registeredJdks, settingIn, userSettingsFile } from "./settings.ts";

export async function observeMaven({ folder, machine }: Observation, shell: JdkChoice): Promise<Build | undefined> {
  if (!folder.has("pom.xml")) return undefined;
  const [runner, jdk = shell] = await Promise.all([
    observeRunner("maven", folder, machine),
    mavenrcJdk(folder, machine),
  ]);
  const { modules: lineages, lost } = readReactor(folder);
  const modules = lineages.map((lineage) => new Module(lineage));
  const maven = runnerVersion(runner);
  const options = [...variableOptions(["MAVEN_OPTS"], machine), ...jvmConfig(folder)];
  const flags = standingFlags(folder, machine);
  const settings = /(?:^|\s)(?:-s|--settings)/.test(flags) ? undefined : userSettingsFile(machine);
  const outside = [flags, settings?.text, ...options.map(({ value }) => value)].join("\n");
  const setup = {
    maven,
    isStockMaven: runner.wrapper !== undefined,
    overridesLevel: /maven\.compiler\.(?:release|source)|[D<]java\.version/.test(outside),
    setsProcessing: outside.includes("maven.compiler.proc"),
    opensCompiler: [outside, ...lineages.map(([{ file }]) => file.text)].some((text) => text.includes("jdk.compiler/")),
  };
  return {
    manifest: fileEvidence(folder.nameOf("pom.xml")),
    runner,
    launcher: jdk,
    jdk,
    declared: declaredNeeds(modules, setup),
    usesJavac: modules.some((module) => usesOwnJavac(module) && hasJavaSources(module)),
    toolchains: /(?:^|\s)(?:-g?t|--(?:global-)?toolchains)/.test(flags) ? [] : toolchainsOf(modules, machine),
    starts: jvmStart(jdk, options, folder, machine),
    lost,
    missingCredentials: settings ? missingCredentials(settings.file, modules.flatMap(repositoriesOf), machine) : [],
    settings: { maven: (name) => settings && settingIn(settings.file, name, machine) },
    settingsDamage: settings && damageIn(settings),
  };
}

function declaredNeeds(modules: readonly Module[], setup: CompilerSetup): Need[] {
  // What is only listed comes first, so that the same line, where it binds, replaces it among the requirements.
  const needs = [
    ...modules.flatMap((module) => [...declaredLevels(module), ...frontendTools(module)]),
    ...modules.flatMap((module) => [
      ...compilerNeeds(module, setup),
      ...enforcerNeeds(module),
      ...prerequisiteNeeds(module),
    ]),
    ...boundsOf("Maven", setup.maven),
  ];
  // Each module inherits the same few declarations.
  return firstOfEach(needs, (need) => JSON.stringify(need));
}

/** What is added to every command line. */
function standingFlags(folder: Folder, { env }: Machine): string {
  return [folder.text(".mvn/maven.config", { isHint: true })?.text, env.get("MAVEN_ARGS")].join(" ");
}

function jvmConfig(folder: Folder): Setting[] {
  const file = folder.text(".mvn/jvm.config");
  return (
    file?.lines().map(({ text, number }) => ({ name: file.name, value: text, source: file.evidence(number) })) ?? []
  );
}

/** The frontend plugin downloads these for itself. */
function frontendTools(module: Module): Need[] {
  return module.plugin("frontend-maven-plugin").flatMap((plugin) =>
    ["node", "npm", "yarn", "pnpm"].flatMap((tool) => {
      const value = module.value(allBelow(plugin, `${tool}Version`)[0]);
      return value?.isCertain ? listing(tool, value) : [];
    }),
  );
}

function toolchainsOf(modules: readonly Module[], machine: Machine): Toolchain[] {
  const wanted = modules.flatMap((module) => {
    const plugin = module.usesPlugin("maven-toolchains-plugin") ? module.plugin("maven-toolchains-plugin") : [];
    const lists = plugin.flatMap((entry) => allBelow(entry, "toolchains"));
    const value = module.value(firstBelow(lists, "jdk", "version"));
    return value?.isCertain ? value : [];
  });
  const versions = wanted.length === 0 ? [] : registeredJdks(machine).map(({ version }) => version);
  return wanted.map(({ version: spec, source }) => {
    const fits = (version: string): boolean =>
      /^[[(]/.test(spec) ? satisfies("maven", spec, version) !== false : javaFeature(spec) === javaFeature(version);
    return { version: spec, source, foundInstead: versions.some(fits) ? undefined : versions };
  });
}

/** The ids of the repositories that the build downloads from. */
function repositoriesOf(module: Module): string[] {
  const lists = [...module.all("repositories"), ...module.all("pluginRepositories")];
  return lists.flatMap((list) => allBelow(list, "id")).map(({ element }) => element.text);
}
