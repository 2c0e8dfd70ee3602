import type { Page } from "../../../render/terminal/page.ts";
import { counted } from "../../../report/words.ts";
import { showClaims } from "../standing/show.ts";
import { countsInWords } from "./events.ts";
import type { Verification } from "./verify.ts";

const MOST_LISTED = 20;

export function showDigests(files: readonly { path: string; sha256: string; files?: number }[], page: Page): void {
  for (const { path, sha256, files: count } of files.slice(0, MOST_LISTED)) {
    const name = count === undefined ? path : `${path}/ (${counted(count, "file")})`;
    page.line(`${page.paint("dim", sha256.slice(0, 12))}  ${name}`, 2);
  }
  if (files.length > MOST_LISTED) page.line(`and ${files.length - MOST_LISTED} more`, 2);
}

export function showVerification(result: Verification, page: Page): void {
  const { problem, advice, timestamps, files } = result;
  if (problem === null) {
    const counts = `${counted(result.events, "event")} (${countsInWords(result)})`;
    page.line(`The ledger is ${page.paint("green", "intact")}: ${counts}.`);
    if (timestamps.length > 0) page.line(`It agrees with ${counted(timestamps.length, "timestamp proof")}.`);
  } else {
    page.line(page.paint("red", problem));
    page.paragraph(advice ?? "");
    const others = timestamps.filter(({ file, contradiction }) => contradiction && !problem.includes(file));
    for (const { file, contradiction } of others)
      page.item(`Timestamp ${file} contradicts it: ${contradiction}.`, 0, "red");
  }
  for (const id of result.runs_on_changed_inputs)
    page.paragraph(`The run ${id} was recorded while an input differed from its seal.`, 0, "red");
  // A damaged ledger makes every claim doubtful, for the reason just given.
  if (problem === null) showClaims(result.doubtful_claims, page);

  if (files === null) {
    if (problem === null && result.sealed + result.runs > 0)
      page.line(page.paint("dim", "To hash the files too, add --files."));
    return;
  }
  for (const { path, state, cause, ok } of files.filter(({ state }) => state !== "ok")) {
    page.line(`${page.paint(ok ? "dim" : "red", state.padEnd(10))}  ${path}${cause ? `: ${cause}` : ""}`, 2);
  }
  const doubt = problem === null ? "" : ", by a ledger that cannot be trusted";
  const passing = files.filter(({ ok }) => ok).length;
  if (files.length > 0)
    page.line(`${passing}/${files.length} recorded ${files.length === 1 ? "path" : "paths"} ok${doubt}.`);
}
