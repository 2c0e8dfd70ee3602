import { CATALOGUE } from "../machine/catalogue.ts";
import type { WhichResult } from "../report/results.ts";
import type { Command } from "./command.ts";
import { optionalWord, SCAN_PARAMETERS } from "./parameters.ts";

export const which: Command<WhichResult> = {
  name: "which",
  aliases: ["path"],
  title: "Trace a command on PATH",
  summary: "Which copy of a command runs, and why; without TOOL, PATH itself",
  description:
    "Explains which copy of one command runs in the project's folder: every candidate on PATH, the winner, its " +
    "chain of links and version-manager shims, and installs that are not on PATH. Use it when the wrong version " +
    "runs. BLOCKED means that nothing resolves. Without tool, it lists PATH and its dead or repeated entries.",
  parameters: [
    {
      ...optionalWord("tool", "TOOL", "Any command's name, such as node or python3."),
      get choices() {
        return [...CATALOGUE.keys()];
      },
    },
    ...SCAN_PARAMETERS,
  ],
  examples: ["devrepro which python3", "devrepro path"],

  async run(args, session) {
    const { whichResult } = await import("./which-result.ts");
    return whichResult(args, session);
  },
};
