import table from "../../../rules/installers/commands.json" with { type: "json" };
import { firstFound } from "../../collections.ts";
import { fromTemplate, type ShellCommand } from "../../report/shell.ts";

type Table = typeof table;

/**
 * Something that a row of `rules/installers/commands.json` tells a package manager to do. `installAgain` goes over an
 * earlier install, which a plain one would trust. `lockFrozen` updates a lockfile that a setting freezes.
 * `run` starts a program of an installed package, and never fetches one.
 */
export type ManagerAction = { [Manager in keyof Table]: keyof Table[Manager] }[keyof Table];

const COMMANDS: Readonly<Record<string, Partial<Record<ManagerAction, string>> | undefined>> = table;

/** The command for an action, or for the first of several that the manager has. */
export function managerCommand(
  manager: string,
  actions: ManagerAction | readonly (ManagerAction | false | undefined)[],
  values?: Parameters<typeof fromTemplate>[1],
): ShellCommand | undefined {
  const template = firstFound([actions].flat(), (action) => (action ? COMMANDS[manager]?.[action] : undefined));
  return template === undefined ? undefined : fromTemplate(template, values);
}
