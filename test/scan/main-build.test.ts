import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { scanOf } from "../support/machine.ts";
import { json, memoryHost, recordLooks } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";

const APP = json({ scripts: { build: "tsc" } });
const GO = "module x\n";
const C = { "CMakeLists.txt": "project(a C)\n", "main.c": "" };
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

/** Each subproject as "ecosystem folder", a side one in brackets. */
function subprojectsOf(files, tools = []) {
  const host = memoryHost({ files, tools: Object.fromEntries(tools.map((name) => [name, ""])) });
  return scanOf(host)
    .subprojects.filter(({ ecosystem }) => ecosystem.scope !== "project")
    .map(({ ecosystem, folder, sideReason }) =>
      sideReason ? `(${ecosystem.name} ${folder.name})` : `${ecosystem.name} ${folder.name}`,
    );
}

function itFinds(cases) {
  for (const [name, files, expected, tools] of cases)
    it(name, () => assert.deepEqual(subprojectsOf(files, tools).sort(), [...expected].sort()));
}

describe("a walk finds", () => {
  itFinds([
    ["300 siblings", many(300, (n) => [`s${n}/go.mod`, GO]), Object.keys(many(300, (n) => [`go s${n}`]))],
    [
      "a web app that a C build drives, as a side project",
      {
        ...C,
        "CMakeLists.txt": "project(a C)\nadd_subdirectory(web)\n",
        "web/CMakeLists.txt": "",
        "web/package.json": APP,
      },
      ["native .", "(node web)"],
    ],
    ["an app at any depth", { "a/b/c/d/e/f/g/go.mod": GO }, ["go a/b/c/d/e/f/g"]],
    ["an app inside another", { "api/go.mod": GO, "api/mailer/go.mod": GO }, ["go api", "go api/mailer"]],
    ["deep services of a root build", { "go.mod": GO, "services/a/b/c/d/go.mod": GO }, ["go .", "go services/a/b/c/d"]],
    [
      "an app below src",
      { "a.sln": "", "src/Web/ClientApp/package.json": APP },
      ["dotnet .", "node src/Web/ClientApp"],
    ],
    ["a build in src itself", { "package.json": APP, "src/a.sln": "" }, ["node .", "dotnet src"]],
    [
      "a build in src that cannot be read, as a side project",
      { "package.json": APP, "src/wscript": "" },
      ["node .", "(waf src)"],
    ],
    [
      "a way to ship it, as a side project",
      { "server/go.mod": GO, "distribution/aws/main.tf": "" },
      ["go server", "(terraform distribution/aws)"],
    ],
    [
      "browser tests beside a build, as a side project",
      { "a.sln": "", "package.json": json({ devDependencies: { "@playwright/test": "1", "@types/node": "20" } }) },
      ["dotnet .", "(node .)"],
    ],
    [
      "a Makefile with sources in a subfolder",
      { "fw/Makefile": "", "fw/a.c": "", "fw/io/Makefile": "", "fw/io/b.c": "" },
      ["native fw"],
    ],
    [
      "nothing in what git ignores",
      {
        ".gitignore": "*.o\n/cache/\nbuild-*\n!build-tool\n",
        ...many(4, (n) => [`${["cache", "a/build-x", "a/cache", "build-tool"][n]}/go.mod`, GO]),
      },
      ["go a/cache", "go build-tool"],
    ],
    ["nothing in build output of any name", { "b/CMakeCache.txt": "", "b/x/go.mod": GO, "3rdparty/y/go.mod": GO }, []],
  ]);

  it("without listing dependencies or the depths of a source tree", () => {
    const host = memoryHost({ files: { "go.mod": GO, "node_modules/a/": "", "pkg/a/b/c/d/": "" } });
    const listed = recordLooks(host, "listKinds");
    scanOf(host);
    assert.deepEqual(
      listed.map((folder) => folder.slice("/code/app".length)),
      ["", "/pkg", "/pkg/a", "/pkg/a/b"],
    );
  });
});

describe("the main build", () => {
  const bazel = { "MODULE.bazel": 'bazel_dep(name = "rules_go")\n', "go.mod": GO };
  const flutter = "dependencies:\n  flutter:\n    sdk: flutter\n";
  itFinds([
    ["is not a package.json of metadata", { ...C, "package.json": json({ name: "a" }) }, ["native .", "(node .)"]],
    [
      "is a Makefile beside clib's package.json",
      { Makefile: "", "a.c": "", "package.json": json({ repo: "a/a", src: ["a.c"], dependencies: { "b/b": "1" } }) },
      ["native .", "(node .)"],
    ],
    ["includes a package.json that builds", { ...C, "package.json": APP }, ["native .", "node ."]],
    [
      "is not the requirements of a C project's scripts",
      { ...C, "requirements.txt": "jinja2\n", "run_tests.py": "", "tests/a.py": "" },
      ["native .", "(python .)"],
    ],
    [
      "is not a pyproject.toml of linters",
      { "Cargo.toml": "", "pyproject.toml": "[tool.ruff]\n" },
      ["rust .", "(python .)"],
    ],
    [
      "includes Python with code of its own",
      { ...C, "requirements.txt": "torch\n", "train.py": "" },
      ["native .", "python ."],
    ],
    [
      "includes Django beside its assets",
      { "package.json": APP, "requirements.txt": "django\n" },
      ["node .", "python ."],
    ],
    [
      "is not a binding below it",
      { ...C, "python/setup.py": "", "lang/java/pom.xml": "" },
      ["native .", "(python python)", "(jvm lang/java)"],
    ],
    [
      "is not a Python wrapper, where the README shows make",
      { Makefile: "", "a.c": "", "meson.build": "", "setup.py": "", "README.md": "    make\n" },
      ["native .", "(python .)"],
    ],
    ["is not a binding's manifest in its root", { ...C, "go.mod": GO, "bindings/go/a.go": "" }, ["native .", "(go .)"]],
    [
      "is not its docs site",
      { "go.mod": GO, "web/package.json": APP, "web/docusaurus.config.ts": "" },
      ["go .", "(node web)"],
    ],
    ["is not a Gemfile for its pages", { "go.mod": GO, Gemfile: 'gem "github-pages"\n' }, ["go .", "(ruby .)"]],
    ["is one build where Meson and CMake lie side by side", { ...C, "meson.build": "" }, ["native ."]],
    [
      "is not an app inside a side project",
      { "go.mod": GO, "plugin/go.mod": GO, "plugin/ui/package.json": APP },
      ["go .", "(go plugin)", "(node plugin/ui)"],
    ],
    ["is Flutter, which drives Gradle", { "pubspec.yaml": flutter, "android/build.gradle": "" }, ["flutter ."]],
    [
      "is not the mobile build of a workspace's member",
      {
        "package.json": json({ workspaces: ["apps/*"] }),
        "apps/m/package.json": APP,
        "apps/m/android/build.gradle": "",
      },
      ["node .", "(jvm apps/m/android)"],
    ],
    [
      "is Bazel where that brings Go",
      { ...bazel, "services/a/go.mod": GO },
      ["bazel .", "(go .)", "(go services/a)"],
      ["bazel", "go"],
    ],
    ["is Go where there is no Bazel", bazel, ["(bazel .)", "go ."]],
    [
      "is CMake beside other ways to build",
      { ...C, "build.zig": "", SConstruct: "" },
      ["native .", "(zig .)", "(scons .)"],
      ["cmake", "zig"],
    ],
    ["is the other way where only its tool is there", { ...C, "build.zig": "" }, ["(native .)", "zig ."], ["zig"]],
    ["is the first of two alternatives", { "Package.swift": "", "A.xcodeproj/": "" }, ["swift .", "(xcode .)"]],
    [
      "is a Makefile with sources in lib, beside Swift's",
      { Makefile: "", "lib/a.c": "", "Package.swift": "" },
      ["native .", "(swift .)"],
    ],
    [
      "includes SCons beside Python, which builds other code",
      { SConstruct: "", "setup.py": "" },
      ["python .", "scons ."],
    ],
    ["is not a Makefile that runs the apps", { Makefile: "", "api/go.mod": GO }, ["go api"]],
  ]);
});

it("judges nothing in a folder without a build, and says so", async () => {
  for (const files of [{ "notes.txt": "" }, { ".git/HEAD": "", "notes.txt": "", "docs/go.mod": GO }]) {
    const { judged, verdict, summary } = await resultOf({ files }, "doctor");
    assert.deepEqual([judged, verdict], [false, "READY"]);
    assert.match(summary, /nothing was judged\.$/);
  }
});
