import { basename } from "node:path";
import { option, optionalWord, toggle, word } from "../../commands/parameters.ts";
import { UsageError } from "../../report/errors.ts";
import { counted } from "../../report/words.ts";
import { flag, integer, listOf, oneOf, orNull, record, text } from "../../schema/schema.ts";
import { action, RECORDS } from "../action.ts";
import { chosenSession } from "./append.ts";
import { logName } from "./folder.ts";
import { journalOf } from "./journal-of.ts";
import { LOGGED, SESSION } from "./parameters.ts";
import { currentSession, isIdle, isOpen, markedSession } from "./sessions.ts";

const OUTCOMES = ["success", "abandoned", "inconclusive"] as const;

export const start = action({
  name: "start",
  summary: "Open a journal session; if one is open, change nothing",
  parameters: [
    optionalWord(
      "project_name",
      "PROJECT",
      "The project's name. By default, its folder's. Given alone, text with a space in it is the goal.",
    ),
    { ...optionalWord("goal", "GOAL", "What this session is to find out or get done."), requiredIn: "mcp" },
    option("branch", "NAME", "The branch to record, if not the one that is checked out."),
    toggle("separate", "Open a session of its own, beside any that is open: for parallel work toward another goal."),
  ],
  examples: ['repro start "Fit the Cox model"', 'repro start survival "Fit the Cox model"', "repro start"],
  tool: {
    name: "session_start",
    title: "Open a journal session",
    description:
      "Call this before computational work. Opens a log in .repro/ with the goal, the git state and a snapshot of the " +
      "project's environment, and gives the session_id that the other journal tools need. If a session is open " +
      "already it gives that one, with started false; pass separate if its goal is not yours.",
    outputSchema: record({
      ...LOGGED,
      started: flag,
      project_name: text,
      goal: text,
      branch: orNull(text),
      git_hash: orNull(text),
    }),
    annotations: RECORDS,
  },

  async run({ branch, separate = false, ...words }, call) {
    const { project_name, goal } = nameAndGoal(words);
    const project = await journalOf(call);
    const { root, host } = project;
    const shared = separate ? undefined : markedSession(root);
    if (shared && isOpen(root, shared.session_id) && !isIdle(root, shared.session_id, host.now())) {
      return { ...shared, log: logName(shared.session_id), started: false };
    }
    const { startSession } = await import("./start.ts");
    const opening = { projectName: project_name ?? basename(root), goal, branch, isSeparate: separate };
    const { session, isNew } = await startSession(project, { ...opening, signal: call.client?.signal });
    return { ...session, log: logName(session.session_id), started: isNew };
  },

  show({ started, session_id, log, goal }, page, args) {
    if (started) page.line(`Opened session ${session_id}: ${log}`);
    // A hook starts with the same words each time, and should stay silent.
    const wanted = nameAndGoal(args).goal.replace(/\s+/g, " ").trim();
    if (started || wanted === "" || wanted === goal) return;
    page.paragraph(
      `Your goal was not recorded: session ${session_id} is open, with ${goal ? `the goal "${goal}"` : "no goal"}. ` +
        "Close it with repro end OUTCOME and start again, or add --separate to open another beside it.",
      0,
      "yellow",
    );
  },
});

function nameAndGoal({ project_name, goal }: { project_name: string | undefined; goal: string | undefined }) {
  const isOnlyGoal = goal === undefined && /\S\s+\S/.test(project_name ?? "");
  return isOnlyGoal ? { project_name: undefined, goal: project_name ?? "" } : { project_name, goal: goal ?? "" };
}

export const end = action({
  name: "end",
  summary: "Close the session with its outcome, the git summary and what changed in the environment",
  parameters: [
    SESSION,
    { ...word("outcome", "OUTCOME", "success, abandoned or inconclusive."), enum: OUTCOMES },
    option("notes", "TEXT", "What was found, or is left to do."),
  ],
  examples: ['repro end success --notes "Efron ties fit best"'],
  tool: {
    name: "session_end",
    title: "Close a journal session",
    description:
      "Call this when the session's work is over. Logs the outcome, the commits and changed files since the start, " +
      "and what changed in the environment. Nothing can be logged to the session afterwards.",
    outputSchema: record(
      { ended: flag },
      {
        ...LOGGED,
        outcome: oneOf(...OUTCOMES),
        git: orNull(record({ commits: integer, files_changed: integer })),
        environment_changes: orNull(listOf(text)),
      },
    ),
    annotations: RECORDS,
  },

  async run({ session_id, outcome, notes }, call) {
    const project = await journalOf(call);
    const { root } = project;
    const id = session_id === undefined ? currentSession(root) : chosenSession(root, session_id);
    const closing = { outcome, notes, signal: call.client?.signal };
    const { endSession, finishKilledEnd } = await import("./end.ts");
    const summary = id ? await endSession(project, id, closing) : await finishKilledEnd(project);
    if (id && summary) return { ended: true as const, session_id: id, log: logName(id), outcome, ...summary };
    if (session_id !== undefined) throw new UsageError("refused", `Session ${id} has just been ended by another.`);
    // A script may end whatever is open, and only a person needs to hear that nothing was.
    const stderr = call.stderr;
    if (stderr?.isTerminal) stderr.write("repro: No session is open.\n");
    return { ended: false as const };
  },

  show(result, page) {
    if (!result.ended) return;
    const { session_id, outcome, log, git, environment_changes: changes } = result;
    page.line(`Closed session ${session_id} (${outcome}): ${log}`);
    const summary = git && `${counted(git.commits, "commit")}, ${counted(git.files_changed, "file")} changed`;
    page.line(summary ?? "No git summary: the log says why.", 2);
    for (const change of changes ?? []) page.item(change, 2);
  },
});
