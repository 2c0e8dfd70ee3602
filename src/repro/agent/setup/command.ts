import { option } from "../../../commands/parameters.ts";
import { action } from "../../action.ts";

export const setup = action({
  name: "setup",
  summary: "Print the Claude Code settings to paste; it changes none",
  parameters: [
    option(
      "plugin",
      "DIR",
      "Write a plugin into this folder instead, with the hooks, the server and four slash commands.",
    ),
  ],
  examples: ["repro setup", "repro setup --plugin ~/repro-plugin"],

  async run({ plugin, ...flags }, call) {
    const result = (await import("./setup.ts")).setUp(call, plugin);
    // Standard output is the settings alone, so that it can be piped.
    if (!("json" in flags)) call.stderr?.write(`${call.gate.pass(result.steps).join("\n")}\n\n`);
    return result;
  },

  show({ settings }, page) {
    page.line(JSON.stringify(settings, null, 2));
  },
});
