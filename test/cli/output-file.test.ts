import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { FORMATS } from "../../src/render/formats.ts";
import { workplace } from "../support/repro.ts";
import { cli } from "../support/run.ts";
import { OLD_NODE, POSIX_ONLY } from "../support/sandbox.ts";

const OTHERS = {
  "notes.md": "### Notes\nREADY  when you are\n",
  "pom.xml": '<?xml version="1.0"?>\n<project/>\n',
  "tests.xml": '<?xml version="1.0"?>\n<testsuites name="jest tests">\n',
  "scan.sarif": '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"eslint"}}}]}',
  "index.html": "<!doctype html>\n<title>Mine</title>",
  "build.log": "INFO  building\nERROR  it failed\n",
  "package.json": OLD_NODE["app/package.json"],
};

describe("-o", POSIX_ONLY, () => {
  it("writes again over every format of every command", async (t) => {
    const box = workplace(t, OLD_NODE);
    await cli(box.host(), "snapshot", "-o", box.at("theirs.json"));
    const calls = Object.entries(FORMATS).flatMap(([command, formats]) =>
      formats.map(({ name }) => [command, ...(command === "diff" ? [box.at("theirs.json")] : []), "--format", name]),
    );
    for (const folder of ["app", "home"]) {
      for (const [index, call] of [...calls, ["which", "node"], ["rules", "tool/missing"]].entries()) {
        const write = () => cli(box.host(folder), ...call, "-o", box.at(`${folder}-${index}`));
        await write();
        assert.equal((await write()).stderr.replace(/^(?!devrepro:).*\n/gm, ""), "", `${call} in ${folder}`);
      }
    }
    for (const format of ["text", "json", "markdown", "sarif", "junit", "github"]) {
      const write = () => box.repro(["lint", "--format", format, "-o", box.at(format)]);
      await write();
      assert.equal((await write()).stderr, "", format);
    }
  });

  it("leaves every other file as it is, in any format", async (t) => {
    const box = workplace(t, OLD_NODE);
    for (const [name, content] of Object.entries(OTHERS)) {
      box.write(`app/${name}`, content);
      const results = [await box.repro(["lint", "-o", name]), await cli(box.host(), "snapshot", "-o", name)];
      for (const { name: format } of FORMATS.doctor)
        results.push(await cli(box.host(), "doctor", "--format", format, "-o", name));
      for (const { status, stderr } of results) assert.deepEqual([status, /exists and is not/.test(stderr)], [4, true]);
      assert.equal(fs.readFileSync(box.at("app", name), "utf8"), content);
    }
  });

  it("does not put a result over a snapshot, or a comparison over a result", async (t) => {
    const host = workplace(t, OLD_NODE).host();
    await cli(host, "snapshot", "-o", "snapshot.json");
    await cli(host, "doctor", "-o", "result.json");
    assert.equal((await cli(host, "doctor", "-o", "snapshot.json")).status, 4);
    assert.equal((await cli(host, "diff", "snapshot.json", "-o", "result.json")).status, 4);
  });

  it("refuses an input under any of its names, also one of the right kind", async (t) => {
    const box = workplace(t, { ...OLD_NODE, "app/policy.toml": "" });
    await cli(box.host(), "doctor", "-o", "old.json");
    fs.symlinkSync("old.json", box.at("app/soft.json"));
    fs.linkSync(box.at("app/old.json"), box.at("app/hard.json"));
    for (const call of [
      ["doctor", "--log", "old.json", "-o", "./old.json"],
      ["doctor", "--log", "old.json", "-o", "soft.json"],
      ["doctor", "--log", "soft.json", "-o", "hard.json"],
      ["diff", "old.json", "-o", "hard.json"],
      ["diff", "-", "old.json", "-o", "old.json"],
      ["check", "--policy", "policy.toml", "-o", "policy.toml"],
    ]) {
      const { status, stderr } = await cli(box.host(), ...call);
      assert.deepEqual([status, /is an input/.test(stderr)], [4, true], `${call}`);
    }
    assert.match((await box.repro(["lint", "old.json", "-o", "old.json"])).stderr, /is an input/);
  });

  it("keeps a link, whether or not it leads to a file", async (t) => {
    const box = workplace(t, OLD_NODE);
    fs.symlinkSync("../kept.json", box.at("app/link.json"));
    assert.match((await cli(box.host(), "snapshot", "-o", "link.json")).stderr, /link that leads nowhere/);
    box.write("kept.json", "");
    await cli(box.host(), "snapshot", "-o", "link.json");
    assert.equal(JSON.parse(fs.readFileSync(box.at("kept.json"), "utf8")).format, "devrepro-snapshot");
  });
});

it("takes -o - for standard output", async () => {
  assert.equal(JSON.parse((await cli({}, "snapshot", "-o", "-")).stdout).schema_version, 1);
});
