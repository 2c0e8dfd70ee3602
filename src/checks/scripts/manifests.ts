// The scripts of package.json and composer.json that an install, a build or a start runs.
import { remembered } from "../../collections.ts";
import type { Observation } from "../../ecosystems/ecosystem.ts";
import { isRecord, valueAt } from "../../formats/parsed.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { INSTALL_SCRIPTS, reachedCommands } from "../../project/package-scripts.ts";
import type { State } from "../../report/types.ts";
import { scriptsIn } from "./files.ts";
import {
  hasOnlyPython3,
  isForDeploying,
  isKnownProgram,
  isLacking,
  isNeverFromPackage,
  type SeverityOf,
  type Uses,
} from "./programs.ts";

const DEPENDENCY_KEYS = [
  "dependencies",
  "devDependencies",
  "optionalDependencies",
  "peerDependencies",
  "require",
  "require-dev",
];
/** Commands whose own commands are followed. */
const LEADS_ON = /^(?:make|(?:ba)?sh)$|\/.*\.sh$|^\.\/(?!node_modules)/;
const BUILDS_MEMBERS = /\b(?:turbo|nx|lerna|workspaces|recursive)\b| -(?:r|ws)\b/;
const SIDE_MEMBER = /(?:^|\/)(?:docs?|(?:web)?site|examples?|e2e|tests?|bench\w*|playground)(?:\/|$)/;

type Goals = readonly (readonly [names: readonly string[], state: State])[];

export function manifestUses(observation: Observation): Uses[] {
  return observation.project.subprojects.flatMap(({ ecosystem, folder, members }) => {
    if (ecosystem !== "node" && ecosystem !== "php") return [];
    const manifest = ecosystem === "node" ? "package.json" : "composer.json";
    const scriptsOf = (one: Folder): Field[] => scriptsIn(one).filter(({ file }) => file.name.endsWith(manifest));
    const own = scriptsOf(folder);
    const buildsMembers = own.some((scripts) => BUILDS_MEMBERS.test(scripts.get("build").text ?? ""));
    return [
      ...own.flatMap((scripts) => usesOf(scripts, goalsOf(scripts, ecosystem), [folder], manifest, observation)),
      ...members.flatMap((member) => {
        const isBuilt = buildsMembers && !SIDE_MEMBER.test(member.name);
        const goals: Goals = [
          [INSTALL_SCRIPTS, "WARN"],
          [isBuilt ? ["build"] : [], "WARN"],
        ];
        return scriptsOf(member).flatMap((scripts) => usesOf(scripts, goals, [member, folder], manifest, observation));
      }),
    ];
  });
}

/** Beside a `dev` script, `start` is mostly for production. Composer itself knows no build or start. */
function goalsOf(scripts: Field, ecosystem: string): Goals {
  const sure = ecosystem === "php" ? [] : scripts.get("dev").exists ? ["build"] : ["build", "start"];
  return [
    [[...INSTALL_SCRIPTS, ...sure], "BLOCKED"],
    [["build", "start", "dev"].filter((name) => !sure.includes(name)), "WARN"],
  ];
}

/** `folders`: the scripts' own, and then its workspace's root. Nothing is evaluated unless a command may be lacking. */
function usesOf(
  scripts: Field,
  goals: Goals,
  folders: readonly [Folder, ...Folder[]],
  manifest: string,
  observation: Observation,
): Uses[] {
  const [folder] = folders;
  const { machine } = observation;
  const severities = new Map<string, State | undefined>();
  const severityOf: SeverityOf = (command) =>
    remembered(severities, command, () =>
      isLacking(command, folder, machine) ? commandSeverity(command, folders, manifest) : undefined,
    );
  const isWorthALook = (command: string): boolean =>
    LEADS_ON.test(command) ||
    severityOf(command) !== undefined ||
    (command === "python" && hasOnlyPython3(folder, machine));
  return goals.flatMap(([names, state]) => {
    if (!reachedCommands(scripts, names).some(({ words }) => isWorthALook(programOf(words)))) return [];
    const { packageScriptUses }: typeof import("./runners.ts") = require("./runners.ts");
    return packageScriptUses(scripts, names, { folder, severityOf, state }, observation);
  });
}

/** The one that is run, or looked for. */
function programOf([command = "", ...args]: readonly string[]): string {
  return /^(?:command|which|type|hash)$/.test(command) ? (args.find((word) => !word.startsWith("-")) ?? "") : command;
}

/** Until the packages are installed, any of them may bring a command of any name. */
function commandSeverity(command: string, folders: readonly Folder[], manifest: string): State | undefined {
  const isNode = manifest === "package.json";
  const isBun = folders.some((folder) => folder.matching(["bun.lock", "bun.lockb"]).length > 0);
  // The ecosystem asks for its own runtime, and Bun answers to the names of the others.
  if (command === (isNode ? "node" : "php") || (isBun && /^(?:npm|pnpm|yarn)$/.test(command))) return undefined;
  const packages = folders
    .flatMap((folder) => dependencyNames(folder.json(manifest, { isHint: true })?.value))
    .filter((name) => isNode || name.includes("/"));
  const store = isNode ? "node_modules" : "vendor";
  const isInstalled = (path: string): boolean => folders.some((folder) => folder.hasFolder(`${store}/${path}`));
  const isSettled = packages.length === 0 || (isInstalled(isNode ? ".bin" : "bin") && packages.every(isInstalled));
  const isNamedLike = (name: string): boolean => {
    const bare = name.replace(/^@.*\/|^node-|-(?:bin|cli|static|npm)$/g, "");
    return bare === command || (!isSettled && !isNeverFromPackage(command) && name.includes(command));
  };
  if (packages.some(isNamedLike)) return undefined;
  if (!isKnownProgram(command)) return isSettled ? "WARN" : undefined;
  return !isForDeploying(command) && (isSettled || isNeverFromPackage(command)) ? "BLOCKED" : "WARN";
}

function dependencyNames(manifest: unknown): string[] {
  return DEPENDENCY_KEYS.flatMap((key) => {
    const table = valueAt(manifest, key);
    return isRecord(table) ? Object.keys(table) : [];
  });
}
