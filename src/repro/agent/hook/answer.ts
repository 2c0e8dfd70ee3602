// Runs on every step of an agent, so each event loads only what it needs.
import { unique } from "../../../collections.ts";
import { valueAt } from "../../../formats/parsed.ts";
import { attempt, realFiles } from "../../../host/real-files.ts";
import { shorten } from "../../../privacy/plain-text.ts";
import type { Call } from "../../call.ts";
import type { Fields } from "../../journal/entry.ts";
import { nearestJournal } from "../../journal/folder.ts";
import { recall, remember } from "../memory.ts";
import type { Message } from "../message.ts";
import { SESSION_TOOL } from "./events.ts";

/** The agent takes no more. */
const LONGEST_TEXT = 10_000;
const GATES =
  "This project keeps study records, with three gates. Inputs are sealed before a run (`repro results seal`). " +
  "A claim is recorded before a number goes into a manuscript (`repro results claim`). " +
  "The plan is frozen before a confirmatory analysis (`repro prereg freeze`).";

/** There is no way to allow anything: that would skip the user's own permission prompt. */
interface Answer {
  /** For the user. */
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: { readonly hookEventName: string } & (
    | { readonly additionalContext: string }
    | { readonly permissionDecision: "deny"; readonly permissionDecisionReason: string }
  );
}

export async function answerTo(message: Message, call: Call): Promise<Answer> {
  const hookEventName = message.text("hook_event_name") ?? "";
  function tell(facts: readonly string[]): Answer {
    const additionalContext = shorten(`repro: ${facts.join("\n")}`, LONGEST_TEXT);
    return facts.length === 0 ? {} : { hookSpecificOutput: { hookEventName, additionalContext } };
  }

  switch (hookEventName) {
    case "PreToolUse": {
      const reason = (await import("./guard.ts")).whyDenied(message);
      if (reason === undefined) return {};
      const permissionDecisionReason = call.gate.pass(reason);
      return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason } };
    }
    case "PostToolUse":
      noteOwnSession(message);
      return tell(await (await import("./notes.ts")).notesAfterTool(message, call));
    case "SessionStart":
      return tell(await briefing(message, call, true));
    case "UserPromptSubmit": {
      const logged = await log(message, call, "Exchange", { Prompt: message.text("prompt") });
      return { ...logged, ...tell(await briefing(message, call, false)) };
    }
    case "Stop":
      // Context on this event would make the model go on.
      return log(message, call, "Reply", { Response: message.text("last_assistant_message") });
    case "SessionEnd":
      for (const topic of ["briefing", "journal"] as const) remember(call.host, message.fact(topic), undefined);
      return {};
    default:
      return {};
  }
}

/** What the model does not know yet of the study's records. At a start it knows nothing. */
async function briefing(message: Message, call: Call, isStart: boolean): Promise<string[]> {
  const { host, study: root } = message;
  if (!root) return [];
  const { row, warnings, keeps_records } = await (await import("../cached-status.ts")).cachedStatus(host, root);
  const before = isStart ? undefined : recall(host, message.fact("briefing"));
  const state = [row, ...warnings].join("\n");
  // Records that have vanished are news too.
  const wasThisStudy = before?.startsWith(`${root}\n`);
  if (before === `${root}\n${state}` || !(wasThisStudy || keeps_records)) return [];
  remember(host, message.fact("briefing"), `${root}\n${state}`);
  const shown = call.open(root).gate.passage(state);
  return before === undefined ? [GATES, `Their state: ${shown}`] : [`The study records now stand at: ${shown}`];
}

/** Logs to the first journal that has a session open. The user hears of an entry that could not be written. */
async function log(message: Message, call: Call, title: string, text: Fields): Promise<Answer> {
  const folders = unique([message.folder, message.startFolder]).flatMap((folder) => realFiles.realPath(folder) ?? []);
  const roots = unique(folders.flatMap((folder) => nearestJournal(call.host, folder) ?? []));
  if (roots.length === 0 || !Object.values(text).some((one) => one?.trim())) return {};
  const { activeSession, logEntry } = await import("../../journal/append.ts");
  const own = recall(call.host, message.fact("journal"));
  // A journal that may not be read, such as one behind a link, has nothing open.
  const sessions = roots.map((root) => ({ root, id: attempt(() => activeSession(root, own, call.host.now())) }));
  const open = sessions.find(({ id }) => id !== undefined);
  const fields = { Conversation: message.text("session_id")?.slice(0, 8), ...text };
  try {
    if (open) await logEntry(call.open(open.root), open.id, title, fields);
    return {};
  } catch (error) {
    return { systemMessage: `repro could not log this in the journal. ${call.failure(error).error.message}` };
  }
}

/** Clients wrap a tool's result in different ways, so the id is looked for anywhere in it. */
function noteOwnSession(message: Message): void {
  if (!new RegExp(`^${SESSION_TOOL}$`).test(message.text("tool_name") ?? "")) return;
  const result = JSON.stringify(valueAt(message.data, "tool_response") ?? "");
  const id = /session_id\W+([\dT-]{17})/.exec(result)?.[1];
  if (id !== undefined) remember(message.host, message.fact("journal"), id);
}
