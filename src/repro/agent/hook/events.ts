// What `repro hook` asks the agent to be told of.
export const EDITING_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
export const SHELL_TOOLS = ["Bash", "PowerShell"];
/** Our own tool, behind whatever name the server was given. */
export const SESSION_TOOL = "mcp__.*__session_start";
/** Long enough to outwait the journal's lock when its holder was killed on another machine. */
const TIMEOUT_SECONDS = 45;

/** The `hooks` of Claude Code's settings, and of a plugin. With `args`, no shell reads the command. */
export function hookSettings(command: string, args?: readonly string[]): Record<string, object[]> {
  const hooks = [{ type: "command", command, args, timeout: TIMEOUT_SECONDS }];
  const changing = [...EDITING_TOOLS, ...SHELL_TOOLS].join("|");
  return {
    SessionStart: [{ hooks }],
    UserPromptSubmit: [{ hooks }],
    PreToolUse: [{ matcher: changing, hooks }],
    // Plain names match whole. A list with a pattern in it is a pattern, which would also match within a name.
    PostToolUse: [{ matcher: `^(Read|${changing}|${SESSION_TOOL})$`, hooks }],
    Stop: [{ hooks }],
    SessionEnd: [{ hooks }],
  };
}
