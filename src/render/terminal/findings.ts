import { lastOfEach, unique } from "../../collections.ts";
import { isProblem } from "../../report/states.ts";
import type { Finding, Step } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { withoutPlanned } from "../plan.ts";
import { evidenceLine, logLine, passOf, placeOf } from "../wording.ts";
import { askerOf, byKind, evidenceBeyondSummary, isAbsence, withShortHashes } from "./folding.ts";
import { colourOf, type Page } from "./page.ts";

/** The widest state, and a space. */
export const MARGIN = 9;
const EVIDENCE_SHOWN = 2;
const NOTES_SHOWN_OF_A_KIND = 3;

type Kind = readonly [Finding, ...Finding[]];

/** Passes, notes and then problems, the worst last. Advice that the plan gives is left to it. */
export function showFindings(page: Page, findings: readonly Finding[], plan: readonly Step[] = []): void {
  if (page.options.isVerbose) {
    for (const found of [...findings].reverse()) showInFull(page, found);
    return;
  }
  page.gap();
  const passed = findings.filter(({ state }) => state === "PASS").map(passOf);
  if (passed.length > 0) page.labelled("PASS", withShortHashes(unique(passed).join(", ")), MARGIN, colourOf("PASS"));

  const isNote = ([{ state, explains }]: Kind): boolean => !isProblem(state) && explains === undefined;
  const kinds = byKind(findings.filter(({ state }) => state !== "PASS")).reverse();
  for (const kind of kinds.filter(isNote)) showNotes(page, kind, plan);
  for (const kind of kinds.filter((one) => !isNote(one))) {
    page.gap();
    if (kind.length > 1 && isAbsence(kind[0])) showAbsences(page, kind);
    else showProblems(page, kind);
    showAdvice(
      page,
      kind.map((found) => withoutPlanned(found, plan)),
    );
  }
}

function showNotes(page: Page, kind: Kind, plan: readonly Step[]): void {
  const [{ state, is_side }] = kind;
  const note = (text: string): void =>
    page.labelled(
      state,
      withShortHashes(is_side ? `${text} (Not for the main build.)` : text),
      MARGIN,
      colourOf(state),
    );
  const names = (some: readonly Finding[]): string => listed(unique(some.map(({ component }) => component)), 12);
  if (is_side && kind.length > 1 && isAbsence(kind[0])) {
    note(`The build can do without these, which are missing: ${names(kind)}.`);
    return;
  }
  const shown = kind.length > NOTES_SHOWN_OF_A_KIND ? kind.slice(0, 1) : kind;
  for (const found of shown) {
    note(found.summary);
    if (!is_side) showCommand(page, withoutPlanned(found, plan));
  }
  if (shown.length < kind.length) page.paragraph(`${kind.length - 1} more like it: ${names(kind.slice(1))}.`, MARGIN);
}

function showAbsences(page: Page, kind: Kind): void {
  const [{ state }] = kind;
  page.labelled(state, `${kind.length} things are missing.`, MARGIN, colourOf(state), "bold");
  const rows = kind.map((found) => {
    const { component, required } = found;
    const asker = askerOf(found);
    // A lockfile's entry has no line, and its package tells more.
    const what = asker?.line === undefined ? asker?.excerpt : undefined;
    const place = asker && (what ? `${placeOf(asker)} (${what})` : placeOf(asker));
    return [required && required !== "*" ? `${component} ${required}` : component, place ?? ""];
  });
  page.table(rows, MARGIN + 2, (_row, column) => (column > 0 ? "dim" : undefined));
  const consequences = unique(kind.map(({ consequence }) => consequence));
  const rules = `[${unique(kind.map(({ rule_id }) => rule_id)).join(", ")}]`;
  page.paragraph(consequences.length === 1 ? `${consequences[0] ?? ""} ${rules}` : rules, MARGIN);
}

/** Each fact, and then each consequence once. */
function showProblems(page: Page, kind: Kind): void {
  for (const [index, found] of kind.entries()) {
    const { state, summary, explains } = found;
    const evidence = evidenceBeyondSummary(found);
    page.labelled(index === 0 ? state : "", withShortHashes(summary), MARGIN, colourOf(state), "bold");
    if (explains) page.item(logLine(explains), MARGIN);
    for (const seen of evidence.slice(0, kind.length > 1 ? 1 : EVIDENCE_SHOWN))
      page.item(withShortHashes(evidenceLine(seen)), MARGIN + 2, "dim");
  }
  const consequences = unique(kind.flatMap(({ consequence }) => consequence ?? []));
  page.paragraph([...consequences, `[${kind[0].rule_id}]`].join(" "), MARGIN);
}

function showAdvice(page: Page, findings: readonly Finding[]): void {
  for (const hint of unique(findings.map(({ remediation_hint }) => remediation_hint))) {
    if (hint) page.paragraph(hint, MARGIN);
    const same = findings.filter(({ remediation_hint }) => remediation_hint === hint);
    for (const found of lastOfEach(same, (one) => one.remediation_command)) showCommand(page, found);
  }
}

function showCommand(page: Page, { remediation_command: command }: Finding): void {
  if (command) page.line(page.paint("cyan", command), MARGIN + 2);
}

function showInFull(page: Page, found: Finding): void {
  page.gap();
  page.labelled(found.state, found.summary, MARGIN, colourOf(found.state), found.state === "PASS" ? undefined : "bold");
  if (found.consequence) page.paragraph(found.consequence, MARGIN);
  if (found.explains) page.item(logLine(found.explains), MARGIN);
  for (const seen of found.evidence) page.item(evidenceLine(seen), MARGIN + 2, "dim");
  if (found.remediation_hint) page.paragraph(`${found.remediation_hint} [${found.rule_id}]`, MARGIN);
  showCommand(page, found);
}
