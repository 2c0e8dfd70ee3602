import assert from "node:assert/strict";
import { it } from "node:test";
import { json } from "../support/memory-host.ts";
import { cli, resultOf } from "../support/run.ts";
import { nodeProject, requiring } from "../support/worlds.ts";

const ENGINE_LINE = "npm warn EBADENGINE Unsupported engine {";
const TWO_FAULTS = {
  "package.json": json({ engines: { node: ">=22" } }),
  ...requiring("cmake"),
};
const explain = (log) =>
  resultOf(nodeProject({ files: { ...TWO_FAULTS, "build.log": log } }), "doctor", "--log", "build.log");
const explainIn = (files, stdin) => resultOf(nodeProject({ files, stdin }), "doctor", "--log", "-");
const causeOf = ({ findings }) => findings.find(({ explains }) => explains)?.rule_id;

it("puts first the finding that explains the log, and quotes the line", async () => {
  const { findings, summary } = await explain(`added 3 packages\n${ENGINE_LINE}\n${ENGINE_LINE}\n`);
  assert.deepEqual(findings[0].explains, { line: 2, excerpt: ENGINE_LINE });
  assert.deepEqual(
    findings.slice(0, 2).map(({ rule_id }) => rule_id),
    ["node/version-mismatch", "tool/missing"],
  );
  assert.match(summary, /^Line 2 of the log/);
});

it("knows a tool that the log names in capitals, and no other for it", async () => {
  const explains = async (log) =>
    (await explainIn(requiring("bison"), log)).findings.find(({ component }) => component === "bison").explains;
  assert.equal((await explains("Could NOT find BISON (missing: BISON_EXECUTABLE)\n")).line, 1);
  assert.equal(await explains("Could NOT find FLEX (missing: FLEX_EXECUTABLE)\n"), undefined);
});

it("says so when nothing explains it", async () => {
  assert.match(
    (await explain("TypeError: x is not a function\n")).summary,
    /cannot tell whether the machine or the project/,
  );
});

it("still names what blocks the build, where that explains nothing", async () => {
  assert.match((await explain("TypeError: x is not a function\n")).summary, /stops the build \(cmake\)\.$/);
  assert.match((await explainIn({}, "TypeError: x is not a function\n")).summary, /caused this log\.$/);
});

it("does not clear the machine on an empty log", async () => {
  assert.match((await explain("")).error.message, /empty.*2>&1/);
});

it("blames a missing tool only for a line that names it", async () => {
  const { findings } = await explain("sh: 1: vite: not found\nsh: 1: cmake: not found\n");
  assert.equal(findings.find(({ component }) => component === "cmake").explains.line, 2);
});

it("reads a coloured log, UTF-16, and standard input", async () => {
  assert.equal(
    (await explain("npm \u001b[33mwarn\u001b[39m \u001b[94mEBADENGINE\u001b[39m Unsupported engine {")).findings[0]
      .explains.excerpt,
    ENGINE_LINE,
  );
  assert.equal((await explain(Buffer.from(`\ufeffok\r\n${ENGINE_LINE}\r\n`, "utf16le"))).findings[0].explains.line, 2);
  assert.match(
    (await cli(nodeProject({ files: TWO_FAULTS, stdin: ENGINE_LINE }), "doctor", "--log", "-")).stdout,
    /explains line 1/,
  );
});

it("finds a line that lies across two chunks", async () => {
  const lines = (9 * 2 ** 20) / 8 - 1;
  assert.equal((await explain(`${"padding\n".repeat(lines)}${ENGINE_LINE}\n`)).findings[0].explains.line, lines + 1);
});

it("passes the quoted line through the gate", async () => {
  const { findings } = await explain(`${ENGINE_LINE} /home/tester/x --password=pear-vine-88`);
  assert.equal(findings[0].explains.excerpt, `${ENGINE_LINE} ~/x --password=<redacted>`);
});

it("blames absent packages only for their own ecosystem's error", async () => {
  const files = { "package.json": json({ dependencies: { zod: "^3" } }) };
  assert.equal(causeOf(await explainIn(files, "Error: Cannot find module 'zod'")), "deps/not-installed");
  assert.equal(causeOf(await explainIn(files, "ModuleNotFoundError: No module named 'typo'")), "log/module-missing");
});

it("takes a conflict of declarations for a mismatch of that tool, and of no other", async () => {
  const files = { "package.json": json({ engines: { node: ">=22" } }), ".nvmrc": "16\n" };
  assert.equal(causeOf(await explainIn(files, ENGINE_LINE)), "project/conflicting-requirements");
  assert.equal(causeOf(await explainIn(files, "error: release version 21 not supported")), "tool/missing");
});

it("wants a common error to name the file", async () => {
  const files = { "package.json": json({ dependencies: { lib: "file:vendor/lib.tgz" } }) };
  const opening = (file) => `npm error enoent ENOENT: no such file or directory, open '/code/app/${file}'`;
  assert.equal(causeOf(await explainIn(files, opening("vendor/lib.tgz"))), "node/file-missing");
  assert.equal(causeOf(await explainIn(files, opening("data.csv"))), undefined);
});

it("quotes the error, and not the long lead before it", async () => {
  const { findings } = await explain(`/${"folder/".repeat(30)}a.js: EBADENGINE Unsupported engine`);
  assert.equal(findings[0].explains.excerpt, "… EBADENGINE Unsupported engine");
});

it("looks at resources for a log that is about them, and for no other", async () => {
  const files = { ".devrepro.toml": '[preflight]\nmin_disk = "900000 GB"\n' };
  const result = await explainIn(files, "npm error nospc ENOSPC: no space left on device, write");
  assert.deepEqual([causeOf(result), result.verdict], ["resources/low-disk", "BLOCKED"]);
  const { findings } = await explainIn(files, "TypeError: x is not a function");
  assert.ok(findings.every(({ rule_id }) => !rule_id.startsWith("resources/")));
});
