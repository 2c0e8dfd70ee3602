import { dirname, join, resolve, sep } from "node:path";
import { realFiles } from "../../../host/real-files.ts";
import { type ShellCommand, sh } from "../../../report/shell.ts";
import type { Call } from "../../call.ts";
import { installedProgram } from "../../programs.ts";
import { Project } from "../../project.ts";
import { hookSettings } from "../hook/events.ts";
import { PLUGIN_PROGRAM, writePlugin } from "./plugin.ts";

const SETTINGS_FILES = ".claude/settings.json (this project) or ~/.claude/settings.json (all)";

/** `steps` are what is left for a person to do, and `files` what was written, from the plugin's folder. */
export function setUp(call: Call, plugin: string | undefined) {
  const own = realFiles.realPath(process.argv[1] ?? "") ?? "";
  const statusLine = (repro: string): object => ({ type: "command", command: `${repro} statusline` });
  if (plugin === undefined) {
    const repro = commandFor(call, own, own);
    const steps = [
      `Add the server with: claude mcp add repro -- ${repro} mcp --root .`,
      `Then merge these settings into ${SETTINGS_FILES}:`,
    ];
    const settings = { hooks: hookSettings(`${repro} hook`), statusLine: statusLine(repro) };
    return { steps, settings, files: [] };
  }

  const folder = resolve(call.folder, plugin);
  const files = writePlugin(folder, dirname(own));
  const named = runnable(call, sh`${forShell(folder)}`) ?? "DIR";
  const steps = [
    `The plugin is written. Try it with: claude --plugin-dir ${named}`,
    `Or install it with: claude plugin marketplace add ${named} && claude plugin install repro@repro`,
    `A plugin cannot bring a status line, so merge this into ${SETTINGS_FILES}:`,
  ];
  return { steps, settings: { statusLine: statusLine(commandFor(call, own, join(folder, PLUGIN_PROGRAM))) }, files };
}

/** `repro` where PATH leads to this very program, and else the way to `script`. */
function commandFor(call: Call, own: string, script: string): string {
  const found = installedProgram(new Project(call.host, call.folder), "repro");
  // What npx puts on PATH is gone when it ends.
  const isLasting = found !== undefined && !found.includes(`node_modules${sep}.bin`);
  if (isLasting && realFiles.realPath(found) === own) return "repro";
  return runnable(call, sh`node ${forShell(script)}`) ?? "repro";
}

/** As the gate lets a command out: with `$HOME` for home, or not at all if it would not run as printed. */
function runnable(call: Call, command: ShellCommand | undefined): string | undefined {
  return call.gate.pass({ remediation_command: command }).remediation_command;
}

/** On Windows the agent's shell is Git Bash, where a backslash is an escape. */
function forShell(path: string): string {
  return path.replaceAll(sep, "/");
}
