import { remembered } from "../../collections.ts";
import type { MachineView } from "../view.ts";
import { findAsdf } from "./asdf/index.ts";
import { findCorepack } from "./corepack.ts";
import { findFnm } from "./fnm.ts";
import { FOLDER_MANAGERS } from "./folder-managers.ts";
import { findHomebrew } from "./homebrew.ts";
import type { Finder, FindManager, Manager, Shim } from "./manager.ts";
import { findMise } from "./mise/index.ts";
import { findNvm } from "./nvm.ts";
import { RBENV_FAMILY } from "./rbenv/index.ts";
import { RUSTUP } from "./rustup/index.ts";
import { findSdkman } from "./sdkman.ts";
import { findTenv, TENV_PROXIES } from "./tenv.ts";
import { findVolta } from "./volta/index.ts";

const findPy: FindManager = (machine, here) => {
  if (machine.system.os !== "win32") return undefined;
  const launcher: typeof import("../windows/py.ts") = require("../windows/py.ts");
  return launcher.findPy(machine, here);
};

// Many a check asks for no Ruby, Python or Java.
const rubies = (): typeof import("./rubies.ts") => require("./rubies.ts");
const uv = (): typeof import("./uv.ts") => require("./uv.ts");
const conda = (): typeof import("./conda.ts") => require("./conda.ts");
const juliaup = (): typeof import("./juliaup.ts") => require("./juliaup.ts");
const swiftly = (): typeof import("./swiftly.ts") => require("./swiftly.ts");
const jdks = (): typeof import("./system-jdks.ts") => require("./system-jdks.ts");

const anyFile = (): boolean => true;
const VOLTA: Finder = { find: findVolta, mayOwn: anyFile };

/** In the order in which their commands are suggested, when none of them has the tool yet. */
const FINDERS: readonly Finder[] = [
  ...RBENV_FAMILY,
  VOLTA,
  { find: findFnm, tool: "node" },
  { find: findNvm, tool: "node" },
  { find: (...where) => rubies().findRvm(...where), tool: "ruby" },
  { find: (...where) => rubies().findChruby(...where), tool: "ruby" },
  { find: findCorepack, mayOwn: anyFile },
  RUSTUP,
  { find: findSdkman },
  ...FOLDER_MANAGERS,
  { find: (...where) => juliaup().findJuliaup(...where), tool: "julia", mayOwn: ({ command }) => command === "julia" },
  { find: (...where) => swiftly().findSwiftly(...where), tool: "swift", mayOwn: ({ command }) => command === "swift" },
  { find: findMise, mayOwn: anyFile },
  { find: findAsdf, mayOwn: anyFile },
  { find: (...where) => uv().findUv(...where), tool: "python" },
  { find: (...where) => conda().findConda(...where), tool: "python" },
  { find: findTenv, tool: "terraform", mayOwn: ({ command }) => TENV_PROXIES.includes(command) },
  { find: findHomebrew },
  { find: (...where) => jdks().findSystemJdks(...where), tool: "java" },
  { find: (...where) => jdks().findIntellijJdks(...where), tool: "java" },
  { find: (...where) => jdks().findGradleJdks(...where), tool: "java" },
  { find: findPy, tool: "python", mayOwn: ({ command }) => command === "py" },
];
const KEPT_BY_NAME = new Set(FINDERS.map(({ tool }) => tool));
const WITH_SHIMS = FINDERS.filter(({ mayOwn }) => mayOwn);

/** The version managers that this machine has. Each is looked for when it could first matter. */
export class Managers {
  readonly #machine: MachineView;
  readonly #here: string;
  readonly #found = new Map<Finder, Manager | undefined>();
  #ofAnyTool: readonly Manager[] | undefined;

  constructor(machine: MachineView, here: string) {
    this.#machine = machine;
    this.#here = here;
  }

  all(): Manager[] {
    return this.#among(FINDERS);
  }

  named(name: string): Manager | undefined {
    return this.all().find((manager) => manager.name === name);
  }

  /** Those that could have installs of a tool. */
  keeping(name: string): readonly Manager[] {
    if (KEPT_BY_NAME.has(name)) return this.#among(FINDERS.filter(({ tool = name }) => tool === name));
    this.#ofAnyTool ??= this.#among(FINDERS.filter(({ tool }) => tool === undefined));
    return this.#ofAnyTool;
  }

  /** Those whose shim it could be. */
  owning(shim: Shim): Manager[] {
    return this.#among(WITH_SHIMS.filter((one) => this.#found.has(one) || one.mayOwn?.(shim, this.#machine)));
  }

  /** Whether a folder holds nothing but shims. All but Volta call theirs so. */
  isShimFolder(folder: string): boolean {
    return this.#machine.disk.path.basename(folder) === "shims" || this.#find(VOLTA)?.shimFolder === folder;
  }

  #among(finders: readonly Finder[]): Manager[] {
    return finders.map((finder) => this.#find(finder)).filter((manager) => manager !== undefined);
  }

  #find(finder: Finder): Manager | undefined {
    return remembered(this.#found, finder, () => finder.find(this.#machine, this.#here));
  }
}
