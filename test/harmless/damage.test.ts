import assert from "node:assert/strict";
import { it } from "node:test";
import { mutate, seeded } from "../support/random.ts";
import { cli, resultOf } from "../support/run.ts";
import { FILES, PROJECTS, plant, TOOLS } from "../support/sample-projects.ts";

const ALPHABET = [..."\"'[]{}()<>=:,.-*#$%\\/\n\t \0^~|&!@;", "\ud800", "${", "../"];
const WORDS = [
  "__proto__",
  "constructor",
  "",
  "null",
  "[]",
  "{}",
  "1e999",
  "-1",
  "*",
  "(",
  "%zz",
  "../..",
  "9".repeat(400),
];

const ONLY_A_HINT = /^(?:\.git|\.env|\.bundle|Dockerfile)/;

async function assertAnswers(files, command, what) {
  const { status, stdout, stderr } = await cli({ tools: TOOLS, files }, command, "--json");
  assert.ok(status <= 2, `${what}: ${stderr}`);
  assert.ok(!stdout.includes("scan/check-failed"), `${what}: ${stdout}`);
}

it("reads each sample project without complaint", async () => {
  for (const [name, files] of Object.entries(PROJECTS)) {
    const { findings } = await resultOf({ tools: TOOLS, files }, "check");
    assert.ok(!findings.some(({ rule_id }) => rule_id === "project/unreadable"), name);
  }
});

it("answers whatever is done to a file's text", async () => {
  const random = seeded(4);
  for (const { file, files } of FILES) {
    for (let round = 0; round < 5; round++) {
      const text = random.chance(0.5)
        ? mutate(random, files[file], ALPHABET)
        : plant(random, files[file], random.pick(WORDS));
      await assertAnswers(
        { ...files, [file]: text },
        random.pick(["preflight", "snapshot"]),
        `${file} ${JSON.stringify(text)}`,
      );
    }
  }
});

for (const [what, contentFor] of Object.entries({
  "a pipe": () => ({ special: true }),
  "a link to itself": (file) => ({ link: `/code/app/${file}` }),
  "a file of 1 GiB": () => ({ text: "", size: 2 ** 30 }),
  "a file that may not be read": () => ({ text: "", denied: true }),
})) {
  it(`answers, and names each file of a manifest's or a pin's kind, when it is ${what}`, async () => {
    const unnamed = [];
    for (const { file, files } of FILES) {
      const damaged = { ...files, [file]: contentFor(file) };
      await assertAnswers(damaged, "snapshot", file);
      const { findings } = await resultOf({ tools: TOOLS, files: damaged }, "check");
      if (!findings.some(({ rule_id, component }) => rule_id === "project/unreadable" && component === file))
        unnamed.push(file);
    }
    assert.deepEqual(
      unnamed.filter((file) => !ONLY_A_HINT.test(file)),
      [],
    );
  });
}

it("answers when a file nests without end", async () => {
  for (const { file, files } of FILES) {
    for (const opening of ["[", '{"a":', "<a>", "- ", "a(", "a {\n"]) {
      await assertAnswers(
        { ...files, [file]: `${file.endsWith("toml") ? "a = " : ""}${opening.repeat(5000)}` },
        "check",
        `${file} ${opening}`,
      );
    }
  }
});

it("walks a workspace whose links lead in a circle, and finds each member once", async () => {
  const files = {
    "package.json": JSON.stringify({ workspaces: ["**", "*/*/*/*/*/*/*/*/*/*/*"] }),
    "apps/web/package.json": '{"engines": {"node": ">=22"}}',
    ...Object.fromEntries([..."abcdefgh"].map((name) => [`apps/${name}`, { link: "/code/app/apps" }])),
  };
  const { requirements } = await resultOf({ tools: TOOLS, files }, "check");
  assert.deepEqual(
    requirements.map(({ source_file }) => source_file),
    ["apps/web/package.json"],
  );
});

it("answers when a file names a path that is thousands of folders deep", async () => {
  const deep = `./a${"/b".repeat(20_000)}`;
  await assertAnswers({ "go.work": `go 1.22\nuse ${deep}\n` }, "check", "go.work");
  for (const { file, files } of FILES.filter(({ file, files }) => files[file].includes("gone"))) {
    await assertAnswers({ ...files, [file]: files[file].replace(/[\w./]*gone/g, deep) }, "check", file);
  }
});
