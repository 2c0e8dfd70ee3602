import { lastOfEach } from "../../collections.ts";
import { doctor } from "../../commands/doctor.ts";
import type { Gated } from "../../privacy/gate.ts";
import { UsageError } from "../../report/errors.ts";
import { isProblem } from "../../report/states.ts";
import type { Finding } from "../../report/types.ts";
import { counted, listed } from "../../report/words.ts";
import { sha256 } from "../files/digest.ts";
import type { Draft } from "./case.ts";
import type { OpenCase } from "./cases.ts";
import { doctorOf } from "./doctor.ts";
import { textEvidenceOf } from "./evidence.ts";
import type { Analysis, Hypothesis } from "./records.ts";
import { fromSymptoms } from "./symptoms.ts";

const MOST_OF_A_KIND = 20;

export type Submitted = Pick<Hypothesis, "statement" | "evidence_ids">;

/** A finding, and the evidence in which it explains a line. */
type Explaining = { readonly id: string; readonly found: Finding };

export async function analyze(
  { stored, project }: OpenCase,
  objective: string | undefined,
  submitted: readonly Submitted[],
): Promise<Gated<Draft<"analysis">>> {
  const ask = await doctorOf(project);
  const texts = textEvidenceOf(stored);
  const explaining: Explaining[] = [];
  for (const { id, text } of texts.filter((one) => one.text !== "")) {
    const { findings } = await ask(doctor, { log: text });
    explaining.push(...findings.filter(({ explains }) => explains).map((found) => ({ id, found })));
  }
  const ofMachine = (await ask(doctor, {})).findings.filter(({ state }) => state !== "PASS");
  const findings = lastOfEach([...explaining.map(({ found }) => found), ...ofMachine], idOf);
  const evidence = [
    ...texts.map(({ id, summary }) => ({ id, summary })),
    { id: "snapshot", summary: "The machine, its tools and the installed packages." },
    ...(stored.latest("profile")
      ? [{ id: "profile", summary: "The project's manifests, commands and git state." }]
      : []),
    ...findings.map((found) => ({ id: idOf(found), summary: `${found.state} ${found.rule_id}: ${found.summary}` })),
  ];
  requireCited(submitted, evidence);

  const ofDoctor = findings.flatMap((found) => fromFinding(found, explaining) ?? []);
  const explained = ofDoctor.filter(({ evidence_ids }) => evidence_ids.length > 1);
  const hypotheses = [
    ...explained,
    ...ofDoctor.filter((one) => !explained.includes(one)).slice(0, MOST_OF_A_KIND),
    ...fromSymptoms(findings, texts, stored.all("run")).slice(0, MOST_OF_A_KIND),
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

function fromFinding(found: Finding, explaining: readonly Explaining[]): Hypothesis | undefined {
  const seen = explaining.filter((one) => idOf(one.found) === idOf(found));
  if (seen.length === 0 && !isProblem(found.state)) return undefined;
  const link = seen[0]
    ? `That explains "${seen[0].found.explains?.excerpt}" in ${seen[0].id}.`
    : "Nothing in the case shows its symptom yet.";
  return {
    statement: `${found.summary} ${link}`,
    origin: "doctor",
    evidence_ids: [idOf(found), ...seen.map(({ id }) => id)],
    next_step: found.remediation_command ?? found.remediation_hint,
  };
}

function requireCited(submitted: readonly Submitted[], evidence: Analysis["evidence"]): void {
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
