import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { json, overlay } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";

/** Each missing tool as "STATE name". */
async function missing(world) {
  const result = await resultOf(world, "check");
  assert.deepEqual(
    result.findings.filter(({ state }) => state === "UNKNOWN"),
    [],
  );
  return result.findings
    .filter(({ rule_id }) => rule_id === "tool/missing")
    .map(({ state, component }) => `${state} ${component}`)
    .sort();
}

const cases = (title, worldOf, rows) =>
  describe(title, () => {
    for (const [name, content, expected, more = {}] of rows)
      it(name, async () => assert.deepEqual(await missing(overlay(worldOf(content), more)), expected));
  });

const node = (scripts, more) => nodeProject({ files: { "package.json": json({ name: "a", scripts, ...more }) } });
const script = (text) => ({ files: { "build.sh": `#!/bin/sh\n${text}\n` } });
const withPackage = (scripts, name, files = {}) => ({
  files: { "package.json": json({ name: "a", scripts, devDependencies: { [name]: "1.0.0" } }), ...files },
});
const KIT = { "node_modules/kit/package.json": '{"version": "1.0.0"}', "node_modules/.bin/bundle-it": { prints: "" } };
const MAKE = { tools: { make: "GNU Make 4.3" } };

cases("package.json's scripts", node, [
  ["the build runs a program", { build: "protoc --js_out=. a.proto" }, ["BLOCKED protoc"]],
  ["the program is there", { build: "jq . a.json" }, [], { tools: { jq: "jq-1.6" } }],
  [
    "all are named at once",
    { postinstall: "jq . a", prebuild: "cargo build", build: "zip a b" },
    ["BLOCKED cargo", "BLOCKED jq", "BLOCKED zip"],
  ],
  [
    "through other scripts",
    { build: "npm run a", a: "cross-env A=1 run-s b:*", "b:c": "rsync a b" },
    ["BLOCKED rsync"],
    { files: { "node_modules/.bin/run-s": { prints: "" } } },
  ],
  ["another manager", { build: "yarn compile" }, ["BLOCKED yarn"]],
  [
    "not those of a deploy, the docs or a linter",
    { build: "node b.js", deploy: "rsync a b", docs: "pandoc a", lint: "shellcheck a" },
    [],
  ],
  ["not another package's script of the same name", { build: "npm run a --prefix web", a: "jq ." }, []],
  ["not with a fallback", { build: "jq . a || true", prepare: "if command -v protoc; then protoc a; fi" }, []],
  ["not where a failure is passed over", { build: "jq . a; node b.js" }, []],
  ["not on another system", { build: 'if [ "$(uname)" = Darwin ]; then jq .; fi' }, []],
  ["not under a condition that cannot be told", { build: 'if [ -n "$RELEASE" ]; then jq .; fi' }, []],
  ["a guard that stops the script", { build: "command -v jq || exit 1; node b.js" }, ["BLOCKED jq"]],
  ["start blocks", { start: "ffmpeg -i a" }, ["BLOCKED ffmpeg"]],
  ["start only warns beside dev", { start: "ffmpeg -i a", dev: "node a.js" }, ["WARN ffmpeg"]],
  ["a container build is one way among others", { build: "docker build ." }, ["WARN docker"]],
  ["scripts that call each other", { build: "npm run a", a: "npm run build && jq ." }, ["BLOCKED jq"]],
  ["a package that is not installed yet may bring any command", {}, [], withPackage({ build: "bundle-it" }, "kit")],
  [
    "a package that is not installed yet may bring a known command",
    {},
    [],
    withPackage({ build: "hugo" }, "hugo-extended"),
  ],
  ["a package is not taken to bring cargo", {}, ["BLOCKED cargo"], withPackage({ build: "cargo build" }, "kit")],
  ["an installed package's command", {}, [], withPackage({ build: "bundle-it" }, "kit", KIT)],
  ["a command that no installed package has", {}, ["WARN nodemon"], withPackage({ start: "nodemon" }, "kit", KIT)],
  [
    "python, where there is only python3",
    { build: "python gen.py" },
    ["WARN python"],
    { tools: { python3: "Python 3.11.2" } },
  ],
  [
    "a shell script that stops at errors",
    { build: "sh build.sh" },
    ["BLOCKED jq"],
    script("set -e\nmain() {\n jq . a\n echo done\n}\nmain"),
  ],
  ["a shell script that goes on after errors", { build: "sh build.sh" }, [], script("jq . a\necho done")],
  [
    "a shell script that looks for the program first",
    { build: "sh build.sh" },
    [],
    script("set -e\ncommand -v jq || exit 0\njq . a"),
  ],
  [
    "a shell script with functions from elsewhere",
    { build: "sh build.sh" },
    [],
    script("set -e\n. ./lib.sh\nsay hello"),
  ],
  [
    "make, and what its goal runs",
    { build: "make assets" },
    ["BLOCKED jq"],
    { ...MAKE, files: { Makefile: "help:\n\t@echo\nassets:\n\tjq . a\n" } },
  ],
]);

cases(
  "composer.json's scripts",
  (scripts) => ({
    tools: { php: "PHP 8.2.7 (cli)", composer: "Composer version 2.7.1" },
    files: { "composer.json": json({ scripts }) },
  }),
  [
    [
      "an install's hook",
      { "post-install-cmd": ["App\\Setup::run", "@php artisan up", "@assets"], assets: "yarn build" },
      ["BLOCKED yarn"],
    ],
    ["not another script", { "post-install-cmd": "@putenv A=1", release: "zip a b" }, []],
  ],
);

cases("a Makefile of tasks", (Makefile) => nodeProject({ ...MAKE, files: { Makefile } }), [
  ["the default goal", "all: gen\n\tnpm run build\ngen:\n\t@protoc a.proto\n", ["BLOCKED protoc"]],
  ["build, behind a help", "help:\n\tcolumn -t\nbuild:\n\tzip a b\n", ["BLOCKED zip"]],
  ["not a deploy or the docs", "build:\n\tnpm run build\ndeploy:\n\trsync a b\ndocs:\n\tpandoc a\n", []],
  ["a linter on the way is no block", "all: lint\nlint: scripts\nscripts:\n\tshellcheck a\n", ["INFO shellcheck"]],
  [
    "a value that the build uses",
    "V := $(shell jq -r .v a.json)\nF = -v $(V)\nbuild:\n\tnode b.js $(F)\n",
    ["WARN jq"],
  ],
  [
    "a value that only a release uses",
    "V := $(shell jq -r .v a.json)\nbuild:\n\tnode b.js\nrelease:\n\techo $(V)\n",
    [],
  ],
  ["a program that we do not know", "build:\n\tfrobnicate a\n", ["WARN frobnicate"]],
  [
    "a program that a task installs",
    "build:\n\tstringer a\ntools:\n\tgo install example.test/stringer@v1\n",
    ["INFO stringer"],
  ],
  ["a first task of another kind", "migrate:\n\tpsql -f a.sql\n", ["WARN psql"]],
  ["an included file", "include tasks.mk\n", ["BLOCKED jq"], { files: { "tasks.mk": "build:\n\tjq . a\n" } }],
  ["make itself", "build:\n\tnpm run build\n", ["INFO make"], { tools: { make: null } }],
]);

cases("a justfile", (justfile) => nodeProject({ tools: { just: "just 1.25.0" }, files: { justfile } }), [
  [
    "build and what it depends on",
    "default:\n  @just --list\nbuild: gen\n  -zip a b\ngen:\n  @protoc \\\n    {{file}}\ndeploy:\n  rsync a b\n",
    ["BLOCKED protoc"],
  ],
  ["not the runner, for a list of tasks", "default:\n  @just --list\n", ["INFO just"], { tools: { just: null } }],
  ["not another system's recipe", "[macos]\nbuild:\n  jq .\n", []],
  ["a value in backticks", "v := `jq -r .v a`\nw := `zip`\nbuild:\n  echo {{v}}\n", ["BLOCKED jq"]],
  ["a recipe that is a script", "build:\n  #!/bin/bash\n  set -eu\n  jq . a\n  echo\n", ["BLOCKED jq"]],
  ["not in another language", "build:\n  #!/usr/bin/env node\n  zip(a)\n", []],
]);

cases(
  "a Taskfile",
  (text) => nodeProject({ files: { "Taskfile.yml": `version: 3\ntasks:\n${text}`, "/usr/bin/task": { prints: "" } } }),
  [
    [
      "build and what it calls",
      "  build:\n    deps: [gen]\n    cmds:\n      - task: pack\n  gen: protoc {{.FILE}}\n  pack:\n    cmds: [zip a b]\n  deploy: rsync a b\n",
      ["BLOCKED protoc", "BLOCKED zip"],
    ],
    [
      "not what may be skipped",
      "  build:\n    cmds:\n      - { cmd: jq ., platforms: [windows] }\n      - { cmd: zip a, ignore_error: true }\n",
      [],
    ],
    ["a precondition", "  default:\n    preconditions:\n      - sh: command -v jq\n", ["BLOCKED jq"]],
  ],
);

it("the finding names the line, and the plan installs the program", async () => {
  const world = overlay(node({ build: "sh build.sh" }), script("set -e\n# jq is needed\njq . a"));
  const { findings, plan } = await resultOf(world, "check");
  const found = findings.find(({ component }) => component === "jq");
  assert.equal(found.summary, "jq is not on PATH, but build.sh runs it.");
  assert.deepEqual(found.evidence.at(-1), { source: "file", path: "build.sh", line: 4, excerpt: "jq" });
  assert.deepEqual(
    plan.flatMap(({ mends }) => mends),
    ["jq"],
  );
});

it("a damaged Taskfile is unchecked", async () => {
  const { unchecked } = await resultOf(nodeProject({ files: { "Taskfile.yml": "tasks: [\n" } }), "check");
  assert.deepEqual(
    unchecked.map(({ what }) => what),
    ["Taskfile.yml"],
  );
});
