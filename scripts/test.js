// Usage: node scripts/test.js [WORD...]   Runs the test files whose path holds one of the words; all of them by default.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { compileTests, testFiles } from "./test-files.js";

const words = process.argv.slice(2);
const sources = testFiles(words);
if (sources.length === 0) {
  console.error(`No test file matches ${words.join(" or ")}.`);
  process.exit(1);
}

if (sources.some((file) => file.startsWith("test/built/"))) await import("./build.js");

const compiled = await compileTests(sources, ".build/test");
const flags = [
  "--enable-source-maps",
  "--test",
  "--test-reporter=spec",
  `--test-concurrency=${availableParallelism()}`,
];
process.exit(spawnSync(process.execPath, [...flags, ...compiled], { stdio: "inherit" }).status ?? 1);
