import { unique } from "../collections.ts";
import type { Machine } from "../machine/machine.ts";
import { checkFailed, type Finding } from "../report/finding.ts";
import { nameOf, type Subject } from "../report/subject.ts";
import type { Unchecked } from "../report/types.ts";
import { locate } from "./locate.ts";
import type { NeedOf, PlacedNeed } from "./need.ts";
import { asSideFinding, sideReasonOf } from "./side.ts";
import { groupToolNeeds, type ToolGroup } from "./tools/groups.ts";
import { judgeToolGroup } from "./tools/judge.ts";
import { withoutSharedFaults } from "./tools/shared-fault.ts";

export interface Judgement {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  readonly toolGroups: readonly ToolGroup[];
  /** These are judged anew on every call, by `judgeServices`. */
  readonly services: readonly NeedOf<"service">[];
}

/** Holds the machine to all needs at once, so that one cause gives one finding however many files repeat it. */
export async function judgeNeeds(needs: readonly PlacedNeed[], machine: Machine): Promise<Judgement> {
  const chosen = needs.map((need) => ({ ...need, subject: chosenSubject(need, machine) }));
  const sure = chosen.filter(({ unsure }) => unsure === undefined);
  const [compilers, libraries, paths] = [ofKind(sure, "compiler"), ofKind(sure, "library"), ofKind(sure, "path")];

  const failures: Finding[] = [];
  async function guarded<T>(check: string, judge: () => Promise<T>): Promise<T | undefined> {
    try {
      return await judge();
    } catch (error) {
      failures.push(checkFailed(check, error));
      return undefined;
    }
  }
  const judged = <N, T>(
    check: string,
    some: readonly N[],
    judge: () => Promise<T>,
  ): Promise<T | undefined> | undefined => (some.length > 0 ? guarded(check, judge) : undefined);

  const ofCompilers = await judged("compilers", compilers, async () =>
    (await import("./compilers.ts")).judgeCompilers(compilers, machine),
  );
  const ofLibraries = await judged("libraries", libraries, async () =>
    (await import("./libraries.ts")).judgeLibraries(libraries, machine),
  );
  const toolNeeds = [...ofKind(sure, "tool"), ...(ofCompilers?.toolNeeds ?? []), ...(ofLibraries?.toolNeeds ?? [])];
  const groupsByTool = unique(toolNeeds.map(({ subject }) => subject.name)).map((name) => {
    const own = toolNeeds.filter(({ subject }) => subject.name === name);
    return guarded(name, () => groupToolNeeds(own, machine));
  });
  const toolGroups = (await Promise.all(groupsByTool)).flatMap((groups) => groups ?? []);
  const results = await Promise.all([
    ...withoutSharedFaults(toolGroups).map((group) =>
      guarded(group.name, async () =>
        judgeToolGroup(group).map((found) => asSideFinding(found, sideReasonOf(found, group.needs))),
      ),
    ),
    ofCompilers?.findings,
    judged("paths", paths, async () => (await import("./paths.ts")).judgePaths(paths, machine)),
  ]);
  const services = ofKind(sure, "service");
  const ofServices = await judged("services", services, async () =>
    (await import("./services.ts")).uncheckedServices(services, machine),
  );
  return {
    services,
    findings: [...[...results, ofLibraries?.findings].flatMap((some) => some ?? []), ...failures],
    toolGroups,
    unchecked: [
      ...chosen.flatMap((need) => uncheckedOf(need, machine)),
      ...(ofLibraries?.unchecked ?? []),
      ...(ofServices ?? []),
    ],
  };
}

/** Of alternatives: the first that is present, or else one that may be, or else the one that is installed and unfit. */
function chosenSubject({ anyOf, folder, via }: PlacedNeed, machine: Machine): Subject {
  if (anyOf.length === 1) return anyOf[0];
  const outcomes = anyOf.map((subject) => locate(subject, folder, machine, via).is);
  const best = (["present", "unknown", "broken"] as const).find((outcome) => outcomes.includes(outcome));
  return (best && anyOf[outcomes.indexOf(best)]) ?? anyOf[0];
}

function ofKind<Kind extends Subject["kind"]>(needs: readonly NeedOf<Subject["kind"]>[], kind: Kind): NeedOf<Kind>[] {
  return needs.filter((need): need is NeedOf<Kind> => need.subject.kind === kind);
}

function uncheckedOf(need: NeedOf<Subject["kind"]>, machine: Machine): Unchecked[] {
  const { subject, unsure, source, folder, via, sideReason } = need;
  if (unsure === undefined || sideReason !== undefined) return [];
  if (locate(subject, folder, machine, via).is === "present") return [];
  const place = [source.path, source.line].filter(Boolean).join(":");
  return [{ what: nameOf(subject), why: `It was not found, and whether ${place} needs it depends on ${unsure}.` }];
}
