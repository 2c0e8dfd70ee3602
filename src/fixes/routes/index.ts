import { firstFound, remembered, unique } from "../../collections.ts";
import { carrierOf } from "../../machine/catalogue.ts";
import type { Machine } from "../../machine/machine.ts";
import { distributionOf } from "../distribution.ts";
import { type Installer, languageInstallers, systemInstallers } from "../installers.ts";
import { Offers } from "../offers.ts";
import { commandAction } from "../search.ts";
import { describeWanted, takes, takesAny, takesNewest, type Wanted } from "../wanted.ts";
import { fromLanguageInstaller, throughOtherTool } from "./language.ts";
import { installHint, type Route, type Routes, versionsToAsk, type Way } from "./route.ts";
import { fromCommandLineTools, fromSystem, newestOffer } from "./system.ts";
import { packageRows, routesOf } from "./table.ts";

/** In order of preference. */
const WAYS: readonly Way[] = [
  withCarrier,
  fromCommandLineTools,
  fromVersionManager,
  fromSystem,
  fromLanguageInstaller,
  throughOtherTool,
];

/** Finds the way to each tool. What one step of the plan brings counts as present for the others. */
export class ToolRoutes implements Routes {
  readonly machine: Machine;
  readonly installers: readonly Installer[];
  readonly planned: ReadonlyMap<string, Wanted>;
  readonly #switched: ReadonlySet<string>;
  readonly #routes = new Map<string, Route>();

  /** `switched` are the tools that the plan makes active with a command of their own. */
  constructor(machine: Machine, planned: ReadonlyMap<string, Wanted>, switched: ReadonlySet<string>) {
    this.machine = machine;
    this.installers = systemInstallers(machine);
    this.planned = planned;
    this.#switched = switched;
  }

  have(tool: string): Route {
    const planned = this.planned.get(tool);
    return planned ? this.install(tool, planned) : (this.present(tool) ?? this.install(tool, {}));
  }

  present(tool: string): Route | undefined {
    if (this.#switched.has(tool) && !this.planned.has(tool)) return { actions: [], isSwitched: true };
    const { homeVariable, isNoLongerCarried } = routesOf(tool);
    // Corepack goes with the node that the plan replaces, and the new one may have none.
    if (isNoLongerCarried && this.#isReplaced(carrierOf(tool))) return undefined;
    const home = homeVariable && this.machine.env.get(homeVariable);
    // No installer changes that variable, so the new copy has to be switched to.
    if (home && this.machine.disk.isFolder(home)) return { actions: [] };
    const file = this.machine.resolver.tool(tool, this.machine.folder)?.realPath;
    if (file === undefined) return undefined;
    const owns = ({ key, distributions }: Installer): boolean =>
      distributions ? /^\/(?:usr\/(?!local\/)|s?bin\/)/.test(file) : key === "brew" && file.includes("/Cellar/");
    return { actions: [], installer: this.installers.find(owns) };
  }

  install(tool: string, wanted: Wanted): Route {
    return remembered(this.#routes, JSON.stringify([tool, takesAny(wanted) || wanted]), () => {
      const route = firstFound(WAYS, (way) => way(tool, wanted, this)) ?? byHand(tool, wanted, this);
      const { runsOn } = routesOf(tool);
      if (runsOn === undefined || !this.planned.has(runsOn)) return route;
      return { ...route, actions: unique([...this.have(runsOn).actions, ...route.actions]) };
    });
  }

  #isReplaced(tool: string): boolean {
    return this.planned.has(tool) || this.#switched.has(tool);
  }
}

/** npm comes with node, but for the distributions that package it apart. */
function withCarrier(tool: string, wanted: Wanted, routes: Routes): Route | undefined {
  const willDo = takesAny(wanted) || (takesNewest(wanted) && !routes.present(tool));
  if (carrierOf(tool) === tool || !willDo || routesOf(tool).isNoLongerCarried) return undefined;
  const carrier = routes.have(carrierOf(tool));
  const { actions, installer, packageName = "", isSwitched } = carrier;
  if (actions.length === 0) return isSwitched ? carrier : undefined;
  const isApart = installer !== undefined && packageRows(tool, installer.key).length > 0;
  // NodeSource's nodejs holds npm, and conflicts with Debian's.
  return isApart && !new Offers(installer, routes.machine).isFromAddedSource(packageName) ? undefined : carrier;
}

/** First one that already holds some version of the tool. */
function fromVersionManager(tool: string, wanted: Wanted, routes: Routes): Route | undefined {
  const all = routes.machine.resolver.managers.all();
  const managers = [...all.filter((manager) => manager.installs(tool).length > 0), ...all];
  const command = versionsToAsk(tool, wanted, routes)
    .flatMap((version) => managers.map((manager) => manager.installCommand(tool, version)))
    .find(Boolean);
  const runsOnLanguage = languageInstallers().some(({ key }) => packageRows(tool, key).length > 0);
  const stage = runsOnLanguage ? "tools" : "toolchains";
  return command && { actions: [{ stage, hint: installHint(tool, wanted), command }] };
}

/** The maker's site is named, and never fetched: a download piped into a shell is not ours to advise. */
function byHand(tool: string, wanted: Wanted, routes: Routes): Route {
  const { maker } = routesOf(tool);
  if (!maker && takesAny(wanted)) {
    const action = commandAction(tool, routes.machine);
    return { actions: [action], isByHand: !action.packages };
  }
  const offered = takesAny(wanted) ? undefined : newestOffer(tool, routes);
  const isUnfit = offered !== undefined && !takes(wanted, offered);
  const why = isUnfit ? ` ${distributionOf(routes.machine).title} has ${offered}, which will not do.` : "";
  const hint = `Install ${describeWanted(tool === "cc" ? "a C and C++ compiler" : tool, wanted)}${maker ? ` from ${maker}` : ""}.${why}`;
  return { actions: [{ stage: "toolchains", hint, isGeneric: !maker && !isUnfit }], isByHand: true };
}
