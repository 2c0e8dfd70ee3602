import { UsageError } from "../../../report/errors.ts";
import type { Call } from "../../call.ts";
import type { Project } from "../../project.ts";
import { ledgerRootAbove } from "./location.ts";

/** The project of the nearest ledger above the caller. A write never follows the working project, which is out of sight. */
export function openLedger(call: Call): Project {
  const root = ledgerRootAbove(call.realFolder);
  if (root !== undefined) return call.open(root);
  throw new UsageError("not-found", "There is no .results folder here or above. Begin one with repro results init.");
}

/** Free text as it may be written to a record. */
export function recordedText({ gate }: Project, text: string, what: string): string {
  const clean = gate.passage(text).trim();
  if (clean === "") throw new UsageError("bad-argument", `The ${what} is empty.`);
  return clean;
}
