import { unique } from "../../collections.ts";
import { libraryNameOf } from "../../machine/libraries/names.ts";
import { capped, type Need } from "../../needs/need.ts";
import { scriptFindings } from "../../project/scripts.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { defineExamination } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { cmakeFindings } from "./cmake-checks.ts";
import type { NativeFacts } from "./facts.ts";
import { observeNative } from "./observe.ts";

const OWN_TOOLS = ["cmake", "meson", "ninja", "make"];

const LIKELY = {
  ifAbsent: "WARN",
  consequence: "Configuring goes through, and compiling is then likely to stop.",
} as const;

export const examine = defineExamination({
  observe: observeNative,
  needs,
  settings: ({ cmake, areToolsFetched }) => ({ cmake: areToolsFetched ? undefined : cmake?.settings }),
  checks: [
    (facts) => (facts.cmake && !facts.areToolsFetched ? cmakeFindings(facts.cmake, stateOf(facts)) : []),
    (facts) => scriptFindings(facts.configure, stateOf(facts)),
    configureUnread,
    buildMayStop,
    filesLost,
    linkerLost,
    optionalLibraries,
  ],
});

/** How much the project depends on this build. */
function stateOf({ hasOtherBuild }: NativeFacts): State {
  return hasOtherBuild ? "WARN" : "BLOCKED";
}

function needs(facts: NativeFacts): Need[] {
  const { system, alternatives, build, compileNeeds, areToolsFetched } = facts;
  // Such a backend also brings Python packages and passes options, so only the compilers are sure.
  const ceilingOf = ({ anyOf: [subject] }: Need): State => {
    if (!areToolsFetched || subject.kind === "compiler") return stateOf(facts);
    return subject.kind === "tool" && OWN_TOOLS.includes(subject.name) ? "PASS" : "INFO";
  };
  // A Makefile's flags are all in sight. A configure step may find a library in ways that we do not follow.
  const ofSources = compileNeeds.map((need) =>
    system?.name === "make" || need.anyOf[0].kind === "compiler" ? need : { ...need, ...LIKELY },
  );
  const declared = alternatives.flatMap((other) => other.needs.filter(({ constraint }) => constraint));
  return [
    ...[...(system?.needs ?? []), ...(build?.needs ?? []), ...ofSources].map((need) => capped(need, ceilingOf(need))),
    ...declared.map((need) => capped(need, "PASS")),
  ];
}

function configureUnread({ unreadConfigure, hasOtherBuild }: NativeFacts): Finding | undefined {
  if (unreadConfigure === undefined || hasOtherBuild) return undefined;
  return finding("project/unsupported-build", {
    component: unreadConfigure,
    summary: `${unreadConfigure} is written by hand, and may ask for more than devrepro can tell.`,
    evidence: [fileEvidence(unreadConfigure)],
  });
}

function buildMayStop({ build, hasOtherBuild, areToolsFetched }: NativeFacts): Finding | undefined {
  const [first] = build?.ownErrors ?? [];
  if (!first || hasOtherBuild || areToolsFetched) return undefined;
  return finding("native/build-may-stop", {
    component: `${first.path}:${first.line}`,
    summary: `With its default options, the build seems to stop at an error of its own in ${first.path}.`,
    evidence: build?.ownErrors ?? [],
  });
}

function filesLost(facts: NativeFacts): Finding[] {
  return lostPaths({ lost: facts.lostFiles.map((one) => ({ ...one, state: stateOf(facts) })) });
}

function linkerLost(facts: NativeFacts): Finding | undefined {
  if (!facts.lostLinker || !facts.build?.facts.languages.size) return undefined;
  const { program, flags } = facts.lostLinker;
  return finding("native/linker-missing", {
    state: stateOf(facts),
    component: program,
    summary: `LDFLAGS chooses the linker ${program}, which is not installed.`,
    evidence: [flags.source, systemEvidence(`no ${program} in any folder of PATH`)],
    hint: "Install that linker, or take the flag out of LDFLAGS.",
    fix: install(toolNamed(program)),
  });
}

function optionalLibraries({ build, compileNeeds }: NativeFacts): Finding | undefined {
  const nameOf = (subject: Need["anyOf"][0]): string | undefined =>
    subject.kind === "library" ? libraryNameOf(subject) : undefined;
  const needed = new Set([...(build?.needs ?? []), ...compileNeeds].map(({ anyOf: [subject] }) => nameOf(subject)));
  const misses = (build?.optional ?? []).filter(({ subject }) => nameOf(subject) && !needed.has(nameOf(subject)));
  if (misses.length === 0) return undefined;
  const names = unique(misses.flatMap(({ subject }) => nameOf(subject) ?? []));
  return finding("native/optional-libraries", {
    component: "optional libraries",
    summary: `The build looks for ${listed(names, 8)}, and does without.`,
    evidence: misses.map(({ source }) => source),
  });
}
