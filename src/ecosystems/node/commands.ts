import { type Fix, runIn, type Stage } from "../../report/fix.ts";
import { andThen, type ShellCommand, sh } from "../../report/shell.ts";
import { type ManagerAction, managerCommand } from "../shared/commands.ts";
import type { App } from "./app.ts";

/** Installs what is locked. */
export function restoreCommand({ manager, lockfile, install }: App): ShellCommand | undefined {
  return managerCommand(manager.flavour, [lockfile && "installLocked", install && "installAgain", "install"]);
}

/** Installs as if nothing were there. */
export function reinstallCommand({ manager: { flavour }, lockfile, machine }: App): ShellCommand | undefined {
  const remove = machine.system.os === "win32" ? undefined : sh`rm -rf node_modules`;
  return managerCommand(flavour, [lockfile && "installLocked"]) ?? andThen(remove, managerCommand(flavour, "install"));
}

export function rebuildCommand(app: App): ShellCommand | undefined {
  return managerCommand(app.manager.flavour, "rebuild") ?? reinstallCommand(app);
}

/** None where the project's manager has no such command. */
export function managerFix({ folder, manager }: App, action: ManagerAction, stage?: Stage): Fix | undefined {
  return runIn(folder, managerCommand(manager.flavour, action), stage);
}
