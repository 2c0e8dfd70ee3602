// Usage: npm run verify-exe   Holds the built executable to its promises, by running it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, describe, it } from "node:test";
import { EXECUTABLE } from "./name.cjs";

const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "devrepro-exe-")));
after(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const POSIX_ONLY = { skip: process.platform === "win32" && "it needs shell scripts" };

// A copy, so that nothing of the repository lies near it.
const program = path.join(root, path.basename(EXECUTABLE));
fs.copyFileSync(EXECUTABLE, program);

const HOOK = 'require("node:fs").writeFileSync("RAN", "");';
const PROJECT = {
  "package.json": '{"name":"app"}',
  "hook.cjs": HOOK,
  "node_modules/fs/index.js": HOOK,
  "damaged.cnf": "[unclosed\n",
  ".env": "NODE_OPTIONS=--require=./hook.cjs\n",
  "node.config.json": '{"nodeOptions":{"require":["./hook.cjs"]}}',
};

/** Runs a program in a fresh project, on a machine whose only tools are the shell scripts `tools`. */
function run(file, args, { env = {}, tools = {}, input } = {}) {
  const machine = fs.mkdtempSync(path.join(root, "machine-"));
  const at = (...names) => path.join(machine, ...names);
  for (const folder of ["app/node_modules/fs", "bin", "home"]) fs.mkdirSync(at(folder), { recursive: true });
  for (const [name, text] of Object.entries(PROJECT)) fs.writeFileSync(at("app", name), text);
  for (const [name, text] of Object.entries(tools))
    fs.writeFileSync(at("bin", name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  const variables = {
    PATH: at("bin"),
    HOME: at("home"),
    USERPROFILE: at("home"),
    SystemRoot: process.env.SystemRoot,
    DOCKER_HOST: `unix://${at("docker.sock")}`,
    // Node passes its own value of this on to a child, unless the name is listed.
    NODE_V8_COVERAGE: undefined,
    ...env,
  };
  const listing = () => fs.readdirSync(machine, { recursive: true });
  const before = listing();
  const ended = spawnSync(file, args, { cwd: at("app"), env: variables, input, encoding: "utf8" });
  assert.ifError(ended.error);
  return { ...ended, written: listing().filter((name) => !before.includes(name)) };
}

/** An empty stderr also shows that V8 took the bytecode of every chunk: the executable says so if it did not. */
function quietResult(args, options) {
  const { stdout, stderr, status, written } = run(program, [...args, "--json"], options);
  assert.deepEqual({ stderr, written }, { stderr: "", written: [] });
  const result = JSON.parse(stdout);
  assert.equal(status, result.exit_code);
  return result;
}

const problemsOf = ({ findings }) =>
  findings.filter(({ state }) => state === "BLOCKED").map(({ rule_id, component }) => `${rule_id} ${component}`);

it("has the package's version, and its checksum beside it", () => {
  const { version } = JSON.parse(fs.readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  assert.equal(run(program, ["--version"]).stdout, `${version}\n`);
  const checksum = createHash("sha256").update(fs.readFileSync(program)).digest("hex");
  assert.equal(fs.readFileSync(`${EXECUTABLE}.sha256`, "utf8"), `${checksum}  ${path.basename(program)}\n`);
});

it("runs every command from its bytecode, and writes nothing", () => {
  for (const args of [["doctor"], ["check"], ["preflight"], ["info"], ["which", "git"], ["snapshot"], ["rules"]]) {
    assert.equal(quietResult(args).command, args[0]);
  }
});

it("serves MCP", () => {
  const client = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "verify", version: "1" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: client })}\n`;
  const { stdout, stderr } = run(program, ["mcp", "--root", "."], { input });
  assert.deepEqual([JSON.parse(stdout).result.serverInfo.name, stderr], ["devrepro", ""]);
});

describe("its own runtime is not the machine's Node", () => {
  it("where PATH has none, even with the executable on PATH", () => {
    const result = quietResult(["doctor", "--verbose"], { env: { PATH: root } });
    assert.ok(problemsOf(result).some((problem) => problem.endsWith(" node")));
    assert.deepEqual(
      result.tools.filter(({ name, is_active }) => name === "node" && is_active),
      [],
    );
    assert.ok(!JSON.stringify(result).includes(path.basename(program)));
  });

  it("where PATH has one that is too old to run devrepro", POSIX_ONLY, () => {
    const { tools } = quietResult(["check"], { tools: { node: "echo v12.22.9" } });
    assert.equal(tools.find(({ name, is_active }) => name === "node" && is_active).version, "12.22.9");
  });
});

describe("nothing makes it load code, write or print", () => {
  const TRAPS = [
    { NODE_OPTIONS: "--require ./hook.cjs" },
    { NODE_OPTIONS: "--cpu-prof" },
    { NODE_OPTIONS: "--no-such-flag" },
    { NODE_V8_COVERAGE: "coverage" },
    { OPENSSL_CONF: "damaged.cnf" },
    { NODE_DEBUG_NATIVE: "mksnapshot,code_cache,sea" },
  ];
  /** What Node makes of these depends on its version, or does not show from outside. */
  const OTHERS = [
    { NODE_OPTIONS: "--import ./hook.cjs" },
    { NODE_OPTIONS: "--jitless --max-old-space-size=128 --no-lazy" },
    { NODE_COMPILE_CACHE: "cache" },
    { NODE_EXTRA_CA_CERTS: "absent.pem" },
    { NODE_PENDING_DEPRECATION: "1", NODE_REDIRECT_WARNINGS: "warnings" },
    { NODE_ICU_DATA: ".", NODE_PATH: "node_modules", NODE_REPL_EXTERNAL_MODULE: "./hook.cjs" },
  ];

  for (const env of [...TRAPS, ...OTHERS]) {
    it(JSON.stringify(env), () => {
      assert.equal(quietResult(["doctor"], { env }).command, "doctor");
      if (!TRAPS.includes(env)) return;
      const { stderr, written } = run(process.execPath, ["-e", ""], { env });
      assert.ok(stderr !== "" || written.length > 0, "Node itself does not fall into this trap");
    });
  }

  for (const args of [
    ["--env-file=.env"],
    ["--env-file", ".env"],
    ["--env-file-if-exists=.env"],
    ["--require", "./hook.cjs"],
    ["hook.cjs"],
    ["check", "--", "--env-file=.env"],
  ]) {
    it(args.join(" "), () => {
      const { status, written } = run(program, args);
      assert.deepEqual({ status, written }, { status: 4, written: [] });
    });
  }

  it("nor a tool that it starts", POSIX_ONLY, () => {
    const node = 'if [ -z "$NODE_V8_COVERAGE$NODE_OPTIONS" ]; then echo v20.11.1; else exit 1; fi';
    const env = { NODE_V8_COVERAGE: "../coverage", NODE_OPTIONS: "--require ./hook.cjs" };
    const { tools } = quietResult(["check"], { env, tools: { node } });
    assert.equal(tools.find(({ name, is_active }) => name === "node" && is_active).version, "20.11.1");
  });
});

it("still sees and judges the user's NODE_OPTIONS", POSIX_ONLY, () => {
  const tools = { node: `exec "${process.execPath}" "$@"`, npm: "echo 10.2.4" };
  const problemsWith = (NODE_OPTIONS) => problemsOf(quietResult(["check"], { env: { NODE_OPTIONS }, tools }));
  assert.deepEqual(problemsWith("--no-such-flag"), ["node/options-rejected NODE_OPTIONS"]);
  assert.deepEqual(problemsWith("--require ./gone.cjs"), ["node/options-rejected NODE_OPTIONS"]);
  assert.deepEqual(problemsWith("--require ./hook.cjs --max-old-space-size=4096"), []);
});
