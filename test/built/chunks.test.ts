import assert from "node:assert/strict";
import { it } from "node:test";
import { chunkLoader } from "../../src/cli/chunks.ts";
import { memoryHost } from "../support/memory-host.ts";
import { memoryStreams } from "../support/run.ts";
import { NODE_PROJECT } from "../support/worlds.ts";

const NOT_FOR_A_NODE_CHECK =
  /^(?:mcp|render|snapshot|commands|rules\.checks\.(?!core)|ecosystems\.(?:python|jvm|go|rust|docker\.examination))/;

it("a check of a healthy Node project loads no other ecosystem, format or family of rules", async () => {
  const scripts = new Map();
  const runCli = chunkLoader("dist/devrepro", scripts)("main", 2);
  const host = memoryHost(NODE_PROJECT);

  assert.equal(await runCli(["check", "--json"], host, memoryStreams().streams), 0);
  const loaded = [...scripts.keys()];
  assert.ok(loaded.includes("ecosystems.node.examination"));
  assert.deepEqual(
    loaded.filter((chunk) => NOT_FOR_A_NODE_CHECK.test(chunk)),
    [],
  );
});

it("the bytecode is accepted by the Node that built it", () => {
  const scripts = new Map();
  chunkLoader("dist/devrepro", scripts)("ecosystems.node.examination", 0);

  assert.ok(scripts.size > 1);
  for (const [chunk, script] of scripts) assert.equal(script.cachedDataRejected, false, chunk);
});
