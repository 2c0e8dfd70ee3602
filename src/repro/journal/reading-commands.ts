import { toggle } from "../../commands/parameters.ts";
import { UsageError } from "../../report/errors.ts";
import { action } from "../action.ts";
import { loggedSessions } from "./folder.ts";
import { journalOf } from "./journal-of.ts";
import { methodsOf } from "./methods.ts";
import { draftOf } from "./methods-draft.ts";
import { isSound, logOf, sessionsToRead, verifyLogs } from "./review.ts";
import { showLogCheck } from "./show.ts";

const SESSION = { name: "session_id", type: "string", cli: "position", placeholder: "ID" } as const;

export const methods = action({
  name: "methods",
  summary: "Draft a methods section, in Markdown, from the plan, the doubtful claims and the journal",
  parameters: [
    { ...SESSION, description: "The session. By default, the latest." },
    toggle("all", "Every session, oldest first."),
  ],
  examples: ["repro methods > methods.md", "repro methods 2026-05-14T143022", "repro methods --all"],

  async run({ session_id, all }, call) {
    if (all && session_id) throw new UsageError("bad-argument", "methods takes an ID or --all, and not both.");
    const project = await journalOf(call);
    const { root } = project;
    const study = await (await import("../study/standing/review.ts")).reviewIfAny(call, project);
    const hasOnlyStudy = study && session_id === undefined && loggedSessions(root).length === 0;
    const ids = hasOnlyStudy ? [] : sessionsToRead(root, session_id).slice(all ? 0 : -1);
    return { study, sessions: ids.map((id) => methodsOf(id, logOf(root, id))) };
  },

  show(result, page) {
    page.line(draftOf(result));
  },
});

export const logVerify = action({
  name: "log verify",
  summary: "Check that no logged entry was edited or removed",
  parameters: [{ ...SESSION, description: "The session. By default, all." }],
  examples: ["repro log verify"],

  run: async ({ session_id }, call) => verifyLogs((await journalOf(call)).root, session_id),
  show: showLogCheck,
  exitStatus: (result) => (isSound(result) ? 0 : 1),
});
