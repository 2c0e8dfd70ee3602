import { stepAt } from "../../versions/steps.ts";
import { type Declaration, rivalOf } from "./declarations.ts";
import type { Install } from "./install.ts";
import { bringsAll } from "./installer.ts";
import { keysFor, type Release } from "./releases.ts";

/** A limit on Python that no manifest declares, and that follows from a package. */
export interface Bound extends Declaration {
  readonly release: Release;
  /** Ends "python is 3.12.1, but ...". */
  readonly implied: string;
  /** For a limit from above: the first line of Python that the release has no wheel for, or fails on. */
  readonly stopsBefore?: string;
  readonly isFailure?: boolean;
  /** The project's own declarations leave no Python inside it, so that only another release helps. */
  readonly isOutOfReach: boolean;
}

export function boundsOf(install: Install, releases: readonly Release[]): Bound[] {
  const { installer, supported, request, pinFile, graph, direct, platform } = install;
  if (bringsAll(installer)) return [];
  const declared = [...supported, ...request, ...pinFile.pins.slice(0, 1)];
  function bound(release: Release, spec: string, clause: string, stopsBefore?: string): Bound {
    const limit: Declaration = { spec, grammar: "pep440", range: spec, source: release.source() };
    const implied = `${limit.source.path} asks for ${release.label}, ${clause}`;
    const isOutOfReach = stopsBefore !== undefined && rivalOf(limit, declared) !== undefined;
    return { ...limit, release, implied, stopsBefore, isOutOfReach };
  }

  return releases
    .filter(({ isDue }) => isDue)
    .flatMap((release) => {
      const { row, wheels, range, name } = release;
      // A lockfile was resolved for the project's Pythons, and a marker may tie a release to some of them.
      const isPlain = !graph && direct.get(name)?.marker === undefined;
      const least = isPlain ? /(?:^|,)[=>~]=(\d+(?:\.\d+)*)/.exec(range)?.[1] : undefined;
      const oldest = least && stepAt(row.oldestPython, least);
      const isCPython = platform.implementation_name === "cpython";
      const first = wheels ? wheels.stopBefore : isCPython && keysFor(row.withoutWheels, release)[0];
      const [fails] = keysFor(row.failsOn, release);
      const failure = fails && bound(release, `<${fails}`, `which does not work on ${fails} or later`, fails);
      return [
        // Where the project rules out every older Python, it must have a way around the failure.
        ...(failure && !failure.isOutOfReach ? [{ ...failure, isFailure: true }] : []),
        ...(oldest ? [bound(release, `>=${oldest}`, `which needs ${oldest} or later`)] : []),
        ...(first ? [bound(release, `<${first}`, `which has no wheel for ${first} or later`, first)] : []),
      ];
    });
}
