import table from "../../../rules/installers/commands.json" with { type: "json" };
import type { ShellCommand } from "../../report/shell.ts";
import { fromTemplate } from "../../report/shell.ts";

/** A row of `rules/installers/commands.json`: how one package manager is told to do each thing, if it can. */
interface Commands {
  readonly install: string;
  /** Where there is a lockfile. */
  readonly installLocked?: string;
  /** Over an earlier install, which a plain one would trust. */
  readonly installAgain?: string;
  /** With the development dependencies, where a setting leaves them out. */
  readonly installDev?: string;
  /** Makes the environment anew. */
  readonly recreate?: string;
  /** Updates the lockfile; and does so where a setting freezes it. */
  readonly lock?: string;
  readonly lockFrozen?: string;
  /** Compiles the addons again. */
  readonly rebuild?: string;
  /** Starts a program of an installed package, and never fetches one. */
  readonly run?: string;
}

const COMMANDS: Readonly<Record<string, Commands | undefined>> = table;

/** The command for the first of `actions` that the manager has. */
export function managerCommand(
  manager: string,
  actions: readonly (keyof Commands | false | undefined)[],
  values?: Parameters<typeof fromTemplate>[1],
): ShellCommand | undefined {
  const template = actions.map((action) => action && COMMANDS[manager]?.[action]).find(Boolean);
  return template ? fromTemplate(template, values) : undefined;
}
