import { option } from "../../commands/parameters.ts";
import { action, type Entry, service } from "../action.ts";
import { answerTo } from "./hook/answer.ts";
import { recall, store } from "./memory.ts";
import { Message } from "./message.ts";

const ROW_HIDDEN = "row-hidden";
const FOR_A_PERSON = "repro: hook found no JSON message on standard input. It is for an agent: see repro setup.\n";

const setup = action({
  name: "setup",
  summary: "Print the Claude Code settings to paste; it changes none",
  parameters: [option("plugin", "DIR", "Write a plugin there instead: the hooks, the server and four slash commands.")],
  examples: ["repro setup", "repro setup --plugin ~/repro-plugin"],

  async run({ plugin, ...flags }, call) {
    const result = (await import("./setup/setup.ts")).setUp(call, plugin);
    // Standard output is the settings alone, so that it can be piped.
    if (!("json" in flags)) call.stderr?.write(`${call.gate.pass(result.steps).join("\n")}\n\n`);
    return result;
  },

  show({ settings }, page) {
    page.line(JSON.stringify(settings, null, 2));
  },
});

const mcp = service({
  name: "mcp",
  summary: "Serve the journal, the code rules and the study's state to an agent, over stdio",
  parameters: [{ ...option("root", "DIR", "The only folder that may be read and written"), requiredIn: "both" }],
  examples: ["repro mcp --root ~/code/study"],

  async serve({ root }, call) {
    const { serveRecords } = await import("./records-server.ts");
    await serveRecords(call.host, call.path(root, "folder"));
    return 0;
  },
});

const hook = service({
  name: "hook",
  summary: "Answer one of Claude Code's hooks, whose message is on standard input",
  examples: ["repro setup    # prints the settings that call it"],

  // Always 0: an agent reads other statuses as a refusal or a fault, and no trouble of ours should stop its work.
  async serve(_args, call, streams) {
    try {
      const message = new Message(call.host, streams);
      if (message.data === undefined && streams.stderr.isTerminal) streams.stderr.write(FOR_A_PERSON);
      const answer = await answerTo(message, call);
      if (Object.keys(answer).length > 0) streams.stdout.write(`${JSON.stringify(answer)}\n`);
    } catch (error) {
      streams.stderr.write(`repro: ${call.failure(error).error.message}\n`);
    }
    return 0;
  },
});

const statusline = service({
  name: "statusline",
  summary: "Print the study's row and its warnings for an agent's status line, without hashing large files",

  async serve(_args, call, streams) {
    const { study } = new Message(call.host, streams);
    if (study === undefined) return 0;
    const { row, warnings } = await (await import("./cached-status.ts")).cachedStatus(call.host, study);
    const lines = recall(call.host, ROW_HIDDEN) === undefined ? [row, ...warnings] : warnings;
    for (const line of call.open(study).gate.pass(lines)) streams.stdout.write(`${line}\n`);
    return 0;
  },
});

function rowSwitch(name: "hide" | "show", summary: string): Entry {
  return action({
    name,
    summary,
    run(_args, call) {
      store(call.host, ROW_HIDDEN, name === "hide" ? "" : undefined);
      return { hidden: name === "hide" };
    },
    show({ hidden }, page) {
      page.line(hidden ? "The status line's row is hidden. Warnings still show." : "The status line's row is shown.");
    },
  });
}

const hide = rowSwitch("hide", "Leave the row out of the status line; warnings still show");
const show = rowSwitch("show", "Put the row back in the status line");

export const COMMANDS: readonly Entry[] = [setup, mcp, hook, statusline, hide, show];
