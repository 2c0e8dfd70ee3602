import { groupBy } from "../../collections.ts";
import type { Evidence, Finding } from "../../report/types.ts";

/** Notes on the machine at large. As INFO they change nothing for the project. */
const MACHINE_NOTES = /^(?:path\/|tool\/(?:broken|timed-out|version-unreadable)$)/;
/** Rules that each say that one thing is absent, and so share a table. */
const ABSENCE = /^(?:tool|system|native|library)\/(?:\w+-)?missing$|^php\/extension-missing$/;

export function isNoise({ state, rule_id, explains }: Finding): boolean {
  return state === "INFO" && explains === undefined && MACHINE_NOTES.test(rule_id);
}

/** Not for a file that is there and cannot run: that needs its own words. */
export function isAbsence({ rule_id, evidence }: Finding): boolean {
  return ABSENCE.test(rule_id) && evidence.some(({ source }) => source === "system");
}

/** The place in the project that asks for what is absent. */
export function askerOf({ evidence }: Finding): Evidence | undefined {
  return evidence.find(({ source, path = "/" }) => source !== "system" && !/^(?:[/~]|\w:)/.test(path));
}

/** The findings by kind, in the order of each kind's first. One that explains a log stands alone. */
export function byKind(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const kindOf = (found: Finding): Finding | string => {
    // Notes fold behind the first one's reason, so they must share it.
    const asker = found.state === "INFO" && !found.is_side && isAbsence(found) ? askerOf(found)?.path : undefined;
    return found.explains ? found : [found.state, isAbsence(found) || found.rule_id, found.is_side, asker].join();
  };
  return [...groupBy(findings, kindOf).values()];
}

/** Leaves out a bare file name that the summary has, and the search that an absent tool's summary tells of. */
export function evidenceBeyondSummary({ summary, evidence }: Finding): Evidence[] {
  return evidence.filter(({ source, path = "", line, excerpt }) => {
    if (source === "system") return !excerpt?.endsWith(" in any folder of PATH");
    return line !== undefined || excerpt !== undefined || !summary.includes(path);
  });
}

/** A checksum or a commit's id tells as much by its start. */
export function withShortHashes(text: string): string {
  return text.replace(/\b([0-9a-f]{12})[0-9a-f]{20,}\b|\b(sha\d+-[\w+/]{12})[\w+/]{20,}=*/g, "$1$2...");
}
