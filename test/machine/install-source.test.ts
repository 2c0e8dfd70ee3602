import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { installSourceOf } from "../../src/machine/install-source.ts";
import { PROGRAM } from "../support/memory-host.ts";
import { debian, located } from "./installs.ts";

const globalPackage = (prefix, name) => ({
  [`${prefix}/lib/node_modules/${name}/bin/cli.js`]: PROGRAM,
  [`${prefix}/bin/${name}`]: { link: `../lib/node_modules/${name}/bin/cli.js` },
});

const files = {
  ...debian({ name: "nodejs", version: "20.1.0-1", holds: ["/usr/bin/node"] }),
  "/usr/bin/node": PROGRAM,
  ...globalPackage("/usr", "npm"),
  ...globalPackage("/usr", "yarn"),
  ...globalPackage("/usr/local", "npm"),
  "/opt/homebrew/Cellar/node/22.1.0/bin/node": PROGRAM,
  "/opt/homebrew/bin/node": { link: "../Cellar/node/22.1.0/bin/node" },
  ...globalPackage("/opt/homebrew", "npm"),
  "/envs/web/conda-meta/": "",
};

describe("who installed a copy", () => {
  for (const [tool, path, expected] of [
    ["node", "/usr/bin/node", "apt"],
    ["npm", "/usr/bin/npm", "apt"],
    ["npm", "/opt/homebrew/bin/npm", "homebrew"],
    ["npm", "/usr/local/bin/npm", "npm"],
    ["yarn", "/usr/bin/yarn", "npm"],
    ["git", "/usr/bin/git", "system"],
    ["git", "/envs/web/bin/git", "conda"],
    ["git", "/nix/store/abc-git/bin/git", "nix"],
    ["git", "/usr/local/bin/git", "manual"],
    ["just", "/home/tester/.cargo/bin/just", "cargo"],
  ]) {
    it(`${path} is ${expected}`, () => {
      const { executable, machine } = located(path, { files });
      assert.equal(installSourceOf(tool, executable, machine), expected);
    });
  }
});

it("finds a program late in its package's long list of files", () => {
  const holds = [...Array.from({ length: 2000 }, (_, index) => `/etc/node/${index}`), "/usr/bin/node"];
  const { executable, machine } = located("/usr/bin/node", {
    files: debian({ name: "nodejs", version: "20.1.0-1", holds }),
  });
  assert.equal(installSourceOf("node", executable, machine), "apt");
});
