import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import prefixes from "../../rules/log/prefixes.json" with { type: "json" };
import { hitsIn } from "../../src/log/hits.ts";
import { linesOf } from "../../src/log/lines.ts";
import { needOf } from "../../src/log/needs.ts";
import { expanded, mayMatch } from "../../src/log/patterns.ts";
import { MEANINGS } from "../../src/log/table.ts";
import { CATALOGUE } from "../../src/machine/catalogue.ts";
import { isHelperProgram } from "../../src/machine/helper-programs.ts";
import { libraryForWord } from "../../src/machine/libraries/names.ts";
import { isRuleId } from "../../src/report/rules.ts";
import { resultOf } from "../support/run.ts";

const linesIn = (text) => linesOf({ passages: [{ firstLine: 1, text }] });
const ROWS = MEANINGS.flatMap((meaning) => meaning.rows.map((row) => ({ ...row, meaning })));

it("loads every table of rows", () => {
  const tables = readdirSync("rules/log").map((file) => JSON.parse(readFileSync(`rules/log/${file}`, "utf8")));
  assert.equal(tables.filter(Array.isArray).flat().length, MEANINGS.length);
});

it("finds each row's captures in its sample", () => {
  for (const { pattern, sample, captures = {}, meaning } of ROWS) {
    const found = hitsIn(linesIn(sample)).filter((hit) => hit.meaning === meaning);
    const values = found.map((hit) => JSON.stringify(hit.values));
    assert.ok(values.includes(JSON.stringify(captures)), `${pattern} gives ${values}`);
    assert.match(
      linesIn(sample)
        .map(({ text }) => text)
        .join("\n"),
      new RegExp(expanded(pattern), "m"),
    );
  }
});

it("has no unbounded repeat, so that no pattern backtracks far", () => {
  for (const { pattern } of [...ROWS, ...prefixes.runners, ...prefixes.managers])
    assert.doesNotMatch(expanded(pattern).replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "x"), /[*+]|,\}/, pattern);
});

it("names only rules, tools and libraries that exist, and puts no capture into a command", () => {
  for (const meaning of MEANINGS) {
    const { need, rule, cause, weight, tool, command = "", suspects = [], rows } = meaning;
    const about = rows[0].pattern;
    assert.equal([need, rule, cause, weight === "echo"].filter(Boolean).length, 1, about);
    assert.doesNotMatch(command, /\{/, about);
    for (const id of [rule ?? [], suspects.filter((one) => one.includes("/"))].flat())
      assert.ok(isRuleId(id.split(" ")[0]), id);
    if (tool && !tool.includes("{")) assert.ok(CATALOGUE.has(tool), tool);
    if (!need || need.includes("{")) continue;
    const [kind, name] = needOf({ meaning, values: {} });
    if (kind === "tool") assert.ok(CATALOGUE.has(name) || isHelperProgram(name), need);
    if (kind === "name") assert.ok(libraryForWord(name), need);
  }
});

it("on a bare machine, explains a sample of each meaning that shows a fault or misses something for sure", async () => {
  const telling = MEANINGS.filter(
    ({ rule, need = "file:", isGuess, weight }) => rule || !(isGuess || weight === "probe" || need.startsWith("file:")),
  );
  const unexplained = [];
  for (const { sample } of telling.map(({ rows }) => rows[0])) {
    const world = { files: { ".git/": "" }, stdin: sample };
    const { log, findings } = await resultOf(world, "doctor", "--log", "-");
    if (log.cause !== "machine" || findings[0].state !== "BLOCKED") unexplained.push(sample);
    assert.doesNotMatch(findings[0]?.summary ?? "", /undefined|\{\w+\}/);
  }
  assert.deepEqual(unexplained, []);
});

it("sees nothing in the lines of a healthy build", () => {
  const healthy = [
    "checking for gcc... gcc",
    '-- Found ZLIB: /usr/lib/libz.so (found version "1.2.13")',
    "cc -Wall -Werror -c -o error.o error.c",
    "   Compiling thiserror v1.0.50",
    "  ✓ returns 404 when the page is not found (3 ms)",
    "  ✓ says permission denied for a guest",
    "Tests:       0 failed, 12 passed",
    "added 312 packages, and audited 313 packages in 4s",
  ];
  assert.deepEqual(hitsIn(linesIn(healthy.join("\n"))), []);
});

it("takes off each prefix", () => {
  for (const { sample } of [...prefixes.runners, ...prefixes.managers])
    assert.equal(linesIn(`${sample}sh: 1: ragel: not found`)[0].text, "sh: 1: ragel: not found", sample);
});

it("passes over a pattern only where it cannot match", () => {
  assert.ok(mayMatch("colou?r missing", "color missing"));
  assert.ok(mayMatch("first branch|(?:a|b) second\\.", "b second."));
  assert.ok(mayMatch("[(|]x{0,3} ready", "| ready"));
  assert.ok(!mayMatch("first branch|second branch", "third branch"));
});
