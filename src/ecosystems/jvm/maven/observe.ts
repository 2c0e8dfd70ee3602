import { firstOfEach } from "../../../collections.ts";
import { inHome } from "../../../machine/host-view.ts";
import type { Machine } from "../../../machine/machine.ts";
import { listedNeed } from "../../../needs/declared.ts";
import type { Need } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import { readUserXml } from "../../../project/xml-element.ts";
import { fileEvidence } from "../../../report/finding.ts";
import type { Setting } from "../../../report/setting.ts";
import { satisfies } from "../../../versions/index.ts";
import { javaFeature } from "../../../versions/java.ts";
import { boundsOf } from "../bounds.ts";
import type { Build, JavaSetup, Toolchain } from "../build.ts";
import { observeRunner } from "../wrapper.ts";
import { type CompilerSetup, compilerNeeds, declaredLevels, hasJavaSources, usesOwnJavac } from "./compiler.ts";
import { enforcerNeeds, prerequisiteNeeds } from "./enforcer.ts";
import { allBelow, firstBelow, type Module } from "./module.ts";
import { readReactor } from "./poms.ts";
import { mavenrcJdk, missingCredentials, registeredJdks, settingIn } from "./settings.ts";

export async function observeMaven(java: JavaSetup): Promise<Build | undefined> {
  const { folder, machine, shell } = java;
  const { env, disk } = machine;
  if (!folder.has("pom.xml")) return undefined;
  const [runner, jdk = shell] = await Promise.all([
    observeRunner("maven", folder, machine),
    mavenrcJdk(folder, machine),
  ]);
  const { modules, lost } = readReactor(folder);
  const options = [env.setting("MAVEN_OPTS"), ...jvmConfig(folder)];
  // These are added to every command line.
  const flags = [folder.text(".mvn/maven.config", { isHint: true })?.text, env.get("MAVEN_ARGS")].join(" ");
  const settingsFile = /(?:^|\s)(?:-s|--settings)/.test(flags) ? undefined : inHome(machine, ".m2", "settings.xml");
  const settings = readUserXml(settingsFile, disk);
  const outside = [flags, settingsFile && disk.text(settingsFile), ...options.map((one) => one?.value)].join("\n");
  const opensCompiler = [outside, ...modules.map(({ pom }) => pom.text)].some((text) => text.includes("jdk.compiler/"));
  return {
    ...java,
    manifest: fileEvidence(folder.nameOf("pom.xml")),
    runner,
    launcher: jdk,
    jdk,
    declared: declaredNeeds(modules, { runner, outside, opensCompiler }),
    usesJavac: modules.some((module) => usesOwnJavac(module) && hasJavaSources(module)),
    toolchains: /(?:^|\s)(?:-g?t|--(?:global-)?toolchains)/.test(flags) ? [] : toolchainsOf(modules, machine),
    starts: [[jdk, options]],
    lost,
    missingCredentials: settings ? missingCredentials(settings, modules, machine) : [],
    settings: { maven: (name) => settingIn(settings, name) },
    settingsFile,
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
    ...boundsOf("Maven", setup.runner.version),
  ];
  // Each module inherits the same few declarations.
  return firstOfEach(needs, (need) => JSON.stringify(need));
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
      const value = module.value(plugin.descendants(`${tool}Version`)[0]);
      return value?.isCertain ? listedNeed(tool, value) : [];
    }),
  );
}

function toolchainsOf(modules: readonly Module[], machine: Machine): Toolchain[] {
  const wanted = modules.flatMap((module) => {
    const plugin = module.usesPlugin("maven-toolchains-plugin") ? module.plugin("maven-toolchains-plugin") : [];
    const value = module.value(firstBelow(allBelow(plugin, "toolchains"), "jdk", "version"));
    return value?.isCertain ? value : [];
  });
  const versions = wanted.length === 0 ? [] : registeredJdks(machine).map(({ version }) => version);
  return wanted.map(({ spec, source }) => {
    const fits = (version: string): boolean =>
      /^[[(]/.test(spec) ? satisfies("maven", spec, version) !== false : javaFeature(spec) === javaFeature(version);
    return { spec, source, foundInstead: versions.some(fits) ? undefined : versions };
  });
}
