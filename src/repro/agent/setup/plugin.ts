import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { textAt } from "../../../formats/parsed.ts";
import { realFiles } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { VERSION } from "../../../report/head.ts";
import { inside } from "../../files/inside.ts";
import { readBytes, readJson } from "../../files/read.ts";
import { asJson, replaceFile } from "../../files/write.ts";
import { hookSettings } from "../hook/events.ts";

export const PLUGIN_PROGRAM = "dist/repro.cjs";
const IN_PLUGIN = `\${CLAUDE_PLUGIN_ROOT}/${PLUGIN_PROGRAM}`;
const MANIFEST = ".claude-plugin/plugin.json";
const BUILT_FILE = /^repro(?:\.cjs|\.pack|-.+\.bytecode)$/;
const NAME = "repro";
const DESCRIPTION = "Keeps a journal of computational work, and guards a study's frozen plan and records.";

const README = `# repro for Claude Code

${DESCRIPTION} Its hooks deny edits to a frozen plan, tell the
model the state of the records, and log prompts and replies in \`.repro/\` while a session is open. It needs Node 18.7.

\`repro setup --plugin DIR\` wrote this folder, and writes it anew after an upgrade of the devrepro package, whose
\`docs/journal.md\` is the manual.
`;

const SLASH_COMMANDS = {
  status: "Hash the sealed files and show the study's state, or choose a study by NAME",
  verify: "Check the study's plans, ledger, claims and quotations",
  hide: "Hide the study's row in the status line",
  show: "Show the study's row in the status line",
};

/** Writes the plugin, or brings an earlier one up to date, and gives its files. `built` is where the program is. */
export function writePlugin(folder: string, built: string): string[] {
  const manifest = readJson(join(folder, MANIFEST));
  const others = (realFiles.list(folder) ?? []).filter((name) => name !== ".git" && name !== ".DS_Store");
  if (realFiles.stat(folder)?.kind === "file" || (others.length > 0 && textAt(manifest, "name") !== NAME)) {
    throw new UsageError("refused", `"${folder}" holds something else. Name a new or an empty folder.`);
  }
  // Installing a plugin copies its folder, so the program has to be in it.
  const program = (realFiles.list(built) ?? []).filter((name) => BUILT_FILE.test(name));
  if (!program.includes("repro.pack")) throw new UsageError("not-found", "The built program is not here to be copied.");
  const copies = program.map((name) => [`dist/${name}`, readBytes(join(built, name)) ?? ""] as const);

  mkdirSync(folder, { recursive: true });
  const root = realFiles.realPath(folder) ?? folder;
  // V8 would take an older release's bytecode for any source of the same length.
  for (const name of realFiles.list(inside(root, "dist")) ?? []) {
    if (BUILT_FILE.test(name) && !program.includes(name)) rmSync(join(inside(root, "dist"), name));
  }
  const files = [...Object.entries(textFiles()), ...copies];
  for (const [name, content] of files) {
    const path = inside(root, name);
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, content);
    if (name.startsWith("bin/")) chmodSync(path, 0o755);
  }
  return files.map(([name]) => name);
}

function textFiles(): Record<string, string> {
  const author = { name: "devrepro" };
  const commands = Object.entries(SLASH_COMMANDS).map(([word, about]) => [
    `commands/repro-${word}.md`,
    slashCommand(word, about),
  ]);
  return {
    [MANIFEST]: asJson({ name: NAME, version: VERSION, description: DESCRIPTION, author, license: "MIT" }),
    ".claude-plugin/marketplace.json": asJson({
      name: NAME,
      owner: author,
      description: DESCRIPTION,
      plugins: [{ name: NAME, source: "./" }],
    }),
    "hooks/hooks.json": asJson({ hooks: hookSettings("node", [IN_PLUGIN, "hook"]) }),
    ".mcp.json": asJson({ mcpServers: { [NAME]: { command: "node", args: [IN_PLUGIN, "mcp", "--root", "."] } } }),
    "README.md": README,
    "bin/repro": `#!/bin/sh\nexec node "$(dirname "$0")/../${PLUGIN_PROGRAM}" "$@"\n`,
    ...Object.fromEntries(commands),
  };
}

/** The agent shows nothing of a command that exits non-zero, as ours do when they have the most to say. */
function slashCommand(word: string, description: string): string {
  const command = `node "${IN_PLUGIN}" ${word}`;
  const takesName = word === "status";
  return [
    "---",
    `description: ${description}`,
    ...(takesName ? ['argument-hint: "[NAME|list|auto]"'] : []),
    `allowed-tools: Bash(${command} *), Bash(true)`,
    "disable-model-invocation: true",
    "---",
    "",
    `!\`${command}${takesName ? " $ARGUMENTS" : ""} 2>&1 || true\``,
    "",
    "Show the output above to the user as it is, and do nothing else.",
    "",
  ].join("\n");
}
