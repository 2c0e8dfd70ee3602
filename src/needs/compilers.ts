import { type CompilerFamily, LANGUAGES, locateCompiler } from "../machine/compilers.ts";
import type { Machine } from "../machine/machine.ts";
import { lacksLinker } from "../machine/programs.ts";
import type { Tool } from "../machine/tool.ts";
import { systemEvidence } from "../report/finding.ts";
import { install, unset } from "../report/fix.ts";
import { labelOf } from "../report/setting.ts";
import { atMost } from "../report/states.ts";
import { type Language, toolNamed } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import { listed } from "../report/words.ts";
import { compareVersions } from "../versions/compare.ts";
import type { Constraint, Need, NeedOf } from "./need.ts";
import { type Judged, type Lack, unmetFindings } from "./unmet.ts";

/** Others are located and not started: nothing is known of how they answer. */
const KNOWN_COMPILER = /(?:^|-)(?:g?cc|[cg]\+\+|clang(?:\+\+)?)(?:-\d+)?$/;

/** The need of a build that takes its compiler from CC, CXX and the like, as most do. */
export function compilerNeed(language: Language, source: Evidence, { env }: Pick<Machine, "env">): Need {
  return { anyOf: [{ kind: "compiler", language }], source, via: env.setting(LANGUAGES[language].variable) };
}

/** A compiler that is there goes on to be judged as a tool: whether it works, and is new enough for the standard. */
export async function judgeCompilers(needs: readonly NeedOf<"compiler">[], machine: Machine): Promise<Judged> {
  const toolNeeds = await Promise.all(needs.map((need) => toolNeedsOf(need, machine)));
  const withReasons = needs.map((need) => ({
    ...need,
    reason: need.reason ?? `${need.source.path} needs a ${LANGUAGES[need.subject.language].title} compiler`,
  }));
  return { findings: unmetFindings(withReasons, (need) => lackOf(need, machine)), toolNeeds: toolNeeds.flat() };
}

function lackOf({ subject, via, folder }: NeedOf<"compiler">, machine: Machine): Lack | undefined {
  const located = locateCompiler(subject, via, folder, machine);
  const { tool, commands } = LANGUAGES[subject.language];
  if (located.is === "broken" && via) {
    const fact = `${labelOf(via)} ${located.why}, which is not there`;
    return { rule: "native/stale-variable", component: via.name, fact, evidence: [via.source], fix: unset(via) };
  }
  if (located.is === "absent") {
    return {
      rule: "native/compiler-missing",
      component: tool,
      fact: `${subject.commands?.[0] ?? tool} is not on PATH`,
      evidence: [systemEvidence(`no ${listed(subject.commands ?? commands, 3, "or")} that works`)],
      fix: install(subject),
    };
  }
  if (located.is !== "present" || !needsSystemLinker(located.path, machine)) return undefined;
  return {
    rule: "native/linker-missing",
    component: "ld",
    fact: `${located.path} has no linker, as ld is not on PATH`,
    evidence: [systemEvidence("no ld in any folder of PATH")],
    fix: install(toolNamed("ld")),
  };
}

function needsSystemLinker(compiler: string, machine: Machine): boolean {
  const isOtherChosen = /-fuse-ld|--ld-path/.test(machine.env.get("LDFLAGS") ?? "");
  return !isOtherChosen && !machine.disk.realPath(compiler)?.includes("clang") && lacksLinker(compiler, machine);
}

async function toolNeedsOf(need: NeedOf<"compiler">, machine: Machine): Promise<NeedOf<"tool">[]> {
  const { subject, via, folder } = need;
  const located = locateCompiler(subject, via, folder, machine);
  if (located.is !== "present" || !KNOWN_COMPILER.test(machine.path.commandOf(located.path))) return [];
  const { title, variable, tool: name } = LANGUAGES[subject.language];
  const tool = await machine.toolAt(name, located.path);
  if (!tool) return [];
  const copy = { tool, label: via ? `from ${labelOf(via)}` : `the ${title} compiler`, evidence: via?.source };
  const working = { ...need, subject: toolNamed(name), copy, rule: undefined };
  const remedy = { hint: `Install a newer compiler, and name it in ${variable}.` };
  const constraints = standardConstraints(need, familyOf(tool, machine));
  return [working, ...constraints.map((constraint) => ({ ...working, constraint, remedy }))];
}

/** Apple numbers its clang in a way of its own. */
function familyOf({ realPath, evidence }: Tool, { system }: Machine): CompilerFamily | undefined {
  if (system.os === "darwin") return undefined;
  return `${realPath} ${evidence.excerpt}`.includes("clang") ? "clang" : "gcc";
}

function standardConstraints(
  { subject: { language, standard }, source, ifAbsent = "BLOCKED" }: NeedOf<"compiler">,
  family: CompilerFamily | undefined,
): Constraint[] {
  const { title, standards } = LANGUAGES[language];
  const since = standard && family && standards[standard.level]?.[family];
  if (!standard || !since) return [];
  const spec = standard.isFlag && compareVersions(since.flag, since.features) > 0 ? since.flag : since.features;
  const implied = `${source.path} asks for ${title}${standard.level}, which needs ${family} ${spec} or later`;
  const common = { spec, grammar: "minimum", implied, rule: "native/compiler-too-old" } as const;
  const partly: Constraint = {
    ...common,
    ifUnmet: atMost(ifAbsent, "WARN"),
    consequence: "The build starts, and fails at the first feature that this compiler lacks.",
  };
  return standard.isRequired
    ? [partly, { ...common, range: standard.isFlag ? since.flag : since.mode, ifUnmet: ifAbsent }]
    : [partly];
}
