import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { runRepro } from "../../src/repro/cli/run.ts";
import { connectOverStdio } from "./official-client.ts";
import { memoryStreams } from "./run.ts";
import { sandbox } from "./sandbox.ts";

export const BUILT_REPRO = path.resolve("dist/repro.cjs");

const GIT_FOLDER = process.env.PATH.split(path.delimiter).find(
  (folder) => spawnSync(path.join(folder, "git"), ["--version"]).status === 0,
);

/** A sandbox with ways to run `repro` in its `app` folder. PATH has its `bin`, and git once `git` has been called. */
export function workplace(t, files = {}, variables = {}) {
  const box = sandbox(t, files);
  Object.assign(box.env, { GIT_CONFIG_NOSYSTEM: "1" }, variables);

  /** In this process, which needs no build. */
  async function repro(args, { cwd, input } = {}) {
    const { printed, streams } = memoryStreams(input);
    return { status: await runRepro(args, box.host(cwd), streams), ...printed };
  }

  function git(...args) {
    box.env.PATH = [box.at("bin"), GIT_FOLDER].join(path.delimiter);
    const identity = ["-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "init.defaultBranch=main"];
    return execFileSync("git", [...identity, ...args], { cwd: box.at("app"), env: box.env, encoding: "utf8" });
  }

  /** The official client on the built server. `call` gives a tool's structured result, or `{ refused }`. */
  async function serve(args, mode) {
    const client = await connectOverStdio(t, [BUILT_REPRO, ...args], box, mode);
    return { client, ...(await toolsOf(client)) };
  }

  return {
    ...box,
    git,
    serve,
    repro,
    json: async (args, options) => JSON.parse((await repro([...args, "--json"], options)).stdout),
    /** The built program, in a process of its own: for tests under test/built. */
    run: (args, options) => box.run(args, { program: BUILT_REPRO, ...options }),
    start: (args, options) => box.start(args, { program: BUILT_REPRO, ...options }),
    devrepro: box.run,
  };
}

/** After a listing, the client holds every result to its tool's output schema. */
export async function toolsOf(client) {
  const { tools } = await client.listTools();
  async function call(name, args) {
    const result = await client.callTool({ name, arguments: args });
    return result.isError ? { refused: result.content[0].text } : result.structuredContent;
  }
  return { tools, call };
}
