import type { InstallFix } from "../report/fix.ts";
import { satisfies } from "../versions/index.ts";

/** The versions of a tool that will do. Beside `ranges`, even empty ones, `version` is only a suggestion. */
export type Wanted = Pick<InstallFix, "version" | "isFloor" | "ranges">;

const FAR_FUTURE = "9999.0.0";

function rangesOf({ version, isFloor, ranges }: Wanted): NonNullable<Wanted["ranges"]> {
  if (ranges || version === undefined) return ranges ?? [];
  return [{ grammar: isFloor ? "minimum" : "prefix", range: version }];
}

export function takesAny(wanted: Wanted): boolean {
  return rangesOf(wanted).length === 0;
}

export function takesNewest(wanted: Wanted): boolean {
  return takes(wanted, FAR_FUTURE);
}

export function takes(wanted: Wanted, version: string): boolean {
  const whole = /^\d+(?:\.\d+)?$/.test(version) ? [...version.split("."), 0, 0].slice(0, 3).join(".") : version;
  return rangesOf(wanted).every(({ grammar, range }) => satisfies(grammar, range, whole));
}

/** What satisfies them all. The version to ask for is one that the others accept, if there is one. */
export function allOf(all: readonly Wanted[]): Wanted {
  const ranges = all.flatMap(rangesOf);
  const named = all.filter(({ version }) => version !== undefined);
  const best = named.find(({ version = "" }) => takes({ ranges }, version)) ?? named[0];
  return { version: best?.version, isFloor: best?.isFloor && takesNewest({ ranges }), ranges };
}

/** "go 1.22 or later". */
export function describeWanted(tool: string, { version, isFloor, ranges: [first] = [] }: Wanted): string {
  if (version === undefined && first)
    return /^[\d.]+$/.test(first.range) ? `${tool} ${first.range}` : `${tool} (${first.range})`;
  return [tool, version, isFloor && "or later"].filter(Boolean).join(" ");
}
