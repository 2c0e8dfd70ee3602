import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { overlay } from "./memory-host.ts";
import { activeVersion, cli } from "./run.ts";

/**
 * Tests the rules of rules/checks/FAMILY.json, and fails for one that no scenario makes fire.
 *
 * A scenario is a world (see memory-host.ts) with a `name` and:
 *   raises     every finding that is not a pass, as "STATE rule/id"; silence by default
 *   passes     rules that must be among the passes
 *   mentions   facts that the first of those findings must hold
 *   fix        its remediation_command; null for none
 *   versions   tools' active versions
 *   declares   every requirement, as "name spec file"
 *   starts     every file that the scan starts, sorted
 *   never      text that must not be printed
 *   args       the command line; doctor by default
 *   also       a function of the result and the host, for anything else
 */
export function describeRules(family, scenarios, check = checkScenario) {
  describe(`${family} rules`, () => {
    for (const scenario of scenarios) it(scenario.name, () => check(scenario));

    it("has a scenario for each rule, and one that is silent", () => {
      const { rules } = JSON.parse(readFileSync(`rules/checks/${family}.json`, "utf8"));
      const fired = scenarios.flatMap(({ raises = [], passes = [] }) => [
        ...raises.map((one) => one.split(" ")[1]),
        ...passes,
      ]);
      assert.deepEqual(
        Object.keys(rules).filter((id) => !fired.includes(id)),
        [],
      );
      assert.ok(scenarios.some(({ raises = [] }) => raises.length === 0));
    });
  });
}

/** Scenarios over one `base` that belong to no one family of rules. */
export function describeScenarios(title, base, scenarios) {
  describe(title, () => {
    for (const scenario of over(base, scenarios)) it(scenario.name, () => checkScenario(scenario));
  });
}

/** For `also`: the whole plan, as each step's command, or its hint where it is done by hand. */
export function planIs(...expected) {
  return ({ plan }) =>
    assert.deepEqual(
      plan.map(({ command, hint }) => command ?? hint),
      expected,
    );
}

/** The scenarios, each laid over `base`. */
export function over(base, scenarios) {
  return scenarios.map((scenario) => overlay(base, scenario));
}

export async function checkScenario(scenario) {
  const { raises = [], passes = [], mentions = [], versions = {}, never = [], args = ["doctor"] } = scenario;
  const { stdout, host } = await cli(scenario, ...args, "--json");
  const result = JSON.parse(stdout);
  assert.equal(result.error, undefined);
  const raised = result.findings.filter(({ state }) => state !== "PASS");
  const summaries = raised.map(({ state, rule_id, summary }) => `${state} ${rule_id}: ${summary}`).join("\n");
  assert.deepEqual(
    raised.map(({ state, rule_id }) => `${state} ${rule_id}`).sort(),
    [...raises].sort(),
    summaries || undefined,
  );

  for (const found of result.findings) assert.ok(found.evidence.length > 0, `${found.rule_id} has no evidence`);
  for (const id of passes)
    assert.ok(
      result.findings.some((found) => found.rule_id === id && found.state === "PASS"),
      id,
    );
  const first = JSON.stringify(raised[0]);
  for (const fact of mentions) assert.ok(first.includes(fact), `no "${fact}" in ${first}`);
  if (scenario.fix !== undefined) assert.equal(raised[0].remediation_command ?? null, scenario.fix);
  for (const [name, version] of Object.entries(versions)) assert.equal(activeVersion(result, name), version);
  if (scenario.declares) {
    const declared = result.requirements.map(({ name, spec, source_file }) => `${name} ${spec} ${source_file}`);
    assert.deepEqual(declared.sort(), [...scenario.declares].sort());
  }
  if (scenario.starts) assert.deepEqual([...new Set(host.started.map(({ file }) => file))].sort(), scenario.starts);
  for (const secret of ["tester", ...never]) assert.ok(!stdout.includes(secret), `leaks ${secret}`);
  await scenario.also?.(result, host);
}
