import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { matchesGlob } from "../../project/glob.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import { INSTALL_SCRIPTS, reachedCommands } from "../../project/package-scripts.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Evidence, State } from "../../report/types.ts";
import { taskLines } from "./started-scripts.ts";

/** How much the build depends on a submodule, and the line that shows it. */
export interface Use {
  readonly state: State;
  readonly evidence?: Evidence;
  /** Only something that no install or build runs names it. */
  readonly isTaskOnly?: boolean;
}

const EVALUATED = ["CMakeLists.txt", "meson.build"];
const BUILD_FILES = [
  ...[...EVALUATED, "Makefile", "Makefile.am", "configure.ac", "binding.gyp", "package.json"],
  ...["Cargo.toml", "build.rs", "go.mod", "go.work", "pyproject.toml", "setup.py", "requirements.txt", "Gemfile"],
  ...[
    "composer.json",
    "pom.xml",
    "settings.gradle",
    "settings.gradle.kts",
    "*.sln",
    "*.csproj",
    "*compose.yaml",
    "*compose.yml",
  ],
];
const SIDE_FOLDER =
  /(?:^|[/_.-])(?:docs?|documentation|(?:web)?site|wiki|(?:google|g)?test(?:s|ing|data|suite)?|fixtures|examples?|samples?|bench(?:marks?)?|fuzz)(?:$|[/_.-])/i;
const FETCHES_THEM = /submodule["', ]{1,4}(?:update|init)/;
/** A line that leaves the folder out of something, or looks whether it is there. */
const NO_USE = /exclude|ignore|EXISTS|wildcard|"!|^\/\/|clean|\brm /i;
const BUILD_SCRIPTS = [...INSTALL_SCRIPTS, "build", "compile", "start", "dev"];
/** Where a manifest says what to install or build. The rest, such as a linter's settings, may name any folder. */
const BUILD_KEY = /^(?:\w*dependencies|workspaces|resolutions|overrides|pnpm|repositories|autoload)$/i;

/** Looks in the build files of each main subproject, and of each folder on the way down to the submodule. */
export function findUse(top: Folder, submodule: Folder, { machine: { disk }, project }: Observation): Use {
  const pathFrom = (folder: Folder): string => disk.path.relative(folder.path, submodule.path).replaceAll("\\", "/");
  const isSide = SIDE_FOLDER.test(pathFrom(top));
  const above = disk
    .ancestors(submodule.path)
    .slice(1)
    .filter((path) => disk.contains(top.path, path));
  const paths = new Set([...above.reverse(), ...project.subprojects.map(({ folder }) => folder.path)]);
  const folders = [...paths].map((path) => top.at(path));
  let ofTask: Use | undefined;
  for (const folder of folders) {
    for (const name of folder.matching(BUILD_FILES)) {
      const file = folder.text(name, { isHint: true });
      const use = file && useIn(folder, name, file, pathFrom(folder), isSide);
      if (use && FETCHES_THEM.test(file.text)) return { ...use, state: "INFO" };
      if (use?.isTaskOnly) ofTask ??= use;
      else if (use) return use;
    }
  }
  if (ofTask) return ofTask;
  const isUnused = isSide || folders.some((folder) => isLeftOutOfCrate(folder, pathFrom(folder)));
  return { state: isUnused ? "INFO" : "WARN" };
}

function useIn(folder: Folder, name: string, file: TextFile, path: string, isSide: boolean): Use | undefined {
  const lines = file.lines().filter(({ text }) => mentions(text.replaceAll("\\", "/"), path) && !NO_USE.test(text));
  if (lines.length === 0) return undefined;
  // Whether the default build reaches that line is for the build's evaluator to say.
  if (EVALUATED.includes(name)) return { state: "INFO", evidence: file.evidence(lines[0]?.number, path) };
  const ofTasks = name === "Makefile" ? taskLines(folder) : undefined;
  const manifest = name.endsWith(".json") ? folder.json(name, { isHint: true }) : undefined;
  const built = manifest && !isBuiltWith(manifest, path) ? [] : lines.filter(({ number }) => !ofTasks?.has(number));
  const conditional = ofTasks && makefileIn(folder)?.conditionalLines;
  const sure = built.find(({ number }) => !conditional?.has(number));
  const line = sure ?? built[0];
  const evidence = file.evidence((line ?? lines[0])?.number, path);
  if (!line) return { state: "INFO", evidence, isTaskOnly: true };
  // Compose mounts an empty folder without a word. It judges its build contexts by itself.
  const state = !sure || /compose\.ya?ml$/.test(name) ? "WARN" : "BLOCKED";
  return { state: isSide ? "INFO" : state, evidence };
}

/** Whether a package.json or composer.json names the path in what is installed, or in a script that a build reaches. */
function isBuiltWith(manifest: Field, path: string): boolean {
  const commands = reachedCommands(manifest.get("scripts"), BUILD_SCRIPTS);
  const installed = manifest.entries().filter(([key]) => BUILD_KEY.test(key));
  const texts = [
    ...commands.map(({ script }) => script.text ?? ""),
    ...installed.map(([, { value }]) => JSON.stringify(value)),
  ];
  return texts.some((text) => text.includes(path));
}

/** A published crate builds without what its manifest excludes. */
function isLeftOutOfCrate(folder: Folder, path: string): boolean {
  const patterns = folder.toml("Cargo.toml", { isHint: true })?.get("package", "exclude").texts() ?? [];
  return patterns.some((pattern) => matchesGlob(`${pattern.replace(/^\/|\/$/g, "")}/**`, `${path}/file`));
}

/** A bare word could be anything, so it must stand as a path does. */
function mentions(line: string, path: string): boolean {
  const at = line.indexOf(path);
  const [before, after] = [line.slice(0, at), line.charAt(at + path.length)];
  if (at === -1 || /[\w-]/.test(before.slice(-1) + after)) return false;
  return (
    path.includes("/") ||
    after === "/" ||
    /(?:[.}]\/|subdir(?:ectory)? ?\( ?['"]?|path ?= ?"|file:|-C |<module>)$/.test(before.slice(-20))
  );
}
