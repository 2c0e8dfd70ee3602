import { programOf } from "../machine/libraries/cmake-modules.ts";
import { searchLibrary } from "../machine/libraries/index.ts";
import { gapsOf } from "../machine/libraries/outcome.ts";
import type { Machine } from "../machine/machine.ts";
import { type Subject, type ToolSubject, toolNamed } from "../report/subject.ts";
import { locate } from "./locate.ts";
import { type Constraint, type NeedOf, stateIfAbsent } from "./need.ts";
import type { Judged } from "./unmet.ts";

export async function judgeLibraries(all: readonly NeedOf<"library">[], machine: Machine): Promise<Judged> {
  const needs = all.filter((need) => stateIfAbsent(need) !== "PASS");
  const toolNeeds = needs.flatMap((need) => [...pkgConfigNeeds(need, machine), ...programNeeds(need, machine)]);
  const open = needs.filter(({ subject }) => searchLibrary(subject, machine).is !== "present");
  if (open.length === 0) return { toolNeeds };

  const { absentToolOf, judgeOpenNeeds } = await import("./library-findings.ts");
  const ofLibraries: NeedOf<"library">[] = [];
  for (const need of open) {
    const tool = absentToolOf(need, machine);
    if (tool) toolNeeds.push(needOfTool(need, tool, `for ${need.subject.name}`));
    else ofLibraries.push(need);
  }
  return { ...judgeOpenNeeds(ofLibraries, machine), toolNeeds };
}

function pkgConfigNeeds(need: NeedOf<"library">, machine: Machine): NeedOf<"tool">[] {
  const { subject, anyOf, folder } = need;
  if (subject.by !== "pkg-config" || machine.env.get("PKG_CONFIG") || machine.system.os === "win32") return [];
  const isPresent = (one: Subject): boolean => locate(one, folder, machine).is === "present";
  const otherWays = anyOf.filter((one) => one.kind !== "library" || one.by !== "pkg-config");
  // Another way to look may find the library now, or once it is installed.
  if (otherWays.some((one) => isPresent(one) || !isPresent(subject))) return [];
  return [needOfTool(need, toolNamed("pkg-config"), `to find ${subject.name}`)];
}

/** A Find module such as BISON looks for a program. One that is not on PATH may still be found below a prefix. */
function programNeeds(need: NeedOf<"library">, machine: Machine): NeedOf<"tool">[] {
  const { subject, folder } = need;
  if (subject.by !== "cmake") return [];
  const purpose = `for find_package(${subject.name})`;
  const gaps = gapsOf(searchLibrary(subject, machine));
  const absent = gaps.flatMap((gap) => (gap.subject.kind === "tool" ? gap.subject : []));
  const needs = absent.map((tool) => needOfTool(need, tool, purpose));
  const main = programOf(subject);
  if (main === undefined || subject.range === undefined) return needs;
  if (absent.length === 0 && locate(main, folder, machine).is !== "present") return needs;
  // CMake takes a python3.12 that lies beside an older python3.
  const hasChoice = main.name === "python" && machine.path.commandsMatching(/^python3\.\d+$/).length > 1;
  const ifUnmet = hasChoice ? "PASS" : stateIfAbsent(need);
  const constraint: Constraint = { spec: subject.range, grammar: "policy", ifUnmet };
  return [...needs, { ...needOfTool(need, main, purpose), constraint }];
}

function needOfTool(need: NeedOf<"library">, subject: ToolSubject, purpose: string): NeedOf<"tool"> {
  const { source, ifAbsent, ecosystem, folder, sideReason, reason = `${source.path} needs it ${purpose}` } = need;
  return { anyOf: [subject], subject, source, ifAbsent, ecosystem, folder, sideReason, reason };
}
