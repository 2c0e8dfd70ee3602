import { runCli } from "../../src/cli/run.ts";
import { memoryHost } from "./memory-host.ts";

/** The three standard streams. `printed` collects what is written to them. */
export function memoryStreams(input = "", isTerminal = false) {
  const printed = { stdout: "", stderr: "" };
  const output = (name) => ({
    isTerminal,
    write(text) {
      printed[name] += text;
    },
  });
  const stdin = () => [Buffer.from(input)];
  return { printed, streams: { stdout: output("stdout"), stderr: output("stderr"), stdin } };
}

/** Runs the command line in this process, on a world or a host. A world may have `stdin` and `isTerminal`. */
export async function cli(world, ...argv) {
  const host = world.system ? world : memoryHost(world);
  const { printed, streams } = memoryStreams(world.stdin, world.isTerminal);
  const status = await runCli(argv, host, streams);
  return { ...printed, status, host };
}

export async function resultOf(world, ...argv) {
  return JSON.parse((await cli(world, ...argv, "--json")).stdout);
}

export function activeTool({ tools }, name) {
  return tools.find((tool) => tool.name === name && tool.is_active);
}

export function activeVersion(result, name) {
  return activeTool(result, name)?.version;
}
