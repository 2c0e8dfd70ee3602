import { firstOfEach, unique } from "../../collections.ts";
import { CATALOGUE } from "../../machine/catalogue.ts";
import { compareVersions, releaseNumbers } from "../../versions/compare.ts";
import { accepts, type Constrained, rangeOf } from "../need.ts";

const MAX_VERSIONS_TRIED = 40;
/** Stands for the latest release in a line, which is what a manager installs for a partial version. */
const LATEST_IN_LINE = 99;
/** The number in `-rc.39` is no version. */
const PRERELEASE = /(?<=\d)-[a-z][\w.]*/gi;

/** A version to install that every need accepts: the one that is pinned, or else the newest suitable line. */
export function versionToInstall(tool: string, needs: readonly Constrained[]): string | undefined {
  const mentioned = versionsNamedIn(needs).sort((a, b) => compareVersions(b, a));
  const pinned = mentioned.filter((version) => needs.some(({ constraint }) => rangeOf(constraint) === version));
  const lines = CATALOGUE.get(tool)?.lines ?? [];
  return [...pinned, ...lines, ...mentioned].find((version) =>
    needs.every(({ constraint }) => accepts(constraint, padded(version, LATEST_IN_LINE))),
  );
}

/** The first need whose lowest version all accept, and so the one to name. Failing that, simply the first. */
export function strictestOf<T extends Constrained>(needs: readonly T[]): T | undefined {
  const distinct = firstOfEach(needs, ({ constraint }) => constraint.spec).slice(0, MAX_VERSIONS_TRIED);
  const strictest = distinct.find((need) => {
    const [lowest = "0"] = versionsNamedIn([need]);
    return distinct.every(({ constraint }) => accepts(constraint, padded(lowest, 0)));
  });
  return strictest ?? needs[0];
}

/** Whether no version satisfies both. Ranges are unions of intervals, so it is enough to try around their ends. */
export function excludeEachOther(a: Constrained, b: Constrained): boolean {
  const samples = ["0.0.0", ...versionsNamedIn([a, b]).flatMap(neighbours)];
  const ofA = samples.filter((version) => accepts(a.constraint, version));
  const ofB = samples.filter((version) => accepts(b.constraint, version));
  return ofA.length > 0 && ofB.length > 0 && !ofA.some((version) => ofB.includes(version));
}

function versionsNamedIn(needs: readonly Constrained[]): string[] {
  const ranges = new Set(needs.map(({ constraint }) => rangeOf(constraint)?.replace(PRERELEASE, "") ?? ""));
  return unique([...ranges].flatMap((range) => range.match(/\d+(?:\.\d+){0,2}/g) ?? [])).slice(0, MAX_VERSIONS_TRIED);
}

function neighbours(version: string): string[] {
  const [major = 0, minor = 0, patch = 0] = releaseNumbers(version);
  return [padded(version, 0), `${major}.${minor}.${patch + 1}`, `${major}.${minor + 1}.0`, `${major + 1}.0.0`];
}

function padded(version: string, filler: number): string {
  return [...releaseNumbers(version), filler, filler].slice(0, 3).join(".");
}
