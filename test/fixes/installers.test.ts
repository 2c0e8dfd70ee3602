import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { adviceFor } from "../../src/fixes/advice.ts";
import { install } from "../../src/report/fix.ts";
import { toolNamed } from "../../src/report/subject.ts";
import { machineOf } from "../support/machine.ts";
import { PROGRAM } from "../support/memory-host.ts";

const having = (...commands) => ({ tools: Object.fromEntries(commands.map((command) => [command, ""])) });
const own = (...commands) => ({
  path: ["/own/bin"],
  files: Object.fromEntries(commands.map((command) => [`/own/bin/${command}`, PROGRAM])),
});
const inConda = (name) => ({ ...own("conda"), env: { CONDA_DEFAULT_ENV: name } });
const PIPX_ON_PATH = 'export PATH="$HOME/.local/bin:$PATH"';

describe("the command that installs a tool", () => {
  for (const [wanted, world, expected] of [
    ["ninja", having("apt-get", "sudo"), "sudo apt-get update && sudo apt-get install -y ninja-build"],
    ["ninja", { ...having("dnf", "sudo"), user: "root" }, "dnf install -y ninja-build"],
    ["ninja", having("yum"), "yum install -y ninja-build"],
    ["ninja", having("zypper", "sudo"), "sudo zypper install -y ninja"],
    ["cc", having("apk", "doas"), "doas apk add build-base"],
    ["protoc", having("pacman"), "pacman -Syu --noconfirm && pacman -S --needed --noconfirm protobuf"],
    ["git", { ...having("winget"), os: "win32" }, "winget install --exact --id Git.Git && hash -r"],
    ["jq", { ...having("brew"), os: "darwin" }, "brew install jq"],
    ["gem", having("dnf"), "dnf install -y ruby"],
    ["cmake 3.30", having("apt-get", "pipx"), `${PIPX_ON_PATH} && pipx install --force "cmake~=3.30.0"`],
    ["poetry 1.8.3", having("pipx"), `${PIPX_ON_PATH} && pipx install --force poetry==1.8.3`],
    ["pnpm 9", own("npm"), "npm install -g pnpm@9"],
    ["pnpm 9", having("npm", "sudo"), "sudo npm install -g pnpm@9"],
    ["bun", own("npm"), "npm install -g bun --allow-scripts=bun"],
    ["yarn 4", own("node", "npm"), "npm install -g corepack && corepack enable yarn"],
    ["bundler 2", own("ruby", "gem"), 'gem install "bundler:~> 2.0"'],
    ["bundler 2.5.6", own("ruby", "gem"), "gem install bundler:2.5.6"],
    ["node 22", inConda("web"), "conda install -y -c conda-forge nodejs=22"],
    ["node 22", inConda("base"), undefined],
    ["pnpm $(id)", own("npm"), undefined],
  ]) {
    it(`${wanted}: ${expected ?? "none"}`, () => {
      const [tool, version] = wanted.split(" ");
      assert.equal(adviceFor(install(toolNamed(tool), version), machineOf(world).machine).command, expected);
    });
  }
});
