import { option, toggle, word } from "../../../commands/parameters.ts";
import { counted, listed } from "../../../report/words.ts";
import { action, type Entry } from "../../action.ts";
import { asLedgerLevel, EVERY_LEVEL } from "../levels.ts";
import { showClaims } from "../standing/show.ts";
import { refuseCommandLine } from "./not-a-command.ts";
import { showDigests, showVerification } from "./show.ts";

const PATHS = { name: "paths", type: "array", cli: "position", requiredIn: "both" } as const;
const RUN_ID = { name: "run_id", type: "string", cli: "flag", requiredIn: "both", placeholder: "ID" } as const;
const LEVEL = option(
  "level",
  "LEVEL",
  '"nothing seen", "metadata only", "structure seen" or "outcomes seen", or a level of prereg',
);

const init = action({
  name: "results init",
  summary: "Begin a hash-chained ledger in .results/",

  run: async (_, call) => (await import("./anchor.ts")).init(call),
  show(result, page) {
    page.line(result.created ? `Began ${result.ledger}.` : `${result.ledger} is there already, and intact.`);
  },
});

const seal = action({
  name: "results seal",
  summary: "Record the digests of files and folders before a run reads them",
  parameters: [
    { ...PATHS, placeholder: "PATH", description: "Files, or folders to seal as one" },
    option("role", "ROLE", "What they are to the study: input by default"),
  ],
  examples: ["repro results seal data/raw", "repro results seal fit.py --role script"],

  run: async ({ paths, role = "input" }, call) => (await import("./record-files.ts")).seal(call, paths, role),
  show(result, page) {
    page.line(`Sealed as ${result.role}:`);
    showDigests(result.files, page);
  },
});

const access = action({
  name: "results access",
  summary: "Record how much of the data you have seen",
  parameters: [word("note", "NOTE", "What you looked at"), { ...LEVEL, requiredIn: "both", enum: EVERY_LEVEL }],
  examples: ['repro results access "read the codebook" --level "metadata only"'],

  run: async ({ note, level }, call) =>
    (await import("./record-statements.ts")).access(call, note, asLedgerLevel(level)),
  show({ level, text }, page) {
    page.line(`Recorded "${level}":`);
    for (const line of text.split("\n")) page.paragraph(line, 2);
  },
});

const run = action({
  name: "results run",
  summary: "Record the outputs of a run that has ended. It starts nothing",
  parameters: [
    { ...PATHS, placeholder: "OUTPUT", description: "The files that the run wrote, or folders of them" },
    { ...RUN_ID, description: "The name by which claims refer to it" },
    option("note", "TEXT", "What was run"),
    toggle("anyway", "Record it although the id is taken, or an input is not as sealed"),
  ],
  examples: ['repro results run out/fit.json --run-id fit-1 --note "main model"'],
  checkWords: refuseCommandLine,

  run: async ({ paths, run_id, note, anyway = false }, call) =>
    (await import("./record-files.ts")).run(call, paths, run_id, note, anyway),
  show(result, page) {
    page.line(`Recorded the run ${result.run_id}, with ${counted(result.outputs.length, "output")}:`);
    showDigests(result.outputs, page);
  },
});

const claim = action({
  name: "results claim",
  summary: "Tie a statement in the paper to the run behind it",
  parameters: [
    word("text", "TEXT", "The statement, with its numbers"),
    { ...RUN_ID, description: "The run that it rests on" },
    toggle("confirmatory", "The plan called for it. Otherwise it is exploratory"),
    option("location", "WHERE", "Where the paper makes it"),
    option("frozen_at", "COMMIT", "The commit that fixed the plan. It must hold PREREG.md as it is now"),
    toggle("anyway", "Record it as doubtful, where the outcomes came before the plan or an output has changed"),
  ],
  examples: ['repro results claim "the mean is 2.4" --run-id fit-1 --confirmatory --location "Table 2"'],

  run: async (args, call) => (await import("./record-statements.ts")).claim(call, args),
  show(result, page) {
    const kind = result.confirmatory ? "a confirmatory" : "an exploratory";
    page.line(`Recorded ${kind} claim on the run ${result.run_id}:`);
    for (const line of result.text.split("\n")) page.paragraph(line, 2);
  },
});

const claims = action({
  name: "results claims",
  summary: "List the claims, each with its standing and any reasons for doubt",

  run: async (_, call) => (await import("../standing/review.ts")).listClaims(call),
  show(result, page) {
    if (result.claims.length === 0) page.line("The ledger has no claim.");
    showClaims(result.claims, page);
  },
});

const verify = action({
  name: "results verify",
  summary: "Check the ledger's chain, its head, its timestamp proofs and its claims",
  parameters: [toggle("files", "Also hash every sealed path and every output")],
  examples: ["repro results verify", "repro results verify --files"],

  run: async ({ files = false }, call) => (await import("./verify.ts")).verify(call, files),
  show: showVerification,
});

const reanchor = action({
  name: "results reanchor",
  summary: "Bring the head up to the ledger after an interrupted write",

  run: async (_, call) => (await import("./anchor.ts")).reanchor(call),
  show(result, page) {
    const adopted = listed(result.adopted.map(({ seq, event }) => `${seq} (${event})`));
    const state = `The ledger is intact, with ${counted(result.events, "event")}.`;
    page.paragraph(`${state} ${adopted ? `Newly counted: ${adopted}.` : "Its head is as it was."}`);
  },
});

export const RESULTS_COMMANDS: readonly Entry[] = [init, seal, access, run, claim, claims, verify, reanchor];
