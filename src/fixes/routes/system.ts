import { carrierOf, commandsOf } from "../../machine/catalogue.ts";
import { comesWithCommandLineTools } from "../../machine/macos/stubs.ts";
import { fromTemplate, sh } from "../../report/shell.ts";
import { libraryBy } from "../../report/subject.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Action } from "../action.ts";
import { type Installer, withVersion } from "../installers.ts";
import { Offers } from "../offers.ts";
import { commandPackages } from "../search.ts";
import { takes, takesAny, takesNewest, type Wanted } from "../wanted.ts";
import { installHint, type Route, type Routes, type Way } from "./route.ts";
import { type PackageChoice, type PackageRow, packageChoices, packageRows, routesOf } from "./table.ts";

export const fromCommandLineTools: Way = (tool, wanted, { machine: { system, path } }) => {
  if (system.os !== "darwin" || !takesAny(wanted)) return undefined;
  const isStub = commandsOf(tool).some((command) => comesWithCommandLineTools(command) && path.stubFor(command));
  const hint = "Install Apple's command line tools, and wait for their window to finish.";
  const action: Action = { stage: "system-packages", hint, command: sh`xcode-select --install` };
  return isStub || tool === "cc" ? { actions: [action] } : undefined;
};

export const fromSystem: Way = (tool, wanted, routes) => {
  const displaced = displacedRoute(tool, routes);
  if (displaced) return takesNewest(wanted) ? displaced : undefined;
  const runtime = routesOf(tool).runsOn ?? carrierOf(tool);
  const before = runtime === tool ? undefined : routes.have(runtime);
  for (const installer of routes.installers) {
    // A distribution's npm would bring the distribution's node.
    if (before && installer.distributions && before.installer !== installer) continue;
    const offers = new Offers(installer, routes.machine);
    // Of the release lines that will do, the oldest is nearest to what the project asks for.
    const order = takesAny(wanted) ? "newest" : "oldest";
    for (const choice of packageChoices(systemRows(tool, installer, routes), offers, order)) {
      const route = fromPackage(tool, wanted, choice, offers, routes);
      if (route) return { ...route, actions: [...(before?.actions ?? []), ...route.actions] };
    }
  }
  return undefined;
};

/** apt refuses rustc together with rustup, and removes one that is there. So a plan with rustup takes Rust from it. */
export function displacedRoute(tool: string, routes: Routes): Route | undefined {
  const rival = [...routes.planned.keys()].find((one) => routesOf(one).displaces?.tool === tool);
  if (rival === undefined) return undefined;
  const { actions, installer } = routes.have(rival);
  const command = fromTemplate(routesOf(rival).displaces?.restore ?? "");
  const hint = `Install ${tool} with ${rival}, as their packages exclude each other.`;
  return installer?.distributions && { actions: [...actions, { stage: "toolchains", hint, command }] };
}

/** The newest version of a tool that the distribution has. */
export function newestOffer(tool: string, routes: Routes): string | undefined {
  const installer = routes.installers.find(({ distributions }) => distributions);
  if (!installer) return undefined;
  const offers = new Offers(installer, routes.machine);
  return [...packageChoices(systemRows(tool, installer, routes), offers, "oldest")]
    .flatMap(({ names: [name = ""] }) => offers.versionOf(name) ?? [])
    .sort(compareVersions)
    .at(-1);
}

/** A program such as sdl-config, which has no row of its own, comes with its library's development files. */
function systemRows(tool: string, installer: Installer, { machine }: Routes): readonly PackageRow[] {
  const rows = packageRows(tool, installer.key);
  const library = /^(.+)[-_]config$/.exec(tool)?.[1];
  if (rows.length > 0 || library === undefined) return rows;
  const { libraryPackages }: typeof import("../libraries.ts") = require("../libraries.ts");
  const names =
    commandPackages(tool, installer, machine)[0] ?? libraryPackages(libraryBy("name", library), installer, machine)[0];
  return names === undefined ? [] : [{ names }];
}

function fromPackage(
  tool: string,
  wanted: Wanted,
  { names, use, isVersioned }: PackageChoice,
  offers: Offers,
  routes: Routes,
): Route | undefined {
  const { installer } = offers;
  const [packageName = ""] = names;
  const present = routes.present(tool);
  // A copy from elsewhere would stay ahead of it on PATH.
  if (present && present.installer !== installer && installer.distributions && !use) return undefined;

  function routeWith(packages: readonly string[], hint: string, line?: string): Route {
    const install: Action = { stage: "system-packages", hint, packages: { installer, names: packages } };
    const activate: Action = { stage: "toolchains", hint: `Use that ${tool} in this shell.`, command: use };
    return { actions: use ? [install, activate] : [install], installer, packageName, line };
  }
  const hint = installHint(tool, wanted);
  if (takesAny(wanted) && !isVersioned) return routeWith(names, installHint(tool, {}));

  const offered = offers.versionOf(packageName);
  if (offered && takes(wanted, offered))
    return routeWith(names, `Install ${tool} ${offered}.`, isVersioned ? offered : undefined);
  if (offered === undefined && takesNewest(wanted)) {
    if (installer.isRolling && (!present || present.installer === installer)) return routeWith(names, hint);
    if (!present)
      return routeWith(
        names,
        `${hint} We cannot tell which ${tool} ${installer.key} has: run devrepro again afterwards.`,
      );
  }
  const pinned = pinnedPackage(installer, packageName, wanted, routes);
  return pinned === undefined ? undefined : routeWith([pinned], hint);
}

function pinnedPackage(
  installer: Installer,
  name: string,
  { version }: Wanted,
  { machine }: Routes,
): string | undefined {
  // A version forced on conda's base environment can take conda's own Python down with it.
  const isBase = machine.env.get("CONDA_DEFAULT_ENV") === "base";
  return version === undefined || isBase ? undefined : withVersion(installer, name, version);
}
