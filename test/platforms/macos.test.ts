import assert from "node:assert/strict";
import { it } from "node:test";
import { confined } from "../../src/mcp/confinement.ts";
import { memoryHost } from "../support/memory-host.ts";
import { activeTool } from "../support/run.ts";
import { describeScenarios } from "../support/scenarios.ts";
import { machO } from "./binaries.ts";
import { NODE_APP, PYTHON_APP } from "./worlds.ts";

const STUBS = ["git", "java", "javac", "python3", "pip3", "cc", "gcc", "clang", "make", "swift"];
const TOOLS = "/Library/Developer/CommandLineTools/usr/bin";
const XCODE = "/Applications/Xcode-16.app/Contents/Developer";
const GIT = { prints: "git version 2.39.5" };
const MAC = {
  os: "darwin",
  arch: "arm64",
  path: ["/opt/kit/bin", "/usr/bin"],
  files: Object.fromEntries(STUBS.map((name) => [`/usr/bin/${name}`, { exit: 1 }])),
};
const NEEDS_GIT = { ".devrepro.toml": '[required_tools]\ngit = "*"\n' };
const MAVEN = { "/opt/kit/bin/mvn": { prints: "Apache Maven 3.9.6", text: "#!/bin/sh\nexec java -jar x\n" } };

function jdk(version, home = `/Library/Java/JavaVirtualMachines/jdk-${version}/Contents/Home`) {
  return { [`${home}/bin/java`]: { prints: "" }, [`${home}/release`]: `JAVA_VERSION="${version}"\n` };
}

describeScenarios("the stubs of macOS", MAC, [
  { name: "are no tools", starts: [], also: ({ tools }) => assert.deepEqual(tools, []) },
  {
    name: "count as missing",
    files: NEEDS_GIT,
    raises: ["BLOCKED tool/missing"],
    fix: "xcode-select --install",
    starts: [],
  },
  { name: "are no Python", files: PYTHON_APP, raises: ["BLOCKED tool/missing"], fix: null, starts: [] },
  {
    name: "stay stubs where an upgrade emptied the tools' folder",
    files: { ...NEEDS_GIT, "/Library/Developer/CommandLineTools/usr/share/": "" },
    raises: ["BLOCKED tool/missing"],
  },
  { name: "are not reached by a link", files: { "/opt/kit/bin/python": { link: "/usr/bin/python3" } }, starts: [] },
  {
    name: "hide a later copy",
    path: ["/usr/bin", "/opt/kit/bin"],
    files: { ...NEEDS_GIT, "/opt/kit/bin/git": GIT },
    raises: ["BLOCKED tool/broken"],
    fix: 'export PATH=/opt/kit/bin:"$PATH"',
  },
  {
    name: "lead to the command line tools",
    files: {
      ...NEEDS_GIT,
      [`${TOOLS}/git`]: GIT,
      [`${TOOLS}/clang`]: { prints: "Apple clang version 16.0.0" },
      [`${TOOLS}/gcc`]: { exit: 1 },
    },
    versions: { git: "2.39.5", gcc: "16.0.0" },
    starts: [`${TOOLS}/clang`, `${TOOLS}/git`],
    also: (_, { started }) => assert.equal(started[0].env.PATH, `/opt/kit/bin:${TOOLS}:/usr/bin`),
  },
  {
    name: "lead to the selected Xcode",
    files: { "/var/db/xcode_select_link": { link: XCODE }, [`${XCODE}/usr/bin/git`]: GIT, [`${TOOLS}/git`]: GIT },
    starts: [`${XCODE}/usr/bin/git`],
  },
  {
    name: "never lead into the project",
    env: { DEVELOPER_DIR: "/code/app/x" },
    files: { ...NEEDS_GIT, "x/usr/bin/git": GIT },
    starts: [],
  },
  {
    name: "lead to the newest JDK",
    files: { ...jdk("21.0.2"), ...jdk("1.8.0_402") },
    versions: { java: "21.0.2" },
    starts: [],
  },
  {
    name: "lead to JAVA_HOME",
    env: { JAVA_HOME: "/opt/jdk" },
    files: { ...jdk("21.0.2"), ...jdk("17.0.9", "/opt/jdk") },
    versions: { java: "17.0.9" },
  },
  {
    name: "are not started by a script",
    files: MAVEN,
    starts: [],
    also: (result) => assert.match(activeTool(result, "maven").detail, /java/),
  },
  {
    name: "do not keep Maven from being read on disk",
    files: { ...MAVEN, "/opt/kit/lib/maven-core-3.9.6.jar": "" },
    versions: { maven: "3.9.6" },
    starts: [],
  },
  {
    name: "are no interpreter",
    files: {
      "/opt/kit/bin/poetry": { prints: "", text: "#!/usr/bin/python3\n" },
      "/opt/kit/bin/meson": { prints: "", text: "#!/usr/bin/env python3\n" },
    },
    starts: [],
  },
  {
    name: "are told not to open their dialog, should a program start one",
    tools: { node: "v20.11.1" },
    also: (_, { started }) => assert.equal(started[0].env.DEVELOPER_DIR, "/var/empty"),
  },
]);

const WITH_NODE = { os: "darwin", arch: "arm64", tools: { node: "v20.11.1", npm: "10.8.2" }, files: NODE_APP };
const nodeFor = (arch) => ({ "/opt/kit/bin/node": { prints: "v20.11.1", text: machO(arch) } });

describeScenarios("processors and volumes of macOS", WITH_NODE, [
  { name: "Apple silicon's node on Intel", arch: "x64", files: nodeFor("arm64"), raises: ["BLOCKED tool/broken"] },
  {
    name: "Intel's go without Rosetta",
    files: { "/opt/kit/bin/go": { prints: "", text: machO("x64") } },
    raises: ["INFO tool/broken"],
    mentions: ["Rosetta"],
  },
  {
    name: "the project on PATH in another letter case",
    path: ["/CODE/App/bin", "/opt/kit/bin"],
    files: { "bin/git": GIT },
    starts: ["/opt/kit/bin/node", "/opt/kit/bin/npm"],
  },
  {
    name: "a project in /tmp, which is a link",
    cwd: "/private/var/w/app",
    path: ["/var/w/app/bin", "/opt/kit/bin"],
    files: {
      "/var": { link: "/private/var" },
      "/private/var/w/app/package.json": "{}",
      "/private/var/w/app/bin/git": GIT,
    },
    starts: ["/opt/kit/bin/node", "/opt/kit/bin/npm"],
    never: ["/var/w"],
  },
]);

it("confines by what the volume makes of letter case", () => {
  const files = { "src/": "", "/code/APP/secret/": "" };
  assert.equal(confined(memoryHost({ os: "darwin", files }), "/code/app", "/CODE/APP/SRC", "folder"), "/code/app/src");
  const heedsCase = memoryHost({ os: "darwin", ignoresCase: false, files });
  assert.throws(() => confined(heedsCase, "/code/app", "/code/APP/secret", "folder"), /outside/);
});
