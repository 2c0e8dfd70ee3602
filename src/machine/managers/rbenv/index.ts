import { firstFound } from "../../../collections.ts";
import { commandsOf } from "../../catalogue.ts";
import { interpreterOf } from "../../shebang.ts";
import { firstFolder, inHome, type MachineView } from "../../view.ts";
import type { Finder, Manager, Shim } from "../manager.ts";
import { shimFoldersOnPath, shimText } from "../shims.ts";
import { DIALECTS, type Dialect, WINDOWS_DIALECTS } from "./dialects.ts";

/** rbenv, and the managers that were modelled on it. */
export const RBENV_FAMILY: readonly Finder[] = DIALECTS.map((usual) => ({
  tool: usual.tool,
  mayOwn: usual.hasShimInBin ? ({ command }) => command === usual.tool : mayBeShim,
  find(machine, here) {
    const dialect = machine.system.os === "win32" ? WINDOWS_DIALECTS.find(({ name }) => name === usual.name) : usual;
    return dialect && find(dialect, machine, here);
  },
}));

/** The folder may go by another name through a link, but a shim is a shell script all the same. */
function mayBeShim({ path, realPath }: Shim, { disk, system }: MachineView): boolean {
  if (system.os === "win32" || `${path} ${realPath}`.includes("/shims/")) return true;
  const named = interpreterOf(disk, realPath);
  return named !== undefined && ("path" in named ? named.path : named.command).endsWith("sh");
}

function find(dialect: Dialect, machine: MachineView, here: string): Manager | undefined {
  const { disk, env, path } = machine;
  const { name, rootVariable = `${name.toUpperCase()}_ROOT`, homes = [] } = dialect;
  const program = dialect.hasShimInBin ? path.find(name) : undefined;
  const programFolder = program && disk.path.dirname(disk.realPath(program) ?? program);
  const root = firstFolder(
    machine,
    rootInShims(dialect, rootVariable, machine),
    env.get(rootVariable),
    ...[...homes, `.${name}`, `.anyenv/envs/${name}`].map((home) => inHome(machine, home)),
    programFolder && disk.path.dirname(programFolder),
  );
  if (root === undefined) return undefined;
  const shims = programFolder ?? disk.path.join(root, dialect.hasShimInBin ? "bin" : "shims");
  const { RbenvLike }: typeof import("./manager.ts") = require("./manager.ts");
  return new RbenvLike(dialect, machine, { root, shims, here });
}

/** A shim sets the root itself, whatever the variable says. */
function rootInShims({ tool }: Dialect, variable: string, machine: MachineView): string | undefined {
  const assignment = new RegExp(`^export ${variable}="([^"\\n]+)"`, "m");
  const shims = shimFoldersOnPath(machine).flatMap((folder) =>
    commandsOf(tool).flatMap((command) => machine.path.findIn(folder, command) ?? []),
  );
  return firstFound(shims, (shim) => assignment.exec(shimText(machine, shim))?.[1]);
}
