import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { outputOf } from "../../../src/repro/capsule/output.ts";
import { Transcripts } from "../../../src/repro/capsule/run/transcripts.ts";
import { bugPlace, gateOf, SECRET } from "../../support/capsule.ts";
import { eventually, POSIX_ONLY } from "../../support/sandbox.ts";

const record = async (box, ...argv) =>
  JSON.parse((await box.repro(["capsule", "record", "--json", "-o", "../bug.zip", "--", ...argv])).stdout);
const runOf = async (box, ...argv) => (await record(box, ...argv)).runs[0];
const EXITS_AT_ONCE =
  'console[process.argv[2]]("a line about a file\\n".repeat(process.argv[3]) + "last"); process.exit(1)';

describe("record leaves the command as it is", POSIX_ONLY, () => {
  it("keeps the last words of a Node program that exits at once, also behind a script", async (t) => {
    const box = bugPlace(t, { "app/lint.cjs": EXITS_AT_ONCE, "bin/lint": `"${process.execPath}" lint.cjs $1 $2` });
    const canGrowPipes = process.platform !== "linux" || fs.existsSync("/usr/bin/perl");
    for (const [method, stream] of Object.entries({ log: "stdout", error: "stderr" })) {
      assert.match((await runOf(box, process.execPath, "lint.cjs", method, "60000"))[stream].text, /\nlast\n$/);
      assert.match((await runOf(box, "lint", method, canGrowPipes ? "20000" : "2000"))[stream].text, /\nlast\n$/);
    }
  });

  it("keeps all of one write that is larger than a pipe, from a program that exits once it is written", async (t) => {
    const text = `${"a line about a file\n".repeat(150_000)}last\n`;
    const box = bugPlace(t, {
      "app/long.txt": text,
      "app/say.cjs": 'process.stdout.write(require("fs").readFileSync("long.txt"), () => process.exit(1))',
      "bin/by-cat": "/bin/cat long.txt",
      "bin/by-node": `"${process.execPath}" say.cjs`,
    });
    for (const command of ["by-cat", "by-node"]) {
      const { stdout } = await runOf(box, command);
      assert.deepEqual([stdout.bytes, stdout.text.slice(-6)], [text.length, "\nlast\n"]);
    }
  });

  it("loses no line of a script that opens its output by name", async (t) => {
    const box = bugPlace(t, { "bin/say": "echo a >&2; echo b > /dev/stderr; echo c > /dev/stderr" });
    assert.equal((await runOf(box, "say")).stderr.text, "a\nb\nc\n");
  });

  it("waits for output that comes through a slow pipe", async (t) => {
    const box = bugPlace(t, { "bin/build": "echo late | { /bin/sleep 0.6; /bin/cat; } &\nexit 1" });
    const { stdout, left_running } = await runOf(box, "build");
    assert.deepEqual([stdout.text, left_running], ["late\n", undefined]);
  });

  it("lets a daemon live and print, and says that it was left running", async (t) => {
    const daemon =
      'while [ -d "$ROOT" ] && [ ! -f "$ROOT/go" ]; do /bin/sleep 0.05; done; echo more; : > "$ROOT/alive"';
    const box = bugPlace(t, { "bin/serve": `(${daemon}) &` });
    assert.match((await record(box, "serve")).omissions[0], /left a process running/);
    box.write("go", "");
    await eventually(() => fs.existsSync(box.at("alive")));
  });

  it("asks for -- where a flag may be the command's", async (t) => {
    const box = bugPlace(t);
    for (const [typed, meant] of [
      ["node -e 1", "-o bug.zip -- node -e 1"],
      ["-o a.zip gcc a.c -o a", "-o a.zip -- gcc a.c -o a"],
      ["-o a.zip npm test -- x", "-o a.zip -- npm test -- x"],
    ]) {
      const { status, stderr } = await box.repro(["capsule", "record", ...typed.split(" ")]);
      assert.deepEqual([status, stderr.split(": ").at(-1)], [4, `repro capsule record ${meant}\n`]);
    }
  });
});

describe("record writes over nothing but a capsule", POSIX_ONLY, () => {
  it("refuses another file, and a capsule that it is to read, before it runs anything", async (t) => {
    const box = bugPlace(t, { "bin/mark": ': > "$ROOT/ran"', "app/notes.md": "mine" });
    await record(box, "npm");
    for (const [args, cause] of [
      [["-o", "notes.md"], /is not a capsule/],
      [["-o", "package.json"], /is not a capsule/],
      [["-o", "../bug.zip", "--add", "../bug.zip"], /is an input/],
    ]) {
      const { status, stderr } = await box.repro(["capsule", "record", ...args, "--", "mark"]);
      assert.deepEqual([status, cause.test(stderr), fs.existsSync(box.at("ran"))], [4, true, false], stderr);
    }
    assert.equal((await box.repro(["capsule", "export-capsule", "../bug.zip", "-o", "notes.md"])).status, 4);
    assert.equal((await record(box, "mark")).path, "../bug.zip");
  });

  it("takes another name when the command has made that file", async (t) => {
    const box = bugPlace(t, { "bin/pack": "echo built > ../bug.zip" });
    const { path } = await record(box, "pack");
    assert.equal(fs.readFileSync(box.at("bug.zip"), "utf8"), "built\n");
    assert.equal((await box.repro(["capsule", "open", path])).status, 0);
  });
});

describe("long output", () => {
  const filler = (from, count) => Array.from({ length: count }, (_, n) => `compiled unit ${from + n}\n`).join("");
  function kept(t, ...chunks) {
    const transcripts = new Transcripts();
    for (const [name, text] of chunks) transcripts.add(name, Buffer.from(text));
    return outputOf(transcripts.redacted(gateOf(t)));
  }

  it("keeps an error of the middle with its context, wherever it falls", (t) => {
    for (const at of [7000, 10_390, 20_001, 31_000]) {
      const error = `a.c:1: \u001b[31merror\u001b[0m: no ${SECRET}\n`;
      const text = kept(t, ["stdout", filler(0, at) + error + filler(at, 40_000 - at)]);
      assert.ok(text.includes(`${filler(at - 3, 3)}a.c:1: error: no <redacted>\n${filler(at, 8)}[… cut …]`), `${at}`);
      assert.ok(text.startsWith(filler(0, 5)) && text.endsWith(filler(39_995, 5)) && text.length < 260 * 1024);
    }
  });

  it("does not let one repeated error crowd out another, or keep the end of a key as context", (t) => {
    const repeats = filler(0, 30_000).replaceAll("compiled", "error: retry");
    const key = `-----BEGIN RSA PRIVATE KEY-----\n${"MIIEowIBAAKCAQEAwholeLineOfKey\n".repeat(50)}-----END RSA PRIVATE KEY-----\n`;
    const text = kept(t, ["stdout", `${repeats}${key}FAILED the real one\n${filler(0, 20_000)}`]);
    assert.deepEqual([text.includes("FAILED the real one"), text.includes("MIIE")], [true, false]);
  });

  it("keeps the order of the two streams, also across a cut", (t) => {
    assert.equal(
      kept(t, ["stderr", "1\n"], ["stdout", "2\r\n3"], ["stdout", "\n"], ["stderr", "4\n"], ["stdout", "5"]),
      "1\n2\n3\n4\n5\n",
    );
    const text = kept(t, ["stdout", filler(0, 30_000)], ["stderr", "here\n"], ["stdout", filler(30_000, 10)]);
    assert.ok(text.includes("unit 29999\nhere\ncompiled unit 30000\n"), text.slice(-300));
  });
});
