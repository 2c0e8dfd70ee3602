import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { resultOf } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";

/** One block (jq) and one warning (node). */
const worldWith = (rules = "") =>
  nodeProject({ files: { ".nvmrc": "22", ".devrepro.toml": `[required_tools]\njq = "*"\n[rules]\n${rules}` } });
const check = (world, ...flags) => resultOf(world, "check", ...flags);
const problemsIn = ({ findings }) =>
  findings.flatMap(({ state, component }) => (state === "PASS" ? [] : `${state} ${component}`));

describe("--only and --skip", () => {
  for (const [flags, left] of [
    ["--skip tool/missing", ["WARN node"]],
    ["--skip jq", ["WARN node"]],
    ["--skip node/*", ["BLOCKED jq"]],
    ["--only node/*", ["WARN node"]],
    ["--only jq --only node", ["BLOCKED jq", "WARN node"]],
    ["--only jq,node --skip node/version-mismatch", ["BLOCKED jq"]],
  ]) {
    it(flags, async () => {
      const result = await check(worldWith(), ...flags.split(" "));
      assert.deepEqual(problemsIn(result), left);
      assert.deepEqual(
        result.plan.flatMap(({ mends }) => mends).sort(),
        left.map((one) => one.split(" ")[1]),
      );
    });
  }

  it("count what they left out, and never call the machine complete", async () => {
    const { verdict, summary, skipped } = await check(worldWith(), "--only", "nod");
    assert.deepEqual([verdict, skipped], ["READY", 2]);
    assert.equal(summary, "No problem is left. Skipped: 2 findings, 1 of them blocking. No finding is about nod.");
  });

  it("refuse a rule or a family that does not exist", async () => {
    const messageOf = async (pattern) => (await check(worldWith(), "--skip", pattern)).error.message;
    assert.match(await messageOf("dokcer/*"), /Did you mean docker\/\*\?/);
    assert.match(await messageOf("tool/mising"), /Did you mean tool\/missing\?/);
  });
});

describe("the policy's rules", () => {
  it("take the same patterns, and the most exact wins", async () => {
    const result = await check(worldWith('"tool/*" = "off"\njq = "warn"\n"node/*" = "off"'));
    assert.deepEqual([problemsIn(result), result.changed_by_policy], [["WARN jq"], 2]);
  });

  it("report a family that does not exist", async () => {
    const { findings } = await check(worldWith('"dokcer/*" = "off"'));
    assert.match(findings.find(({ rule_id }) => rule_id === "policy/invalid").summary, /not a family/);
  });
});
