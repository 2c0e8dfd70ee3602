import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { cli } from "../support/run.ts";
import { POSIX_ONLY, sandbox } from "../support/sandbox.ts";

const FILES = {
  "app/package.json": "{}",
  "app/.devrepro.toml": '[required_tools]\nabsent-tool = "*"\n',
  "app/src/a b.js": "",
  "other/package.json": "{}",
};

describe("check, handed file names by a git hook", POSIX_ONLY, () => {
  it("gives the answer for the whole project", async (t) => {
    const box = sandbox(t, FILES);
    fs.symlinkSync("nowhere", box.at("app/link"));
    const handed = await cli(box.host(), "check", "src/a b.js", box.at("app/package.json"), "link");
    assert.deepEqual([handed.status, handed.stdout], [2, (await cli(box.host(), "check")).stdout]);
  });

  it("refuses what is no file of this project", async (t) => {
    const box = sandbox(t, FILES);
    for (const [argument, message] of [
      ["node", /There is no file "node"/],
      ["src", /use --project src/],
      ["../other/package.json", /outside this project/],
    ]) {
      const { status, stderr } = await cli(box.host(), "check", "package.json", argument);
      assert.equal(status, 4);
      assert.match(stderr, message);
    }
  });
});
