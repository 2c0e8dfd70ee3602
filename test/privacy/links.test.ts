import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { askGit } from "../../src/repro/git.ts";
import { Project } from "../../src/repro/project.ts";
import { connect } from "../support/mcp.ts";
import { memoryHost } from "../support/memory-host.ts";
import { cli, resultOf } from "../support/run.ts";
import { nodeProject } from "../support/worlds.ts";

const PRIVATE = "marmalade-harbour";
const worldWith = (files) => nodeProject({ files });

describe("a link out of the project", () => {
  for (const file of [".nvmrc", ".tool-versions", ".python-version", "requirements.txt", ".env.example"]) {
    it(`does not have its target printed as ${file}`, async () => {
      const world = worldWith({ "~/notes": `${PRIVATE} ${PRIVATE}\n`, [file]: { link: "~/notes" } });
      for (const command of ["doctor", "snapshot"])
        assert.doesNotMatch((await cli(world, command, "--json", "--verbose")).stdout, /marmalade/);
    });
  }

  it("is reported", async () => {
    const { findings } = await resultOf(worldWith({ "~/notes": PRIVATE, ".nvmrc": { link: "~/notes" } }), "check");
    assert.match(findings.find(({ state }) => state === "UNKNOWN").summary, /links to a file outside the project/);
  });

  for (const [title, files] of Object.entries({
    "holds only a version": { "~/pins/node": "22.1.0\n", ".nvmrc": { link: "~/pins/node" } },
    "has the same name": { "~/pins/.nvmrc": "22.1.0 # new\n", ".nvmrc": { link: "~/pins/.nvmrc" } },
    "lies in the repository": { "ci/node": "22.1.0 # new\n", ".nvmrc": { link: "ci/node" } },
  })) {
    it(`is followed if its target ${title}`, async () => {
      const { findings } = await resultOf(worldWith(files), "check");
      assert.match(findings.map(({ summary }) => summary).join(), /asks for 22\.1\.0/);
    });
  }
});

describe("a .git file, over MCP", () => {
  const COMMIT = "ab12".repeat(10);
  const repository = (folder) => ({ [`${folder}/HEAD`]: `${COMMIT}\n`, [`${folder}/config`]: "[core]\n" });
  const isRead = async (files) => JSON.stringify(await connect(worldWith(files)).call("snapshot")).includes("ab12ab1");

  it("does not lead to an unrelated repository", async () => {
    assert.equal(await isRead({ ".git": "gitdir: ../other/.git\n", ...repository("/code/other/.git") }), false);
  });

  it("does not make repro ask git about an unrelated repository", async () => {
    const answers = [{ ".git": "gitdir: ../other/.git\n", ...repository("/code/other/.git") }, repository(".git")].map(
      (files) => {
        const host = memoryHost({ files, tools: { git: COMMIT } });
        return askGit(new Project(host, "/code/app", { confinedTo: "/code/app" }), ["rev-parse", "HEAD"]);
      },
    );
    assert.deepEqual(await Promise.all(answers), [undefined, `${COMMIT}\n`]);
  });

  it("does not lead to another checkout's worktree", async () => {
    const own = "/code/other/.git/worktrees/x";
    const files = { ".git": `gitdir: ${own}\n`, ...repository(own), [`${own}/gitdir`]: "/code/x/.git\n" };
    assert.equal(await isRead(files), false);
  });

  it("leads to the repository whose worktree this is", async () => {
    const own = "/code/other/.git/worktrees/app";
    const back = { [`${own}/gitdir`]: "/code/app/.git\n", [`${own}/commondir`]: "../..\n" };
    assert.equal(await isRead({ ".git": `gitdir: ${own}\n`, ...repository(own), ...back }), true);
  });

  it("leads to a submodule's repository", async () => {
    const own = "/code/.git/modules/app";
    const back = { [`${own}/config`]: "[core]\n\tworktree = ../../../app\n" };
    assert.equal(await isRead({ ".git": "gitdir: ../.git/modules/app\n", ...repository(own), ...back }), true);
  });
});
