import { json } from "../../support/memory-host.ts";
import { manifest, modules, project, raising, YARN_1_LOCK } from "./worlds.ts";

const bundler = {
  version: "1.0.0",
  optionalDependencies: { "@pack/linux-x64": "1.0.0", "@pack/darwin-arm64": "1.0.0" },
};
const onLinux = { pack: bundler, "@pack/linux-x64": "1.0.0" };
const onMac = { pack: bundler, "@pack/darwin-arm64": "1.0.0" };
const pnpmLock = `lockfileVersion: '9.0'
importers:
  .: { dependencies: { pack: { specifier: '1', version: 1.0.0 } } }
snapshots:
  pack@1.0.0: { optionalDependencies: { '@pack/linux-x64': 1.0.0, '@pack/darwin-arm64': 1.0.0 } }
  '@pack/linux-x64@1.0.0': {}
  '@pack/darwin-arm64@1.0.0': {}
`;
const needs22 = { version: "7.0.0", engines: { node: ">=22" } };
const addon = (binary, more = {}) => ({
  ...project({ db: "1.0.0" }),
  "node_modules/db/build/Release/db.node": binary,
  ...more,
});
const builtOn18 = { "node_modules/db/build/config.gypi": '{ "node_module_version": 108 }' };
const legacy = { scripts: { build: "NODE_OPTIONS=--openssl-legacy-provider node build.js" } };

const withPeer = (range, more = {}) => ({
  ...project({ chart: { version: "1.0.0", peerDependencies: { view: range } }, view: "19.0.0" }),
  ...manifest({ dependencies: { chart: "1", view: "19" }, ...more }),
});

const compilers = { make: "GNU Make 4.3", "c++": "c++ (GCC) 13.2.0", python3: "Python 3.12.3", npm: null };
const gypProject = (version) => ({
  "binding.gyp": "{}",
  "/usr/bin/npm": { link: "/usr/lib/npm/bin/npm-cli.js" },
  "/usr/lib/npm/bin/npm-cli.js": { prints: "9.6.7" },
  "/usr/lib/npm/node_modules/node-gyp/package.json": json({ version }),
});

export const dependencies = [
  { name: "this platform's binary is there", files: project({ ...onLinux, ...onMac }, onLinux) },
  {
    name: "only another's is",
    files: project({ ...onLinux, ...onMac }, onMac),
    ...raising("BLOCKED node/modules-for-other-platform", "@pack/darwin-arm64", "npm ci"),
  },
  {
    name: "only another's is locked",
    files: project(onMac, { pack: bundler }),
    ...raising("BLOCKED node/lockfile-lacks-platform", "@pack/linux-x64"),
  },
  {
    name: "and only a linter needs it",
    files: project({ "eslint-plugin-pack": bundler, "@pack/darwin-arm64": "1.0.0" }, { "eslint-plugin-pack": bundler }),
    ...raising("WARN node/lockfile-lacks-platform", "the linter fails"),
  },
  {
    name: "a required package for another system",
    files: project({ watch: { version: "1.0.0", os: ["darwin"] } }),
    ...raising("BLOCKED node/unsupported-platform", "watch"),
  },
  {
    name: "none is installed",
    files: project({ ...onLinux, ...onMac }, { pack: bundler }),
    ...raising("WARN node/modules-for-other-platform", "@pack/linux-x64"),
  },
  {
    name: "pnpm skipped this platform's",
    tools: { pnpm: "10.1.0" },
    files: {
      ...manifest({ dependencies: { pack: "1" } }),
      ...modules({ pack: bundler }),
      "pnpm-lock.yaml": pnpmLock,
      "node_modules/.pnpm/lock.yaml": pnpmLock,
      "node_modules/.modules.yaml": json({ skipped: ["@pack/linux-x64@1.0.0"] }),
    },
    ...raising("BLOCKED node/modules-for-other-platform", "@pack/darwin-arm64", "rm -rf node_modules && pnpm install"),
  },
  { name: "an addon for this Node", files: addon("\x7fELF node_register_module_v115\0") },
  {
    name: "an addon for another",
    files: addon("\x7fELF node_register_module_v108\0"),
    ...raising("BLOCKED node/addon-for-other-node", "Node 18", "npm rebuild"),
  },
  {
    name: "one that only its build settings date",
    files: addon("\x7fELF", builtOn18),
    ...raising("BLOCKED node/addon-for-other-node"),
  },
  { name: "Node-API suits every Node", files: addon("\x7fELF napi_create_function", builtOn18) },
  {
    name: "an addon from Windows",
    files: addon("MZ napi_create_function"),
    ...raising("BLOCKED node/modules-for-other-platform", "Windows"),
  },

  {
    name: "a package that ships a binary for every system",
    files: addon("MZ napi_", { "node_modules/db/build/Release/linux.node": "\x7fELF napi_" }),
  },
  {
    name: "node-sass keeps its binary in a folder named for the ABI",
    files: { ...project({ "node-sass": "9.0.0" }), "node_modules/node-sass/vendor/linux-x64-108/binding.node": "" },
    ...raising("BLOCKED node/addon-for-other-node", "Node 18"),
  },

  {
    name: "only Yarn's record dates an addon",
    tools: { yarn: "1.22.22" },
    files: addon("\x7fELF", {
      "package-lock.json": null,
      "yarn.lock": `${YARN_1_LOCK}db@*:\n  version "1.0.0"\n`,
      "node_modules/.yarn-integrity": json({ systemParams: "linux-x64-108" }),
    }),
    ...raising("WARN node/addon-for-other-node", "installed for Node 18"),
  },
  {
    name: "another platform's binary, with no lockfile",
    files: { ...manifest({ dependencies: { pack: "1" } }), ...modules(onMac) },
    ...raising("BLOCKED node/modules-for-other-platform", "@pack/darwin-arm64"),
  },
  {
    name: "a setting leaves the binary out",
    files: { ...project({ ...onLinux, ...onMac }, { pack: bundler }), "~/.npmrc": "omit=optional\n" },
    ...raising("WARN node/optional-dependencies-omitted", "pack", "npm install --include=optional"),
  },

  { name: "a peer in range", files: withPeer("^18 || ^19") },
  {
    name: "a peer out of range, installed by force",
    files: withPeer("^17"),
    ...raising("WARN node/peer-conflict", "view ^17"),
  },
  { name: "which the project's .npmrc allows", files: { ...withPeer("^17"), ".npmrc": "legacy-peer-deps=true\n" } },
  { name: "or an override may settle", files: withPeer("^17", { overrides: { view: "$view" } }) },

  {
    name: "a dependency's engines",
    files: project({ vite: needs22 }),
    ...raising("WARN node/version-mismatch", "vite 7.0.0 asks for >=22"),
  },
  {
    name: "an optional one's do not count",
    files: project({ a: { version: "1.0.0", optionalDependencies: { b: "7" } }, b: needs22 }),
  },
  {
    name: "Yarn 1 refuses over them",
    tools: { yarn: "1.22.22" },
    files: {
      ...manifest({ dependencies: { vite: "7" } }),
      "yarn.lock": `${YARN_1_LOCK}vite@7:\n  version "7.0.0"\n`,
      ...modules({ vite: needs22 }),
    },
    ...raising("BLOCKED node/version-mismatch"),
  },
  {
    name: "webpack 4 on OpenSSL 3",
    files: project({ webpack: "4.46.0" }),
    ...raising("BLOCKED node/too-new-for-dependency", "webpack 4.46.0"),
  },
  { name: "webpack 3 hashes with MD5", files: project({ webpack: "3.12.0" }) },
  { name: "webpack 4.47 has its own MD4", files: project({ webpack: "4.47.0" }) },
  { name: "the legacy provider cures it", files: project({ webpack: "4.46.0" }, undefined, legacy) },
  {
    name: "and is an error on Node 16",
    tools: { node: "v16.20.2", npm: "8.19.4" },
    files: manifest(legacy),
    ...raising("BLOCKED node/version-mismatch", "17 or later"),
  },
  {
    name: "webpack 4 below a framework",
    files: project({ "@vue/cli-service": { version: "4.5.0", dependencies: { webpack: "4" } }, webpack: "4.46.0" }),
    ...raising("BLOCKED node/too-new-for-dependency"),
  },
  {
    name: "webpack 4 below anything else",
    files: project({ other: { version: "1.0.0", dependencies: { webpack: "4" } }, webpack: "4.46.0" }),
  },
  {
    name: "node-sass, before any install",
    args: ["check"],
    files: manifest({ devDependencies: { "node-sass": "^4.9.0" } }),
    ...raising("BLOCKED node/too-new-for-dependency", "<15"),
  },

  {
    name: "a file: dependency that is gone",
    args: ["check"],
    files: manifest({ dependencies: { kit: "file:../kit" } }),
    ...raising("BLOCKED node/file-missing", "../kit"),
  },
  {
    name: "one that is there",
    args: ["check"],
    files: { ...manifest({ dependencies: { kit: "file:kit.tgz" } }), "kit.tgz": "" },
  },
  {
    name: "a patch that is gone",
    tools: { pnpm: "10.6.0" },
    files: { "pnpm-workspace.yaml": "patchedDependencies:\n  pad: patches/pad.patch\n" },
    ...raising("BLOCKED node/file-missing", "patches/pad.patch"),
  },

  {
    name: "binding.gyp needs make",
    tools: { ...compilers, make: null },
    files: gypProject("10.0.1"),
    ...raising("BLOCKED tool/missing", "binding.gyp"),
  },
  {
    name: "a Python that is named and gone is passed over",
    tools: { ...compilers, python3: null },
    env: { PYTHON: "/opt/old/python" },
    files: gypProject("10.0.1"),
    ...raising("BLOCKED tool/missing", "python"),
  },
  {
    name: "node-gyp 9 needs distutils",
    tools: compilers,
    files: gypProject("9.3.1"),
    ...raising("BLOCKED node/gyp-needs-distutils", "3.12.3"),
  },
  {
    name: "which setuptools supplies",
    tools: compilers,
    files: { ...gypProject("9.3.1"), "/usr/lib/python3/dist-packages/setuptools/": "" },
  },
];
