import assert from "node:assert/strict";
import { json } from "../../support/memory-host.ts";
import { over } from "../../support/scenarios.ts";
import { NODE_PROJECT, NVM_WITH_22 } from "../../support/worlds.ts";

const statusOf = ({ tools }, name) => tools.find((tool) => tool.name === name).status;
const policyWith = (line) => ({ ".devrepro.toml": `[required_tools]\n${line}\n` });

export const toolScenarios = over(NODE_PROJECT, [
  {
    name: "a healthy machine gets silence",
    passes: ["tool/requirement-met"],
    versions: { node: "20.11.1", npm: "10.2.4" },
  },
  {
    name: "a manifest implies its tools",
    tools: { npm: null },
    raises: ["BLOCKED tool/missing"],
    mentions: ["npm is not on PATH", "package.json"],
  },
  {
    name: "a broken runtime takes its package manager with it, and is one finding",
    files: {
      "/usr/bin/node": { stderr: "error while loading shared libraries: libicu.so", exit: 127 },
      "/usr/bin/npm": { stderr: "error while loading shared libraries: libicu.so", exit: 127 },
    },
    raises: ["BLOCKED tool/broken"],
    mentions: ["node (/usr/bin/node)"],
  },
  {
    name: "a tool that fails for want of a missing runtime is not reported as well",
    tools: { node: null },
    files: { "/usr/bin/pnpm": { stderr: "env: 'node': No such file or directory", exit: 127 } },
    raises: ["BLOCKED tool/missing"],
  },
  {
    name: "a tool whose link leads nowhere",
    tools: { npm: null },
    files: { "/usr/bin/npm": { link: "/opt/old/npm" } },
    raises: ["BLOCKED tool/missing"],
    mentions: ["skips /usr/bin/npm", "/opt/old/npm, which is gone"],
  },
  {
    name: "a missing tool that a manager has",
    tools: { node: null },
    files: NVM_WITH_22,
    raises: ["BLOCKED tool/missing"],
    mentions: ["nvm has 22.4.0"],
    fix: "nvm use 22.4.0",
  },
  {
    name: "a tool that fails is broken, whatever version it prints",
    files: { "/usr/bin/npm": { prints: "10.2.4", stderr: "Error: Cannot find module 'semver'", exit: 1 } },
    raises: ["BLOCKED tool/broken"],
    mentions: ["exits with 1", "Cannot find module"],
    versions: { npm: null },
  },
  {
    name: "a script whose interpreter is gone is broken",
    files: { "/usr/bin/npm": { prints: "10.2.4", text: "#!/opt/old/bin/node\n" } },
    raises: ["BLOCKED tool/broken"],
    mentions: ["/opt/old/bin/node, is gone"],
  },
  {
    name: "a tool that does not answer is unknown, not missing",
    files: { "/usr/bin/npm": { hangs: true } },
    args: ["doctor", "--timeout", "0.5"],
    raises: ["UNKNOWN tool/timed-out"],
    mentions: ["within 0.5 s"],
    also: (result) => assert.equal(statusOf(result, "npm"), "timed-out"),
  },
  {
    name: "an answer without a version is unreadable",
    tools: { npm: "usage: npm <command> 2 or 3" },
    raises: ["UNKNOWN tool/version-unreadable"],
    also: (result) => assert.equal(statusOf(result, "npm"), "unreadable"),
  },
  {
    name: "a broken tool that the project does not use is a note",
    files: { "/usr/bin/cmake": { exit: 127 } },
    raises: ["INFO tool/broken"],
  },
  {
    name: "check looks at no other tool",
    files: { "/usr/bin/cmake": { exit: 127 } },
    args: ["check"],
    starts: ["/usr/bin/node", "/usr/bin/npm"],
  },
  {
    name: "a suitable copy behind the active one",
    path: ["/usr/bin", "~/new tools"],
    tools: { cmake: "cmake version 3.16.3" },
    files: { ...policyWith('cmake = ">=3.20"'), "~/new tools/cmake": { prints: "cmake version 3.30.5" } },
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["3.16.3", "3.30.5"],
    fix: 'export PATH="$HOME/new tools":"$PATH"',
  },
  {
    name: "a floor is not a version to insist on",
    tools: { cmake: "cmake version 3.16.3" },
    files: policyWith('cmake = ">=3.20"'),
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["Install cmake 3.20 or later from cmake.org"],
  },
  {
    name: "an absent tool is not installed at its floor",
    files: policyWith('pnpm = ">=7.1"'),
    raises: ["BLOCKED tool/missing"],
    fix: "npm install -g pnpm",
  },
  {
    name: "several unmet declarations are one finding, as bad as the worst",
    files: { ".nvmrc": "22\n", ...policyWith('node = ">=22"') },
    raises: ["BLOCKED node/version-mismatch"],
    mentions: [".nvmrc", ".devrepro.toml"],
  },
  {
    name: "declarations that exclude each other are the cause",
    files: { ".nvmrc": "18\n", "package.json": json({ engines: { node: ">=20" } }) },
    raises: ["WARN project/conflicting-requirements"],
    mentions: [".nvmrc asks for 18", "package.json asks for >=20"],
    fix: null,
  },
  {
    name: "the project's own executable is not started, and is silent",
    path: ["/code/app/bin", "/usr/bin"],
    files: { "bin/cmake": { prints: "cmake version 3.30.5" } },
    also(result, host) {
      assert.equal(statusOf(result, "cmake"), "not-started");
      assert.ok(host.started.every(({ file }) => file !== "/code/app/bin/cmake"));
    },
  },
  {
    name: "a tool that is not started is unknown where its version is constrained",
    path: ["/code/app/bin", "/usr/bin"],
    files: { "bin/cmake": { prints: "cmake version 3.30.5" }, ...policyWith('cmake = ">=3.20"') },
    raises: ["UNKNOWN tool/version-unknown"],
    mentions: ["the project's own code"],
  },
  {
    name: "a pin that its manager does not have",
    path: ["~/.rbenv/shims", "/usr/bin"],
    files: {
      "~/.rbenv/shims/ruby": { text: "#!/bin/sh\n", executable: true },
      "/usr/bin/rbenv": { prints: "rbenv 1.1.2" },
      "~/.rbenv/versions/3.2.2/bin/ruby": { prints: "ruby 3.2.2" },
      ".ruby-version": "3.3.4\n",
      ...policyWith('ruby = "*"'),
    },
    raises: ["BLOCKED tool/pin-not-installed"],
    mentions: [".ruby-version", "3.3.4"],
    fix: "rbenv install 3.3.4",
  },
  {
    name: "a pin that takes two tools down is one finding",
    path: ["~/.nodenv/shims"],
    files: {
      "~/.nodenv/shims/node": { text: "#!/bin/sh\n", executable: true },
      "~/.nodenv/shims/npm": { text: "#!/bin/sh\n", executable: true },
      "~/.nodenv/versions/20.11.1/bin/node": { prints: "v20.11.1" },
      ".node-version": "22.4.0\n",
    },
    raises: ["BLOCKED tool/pin-not-installed"],
    mentions: ['"component":"node"'],
  },
  {
    name: "what a manager fetches by itself is a note",
    tools: { pnpm: "10.4.0" },
    files: { "package.json": json({ packageManager: "pnpm@10.9.0" }) },
    raises: ["INFO tool/will-download"],
  },
  {
    name: "a check that throws is one finding, and the others still report",
    files: { ".nvmrc": "22\n", "compose.yaml": "services:\n  db:\n    image: postgres\n" },
    tools: { docker: "Docker version 27.3.1, build ce12230", "docker-compose": "Docker Compose version v2.29.7" },
    sockets: new Proxy({}, { get: () => assert.fail("out of order") }),
    raises: ["WARN node/version-mismatch", "UNKNOWN scan/check-failed"],
  },
  {
    name: "repeated and dead entries of PATH are a note",
    path: ["/usr/bin", "/opt/gone", "/usr/bin/"],
    raises: ["INFO path/untidy"],
    mentions: ["1 repeated entry and 1 entry with no folder"],
  },
  {
    name: "/bin beside /usr/bin is how the system came",
    path: ["/usr/bin", "/sbin"],
    files: { "/sbin": { link: "usr/bin" } },
  },
  { name: "an empty entry of PATH is a note", path: ["/usr/bin", ""], raises: ["INFO path/relative-entry"] },
]);
