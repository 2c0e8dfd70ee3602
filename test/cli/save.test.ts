import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { cli } from "../support/run.ts";
import { OLD_NODE, POSIX_ONLY, sandbox } from "../support/sandbox.ts";

const PROJECT = {
  ...OLD_NODE,
  "bin/node": 'echo "$*" >> "$ROOT/starts"; echo v20.11.1',
};

describe("--save", POSIX_ONLY, () => {
  it("gives several formats and a snapshot from one scan, and leaves the output as it was", async (t) => {
    const box = sandbox(t, PROJECT);
    const read = (name) => fs.readFileSync(box.at(name), "utf8");
    const saves = ["markdown=a=b.md", "json=result", "snapshot=mine.json"].flatMap((pair) => [
      "--save",
      pair.replace("=", `=${box.root}/`),
    ]);
    const saving = await cli(box.host(), "doctor", "--format", "github", ...saves);

    assert.equal(read("starts"), "--version\n");
    assert.match(read("a=b.md"), /^### devrepro doctor: /);
    assert.equal(JSON.parse(read("result")).exit_code, saving.status);
    const { format, tools } = JSON.parse(read("mine.json"));
    assert.deepEqual([format, tools.find(({ name }) => name === "node").version], ["devrepro-snapshot", "20.11.1"]);
    assert.equal(saving.stdout, (await cli(box.host(), "doctor", "--format", "github")).stdout);
    assert.equal((await cli(box.host(), "check", ...saves)).stderr, "");
  });

  it("refuses a wrong call before it scans or writes", async (t) => {
    const box = sandbox(t, PROJECT);
    const [fresh, manifest] = [box.at("fresh"), box.at("app/package.json")];
    for (const [args, message] of [
      [["--save", "report.md"], /needs a format and a file/],
      [["--save", "json="], /needs a format and a file/],
      [["--save", "json=-"], /needs a format and a file/],
      [["--save", `markdwn=${fresh}`], /not "markdwn".*markdown/],
      [["--save", `json=${fresh}`, "--save", `snapshot=${manifest}`], /it exists and is not/],
      [["--save", `json=${fresh}`, "--save", `junit=${box.root}/app/../fresh`], /named for two outputs/],
      [["--save", `json=${fresh}`, "-o", fresh], /named for two outputs/],
    ]) {
      const { status, stderr } = await cli(box.host(), "doctor", ...args);
      assert.equal(status, 4);
      assert.match(stderr, message);
    }
    assert.deepEqual([fs.existsSync(fresh), fs.existsSync(box.at("starts"))], [false, false]);
  });
});
