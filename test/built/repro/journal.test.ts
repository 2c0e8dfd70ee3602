import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { interrupted } from "../../support/interruption.ts";
import { journalPlace, SECRET, titlesIn } from "../../support/journal.ts";
import { POSIX_ONLY } from "../../support/sandbox.ts";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

describe("the journal's tools", () => {
  it("keep a session, with results that fit their schemas and refusals that are errors", async (t) => {
    const box = journalPlace(t);
    const { call } = await box.serve(["mcp", "--root", box.at("app")]);
    const { session_id, started } = await call("session_start", { project_name: "app", goal: "fit" });
    assert.equal(started, true);
    assert.equal((await call("session_start", { project_name: "app", goal: "more" })).session_id, session_id);
    const tool_calls = [{ name: "Bash", input: { command: "unlogged" } }, {}];
    await call("log_exchange", { session_id, prompt: SECRET, response: "ok", tool_calls, tags: ["a", "b"] });
    await call("log_decision", {
      session_id,
      decision: "Efron",
      rationale: "ties",
      alternatives: ["Breslow", "exact"],
    });
    assert.equal((await call("snapshot_environment", { session_id, label: "later" })).packages, 1);
    assert.equal((await call("log_exchange", { session_id, prompt: "go", response: "" })).session_id, session_id);
    assert.equal((await box.repro(["log", "decision", "no reason", ""])).status, 0);
    assert.equal((await box.repro(["log", "decision", "", "no choice"])).status, 4);
    assert.match((await call("log_decision", { session_id, decision: "x" })).refused, /needs the argument rationale/);
    assert.match((await call("session_end", { session_id: "../x", outcome: "success" })).refused, /not a session's id/);
    assert.deepEqual((await call("session_end", { session_id, outcome: "success" })).environment_changes, []);
    assert.match((await call("session_end", { session_id, outcome: "success" })).refused, /has ended/);
    assert.match(box.log(), /Tags:\*\* a, b.*<redacted>.*Tool calls:\*\* Bash, unnamed\n.*Breslow; exact.*— later/s);
  });
});

describe("many processes at once", () => {
  it("open one session, lose no entry, and close it once", async (t) => {
    const box = journalPlace(t);
    const starts = await times(8, () => box.run(["start", "app", "fit"]));
    assert.deepEqual(
      starts.map(({ status }) => status),
      Array(8).fill(0),
    );
    assert.deepEqual([box.logs().length, starts.filter(({ stdout }) => stdout !== "").length], [1, 1]);

    const session_id = box.logs()[0].slice(0, -3);
    const servers = await times(3, () => box.serve(["mcp", "--root", box.at("app")]));
    const acknowledged = [];
    const byTool = async (index) => {
      const decision = `tool ${index}`;
      const { refused } = await servers[index % 3].call("log_decision", {
        session_id,
        decision,
        rationale: "a\n".repeat(3000),
      });
      if (!refused) acknowledged.push(decision);
    };
    const byCommand = async (index) => {
      if ((await box.run(["log", "decision", `command ${index}`, "why"])).status === 0)
        acknowledged.push(`command ${index}`);
    };
    await Promise.all([times(60, byTool), times(10, byCommand)]);
    assert.equal(acknowledged.length, 70);

    // These race the close, so each is either logged before it or refused.
    const [ends] = await Promise.all([
      times(4, () => box.run(["end", "success"])),
      times(8, (index) => byCommand(index + 10)),
    ]);
    assert.deepEqual(
      ends.map(({ status }) => status),
      [0, 0, 0, 0],
    );
    assert.deepEqual((await box.decisions()).sort(), acknowledged.sort());
    assert.deepEqual(titlesIn(box.log()), [...acknowledged.map(() => "Decision"), "Session close"]);
    assert.deepEqual((await box.json(["log", "verify"])).doubts, []);
  });

  it("lose no row of the index", async (t) => {
    const box = journalPlace(t);
    await times(6, async () => {
      const { session_id } = JSON.parse((await box.run(["start", "--separate", "--json"])).stdout);
      await box.run(["end", "success", "--session", session_id]);
    });
    assert.equal(box.read("index.md").match(/\| success \|/g).length, 6);
  });
});

describe("a kill at any write", POSIX_ONLY, () => {
  for (const command of [["start"], ["log", "decision", "unacknowledged", "a\nb"], ["end", "abandoned"]]) {
    it(`of repro ${command[0]} loses nothing, and the next command carries on`, async (t) => {
      for (let at = 1; ; at++) {
        const box = journalPlace(t);
        const earlier = command[0] === "start" ? [] : ["before"];
        if (earlier.length > 0) await box.repro(["start"]);
        for (const text of earlier) await box.repro(["log", "decision", text, "why"]);
        const { signal } = await box.run(command, interrupted(box, at, { tears: true }));
        if (signal === null) return assert.ok(at > 3, "it was never killed");

        for (const args of [["start"], ["log", "decision", "after", "why"], ["end", "success"], ["log", "verify"]]) {
          const { status, stdout, stderr } = await box.repro(args);
          assert.equal(status, 0, `write ${at}, then ${args[0]}: ${stdout}${stderr}`);
        }
        const decisions = await box.decisions("--all");
        assert.deepEqual(
          decisions.filter((text) => text !== "unacknowledged"),
          [...earlier, "after"],
          `write ${at}`,
        );
        const outcomes = box.read("index.md").match(/\| (?:open|success|abandoned) \|/g);
        assert.deepEqual([outcomes.length, outcomes.includes("| open |")], [box.logs().length, false], `write ${at}`);
        assert.deepEqual(
          fs.readdirSync(box.at("app/.repro")).filter((name) => /^\.lock|json$/.test(name)),
          [],
        );
      }
    });
  }
});
