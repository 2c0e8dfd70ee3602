import { action, type Entry } from "../action.ts";
import { showLogCheck } from "../journal/show.ts";
import { CITATION_COMMANDS, CLAIMS, STRICT } from "./citations/commands.ts";
import { showQuotations } from "./citations/show.ts";
import { PREREG_COMMANDS } from "./prereg/commands.ts";
import { showCheck } from "./prereg/show.ts";
import { RESULTS_COMMANDS } from "./results/commands.ts";
import { showVerification } from "./results/show.ts";
import { STATUS_COMMANDS } from "./status-commands.ts";

const verify = action({
  name: "verify",
  summary: "Check all that the study has, offline: plans, ledger, files, claims, journal and quotations",
  parameters: [
    { ...CLAIMS, description: "Check only the quotations, those in this folder of claims files" },
    { ...STRICT, description: `${STRICT.description}, and on a plan that is not frozen` },
  ],
  examples: ["repro verify", "repro verify --strict --claims paper/claims"],

  run: async ({ claims, strict = false }, call) => (await import("./verify.ts")).verifyStudy(call, claims, strict),
  show(result, page) {
    const { prereg, results, journal, has_quotations, ok, project } = result;
    // The ledger's part lists every doubtful claim.
    if (prereg) showCheck({ ...prereg, claims: [] }, page);
    if (results) showVerification(results, page);
    if (journal) showLogCheck(journal, page);
    if (has_quotations) showQuotations(result, page);
    if (!prereg && !results && !journal) return;
    page.gap();
    page.paragraph(`${project}: ${ok ? "every check passed" : "a check failed"}.`, 0, ok ? "green" : "red");
  },
});

export const COMMANDS: readonly Entry[] = [
  ...PREREG_COMMANDS,
  ...RESULTS_COMMANDS,
  verify,
  ...CITATION_COMMANDS,
  ...STATUS_COMMANDS,
];
