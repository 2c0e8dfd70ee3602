import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { compare, LOCKED, printedBy, receiving, shopFiles } from "../support/colleagues.ts";
import { cli } from "../support/run.ts";
import { NVM_WITH_22 } from "../support/worlds.ts";

const brief = ({ name, classification, relevance, at_fault }) => `${name} ${classification} ${relevance} ${at_fault}`;
const installed = (versions) => ({ files: shopFiles(LOCKED, versions && { ...LOCKED, ...versions }) });

describe("the one difference that matters", () => {
  for (const [name, theirs, mine, expected] of [
    ["none", {}, {}, []],
    ["their node breaks engines", { tools: { node: "v18.19.0" } }, {}, ["node version-drift critical a"]],
    ["my node breaks engines", {}, { tools: { node: "v18.19.0" } }, ["node version-drift critical b"]],
    [
      "both nodes break engines",
      { tools: { node: "v16.20.0" } },
      { tools: { node: "v18.19.0" } },
      ["node version-drift relevant null"],
    ],
    ["they have no npm", { tools: { npm: null }, files: { "/opt/bin/npm": null } }, {}, ["npm extra critical a"]],
    [
      "an old copy comes first",
      { files: { "/opt/bin/node": { prints: "v16.20.2" } } },
      {},
      ["node path-precedence critical a"],
    ],
    [
      "an old copy is shadowed",
      { files: { "/opt/bin/node": { prints: "v20.11.1" } }, tools: { node: "v16.20.2" } },
      {},
      [],
    ],
    ["a package is not the locked one", installed({ pad: "1.4.0" }), {}, ["pad version-drift critical a"]],
    [
      "nothing is installed here",
      {},
      {
        files: {
          ...installed(null).files,
          "node_modules/table/package.json": null,
          "node_modules/pad/package.json": null,
        },
      },
      ["table missing critical b"],
    ],
    ["a required variable", { env: { SHOP_URL: undefined } }, {}, ["SHOP_URL extra critical a"]],
    ["a variable that steers the build", { env: { NODE_ENV: "test" } }, {}, ["NODE_ENV missing relevant null"]],
    [
      "a variable that breaks a tool",
      { env: { NODE_OPTIONS: "--require=/gone.js" } },
      {},
      ["NODE_OPTIONS missing critical a"],
    ],
    ["a variable of another ecosystem", { env: { RUSTFLAGS: "-g" } }, {}, []],
    ["the time zone", { env: { TZ: "Asia/Tokyo" } }, { env: { TZ: "UTC" } }, ["TZ value-drift relevant null"]],
    [
      "one zone by two means",
      { env: { TZ: "UTC" } },
      { files: { "/etc/localtime": { link: "/usr/share/zoneinfo/Etc/UTC" } } },
      [],
    ],
    ["one locale in two spellings", { env: { LANG: "en_US.utf8" } }, { env: { LANG: "en_US.UTF-8" } }, []],
    ["one locale by two means", { env: { LANG: "C", LC_ALL: "de_DE.UTF-8" } }, { env: { LANG: "de_DE.UTF-8" } }, []],
    ["the architecture", { arch: "arm64" }, {}, ["arch platform relevant null"]],
    [
      "a git setting",
      { files: { "~/.gitconfig": "[core]\n\tautocrlf = true\n" } },
      {},
      ["core.autocrlf value-drift relevant null"],
    ],
  ]) {
    it(name, async () => assert.deepEqual((await compare(theirs, mine)).entries.map(brief), expected));
  }
});

describe("the order", () => {
  const names = async (theirs, mine) => (await compare(theirs, mine)).entries.map(({ name }) => name);
  const npm = (version) => ({ "/opt/bin/npm": { prints: version } });

  it("has a major before a patch, and a runtime before its package manager", async () => {
    assert.deepEqual(await names({ tools: { node: "v20.11.0" }, files: npm("9.0.0") }), ["npm", "node"]);
    assert.deepEqual(await names({ tools: { node: "v22.0.0" }, files: npm("9.0.0") }), ["node", "npm"]);
  });

  it("has what breaks first, and a direct dependency before a transitive one", async () => {
    assert.deepEqual(await names({ ...installed({ pad: "1.0.4", table: "2.1.1" }), tools: { node: "v22.0.0" } }), [
      "table",
      "pad",
      "node",
    ]);
  });

  it("names another checkout before blaming a machine", async () => {
    const result = await compare({
      tools: { node: "v18.19.0" },
      files: { ".git/HEAD": "b".repeat(40), ...shopFiles({ ...LOCKED, pad: "1.0.4" }) },
    });
    assert.deepEqual(
      result.entries.map(({ name }) => name),
      ["package-lock.json", "commit", "node", "pad"],
    );
    assert.match(result.summary, /^The checkouts differ.*Apart from that: node is 18/);
  });

  it("folds the unrelated into a count, unless verbose", async () => {
    assert.deepEqual((await compare({}, {})).omitted, { entries: 2 });
    assert.deepEqual((await compare({}, {}, "--verbose")).entries.map(brief), [
      "git missing unrelated null",
      "cmake version-drift unrelated null",
    ]);
  });
});

describe("the conclusion", () => {
  it("is shown with both sides in columns, and the command for this machine", async () => {
    const world = receiving(await printedBy({}, "snapshot"), { tools: { node: "v18.19.0" }, files: NVM_WITH_22 });
    const { stdout, status } = await cli(world, "diff", "theirs.json");
    assert.equal(status, 2);
    assert.equal(
      stdout.replace(/\d+ things/, "N things"),
      `BLOCKED  node is 20.11.1 in theirs.json and 18.19.0 on this machine;
         package.json asks for >=20.

                theirs.json  this machine
critical  node  20.11.1      18.19.0 (at fault)

Switch to the node that is already installed.
  nvm use 22.4.0

N things are the same; --verbose lists 2 unrelated differences.
`,
    );
  });

  it("offers to match the other side where neither is at fault", async () => {
    assert.equal(
      (await compare({ tools: { node: "v22.4.0" } }, { files: NVM_WITH_22 })).remediation_command,
      "nvm use 22.4.0",
    );
    assert.equal((await compare({ env: { TZ: "Asia/Tokyo" } }, {})).remediation_command, "export TZ=Asia/Tokyo");
  });

  it("lists every difference to match, in commands where it can", async () => {
    const theirs = { tools: { node: "v22.4.0" }, env: { TZ: "Asia/Tokyo", NODE_OPTIONS: "--import=data:x" } };
    const { remediation_hint, remediation_command } = await compare(theirs, { files: NVM_WITH_22 });
    assert.deepEqual(
      [remediation_hint, remediation_command],
      [
        "To match theirs.json here, set NODE_OPTIONS as it is there. Also run:",
        "nvm use 22.4.0 && export TZ=Asia/Tokyo",
      ],
    );
  });

  it("never offers a command or a path from the other side's file", async () => {
    const snapshot = JSON.parse(await printedBy({ tools: { node: "v18.19.0" } }, "snapshot"));
    snapshot.findings[0].remediation_command = "rm -rf x";
    assert.doesNotMatch(
      (await cli(receiving(JSON.stringify(snapshot)), "diff", "theirs.json", "--json")).stdout,
      /rm -rf/,
    );
    assert.equal((await compare({ env: { NODE_OPTIONS: "--import=data:x" } }, {})).remediation_command, undefined);
  });

  it("says that two redacted values cannot be compared", async () => {
    const options = (host) => ({ env: { NODE_OPTIONS: `--title=https://${host}.corp/` } });
    const result = await compare(options("one"), options("two"));
    assert.deepEqual([result.entries, result.unseen[0]], [[], "NODE_OPTIONS (cannot compare redacted values)"]);
  });

  it("says what it could not see when nothing differs", async () => {
    assert.match((await compare({}, {})).unseen.join(), /uncommitted changes/);
  });

  it("compares two files without looking at this machine", async () => {
    const files = {
      "a.json": await printedBy({}, "snapshot"),
      "b.json": await printedBy({ tools: { node: "v18.19.0" } }, "snapshot"),
    };
    const { stdout, host } = await cli({ files }, "diff", "a.json", "b.json", "--json");
    const { entries, scanned_at, b } = JSON.parse(stdout);
    assert.deepEqual(
      [entries.map(brief), scanned_at, b.label, host.started],
      [["node version-drift critical b"], undefined, "b.json", []],
    );
  });
});
