import assert from "node:assert/strict";
import { BERRY_LOCK, manifest, npmLock, PNPM_LOCK, raising } from "./worlds.ts";

const on = (tools) => ({ tools: { node: "v24.16.0", ...tools } });
const npm12 = on({ npm: "12.2.0" });
const fromGit = manifest({ dependencies: { lamp: "someone/lamp#v2" } });
const mirrored = {
  ...manifest({ dependencies: { pad: "1" } }),
  ...npmLock({ pad: { version: "1.0.0", resolved: "https://mirror.example.test/plum-tree/pad-1.0.0.tgz" } }),
};
const overridden = {
  ...manifest({ pnpm: { overrides: { pad: "1.0.0" } } }),
  "pnpm-lock.yaml": `${PNPM_LOCK}overrides:\n  pad: 1.0.0\n`,
};
const dropped = { "pnpm-workspace.yaml": "useNodeVersion: 22.1.0\n" };
const devServer = manifest({ dependencies: { "react-scripts": "5" } });

export const currentManagers = [
  {
    name: "npm 12 refuses git",
    ...npm12,
    files: fromGit,
    ...raising("BLOCKED node/source-not-allowed", "allow-git=root"),
  },
  { name: "unless it is allowed", ...npm12, files: { ...fromGit, ".npmrc": "allow-git=root" } },
  { name: "npm 11 takes it", ...on({ npm: "11.19.0" }), files: fromGit },
  {
    name: "npm 12 refuses a lockfile from a mirror",
    ...npm12,
    files: mirrored,
    ...raising("BLOCKED node/source-not-allowed", "allow-remote=all"),
    never: ["plum-tree"],
  },
  {
    name: "unless that is its registry",
    ...npm12,
    files: { ...mirrored, "~/.npmrc": "registry=https://mirror.example.test/plum-tree" },
  },
  {
    name: "npm 12 reads no shrinkwrap",
    ...npm12,
    files: npmLock({}, "npm-shrinkwrap.json"),
    ...raising("WARN tool/version-mismatch", "Rename it"),
  },
  {
    name: "pnpm 11 ignores the pnpm field",
    ...on({ pnpm: "11.1.0" }),
    files: overridden,
    ...raising("WARN tool/version-mismatch", "pnpm.overrides"),
  },
  {
    name: "which fails a frozen install",
    ...on({ pnpm: "11.1.0" }),
    files: overridden,
    env: { CI: "true" },
    ...raising("BLOCKED tool/version-mismatch", "CI is set"),
  },
  { name: "pnpm 10 reads it", ...on({ pnpm: "10.20.0" }), files: overridden },
  { name: "so 10 is the one to install", ...on({}), files: overridden, ...raising("BLOCKED tool/missing", "pnpm@10") },
  {
    name: "an absent pnpm is installed in the pinned release, not the newest that reads the lockfile",
    files: { ...manifest({ packageManager: "pnpm@9.4.0" }), "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" },
    ...raising("BLOCKED tool/missing", "npm install -g pnpm@9.4.0"),
  },
  {
    name: "a new Node needs a new Corepack, in a step that says so",
    tools: { corepack: "0.34.0" },
    files: { ...manifest({ packageManager: "pnpm@9.4.0" }), ".nvmrc": "26\n" },
    raises: ["BLOCKED tool/missing", "WARN node/version-mismatch"],
    also: ({ plan }) =>
      assert.deepEqual(
        plan.slice(1).map(({ hint }) => hint),
        ["Install corepack.", "Let Corepack supply pnpm 9.4.0."],
      ),
  },
  {
    name: "a pin of Yarn 1 that is no whole version goes to neither Corepack nor npm",
    tools: { corepack: "0.34.0" },
    files: manifest({ packageManager: "yarn@1.0" }),
    ...raising("BLOCKED tool/missing", 'npm install -g yarn"'),
  },
  {
    name: "and any Yarn 1 will do",
    tools: { yarn: "1.22.22" },
    files: manifest({ packageManager: "yarn@1.0" }),
  },
  {
    name: "a pinned pnpm 12 refuses a setting that it dropped",
    ...on({ pnpm: "12.1.0" }),
    files: { ...dropped, ...manifest({ packageManager: "pnpm@12.1.0" }) },
    ...raising("BLOCKED node/manifest-refused", "useNodeVersion"),
  },
  { name: "an unpinned one goes on", ...on({ pnpm: "12.1.0" }), files: dropped },
  {
    name: "pnpm 8.3.0 cannot download on Node 20 and later",
    files: {
      ...manifest({ dependencies: { pad: "1" }, engines: { pnpm: ">=8" } }),
      "/usr/bin/pnpm": { link: "/usr/lib/pnpm/pnpm.cjs" },
      "/usr/lib/pnpm/pnpm.cjs": { prints: "8.3.0" },
    },
    ...raising("BLOCKED tool/version-mismatch", "ERR_INVALID_THIS"),
  },
  {
    name: "Yarn 4.14 rewrites format 8",
    ...on({ yarn: "4.14.0" }),
    files: { "yarn.lock": BERRY_LOCK },
    env: { CI: "true" },
    ...raising("BLOCKED tool/version-mismatch", "format 8"),
  },
  {
    name: "Node 26 has dropped a flag",
    tools: { node: "v26.1.0" },
    files: manifest({ scripts: { build: "node --experimental-transform-types make.ts" } }),
    ...raising("BLOCKED node/version-mismatch", "<26"),
  },
  {
    name: "an .npmrc in UTF-16 sets nothing",
    files: {
      ...manifest({ engines: { node: ">=22" } }),
      ".npmrc": Buffer.from("\ufeffengine-strict=true\r\n", "utf16le"),
    },
    raises: ["WARN node/npmrc-ignored", "WARN node/version-mismatch"],
  },
  {
    name: "conda's HOST stops a dev server",
    files: devServer,
    env: { HOST: "aarch64-conda-linux-gnu" },
    ...raising("WARN env/harmful-setting", "HOST", "unset HOST"),
  },
  { name: "a host name does not", files: devServer, env: { HOST: "dev.example.test" } },
  { name: "nor does conda's without a dev server", env: { HOST: "aarch64-conda-linux-gnu" } },
].map((scenario) => ({ args: ["check"], ...scenario }));
