import { basename } from "node:path";
import { option, optionalWord, repeatedOption, toggle, word } from "../../commands/parameters.ts";
import { textAt } from "../../formats/parsed.ts";
import { UsageError } from "../../report/errors.ts";
import { counted } from "../../report/words.ts";
import { flag, integer, listOf, oneOf, orNull, record, text } from "../../schema/schema.ts";
import { action, type Entry, RECORDS } from "../action.ts";
import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { chosenSession, LOGGED, logEntry, writeToOpenLog } from "./append.ts";
import { loggedSessions, logName, nearestJournal } from "./folder.ts";
import { methodsOf } from "./methods.ts";
import { draftOf } from "./methods-draft.ts";
import { isSound, logOf, sessionsToRead, verifyLogs } from "./review.ts";
import { currentSession, isActive, markedSession } from "./sessions.ts";
import { showLogCheck } from "./show.ts";

const OUTCOMES = ["success", "abandoned", "inconclusive"] as const;
const SESSION = {
  ...option("session_id", "ID", "The id that the session's start gave. At a command line, the open one by default."),
  flag: "session",
  requiredIn: "mcp",
} as const;

const start = action({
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
    if (shared && isActive(root, shared.session_id, host.now())) {
      return { ...shared, log: logName(shared.session_id), started: false };
    }
    const { startSession } = await import("./start.ts");
    const opening = { project_name: project_name ?? basename(root), goal, branch, separate };
    const { session, isNew } = await startSession(project, opening);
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

const end = action({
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
    const { endSession, finishKilledEnd } = await import("./end.ts");
    const summary = id ? await endSession(project, id, outcome, notes) : await finishKilledEnd(project);
    if (id && summary) return { ended: true as const, session_id: id, log: logName(id), outcome, ...summary };
    if (session_id !== undefined) throw new UsageError("refused", `Session ${id} has just been ended by another.`);
    // A script may end whatever is open, and only a person needs to hear that nothing was.
    if (call.stderr?.isTerminal) call.stderr.write("repro: No session is open.\n");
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

// A turn may be all tool calls, and a choice may have no reason. So those texts may be empty.
const logExchange = action({
  name: "log exchange",
  summary: "Log a prompt and its reply",
  parameters: [
    SESSION,
    { ...word("prompt", "PROMPT", "What was asked."), mayBeEmpty: true },
    { ...word("response", "RESPONSE", "What was answered."), mayBeEmpty: true },
    {
      name: "tool_calls",
      type: "array",
      items: record({}, { name: text }),
      cli: "none",
      description: "The tools that were called. Only each one's name is logged.",
    },
    { ...repeatedOption("tags", "TAG", "Words to find it by."), flag: "tag" },
  ],
  examples: ['repro log exchange "How do I handle ties?" "With the Efron method." --tag model-fit'],
  tool: {
    name: "log_exchange",
    title: "Log an exchange",
    description: "Logs a prompt and the reply to it in an open session, with secrets and personal paths redacted.",
    outputSchema: record(LOGGED),
    annotations: RECORDS,
  },

  async run({ session_id, prompt, response, tool_calls = [], tags = [] }, call) {
    return logEntry(await journalOf(call), session_id, "Exchange", {
      Tags: tags.join(", "),
      Prompt: prompt,
      Response: response,
      "Tool calls": tool_calls.map((one) => textAt(one, "name") ?? "unnamed").join(", "),
    });
  },
  show: ({ log }, page) => page.line(`Logged in ${log}`),
});

const logDecision = action({
  name: "log decision",
  summary: "Log what was chosen, why, and over what",
  parameters: [
    SESSION,
    word("decision", "DECISION", "What was chosen."),
    { ...word("rationale", "RATIONALE", "Why."), mayBeEmpty: true },
    { ...repeatedOption("alternatives", "TEXT", "What else was considered."), flag: "alternative" },
  ],
  examples: ['repro log decision "Efron ties" "12% of events are tied" --alternative Breslow'],
  tool: {
    name: "log_decision",
    title: "Log a decision",
    description:
      "Call this whenever a method, parameter, dataset or exclusion is chosen over another. Logs the choice, its " +
      "reason and the alternatives in an open session. The methods section is later drafted from these.",
    outputSchema: record(LOGGED),
    annotations: RECORDS,
  },

  async run({ session_id, decision, rationale, alternatives = [] }, call) {
    if (decision.trim() === "") throw new UsageError("bad-argument", "The decision is blank.");
    return logEntry(await journalOf(call), session_id, "Decision", {
      Decision: decision,
      Rationale: rationale,
      "Alternatives considered": alternatives.filter((one) => one.trim() !== "").join("; "),
    });
  },
  show: ({ log }, page) => page.line(`Logged in ${log}`),
});

const logEnvironment = action({
  name: "log environment",
  summary: "Log a new snapshot of the project's environment",
  parameters: [SESSION, optionalWord("label", "LABEL", "What the occasion is.")],
  examples: ['repro log environment "after upgrading numpy"'],
  tool: {
    name: "snapshot_environment",
    title: "Log the environment",
    description:
      "Call this after installing, upgrading or removing packages or tools. Logs the versions that the project now " +
      "has in an open session. It runs none of the project's code.",
    outputSchema: record({ ...LOGGED, snapshot_file: text, packages: integer }),
    annotations: RECORDS,
  },

  async run({ session_id, label }, call) {
    const project = await journalOf(call);
    const { root, gate } = project;
    const id = chosenSession(root, session_id);
    const { installedPackages, nextSnapshotName, saveSnapshot } = await import("./environment.ts");
    const snapshot = await project.snapshot();
    call.client?.signal.throwIfAborted();
    let file = "";
    const logged = await writeToOpenLog(project, id, () => {
      file = nextSnapshotName(root, id);
      return [saveSnapshot(root, file, snapshot, label && gate.pass(label))];
    });
    return { ...logged, snapshot_file: file, packages: installedPackages(snapshot).length };
  },

  show: ({ log, packages }, page) => page.line(`Logged in ${log}, with ${counted(packages, "package")}`),
});

const methods = action({
  name: "methods",
  summary: "Draft a methods section, in Markdown, from the plan, the doubtful claims and the journal",
  parameters: [
    optionalWord("session_id", "ID", "The session. By default, the latest."),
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

  show: (result, page) => page.line(draftOf(result)),
});

const logVerify = action({
  name: "log verify",
  summary: "Check that no logged entry was edited or removed",
  parameters: [optionalWord("session_id", "ID", "The session. By default, all.")],

  run: async ({ session_id }, call) => verifyLogs((await journalOf(call)).root, session_id),
  show: showLogCheck,
  exitStatus: (result) => (isSound(result) ? 0 : 1),
});

export const COMMANDS: readonly Entry[] = [start, end, logExchange, logDecision, logEnvironment, logVerify, methods];

/** A server's root. At a command line, the nearest folder with a journal, or else the project as the doctor finds it. */
async function journalOf(call: Call): Promise<Project> {
  if (call.client) return call.open(call.folder);
  const here = call.realFolder;
  const root = nearestJournal(call.host, here) ?? (await call.open(here).scan()).location.folder;
  return call.open(root);
}
