import { lastOfEach } from "../../collections.ts";
import { doctor } from "../../commands/doctor.ts";
import { execute } from "../../commands/index.ts";
import type { Gated } from "../../privacy/gate.ts";
import { UsageError } from "../../report/errors.ts";
import { isProblem } from "../../report/states.ts";
import type { Finding } from "../../report/types.ts";
import { counted, listed } from "../../report/words.ts";
import { sha256 } from "../files/digest.ts";
import { sessionOf } from "../scanning.ts";
import type { OpenCase } from "./cases.ts";
import { textEvidenceOf } from "./evidence.ts";
import type { Analysis, Evidence, Hypothesis } from "./records.ts";
import { fromSymptoms } from "./symptoms.ts";

const MOST_OF_A_KIND = 20;

export type Submitted = Pick<Hypothesis, "statement" | "evidence_ids">;

/** A finding, and the line of the evidence that it explains. */
interface ExplainedLine {
  readonly id: string;
  readonly found: Finding;
  readonly excerpt: string;
}

export async function analyze(
  { stored, project }: OpenCase,
  objective: string | undefined,
  submitted: readonly Submitted[],
  signal?: AbortSignal,
): Promise<Gated<Analysis>> {
  const session = sessionOf(await project.scan(signal), project.host);
  const texts = textEvidenceOf(stored);
  const explainedLines: ExplainedLine[] = [];
  for (const { id, text } of texts.filter((one) => one.text !== "")) {
    const explaining = (await execute(doctor, { log: text }, session)).findings;
    explainedLines.push(...explaining.flatMap((found) => (found.explains ? { id, found, ...found.explains } : [])));
  }
  const ofMachine = (await execute(doctor, {}, session)).findings.filter(({ state }) => state !== "PASS");
  const findings = lastOfEach([...explainedLines.map(({ found }) => found), ...ofMachine], idOf);
  const evidence: Evidence[] = [
    ...texts.map(({ id, summary }) => ({ id, summary })),
    { id: "snapshot", summary: "The machine, its tools and the installed packages." },
    ...(stored.latest("profile")
      ? [{ id: "profile", summary: "The project's manifests, commands and git state." }]
      : []),
    ...findings.map((found) => ({ id: idOf(found), summary: `${found.state} ${found.rule_id}: ${found.summary}` })),
  ];
  requireCited(submitted, evidence);

  const { explained, others } = fromFindings(findings, explainedLines);
  const symptoms = fromSymptoms(findings, texts, stored.all("run"));
  const hypotheses = [
    ...explained,
    ...others.slice(0, MOST_OF_A_KIND),
    ...symptoms.slice(0, MOST_OF_A_KIND),
    ...submitted.map(({ statement, evidence_ids }): Hypothesis => ({ statement, origin: "caller", evidence_ids })),
  ];
  const lead =
    explained.length > 0
      ? "A fault of this machine explains what was printed"
      : "No fault of this machine explains what was printed or reported";
  const summary = `${lead}; ${counted(hypotheses.length, "hypothesis", "hypotheses")} in all.`;
  return project.gate.pass({ objective, summary, hypotheses, evidence });
}

/** The same for as long as the fault is, so that a later call can cite it. */
function idOf({ rule_id, component, summary }: Finding): string {
  return `finding-${sha256(`${rule_id}\n${component}\n${summary}`).slice(0, 8)}`;
}

function fromFindings(
  findings: readonly Finding[],
  explainedLines: readonly ExplainedLine[],
): Record<"explained" | "others", Hypothesis[]> {
  const hypotheses = findings.flatMap((found): Hypothesis[] => {
    const seen = explainedLines.filter((one) => idOf(one.found) === idOf(found));
    if (seen.length === 0 && !isProblem(found.state)) return [];
    const link = seen[0]
      ? `That explains "${seen[0].excerpt}" in ${seen[0].id}.`
      : "Nothing in the case shows its symptom yet.";
    const evidence_ids = [idOf(found), ...seen.map(({ id }) => id)];
    return [
      {
        statement: `${found.summary} ${link}`,
        origin: "doctor",
        evidence_ids,
        next_step: found.remediation_command ?? found.remediation_hint,
      },
    ];
  });
  const isExplained = ({ evidence_ids }: Hypothesis): boolean => evidence_ids.length > 1;
  return { explained: hypotheses.filter(isExplained), others: hypotheses.filter((one) => !isExplained(one)) };
}

function requireCited(submitted: readonly Submitted[], evidence: readonly Evidence[]): void {
  const ids = evidence.map(({ id }) => id);
  const refuse = (cause: string): UsageError =>
    new UsageError("refused", `${cause}. Nothing was stored. This case's evidence is ${listed(ids, 30)}.`);
  if (submitted.length > MOST_OF_A_KIND) throw refuse(`One call may submit ${MOST_OF_A_KIND} hypotheses at most`);
  for (const [index, { statement, evidence_ids }] of submitted.entries()) {
    const unknown = evidence_ids.filter((id) => !ids.includes(id));
    if (statement.trim() === "") throw refuse(`Hypothesis ${index + 1} states nothing`);
    if (evidence_ids.length === 0) throw refuse(`Hypothesis ${index + 1} cites no evidence`);
    if (unknown.length > 0)
      throw refuse(`Hypothesis ${index + 1} cites evidence that does not exist: ${listed(unknown)}`);
  }
}
