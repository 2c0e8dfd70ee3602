import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { connectOverStdio, ERAS } from "../support/official-client.ts";
import {
  BUILT,
  eventually,
  finished,
  HANGS,
  hangingPid,
  isRunning,
  OLD_NODE,
  POSIX_ONLY,
  sandbox,
} from "../support/sandbox.ts";

const TOOLS = ["doctor", "check", "preflight", "info", "which", "snapshot", "diff", "rules"];

async function connect(t, box, mode) {
  const client = await connectOverStdio(t, [BUILT, "mcp", "--root", box.at("app"), "--timeout", "60"], box, mode);
  const errors = [];
  client.onerror = (error) => errors.push(error.message);
  return { client, errors };
}

describe("the built server, with the official client", () => {
  for (const [era, mode] of ERAS) {
    it(`serves every tool to a ${era} client, which holds each result to its schema`, async (t) => {
      const { client, errors } = await connect(t, sandbox(t, OLD_NODE), mode);
      assert.equal(client.getProtocolEra(), era);
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map(({ name }) => name),
        TOOLS,
      );
      assert.ok(tools.every(({ annotations, outputSchema }) => annotations.readOnlyHint && outputSchema));

      const args = { which: { tool: "node" }, diff: { text: "Binaries:\n  Node: 22.4.0\n" } };
      for (const name of TOOLS) {
        const { structuredContent, content } = await client.callTool({ name, arguments: args[name] });
        assert.deepEqual([structuredContent.command, JSON.parse(content[0].text)], [name, structuredContent]);
      }
      assert.equal((await client.callTool({ name: "fix" })).isError, true);
      assert.deepEqual(errors, []);
    });
  }

  it("notices a real file change of the same size", POSIX_ONLY, async (t) => {
    const box = sandbox(t, OLD_NODE);
    const { client } = await connect(t, box);
    const check = async () => {
      const { verdict, from_cache } = (await client.callTool({ name: "check" })).structuredContent;
      return [verdict, from_cache];
    };
    assert.deepEqual(
      [await check(), await check()],
      [
        ["READY_WITH_WARNINGS", false],
        ["READY_WITH_WARNINGS", true],
      ],
    );
    box.write("app/package.json", '{"engines":{"node":">=20"}}');
    assert.deepEqual(await check(), ["READY", false]);
  });

  it("answers a ping during a scan, and stops the probes of a cancelled one", POSIX_ONLY, async (t) => {
    const box = sandbox(t, { ...OLD_NODE, "bin/npm": HANGS });
    const { client, errors } = await connect(t, box);
    const controller = new AbortController();
    const rejected = assert.rejects(client.callTool({ name: "check" }, { signal: controller.signal }));
    const pid = await hangingPid(box);
    await client.ping();
    controller.abort();
    await rejected;
    await eventually(() => !isRunning(pid));
    await client.ping();
    assert.deepEqual(errors, []);
  });
});

describe("the built server, on raw pipes", POSIX_ONLY, () => {
  const CHECK = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"check"}}\n';
  const serve = (box) => box.start(["mcp", "--root", ".", "--timeout", "60"]);

  it("answers what is pending when its input ends, and leaves nothing running", async (t) => {
    const box = sandbox(t, { ...OLD_NODE, "bin/npm": HANGS });
    const { stdout, status } = await finished(serve(box), `nonsense\n${CHECK}`);
    const [malformed, checked] = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      [status, malformed.error.code, checked.result.structuredContent.counts.UNKNOWN > 0],
      [0, -32700, true],
    );
    const pid = await hangingPid(box);
    await eventually(() => !isRunning(pid));
  });

  it("quits when nobody reads its replies", async (t) => {
    const child = serve(sandbox(t, OLD_NODE));
    child.stdout.destroy();
    child.stdin.write(CHECK);
    assert.equal(await new Promise((resolve) => child.on("exit", resolve)), 0);
  });
});
