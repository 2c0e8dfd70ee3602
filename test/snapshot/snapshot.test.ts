import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { diffWith, MINE } from "../support/colleagues.ts";
import { overlay } from "../support/memory-host.ts";
import { cli } from "../support/run.ts";

const take = async (change = {}) => (await cli(overlay(MINE, change), "snapshot")).stdout;
const changedLines = (before, after) => after.split("\n").filter((line) => !before.split("\n").includes(line));

describe("a snapshot", () => {
  it("of an unchanged machine differs only in its time", async () => {
    assert.deepEqual(changedLines(await take(), await take({ now: "2027-01-01T00:00:00Z" })), [
      '  "scanned_at": "2027-01-01T00:00:00.000Z",',
    ]);
  });

  it("changes by one line for one tool", async () => {
    assert.equal(changedLines(await take(), await take({ tools: { cmake: "cmake version 3.30.5" } })).length, 1);
  });

  it("has the value of a variable that steers builds, and of one that the project names only that it is set", async () => {
    const text = await take({ env: { NODE_ENV: "test", UNRELATED: "x" } });
    assert.deepEqual(
      JSON.parse(text).variables.filter(({ state }) => state === "set"),
      [
        { name: "NODE_ENV", state: "set", value: "test", is_needed: true },
        { name: "SHOP_URL", state: "set", is_needed: true },
      ],
    );
    assert.doesNotMatch(text, /postgres|tester/);
  });

  it("has no digest of a .env file", async () => {
    const { files } = JSON.parse(await take({ files: { ".env": "A=1\n", ".env.example": "A=\n" } }));
    assert.deepEqual(
      files.map(({ path }) => path).filter((path) => path !== ".env.example"),
      ["package-lock.json", ".devrepro.toml", "package.json"],
    );
  });

  it("stored by version 1 still opens, whole", async () => {
    const { entries } = await diffWith(readFileSync("test/fixtures/snapshot-v1.json"), {}, "--verbose");
    const seen = entries.map(({ component, name, a_value }) => `${component} ${name} ${a_value}`);
    for (const fact of [
      "checkout commit bbbbbbbbbbbb",
      "tool node 18.19.0",
      "package pad 1.4.0",
      "variable TZ Asia/Tokyo",
      "platform arch arm64",
      "git core.autocrlf true",
    ]) {
      assert.ok(seen.includes(fact), `${fact} in ${seen}`);
    }
  });
});
