import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { REFUSALS } from "../../src/commands/refusals.ts";
import { connect } from "../support/mcp.ts";
import { json } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";
import { NODE_PROJECT, nodeProject, npmInstall, requiring } from "../support/worlds.ts";

const reasonOf = (result) => {
  assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
  return result.content[0].text;
};

describe("a tool call", () => {
  it("answers BLOCKED as a result, and says whose environment it read", async () => {
    const { isError, structuredContent: result } = await connect(nodeProject({ tools: { npm: null } })).call("doctor");
    assert.deepEqual(
      [isError, result.verdict, result.exit_code, result.environment],
      [undefined, "BLOCKED", 2, "mcp-client"],
    );
    assert.match(result.environment_note, /terminal may have others/);
  });

  it("never calls a variable unset that the client may have withheld", async () => {
    const { data } = connect(nodeProject({ files: { ".devrepro.toml": '[required_env_names]\nnames = ["API_URL"]' } }));
    const [found] = (await data("check")).findings;
    assert.equal(found.state, "UNKNOWN");
    assert.doesNotMatch(JSON.stringify(found), /not set/);
  });

  it("obeys the policy that the server was started with, also from outside the root", async () => {
    const rulesFor = async (text) => {
      const { data } = connect(nodeProject({ files: { "/team/policy.toml": text } }), {
        policyFile: "/team/policy.toml",
      });
      return (await data("check")).findings.map(({ rule_id }) => rule_id);
    };
    assert.deepEqual(await rulesFor('[required_tools]\ngit = "*"'), ["tool/missing"]);
    assert.deepEqual(await rulesFor("[required_tools"), ["project/unreadable"]);
  });

  it("names a wrong argument, and takes null for one that is left out", async () => {
    const { call } = connect(NODE_PROJECT);
    assert.match(reasonOf(await call("doctor", { projcet: "." })), /Did you mean project\?/);
    assert.match(reasonOf(await call("doctor", { refresh: "yes" })), /must be a boolean/);
    assert.match(reasonOf(await call("doctor", { "log-file": "/etc/passwd" })), /no argument/);
    assert.equal((await call("doctor", { project: null, log: "" })).isError, undefined);
  });

  it("reads a log from a file in the root, past its first megabytes", async () => {
    const log = `${"compiled a unit\n".repeat(200_000)}sh: 1: npm: not found\n`;
    const files = { "build.log": log, "/code/build.log": log, out: { link: "/code/build.log" } };
    const { call, data } = connect(nodeProject({ tools: { npm: null }, files }));
    const { cause, line } = (await data("doctor", { log_file: "build.log" })).log;
    assert.deepEqual([cause, line], ["machine", 200_001]);
    for (const log_file of ["../build.log", "out"])
      assert.match(reasonOf(await call("doctor", { log_file })), /leads outside/);
    assert.match(reasonOf(await call("doctor", { log_file: "-" })), /no file "-"/);
    assert.match(reasonOf(await call("doctor", { log_file: "build.log", log: "x" })), /not both/);
  });

  it("is listed with the others in under 15 KB", async () => {
    const size = Buffer.byteLength(JSON.stringify(await connect(NODE_PROJECT).request("tools/list")));
    assert.ok(size < 15_000, `${size}`);
  });

  it("is refused with a reason for what would change something", async () => {
    for (const [name, reason] of REFUSALS) assert.ok(reasonOf(await connect(NODE_PROJECT).call(name)).endsWith(reason));
  });
});

describe("the root", () => {
  const SECRET = json({ engines: { node: "7.7.7" } });
  const around = {
    "/code/app-old/package.json": SECRET,
    "/code/other/package.json": SECRET,
    out: { link: "/code/other" },
    "..dots/": "",
  };

  for (const path of ["..", "../app-old", "/code/other", "out", "out/absent", "../absent", "src/../../other"]) {
    it(`refuses ${path} alike, there or not`, async () => {
      const { call } = connect(nodeProject({ files: around }));
      assert.match(reasonOf(await call("check", { project: path })), /leads outside/);
      assert.match(reasonOf(await call("diff", { a: `${path}/package.json` })), /leads outside/);
    });
  }

  it("is said to be gone once it is deleted, and rules still answers", async () => {
    const { call, host } = connect(nodeProject());
    await call("check");
    host.remove("/code/app");
    assert.match(reasonOf(await call("check")), /root has been deleted or moved/);
    assert.equal((await call("rules")).isError, undefined);
  });

  it("takes a folder whose name only starts with two dots", async () => {
    assert.equal((await connect(nodeProject({ files: around })).data("check", { project: "..dots" })).verdict, "READY");
  });

  for (const [what, files] of Object.entries({
    "a manifest that links out": { "package.json": { link: "/code/other/package.json" } },
    "a member that links out": { "package.json": json({ workspaces: ["out"] }) },
    "a member that is named outside": { "package.json": json({ workspaces: ["../other", "../*"] }) },
    "a workspace above": { "/code/package.json": json({ workspaces: ["app"], engines: { node: "7.7.7" } }) },
    "a pin above": { "/code/.git/HEAD": "", "/code/.nvmrc": "7.7.7" },
  })) {
    it(`does not read ${what}`, async () => {
      const { data } = connect(nodeProject({ files: { ...around, ...files } }));
      assert.doesNotMatch(
        JSON.stringify([await data("doctor", { verbose: true }), await data("snapshot")]),
        /7\.7\.7|other\/package/,
      );
    });
  }

  it("resolves a manager's pin above it as the command line does", async () => {
    const world = nodeProject({
      path: ["~/.pyenv/shims", "/usr/bin"],
      files: {
        "/code/.python-version": "3.12\n",
        "~/.pyenv/shims/python3": { text: "#!/bin/sh\n", executable: true },
        "~/.pyenv/versions/3.12.4/bin/python3": { prints: "Python 3.12.4" },
      },
    });
    const winners = [
      await connect(world).data("which", { tool: "python3" }),
      await resultOf(world, "which", "python3"),
    ];
    assert.deepEqual(
      winners.map(({ winner }) => winner.version),
      ["3.12.4", "3.12.4"],
    );
  });
});

describe("a short result", () => {
  it("lists what is not a pass, and counts the rest", async () => {
    const { data } = connect(nodeProject({ files: { ".nvmrc": "22" } }));
    const [short, full] = [await data("doctor"), await data("doctor", { verbose: true })];
    assert.deepEqual(
      [short.findings.map(({ state }) => state), short.omitted, short.counts.PASS],
      [["WARN"], { findings: 1 }, 1],
    );
    assert.deepEqual([full.findings.length, full.omitted], [2, undefined]);
  });

  it("has the plan and what is unchecked before any detail, and no tool that the project does not need", async () => {
    const result = await connect(nodeProject({ tools: { go: "go version go1.22.1 linux/amd64" } })).data("doctor");
    const keys = Object.keys(result).filter((key) =>
      ["verdict", "plan", "unchecked", "findings", "tools"].includes(key),
    );
    assert.deepEqual(keys, ["verdict", "plan", "unchecked", "findings", "tools"]);
    assert.deepEqual([result.tools.map(({ name }) => name), result.omitted.tools], [["node", "npm"], 1]);
  });

  it("stays under 10 KB however much there is, and keeps the worst", async () => {
    const optional = Array.from({ length: 300 }, (_, index) => `tool-${index} = "*"`).join("\n");
    const { call } = connect(
      nodeProject({ tools: { npm: null }, files: { ".devrepro.toml": `[optional_tools]\n${optional}` } }),
    );
    for (const name of ["doctor", "rules", "info"])
      assert.ok(Buffer.byteLength((await call(name)).content[0].text) < 10_000, name);
    const { findings, plan, omitted, counts } = (await call("check")).structuredContent;
    const whole = (await call("check", { verbose: true })).structuredContent;
    assert.deepEqual([plan[0], plan.length + (omitted.plan ?? 0)], [whole.plan[0], whole.plan.length]);
    assert.deepEqual(
      [findings[0].state, findings.length + omitted.findings],
      ["BLOCKED", counts.BLOCKED + counts.WARN + counts.PASS],
    );
  });

  const needingTools = (count) =>
    nodeProject({ files: requiring(...Array.from({ length: count }, (_, n) => `tool-${n}`)) });

  it("does not make a machine differ from itself, however much it leaves out", async () => {
    const { call, data } = connect(needingTools(3002));
    for (const [name, verbose] of [
      ["snapshot", false],
      ["snapshot", true],
      ["doctor", false],
    ]) {
      const [{ text }] = (await call(name, { verbose })).content;
      assert.ok(verbose || Buffer.byteLength(text) <= 40_000, `${name} has ${text.length} bytes`);
      const { verdict, unseen } = await data("diff", { text });
      assert.deepEqual([verdict, /some of the findings/.test(unseen.join())], ["READY", !verbose], name);
    }
  });

  it("keeps every finding of a snapshot while it can", async () => {
    const { snapshot } = await connect(needingTools(40)).data("snapshot");
    assert.deepEqual([snapshot.findings.length, snapshot.omitted.findings], [40, undefined]);
  });

  it("lists direct dependencies only in a snapshot, and diff does not take the rest for missing", async () => {
    const world = nodeProject({ files: npmInstall({ left: "1.0.0", pad: "2.0.0" }), env: { TZ: "Asia/Tokyo" } });
    const result = await connect({ ...world, env: {} }).data("snapshot");
    assert.deepEqual([result.snapshot.packages.map(({ name }) => name), result.omitted], [["left"], { packages: 1 }]);
    assert.match(result.summary, /only direct dependencies/);
    const compared = await resultOf({ ...world, stdin: json(result) }, "diff", "-");
    assert.deepEqual([compared.verdict, compared.entries], ["READY", []]);
    assert.match(compared.unseen.join(), /TZ \(an MCP client/);
  });
});
