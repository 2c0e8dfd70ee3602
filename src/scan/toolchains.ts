// Where a project can be built in several ways, the main build is the way that this machine is set up for.
import { remembered } from "../collections.ts";
import { COMPOSE_FILES } from "../ecosystems/docker/files.ts";
import { commandsOf } from "../machine/catalogue.ts";
import type { Machine } from "../machine/machine.ts";
import type { Folder } from "../project/folder.ts";
import { isRealBuild } from "./main-build.ts";
import type { Subproject } from "./subproject.ts";

const IN_A_CONTAINER = "Compose builds this in a container, so it matters only if you run it without one.";
const ALTERNATIVE = "This is another way to build the project, and only one is needed.";
const NATIVE_TOOLS = new Map([
  ["CMakeLists.txt", "cmake"],
  ["meson.build", "meson"],
  ["configure.ac", "make"],
]);

export function forThisMachine(subprojects: readonly Subproject[], root: Folder, machine: Machine): Subproject[] {
  const reasons = new Map<Subproject, string>();
  const main = (): Subproject[] => subprojects.filter((one) => !one.sideReason && !reasons.has(one));
  for (const one of unusedAlternatives(main(), machine)) reasons.set(one, ALTERNATIVE);
  for (const [one, { ecosystem }] of broughtToolchains(main(), machine))
    reasons.set(
      one,
      `${ecosystem.name} downloads its own toolchain for this, so it matters only without ${ecosystem.name}.`,
    );
  for (const one of containerApps(main(), root, machine)) reasons.set(one, IN_A_CONTAINER);
  return subprojects.map((one) => (reasons.has(one) ? { ...one, sideReason: reasons.get(one) } : one));
}

/** A second way to build wins only where the machine has its tool, and lacks the usual one's or needs none. */
function unusedAlternatives(main: readonly Subproject[], machine: Machine): Set<Subproject> {
  const unused = new Set<Subproject>();
  const byFolder = new Map<string, Subproject[]>();
  for (const one of main) remembered(byFolder, one.folder.path, () => []).push(one);
  // From the last, so that of two alternatives to each other the earlier row stays.
  for (const second of main.filter(({ ecosystem }) => ecosystem.isAlternativeTo).reverse()) {
    const { isAlternativeTo = [], brings } = second.ecosystem;
    const rivals = (byFolder.get(second.folder.path) ?? []).filter(
      (one) =>
        one !== second &&
        !unused.has(one) &&
        isAlternativeTo.some((name) => name === "*" || name === one.ecosystem.name) &&
        isRealBuild(one),
    );
    const brought = brings?.(second.folder) ?? [];
    const isSpare = (one: Subproject): boolean => brought.includes(one.ecosystem.name) || !isSetUpFor(one, machine);
    if (isRealBuild(second) && isSetUpFor(second, machine) && rivals.every(isSpare)) {
      for (const rival of rivals) unused.add(rival);
    } else if (rivals.length > 0) unused.add(second);
  }
  return unused;
}

/** Each subproject whose toolchain another build brings along, with that build. */
function broughtToolchains(main: readonly Subproject[], { disk }: Machine): [Subproject, Subproject][] {
  return main.flatMap((driver) => {
    const brought = driver.ecosystem.brings?.(driver.folder) ?? [];
    if (brought.length === 0) return [];
    return main
      .filter(
        ({ ecosystem, folder }) => brought.includes(ecosystem.name) && disk.contains(driver.folder.path, folder.path),
      )
      .map((one): [Subproject, Subproject] => [one, driver]);
  });
}

/**
 * The apps below the root that Compose builds, where the machine has a container engine and not the app's own
 * toolchain. Whoever has that toolchain may well mean to use it, and is told what is wrong with it.
 */
function containerApps(main: readonly Subproject[], root: Folder, machine: Machine): Subproject[] {
  const apps = main.filter(({ ecosystem, folder }) => !ecosystem.isAuxiliary && folder.path !== root.path);
  const built = apps.length > 0 ? composeBuildFolders(root) : new Set();
  const lacking = apps.filter((app) => built.has(app.folder.path) && !isSetUpFor(app, machine));
  return lacking.length > 0 && hasAny(["docker", "podman"], machine) ? lacking : [];
}

/** Each service's build context, and the folder of its Dockerfile. */
function composeBuildFolders(root: Folder): Set<string> {
  const [file] = root.matching(COMPOSE_FILES);
  const services = (file === undefined ? undefined : root.yaml(file, { isHint: true }))?.get("services").entries();
  return new Set(
    (services ?? []).flatMap(([, service]) => {
      const build = service.get("build");
      const context = root.at(build.text ?? build.get("context").text ?? ".");
      return [context.path, context.at(build.get("dockerfile").text ?? "Dockerfile").pathOf("..")];
    }),
  );
}

function isSetUpFor({ ecosystem: { name, mainTools }, folder }: Subproject, machine: Machine): boolean {
  if (name !== "native") return hasAny(mainTools ?? [], machine);
  const tools = [...NATIVE_TOOLS].flatMap(([file, tool]) => (folder.has(file) ? tool : []));
  return hasAny(tools.length > 0 ? tools : ["make"], machine);
}

function hasAny(tools: readonly string[], { path }: Machine): boolean {
  return tools.some((tool) => commandsOf(tool).some((command) => path.find(command)));
}
