// Run by scripts/wine.js, on a Windows Node and in a Wine prefix that is thrown away: it writes all over drive C.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { it } from "node:test";
import { json } from "../support/memory-host.ts";
import { activeTool } from "../support/run.ts";
import { BUILT, eventually, isRunning } from "../support/sandbox.ts";
import { batch } from "./worlds.ts";

const NODEJS = path.dirname(process.execPath);
const HOME = "C:\\Users\\Test Account";
const APP = `${HOME}\\code\\app`;
const SHOP = `${HOME}\\code\\shop`;
const STUDY = `${HOME}\\code\\sleep`;
const TOOLS = `${HOME}\\tools`;
const SHIMS = `${HOME}\\scoop\\shims`;
const DEEP = `${HOME}\\${Array(6).fill("a-long-name-".repeat(4)).join("\\")}`;
const SECRET = "wine-Secret-7f3a91c2";
const BUILT_REPRO = path.join(path.dirname(BUILT), "repro.cjs");
const MARK = "C:\\started.txt";
const ENV = {
  pAtH: `.;"${NODEJS}";;${TOOLS};${SHIMS};${APP.toUpperCase()}\\bin`,
  UserProfile: HOME,
  API_TOKEN: SECRET,
};

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** Node under another name is the only Windows program at hand. As `go version`, it runs the script called version. */
function plantProgram(file) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.linkSync(process.execPath, file);
}

function goRuns(script) {
  write(`${process.env.SystemRoot}\\version.js`, script);
}

function devrepro(...args) {
  const { stdout, stderr, status } = spawnSync(process.execPath, [BUILT, ...args], {
    cwd: APP,
    env: ENV,
    encoding: "utf8",
  });
  assertPrivate(stdout + stderr);
  return { stdout, status, result: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

function repro(args, cwd, input) {
  // npm itself starts no script without the last two.
  const env = { ...ENV, pAtH: `${NODEJS};${TOOLS}`, PATHEXT: ".EXE;.CMD", ComSpec: process.env.ComSpec };
  const ended = spawnSync(process.execPath, [BUILT_REPRO, ...args], { cwd, env, input, encoding: "utf8" });
  assertPrivate(ended.stdout + ended.stderr);
  return ended;
}

function capsule(command, ...args) {
  return JSON.parse(repro(["capsule", command, "--json", ...args], SHOP).stdout);
}

/** What a command that has to succeed prints in the study's folder. */
function inStudy(...args) {
  const { status, stdout, stderr } = repro(args, STUDY);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function hook(hook_event_name, fields) {
  const message = JSON.stringify({ session_id: "s", cwd: STUDY, hook_event_name, ...fields });
  const { status, stdout, stderr } = repro(["hook"], STUDY, message);
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout;
}

function assertPrivate(text) {
  for (const hidden of ["test account", SECRET.toLowerCase()]) assert.ok(!text.toLowerCase().includes(hidden), text);
}

/** An MCP server that was given next to no variables, and a function that calls its tools. */
async function serve(t) {
  const server = spawn(process.execPath, [BUILT, "mcp", "--root", APP.toLowerCase()], { env: ENV });
  t.after(() => server.stdin.end());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  let id = 0;
  async function request(method, params) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\r\n`);
    return JSON.parse((await lines.next()).value).result;
  }
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "wine", version: "1" },
  });
  return (name, args = {}) => request("tools/call", { name, arguments: args });
}

write(`${APP}\\Package.json`, json({ name: "app", engines: { node: ">=99" } }));
write(`${APP}\\.env.example`, "DATABASE_URL=\r\n");
write(`${APP}\\git.cmd`, batch(`@echo started > ${MARK}`));
write(`${TOOLS}\\cmake.cmd`, batch(`@echo started > ${MARK}`));
fs.copyFileSync(`${NODEJS}\\node_modules\\corepack\\shims\\nodewin\\yarn.cmd`, `${NODEJS}\\yarn.cmd`);
write(`${SHIMS}\\go.exe`, "MZ");
write(`${SHIMS}\\go.shim`, batch(`path = "${HOME}\\scoop\\apps\\go\\go.exe"`));
plantProgram(`${HOME}\\scoop\\apps\\go\\go.exe`);
plantProgram(`${APP}\\bin\\ruby.exe`);
goRuns('console.log("go version go1.22.1 windows/amd64")');

it("doctor reads node and npm from disk, follows shims, and starts no batch file and nothing of the project", () => {
  const { result, status } = devrepro("doctor", "--json");
  const npm = JSON.parse(fs.readFileSync(`${NODEJS}\\node_modules\\npm\\package.json`, "utf8"));
  const seen = (name) => ["version", "version_from", "install_source"].map((key) => activeTool(result, name)[key]);
  assert.equal(result.platform.os_name, "Windows");
  assert.deepEqual(seen("node").slice(0, 2), [process.versions.node, "disk"]);
  assert.deepEqual(seen("npm").slice(0, 2), [npm.version, "disk"]);
  assert.deepEqual(seen("go"), ["1.22.1", "command", "scoop"]);
  assert.equal(activeTool(result, "go").exe_path, "~\\scoop\\apps\\go\\go.exe");
  assert.equal(activeTool(result, "yarn").install_source, "corepack");
  for (const name of ["git", "cmake", "ruby"]) assert.equal(activeTool(result, name).status, "not-started", name);
  assert.ok(!fs.existsSync(MARK));
  assert.deepEqual([status, result.findings[0].rule_id], [1, "node/version-mismatch"]);
});

it("every other command answers", () => {
  assert.match(devrepro("check").stdout, />=99/);
  assert.equal(devrepro("preflight", "--json").result.command, "preflight");
  assert.equal(devrepro("info", "--json").status, 0);
  assert.equal(devrepro("rules").status, 0);
  assert.match(devrepro("which", "npm", "--json").result.winner.real_path, /npm-cli\.js$/);
  assert.equal(devrepro("snapshot", "-o", "C:\\snapshot.json").status, 0);
  assertPrivate(fs.readFileSync("C:\\snapshot.json", "utf8"));
  assert.deepEqual(devrepro("diff", "C:\\snapshot.json", "--json").result.entries, []);
});

it("scans a project whose path is longer than 260 characters, with the prefix for that or without", () => {
  write(`${DEEP}\\.nvmrc`, "99\r\n");
  for (const folder of [DEEP, `\\\\?\\${DEEP}`]) {
    assert.equal(devrepro("check", "--project", folder, "--json").result.findings[0].evidence[0].path, ".nvmrc");
  }
});

it("hides a secret and the home folder in what a tool prints", () => {
  goRuns(
    `console.error("error:", process.env.API_TOKEN, ${JSON.stringify(`${HOME.toUpperCase()}/x`)}); process.exit(1)`,
  );
  assert.match(activeTool(devrepro("info", "--json").result, "go").detail, /<redacted> ~/);
});

it("kills a probe that hangs, with its child", async () => {
  goRuns(`const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 9e4)"]);
    require("fs").writeFileSync("C:/pids.json", JSON.stringify([process.pid, child.pid]));`);
  assert.equal(devrepro("which", "go", "--timeout", "8", "--json").result.winner.status, "timed-out");
  const pids = JSON.parse(fs.readFileSync("C:\\pids.json", "utf8"));
  await eventually(() => !pids.some(isRunning));
});

it("the MCP server keeps to its root", async (t) => {
  const call = await serve(t);
  for (const project of ["..", TOOLS, `\\\\?\\${TOOLS}`, `${APP}\\..\\..`, "Z:\\"]) {
    assert.match(JSON.stringify(await call("check", { project })), /leads outside/, project);
  }
  for (const project of [".", "BIN", `\\\\?\\${APP}`, APP.toUpperCase().replaceAll("\\", "/")]) {
    const answer = await call("check", { project });
    assertPrivate(JSON.stringify(answer));
    assert.equal(answer.structuredContent.verdict, "READY_WITH_WARNINGS", project);
  }
});

it("the MCP server's cache lasts until a file changes, appears or goes", async (t) => {
  const call = await serve(t);
  const look = async () => {
    const { from_cache, verdict } = (await call("check")).structuredContent;
    return [from_cache, verdict];
  };
  assert.deepEqual(await look(), [false, "READY_WITH_WARNINGS"]);
  assert.deepEqual(await look(), [true, "READY_WITH_WARNINGS"]);
  write(`${APP}\\Package.json`, json({ name: "app", engines: { node: ">=10" } }));
  assert.deepEqual(await look(), [false, "READY"]);
  write(`${APP}\\.NVMRC`, "99");
  assert.deepEqual(await look(), [false, "READY_WITH_WARNINGS"]);
  fs.rmSync(`${APP}\\.NVMRC`);
  assert.deepEqual(await look(), [false, "READY"]);
  assert.deepEqual(await look(), [true, "READY"]);
});

it("repro capsule records npm through its launcher, and opens the capsule", () => {
  write(`${SHOP}\\package.json`, json({ scripts: { test: "node fail.js" } }));
  write(
    `${SHOP}\\fail.js`,
    `require("fs").writeFileSync("logs/out.log", __filename + "\\r\\n");
    console.error("boom", process.env.API_TOKEN, process.env.UserProfile);
    process.exit(7);`,
  );
  write(`${SHOP}\\logs\\out.log`, "");
  capsule("record", "-o", "C:\\bug.zip", "--add", "logs\\out.log", "--", "npm", "test");
  const { runs, artifacts, diff } = capsule("open", "C:\\bug.zip");
  assert.deepEqual([runs[0].exit_code, runs[0].changed_files], [7, [{ path: "logs/out.log", change: "modified" }]]);
  assert.match(runs[0].stderr.text, /boom <redacted> ~\n/);
  assert.deepEqual([artifacts[0].path, artifacts[0].text, diff.verdict], ["logs/out.log", "fail.js\n", "READY"]);
});

it("repro capsule starts a batch file, but with no word that cmd would interpret", () => {
  write(`${TOOLS}\\greet.cmd`, batch("@echo hello %1"));
  const record = (word) => capsule("record", "-o", "C:\\bug.zip", "--", "greet", word);
  assert.equal(record("a b").runs[0].stdout.text, 'hello "a b"\n');
  assert.match(record("a&b").error.message, /would interpret/);
});

it("repro capsule runs a plan once, and ends it with its child at the timeout", async () => {
  write(
    `${SHOP}\\hang.js`,
    `const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 9e4)"]);
    console.log(JSON.stringify([process.pid, child.pid]));`,
  );
  const { case_id } = capsule("start-case", "hang", "--bug-report", "it hangs");
  const allowed = "--allow-undiscovered";
  const plan = capsule("plan-command", case_id, "--purpose", "p", "--timeout", "8", allowed, "--", "node", "hang.js");
  const execute = () => capsule("execute-plan", case_id, plan.plan_id, plan.approval_token, allowed);
  const { timed_out, enforcement, stdout } = execute();
  assert.deepEqual([timed_out, enforcement], [true, "declared, not enforced"]);
  await eventually(() => !JSON.parse(stdout.text).some(isRunning));
  assert.match(execute().error.message, /already used/);
  assert.match(capsule("add-artifact", case_id, ".ENV.").error.message, /usually holds secrets/);
});

it("repro keeps a journal, from commands and from the hook, and notices an edit", () => {
  write(`${STUDY}\\requirements.txt`, "numpy==1.26.4\r\n");
  inStudy("start", "sleep", "Fit the model");
  inStudy("log", "decision", "Efron ties", `see ${HOME}\\notes.txt and ${SECRET}`);
  hook("UserPromptSubmit", { prompt: "why Efron?" });
  inStudy("end", "success");
  const [name] = fs.readdirSync(`${STUDY}\\.repro\\logs`);
  const file = `${STUDY}\\.repro\\logs\\${name}`;
  const log = fs.readFileSync(file, "utf8");
  assertPrivate(log);
  assert.match(log, /Efron ties[\s\S]*why Efron\?[\s\S]*success/);
  assert.ok(fs.readFileSync(`${STUDY}\\.repro\\index.md`, "utf8").includes(`(logs/${name})`));
  assert.match(inStudy("methods"), /Efron ties/);
  write(file, log.replaceAll("\n", "\r\n"));
  inStudy("log", "verify");
  write(file, log.replace("Efron ties", "Breslow"));
  assert.equal(repro(["log", "verify"], STUDY).status, 1);
});

it("repro lint names a file by its portable path", () => {
  write(`${STUDY}\\src\\fit.py`, 'import numpy as np\r\nnp.random.rand(3)\r\nopen(r"D:\\data\\x.csv")\r\n');
  for (const named of [[], ["src\\fit.py"], [`${STUDY.toUpperCase()}\\SRC`]]) {
    const { findings } = JSON.parse(repro(["lint", "--json", ...named], STUDY).stdout);
    const places = findings.flatMap(({ evidence }) => evidence.map(({ path, line }) => `${path}:${line}`));
    for (const place of ["src/fit.py:2", "src/fit.py:3"]) assert.ok(places.includes(place), `${named}: ${places}`);
  }
});

it("repro keeps a ledger with portable paths, and checks a quotation", () => {
  const source = "The higher dose lowered blood pressure in most\r\nof the older patients.\r\n";
  const pin = createHash("sha256").update(source).digest("hex");
  write(`${STUDY}\\sources\\lee.txt`, source);
  write(
    `${STUDY}\\claims\\lee.yaml`,
    `source: {local: sources/lee.txt, sha256: ${pin}}\r\nclaims:\r\n  dose:\r\n    quotes:\r\n` +
      "    - exact: lowered blood pressure in most of the older patients\r\n",
  );
  write(`${STUDY}\\data\\a\\b`, "1");
  write(`${STUDY}\\data\\a.txt`, "2");
  write(`${STUDY}\\out\\fit.txt`, "2\r\n");
  inStudy("results", "init");
  inStudy("results", "seal", "data");
  inStudy("results", "run", "out\\fit.txt", "--run-id", "fit-1");
  inStudy("results", "claim", "the mean is 2", "--run-id", "fit-1");
  inStudy("results", "verify", "--files");
  inStudy("verify", "--strict");
  // The folder's digest is the one that it has on any system.
  assert.match(fs.readFileSync(`${STUDY}\\.results\\ledger.jsonl`, "utf8"), /febf5a2910aa9a73[\s\S]*"out\/fit\.txt"/);
  assert.match(inStudy("status"), /1 run, 1 sealed, 1 claim.*1\/1 found/);
  write(`${STUDY}\\data\\a.txt`, "3");
  assert.match(inStudy("status"), /1 sealed file changed/);
});

it("repro's hook guards a frozen plan under each of its Windows names", () => {
  const digest = "62c0e33888b8df23c6b4faf56011ed4791adeca04bba7c975b7eeaad974a996f";
  const status = ["**Status:** FROZEN at `0123456789ab`", `**Plan sha256:** \`${digest}\``, "**Frozen:** 2026-01-05"];
  write(`${STUDY}\\PREREG.md`, ["# T", "", ...status, "", "H1: x > 0", "", "---", "", "## Log", ""].join("\r\n"));
  inStudy("prereg", "check");
  assert.match(repro(["statusline"], STUDY, JSON.stringify({ cwd: STUDY })).stdout, /prereg: 1\/1 frozen/);
  const edit = (file_path) => hook("PreToolUse", { tool_name: "Edit", tool_input: { file_path } });
  const plan = `${STUDY}\\PREREG.md`;
  for (const name of [plan, plan.toLowerCase(), plan.replaceAll("\\", "/"), `\\\\?\\${plan}`]) {
    assert.match(edit(name), /"permissionDecision":"deny"/, name);
  }
  assert.equal(edit(`${STUDY}\\src\\fit.py`), "");
});
