import assert from "node:assert/strict";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { describe, it } from "node:test";
import { Project } from "../../../src/repro/project.ts";
import { studyStatus } from "../../../src/repro/study/status.ts";
import { Workspace } from "../../../src/repro/study/working-project.ts";
import { workplace } from "../../support/repro.ts";
import { DRAFT, digest, frozenInPlace, frozenWhole, ledgerOf, run, seal } from "../../support/study.ts";

const runs = (count) => Array.from({ length: count }, (_, index) => run(`r${index}`));
const printed = async (box, ...args) => (await box.repro(["status", ...args])).stdout.trimEnd().split("\n");
const EDITED = frozenInPlace().replace("x > 0", "x < 0");
const QUOTE = "the effect of the second drug was larger than that of the first";
const CLAIMS = {
  "app/s.txt": QUOTE,
  "app/claims/s.yaml": `source: {local: s.txt, sha256: ${digest(QUOTE)}}\nclaims:\n  a:\n    quotes:\n    - exact: ${QUOTE}\n`,
};

describe("the status row", () => {
  it("stands alone when all is well", async (t) => {
    const events = [
      seal({ a: "1" }),
      seal({ b: "2" }),
      ...runs(3),
      ...["a", "b", "c", "d"].map((claim) => ({ event: "claim", claim, run_id: "r0" })),
    ];
    const box = workplace(t, {
      ...frozenWhole("app", DRAFT),
      "app/a": "1",
      "app/b": "2",
      ...ledgerOf("app", events),
      ...CLAIMS,
    });
    const start = "app · prereg: 1/1 frozen · results: 3 runs, 2 sealed, 4 claims · citations: ";
    assert.deepEqual(await box.repro(["status"]), {
      status: 0,
      stdout: `${start}1 pinned, not verified\n`,
      stderr: "",
    });
    await box.repro(["verify"]);
    assert.deepEqual(await printed(box), [`${start}1/1 found`]);
  });

  it("counts seals in the row, and sealed paths that changed in the warning", async (t) => {
    const retire = { event: "retire", paths: ["c"] };
    const events = [
      seal({ a: "0", b: "2", c: "3" }),
      seal({ a: "1" }),
      seal({ a: "1" }),
      retire,
      run("r", { out: "1" }),
    ];
    const box = workplace(t, {
      "app/PREREG.md": frozenInPlace(),
      "app/a": "9",
      "app/out": "9",
      ...ledgerOf("app", events),
    });
    const [row, ...warnings] = await printed(box);
    assert.match(row, /results: 1 run, 3 sealed, 0 claims/);
    assert.deepEqual(warnings, ["2 sealed files changed"]);
  });

  it("counts the plans below it, and an amendment with its plan", async (t) => {
    const box = workplace(t, {
      "app/paper/x": "",
      ...frozenWhole("app/studies/one", DRAFT),
      ...frozenWhole("app/studies/one", "more", { file: "PREREG_AMENDMENT_1.md" }),
      "app/studies/one/PREREG_AMENDMENT_1.md": "edited",
      "app/studies/two/PREREG.md": EDITED,
      "app/studies/three/PREREG.md": DRAFT,
      "app/node_modules/x/PREREG.md": DRAFT,
    });
    const row = "app · prereg: 2/3 frozen · results: no ledger · citations: none pinned";
    assert.deepEqual(await printed(box), [row, "2 plans edited after freeze"]);
  });

  for (const [files, events, field, warnings] of [
    [{}, [], "none drafted", []],
    [{}, runs(16), "none drafted", ["16 runs, nothing sealed", "16 runs, no plan frozen"]],
    [{ "app/PREREG.md": DRAFT }, runs(1), "0/1 frozen", ["1 run, nothing sealed", "1 run, no plan frozen"]],
    [
      { "app/PREREG.md": EDITED },
      [seal({ a: "" }), ...runs(1)],
      "1/1 frozen",
      ["1 plan edited after freeze", "1 sealed file changed"],
    ],
    [{ "app/a": "" }, [seal({ a: "" }), run("smoke_1")], "none drafted", []],
  ]) {
    it(`says ${field}, and under it ${warnings.join("; ") || "nothing"}`, async (t) => {
      const [row, ...under] = await printed(workplace(t, { ...files, ...ledgerOf("app", events) }));
      assert(row.includes(` · prereg: ${field} · `), row);
      assert.deepEqual(under, warnings);
    });
  }

  it("gives a part of a study the ledger and the plans of the whole", async (t) => {
    const box = workplace(t, {
      "app/PREREG.md": frozenInPlace(),
      "app/thesis/paper/x": "",
      ...ledgerOf("app", runs(1)),
    });
    assert.match(
      (await box.json(["status"], { cwd: "app/thesis" })).row,
      /^thesis · prereg: 1\/1 frozen · results: 1 run/,
    );
  });

  it("leaves the other fields, and what the ledger says, standing when one times out", async (t) => {
    const files = { "app/PREREG.md": EDITED, "app/big": "", ...CLAIMS, ...ledgerOf("app", [seal({ big: "" })]) };
    const box = workplace(t, files);
    fs.rmSync(box.at("app/.results/ledger.head"));
    fs.truncateSync(box.at("app/big"), 80 * 2 ** 20);
    // The clock stands still until the hashing has begun.
    t.mock.timers.enable({ apis: ["setTimeout"] });
    syncBuiltinESMExports();
    const stderr = { isTerminal: false, write: () => t.mock.timers.tick(5) };
    const { row, warnings } = await studyStatus(new Project(box.host(), box.at("app")), {
      hashesFiles: true,
      limitMs: 5,
      stderr,
    });
    t.mock.timers.reset();
    syncBuiltinESMExports();
    assert.equal(row, "app · prereg: 1/1 frozen · results: not read (timed out) · citations: 1 pinned, not verified");
    assert.deepEqual(warnings, ["1 plan edited after freeze", "ledger has no head"]);
  });

  it("does the same for a record that cannot be read", async (t) => {
    const box = workplace(t, { "app/PREREG.md": DRAFT, "app/.results/ledger.jsonl/x": "" });
    assert.match((await printed(box))[0], /0\/1 frozen · results: not read \(.*is not a regular file\) · citations/);
  });

  it("says that a folder is no study, and writes nothing", async (t) => {
    const box = workplace(t);
    const { status, stdout, stderr } = await box.repro(["status"]);
    assert.deepEqual(
      [status, stdout],
      [0, "app · prereg: none drafted · results: no ledger · citations: none pinned\n"],
    );
    assert.match(stderr, /not a study/);
    assert.deepEqual([fs.readdirSync(box.at("app")), fs.readdirSync(box.at("home"))], [[], []]);
  });
});

describe("choosing among studies", () => {
  const STUDIES = {
    "app/main/PREREG.md": DRAFT,
    "app/main/src/x": "",
    "app/pilot/paper/x": "",
    "app/list/claims/x": "",
    "app/misc/x": "",
  };
  const shown = async (box, cwd, ...args) => (await box.json(["status", ...args], { cwd })).project;

  for (const cwd of ["app", "app/main/src"]) {
    it(`holds to a name until auto, from ${cwd}`, async (t) => {
      const box = workplace(t, STUDIES);
      const before = fs.readdirSync(box.at("app"), { recursive: true });
      assert.equal(await shown(box, cwd, "pilot/"), "pilot");
      new Workspace(box.host(), box.at(cwd)).touch(box.at("app/main/src/x"));
      assert.equal(await shown(box, cwd), "pilot");
      assert.equal((await box.repro(["status", "list"], { cwd })).stdout, "  list\n  main\n* pilot (chosen)\n");
      assert.equal(await shown(box, cwd, "auto"), "main");
      assert.deepEqual(fs.readdirSync(box.at("app"), { recursive: true }), before);
    });
  }

  it("says so when the row is not that of the study one is in", async (t) => {
    const box = workplace(t, STUDIES);
    await shown(box, "app/main", "pilot");
    assert.match((await box.repro(["status"], { cwd: "app/main" })).stderr, /it was chosen.*repro status auto/);
    assert.equal(await shown(box, "app/main", "--project", "."), "main");
    assert.equal(await shown(box, "app/main"), "pilot");
  });

  it("picks by number or by name, and a study called list by its path", async (t) => {
    const box = workplace(t, STUDIES);
    const { stdout, stderr } = await box.repro(["status", "pick"], { input: "3\r\n" });
    assert.match(stderr, /^1\. list\n2\. main\n3\. pilot\n/);
    assert.match(stdout, /^pilot · /);
    assert.match((await box.repro(["status", "pick"], { input: "Main" })).stdout, /^main · /);
    assert.equal(await shown(box, "app", "./list"), "list");
  });

  it("keeps the choice when the new one is no study", async (t) => {
    const box = workplace(t, STUDIES);
    await shown(box, "app", "main");
    for (const [args, input, cause] of [
      [["pliot"], "", /no study "pliot". Did you mean pilot\?/],
      [["misc"], "", /"misc" is no study/],
      [["pick"], "", /Nothing was picked/],
      [["pick"], "4\n", /no study "4"/],
    ]) {
      const { status, stderr } = await box.repro(["status", ...args], { input });
      assert.equal(status, 4);
      assert.match(stderr, cause);
    }
    assert.equal(await shown(box, "app"), "main");
  });

  it("never sends a write to the chosen study", async (t) => {
    const box = workplace(t, { ...STUDIES, ...ledgerOf("app/pilot", []) });
    await shown(box, "app/main", "pilot");
    assert.match((await box.repro(["results", "seal", "PREREG.md"], { cwd: "app/main" })).stderr, /no .results folder/);
  });
});
