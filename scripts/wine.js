// Usage: node scripts/wine.js FOLDER [--tests [WORD...]]
// Runs the built package on the Windows node.exe in FOLDER, under Wine. docs/platforms.md says how to get both.
// With --tests, it runs the test files whose path holds one of the words on that Node instead.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { compileTests, testFiles } from "./test-files.js";

const [folder, mode, ...words] = process.argv.slice(2);
if (!folder || !fs.existsSync(path.join(folder, "node.exe"))) {
  console.error("Give the folder of a Windows node.exe: npm run test:wine -- FOLDER");
  process.exit(2);
}

const prefix = fs.mkdtempSync(path.join(os.tmpdir(), "devrepro-wine-"));
const drive = path.join(prefix, "drive_c");
// Without the overrides, a new prefix offers to download Mono and Gecko.
const env = { ...process.env, WINEPREFIX: prefix, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };

/** Node under Wine cannot use Unix pipes, so the output goes through a file. */
function wine(args, cwd = process.cwd()) {
  const log = path.join(prefix, "output.log");
  const stdio = [fs.openSync(os.devNull, "r"), ...Array(2).fill(fs.openSync(log, "w"))];
  const { status, error } = spawnSync("wine", args, { cwd, env, stdio });
  if (error) throw error;
  return { status: status ?? 1, output: fs.readFileSync(log, "utf8") };
}

async function runTests(sources) {
  const compiled = await compileTests(sources, ".build/wine");
  const { status, output } = wine(["C:\\nodejs\\node.exe", "--test", "--test-reporter=spec", ...compiled]);
  process.stdout.write(output);
  return status;
}

try {
  await import("./build.js");
  wine(["winecfg", "-v", "win10"]);
  fs.cpSync(folder, path.join(drive, "nodejs"), { recursive: true, dereference: true });
  process.exitCode = await runTests(mode === "--tests" ? testFiles(words) : ["test/platforms/wine.ts"]);
} finally {
  spawnSync("wineserver", ["--kill"], { env });
  fs.rmSync(prefix, { recursive: true, force: true, maxRetries: 5 });
}
