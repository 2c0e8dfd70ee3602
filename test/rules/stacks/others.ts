import { json } from "../../support/memory-host.ts";
import { COMPILERS, MISMATCH, PROGRAM, UNMET } from "./support.ts";

const JULIAUP = {
  path: ["~/.juliaup/bin"],
  files: {
    "~/.juliaup/bin/juliaup": PROGRAM,
    "~/.juliaup/bin/julialauncher": PROGRAM,
    "~/.juliaup/bin/julia": { link: "~/.juliaup/bin/julialauncher" },
    "~/.julia/juliaup/julia-1.6.7/bin/julia": PROGRAM,
    "~/.julia/juliaup/julia-1.11.5/bin/julia": PROGRAM,
    "~/.julia/juliaup/juliaup.json": json({
      Default: "1.6",
      InstalledVersions: { "1.6.7+0.x64": { Path: "./julia-1.6.7" }, "1.11.5+0.x64": { Path: "./julia-1.11.5" } },
      InstalledChannels: { 1.6: { Version: "1.6.7+0.x64" }, release: { Version: "1.11.5+0.x64" } },
    }),
    "Project.toml": '[compat]\njulia = "1.10"\n',
  },
};
const tools = (version) => ({ "Package.swift": `// swift-tools-version: ${version}\n` });
const swift = (version, files) => ({
  "/usr/bin/swift": PROGRAM,
  "/usr/lib/swift/linux/Swift.swiftmodule/x86_64-unknown-linux-gnu.swiftinterface": `// a\n// swift-compiler-version: Swift version ${version} (swift)\n`,
  ...files,
});
const SWIFTLY = {
  ...tools("6.0"),
  "/usr/bin/swift": { link: "~/.local/share/swiftly/bin/swiftly" },
  "~/.local/share/swiftly/bin/swiftly": PROGRAM,
  "~/.local/share/swiftly/config.json": json({ inUse: "6.1.0" }),
  "~/.local/share/swiftly/toolchains/6.1.0/usr/bin/swift": PROGRAM,
};
const sbt = (java, version, build = "") => ({
  tools: { sbt: "", java: `openjdk version "${java}"` },
  files: { "build.sbt": build, "project/build.properties": `sbt.version=${version}\n` },
});
const STATIC = { "build.zig": "const lib = b.addStaticLibrary(.{});\n" };

export const others = [
  { name: "juliaup's default is too old", ...JULIAUP, raises: [UNMET], fix: "juliaup override set release" },
  ...[
    ["refuses to resolve a project that excludes it", {}, MISMATCH],
    ["installs that project from its manifest", { "Manifest.toml": "" }, UNMET],
  ].map(([what, manifest, raised]) => ({
    name: `Julia 1.11 ${what}`,
    ...JULIAUP,
    env: { JULIAUP_CHANNEL: "release" },
    files: { ...JULIAUP.files, "Project.toml": '[compat]\njulia = "~1.6"\n', ...manifest },
    raises: [raised],
  })),
  {
    name: "a variable chooses juliaup's channel",
    ...JULIAUP,
    env: { JULIAUP_CHANNEL: "release" },
    versions: { julia: "1.11.5" },
  },
  {
    name: "juliaup lacks that channel",
    ...JULIAUP,
    env: { JULIAUP_CHANNEL: "1.12" },
    raises: ["BLOCKED tool/pin-not-installed"],
    fix: "juliaup add 1.12",
  },
  {
    name: "a manifest of another Julia",
    ...JULIAUP,
    files: { ...JULIAUP.files, "Project.toml": "[deps]\n", "Manifest.toml": 'julia_version = "1.10.4"\n' },
    raises: [UNMET],
  },
  { name: "Swift is older than the manifest", files: swift("5.10.1", tools("6.0")), raises: [MISMATCH] },
  {
    name: "an older Swift has a manifest of its own",
    files: swift("5.10.1", { ...tools("6.0"), "Package@swift-5.9.swift": "// swift-tools-version:5.9\n" }),
  },
  {
    name: "every manifest is for a later Swift",
    files: swift("6.0.3", { ...tools("6.1"), "Package@swift-6.2.swift": "// swift-tools-version:6.2\n" }),
    raises: [MISMATCH],
    mentions: ["asks for 6.1"],
  },
  {
    name: "a tools version with capitals and tabs",
    files: swift("6.0.3", { "Package.swift": "\n  //\tSwift-Tools-Version:\t6.1\n" }),
    raises: [MISMATCH],
  },
  ...[
    ["from before tools versions", "", [MISMATCH]],
    ["for Swift 3", "// swift-tools-version:3.1\n", [MISMATCH]],
    ["for Swift 4", "// swift-tools-version:4.0\n", []],
  ].map(([what, first, raises]) => ({
    name: `a manifest ${what}`,
    files: swift("6.0.3", { "Package.swift": `${first}import PackageDescription\n` }),
    raises,
  })),
  ...[
    ["in a later format", json({ version: 3 }), [MISMATCH]],
    ["in a format that it reads", json({ version: 2 }), []],
    ["with a merge conflict", "{\n<<<<<<< HEAD\n}", ["BLOCKED project/unreadable"]],
  ].map(([what, text, raises]) => ({
    name: `Swift 5.9 and a Package.resolved ${what}`,
    files: swift("5.9.2", { ...tools("5.9"), "Package.resolved": text }),
    raises,
  })),
  ...[
    ["that a failed download left out", ".build/checkouts/", ["INFO deps/not-installed"]],
    ["that is checked out", ".build/checkouts/a/", []],
  ].map(([what, folder, raises]) => ({
    name: `a Swift dependency ${what}`,
    tools: { git: "git version 2.47.3" },
    files: swift("6.0.3", { "Package.swift": '.package(\n  url: "../a.git",\n  from: "1.0.0")', [folder]: "" }),
    raises,
  })),
  {
    name: "a system library of two pkg-config modules",
    tools: { "pkg-config": "1.8.1" },
    files: swift("6.0.3", {
      "Package.swift": '.systemLibrary(name: "C", pkgConfig: "zlib libpng")',
      "/usr/lib/pkgconfig/zlib.pc": "Name: zlib\nDescription: z\nVersion: 1.3\n",
    }),
    raises: ["WARN system/library-missing"],
    mentions: ["libpng"],
  },
  { name: "swiftly's toolchain in use", files: SWIFTLY, versions: { swift: "6.1.0" } },
  {
    name: "swiftly lacks the pinned one",
    files: { ...SWIFTLY, ".swift-version": "6.2\n" },
    raises: ["BLOCKED tool/pin-not-installed"],
    fix: "swiftly install 6.2",
  },
  {
    name: "the JDK is too new for sbt",
    ...sbt("21.0.4", "1.8.2"),
    raises: ["WARN java/version-mismatch"],
    mentions: ["sbt 1.8.2", "<21"],
  },
  {
    name: "the JDK is too new for Scala",
    ...sbt("21.0.4", "1.10.1", 'ThisBuild / scalaVersion := "2.13.8"'),
    raises: ["WARN java/version-mismatch"],
    mentions: ["Scala 2.13.8"],
  },
  { name: "sbt, Scala and the JDK agree", ...sbt("21.0.4", "1.10.1", 'scalaVersion := "3.3.4"') },
  {
    name: "build.zig calls what this Zig has lost",
    tools: { zig: "0.15.2" },
    files: STATIC,
    raises: [UNMET],
    mentions: ["addStaticLibrary"],
  },
  ...[
    [
      "a library that build.zig always links",
      'exe.root_module.linkSystemLibrary("pam", .{});',
      ["WARN system/library-missing"],
    ],
    ["one under a condition", 'if (x) {\n        exe.linkSystemLibrary("pam");\n    }', []],
    ["one in another function", '_ = b;\n}\nfn other() void {\n    exe.linkSystemLibrary("pam");', []],
    ["the C library", 'exe.linkSystemLibrary("c");', []],
  ].map(([name, body, raises]) => ({
    name,
    tools: { ...COMPILERS, zig: "0.15.2", "pkg-config": "1.8.1" },
    files: { "build.zig": `pub fn build(b: *std.Build) void {\n    ${body}\n}\n` },
    raises,
  })),
  ...[
    [undefined, ["BLOCKED tool/missing"]],
    ["0.17.0-dev.9+abc", ["WARN tool/version-mismatch"]],
    ["0.17.0-dev.120+abc", []],
    ["0.17.0", []],
  ].map(([zig, raises]) => ({
    name: `a development build as the minimum, with Zig ${zig ?? "absent"}`,
    tools: zig && { zig },
    files: { "build.zig": "", "build.zig.zon": '.{ .minimum_zig_version = "0.17.0-dev.40+def" }' },
    raises,
    mentions: raises.map(() => "Install zig 0.17.0-dev.40 or later."),
  })),
  { name: "an older Zig still has it", tools: { zig: "0.14.1" }, files: STATIC },
  {
    name: "Bazel's C rules need a compiler",
    tools: { bazelisk: "" },
    files: { "MODULE.bazel": "", "BUILD.bazel": 'cc_binary(name = "a")\n' },
    raises: ["BLOCKED native/compiler-missing"],
  },
  {
    name: "Bazel downloads its compiler",
    tools: { bazelisk: "" },
    files: { "MODULE.bazel": 'bazel_dep(name = "toolchains_llvm")', "BUILD.bazel": 'cc_binary(name = "a")\n' },
  },
];
