import type { DiffResult } from "../report/results.ts";
import type { Command } from "./command.ts";
import { optionalWord, SCAN_PARAMETERS } from "./parameters.ts";

export const diff: Command<DiffResult> = {
  name: "diff",
  title: "Compare two machines",
  summary: "Why it works there and not here, likeliest cause first",
  description:
    "Use this when the project works on one machine and not on another. Compares this machine with someone else's " +
    "snapshot, doctor --json result or bug report (envinfo, go env, pip freeze and the like): pass a file as a, or pasted content as text. With b, it " +
    "compares two files instead. Entries come likeliest cause first; BLOCKED means that one side breaks what the " +
    "project declares.",
  parameters: [
    {
      ...optionalWord("a", "A", "A file with a snapshot, a capsule, a doctor --json result or a bug report's text."),
      requiredIn: "cli",
    },
    optionalWord("b", "B", "A second such file. By default, this machine now."),
    {
      name: "text",
      type: "string",
      cli: "none",
      description: "In place of a: the content itself, such as a pasted bug report.",
    },
    ...SCAN_PARAMETERS,
  ],
  examples: [
    "pbpaste | devrepro diff -",
    "devrepro diff ci.json mine.json --format markdown",
    "devrepro diff theirs.json",
  ],

  async run(args, session) {
    const { diffResult } = await import("./diff-result.ts");
    return diffResult(args, session);
  },
};
