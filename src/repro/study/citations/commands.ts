import { option, toggle } from "../../../commands/parameters.ts";
import { action, type Entry } from "../../action.ts";
import { openClaims } from "./claims-folder.ts";
import { showFetching, showQuotations } from "./show.ts";

export const CLAIMS = option("claims", "DIR", "The folder of claims files, instead of the study's claims/");

export const STRICT = toggle(
  "strict",
  "Also fail on a quotation or source that is ambiguous, unchecked, unpinned or unreadable",
);

const verify = action({
  name: "citations verify",
  summary: "Check each quotation in claims/ against its local source, offline",
  parameters: [CLAIMS, STRICT],
  examples: ["repro citations verify", "repro citations verify --strict --claims paper/claims"],

  run: async ({ claims, strict = false }, call) =>
    (await import("./verify.ts")).verifyClaims(call, openClaims(call, claims), strict),
  show: showQuotations,
});

/** It goes online to addresses that a project names, so it is a person's command and has no `tool`. */
const fetch = action({
  name: "citations fetch",
  summary: "Download missing sources from their url:, and keep those that match their pin",
  parameters: [CLAIMS, toggle("dry_run", "Say what would be downloaded, and make no connection")],
  examples: ["repro citations fetch --dry-run", "repro citations fetch"],

  run: async ({ claims, dry_run = false }, call) =>
    (await import("./fetch.ts")).fetchSources(call, openClaims(call, claims), dry_run),
  show: showFetching,
});

export const CITATION_COMMANDS: readonly Entry[] = [verify, fetch];
