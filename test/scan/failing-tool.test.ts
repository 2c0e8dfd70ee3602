import assert from "node:assert/strict";
import { it } from "node:test";
import { judgeNeeds } from "../../src/needs/judge.ts";
import { tools } from "../../src/report/subject.ts";
import { machineOf } from "../support/machine.ts";

it("keeps the other tools' findings when the check of one throws", async () => {
  const { machine } = machineOf({});
  const lookUp = machine.tool.bind(machine);
  machine.tool = (name, folder) => (name === "go" ? Promise.reject(new Error("a bug")) : lookUp(name, folder));
  const needs = ["go", "jq"].map((name) => ({
    anyOf: tools(name),
    source: { source: "file", path: "Makefile" },
    ecosystem: "native",
    folder: machine.folder,
  }));
  const { findings } = await judgeNeeds(needs, machine);
  assert.deepEqual(
    findings.map(({ rule_id, component }) => `${rule_id} ${component}`),
    ["tool/missing jq", "scan/check-failed go"],
  );
});
