import type { MainSubproject, Observation } from "../../ecosystems/ecosystem.ts";
import type { Machine } from "../../machine/machine.ts";
import { isWsl } from "../../machine/platform.ts";
import { isWindowsTool, onWindowsDrive } from "../../machine/wsl.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";

/** Each ecosystem's runtime, and then the tools that start it. Maven's and Gradle's scripts run well from any drive. */
const TOOLS = new Map([
  ["python", ["python"]],
  ["ruby", ["ruby", "bundler"]],
  ["php", ["php", "composer"]],
  ["go", ["go"]],
  ["rust", ["cargo"]],
]);
const NODE_MANAGERS = new Map([
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
]);
const UNDER_WSL = systemEvidence("this is Linux under WSL");

export interface WslFacts {
  readonly ofWindows?: readonly { readonly name: string; readonly path: string }[];
  readonly windowsDrive?: { readonly mount: string; readonly hasNode: boolean };
}

export function observeWsl({ machine, project }: Observation): WslFacts {
  const builds = project.subprojects.filter(({ isAuxiliary }) => !isAuxiliary);
  if (builds.length === 0 || !isWsl(machine)) return {};
  const { path } = project.root;
  const rest = onWindowsDrive(path, machine);
  const hasNode = builds.some(({ ecosystem }) => ecosystem === "node");
  return {
    ofWindows: [
      ...builds.flatMap((subproject) => firstOfWindows(toolsOf(subproject), subproject.folder.path, machine)),
      ...(project.repository ? firstOfWindows(["git"], path, machine) : []),
    ],
    windowsDrive: rest === undefined ? undefined : { mount: path.slice(0, path.length - rest.length), hasNode },
  };
}

function toolsOf({ ecosystem, folder }: MainSubproject): readonly string[] {
  if (ecosystem !== "node") return TOOLS.get(ecosystem) ?? [];
  return ["node", [...NODE_MANAGERS].find(([lockfile]) => folder.has(lockfile))?.[1] ?? "npm"];
}

/** One at most: installing a runtime that is missing, or is Windows', brings the rest. */
function firstOfWindows(
  names: readonly string[],
  folder: string,
  machine: Machine,
): NonNullable<WslFacts["ofWindows"]> {
  for (const name of names) {
    const tool = machine.resolver.tool(name, folder);
    if (!tool) break;
    if (!tool.isPickedByProject && isWindowsTool(tool.realPath, machine)) return [{ name, path: tool.found }];
  }
  return [];
}

export function windowsTools({ ofWindows = [] }: WslFacts): Finding[] {
  return ofWindows.map(({ name, path }) =>
    finding("platform/windows-tool-in-wsl", {
      component: name,
      summary: `${name} is the one installed for Windows (${path}), and not one for Linux.`,
      evidence: [fileEvidence(path), UNDER_WSL],
      hint: `Install ${name} inside WSL, and open a new shell.`,
    }),
  );
}

export function projectOnWindowsDrive({ windowsDrive }: WslFacts): Finding | undefined {
  if (!windowsDrive) return undefined;
  return finding("platform/project-on-windows-drive", {
    state: windowsDrive.hasNode ? "WARN" : undefined,
    component: "wsl",
    summary: `The project lies on a Windows drive (${windowsDrive.mount}), and is built from WSL.`,
    evidence: [systemEvidence("a drive of Windows", windowsDrive.mount), UNDER_WSL],
  });
}
