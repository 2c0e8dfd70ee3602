import assert from "node:assert/strict";
import fs from "node:fs";
import { createServer } from "node:net";
import { describe, it } from "node:test";
import { PROJECTS } from "../support/sample-projects.ts";
import { POSIX_ONLY, sandbox } from "../support/sandbox.ts";

const MIB = 2 ** 20;

function smallHeap(t, files) {
  const box = sandbox(t);
  for (const [name, text] of Object.entries(files)) box.write(`app/${name}`, text);
  const env = { ...box.env, NODE_OPTIONS: "--max-old-space-size=128" };
  async function run(...args) {
    const { stdout, stderr, status, signal } = await box.run([...args, "--json"], { env });
    assert.equal(signal, null, stderr.slice(0, 500));
    return { status, ...JSON.parse(stdout) };
  }
  return { ...box, run };
}

async function assertUnreadable(box, file, cause) {
  const { findings } = await box.run("check");
  const found = findings.find(({ rule_id, component }) => rule_id === "project/unreadable" && component === file);
  assert.match(found?.summary ?? JSON.stringify(findings), cause);
  return found;
}

function writeGibibyte(path) {
  fs.writeFileSync(path, "");
  fs.truncateSync(path, 1024 * MIB);
}

const aliasFlood = Array.from({ length: 25 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]\n`).join("");

describe("with a heap of 128 MiB", POSIX_ONLY, () => {
  for (const [project, lockfile] of Object.entries({
    npm: "package-lock.json",
    pnpm: "pnpm-lock.yaml",
    yarn: "yarn.lock",
    uv: "uv.lock",
    poetry: "poetry.lock",
    go: "go.sum",
    rust: "Cargo.lock",
    ruby: "Gemfile.lock",
    php: "composer.lock",
  })) {
    it(`a ${lockfile} of 60 MiB is left unread, and not called wrong`, async (t) => {
      const box = smallHeap(t, PROJECTS[project]);
      box.write(`app/${lockfile}`, Buffer.alloc(60 * MIB, PROJECTS[project][lockfile]));
      assert.equal((await assertUnreadable(box, lockfile, /more memory/)).state, "UNKNOWN");
    });
  }

  it("a lockfile of ten thousand packages is read", async (t) => {
    const entry = {
      version: "1.0.0",
      resolved: "https://example.test/p-1.0.0.tgz",
      integrity: `sha512-${"A".repeat(86)}==`,
    };
    const packages = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`node_modules/p${n}`, entry]));
    const lock = JSON.stringify({ lockfileVersion: 3, packages: { "": {}, ...packages } }, null, 2);
    const { findings } = await smallHeap(t, { ...PROJECTS.npm, "package-lock.json": lock }).run("check");
    const rules = findings.map(({ rule_id }) => rule_id);
    assert.ok(rules.includes("deps/lockfile-behind") && !rules.includes("project/unreadable"), rules.join());
  });

  for (const [what, file, make, cause] of [
    ["a socket", "go.mod", (path) => createServer().unref().listen(path), /not a regular file/],
    ["a device", "Gemfile", (path) => fs.symlinkSync("/dev/zero", path), /not a regular file/],
    ["a link loop", "Cargo.toml", (path) => fs.symlinkSync(path, path), /back to itself/],
    ["1 GiB", "pom.xml", writeGibibyte, /larger than 8 MiB/],
    ["50,000 pins", ".tool-versions", (path) => fs.writeFileSync(path, "nodejs 22\n".repeat(50_000)), /memory/],
    ["deep nesting", "composer.json", (path) => fs.writeFileSync(path, "[".repeat(5000)), /200 levels/],
    ["an alias flood", "compose.yaml", (path) => fs.writeFileSync(path, `k0: &k0 [x]\n${aliasFlood}`), /a million/],
    [
      "one line of tiny values",
      "package.json",
      (path) => fs.writeFileSync(path, `[${"{},".repeat(2 * MIB)}0]`),
      /memory/,
    ],
  ]) {
    it(`${what} in place of ${file} is named`, async (t) => {
      const box = smallHeap(t, {});
      make(box.at("app", file));
      await assertUnreadable(box, file, cause);
    });
  }

  it("a snapshot of 60 MiB is refused as unusable", async (t) => {
    const box = smallHeap(t, { "theirs.json": `[${"{},".repeat(20 * MIB)}0]` });
    const { status, error } = await box.run("diff", "theirs.json");
    assert.deepEqual([status, error.code], [4, "unusable-input"]);
  });
});
