import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeRules, over, planIs } from "../support/scenarios.ts";

const MAKE = { make: "GNU Make 4.3" };
const ID = "5e".repeat(20);
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"3c".repeat(32)}\nsize 482113\n`;

/** The index that git itself writes for entries of the form "MODE STAGE PATH". */
function index(entries, version = 2) {
  const cwd = mkdtempSync(join(tmpdir(), "index-"));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const input = entries.map((entry) => entry.replace(/ (\d) /, ` ${ID} $1\t`)).join("\n");
  try {
    execFileSync("git", ["init", "--quiet"], { cwd, env });
    const args = ["-c", "core.ignorecase=false", "update-index", `--index-version=${version}`, "--index-info"];
    execFileSync("git", args, { cwd, env, input });
    return { ".git/index": readFileSync(join(cwd, ".git", "index")) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const submodule = (path, more = "") => ({
  ".gitmodules": `[submodule "a"]\n\tpath = ${path}\n${more}`,
  [`${path}/`]: "",
});
const lfs = { ".gitattributes": "*.png filter=lfs -text\n" };
const sameButForCase = index(["100644 0 src/Util.c", "100644 0 src/util.c"]);
const scm = '[project]\nname = "a"\ndynamic = ["version"]\n[tool.setuptools_scm]\n';
const crlf = { text: "#!/bin/sh\r\n", executable: true };
const base = { files: { ".git/HEAD": "ref: refs/heads/main\n", ".devrepro.toml": "" } };
const CRATE = '[package]\nname = "a"\n';
const cargo = { tools: { rustc: "rustc 1.83.0", cargo: "cargo 1.83.0", cc: "cc (GCC) 12.2.0" } };
const python = {
  tools: {
    python3: "Python 3.12.4",
    pip3: "pip 24.0 from /usr/lib/python3/dist-packages/pip (python 3.12)",
    git: "git version 2.43.0",
  },
  args: ["check"],
};

describeRules(
  "git",
  over(base, [
    {
      name: "a checkout is read without git",
      tools: { git: "git version 2.43.0" },
      args: ["check"],
      starts: [],
    },
    { name: "an empty submodule", files: submodule("lib/zip"), raises: ["WARN git/submodule-missing"] },
    {
      name: "a submodule that the build uses",
      files: { ...submodule("lib/zip"), ...index(["160000 0 lib/zip"]), Makefile: "include lib/zip/rules.mk\n" },
      raises: ["BLOCKED git/submodule-missing"],
      fix: "git submodule update --init --recursive",
    },
    {
      name: "a submodule that the build fetches",
      tools: { ...MAKE, git: "git version 2.39.5" },
      files: { ...submodule("lib/zip"), Makefile: "lib/zip/a:\n\tgit submodule update --init\n" },
      raises: ["INFO git/submodule-missing"],
    },
    ...[
      ["an optional script", { "link:zip": "npm install --no-save ./lib/zip" }, "INFO"],
      ["a script that the build calls", { build: "npm run zip", zip: "make -C lib/zip" }, "BLOCKED"],
      ["a script that the build calls by a pattern", { build: "run-s b:*", "b:zip": "make -C lib/zip" }, "BLOCKED"],
    ].map(([where, scripts, state]) => ({
      name: `a submodule that is named in ${where}`,
      tools: { node: "v22.4.0", npm: "10.8.1", "run-s": "", ...MAKE },
      files: { ...submodule("lib/zip"), "package.json": JSON.stringify({ scripts }) },
      raises: [`${state} git/submodule-missing`],
    })),
    {
      name: "a submodule that only a task of the Makefile uses",
      tools: MAKE,
      files: { ...submodule("lib/zip"), Makefile: "all:\n\ttrue\nrelease:\n\tsh lib/zip/pack.sh\n" },
      raises: ["INFO git/submodule-missing"],
    },
    {
      name: "a submodule that a Makefile uses only under a condition",
      tools: MAKE,
      files: { ...submodule("lib/zip"), Makefile: "ifdef OWN_ZIP\nOBJECTS += lib/zip/a.o\nendif\nall:\n\ttrue\n" },
      raises: ["WARN git/submodule-missing"],
    },
    {
      name: "a submodule for the documentation",
      files: submodule("docs/theme"),
      raises: ["INFO git/submodule-missing"],
    },
    {
      name: "a test library that CMake always adds",
      tools: { cmake: "cmake version 3.28.1", make: "GNU Make 4.3" },
      files: {
        ...submodule("lib/googletest"),
        "CMakeLists.txt": "project(a NONE)\nadd_subdirectory(lib/googletest)\n",
      },
      raises: ["BLOCKED native/subdirectory-missing"],
      fix: "git submodule update --init --recursive",
    },
    ...[
      ["ON", "if(BUNDLE)", "BLOCKED"],
      ["OFF", "if(BUNDLE)", "INFO"],
      ["OFF", "if(BUNDLE)\nelse()", "BLOCKED"],
      ["ON", "if(NOT BUNDLE)", "INFO"],
      ["ON", "if(NOT TARGET zip)", "BLOCKED"],
      ["ON", "if(EXISTS lib/zip/CMakeLists.txt)", "INFO"],
      ["ON", "if(BUNDLE AND APPLE)", "INFO"],
    ].map(([value, condition, state]) => ({
      name: `a submodule that CMake adds under ${JSON.stringify(condition)}, with the option ${value}`,
      tools: { cmake: "cmake version 3.28.1", make: "GNU Make 4.3" },
      files: {
        ...submodule("lib/zip"),
        "CMakeLists.txt": `project(a NONE)\noption(BUNDLE "" ${value})\n${condition}\nadd_subdirectory(lib/zip)\nendif()\n`,
      },
      raises: [state === "INFO" ? "INFO git/submodule-missing" : "BLOCKED native/subdirectory-missing"],
      fix: "git submodule update --init --recursive",
    })),
    {
      name: "a submodule that is a Cargo path is one finding",
      ...cargo,
      files: { ...submodule("lib/zip"), "Cargo.toml": `${CRATE}[dependencies]\nzip = { path = "lib/zip" }\n` },
      raises: ["BLOCKED rust/crate-missing"],
      fix: "git submodule update --init --recursive",
    },
    {
      name: "a submodule that the crate is published without",
      ...cargo,
      files: { ...submodule("assets/zip"), "Cargo.toml": `${CRATE}exclude = ["assets/*"]\n` },
      raises: ["INFO git/submodule-missing"],
    },
    {
      name: "a submodule that replaces a Go module is one finding",
      tools: { go: "go version go1.22.5 linux/amd64" },
      files: { ...submodule("lib/zip"), "go.mod": "module a\nrequire zip v1.0.0\nreplace zip => ./lib/zip\n" },
      raises: ["BLOCKED go/module-missing"],
      fix: "git submodule update --init --recursive",
    },
    { name: "a submodule that is never updated", files: submodule("lib/zip", "\tupdate = none\n") },
    { name: "a submodule that the index does not have", files: { ...submodule("lib/zip"), ...index(["100644 0 a"]) } },
    { name: "a submodule that is checked out", files: { ...submodule("lib/zip"), "lib/zip/zip.c": "" } },
    {
      name: "a submodule inside another",
      files: { ...submodule("lib"), "lib/.gitmodules": '[submodule "b"]\npath = zip\n', "lib/zip/": "" },
      raises: ["WARN git/submodule-missing"],
      mentions: ["lib/zip"],
    },
    {
      name: "LFS pointers",
      tools: { "git-lfs": "git-lfs/3.3.0" },
      files: { ...lfs, "art/a.png": POINTER },
      raises: ["WARN git/lfs-pointers"],
      fix: "git lfs install && git lfs pull",
    },
    {
      name: "LFS pointers in a clone, on a machine without git-lfs",
      tools: { "apt-get": "apt 2.6.1 (amd64)", sudo: "" },
      files: { ...lfs, ".git/HEAD": "", "art/a.png": POINTER },
      raises: ["WARN git/lfs-pointers", "WARN tool/missing"],
      also: planIs("sudo apt-get update && sudo apt-get install -y git-lfs", "git lfs install && git lfs pull"),
    },
    {
      name: "LFS pointers in the documentation",
      files: { ...lfs, "docs/a.png": POINTER },
      raises: ["INFO git/lfs-pointers"],
    },
    {
      name: "a build wrapper that is an LFS pointer",
      files: { ".gitattributes": "*.png filter=lfs\n*.jar filter=lfs\n", "gradle/wrapper/gradle-wrapper.jar": POINTER },
      raises: ["BLOCKED git/lfs-pointers", "BLOCKED tool/missing"],
      mentions: ["*.jar filter"],
    },
    { name: "LFS content, and a sample pointer", files: { ...lfs, "a.png": "PNG", "pointer.txt": POINTER } },
    ...[2, 4].map((version) => ({
      name: `a link that is a file, in an index of version ${version}`,
      files: { ...index([`100644 0 src/${"a".repeat(200)}`, "120000 0 src/lib"], version), "src/lib": "../lib" },
      raises: ["WARN git/symlinks-as-files"],
      mentions: ["src/lib"],
    })),
    { name: "a link that is a link", files: { ...index(["120000 0 lib"]), lib: { link: "a" }, a: "a" } },
    {
      name: "a merge with conflicts",
      files: { ...index(["100644 2 a.c", "100644 3 a.c"]), ".git/MERGE_HEAD": ID },
      raises: ["WARN git/unresolved-conflicts"],
      mentions: ["A merge is unfinished, with conflicts in a.c."],
    },
    {
      name: "names that differ only in case, where case is ignored",
      files: sameButForCase,
      ignoresCase: true,
      raises: ["WARN git/case-collision"],
    },
    { name: "names that differ only in case, where case counts", files: sameButForCase },
    {
      name: "an index that is cut short",
      files: { ".git/index": sameButForCase[".git/index"].subarray(0, 90) },
      ignoresCase: true,
    },
    {
      name: "a version from a shallow clone",
      ...python,
      files: { "pyproject.toml": scm, ".git/shallow": ID },
      raises: ["WARN git/version-unavailable"],
    },
    {
      name: "a version from an archive",
      ...python,
      files: { "pyproject.toml": scm, ".git/HEAD": null },
      raises: ["BLOCKED git/version-unavailable"],
    },
    {
      name: "a version in setup.py",
      ...python,
      files: { "setup.py": "setup(use_scm_version=True)\n" },
      raises: ["INFO git/version-unavailable"],
    },
    {
      name: "a dependency from git, and no git",
      ...python,
      tools: { ...python.tools, git: null },
      files: { "requirements.txt": "a @ git+https://example.test/a.git\n" },
      raises: ["BLOCKED tool/missing"],
      mentions: ["git is not on PATH"],
    },
    {
      name: "a version from a tag",
      ...python,
      files: { "pyproject.toml": scm, ".git/packed-refs": `${ID} refs/tags/v1\n` },
    },
    {
      name: "a script that make starts",
      tools: MAKE,
      files: { Makefile: "all: gen\ngen:\n\t@./gen.sh a\n", "gen.sh": crlf },
      raises: ["BLOCKED checkout/script-has-crlf"],
    },
    {
      name: "a script with no execute bit",
      tools: MAKE,
      files: { Makefile: "all:\n\tbin/gen\n", "bin/gen": "#!/bin/sh\n" },
      raises: ["BLOCKED checkout/script-not-executable"],
    },
    {
      name: "a script that the build does not start",
      tools: MAKE,
      files: { Makefile: "all:\n\tsh a.sh\nship:\n\t./a.sh\n", "a.sh": "#!/bin/sh\n" },
    },
    {
      name: "a hook with CRLF",
      files: { ".git/config": "[core]\nhooksPath = .hooks\n", ".hooks/pre-commit": crlf },
      raises: ["WARN checkout/script-has-crlf"],
    },
  ]),
);
