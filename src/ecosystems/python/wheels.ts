import known from "../../../rules/python.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { libcFamily } from "../../machine/platform.ts";
import type { MachineView } from "../../machine/view.ts";
import type { MarkerValues } from "./wanted.ts";

/** What the files that a lockfile lists for one release offer this machine. */
export interface Wheels {
  readonly hasSource: boolean;
  /** There is a wheel for this system, with whichever Python. */
  readonly fitSystem: boolean;
  readonly fitPython: boolean;
  /** Where all of those are for older Pythons, or a Python is yet to be chosen: the first line that has none. */
  readonly stopBefore: string | undefined;
}

export function readWheels(
  files: readonly string[],
  platform: MarkerValues,
  machine: MachineView,
  needsPython: boolean,
): Wheels {
  const wheels = files.filter((file) => file.endsWith(".whl")).map((file) => file.slice(0, -4).split("-").slice(-3));
  const tags = entryIn(known.platforms, `${machine.system.os} ${machine.system.arch}`)?.wheels ?? "";
  const otherLibc = libcFamily(machine) === "musl" ? /^(?!.*musllinux)manylinux/ : /^(?!.*manylinux)musllinux/;
  const builds = wheels
    .filter(([, , system = ""]) => system === "any" || (system.match(tags) && !otherLibc.test(system)))
    .flatMap(([pythons = "", abi]) =>
      [...pythons.matchAll(/(cp|py)3(\d*)/g)].map(([, kind, minor]) => {
        return { minor: Number(minor), suitsLater: kind === "py" || abi === "abi3" };
      }),
    );
  const isKnown = platform.implementation_name === "cpython" && platform.python_version?.startsWith("3.");
  const own = Number(platform.python_version?.slice(2));
  const fitPython = !isKnown || builds.some(({ minor, suitsLater }) => (suitsLater ? minor <= own : minor === own));
  const newest = Math.max(...builds.map(({ minor }) => minor));
  const hasLastLine = builds.length > 0 && !builds.some(({ suitsLater }) => suitsLater);
  const isLimit = needsPython ? hasLastLine : !fitPython && builds.length > 0 && newest < own;
  return {
    hasSource: wheels.length < files.length,
    fitSystem: builds.length > 0 || platform.python_version?.startsWith("2.") === true,
    fitPython,
    stopBefore: isLimit ? `3.${newest + 1}` : undefined,
  };
}
