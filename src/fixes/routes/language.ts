// Tools that npm, pipx or gem install, and those that another tool installs.
import { carrierOf } from "../../machine/catalogue.ts";
import { versionOnDisk } from "../../machine/disk-versions/index.ts";
import { inHome } from "../../machine/view.ts";
import { fromTemplate } from "../../report/shell.ts";
import { compareVersions } from "../../versions/compare.ts";
import { type Action, noLaterThan } from "../action.ts";
import { type Installer, installCommand, languageInstallers, withVersion } from "../installers.ts";
import { Offers } from "../offers.ts";
import { rootPrefix } from "../root.ts";
import { describeWanted, takes, takesAny, takesNewest, type Wanted } from "../wanted.ts";
import { installHint, type Routes, versionsToAsk, type Way } from "./route.ts";
import { packageRows, routesOf } from "./table.ts";

export const fromLanguageInstaller: Way = (tool, wanted, routes) => {
  const { flags, publishedUpTo } = routesOf(tool);
  const installer = languageInstallers().find(({ key }) => packageRows(tool, key).length > 0);
  const takesLatest = takesAny(wanted) || (publishedUpTo !== undefined && takes(wanted, publishedUpTo));
  const versions = takesLatest ? [undefined] : versionsToAsk(tool, wanted, routes);
  if (!installer || versions.length === 0) return undefined;
  if (publishedUpTo && !takesLatest && compareVersions(wanted.version ?? "", publishedUpTo) > 0) return undefined;

  // npm can replace npm, and cannot be the first one.
  const isItself = installer.key === tool;
  if (isItself && takesAny(wanted)) return undefined;
  const before = isItself ? (routes.present(tool) ?? routes.install(tool, {})) : routes.have(installer.key);
  // A whole language by hand is too much to ask for one tool, unless the project needs that language anyway.
  if (before.isByHand && !routes.planned.has(carrierOf(installer.key))) return undefined;

  const name = packageRows(tool, installer.key)[0]?.names ?? tool;
  const version = (takesNewest(wanted) ? newestThatRuns(tool, installer, wanted, routes) : undefined) ?? versions[0];
  const word = version === undefined ? name : withVersion(installer, name, version);
  const flagged = { ...installer, install: [installer.install, flags?.[installer.key]].join(" ").trim() };
  const command = word && installCommand(flagged, [word], routes.machine, writesAsRoot(installer.key, routes));
  if (!command) return undefined;
  const action: Action = {
    stage: "tools",
    hint: installHint(tool, version === undefined && wanted.isFloor ? wanted : { version }),
    command,
  };
  return { actions: [...before.actions, ...reachFolder(tool, installer, routes), action] };
};

/** Python through uv, Rust through rustup. */
export const throughOtherTool: Way = (tool, wanted, routes) => {
  const { through } = routesOf(tool);
  if (!through) return undefined;
  const before = routes.have(through.tool);
  const unnamed = takesNewest(wanted) ? (through.newest ?? through.usual) : undefined;
  const version = (wanted.isFloor ? through.newest : undefined) ?? wanted.version ?? unnamed;
  const prefix = through.writesBesideTool && writesAsRoot(through.tool, routes) ? rootPrefix(routes.machine) : "";
  const command = fromTemplate(prefix + through.command, { version });
  if (before.isByHand || !command) return undefined;
  const stage = through.writesBesideTool ? "tools" : "toolchains";
  const hint = `Install ${describeWanted(tool, wanted)} with ${through.tool}.`;
  return { actions: [...before.actions.map((action) => noLaterThan(stage, action)), { stage, hint, command }] };
};

/** Whether npm, gem or Corepack will write to a folder of root's, as they do where a distribution installed them. */
export function writesAsRoot(tool: string, routes: Routes): boolean {
  const { env, disk, path, system } = routes.machine;
  const installer = languageInstallers().find(({ key }) => key === tool);
  if (installer?.homeFolder || installer?.folderVariables?.some((name) => env.get(name))) return false;
  if (tool === "npm" && /^\s*prefix\s*=/m.test(disk.text(inHome(routes.machine, ".npmrc") ?? "") ?? "")) return false;

  const runtime = carrierOf(tool);
  const file = path.find(tool) ?? path.find(runtime);
  const coming = routes.planned.has(runtime) || !file ? routes.have(runtime) : undefined;
  if (coming) return coming.installer?.distributions !== undefined;
  // Another step switches to a version manager's copy.
  if (routes.present(runtime)?.isSwitched || file === undefined || system.os === "win32") return false;
  return (system.os === "linux" && /^\/(?:usr\/)?bin\//.test(file)) || !disk.isWritable(disk.path.dirname(file));
}

/** The newest release may not run on a distribution's old runtime. */
function newestThatRuns(tool: string, { runtime = "" }: Installer, wanted: Wanted, routes: Routes): string | undefined {
  const limits = Object.entries(routesOf(tool).newestOn ?? {});
  const version = limits.length > 0 ? versionAfterPlan(runtime, routes) : undefined;
  const line = version && limits.find(([needed]) => compareVersions(version, needed) < 0)?.[1];
  return line && takes(wanted, `${line}.99`) ? line : undefined;
}

function versionAfterPlan(tool: string, routes: Routes): string | undefined {
  const { machine } = routes;
  const { actions, installer, packageName, isSwitched } = routes.have(tool);
  if (installer && packageName) return new Offers(installer, machine).versionOf(packageName) ?? undefined;
  if (actions.length > 0 || isSwitched) return routes.planned.get(tool)?.version?.concat(".99");
  const executable = machine.resolver.tool(tool, machine.folder);
  return executable && versionOnDisk(tool, executable, machine)?.version;
}

/** pipx's folder may be off PATH, or behind the copy that is too old. */
function reachFolder(tool: string, { homeFolder, key }: Installer, { machine }: Routes): Action[] {
  const folder = homeFolder && inHome(machine, homeFolder);
  if (!folder) return [];
  const old = machine.resolver.tool(tool, machine.folder)?.found;
  const isOnPath = machine.path.folders.some(({ path }) => path === folder);
  if (old === undefined ? isOnPath : machine.disk.contains(folder, old)) return [];
  const hint = `Put ~/${homeFolder}, where ${key} installs programs, first on PATH. Add that to your shell's profile too.`;
  return [{ stage: "tools", hint, command: fromTemplate(`export PATH="$HOME/${homeFolder}:$PATH"`) }];
}
