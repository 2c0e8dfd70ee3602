import table from "../../../rules/node-compatibility.json" with { type: "json" };
import releases from "../../../rules/node-releases.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";

/** A late release of the newest line. */
export const NEWEST_LINE = `${releases.lines.at(-1)?.major}.99.0`;

/** False for a version that is not known. */
export function isIn(version: string | null | undefined, range: string): boolean {
  return typeof version === "string" && satisfies("npm-engines", range, version) === true;
}

/** The two Yarns share a command and little else. */
export type Flavour = "npm" | "pnpm" | "yarn-classic" | "yarn-berry" | "bun" | "deno";

export interface ManagerRelease {
  readonly flavour: Flavour;
  readonly version: string | undefined;
}

/** A manager whose version is not known behaves only in the ways that all its releases do. */
export function behaves({ flavour, version }: ManagerRelease, way: keyof typeof table.behaviours): boolean {
  const range = entryIn<string>(table.behaviours[way], flavour);
  return range === "*" || (range !== undefined && isIn(version, range));
}

export function ltsLineNamed(name: string): number | undefined {
  return releases.lines.find(({ lts }) => lts?.name === name)?.major;
}

/** The lines that have become LTS, newest first. A line is promoted at the end of its month. */
export function ltsLines(now: Date): { readonly major: number; readonly isSupported: boolean }[] {
  const month = now.toISOString().slice(0, 7);
  return releases.lines
    .flatMap(({ major, lts }) => (lts && lts.from < month ? { major, isSupported: month <= lts.until } : []))
    .reverse();
}

export function abiOf(version: string): number | undefined {
  return releases.lines.find(({ major }) => major === releaseNumbers(version)[0])?.abi;
}

export function lineWithAbi(abi: number): number | undefined {
  return releases.lines.find((line) => line.abi === abi)?.major;
}
