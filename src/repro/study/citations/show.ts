import { shorten } from "../../../privacy/plain-text.ts";
import type { Page, Style } from "../../../render/terminal/page.ts";
import { counted } from "../../../report/words.ts";
import type { CheckedQuote, CheckedSource } from "./check-source.ts";
import type { Problem } from "./claims-folder.ts";
import type { Fetching } from "./fetch.ts";
import type { Verification } from "./verify.ts";

/** The widest label, and a gap. */
const MARGIN = 15;
const PASSAGE_SHOWN = 120;

/** Whatever needs a look, and then the count. */
export function showQuotations(result: Verification, page: Page): void {
  const { sources, problems, not_kept } = result;
  showProblems(problems, page);
  for (const source of sources) {
    showSource(source, page);
    for (const quote of source.quotes) showQuote(source.file, quote, page);
  }
  showSummary(result, page);
  if (not_kept) page.paragraph(`The count could not be kept for repro status. ${not_kept}`);
}

export function showFetching(result: Fetching, page: Page): void {
  const { sources, problems } = result;
  showProblems(problems, page);
  for (const source of sources.filter(({ outcome }) => outcome !== "present")) {
    const style = source.outcome === "fetched" ? "green" : source.ok ? "yellow" : "red";
    showEntry(page, source.outcome, style, nameOf(source), [source.reason]);
  }
  showSummary(result, page);
}

function showSummary({ ok, project, summary }: Verification | Fetching, page: Page): void {
  page.gap();
  page.paragraph(`${project}: ${summary}`, 0, ok ? "bold" : "red");
}

function showProblems(problems: readonly Problem[], page: Page): void {
  for (const { file, line, reason } of problems) showEntry(page, "unreadable", "yellow", placeOf(file, line), [reason]);
}

/** A source's quotations are unchecked all together and for one reason, so that is said once. */
function showSource(source: CheckedSource, page: Page): void {
  const { state, reason, derived, quotes } = source;
  const name = nameOf(source);
  const unchecked = quotes.find((quote) => quote.state === "unchecked");
  const loss = unchecked && `${counted(quotes.length, "quotation")} unchecked.`;
  if (state !== "ok") {
    const details = [reason, unchecked?.reason === reason ? loss : undefined];
    showEntry(page, state, state === "broken" ? "red" : "yellow", name, details);
  }
  if (unchecked && unchecked.reason !== reason) showEntry(page, "unchecked", "yellow", name, [unchecked.reason, loss]);
  if (derived === "changed") {
    const cause = "Its extracted text does not match derived_sha256. Another version of the extractor can cause that.";
    showEntry(page, "changed", "red", name, [cause]);
  } else if (derived === "unchecked" && !unchecked && state === "ok") {
    showEntry(page, "unchecked", "yellow", name, ["Its whole text could not be had, to compare with derived_sha256."]);
  }
}

function showQuote(file: string, { claim, line, passage, state, reason, warnings }: CheckedQuote, page: Page): void {
  if (state === "unchecked" || (state === "found" && warnings.length === 0)) return;
  const style = state === "found" ? "green" : state === "not-found" ? "red" : "yellow";
  showEntry(page, state, style, `${placeOf(file, line)} ${claim}`, [
    `"${shorten(passage.trim(), PASSAGE_SHOWN)}"`,
    reason,
    ...warnings.map((warning) => `${warning.kind}: ${warning.reason}`),
  ]);
}

function showEntry(page: Page, label: string, style: Style, title: string, details: (string | undefined)[]): void {
  page.labelled(label.replace("-", " "), title, MARGIN, style);
  for (const detail of details) if (detail) page.paragraph(detail, MARGIN);
}

function nameOf({ file, local }: Pick<CheckedSource, "file" | "local">): string {
  return local === undefined ? file : `${local} (${file})`;
}

function placeOf(file: string, line: number | undefined): string {
  return line === undefined ? file : `${file}:${line}`;
}
