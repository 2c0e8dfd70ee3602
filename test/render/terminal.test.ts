import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { cliCommands } from "../../src/cli/interface.ts";
import { cli, resultOf } from "../support/run.ts";
import { NVM_WITH_22, nodeProject } from "../support/worlds.ts";

describe("the terminal report", () => {
  const troubled = nodeProject({
    path: ["/usr/bin", "/opt/gone"],
    files: { ".nvmrc": "22\n", ...NVM_WITH_22 },
  });

  it("gives the passes on one line, then each problem, and ends with the plan and the verdict", async () => {
    const expected = `devrepro doctor: app on Linux, x64, sh
--verbose shows 1 note with no effect on this project.

PASS     npm 10.2.4

WARN     node is 20.11.1, but .nvmrc asks for 22. nvm has 22.4.0.
           .nvmrc:1  22
           /usr/bin/node --version  v20.11.1
         The install may go on, on a Node that the project does not expect.
         [node/version-mismatch]

Plan  1. Switch to the node that is already installed.

Paste this in the project's folder:
  nvm use 22.4.0

READY_WITH_WARNINGS  1 thing needs a look (node).
`;
    assert.equal((await cli(troubled)).stdout, expected);
  });

  it("is the verdict line alone with --quiet", async () => {
    assert.equal((await cli(troubled, "-q")).stdout, "READY_WITH_WARNINGS  1 thing needs a look (node).\n");
  });

  it("has colour only on a terminal, and not with NO_COLOR", async () => {
    const worlds = [
      troubled,
      { ...troubled, isTerminal: true },
      { ...troubled, isTerminal: true, env: { NO_COLOR: "1" } },
    ];
    const runs = await Promise.all(worlds.map((world) => cli(world)));
    assert.deepEqual(
      runs.map(({ stdout }) => stdout.includes("\u001b")),
      [false, true, false],
    );
  });

  it("fits 80 columns, as help does", async () => {
    const long = `/opt/${"a-rather-long-folder/".repeat(6)}bin`;
    const world = nodeProject({
      path: [long, "/usr/bin"],
      files: { [`${long}/node`]: { prints: "v18.0.0" }, ".nvmrc": "22" },
    });
    const calls = [
      ["--verbose"],
      ["info"],
      ["which", "node"],
      ["path"],
      ["rules", "--verbose"],
      ["--help"],
      ...cliCommands().map(({ name }) => ["help", name]),
    ];
    for (const argv of calls) {
      const { stdout } = await cli(world, ...argv);
      assert.ok(stdout.length > 0);
      assert.deepEqual(
        stdout.split("\n").filter((line) => line.length > 80),
        [],
        argv.join(" "),
      );
    }
  });

  it("keeps a project's text as text, and out of commands", async () => {
    const world = nodeProject({ files: { ".nvmrc": "22\u001b]0;title\u0007;touch x\n", "~/.nvm/nvm.sh": "" } });
    assert.doesNotMatch((await cli(world, "--verbose")).stdout, /[^\n -~]/);
    assert.ok(
      (await resultOf(world)).findings.every(({ remediation_command = "" }) => !remediation_command.includes("touch")),
    );
  });
});

it("info gives inactive installs by version, and their paths when verbose", async () => {
  const world = nodeProject({ files: NVM_WITH_22 });
  assert.match((await cli(world, "info")).stdout, /not active\nnode {2}22\.4\.0\n/);
  assert.match((await cli(world, "info", "--verbose")).stdout, /v22\.4\.0\/bin\/node \(inactive\)/);
});

it("fits --help on a screen of 80 by 24, with a line left for the prompt", async () => {
  const lines = (await cli({}, "--help")).stdout.trimEnd().split("\n");
  assert.ok(lines.length <= 23, `${lines.length} lines`);
});
