import { word } from "../../../commands/parameters.ts";
import { action, type Entry } from "../../action.ts";
import { asPlanLevel, EVERY_LEVEL } from "../levels.ts";
import { ACCESS_LEVELS, PLAN } from "./names.ts";
import { showCheck } from "./show.ts";

const ACCESS = { name: "access", type: "string", cli: "flag", placeholder: "LEVEL", enum: EVERY_LEVEL } as const;
const LEVELS = `"${ACCESS_LEVELS.join('", "')}", or a level of results access`;
const WHICH_PLAN = { name: "plan", type: "string", placeholder: "PLAN" } as const;

const freeze = action({
  name: "prereg freeze",
  summary: "Fix a committed plan or amendment by its digest",
  parameters: [
    { ...WHICH_PLAN, cli: "position", description: `The file or its folder: the nearest ${PLAN} by default` },
    { ...ACCESS, description: `How much you have seen: ${LEVELS}. By default the least that the ledger allows` },
  ],
  examples: ['repro prereg freeze --access "nothing run"', "repro prereg freeze PREREG_AMENDMENT_1.md"],

  run: async ({ plan, access }, call) =>
    (await import("./freeze.ts")).freeze(call, plan, access && asPlanLevel(access)),
  show(result, page) {
    page.line(`Froze ${result.file} at commit ${result.commit.slice(0, 12)}, with "${result.access}".`);
    page.line(`sha256 ${result.sha256}`, 2);
    page.line(`Commit ${result.record}, which holds the freeze.`);
  },
});

const log = action({
  name: "prereg log",
  summary: "Record a change to a frozen plan, instead of editing it",
  parameters: [
    word("note", "NOTE", "What changes and why, in one line"),
    {
      ...ACCESS,
      requiredIn: "both",
      description: `How much you have seen: ${LEVELS}. "results seen" makes it a deviation`,
    },
    { ...WHICH_PLAN, cli: "flag", description: `The plan or its folder: the nearest ${PLAN} by default` },
  ],
  examples: ['repro prereg log "drop site 3: its sensor failed" --access "no results seen"'],

  run: async ({ note, access, plan }, call) => (await import("./log.ts")).log(call, note, asPlanLevel(access), plan),
  show(result, page) {
    const kind = result.kind === "amendment" ? "an amendment" : "a deviation";
    page.line(`Logged ${kind} as entry ${result.entry} in ${result.file}:`);
    page.paragraph(result.text, 2);
  },
});

const check = action({
  name: "prereg check",
  summary: "Hold each plan to its freeze. Exits 1 if one was changed or came too late, and 2 if one is not frozen",
  parameters: [
    { ...WHICH_PLAN, cli: "position", description: "A plan, or a folder of plans: the current one by default" },
  ],

  run: async ({ plan }, call) => (await import("./check.ts")).check(call, plan),
  show: showCheck,
  exitStatus: ({ ok, state }) => (!ok ? 1 : state === "not frozen" ? 2 : 0),
});

export const PREREG_COMMANDS: readonly Entry[] = [freeze, log, check];
