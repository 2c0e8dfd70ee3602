import { remembered, unique } from "../collections.ts";
import { carrierOf, toolName } from "../machine/catalogue.ts";
import type { Machine } from "../machine/machine.ts";
import type { Finding } from "../report/finding.ts";
import type { InstallFix, Stage } from "../report/fix.ts";
import type { CompilerSubject } from "../report/subject.ts";
import { counted, listed } from "../report/words.ts";
import { type Action, noLaterThan } from "./action.ts";
import { distributionOf } from "./distribution.ts";
import { installCommand, lacksRoot } from "./installers.ts";
import { Offers } from "./offers.ts";
import { AS_ROOT_HINT } from "./root.ts";
import { ToolRoutes } from "./routes/index.ts";
import { writesAsRoot } from "./routes/language.ts";
import { displacedRoute } from "./routes/system.ts";
import { componentPackages, routesOf } from "./routes/table.ts";
import { searchAction } from "./search.ts";
import { allOf, takes, takesAny, type Wanted } from "./wanted.ts";

const COMPILER_TOOLS = { c: "cc", "c++": "cc", fortran: "gfortran", cuda: "nvcc" };

/** Turns the installs that a set of findings calls for into actions that agree with each other. */
export class Installs {
  readonly #machine: Machine;
  readonly #routes: ToolRoutes;
  readonly #planned = new Map<string, Wanted>();
  /** By tool. */
  readonly #components = new Map<string, string[]>();

  constructor(findings: readonly Pick<Finding, "fix" | "component">[], machine: Machine) {
    this.#machine = machine;
    const switched = new Set<string>();
    for (const { fix, component } of findings) {
      if (fix?.do === "run" && fix.stage === "toolchains") switched.add(component);
      if (fix?.do !== "install" || fix.subject.kind !== "tool") continue;
      const tool = toolToInstall(fix.subject.name);
      if (fix.component !== undefined) {
        remembered(this.#components, tool, () => []).push(fix.component);
        continue;
      }
      const earlier = this.#planned.get(tool);
      // Sibling apps may each want their own version. The first, which is the worst off, is then the one to build on.
      if (!earlier || agree(earlier, fix)) this.#planned.set(tool, allOf(earlier ? [earlier, fix] : [fix]));
    }
    this.#routes = new ToolRoutes(machine, this.#planned, switched);
  }

  actionsFor(fix: InstallFix): readonly Action[] {
    const { subject, component } = fix;
    if (subject.kind === "path") return [{ stage: "toolchains", hint: `Install ${subject.name}.`, isGeneric: true }];
    if (subject.kind === "service") {
      const { serviceActions }: typeof import("./services.ts") = require("./services.ts");
      return serviceActions(subject, this.#routes.installers, this.#machine);
    }
    if (subject.kind === "locale") {
      const { localeActions }: typeof import("./locales.ts") = require("./locales.ts");
      return localeActions(subject, this.#routes.installers, this.#machine);
    }
    if (subject.kind === "library") {
      const { libraryAction }: typeof import("./libraries.ts") = require("./libraries.ts");
      return [libraryAction(subject, this.#routes.installers, this.#machine)];
    }
    if (subject.kind === "compiler") return this.#routes.install(this.#compilerTool(subject), {}).actions;
    const tool = toolToInstall(subject.name);
    if (component !== undefined) return this.#component(tool, component, fix.version);
    const displaced = routesOf(tool).displaces?.tool;
    const restored = displaced && this.#routes.present(displaced)?.installer && displacedRoute(displaced, this.#routes);
    if (restored) return restored.actions;
    const planned = this.#planned.get(tool);
    return this.#routes.install(tool, planned && agree(planned, fix) ? planned : fix).actions;
  }

  /** Gives each action with packages the command that installs all of that installer's. */
  merged<T extends Action>(actions: readonly T[]): T[] {
    return actions.map((action) => {
      const installer = action.packages?.installer;
      if (!installer) return action;
      const same = actions.filter(({ packages }) => packages?.installer.key === installer.key);
      const names = unique(same.flatMap(({ packages }) => packages?.names ?? [])).sort();
      const hints = unique(same.map(({ hint = "" }) => hint));
      // What follows a hint's first sentence is a caveat.
      const caveats = hints.flatMap((hint) => hint.split(/(?<=\.) (?=[A-Z])/).slice(1));
      const hint = [
        ...(hints.length === 1 ? hints : [`Install ${counted(names.length, "system package")}.`, ...caveats]),
        ...(lacksRoot(installer, this.#machine) ? [AS_ROOT_HINT] : []),
      ];
      return { ...action, hint: hint.join(" "), command: installCommand(installer, names, this.#machine) };
    });
  }

  /** What it takes to run npm, gem or Corepack at a stage, to install something for the whole machine. */
  toRun(installer: string, stage: Stage): { before: Action[]; needsRoot: boolean } {
    const { actions, isByHand } = this.#routes.have(installer);
    const before = isByHand ? [] : actions.map((action) => noLaterThan(stage, action));
    return { before, needsRoot: writesAsRoot(installer, this.#routes) };
  }

  #compilerTool({ language, commands = [] }: CompilerSubject): string {
    const [first] = commands;
    if (first !== undefined && !commands.some((command) => /^(?:g?cc|[cg]\+\+|gfortran)$/.test(command)))
      return toolName(first);
    const usual = COMPILER_TOOLS[language];
    if (usual !== "cc" || this.#machine.system.os !== "win32") return usual;
    return first === undefined ? "msvc" : "gcc";
  }

  #component(tool: string, component: string, installedVersion: string | undefined): readonly Action[] {
    const { actions, installer, line } = this.#routes.have(tool);
    const isComing = actions.length > 0;
    const names = installer && componentPackages(tool, component, installer.key, isComing ? line : installedVersion);
    const what = `${component} for ${tool}`;
    if (installer && names?.length) {
      const offers = new Offers(installer, this.#machine);
      // The table of releases knows a component by its name without a version.
      const lacking = componentPackages(tool, component, installer.key, undefined)?.find((name) => !offers.has(name));
      if (lacking === undefined)
        return [...actions, { stage: "system-packages", hint: `Install ${what}.`, packages: { installer, names } }];
      const { title } = distributionOf(this.#machine);
      const hint = `Build ${what} from its source, once ${tool} is there. We know of no ${lacking} for ${title}.`;
      return [...actions, { stage: "tools", hint }];
    }
    if (isComing && (names || !routesOf(tool).hasOptionalComponents)) return actions;
    if (installer && !names) return [...actions, searchAction(`${tool}-${component}`, this.#machine)];
    // Where no installer has any of them, they are one step.
    const together = installer ? [] : (this.#components.get(tool) ?? []);
    const all = listed(unique([...together, component]), Infinity);
    const hint = isComing
      ? `Make sure that the new ${tool} has ${all}.`
      : `Add ${all} for ${tool}, in the way that this ${tool} was installed.`;
    return [...actions, { stage: "tools", hint, isGeneric: true }];
  }
}

/** cargo is had by installing rust. */
function toolToInstall(name: string): string {
  const tool = toolName(name);
  return routesOf(carrierOf(tool)).includes?.includes(tool) ? carrierOf(tool) : tool;
}

function agree(a: Wanted, b: Wanted): boolean {
  if (takesAny(a) || takesAny(b)) return true;
  const versions = [a.version, b.version].flatMap((version) => (version ? [version, `${version}.99`] : []));
  return versions.some((version) => takes(a, version) && takes(b, version));
}
