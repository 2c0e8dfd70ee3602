import { compilationNeeds } from "../../evaluators/compilation-needs.ts";
import { locateCompiler } from "../../machine/compilers.ts";
import type { Machine } from "../../machine/machine.ts";
import { hasLinker, LINKER_FLAG } from "../../machine/programs.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { observeScript } from "../../project/scripts.ts";
import type { Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { lostPath } from "../shared/lost-paths.ts";
import type { Build, BuildSystem } from "./build.ts";
import { chosenSystem } from "./choice.ts";
import type { CMakeSetup, NativeFacts } from "./facts.ts";
import { isConfigured } from "./files.ts";
import { buildSystemsIn } from "./systems.ts";

const OTHER_BUILDS = { rust: "Cargo.toml", go: "go.mod", swift: "Package.swift", python: "setup.py" };
const BACKEND_WITH_OWN_TOOLS = /scikit[-_]build|mesonpy/;

interface Evaluated {
  readonly build: Build;
  readonly cmake?: CMakeSetup;
}

export async function observeNative({ folder, machine, project }: Observation): Promise<NativeFacts> {
  const systems = buildSystemsIn(folder);
  const { system, build, cmake } = (await firstThatBuilds(systems, folder, machine)) ?? {};
  for (const { what, why } of build?.unchecked ?? []) folder.noteUnchecked(what, why);
  const isPath = ({ anyOf }: Need): boolean => anyOf.some(({ kind }) => kind === "path");
  // A wrapper that is only a side project does not make this build any less needed.
  const beside = project.subprojects.filter((one) => one.folder.path === folder.path).map(({ ecosystem }) => ecosystem);
  const pyproject = beside.includes("python") ? folder.text("pyproject.toml", { isHint: true }) : undefined;
  return {
    system,
    alternatives: systems.filter((one) => one !== system),
    build: build && { ...build, needs: build.needs.filter((need) => !isPath(need)) },
    compileNeeds: build ? compileNeeds(build, folder, machine) : [],
    lostFiles: build?.needs.flatMap((need) => lostFiles(need, folder)) ?? [],
    cmake,
    lostLinker: lostLinker(folder, machine),
    configure: system?.name === "autotools" ? observeScript(folder, "configure", machine) : undefined,
    unreadConfigure: system?.name === "make" ? unreadConfigure(folder) : undefined,
    hasOtherBuild: Object.entries(OTHER_BUILDS).some(([name, file]) => beside.includes(name) && folder.has(file)),
    areToolsFetched: BACKEND_WITH_OWN_TOOLS.test(pyproject?.text ?? ""),
  };
}

/** A project may keep a second build system for one platform only, which then refuses all others. */
async function firstThatBuilds(
  systems: readonly BuildSystem[],
  folder: Folder,
  machine: Machine,
): Promise<(Evaluated & { system: BuildSystem }) | undefined> {
  const system = chosenSystem(systems, folder, machine);
  if (!system) return undefined;
  const evaluated = { system, ...(await evaluate(system, folder, machine)) };
  const others =
    evaluated.build.ownErrors.length > 0
      ? systems.filter((one) => one !== system && machine.resolver.tool(one.program, folder.path))
      : [];
  const other = await firstThatBuilds(others, folder, machine);
  return other && other.build.ownErrors.length === 0 ? other : evaluated;
}

/** Only the evaluator of the chosen system is loaded. */
async function evaluate({ name, source }: BuildSystem, folder: Folder, machine: Machine): Promise<Evaluated> {
  if (name === "cmake") return (await import("./cmake.ts")).observeCMake(folder, source, machine);
  if (name === "meson") return { build: await (await import("./meson.ts")).observeMeson(folder, source, machine) };
  if (name === "autotools") return { build: (await import("./autotools.ts")).observeAutotools(folder, machine) };
  return { build: (await import("./make.ts")).observeMake(folder, source, machine) };
}

function compileNeeds(build: Build, folder: Folder, machine: Machine): Need[] {
  const { languages, compilers, standards, hasOwnToolchain } = build.facts;
  const needs = [...(hasOwnToolchain ? [] : languages)].map(([language, source]): Need => {
    const [standard, command] = [standards.get(language), compilers.get(language)];
    const need = compilerNeed(language, standard?.source ?? source, machine);
    const commands = command === undefined ? undefined : [command];
    return {
      ...need,
      via: commands ? undefined : need.via,
      anyOf: [{ kind: "compiler", language, standard, commands }],
    };
  });
  return [...needs, ...compilationNeeds(build, folder, machine)];
}

function unreadConfigure(folder: Folder): string | undefined {
  const isDue = folder.has("configure") && !isConfigured(folder);
  return isDue ? folder.nameOf("configure") : undefined;
}

function lostFiles({ anyOf, source, unsure }: Need, folder: Folder): LostPath[] {
  const paths = unsure === undefined ? anyOf.flatMap((one) => (one.kind === "path" ? one : [])) : [];
  return paths.map(({ path, name }) => {
    const component = name.replace(/\/(?:CMakeLists\.txt|meson\.build)$/, "");
    return lostPath("native/subdirectory-missing", folder, path, source, { component });
  });
}

function lostLinker(folder: Folder, machine: Machine): NativeFacts["lostLinker"] {
  const flags = machine.env.setting("LDFLAGS");
  const program = LINKER_FLAG.exec(flags?.value ?? "")?.[1];
  // -B adds a folder to those that are searched.
  if (!flags || program === undefined || flags.value.includes("-B")) return undefined;
  const compiler = locateCompiler({ kind: "compiler", language: "c" }, machine.env.setting("CC"), folder.path, machine);
  return compiler.is === "present" && !hasLinker(program, folder.path, compiler.path, machine)
    ? { program, flags }
    : undefined;
}
