import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { machineOf } from "../support/machine.ts";
import { memoryHost, PROGRAM, recordLooks } from "../support/memory-host.ts";
import { activeVersion, cli, resultOf } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";
import { script } from "./installs.ts";

const NEWER = { prints: "v22.4.0" };
const which = (change, ...args) => resultOf(nodeProject(change), "which", ...args);

describe("PATH, as a shell searches it", () => {
  it("takes the first copy, and says why the others lose", async () => {
    const { winner, candidates } = await which(
      { path: ["/opt/new", "/usr/bin"], files: { "/opt/new/node": NEWER } },
      "node",
    );
    assert.equal(winner.version, "22.4.0");
    assert.equal(candidates[1].reason, "/opt/new/node comes earlier on PATH.");
  });

  for (const [what, file, reason] of [
    ["a file without the execute bit", { "/opt/new/node": "text" }, /not executable/],
    ["a folder", { "/opt/new/node/": "" }, /not a file/],
    ["a dangling link", { "/opt/new/node": { link: "/opt/gone" } }, /is gone/],
  ]) {
    it(`passes over ${what}`, async () => {
      const { winner, candidates } = await which({ path: ["/opt/new", "/usr/bin"], files: file }, "node");
      assert.equal(winner.path, "/usr/bin/node");
      assert.match(candidates[0].reason, reason);
    });
  }

  it("counts one folder under two names once", async () => {
    const change = { path: ["/usr/bin", "/twin", "/usr//bin/"], files: { "/twin": { link: "/usr/bin" } } };
    assert.equal((await which(change, "node")).candidates.length, 1);
    assert.deepEqual(
      (await which(change)).path.map(({ status }) => status),
      ["ok", "duplicate", "duplicate"],
    );
  });

  for (const [entry, file] of [
    ["", "node"],
    [".", "node"],
    ["tools", "tools/node"],
  ]) {
    it(`reads the entry "${entry}" from the project's folder, and starts nothing there`, async () => {
      const { winner } = await which({ path: [entry, "/usr/bin"], files: { [file]: NEWER } }, "node");
      assert.deepEqual([winner.path, winner.status], [file, "not-started"]);
    });
  }

  it("follows a chain of links", async () => {
    const files = {
      "/usr/bin/node": { link: "/etc/choice" },
      "/etc/choice": { link: "../opt/22/node" },
      "/opt/22/node": NEWER,
    };
    assert.deepEqual(
      (await which({ files }, "node")).winner.chain.map(({ path }) => path),
      ["/etc/choice", "/opt/22/node"],
    );
  });

  it("lists each folder once", async () => {
    const host = memoryHost(nodeProject());
    const listed = recordLooks(host, "list");
    await cli(host, "info");
    assert.equal(listed.filter((folder) => folder === "/usr/bin").length, 1);
  });

  it("does not list a large folder, and finds the same candidates in it", () => {
    const files = { "/opt/bin/a": PROGRAM, "/opt/bin/b": "text", "/opt/bin/c": { link: "/gone" } };
    const world = { path: ["/opt/bin"], files };
    const host = memoryHost(world);
    const { stat } = host.files;
    host.files.stat = (path) => (path === "/opt/bin" ? { ...stat(path), size: 1e5 } : stat(path));
    host.files.list = assert.fail;
    const [large, small] = [machineOf(world, host).machine.path, machineOf(world).machine.path];
    for (const command of "abcd") assert.deepEqual(large.candidates(command), small.candidates(command));
  });

  it("knows a shim in a folder of shims that goes by another name", async () => {
    const files = { "~/.rbenv/shims": { link: "/opt/front" }, "/opt/front/jq": script("/usr/bin/env bash") };
    const { host, machine } = machineOf({ path: ["/opt/front"], files });
    assert.equal(machine.resolver.follow("/opt/front/jq", machine.folder).shim?.manager, "rbenv");
    assert.equal(await machine.tool("jq"), undefined);
    assert.deepEqual(host.started, []);
  });

  it("is BLOCKED when nothing resolves, and suggests a near name", async () => {
    const { verdict, summary } = await which({}, "pyhton");
    assert.deepEqual([verdict, summary], ["BLOCKED", "Nothing on PATH runs pyhton. Did you mean python?"]);
  });

  it("knows a tool by its usual name", async () => {
    assert.equal((await which({ tools: { python3: "Python 3.11.2" } }, "python")).winner.path, "/usr/bin/python3");
  });
});

describe("started through npm", () => {
  const added = ["/code/app/node_modules/.bin", "/code/node_modules/.bin", "/usr/lib/npm/run-script/lib/node-gyp-bin"];
  const env = { npm_execpath: "/usr/lib/npm/npm-cli.js", npm_config_engine_strict: "true" };

  it("reports the user's PATH", async () => {
    const { path } = await which({ path: [...added, "/own/node_modules/.bin", "/usr/bin"], env });
    assert.deepEqual(
      path.map((entry) => entry.path),
      ["/own/node_modules/.bin", "/usr/bin"],
    );
  });

  it("reports the user's PATH under Yarn 1 too", async () => {
    const gyp = ["/usr/libexec", "/usr/lib"].map((folder) => `${folder}/node_modules/npm/bin/node-gyp-bin`);
    const yarns = ["/tmp/yarn--1700000000000-0.5", "/code/app/node_modules/.bin", "/usr/local/bin", ...gyp];
    const { path } = await which({ path: [...yarns, "/usr/bin"], env });
    assert.deepEqual(
      path.map((entry) => entry.path),
      ["/usr/bin"],
    );
  });

  it("takes neither npm's folders nor its variables for the user's", async () => {
    const files = { "package.json": '{"engines":{"node":"22"}}', "node_modules/.bin/node": NEWER };
    const result = await resultOf(nodeProject({ path: [...added, "/usr/bin"], env, files }), "check");
    assert.deepEqual([activeVersion(result, "node"), result.verdict], ["20.11.1", "READY_WITH_WARNINGS"]);
  });
});
