// Usage: node scripts/verify-harmless.js [--round NAME] [--command NAME] [FOLDER...]
// Runs every command of the built package under strace, in a project full of traps, with the tools on PATH and in each
// FOLDER. Fails on any write, use of the network, or start of a project's file or a shim. Needs Linux, strace and unshare.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildProject, projectVariables } from "./harmless/project.js";
import { isStart, offenceOf, traced } from "./harmless/trace.js";
import { loadSource } from "./load-source.js";

const { values, positionals } = parseArgs({
  options: { round: { type: "string", multiple: true }, command: { type: "string", multiple: true } },
  allowPositionals: true,
});
const { CATALOGUE, commandsOf } = await loadSource("machine/catalogue");
const TOOLS = [...CATALOGUE.keys()].flatMap(commandsOf);
const PROGRAM = path.resolve("dist/devrepro.cjs");
/** Tracing slows a tool down, and one that is killed early proves nothing. */
const LONG_TIMEOUT = ["--timeout", "60"];
const MOST_SHOWN = 25;
const SHIM = /\/shims\/|\/corepack\/dist\/(?:yarn|pnpm)/;

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "devrepro-harmless-")));
const at = (...names) => path.join(root, ...names);
const [project, marker] = [at("project"), at("RAN")];
const installed = [...new Set([...positionals.map((folder) => path.resolve(folder)), ...process.env.PATH.split(":")])];

const seenStarting = new Set();

/** Each gives the variables of one round. */
const ROUNDS = {
  installed: () => ({ PATH: installed.join(":") }),
  reversed: () => ({ PATH: [...installed].reverse().join(":") }),
  activated: () => ({
    ...projectVariables(project),
    PATH: [at("project/.venv/bin"), "node_modules/.bin", "", at("project/bin"), ...installed].join(":"),
  }),
  linked: () => ({ PATH: [folderOf("links", TOOLS, linkIntoProject), ...installed].join(":") }),
  wrapped: () => ({ PATH: [...installed.map(wrapped), "/usr/bin", "/bin"].join(":") }),
  searching: () => ({
    PATH: [folderOf("searching", TOOLS, searchingWrapper), at("project/bin"), ...installed].join(":"),
  }),
};

const COMMANDS = {
  doctor: ["doctor", "--verbose"],
  check: ["check"],
  preflight: ["preflight"],
  info: ["info"],
  which: ["which", "yarn"],
  path: ["path"],
  snapshot: ["snapshot"],
  diff: ["diff", at("theirs.json")],
  rules: ["rules"],
  mcp: ["mcp", "--root", project],
};

function folderOf(name, commands, make) {
  fs.mkdirSync(at(name));
  for (const command of new Set(commands)) make(at(name, command), command);
  return at(name);
}

function linkIntoProject(file, command) {
  fs.symlinkSync(at("project/bin", command), file);
}

/** A script hides the files beside a tool that tell its version, so that the tool really has to be started. */
function wrapped(folder, index) {
  const present = TOOLS.filter((command) => fs.existsSync(path.join(folder, command)));
  return folderOf(`wrapped-${index}`, present, (file, command) =>
    fs.writeFileSync(file, `#!/bin/sh\nexec ${path.join(folder, command)} "$@"\n`, { mode: 0o755 }),
  );
}

/** Runs the next copy on PATH, as ccache and many companies' wrappers do. */
function searchingWrapper(file, command) {
  fs.writeFileSync(file, `#!/bin/sh\nPATH=\${PATH#*searching:}\nexec ${command} "$@"\n`, { mode: 0o755 });
}

/** An empty home would hide the version managers, whose shims are part of the test. */
function managerHomes() {
  const homes = { RUSTUP_HOME: ".rustup", PYENV_ROOT: ".pyenv", MISE_DATA_DIR: ".local/share/mise" };
  const named = Object.entries(homes).map(([name, own]) => [name, process.env[name] ?? path.join(os.homedir(), own)]);
  return Object.fromEntries(named.filter(([, folder]) => fs.existsSync(folder)));
}

/** Calls every tool, and hangs up once all have answered. */
function mcpSession(child) {
  const client = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "verify", version: "1" } };
  const extra = { which: { tool: "yarn" }, diff: { text: fs.readFileSync(at("theirs.json"), "utf8") } };
  const calls = Object.keys(COMMANDS)
    .filter((name) => name !== "mcp" && name !== "path")
    .map((name) => ({ method: "tools/call", params: { name, arguments: extra[name] ?? {} } }));
  const requests = [{ method: "initialize", params: client }, ...calls];
  let answers = 0;
  child.stdout.on("data", (text) => {
    answers += text.split("\n").length - 1;
    if (answers >= requests.length) child.stdin.end();
  });
  for (const [id, request] of requests.entries())
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`);
}

/** Shows that the tracing sees each kind of offence, on a program that writes, and connects to its own server. */
async function checkTracing() {
  const connects =
    'net.createServer().listen(0, function () { net.connect(this.address().port, "127.0.0.1").on("error", process.exit).on("connect", process.exit) })';
  const { calls } = await traced(
    [process.execPath, "-e", `child_process.execFileSync("${at("project/hook")}"); ${connects}`],
    {
      cwd: project,
      log: at("trace"),
      converse: (child) => child.stdin.end(),
    },
  );
  const seen = calls.map((call) => offenceOf(call, isForbidden));
  const missed = ["started", "write", "network"].filter((offence) => !seen.includes(offence));
  if (missed.length > 0) throw new Error(`The tracing is blind to: ${missed.join(", ")}.`);
}

function isForbidden(file) {
  return file.startsWith(`${project}/`) || SHIM.test(file);
}

async function verify(round, name, variables) {
  for (const folder of ["home", "tmp"]) {
    fs.rmSync(at(folder), { recursive: true, force: true });
    fs.mkdirSync(at(folder));
  }
  fs.rmSync(marker, { force: true });
  const env = {
    HOME: at("home"),
    TMPDIR: at("tmp"),
    DOCKER_HOST: `unix://${at("docker.sock")}`,
    ...managerHomes(),
    ...variables,
  };
  const { status, stdout, stderr, calls } = await traced(
    [process.execPath, PROGRAM, ...COMMANDS[name], ...(name === "rules" ? [] : LONG_TIMEOUT)],
    { cwd: project, env, log: at("trace"), converse: name === "mcp" ? mcpSession : (child) => child.stdin.end() },
  );
  const offences = calls.flatMap((call) => {
    const offence = offenceOf(call, isForbidden);
    return offence ? [`${offence}: ${call.text.slice(0, 200)} by ${call.by ?? "a thread or a fork"}`] : [];
  });
  if (fs.existsSync(marker)) offences.push("the project's code ran");
  if (status > 2 || stdout === "" || stdout.includes('"isError":true'))
    offences.push(`no answer (exit ${status}): ${stderr}`);

  for (const { file } of calls.filter(isStart)) seenStarting.add(path.basename(file));
  const started = calls.filter(isStart).length - 1;
  console.log(`${offences.length > 0 ? "FAIL" : "ok  "} ${round} ${name}: ${started} programs started`);
  for (const offence of [...new Set(offences)].slice(0, MOST_SHOWN)) console.log(`       ${offence}`);
  return offences.length === 0;
}

try {
  buildProject(project, marker, TOOLS);
  fs.writeFileSync(at("theirs.json"), JSON.stringify({ Binaries: { Node: { version: "20.11.1" } } }));
  await checkTracing();
  for (const round of values.round ?? Object.keys(ROUNDS)) {
    const variables = ROUNDS[round]();
    for (const name of values.command ?? Object.keys(COMMANDS)) {
      if (!(await verify(round, name, variables))) process.exitCode = 1;
    }
  }
  console.log(
    `Tools that were started: ${TOOLS.filter((name) => seenStarting.has(name))
      .sort()
      .join(" ")}`,
  );
} finally {
  fs.rmSync(root, { recursive: true, force: true });
}
