import assert from "node:assert/strict";
import { it } from "node:test";
import { RUNTIMES, releaseLineNamed } from "../../src/checks/ci/runtimes.ts";
import { describeRules, over } from "../support/scenarios.ts";

const base = { tools: { node: "v22.4.0", npm: "10.8.1" }, files: { "package.json": "{}" } };
const untested = ["INFO ci/version-untested"];

function workflow(version, { action = "actions/setup-node@v4", input = "node-version", job = "", top = "" } = {}) {
  const step = `    - uses: ${action}\n      with:\n        ${input}: ${version}\n`;
  return `${top}\njobs:\n  test:\n    ${job}\n    steps:\n${step}`;
}
const ci = (...args) => ({ ".github/workflows/ci.yml": workflow(...args) });
const ref = (name) => `\${{ ${name} }}`;
const matrix = (axes, name = "node") => ci(ref(`matrix.${name}`), { job: `strategy: { matrix: ${axes} }` });
const withoutNode = (files, tools) => ({ files: { "package.json": null, ...files }, tools });

describeRules(
  "ci",
  over(base, [
    {
      name: "a matrix without this version",
      files: matrix("{ node: [18.x, 20] }"),
      raises: untested,
      mentions: ["node is 22.4.0, but CI uses only 18 and 20"],
    },
    { name: "another release of the same line", files: ci("22.11.0") },
    { name: "include adds this version", files: matrix("{ node: [20], include: [{ node: 22 }, { os: mac }] }") },
    { name: "an axis of objects", files: matrix("{ cfg: [{ node: 20 }] }", "cfg.node"), raises: untested },
    {
      name: "the nearest env wins",
      files: ci(ref("env.V"), { top: "env: { V: 22 }", job: "env: { V: 20 }" }),
      raises: untested,
    },
    { name: "an env that names itself", files: ci(ref("env.V"), { top: `env: { V: "${ref("env.V")}" }` }) },
    ...["lts/*", '">=20"', ref("inputs.node"), ref("matrix.node")].map((version) => ({
      name: `${version} in any workflow could be this version`,
      files: { ...ci("20"), ".github/workflows/other.yaml": workflow(version) },
    })),
    { name: "a matrix that is computed", files: matrix(`{ node: [20], include: "${ref("fromJSON(vars.MORE)")}" }`) },
    { name: "a version file", files: ci(".nvmrc", { input: "node-version-file" }) },
    {
      name: "an action of the repository's own",
      files: { ...ci("20"), ".github/actions/setup/action.yml": "uses: actions/setup-node@v4" },
    },
    {
      name: "a damaged workflow is no fault",
      files: { ...ci("20"), ".github/workflows/bad.yml": "uses: actions/setup-node@v4\n  : [" },
    },
    {
      name: "a manager has the tested version",
      files: { ...ci("20"), "~/.nvm/versions/node/v20.11.1/bin/node": { prints: "v20.11.1" } },
    },
    {
      name: "the project's own declaration fails first",
      files: { ...ci("20"), ".nvmrc": "20\n" },
      raises: ["WARN node/version-mismatch"],
    },
    {
      name: "a runtime that the project does not use",
      tools: { ruby: "ruby 3.1.2p20" },
      files: ci("3.3", { action: "ruby/setup-ruby@v1", input: "ruby-version" }),
    },
    {
      name: "3.10 is not 3.1",
      ...withoutNode(
        { Gemfile: "", ...ci("3.10", { action: "ruby/setup-ruby@v1", input: "ruby-version" }) },
        { ruby: "ruby 3.1.2p20", bundle: "2.3.7" },
      ),
      raises: untested,
      mentions: ["only 3.10"],
    },
  ]),
);

it("reads a line of releases only from a version that cannot leave it", () => {
  const examples = {
    node: { v20: "20", "^20.11": "20", latest: undefined },
    python: { "3.10": "3.10", "3.12.x": "3.12", "3.x": undefined, "pypy3.10": undefined, "3.14-dev": undefined },
    go: { "~1.22.0": "1.22", "^1.22": undefined, stable: undefined },
    java: { 1.8: "8", "17.0.9": "17", "25-ea": undefined },
    dotnet: { "8.0.x": "8", "9.0.1xx": "9" },
    ruby: { "ruby-3.3.5": "3.3", 3: undefined, jruby: undefined },
    rust: { "1.75.0": "1.75", nightly: undefined, v1: undefined },
  };
  for (const [tool, lines] of Object.entries(examples)) {
    const runtime = RUNTIMES.find((one) => one.tool === tool);
    for (const [text, line] of Object.entries(lines))
      assert.equal(releaseLineNamed(runtime, text), line, `${tool} ${text}`);
  }
});
