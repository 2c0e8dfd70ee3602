import { optionalWord, repeatedOption, word } from "../../commands/parameters.ts";
import { textAt } from "../../formats/parsed.ts";
import type { Page } from "../../render/terminal/page.ts";
import { UsageError } from "../../report/errors.ts";
import { counted } from "../../report/words.ts";
import { integer, record, text } from "../../schema/schema.ts";
import { action, RECORDS } from "../action.ts";
import { chosenSession, type Logged, logEntry, writeToOpenLog } from "./append.ts";
import { journalOf } from "./journal-of.ts";
import { LOGGED, SESSION } from "./parameters.ts";

function showLogged({ log }: Logged, page: Page): void {
  page.line(`Logged in ${log}`);
}

// A turn may be all tool calls, and a choice may have no reason. So those texts may be empty.
export const logExchange = action({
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
  show: showLogged,
});

export const logDecision = action({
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
  show: showLogged,
});

export const logEnvironment = action({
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
    const snapshot = await project.snapshot(call.client?.signal);
    call.client?.signal.throwIfAborted();
    let file = "";
    const logged = await writeToOpenLog(project, id, () => {
      file = nextSnapshotName(root, id);
      return [saveSnapshot(root, file, snapshot, label && gate.pass(label))];
    });
    return { ...logged, snapshot_file: file, packages: installedPackages(snapshot).length };
  },

  show({ log, packages }, page) {
    page.line(`Logged in ${log}, with ${counted(packages, "package")}`);
  },
});
