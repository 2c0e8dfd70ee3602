import type { Rule } from "../report/rules.ts";
import type { Evidence, Finding, ProjectSummary, State, Verdict } from "../report/types.ts";
import type { Planned } from "./plan.ts";
import { evidenceLine, logLine } from "./wording.ts";

/** What the formats for CI need of a result. */
export interface FindingsReport extends Planned {
  readonly verdict: Verdict;
  readonly summary: string;
  readonly command: string;
  readonly devrepro_version: string;
  readonly project: ProjectSummary | null;
  readonly findings: readonly Finding[];
  /** Where it is not the doctor that reports: the program, and the rules that it adds. */
  readonly program?: string;
  readonly rules?: Readonly<Record<string, Rule>>;
}

export function raisedIn({ findings }: FindingsReport): Finding[] {
  return findings.filter(({ state }) => state !== "PASS");
}

/** The project's file that a finding is about, named from the repository's root as CI systems want it. */
export function locationOf(found: Finding, { project }: FindingsReport): { file: string; line?: number } | undefined {
  const inProject = found.evidence.filter(isInProject);
  const { path, line } = inProject.find((seen) => seen.line !== undefined) ?? inProject[0] ?? {};
  if (path === undefined) return undefined;
  const segments: string[] = [];
  for (const segment of `${project?.folder ?? "."}/${path}`.split(/[\\/]/)) {
    if (segment === "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  return { file: segments.join("/"), line };
}

function isInProject({ source, path }: Evidence): boolean {
  return source === "file" && path !== undefined && !/^(?:[\\/~<]|[A-Za-z]:|\.$)/.test(path);
}

/** A finding in full, as plain lines. */
export function linesOf(found: Finding): string[] {
  const evidence = found.evidence.map((seen) => `  ${evidenceLine(seen)}`);
  const explains = found.explains && logLine(found.explains);
  const command = found.remediation_command && `  ${found.remediation_command}`;
  return [found.summary, found.consequence, explains, ...evidence, found.remediation_hint, command].flatMap(
    (line) => line || [],
  );
}

/** The three levels that CI systems have, under a format's own names. */
export function levelOf<Level>(state: State, [error, warning, note]: readonly [Level, Level, Level]): Level {
  if (state === "BLOCKED") return error;
  return state === "WARN" || state === "UNKNOWN" ? warning : note;
}
