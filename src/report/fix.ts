import type { GrammarName } from "../versions/index.ts";
import type { Setting } from "./setting.ts";
import type { ShellCommand } from "./shell.ts";
import { inFolder } from "./shell.ts";
import type { Subject } from "./subject.ts";

/** The order of the plan: each stage may rely on those before it. */
export const STAGES = [
  "settings",
  "system-packages",
  "toolchains",
  "tools",
  "checkout",
  "dependencies",
  "after-install",
  "services",
] as const;

export type Stage = (typeof STAGES)[number];

export interface InstallFix {
  readonly do: "install";
  readonly subject: Subject;
  /** A piece of the tool that distributions package apart, by its key in the catalogue: Python's `venv`, PHP's `dom`. */
  readonly component?: string;
  /** The version to ask for where the installer has a choice. It may be partial. */
  readonly version?: string;
  /** Whether that is only the oldest version that would do. */
  readonly isFloor?: boolean;
  /** What is installed must lie in each of these. */
  readonly ranges?: readonly { readonly grammar: GrammarName; readonly range: string }[];
}

/** What mends a finding. `src/fixes` turns it into words and commands for this machine. */
export type Fix =
  | InstallFix
  | { readonly do: "set"; readonly name: string; readonly value: string }
  | { readonly do: "unset"; readonly settings: readonly Setting[] }
  /** `tool` is the command's program, where the build does not need it. The plan installs that first. */
  | { readonly do: "run"; readonly command: ShellCommand; readonly stage: Stage; readonly tool?: string }
  /** The command only shows more, so it is no step of the plan. */
  | { readonly do: "inspect"; readonly command: ShellCommand };

/** Advice that replaces the usual one. Without a hint, the fix's own or the rule's stands. */
export interface Remedy {
  readonly hint?: string;
  readonly fix?: Fix;
}

export function install(subject: Subject, version?: string): Fix {
  return { do: "install", subject, version };
}

/** `version` is that of the tool which is installed, if one is. */
export function installComponent(tool: string, component: string, version?: string): Fix {
  return { do: "install", subject: { kind: "tool", name: tool }, component, version };
}

export function setVariable(name: string, value: string): Fix {
  return { do: "set", name, value };
}

export function unset(...settings: Setting[]): Fix {
  return { do: "unset", settings };
}

/** For a command of the project's own tools. To install anything else, use `install`. */
export function run(command: ShellCommand | undefined, stage: Stage = "dependencies", tool?: string): Fix | undefined {
  return command && { do: "run", command, stage, tool };
}

export function inspect(command: ShellCommand | undefined): Fix | undefined {
  return command && { do: "inspect", command };
}

/** `command` is typed in `folder`, which is named from the project's root. */
export function runIn(folder: { name: string }, command: ShellCommand | undefined, stage?: Stage): Fix | undefined {
  return run(inFolder(folder.name, command), stage);
}
