import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { parse as parseYaml } from "yaml";
import { agentPlace, FROZEN_PLAN } from "../../support/agent.ts";
import { filesUnder } from "../../support/journal.ts";
import { BUILT_REPRO } from "../../support/repro.ts";
import { POSIX_ONLY } from "../../support/sandbox.ts";

/** A study, and a shell like the agent's, with node on its PATH. */
function place(t) {
  const box = agentPlace(t, { "app/PREREG.md": FROZEN_PLAN, "bin/dirname": 'echo "${1%/*}"' });
  fs.symlinkSync(process.execPath, box.at("bin/node"));
  const edit = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd: box.at("app"),
    ...box.file("Edit", "app/PREREG.md"),
  });
  const spawn = (command, args, input = "") => {
    const { status, stdout, stderr } = spawnSync(command, args, {
      cwd: box.at("app"),
      env: box.env,
      input,
      encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  return { ...box, edit, spawn, sh: (line, input) => spawn("/bin/sh", ["-c", line], input) };
}

describe("repro setup", POSIX_ONLY, () => {
  it("prints settings whose commands run, and writes nothing", async (t) => {
    const box = place(t);
    const before = filesUnder(box.at("app"));
    fs.cpSync("dist", box.at("home/my tools"), { recursive: true });
    const { stdout } = await box.run(["setup"], { program: box.at("home/my tools/repro.cjs") });
    assert.deepEqual([filesUnder(box.at("app")), fs.readdirSync(box.at("home"))], [before, ["my tools"]]);
    const { hooks, statusLine } = JSON.parse(stdout);
    assert.equal(statusLine.command, 'node "$HOME/my tools/repro.cjs" statusline');
    assert.match(box.sh(statusLine.command), /prereg: 1\/1 frozen/);
    assert.match(box.sh(hooks.PreToolUse[0].hooks[0].command, box.edit), /"deny"/);
    const matches = (tool) => new RegExp(hooks.PostToolUse[0].matcher).test(tool);
    assert.deepEqual(["Write", "TodoWrite", "mcp__repro__session_start"].map(matches), [true, false, true]);
  });

  it("says plain repro where that is on PATH", async (t) => {
    const box = place(t);
    fs.symlinkSync(BUILT_REPRO, box.at("bin/repro"));
    assert.equal(JSON.parse((await box.run(["setup"])).stdout).statusLine.command, "repro statusline");
  });

  it("writes a plugin that works wherever it is moved", async (t) => {
    const box = place(t);
    assert.equal((await box.run(["setup", "--plugin", "../made/plugin"])).status, 0);
    const root = box.at("installed here");
    fs.renameSync(box.at("made/plugin"), root);
    const read = (name) => fs.readFileSync(path.join(root, name), "utf8").replaceAll("${CLAUDE_PLUGIN_ROOT}", root);

    const [hook] = JSON.parse(read("hooks/hooks.json")).hooks.PreToolUse[0].hooks;
    assert.match(box.spawn(hook.command, hook.args, box.edit), /"deny"/);
    const server = JSON.parse(read(".mcp.json")).mcpServers.repro;
    assert.match(
      box.spawn(server.command, server.args, '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n'),
      /session_start/,
    );
    assert.match(box.spawn(path.join(root, "bin/repro"), ["status"]), /1\/1 frozen/);
    const outputs = { status: /1\/1 frozen/, verify: /every check passed/, hide: /hidden/, show: /shown/ };
    for (const [word, expected] of Object.entries(outputs)) {
      const [, head, body] = read(`commands/repro-${word}.md`).split("---\n");
      const { description, "allowed-tools": allowed } = parseYaml(head);
      assert.equal(typeof description, "string");
      // Its own command and no other: not `citations fetch`, which is a person's.
      assert.equal(allowed, `Bash(node "${root}/dist/repro.cjs" ${word} *), Bash(true)`);
      assert.match(box.sh(/!`(.*)`/.exec(body)[1].replace("$ARGUMENTS", "")), expected);
    }
  });

  it("renews its own plugin, and writes into no other folder", async (t) => {
    const box = place(t);
    await box.run(["setup", "--plugin", box.at("plugin")]);
    box.write("plugin/dist/repro-v0.0.0-old.bytecode", "");
    assert.equal((await box.run(["setup", "--plugin", box.at("plugin")])).status, 0);
    assert.equal(fs.existsSync(box.at("plugin/dist/repro-v0.0.0-old.bytecode")), false);
    for (const taken of [".", "PREREG.md"]) {
      assert.match((await box.run(["setup", "--plugin", taken])).stderr, /holds something else/);
    }
    assert.deepEqual(fs.readdirSync(box.at("app")), ["PREREG.md"]);
  });
});

it("gives a note to only one of many hook processes", async (t) => {
  const box = agentPlace(t);
  const input = JSON.stringify({ hook_event_name: "PostToolUse", cwd: box.at("app"), ...box.shell("python fit.py") });
  const runs = await Promise.all(Array.from({ length: 6 }, () => box.run(["hook"], { input })));
  assert.equal(runs.filter(({ stdout }) => stdout !== "").length, 1);
  assert.deepEqual(fs.readdirSync(box.at("app")), []);
});
