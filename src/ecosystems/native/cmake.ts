import type { CMakeFacts } from "../../evaluators/cmake/facts.ts";
import { evaluateCMake } from "../../evaluators/cmake/index.ts";
import type { Machine } from "../../machine/machine.ts";
import { floorNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { isInEmptySubmodule } from "../../project/submodules.ts";
import type { Setting } from "../../report/setting.ts";
import type { Language } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { Build } from "./build.ts";
import { hasBuildProgram } from "./build-folders.ts";
import { readCaches } from "./cmake-cache.ts";
import { generatorNeeds, programFor } from "./cmake-generator.ts";
import { presetNeeds, readPresets } from "./cmake-presets.ts";
import type { Cache, CMakeSetup } from "./facts.ts";
import { cmakeMinimumNeed } from "./systems.ts";

const POLICY_OVERRIDE = "CMAKE_POLICY_VERSION_MINIMUM";
/** The first CMake that knows each value of CMAKE_CXX_STANDARD. */
const STANDARD_FLOORS: Readonly<Record<string, string>> = { 17: "3.8", 20: "3.12", 23: "3.20", 26: "3.25" };

export async function observeCMake(
  folder: Folder,
  source: Evidence,
  machine: Machine,
): Promise<{ build: Build; cmake: CMakeSetup }> {
  const { env, system } = machine;
  const presets = readPresets(folder);
  const caches = readCaches(folder, machine.disk);
  const cache = caches.find(({ fault }) => !fault)?.options ?? new Map<string, string>();
  const version = (await machine.tool("cmake", folder.path))?.version ?? undefined;
  const toolchain = env.get("CMAKE_TOOLCHAIN_FILE") ?? cache.get("CMAKE_TOOLCHAIN_FILE");
  const librarySource = toolchain ? "the toolchain file" : packageManagerOf(folder, machine);
  const build = evaluateCMake(folder, machine, { version, cache, librarySource });
  const { facts } = build;

  facts.hasOwnToolchain ||= Boolean(toolchain);
  for (const language of facts.languages.keys())
    if (isNamedElsewhere(language, facts, caches, presets, machine)) facts.languages.delete(language);
  const own = [
    ...facts.minimums.map(({ spec, source }) => cmakeMinimumNeed(spec, source)),
    ...standardNeeds(facts),
    ...presets.flatMap(presetNeeds),
    ...generatorNeeds(source, presets, caches, machine),
  ];
  const isOverridden =
    facts.raisesPolicies ||
    cache.has(POLICY_OVERRIDE) ||
    presets.some(({ file }) => file.text.includes(POLICY_OVERRIDE));
  const setting = env.setting("CMAKE_GENERATOR");
  const program = system.os === "win32" ? undefined : programFor(setting?.value);
  return {
    build: { ...build, needs: [...own, ...build.needs] },
    cmake: {
      project: caches.length > 0 ? withoutUnsetToolchain(facts) : facts,
      version,
      caches,
      policyOverride: isOverridden ? "set" : env.presence(POLICY_OVERRIDE),
      lostGenerator: setting && program && !hasBuildProgram(program, machine) ? { setting, program } : undefined,
      settings: (name) => settingOf(name, facts, folder, machine),
    },
  };
}

/** vcpkg and Conan install a project's libraries themselves, where the user has them. */
function packageManagerOf(folder: Folder, { env, path }: Machine): string | undefined {
  // A folder named vcpkg may hold only the project's own ports and triplets. An empty one is a submodule.
  const hasCopy = (): boolean =>
    folder.has("vcpkg") && (folder.has("vcpkg/scripts") || isInEmptySubmodule(folder.at("vcpkg")));
  if (folder.has("vcpkg.json") && (env.get("VCPKG_ROOT") ?? path.find("vcpkg") ?? hasCopy())) return "vcpkg";
  const hasConanfile = folder.matching(["conanfile.txt", "conanfile.py"]).length > 0;
  return hasConanfile && path.find("conan") ? "Conan" : undefined;
}

/** Compilers that are seldom on PATH are often named once, in a cache, a preset or the project itself. */
function isNamedElsewhere(
  language: Language,
  facts: CMakeFacts,
  caches: readonly Cache[],
  presets: readonly Field[],
  { env }: Machine,
): boolean {
  if (language === "c" || language === "c++") return facts.namedCompilers.has("c") || facts.namedCompilers.has("c++");
  const variable = `cmake_${language}_compiler`;
  const isInPreset = presets.some(({ file }) => file.text.toLowerCase().includes(variable));
  return (
    facts.namedCompilers.has(language) ||
    caches.length > 0 ||
    isInPreset ||
    (language === "cuda" && env.presence("CUDA_PATH") !== "unset")
  );
}

/** A cache remembers its toolchain file, while an include is read anew. */
function withoutUnsetToolchain(facts: CMakeFacts): CMakeFacts {
  return facts.unsetSdk?.source.excerpt?.startsWith("set(") ? { ...facts, unsetSdk: undefined } : facts;
}

function settingOf(
  name: string,
  { languages, hasOwnToolchain }: CMakeFacts,
  folder: Folder,
  { env, disk }: Machine,
): Setting | undefined {
  const language = ({ CC: "c", CXX: "c++" } as const)[name as "CC" | "CXX"];
  const setting = language && (hasOwnToolchain || !languages.has(language)) ? undefined : env.setting(name);
  // CMake looks for a relative toolchain file in the build folder first.
  const build = folder.pathOf("build");
  return setting && disk.isFile(disk.path.resolve(build, setting.value)) ? { ...setting, base: build } : setting;
}

function standardNeeds({ standards }: CMakeFacts): Need[] {
  const standard = standards.get("c++");
  const spec = standard && STANDARD_FLOORS[standard.level];
  if (!standard || spec === undefined) return [];
  return [floorNeed("cmake", standard.source, `${standard.source.path} asks for C++${standard.level}`, spec)];
}
