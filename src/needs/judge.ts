import { groupBy } from "../collections.ts";
import type { Machine } from "../machine/machine.ts";
import { checkFailed, type Finding } from "../report/finding.ts";
import { isProblem } from "../report/states.ts";
import { nameOf, type Subject } from "../report/subject.ts";
import type { Unchecked } from "../report/types.ts";
import { locate } from "./locate.ts";
import type { NeedOf, PlacedNeed } from "./need.ts";
import { groupToolNeeds, type ToolGroup } from "./tools/groups.ts";
import { judgeToolGroup } from "./tools/judge.ts";
import { withoutSharedFaults } from "./tools/shared-fault.ts";
import type { Judged } from "./unmet.ts";

type Judge<Kind extends Subject["kind"]> = (needs: NeedOf<Kind>[], machine: Machine) => Judged | Promise<Judged>;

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
  const failures: Finding[] = [];
  async function guarded<T>(check: string, judge: () => Promise<T[]>): Promise<T[]> {
    try {
      return await judge();
    } catch (error) {
      failures.push(checkFailed(check, error));
      return [];
    }
  }
  /** A judge is loaded only if something is asked of it. */
  function judged<Kind extends Subject["kind"]>(kind: Kind, load: () => Promise<Judge<Kind>>): Promise<Judged[]> {
    const own = ofKind(sure, kind);
    return guarded(kind, async () => (own.length === 0 ? [] : [await (await load())(own, machine)]));
  }

  const others = [
    ...(await judged("compiler", async () => (await import("./compilers.ts")).judgeCompilers)),
    ...(await judged("path", async () => (await import("./paths.ts")).judgePaths)),
    ...(await judged("library", async () => (await import("./libraries.ts")).judgeLibraries)),
    ...(await judged("service", async () => (await import("./services.ts")).uncheckedServices)),
  ];
  const toolNeeds = [...ofKind(sure, "tool"), ...others.flatMap(({ toolNeeds = [] }) => toolNeeds)];
  const byTool = [...groupBy(toolNeeds, ({ subject }) => subject.name)];
  const groups = await Promise.all(
    byTool.map(([name, own]) => guarded(name, () => groupToolNeeds(name, own, machine))),
  );
  const toolGroups = groups.flat();
  const ofTools = await Promise.all(
    withoutSharedFaults(toolGroups).map((group) => guarded(group.name, async () => judgeToolGroup(group))),
  );
  const findings = [...ofTools.flat(), ...others.flatMap(({ findings = [] }) => findings), ...failures];
  return {
    findings,
    unchecked: [
      ...chosen.flatMap((need) => uncheckedOf(need, findings, machine)),
      ...others.flatMap(({ unchecked = [] }) => unchecked),
    ],
    toolGroups,
    services: ofKind(sure, "service"),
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

function uncheckedOf(need: NeedOf<Subject["kind"]>, findings: readonly Finding[], machine: Machine): Unchecked[] {
  const { subject, unsure, source, folder, via, sideReason } = need;
  if (unsure === undefined || sideReason !== undefined) return [];
  if (locate(subject, folder, machine, via).is === "present" || isReported(subject, findings)) return [];
  const place = [source.path, source.line].filter(Boolean).join(":");
  return [{ what: nameOf(subject), why: `It was not found, and whether ${place} needs it depends on ${unsure}.` }];
}

/** Whether a need that is sure has already made a problem of it, under this name or another of the library's. */
function isReported(subject: Subject, findings: readonly Finding[]): boolean {
  const problems = findings.filter(({ state }) => isProblem(state));
  if (problems.length === 0 || subject.kind !== "library") return false;
  const { libraryNameOf }: typeof import("../machine/libraries/names.ts") = require("../machine/libraries/names.ts");
  const library = libraryNameOf(subject);
  return problems.some(({ component }) => component === library);
}
