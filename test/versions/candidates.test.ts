import assert from "node:assert/strict";
import { it } from "node:test";
import { versionToInstall } from "../../src/needs/tools/candidates.ts";

const needing = (spec) => [{ constraint: { spec, grammar: "npm-engines", ifUnmet: "BLOCKED" } }];

for (const [spec, expected] of [
  [">=0.17.0", "0.17.0"],
  [">=0.17.0-dev.39", "0.17.0"],
  [">=2.1.0-rc.7 <3", "2.1.0"],
]) {
  it(`the version to install for ${spec} is ${expected}`, () => {
    assert.equal(versionToInstall("widget", needing(spec)), expected);
  });
}
