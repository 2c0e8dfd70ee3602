import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { REFUSALS } from "../../src/commands/refusals.ts";
import { memoryHost } from "../support/memory-host.ts";
import { cli, resultOf } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";

const WARNED = nodeProject({ files: { ".nvmrc": "22\n" } });
const BLOCKED = nodeProject({ tools: { npm: null } });

describe("the exit status", () => {
  for (const [failOn, expected] of Object.entries({ warning: [0, 1, 2], blocked: [0, 0, 2], never: [0, 0, 0] })) {
    it(`with --fail-on ${failOn}, which leaves exit_code alone`, async () => {
      const runs = await Promise.all(
        [nodeProject(), WARNED, BLOCKED].map((world) => cli(world, "--json", "--fail-on", failOn)),
      );
      assert.deepEqual(
        runs.map(({ status }) => status),
        expected,
      );
      assert.deepEqual(
        runs.map(({ stdout }) => JSON.parse(stdout).exit_code),
        [0, 1, 2],
      );
    });
  }

  it("is 0 for the commands that judge nothing, and they say so", async () => {
    for (const command of ["info", "snapshot", "rules"]) {
      const { verdict, judged, summary } = await resultOf(BLOCKED, command);
      assert.deepEqual([verdict, judged], ["READY", false]);
      assert.match(summary, /nothing was judged/);
    }
  });

  it("is 3 for a fault of ours, whose message crosses the gate", async () => {
    const host = memoryHost(WARNED);
    host.now = () => assert.fail("no clock in /home/tester");
    const { status, stdout } = await cli(host, "--json");
    assert.deepEqual([status, JSON.parse(stdout).error.code], [3, "internal"]);
    assert.match(stdout, /no clock in ~/);
  });
});

describe("a wrong call gets one line and status 4", () => {
  for (const [argv, cause] of [
    [["docter"], /Did you mean doctor\?/],
    [["--jsno"], /Did you mean --json\?/],
    [["--projcet", "web"], /Did you mean --project\?/],
    [["rules", "node/version-missmatch"], /Did you mean node\/version-mismatch\?/],
    [["--format", "jsn"], /Did you mean json\?/],
    [["info", "--format", "sarif"], /takes text, json/],
    [["--json", "--format", "sarif"], /contradict/],
    [["--project"], /needs a value/],
    [["--project", "--quiet"], /needs a value/],
    [["--quiet=yes"], /takes no value/],
    [["--timeout", "soon"], /in seconds/],
    [["--project", "/home/tester/nowhere"], /no folder "~\/nowhere"/],
    [["--project", "package.json"], /not a folder/],
    [["--policy", "absent.toml"], /no file "absent.toml"/],
    [["check", "web"], /use --project web/],
    [["which", "/bin/sh"], /not a path/],
    [["diff"], /needs something to compare/],
    [["mcp"], /needs --root/],
    [["completion", "csh"], /bash, zsh, fish/],
    ...[...REFUSALS.keys()].map((name) => [[name], /is refused\. .{80}/]),
  ]) {
    it(argv.join(" "), async () => {
      const { status, stderr } = await cli(WARNED, ...argv);
      assert.equal(status, 4);
      assert.match(stderr, /^devrepro: [^\n]+\n$/);
      assert.match(stderr, cause);
    });
  }

  it("and with --json, one JSON value", async () => {
    assert.deepEqual(await resultOf(WARNED, "nonsense"), {
      error: { code: "unknown-command", message: 'There is no command "nonsense". See --help.' },
      exit_code: 4,
    });
  });
});

it("refuses a flag that is given twice with two values", async () => {
  const { error } = await resultOf(WARNED, "--timeout", "1", "--timeout=2");
  assert.equal(error.message, "--timeout is given twice, and takes one value.");
  assert.equal((await resultOf(WARNED, "--json", "--timeout", "1", "--timeout", "1")).error, undefined);
});
