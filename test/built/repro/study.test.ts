import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { interrupted } from "../../support/interruption.ts";
import { workplace } from "../../support/repro.ts";
import { eventually, POSIX_ONLY } from "../../support/sandbox.ts";
import { DRAFT, frozenWhole, ledgerOf, seal, textOf } from "../../support/study.ts";

const access = (note) => ["results", "access", note, "--level", "nothing seen"];
const log = (note) => ["prereg", "log", note, "--access", "nothing run"];
const notesIn = (box) =>
  textOf(box, ".results/ledger.jsonl")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).note ?? []);
const names = (count) => Array.from({ length: count }, (_, index) => `n${index}`);

describe("many processes at once", () => {
  it("all get into the ledger, and no reader among them sees damage", async (t) => {
    const box = workplace(t, ledgerOf("app", []));
    const all = await Promise.all(names(12).flatMap((note) => [box.run(access(note)), box.run(["results", "verify"])]));
    assert.deepEqual(
      all.filter(({ status }) => status !== 0),
      [],
    );
    assert.deepEqual(notesIn(box).sort(), names(12).sort());
    assert.equal((await box.json(["results", "verify"])).state, "intact");
  });

  it("all get into a plan's log", async (t) => {
    const box = workplace(t, frozenWhole("app", DRAFT));
    await Promise.all(names(8).map((note) => box.run(log(note))));
    const [{ state, log: entries }] = (await box.json(["prereg", "check"])).documents;
    assert.deepEqual([state, entries.map(({ note }) => note).sort()], ["unchanged", names(8)]);
  });

  it("wait for a writer that stands between its line and its head", POSIX_ONLY, async (t) => {
    const box = workplace(t, ledgerOf("app", []));
    const writer = box.start(access("slow"), interrupted(box, 1, { calls: ["renameSync"], signal: "SIGSTOP" }));
    t.after(() => writer.kill("SIGKILL"));
    await eventually(() => textOf(box, ".results/ledger.jsonl").includes("slow"));
    const others = Promise.all([box.json(["results", "verify"]), box.repro(access("next"))]);
    const waking = setInterval(() => writer.kill("SIGCONT"), 50);
    const [{ state }] = await others.finally(() => clearInterval(waking));
    assert.deepEqual([state, notesIn(box)], ["intact", ["slow", "next"]]);
  });
});

describe("kill -9", POSIX_ONLY, () => {
  it("between the line and the head leaves the ledger extended, which reanchor mends", async (t) => {
    const box = workplace(t, ledgerOf("app", []));
    await box.run(access("before"));
    const beforeTheHead = interrupted(box, 1, { calls: ["renameSync"] });
    assert.equal((await box.run(access("killed"), beforeTheHead)).signal, "SIGKILL");
    assert.equal((await box.json(["results", "verify"])).state, "extended");
    assert.match((await box.run(access("refused"))).stderr, /repro results reanchor/);
    await box.run(["results", "reanchor"]);
    await box.run(access("after"));
    assert.deepEqual(notesIn(box), ["before", "killed", "after"]);
    assert.deepEqual(fs.readdirSync(box.at("app/.results")), ["ledger.head", "ledger.jsonl"]);
  });

  it("at any step, among other writers, loses nothing that was acknowledged", async (t) => {
    const box = workplace(t, ledgerOf("app", []));
    const acknowledged = [];
    // A writer that has to wait for the lock takes more steps, so the last of them differs from run to run.
    for (let step = 1, isKilled = true; isKilled; step++) {
      const notes = [`killed ${step}`, `a ${step}`, `b ${step}`];
      const ends = await Promise.all(
        notes.map((note, index) => box.run(access(note), index ? {} : interrupted(box, step))),
      );
      isKilled = ends[0].signal === "SIGKILL";
      assert(isKilled || step > 5, "it was never killed in mid-write");
      acknowledged.push(...notes.filter((_, index) => ends[index].status === 0));
      assert.equal((await box.repro(["results", "reanchor"])).status, 0);
      assert.equal((await box.json(["results", "verify"])).state, "intact");
    }
    assert(acknowledged.length > 0);
    assert.deepEqual(
      acknowledged.filter((note) => !notesIn(box).includes(note)),
      [],
    );
  });

  it("at any step of a plan's first log entry leaves a log that the next entry mends", async (t) => {
    const states = new Set();
    for (let step = 1, isKilled = true; isKilled; step++) {
      const box = workplace(t, frozenWhole("app", DRAFT));
      isKilled = (await box.run(log("killed"), interrupted(box, step))).signal === "SIGKILL";
      states.add((await box.json(["prereg", "check"])).state);
      assert.equal((await box.repro(log("next"))).status, 0);
      assert.equal((await box.json(["prereg", "check"])).state, "unchanged");
    }
    assert.deepEqual([...states], ["unchanged", "LOG ALTERED"]);
  });
});

describe("the study's tools", () => {
  const FILES = {
    ...frozenWhole("app/main", DRAFT),
    ...ledgerOf("app/main", [seal({ a: "1" })]),
    "app/main/a": "2",
    "app/pilot/paper/x": "",
    "other/PREREG.md": DRAFT,
  };

  it("choose a study, which the command line then shows too, and report on it", async (t) => {
    const box = workplace(t, FILES);
    const { tools, call } = await box.serve(["mcp", "--root", box.at("app")]);
    assert.equal(tools.find(({ name }) => name === "study_status").annotations.readOnlyHint, true);
    assert.match((await call("study_status", {})).hint, /set_project: main or pilot/);
    assert.equal((await call("set_project", { name: "main" })).results.sealed_changed, null);
    assert.deepEqual((await call("study_status", {})).warnings, ["1 sealed file changed"]);
    assert.equal((await call("study_status", { project: "pilot" })).project, "pilot");
    assert.match((await box.run(["status"])).stdout, /^main · /);
    assert.equal((await call("set_project", { name: "auto" })).because, "none");
  });

  it("read nothing outside the root, and do not tell what is there", POSIX_ONLY, async (t) => {
    const outside = seal({ "../../other/PREREG.md": DRAFT, "link/PREREG.md": DRAFT, "link/absent": "" });
    const box = workplace(t, { ...FILES, ...ledgerOf("app/main", [outside]), ...ledgerOf(".", []) });
    fs.symlinkSync(box.at("other"), box.at("app/main/link"));
    fs.symlinkSync(box.at("other"), box.at("app/linked"));
    const { call } = await box.serve(["mcp", "--root", box.at("app")]);
    for (const name of ["../other", "../absent", "linked", "linked/absent", box.at("other")]) {
      assert.match((await call("set_project", { name })).refused, /outside this server's root/, name);
      assert.match((await call("study_status", { project: name })).refused, /outside this server's root/, name);
    }
    assert.deepEqual((await call("study_status", { project: "main" })).warnings, ["3 sealed files not read"]);
    assert.equal((await call("study_status", { project: "pilot" })).results, null, "the ledger above the root");
  });
});
