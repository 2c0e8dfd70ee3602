import { groupBy } from "../../collections.ts";
import type { PackageInstall } from "../../ecosystems/shared/package-install.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { libraryBy } from "../../report/subject.ts";
import { listed } from "../../report/words.ts";
import { observeSteps, type Step } from "./observe.ts";

const RULES = {
  download: { rule: "deps/download-missing", done: "downloaded", verb: "Download" },
  generated: { rule: "deps/not-generated", done: "generated", verb: "Generate" },
  hooks: { rule: "deps/hooks-not-installed", done: "installed", verb: "Install" },
} as const;

export interface AfterInstall {
  readonly findings: readonly Finding[];
  readonly needs: readonly Need[];
}

/** Holds one manifest's dependencies to the rows of `rules/after-install.json`. */
export function afterInstall(ecosystem: string, install: PackageInstall, machine: MachineView): AfterInstall {
  const steps = observeSteps(ecosystem, install, machine);
  const due = steps.filter(({ is }) => is === "due");
  return {
    findings: [...groupBy(due, ({ row }) => row.name).values()].map(stepFinding),
    needs: machine.system.os === "linux" ? steps.flatMap(libraryNeeds) : [],
  };
}

function stepFinding(steps: readonly [Step, ...Step[]]): Finding {
  const [{ row, install, dependency }] = steps;
  const { rule, done, verb } = RULES[row.kind as keyof typeof RULES];
  const things = listed(steps.map(({ row, release }) => [row.what, release].filter(Boolean).join(" ")));
  const command = install.start([...row.command, ...steps.flatMap(({ row }) => row.argument ?? [])]);
  // One download serves every manifest, so those findings merge.
  const place = row.kind === "generated" ? ` for ${dependency.source.path}` : "";
  // Before the install it is no fault, and nor is it where the project's own scripts will take the step.
  const isFault = dependency.isInstalled && !(row.kind === "generated" && install.runs?.(row.command));
  return finding(rule, {
    state: isFault ? undefined : "INFO",
    component: row.name,
    summary: `${things.charAt(0).toUpperCase()}${things.slice(1)} must be ${done}${place}${dependency.isInstalled ? "" : " after the install"}.`,
    evidence: [dependency.source, ...steps.flatMap(({ path }) => (path ? fileEvidence(path, "not there") : []))],
    hint: `${verb} ${things}.`,
    fix: runIn(install.folder, command, "after-install"),
  });
}

function libraryNeeds({ row, dependency, is, isCompiled }: Step): Need[] {
  if (is === "done" && !isCompiled) return [];
  return (row.loads ?? []).map((soname) => ({
    anyOf: [libraryBy("soname", soname)],
    source: dependency.source,
    ifAbsent: dependency.isInstalled ? "WARN" : "INFO",
    rule: dependency.isInstalled ? undefined : "system/library-needed-later",
    reason: `${row.what} loads it`,
    consequence: "The browser does not start.",
  }));
}
