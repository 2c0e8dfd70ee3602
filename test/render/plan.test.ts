import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { parse as parseJunit } from "junit2json";
import { renderGithub } from "../../src/render/github.ts";
import { renderJunit } from "../../src/render/junit.ts";
import { renderMarkdown } from "../../src/render/markdown.ts";
import { renderSarif } from "../../src/render/sarif.ts";
import { renderTerminal } from "../../src/render/terminal/index.ts";
import { onDebian } from "../fixes/machines.ts";
import { resultOf } from "../support/run.ts";
import { requiring } from "../support/worlds.ts";

const world = onDebian({ files: requiring("jq", "gperf", "pnpm", "frob") });
const UNCHECKED = [{ what: "dune-project", why: "It is OCaml." }];
const resultIn = async (where = world) => ({
  ...(await resultOf(where, "check")),
  unchecked: UNCHECKED,
});
const BLOCK = "apt-get install -y gperf jq nodejs npm &&\nnpm install -g pnpm@10";

describe("the plan and what was not checked", () => {
  it("end the terminal report, after one table of all that is missing", async () => {
    const text = renderTerminal(await resultIn(), { hasColour: false, width: 80, isVerbose: false });
    assert.equal(
      text,
      `devrepro check: app

BLOCKED  4 things are missing.
           jq     .devrepro.toml:2
           gperf  .devrepro.toml:3
           pnpm   .devrepro.toml:4
           frob   .devrepro.toml:5
         The first command that calls it fails. [tool/missing]

Not checked: dune-project (--verbose says why).

Plan  1. Install 4 system packages.
      2. By hand: Install frob. To find its package, run: apt-cache search frob
      3. Install pnpm 10.

After the steps by hand, paste the rest in the project's folder:
  ${BLOCK.replace("\n", "\n  ")}

BLOCKED  4 problems stop the build (jq, gperf, pnpm and 1 more).
`,
    );
  });

  it("end the Markdown", async () => {
    const text = renderMarkdown(await resultIn());
    assert.ok(text.endsWith(`\`\`\`sh\n${BLOCK}\n\`\`\`\n`), text);
    assert.ok(text.includes("- `dune-project`: It is OCaml."));
  });

  it("are in JUnit", async () => {
    const [suite] = (await parseJunit(renderJunit(await resultIn()))).testsuite;
    assert.deepEqual([suite.skipped, suite.testcase.at(-1).name], [1, "dune-project"]);
    assert.ok(suite["system-out"][0].endsWith(BLOCK));
  });

  it("are in SARIF, where every result has a line and a fingerprint of its own", async () => {
    const result = await resultIn();
    const { $schema, runs } = JSON.parse(renderSarif(result));
    const [{ properties, results, invocations }] = runs;
    assert.match($schema, /sarif-2\.1\.0/);
    assert.deepEqual([properties.plan, properties.unchecked], [result.plan, UNCHECKED]);
    assert.match(invocations[0].toolExecutionNotifications[0].message.text, /dune-project/);
    const fingerprints = (some) => some.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
    assert.equal(new Set(fingerprints(results)).size, 4);
    const moved = JSON.parse(renderSarif(await resultIn(onDebian({ files: requiring("gperf") })))).runs[0].results;
    assert.equal(fingerprints(moved)[0], fingerprints(results)[1]);
  });

  it("are GitHub notices, and the tenth error holds all later ones", async () => {
    const many = onDebian({ files: requiring(...[..."abcdefghijkl"].map((letter) => `tool-${letter}`)) });
    const lines = renderGithub(await resultIn(many)).split("\n");
    assert.match(lines[0], /^::notice title=devrepro plan::1\. By hand/);
    assert.equal(lines[1], "::notice title=devrepro did not check::dune-project: It is OCaml.");
    const errors = lines.filter((line) => line.startsWith("::error"));
    assert.equal(errors.length, 10);
    assert.match(errors[9], /^::error title=devrepro found 3 more::tool-j .*tool-l /);
  });
});

it("writes the block for PowerShell on Windows", async () => {
  const windows = { os: "win32", tools: { winget: "", pipx: "" }, files: requiring("jq", "bun", "tox") };
  const result = await resultIn(windows);
  assert.equal(result.plan_shell, "powershell");
  const text = renderMarkdown(result);
  assert.match(
    text,
    /```powershell\n\. \{\nwinget install --exact --id Oven-sh\.Bun; if \(\$\?\) \{ winget .*\$env:Path/,
  );
  assert.match(text, /; if \(-not \$\?\) \{ return \}\npipx install --force tox\n\}\n```\n$/);
});
