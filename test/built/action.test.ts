import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";
import { parse } from "yaml";
import { BUILT, POSIX_ONLY, sandbox } from "../support/sandbox.ts";

const ACTION = parse(fs.readFileSync("action.yml", "utf8"));
const [STEP] = ACTION.runs.steps;
const READY = { "app/package.json": "{}", "bin/npm": "echo 10.2.4" };
const WARNED = { ...READY, "app/.nvmrc": "4\n" };
const BLOCKED = { ...READY, "app/.devrepro.toml": '[required_tools]\nabsent-tool = "*"\n' };

function machine(t, files) {
  const box = sandbox(t, { ...files, "runner/output": "", "runner/summary": "" });
  box.write("bin/node", `exec "${process.execPath}" "$@"`);
  return { ...box, env: { ...box.env, PATH: `${box.env.PATH}:/usr/bin:/bin` } };
}

/** Runs the action's step as GitHub's runner does. */
function runStep(box, inputs = {}, variables = {}) {
  const inputOf = (expression) => {
    const [, name] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression);
    return inputs[name] ?? ACTION.inputs[name].default;
  };
  const env = {
    ...box.env,
    ...variables,
    ...Object.fromEntries(Object.entries(STEP.env).map(([name, expression]) => [name, inputOf(expression)])),
    GITHUB_ACTION_PATH: path.resolve("."),
    GITHUB_OUTPUT: box.at("runner/output"),
    GITHUB_STEP_SUMMARY: box.at("runner/summary"),
    RUNNER_TEMP: box.at("runner"),
  };
  const bash = ["--noprofile", "--norc", "-eo", "pipefail", "-c", STEP.run];
  const ended = spawnSync("bash", bash, { cwd: box.at("app"), env, encoding: "utf8" });
  const lines = fs.readFileSync(env.GITHUB_OUTPUT, "utf8").split("\n").filter(Boolean);
  const outputs = Object.fromEntries(lines.map((line) => line.split("=")));
  return { ...ended, outputs, summary: fs.readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
}

describe("the GitHub action", POSIX_ONLY, () => {
  it("gives annotations, a summary with the plan, outputs and a snapshot, also when it fails", (t) => {
    const box = machine(t, BLOCKED);
    const { status, stdout, outputs, summary } = runStep(box, { snapshot: "ci.json" });
    assert.deepEqual([status, outputs.verdict], [2, "BLOCKED"]);
    assert.deepEqual(Object.keys(outputs), Object.keys(ACTION.outputs));
    assert.match(stdout, /^::error file=\.devrepro\.toml,line=2,title=BLOCKED tool\/missing::/m);
    assert.match(summary, /^### devrepro doctor: .*#### Plan.*absent-tool/s);
    assert.equal(JSON.parse(fs.readFileSync(outputs.result, "utf8")).verdict, "BLOCKED");
    assert.equal(JSON.parse(fs.readFileSync(box.at("app/ci.json"), "utf8")).format, "devrepro-snapshot");
  });

  it("fails as fail-on says", (t) => {
    for (const [files, level, ...expected] of [
      [READY, "warning", 0, "READY"],
      [WARNED, "warning", 1, "READY_WITH_WARNINGS"],
      [WARNED, undefined, 0, "READY_WITH_WARNINGS"],
      [BLOCKED, "never", 0, "BLOCKED"],
      [READY, "sometimes", 4, undefined],
    ]) {
      const { status, outputs } = runStep(machine(t, files), { "fail-on": level });
      assert.deepEqual([status, outputs.verdict], expected);
    }
  });

  it("takes its inputs as text", (t) => {
    assert.doesNotMatch(STEP.run, /\$\{\{/);
    const odd = `--help $(touch RAN) "'; *`;
    const box = machine(t, { ...READY, [`app/${odd}/package.json`]: "{}", [`app/${odd}.toml`]: "" });
    const { outputs } = runStep(box, { project: odd, policy: `${odd}.toml`, snapshot: `${odd}.json` });
    assert.equal(outputs.verdict, "READY");
    assert.deepEqual(fs.readdirSync(box.at("app")).sort(), [odd, `${odd}.json`, `${odd}.toml`, "package.json"]);

    const { status, stdout, stderr } = runStep(machine(t, READY), { project: "a\n::notice::planted" });
    assert.equal(status, 4);
    assert.doesNotMatch(stdout + stderr, /^\s*::notice/m);
  });

  it("does not take a Node that cannot start for a warning", (t) => {
    const ended = runStep(machine(t, READY), { "fail-on": "never" }, { NODE_OPTIONS: "--require ./gone.cjs" });
    assert.deepEqual([ended.status, ended.outputs], [3, {}]);
    assert.match(ended.stdout, /^::error title=devrepro::devrepro gave no verdict/);
  });
});

describe("the pre-commit hooks", POSIX_ONLY, () => {
  for (const { id, language, entry, args } of parse(fs.readFileSync(".pre-commit-hooks.yaml", "utf8"))) {
    it(`${id} stops a commit only for what blocks`, (t) => {
      const statuses = [WARNED, BLOCKED].map((files) => {
        const box = machine(t, { ...files, "bin/devrepro": `exec node "${BUILT}" "$@"` });
        const [file, ...words] = entry.split(" ");
        const program = language === "script" ? path.resolve(file) : file;
        return spawnSync(program, [...words, ...args], { cwd: box.at("app"), env: box.env }).status;
      });
      assert.deepEqual(statuses, [0, 2]);
    });
  }
});
