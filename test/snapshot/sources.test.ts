import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, it } from "node:test";
import { diffWith, eachLine, LOCKED, MINE, printedBy, receiving, shopFiles } from "../support/colleagues.ts";
import { json } from "../support/memory-host.ts";
import { mutate, seeded } from "../support/random.ts";
import { cli, resultOf } from "../support/run.ts";

const OLD_NODE = { tools: { node: "v18.19.0" } };
const snapshot = await printedBy(OLD_NODE, "snapshot");
const doctor = await printedBy(OLD_NODE, "doctor", "--json");

const ENVINFO_TEXT = `
  System:
    OS: macOS 14.4.1
    CPU: (10) arm64 Apple M1 Pro
  Binaries:
    Node: 18.19.0 - /Users/someone/.nvm/versions/node/v18.19.0/bin/node
    Yarn: Not Found
  npmPackages:
    table: ^2.0.0 => 2.1.0
`;
const ENVINFO_JSON = {
  System: { OS: "macOS 14.4.1" },
  Binaries: { Node: { version: "18.19.0", path: "/usr/bin/node" } },
  npmPackages: { table: { installed: "2.1.0" } },
};

describe("diff reads", async () => {
  for (const [what, content] of Object.entries({
    "a snapshot": snapshot,
    "a snapshot inside its result": await printedBy(OLD_NODE, "snapshot", "--json"),
    "a doctor result": doctor,
    "a check result": await printedBy(OLD_NODE, "check", "--json"),
    "a file saved by PowerShell": Buffer.from(`\ufeff${snapshot.replaceAll("\n", "\r\n")}`, "utf16le"),
    "a comment with other JSON in it": `My config is {"a": 1} and {"b\n\n\`\`\`json\n${snapshot}\`\`\`\nThanks!`,
    "a tool's answer as an MCP client saves it": `{"result":{"structuredContent":${doctor}}}`,
    "a log full of other JSON": `${'{"level":30,"msg":"ok"}\n'.repeat(100)}${doctor}`,
    "a copy from a web page": snapshot.replaceAll("  ", "\u00a0 "),
    "a quoted reply": eachLine(snapshot, "> "),
    "a GitHub Actions log": eachLine(`Run devrepro\n${doctor}Error: exit 1`, "2026-03-01T10:00:00.1234567Z "),
    "a GitHub Actions log as gh prints it": eachLine(doctor, "build\tRun devrepro\t2026-03-01T10:00:00.1234567Z "),
    "a GitLab log": eachLine(doctor, "2026-03-01T10:00:00.123456Z 01O \u001b[0K"),
    "envinfo's text": ENVINFO_TEXT,
    "envinfo's text without its indentation": ENVINFO_TEXT.replace(/^ +/gm, ""),
    "envinfo's Markdown": ENVINFO_TEXT.replace(/^ {4}/gm, " - ").replace(/^ {2}/gm, "## "),
    "envinfo's text on one line": ENVINFO_TEXT.replace(/\s+/g, " "),
    "what next info prints": "Operating System:\n  Platform: darwin\nBinaries:\n  Node: 18.19.0\n  Yarn: N/A\n",
    "what react-native info prints": "Binaries:\n  Node:\n    version: 18.19.0\n    path: /usr/bin/node\n",
    "what an old react-native info prints": "Environment:\n  OS:  macOS Sierra 10.12.4\n  Node:  v18.19.0\n",
    "envinfo's JSON": json(ENVINFO_JSON),
  })) {
    it(what, async () => {
      const { verdict, entries } = await diffWith(content);
      assert.deepEqual(
        [verdict, entries[0].name, entries[0].a_value, entries[0].at_fault],
        ["BLOCKED", "node", "18.19.0", "a"],
      );
    });
  }

  it("standard input", async () => {
    assert.equal((await resultOf({ ...MINE, stdin: snapshot }, "diff", "-")).a.label, "standard input");
  });

  it("what the real envinfo prints, in each of its forms", async () => {
    const { run } = createRequire(import.meta.url)("envinfo");
    for (const form of [{}, { markdown: true }, { json: true }]) {
      const { entries } = await resultOf(
        receiving(await run({ System: ["CPU", "OS"] }, form), { os: "freebsd" }),
        "diff",
        "theirs.json",
      );
      assert.match(entries.find(({ name }) => name === "os").a_value, /^(Linux|macOS|Windows)$/);
    }
  });
});

describe("what a source does not mention", () => {
  it("is unknown, not missing", async () => {
    const { verdict, entries, unseen } = await diffWith("Binaries:\n  Node: 20.11.1 - /usr/bin/node\n");
    assert.deepEqual([verdict, entries], ["READY", []]);
    assert.match(unseen.join(), /version of npm.*installed packages.*variables/);
  });

  it("is missing if the source says Not Found", async () => {
    assert.equal((await diffWith("Binaries:\n  Node: 20.11.1\n  npm: Not Found\n")).entries[0].classification, "extra");
    assert.equal((await diffWith("npmPackages:\n  table: Not Found\n")).entries[0].at_fault, "a");
  });

  it("is no difference, nor is prose or a package of the reporter's own", async () => {
    const { entries } = await diffWith(
      "npmPackages:\n  table: 2.1.0\n  own: 1.0.0\n  pad: Not Found\n\nExpected: 3.0.0\n",
    );
    assert.deepEqual(entries, []);
  });

  it("includes installed packages, for a check result", async () => {
    const files = {
      ...shopFiles(LOCKED, null),
      "node_modules/table/package.json": null,
      "node_modules/pad/package.json": null,
    };
    const world = receiving(await printedBy({ files }, "check", "--json"), { files });
    assert.deepEqual((await resultOf(world, "diff", "theirs.json")).entries, []);
  });

  it("includes a variable that an MCP client withheld", async () => {
    const sent = { ...JSON.parse(await printedBy({}, "snapshot")), environment: "mcp-client" };
    sent.variables.find(({ name }) => name === "SHOP_URL").state = "unknown";
    const { entries } = await resultOf(receiving(json(sent), { env: { SHOP_URL: undefined } }), "diff", "theirs.json");
    assert.deepEqual(entries, []);
  });
});

describe("diff refuses, with the cause", () => {
  for (const [what, content, cause] of [
    ["a file cut short", snapshot.slice(0, snapshot.length / 2), /cut short/],
    ["a later format", json({ ...JSON.parse(snapshot), schema_version: 2 }), /format 2, from a later devrepro/],
    [
      "a damaged field",
      json({ ...JSON.parse(snapshot), tools: [{ name: 7 }] }),
      /damaged: tools\.0\.version is missing/,
    ],
    [
      "results inside results",
      `${'{"devrepro_version":"1","command":"snapshot","snapshot":'.repeat(20000)}1${"}".repeat(20000)}`,
      /damaged/,
    ],
    ["a version of any length", snapshot.replace('"version":"18.19.0"', `"version":"${"1.".repeat(1e6)}"`), /too long/],
    ["other JSON", '{"name":"app"}', /is not a snapshot/],
    ["a picture", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2]), /is not a snapshot/],
    ["an empty file", "", /is empty/],
  ]) {
    it(what, async () => {
      const { exit_code, error } = await diffWith(content);
      assert.equal(exit_code, 4);
      assert.match(error.message, cause);
    });
  }
});

it("compares or refuses a damaged file, and never crashes", async () => {
  const random = seeded(5);
  for (let round = 0; round < 150; round++) {
    const damaged = mutate(random, random.pick([snapshot, doctor, ENVINFO_TEXT]), [...'{}[]":,0n\n']);
    assert.notEqual((await diffWith(damaged)).exit_code, 3, damaged);
  }
});

it("what is read crosses the gate", async () => {
  const token = `ghp_${"Kx4".repeat(12)}`;
  const sent = JSON.parse(snapshot);
  sent.variables.find(({ name }) => name === "TZ").state = "set";
  sent.variables.find(({ name }) => name === "TZ").value = `/home/someone/${token}\u001b[2J`;
  const { stdout } = await cli(receiving(json(sent)), "diff", "theirs.json");
  assert.match(stdout, /TZ/);
  assert.ok(!stdout.includes(token) && !stdout.includes("someone") && !stdout.includes("\u001b"));
});
