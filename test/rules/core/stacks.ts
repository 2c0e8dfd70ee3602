import assert from "node:assert/strict";
import { json } from "../../support/memory-host.ts";

const julia = (version, files) => ({
  path: ["/opt/julia/bin"],
  files: {
    "/opt/julia/bin/julia": { prints: "" },
    "/opt/julia/include/julia/julia_version.h": `#define JULIA_VERSION_STRING "${version}"\n`,
    ...files,
  },
});
const JULIA_APP = {
  "Project.toml": '[deps]\nJSON = "682c06a0"\nDates = "ade2ca70"\n',
  "Manifest.toml": '[[deps.Dates]]\nuuid = "ade2ca70"\n\n[[deps.JSON]]\ndeps = ["Dates"]\ngit-tree-sha1 = "31e9"\n',
};
const zon = (version) => `.{\n    // .minimum_zig_version = "9.0.0",\n    .minimum_zig_version = "${version}",\n}\n`;
const BAZEL = { "MODULE.bazel": "", ".bazelversion": "7.4.1\n" };
const WRAPPER = { "/usr/bin/bazel": { prints: "", text: "#!/bin/sh\n# Unlike bazelisk, this downloads nothing.\n" } };

export const stackScenarios = [
  {
    name: "a build that cannot be read",
    files: { "shard.yml": "name: app\n" },
    raises: ["UNKNOWN project/unsupported-build"],
    also({ unchecked, summary, judged }) {
      assert.deepEqual(unchecked, [{ what: "shard.yml", why: "devrepro cannot read Crystal builds." }]);
      assert.deepEqual(
        [summary, judged],
        ["devrepro cannot tell whether app builds here, since it cannot read shard.yml.", true],
      );
    },
  },
  {
    name: "a build that cannot be read is the main one beside its assets",
    files: { "gleam.toml": "", "assets/package.json": json({ scripts: { build: "esbuild" } }) },
    also: ({ project }) => assert.deepEqual(project.ecosystems, ["gleam"]),
    raises: ["UNKNOWN project/unsupported-build"],
    tools: { node: "v22.4.0", npm: "10.8.1" },
  },
  {
    name: "a Makefile that compiles, with nothing else to go by",
    tools: { make: "GNU Make 4.3", f77: "" },
    files: { Makefile: "a: a.f90\n\t$(FC) a.f90\n" },
    raises: ["UNKNOWN project/unsupported-build"],
  },
  {
    name: "an Automake project whose configure.ac is generated",
    files: { "Makefile.am": "SUBDIRS = src\n", "configure.ac.in": "AC_INIT([a], [@VERSION@])\n" },
    raises: ["UNKNOWN project/unsupported-build"],
  },
  { name: "a marker's name on another program's file", files: { "rules.pro": "-keep class a\n", "WORKSPACE/": "" } },
  {
    name: "a stack's tool is missing",
    files: { "build.zig": "" },
    raises: ["BLOCKED tool/missing"],
    mentions: ["zig", "build.zig"],
  },
  {
    name: "a version that a pattern finds",
    tools: { zig: "0.13.0" },
    files: { "build.zig": "", "build.zig.zon": zon("0.14.0-dev.1+a") },
    raises: ["WARN tool/version-mismatch"],
    declares: ["zig 0.14.0-dev.1 build.zig.zon"],
    mentions: ['"line":3'],
  },
  {
    name: "a row that leaves something out says so",
    tools: { zig: "0.15.2" },
    files: { "build.zig": "", "build.zig.zon": zon("0.14.0"), ".zigversion": "master\n" },
    passes: ["tool/requirement-met"],
    also: ({ summary }) => assert.equal(summary, "No problem was found in app, but 1 thing was not checked."),
  },
  {
    name: "a version under a key, in the stack's own grammar",
    ...julia("1.6.7", { "Project.toml": '[compat]\njulia = "1.10"\n' }),
    raises: ["WARN tool/version-mismatch"],
    mentions: ["1.6.7", "1.10"],
  },
  {
    name: "a bare version is a caret to Julia",
    ...julia("1.12.5", { "Project.toml": '[compat]\njulia = "0.7, 1.6"\n' }),
  },
  {
    name: "a stack's dependencies are not installed",
    ...julia("1.12.5", JULIA_APP),
    raises: ["INFO deps/not-installed"],
    fix: 'julia --project -e "import Pkg; Pkg.instantiate()"',
  },
  {
    name: "a stack's dependencies are in the home folder",
    ...julia("1.12.5", { ...JULIA_APP, "~/.julia/packages/JSON/a/": "" }),
  },
  {
    name: "a stack's dependencies are where a variable says",
    ...julia("1.12.5", { ...JULIA_APP, "/depot/packages/JSON/a/": "" }),
    env: { JULIA_DEPOT_PATH: "/other:/depot:" },
  },
  {
    name: "a pin that a wrapper has no copy for",
    files: { ...BAZEL, ...WRAPPER },
    raises: ["UNKNOWN tool/version-unknown"],
    mentions: ["7.4.1"],
  },
  {
    name: "the pinned copy lies beside the wrapper",
    files: { ...BAZEL, ...WRAPPER, "/usr/bin/bazel-7.4.1-linux-x86_64": { prints: "" } },
  },
  {
    name: "a variable overrides the pin",
    files: { ...BAZEL, ...WRAPPER, "/usr/bin/bazel-8.0.0": { prints: "" } },
    env: { USE_BAZEL_VERSION: "8.0.0" },
  },
  { name: "a launcher downloads the pin", tools: { bazelisk: "" }, files: BAZEL },
  {
    name: "a launcher that is saved under the tool's name",
    files: { ...BAZEL, "/usr/bin/bazel": { prints: "", text: "\u007fELF github.com/bazelbuild/bazelisk" } },
  },
];
