import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { workplace } from "../../support/repro.ts";
import { committed, digest, frozenInPlace, frozenWhole, ledgerOf, seal as sealEvent } from "../../support/study.ts";

const PLAN = "# Plan\n";
const freeze = ["prereg", "freeze"];
const seal = ["results", "seal", "data"];
const look = ["results", "access", "a plot", "--level", "outcomes seen"];
const run = (id = "r", ...flags) => ["results", "run", "fit", "--run-id", id, ...flags];
const explore = (id = "r", text = "it works") => ["results", "claim", text, "--run-id", id];
const claim = (id = "r", ...flags) => [...explore(id), "--confirmatory", ...flags];
const log = (level) => ["prereg", "log", "drop site 3", "--access", level];
const write = (name, text) => (box) => box.write(`app/${name}`, text);
const remove = (name) => (box) => fs.rmSync(box.at("app", name), { recursive: true });
const commit = (box) => [box.git("add", "-A"), box.git("commit", "-m", "step")];
const amend = (level) => [
  write(
    "PREREG_AMENDMENT_1.md",
    `**Amends:** \`${digest(PLAN)}\`\n**Access level:** ${level}\n\n## Sections replaced or added\n## Reason\n## What had been seen\n`,
  ),
  commit,
  freeze,
];
const PLANNED = [freeze, seal, run()];

async function study(t, steps) {
  const box = committed(t, { "app/PREREG.md": PLAN, "app/data": "1", "app/fit": "2", ...ledgerOf("app", []) });
  for (const step of steps) {
    if (!Array.isArray(step)) step(box);
    else {
      const { status, stderr } = await box.repro(step);
      assert.equal(status, 0, `${step.join(" ")}: ${stderr}`);
    }
  }
  return box;
}
const warningsOf = async (box) => (await box.json(["status"])).warnings;
const exitOf = async (box, ...args) => (await box.repro(args)).status;

describe("an honest study", () => {
  for (const [what, steps, standings] of [
    ["plans, runs and claims", [...PLANNED, look, claim(), commit], ["sound"]],
    [
      "rehearses first, and runs again to the same result",
      [run("test_1"), ...PLANNED, look, run("r2"), claim("r2")],
      ["sound"],
    ],
    [
      "amends in time, and logs a deviation after the run",
      [freeze, ...amend("nothing run"), seal, run(), look, log("results seen"), claim()],
      ["sound"],
    ],
    [
      "explores, and changes its data",
      [...PLANNED, look, explore(), write("data", "5"), seal, write("fit", "6"), run("r2"), explore("r2", "more")],
      ["superseded", "sound"],
    ],
    ["restores what it changed", [...PLANNED, claim(), write("data", "5"), seal, write("data", "1"), seal], ["sound"]],
    [
      "records a doubtful claim again as exploratory",
      [freeze, seal, run("test_1"), claim("test_1"), explore("test_1")],
      ["superseded", "sound"],
    ],
    ["makes a lost record again", [...PLANNED, look, remove(".prereg"), freeze, claim()], ["sound"]],
  ]) {
    it(`is clean when it ${what}`, async (t) => {
      const box = await study(t, steps);
      assert.deepEqual(await warningsOf(box), []);
      assert.deepEqual(
        (await box.json(["results", "claims"])).claims.map(({ standing }) => standing),
        standings,
      );
      assert.equal(await exitOf(box, "verify"), 0);
    });
  }
});

describe("a doubtful claim", () => {
  for (const [reason, steps, isOfPlan] of [
    [/after the outcomes were seen \(event 2\)/, [seal, look, run(), claim("r", "--anyway"), freeze], true],
    [/frozen after the claim/, [seal, run(), claim(), freeze], true],
    [/frozen after the outcomes/, [seal, run(), look, freeze, claim()], true],
    [/frozen after the run/, [seal, run(), freeze, claim()], true],
    [
      /not as it was frozen.*record|\.json is gone/,
      [...PLANNED, claim(), remove(".prereg"), write("PREREG.md", "x")],
      true,
    ],
    [/amendment made after.*AMENDMENT_1/, [...PLANNED, look, ...amend("results seen"), claim()], true],
    [/follows a deviation.*entry 1/, [...PLANNED, look, log("results seen"), run("r2"), claim("r2")], true],
    [/rehearsal/, [freeze, seal, run("test_1"), claim("test_1")]],
    [/Nothing was sealed before/, [freeze, run(), seal, claim()]],
    [/output is not as recorded: fit \(changed\)/, [...PLANNED, explore(), write("fit", "3")]],
    [/has replaced the run's output: fit/, [...PLANNED, claim(), write("fit", "3"), run("again")]],
    [/When it was claimed/, [...PLANNED, write("fit", "3"), [...explore(), "--anyway"], run("again")]],
    [
      /input differed from its seal: data/,
      [freeze, seal, write("data", "5"), run("r", "--anyway"), write("data", "1"), claim()],
    ],
    [/sealed again after the run.*data/, [...PLANNED, claim(), write("data", "5"), seal]],
    [/changed between the sight.*data/, [...PLANNED, look, write("data", "5"), seal, run("r2"), claim("r2")]],
  ]) {
    it(`is shown by every reader: ${reason.source}`, async (t) => {
      const box = await study(t, steps);
      const [{ standing, doubts }] = (await box.json(["results", "claims"])).claims;
      assert.equal(standing, "doubtful");
      assert.match(doubts.map((doubt) => doubt.reason).join(" "), reason);
      for (const reader of ["status", "statusline"])
        assert.match((await box.repro([reader])).stdout, /1 doubtful claim/);
      assert.match((await box.repro(["methods"])).stdout, /Doubtful \w+ claim: it works\./);
      const exits = [
        await exitOf(box, "verify"),
        await exitOf(box, "results", "verify", "--files"),
        await exitOf(box, "prereg", "check"),
      ];
      assert.deepEqual(exits, [1, 1, isOfPlan ? 1 : 0]);
    });
  }

  it("reaches a status line that was cached", async (t) => {
    const box = await study(t, [...PLANNED, claim(), ["statusline"], write("fit", "33")]);
    assert.match((await box.repro(["statusline"])).stdout, /1 doubtful claim/);
  });
});

describe("a record that would be false", () => {
  const replace = [write("PREREG.md", "# Another\n"), remove(".prereg"), commit];
  for (const [cause, steps, refused] of [
    [/with another text, by event 1 of the ledger/, [freeze, ...replace], freeze],
    [/with another text, by an earlier commit/, [remove(".results"), freeze, commit, ...replace], freeze],
    [
      /with another text, by an earlier commit/,
      [write("PREREG.md", frozenInPlace()), commit, write("PREREG.md", "x"), commit],
      freeze,
    ],
    [/output is no longer as it was recorded: fit/, [...PLANNED, write("fit", "3")], explore()],
    [/input is not as it was sealed: data \(changed\)/, [freeze, seal, write("data", "5")], run()],
    [/at least "results seen"/, [...PLANNED, look], log("no results seen")],
    [/at least "results seen"/, [...PLANNED, claim()], log("results not opened")],
    [/at least "no results seen"/, [seal, run()], [...freeze, "--access", "nothing run"]],
    [/holds no PREREG.md/, [write("PREREG.md", "# Later\n"), commit, seal, run()], claim("r", "--frozen-at", "HEAD~1")],
    [/holds no PREREG.md/, [remove("PREREG.md"), commit, seal, run()], claim("r", "--frozen-at", "HEAD")],
    [/ledger was committed here/, [remove(".results"), commit], ["results", "init"]],
  ]) {
    it(`is refused: ${refused.join(" ")}, ${cause.source}`, async (t) => {
      const { status, stderr } = await (await study(t, steps)).repro(refused);
      assert.equal(status, 4);
      assert.match(stderr, cause);
    });
  }
});

describe("a study without claims", () => {
  const forge = (box) => {
    for (const [name, text] of Object.entries(frozenWhole("app", "# Another\n"))) box.write(name, text);
  };
  const anew = (box) => {
    for (const [name, text] of Object.entries(ledgerOf("app", [sealEvent({ fit: "2" })]))) box.write(name, text);
  };
  for (const [warning, what, steps] of [
    ["1 plan frozen after outcomes were seen", "a late plan", [seal, look, freeze]],
    ["1 plan edited after freeze", "a plan deleted with its record", [freeze, remove(".prereg"), remove("PREREG.md")]],
    ["1 plan edited after freeze", "a committed record, replaced", [freeze, remove(".results"), commit, forge, commit]],
    [
      "1 plan edited after freeze",
      "a committed log, deleted",
      [freeze, log("results seen"), commit, remove("PREREG.log"), remove("PREREG.log.head"), commit],
    ],
    ["ledger truncated", "a committed ledger, deleted", [remove(".results")]],
    ["ledger truncated", "a deletion that was committed", [remove(".results"), commit]],
    ["ledger rewritten after commit", "a new chain that was committed", [seal, commit, anew, commit]],
    [
      "1 run on changed inputs",
      "a run on other data",
      [freeze, seal, write("data", "5"), run("r", "--anyway"), write("data", "1")],
    ],
  ]) {
    it(`warns of ${what}`, async (t) => {
      const box = await study(t, steps);
      assert((await warningsOf(box)).includes(warning));
      assert((await box.repro(["statusline"])).stdout.includes(warning));
      assert.equal(await exitOf(box, "verify"), 1);
    });
  }

  it("refuses an amendment that denies the results which the plan's log says were seen", async (t) => {
    const box = await study(t, [...PLANNED, log("results seen"), ...amend("no results seen").slice(0, -1)]);
    const { status, stderr } = await box.repro(freeze);
    assert.equal(status, 4);
    assert.match(stderr, /at least "results seen"/);
  });

  it("does not advise a new ledger where a deleted one was the only record", async (t) => {
    const box = await study(t, [remove(".results"), remove("PREREG.md"), commit]);
    const { hint, warnings } = await box.json(["status"]);
    assert.deepEqual({ hint, warnings }, { hint: null, warnings: ["ledger truncated"] });
  });

  it("warns of a quotation that is not found, before verify and after", async (t) => {
    const box = workplace(t, {
      "app/s.txt": "Something else is said here.",
      "app/claims/s.yaml":
        "source: {local: s.txt}\nclaims:\n  a:\n    quotes:\n    - exact: The drug worked in all of the patients\n",
    });
    assert.deepEqual(await warningsOf(box), ["1 quotation not found"]);
    assert.equal(await exitOf(box, "verify"), 1);
    assert.match((await box.repro(["statusline"])).stdout, /\n1 quotation not found\n/);
  });
});

it("drafts the plan and its deviations, without a journal", async (t) => {
  const { stdout } = await (await study(t, [...PLANNED, look, claim(), log("outcomes seen")])).repro(["methods"]);
  assert.match(stdout, /The plan PREREG\.md was frozen on \S+ at commit [\da-f]{12}, with nothing run\./);
  assert.match(stdout, /Deviation \(\S+, results seen\): drop site 3\./);
  assert.doesNotMatch(stdout, /Doubtful|No deviation/);
});

it("takes the plans' levels in the ledger, and the ledger's in a plan", async (t) => {
  const box = await study(t, []);
  assert.equal((await box.json([...freeze, "--access", "metadata only"])).access, "no results seen");
  assert.equal((await box.json(["results", "access", "x", "--level", "results seen"])).level, "outcomes seen");
});

it("says what was meant by a command after results run", async (t) => {
  const box = workplace(t, ledgerOf("app", []));
  for (const words of [
    ["python", "fit.py", "-n", "3"],
    ["--run-id", "r", "--", "python", "fit.py", "-n", "3"],
    ["python fit.py -n 3", "--run-id", "r"],
  ]) {
    const { status, stderr } = await box.repro(["results", "run", ...words]);
    assert.equal(status, 4);
    assert.match(stderr, /starts nothing.* repro results run OUTPUT --run-id ID --note 'python fit.py -n 3'\n$/);
  }
  box.write("app/R/fit.txt", "1");
  assert.equal(await exitOf(box, "results", "run", "R", "--run-id", "r"), 0);
});
