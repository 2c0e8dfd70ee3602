import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, it } from "node:test";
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

describe("the built command", POSIX_ONLY, () => {
  it("reports on a real folder, and changes nothing in it", async (t) => {
    const box = sandbox(t, OLD_NODE);
    const before = fs.readdirSync(box.root, { recursive: true });
    const { status, stdout, stderr } = await box.run(["--json"]);
    assert.deepEqual([status, JSON.parse(stdout).findings[0].rule_id, stderr], [1, "node/version-mismatch", ""]);
    assert.deepEqual(fs.readdirSync(box.root, { recursive: true }), before);
  });

  it("writes the format that -o's ending implies, and prints the report", async (t) => {
    const box = sandbox(t, { ...OLD_NODE, "app/out.sarif": "" });
    assert.match((await box.run(["check", "-o", "out.sarif"])).stdout, /^READY_WITH_WARNINGS/m);
    assert.equal(JSON.parse(fs.readFileSync(box.at("app/out.sarif"), "utf8")).version, "2.1.0");
    assert.deepEqual(fs.readdirSync(box.at("app")).sort(), ["out.sarif", "package.json"]);
  });

  it("does not write over the file that its input is redirected from", async (t) => {
    const box = sandbox(t, OLD_NODE);
    await box.run(["doctor", "-o", "old.txt"]);
    const input = fs.openSync(box.at("app/old.txt"));
    t.after(() => fs.closeSync(input));
    const { status, stderr } = await box.run(["--log", "-", "-o", "old.txt"], { stdio: [input, "pipe", "pipe"] });
    assert.deepEqual([status, /is an input/.test(stderr)], [4, true]);
  });

  it("says why it cannot write, and leaves nothing behind", async (t) => {
    const box = sandbox(t, OLD_NODE);
    for (const [file, cause] of [
      ["absent/out.json", /folder does not exist/],
      [".", /it is a folder/],
    ]) {
      const { status, stderr } = await box.run(["snapshot", "-o", file]);
      assert.equal(status, 4);
      assert.match(stderr, cause);
    }
    assert.deepEqual(fs.readdirSync(box.at("app")), ["package.json"]);
  });

  it("compares a snapshot from a pipe", async (t) => {
    const box = sandbox(t, OLD_NODE);
    const { stdout: input } = await box.run(["snapshot"]);
    box.write("bin/node", "echo v22.4.0");
    assert.match((await box.run(["diff", "-"], { input })).stdout, /^BLOCKED {2}node is 20.11.1 in standard input/);
  });

  it("names a slow tool on stderr, and keeps stdout pure", async (t) => {
    const box = sandbox(t, { ...OLD_NODE, "bin/npm": 'until [ -e "$ROOT/go" ]; do /bin/sleep 0.1; done; echo 10.2.4' });
    const child = box.start(["check", "--json", "--timeout", "60"]);
    const ended = finished(child);
    child.stderr.once("data", () => box.write("go", ""));
    const { stdout, stderr } = await ended;
    assert.match(stderr, /^Waiting for .*npm.*\.\.\.\n$/);
    assert.equal(JSON.parse(stdout).command, "check");
  });

  it("is quiet about a closed pipe", async (t) => {
    const child = sandbox(t, OLD_NODE).start(["rules", "--verbose"]);
    child.stdout.destroy();
    const { status, stderr } = await finished(child);
    assert.deepEqual([status, stderr], [0, ""]);
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    it(`leaves no probe running after ${signal}`, async (t) => {
      const box = sandbox(t, { ...OLD_NODE, "bin/npm": HANGS });
      const child = box.start(["check", "--timeout", "60"]);
      const pid = await hangingPid(box);
      child.kill(signal);
      assert.equal((await finished(child)).signal, signal);
      await eventually(() => !isRunning(pid));
    });
  }

  it("says so on a Node that is too old, and exits 3", () => {
    const pretend = `Object.defineProperty(process.versions, "node", { value: "16.20.2" }); require(${JSON.stringify(BUILT)})`;
    const { status, stderr } = spawnSync(process.execPath, ["-e", pretend], { encoding: "utf8" });
    assert.deepEqual([status, stderr], [3, "devrepro: This is Node 16.20.2, and devrepro needs 18.7 or later.\n"]);
  });

  it("completes commands, flags and their values in bash", { skip: !fs.existsSync("/bin/bash") }, async (t) => {
    const { stdout: script } = await sandbox(t).run(["completion", "bash"]);
    const complete = (line) => {
      const ask = `COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _devrepro; echo "\${COMPREPLY[*]}"`;
      return spawnSync("/bin/bash", ["-c", script + ask], { encoding: "utf8" }).stdout.trim();
    };
    const lines = [
      "devrepro d",
      "devrepro --fa",
      "devrepro diff --format h",
      "devrepro rules node/vers",
      "devrepro mcp --r",
    ];
    assert.deepEqual(lines.map(complete), ["doctor diff", "--fail-on", "html", "node/version-mismatch", "--root"]);
  });
});
