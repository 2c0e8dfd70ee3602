import { checkedArguments, inputSchema } from "../commands/arguments.ts";
import type { Arguments } from "../commands/command.ts";
import type { ToolOutcome, ToolServer } from "../mcp/tool-server.ts";
import { type Action, type Entry, perform } from "./action.ts";
import type { Call } from "./call.ts";

export interface ServerDefinition {
  readonly name: string;
  readonly instructions: string;
  readonly entries: readonly Entry[];
  newCall(signal: AbortSignal): Call;
}

/** Those of `entries` that are tools, as a server. */
export function toolServer({ name, instructions, entries, newCall }: ServerDefinition): ToolServer {
  const actions = entries.filter((entry) => "run" in entry);

  async function answer(one: Action, tool: string, given: Arguments, call: Call): Promise<ToolOutcome> {
    try {
      return { result: await perform(one, checkedArguments({ ...one, name: tool }, given), call) };
    } catch (error) {
      return { failure: call.failure(error) };
    }
  }

  return {
    name,
    instructions,
    tools: actions.flatMap((one) => (one.tool ? { ...one.tool, inputSchema: inputSchema(one) } : [])),
    call(tool, given, signal) {
      const one = actions.find((candidate) => candidate.tool?.name === tool);
      return one && answer(one, tool, given, newCall(signal));
    },
  };
}
