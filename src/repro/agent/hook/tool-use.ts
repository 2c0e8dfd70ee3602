import type { Message } from "../message.ts";
import { pathFrom, type Step, stepsOf } from "../shell/steps.ts";
import { EDITING_TOOLS, SHELL_TOOLS } from "./events.ts";

/** What a call of one of the agent's tools is about. */
interface ToolUse {
  /** The absolute path that it reads or edits. */
  readonly file: string | undefined;
  readonly isEdit: boolean;
  readonly steps: readonly Step[];
}

export function toolUseIn(message: Message): ToolUse {
  const { host, folder } = message;
  const tool = message.text("tool_name") ?? "";
  const isEdit = EDITING_TOOLS.includes(tool);
  const named = message.text("tool_input", "file_path") ?? message.text("tool_input", "notebook_path");
  const command = SHELL_TOOLS.includes(tool) ? message.text("tool_input", "command") : undefined;
  return {
    file: named !== undefined && (isEdit || tool === "Read") ? pathFrom(host, folder, named) : undefined,
    isEdit,
    steps: command === undefined ? [] : stepsOf(host, command, tool === "Bash" ? "posix" : "powershell", folder),
  };
}
