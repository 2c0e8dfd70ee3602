import assert from "node:assert/strict";
import { json } from "../../support/memory-host.ts";
import { manifest, npmLock, project, raising } from "./worlds.ts";

const toolchain = { make: "GNU Make 4.3", "c++": "c++ (GCC) 13.2.0", python3: "Python 3.11.2" };
const FRESH = "INFO deps/not-installed";
const below = (name, entry) =>
  project({ top: { version: "1.0.0", dependencies: { [name]: "*" } }, [name]: entry }, null);
const addon = (fields = {}, more = {}) => ({
  ...project({ hasher: { version: "1.0.0", ...fields } }),
  "node_modules/hasher/binding.gyp": "{}",
  ...more,
});
const ownAddon = (target) => ({
  "package.json": json({ scripts: { install: "node-gyp-build" } }),
  "binding.gyp": `{\n  'targets': [{${target}}],\n}\n`,
  "/usr/bin/node-gyp-build": { prints: "" },
  "/usr/include/stdio.h": "",
});
const withNan = (version, more = {}) =>
  project(
    {
      own: { version: "1.0.0", hasInstallScript: true, dependencies: { nan: "2", ...more } },
      nan: version,
      "prebuild-install": "7.0.0",
    },
    null,
  );
const onPnpm = (version, workspace = "", fields = {}) => ({
  tools: { node: "v24.16.0", pnpm: version },
  files: { ...manifest({ dependencies: { esbuild: "0.25.0" }, ...fields }), "pnpm-workspace.yaml": workspace },
  args: ["check"],
});
const sqlite = (fields = {}) => manifest({ dependencies: { sqlite3: "5" }, ...fields });
const npm12 = { tools: { node: "v24.16.0", npm: "12.2.0" }, args: ["check"] };
const yarn = (version, lock, fields?) => ({
  tools: { yarn: version },
  files: {
    ...sqlite(fields),
    ".yarnrc.yml": "",
    "yarn.lock": `__metadata:\n  version: ${lock}\n"sqlite3@npm:5":\n  version: 5.1.7\n`,
  },
  args: ["check"],
});

export const builds = [
  {
    name: "an addon that was never built",
    files: addon(),
    ...raising("WARN node/addon-not-built", "hasher", "npm rebuild"),
  },
  { name: "one that ships its binary", files: addon({}, { "node_modules/hasher/prebuilds/linux-x64/a.node": "" }) },
  { name: "one that does without", files: addon({ scripts: { install: "node-gyp rebuild || echo slow" } }) },
  { name: "one that is never compiled", files: addon({ gypfile: false }) },
  {
    name: "npm 12 did not build it, and its name stays out of commands",
    ...npm12,
    files: addon(),
    ...raising("WARN node/build-not-approved", "hasher", null),
  },
  {
    name: "the project declines it",
    ...npm12,
    files: addon({}, manifest({ dependencies: { hasher: "*" }, allowScripts: { hasher: false } })),
  },
  {
    name: "npm 12 will not fetch a binary",
    ...npm12,
    files: sqlite(),
    ...raising("WARN node/build-not-approved", "sqlite3", "npm approve-scripts sqlite3 && npm rebuild sqlite3"),
  },
  { name: "unless it is allowed", ...npm12, files: sqlite({ allowScripts: { "sqlite3@5.1.7": true } }) },
  {
    name: "pnpm 11 fails at any script that is not listed",
    ...onPnpm("11.1.0", "onlyBuiltDependencies: [esbuild]\n"),
    ...raising("BLOCKED node/build-not-approved", "esbuild", "pnpm approve-builds esbuild"),
  },
  { name: "a script that it may not run is listed", ...onPnpm("11.1.0", "allowBuilds:\n  esbuild: false\n") },
  { name: "or it is told to go on", ...onPnpm("11.1.0", "strictDepBuilds: false\n") },
  { name: "pnpm 10 skips it, and esbuild works all the same", ...onPnpm("10.20.0") },
  {
    name: "Yarn 4.15 builds nothing by default",
    ...yarn("4.15.0", 10),
    ...raising("WARN node/build-not-approved", "sqlite3"),
  },
  { name: "but what is marked", ...yarn("4.15.0", 10, { dependenciesMeta: { sqlite3: { built: true } } }) },
  { name: "Yarn 4.13 builds all", ...yarn("4.13.0", 8) },

  {
    name: "an indirect package that is compiled needs all its tools at once",
    files: below("libpq", "1.8.0"),
    raises: [FRESH, "BLOCKED native/compiler-missing", ...Array(3).fill("BLOCKED tool/missing")],
    also: ({ findings }) =>
      assert.deepEqual(
        findings
          .filter(({ rule_id }) => rule_id === "tool/missing")
          .map(({ component }) => component)
          .sort(),
        ["make", "pg_config", "python"],
      ),
  },
  { name: "an installed one needs none", files: project({ libpq: "1.8.0" }) },
  {
    name: "nor does an optional one",
    files: project({ top: { version: "1.0.0", optionalDependencies: { libpq: "1" } }, libpq: "1.8.0" }, null),
    raises: [FRESH],
  },
  { name: "nor one with a binary", files: below("better-sqlite3", "11.0.0"), raises: [FRESH] },
  {
    name: "unless the project builds from source",
    tools: { ...toolchain, make: null },
    files: { ...below("better-sqlite3", "11.0.0"), ".npmrc": "build_from_source=true" },
    raises: [FRESH, "BLOCKED tool/missing"],
  },
  {
    name: "an old release has none for a new Node",
    tools: { ...toolchain, make: null, node: "v24.16.0" },
    files: below("better-sqlite3", "11.0.0"),
    raises: [FRESH, "WARN node/too-new-for-dependency", "WARN tool/missing"],
  },
  {
    name: "an addon with no row is likely to be compiled",
    tools: { ...toolchain, make: null },
    files: withNan("2.22.0"),
    raises: [FRESH, "WARN tool/missing"],
  },
  {
    name: "with a nan that is too old for this Node",
    tools: { ...toolchain, node: "v22.12.0" },
    files: withNan("2.17.0"),
    raises: [FRESH, "WARN node/too-new-for-dependency"],
  },
  {
    name: "nan 2.26.1 does not compile on Node 26",
    tools: { ...toolchain, node: "v26.1.0" },
    files: withNan("2.26.1"),
    raises: [FRESH, "WARN node/too-new-for-dependency"],
  },
  { name: "2.26.2 does", tools: { ...toolchain, node: "v26.1.0" }, files: withNan("2.26.2"), raises: [FRESH] },
  {
    name: "the project's own addon has no binary for node-gyp-build to find",
    tools: { ...toolchain, make: null },
    files: ownAddon(""),
    raises: ["BLOCKED tool/missing"],
  },
  {
    name: "it may have one",
    tools: { ...toolchain, make: null },
    files: { ...ownAddon(""), "prebuilds/": "" },
    raises: ["WARN tool/missing"],
  },
  {
    name: "it links to a library, through another gyp file",
    tools: toolchain,
    files: {
      ...ownAddon("'variables': {'hot%': 1}, 'dependencies': ['io.gypi:io'],"),
      "io.gypi": `# Devices\n{'conditions': [['OS=="linux" and hot==1', {'link_settings': {'libraries': ['-ludev',]}}]]}`,
    },
    raises: ["WARN system/library-missing"],
    mentions: ["udev", "io.gypi"],
  },
  {
    name: "or asks pkg-config for one",
    tools: { ...toolchain, "pkg-config": "1.8.1" },
    files: ownAddon("'libraries': ['<!@(pkg-config --libs cairo)']"),
    raises: ["WARN system/library-missing"],
    mentions: ["cairo"],
  },
  {
    name: "only on another system",
    tools: toolchain,
    files: ownAddon(`'conditions': [['OS!="linux"', {'libraries': ['-ludev']}, {}]]`),
  },
  {
    name: "or under a condition that a command decides",
    tools: toolchain,
    files: ownAddon(`'variables': {'a': '<!(node a.js)'}, 'conditions': [['a=="y"', {'libraries': ['-ludev']}]]`),
    also: ({ unchecked }) => assert.match(JSON.stringify(unchecked), /udev/),
  },
  { name: "a gyp file that cannot be read asks for nothing", tools: toolchain, files: ownAddon("'a': 'it\\'s', [") },
  { name: "or from its own folder", tools: toolchain, files: ownAddon("'libraries': ['-L../lib', '-ludev']") },
  {
    name: "unless it fetches a binary",
    tools: { node: "v22.12.0" },
    files: withNan("2.17.0", { "prebuild-install": "7" }),
    raises: [FRESH],
  },
  ...[
    ["v18.20.4", "16.1.0", ["WARN node/version-mismatch"]],
    ["v18.20.4", "15.0.0", []],
    ["v20.1.0", "16.1.0", []],
  ].map(([node, marked, raises]) => ({
    name: `yarn.lock has no engines, and a table tells whether marked ${marked} runs on Node ${node}`,
    tools: { node, yarn: "1.22.22" },
    files: {
      "package.json": json({ dependencies: { marked: "*" } }),
      "yarn.lock": `# yarn lockfile v1\n\nmarked@*:\n  version "${marked}"\n`,
    },
    raises: [FRESH, ...raises],
  })),
  {
    name: "an indirect jwa on a Node without SlowBuffer",
    tools: { node: "v26.1.0" },
    files: below("jwa", "1.4.1"),
    raises: [FRESH, "WARN node/too-new-for-dependency"],
  },
  {
    name: "with no Node, the dependencies' engines choose the one to install",
    tools: { node: null, npm: null },
    files: {
      "package.json": json({ dependencies: { kit: "7", jwa: "1" } }),
      ...npmLock({ kit: { version: "7.0.0", engines: { node: ">=22.12" } }, jwa: "1.4.1" }),
    },
    raises: [FRESH, "BLOCKED tool/missing", "BLOCKED tool/missing"],
    mentions: ["node 24"],
  },
];
