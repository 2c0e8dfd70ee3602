import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { readRepository } from "../../src/checks/git/repository.ts";
import { machineOf } from "../support/machine.ts";

const COMMIT = "9f2e".repeat(10);
const ON_MAIN = { ".git/HEAD": "ref: refs/heads/main\n" };

function read(files, world = {}) {
  const { machine } = machineOf({ files, ...world });
  return readRepository(machine, machine.folder);
}

describe("the commit of a checkout", () => {
  const checkouts = {
    "a loose ref": { ...ON_MAIN, ".git/refs/heads/main": `${COMMIT}\n` },
    "a packed ref": {
      ...ON_MAIN,
      ".git/packed-refs": `${"0".repeat(40)} refs/heads/main2\n${COMMIT} refs/heads/main\n`,
    },
    "a detached HEAD": { ".git/HEAD": `${COMMIT}\n` },
    "a submodule": { ".git": "gitdir: ../.git/modules/app\n", "../.git/modules/app/HEAD": COMMIT },
    "a linked worktree": {
      ".git": "gitdir: /code/main/.git/worktrees/app\n",
      "/code/main/.git/worktrees/app/HEAD": "ref: refs/heads/topic\n",
      "/code/main/.git/worktrees/app/commondir": "../..\n",
      "/code/main/.git/refs/heads/topic": COMMIT,
    },
  };
  for (const [name, files] of Object.entries(checkouts)) {
    it(`is found in ${name}`, () => assert.equal(read(files).commit, COMMIT));
  }

  it("is never anything but an object id under refs/", () => {
    assert.equal(read(ON_MAIN).commit, undefined);
    assert.equal(read({ ...ON_MAIN, ".git/refs/heads/main": "ref: refs/heads/main" }).commit, undefined);
    assert.equal(read({ ".git/HEAD": "ref: refs/../../key", key: COMMIT }).commit, undefined);
    assert.equal(read({ ".git/HEAD": "some text" }).commit, undefined);
  });
});

describe("the settings of a checkout", () => {
  const autocrlf = (files, world) => read({ ...ON_MAIN, ...files }, world).settings["core.autocrlf"];
  const set = (value) => `[core]\n\tautoCRLF = ${value}\n`;

  it("come from the nearest level, in one spelling", () => {
    assert.equal(autocrlf({}), "false");
    assert.equal(autocrlf({ "/etc/gitconfig": set("yes") }), "true");
    assert.equal(autocrlf({ "/etc/gitconfig": set("yes"), "~/.config/git/config": set("Input") }), "input");
    assert.equal(autocrlf({ "~/.gitconfig": set("on"), ".git/config": set("0") }), "false");
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.autocrlf", GIT_CONFIG_VALUE_0: "input" };
    assert.equal(autocrlf({ ".git/config": set("true") }, { env }), "input");
  });

  it("include the installer's on Windows", () => {
    const files = { "C:/Git/cmd/git.exe": { prints: "" }, "C:/Git/etc/gitconfig": set("true") };
    assert.equal(autocrlf(files, { os: "win32", path: ["C:\\Git\\cmd"] }), "true");
  });

  it("follow the includes that apply, and survive a circle of them", () => {
    const including = (section) => autocrlf({ "~/.gitconfig": `[${section}]\npath = ~/more`, "~/more": set("true") });
    assert.equal(including("include"), "true");
    assert.equal(including('includeIf "gitdir:/code/"'), "true");
    assert.equal(including('includeIf "gitdir/i:APP/"'), "true");
    assert.equal(including('includeIf "onbranch:ma*"'), "true");
    assert.equal(including('includeIf "gitdir:~/work/"'), "false");
    const byRemote = (url) =>
      autocrlf({
        "~/.gitconfig": '[includeIf "hasconfig:remote.*.url:https://forge.test/team/**"]\npath = ~/more',
        "~/more": set("true"),
        ".git/config": `[remote "origin"]\nurl = ${url}\n`,
      });
    assert.equal(byRemote("https://forge.test/team/app.git"), "true");
    assert.equal(byRemote("https://forge.test/other/app.git"), "false");
    const many = "[include]\npath = absent\n".repeat(80);
    assert.equal(autocrlf({ "~/.gitconfig": many, ".git/config": set("true") }), "true");
    assert.equal(autocrlf({ ".git/config": `[include]\npath = config\npath = config\n${set("true")}` }), "true");
  });

  it("say whether the LFS filter is set up", () => {
    assert.equal(read(ON_MAIN).settings["filter.lfs"], "false");
    const files = { ...ON_MAIN, "~/.gitconfig": '[filter "lfs"]\nprocess = git-lfs filter-process\n' };
    assert.equal(read(files).settings["filter.lfs"], "true");
  });
});
