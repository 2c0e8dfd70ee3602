import type { ShellCommand } from "../../report/shell.ts";
import { andThen, sh } from "../../report/shell.ts";
import { managerCommand } from "../shared/commands.ts";
import type { App } from "./app.ts";

/** Installs what is locked. */
export function restoreCommand({ manager, lockfile, install }: App): ShellCommand | undefined {
  return managerCommand(manager.flavour, [lockfile && "installLocked", install && "installAgain", "install"]);
}

/** Installs as if nothing were there. */
export function reinstallCommand({ manager: { flavour }, lockfile, system }: App): ShellCommand | undefined {
  const afresh =
    system.os === "win32" ? undefined : andThen(sh`rm -rf node_modules`, managerCommand(flavour, ["install"]));
  return managerCommand(flavour, [lockfile && "installLocked"]) ?? afresh;
}

export function rebuildCommand(app: App): ShellCommand | undefined {
  return managerCommand(app.manager.flavour, ["rebuild"]) ?? reinstallCommand(app);
}
