import assert from "node:assert/strict";
import { describeRules, over } from "../support/scenarios.ts";
import { DEBIAN } from "./stacks/support.ts";

const install = (version, root = "/opt/go") => ({
  [`${root}/bin/go`]: { prints: `go version go${version} linux/amd64` },
  [`${root}/VERSION`]: `go${version}\n`,
  [`${root}/go.env`]: "GOTOOLCHAIN=auto\n",
});
const mod = (...lines) => `module example.test/app\n\n${lines.join("\n")}\n`;
const importing = (path) => `package main\n\nimport (\n\t"fmt"\n\t_ "${path}"\n)\n\nfunc main() { fmt.Println() }\n`;
const LIB = "require example.test/lib v1.2.0";
const SQLITE = "github.com/mattn/go-sqlite3";
const sqlite = { "go.mod": mod("go 1.22", `require ${SQLITE} v1.14.0`), "go.sum": `${SQLITE} v1.14.0 h1:a=\n` };
const cgo = 'package main\n\n/*\nconst int a = 1;\n*/\nimport "C"\n';
const local = { GOTOOLCHAIN: "local" };

const base = {
  path: ["/opt/go/bin", "/usr/bin"],
  files: { ...install("1.22.5"), "go.mod": mod("go 1.22"), "main.go": "package main\n" },
};

const versions = [
  { name: "no module line", files: { "go.mod": "go 1.22\n" }, raises: ["BLOCKED project/unreadable"] },
  {
    name: "the go line is a floor, and under local a toolchain line is ignored",
    files: { "go.mod": mod("go 1.9 // old", "toolchain go1.25.0") },
    env: local,
    declares: ["go 1.9 go.mod", "go go1.25.0 go.mod"],
  },
  {
    name: "a merge conflict",
    files: { "go.mod": mod("<<<<<<< HEAD", "go 1.21", "=======", "go 1.22", ">>>>>>> topic") },
    raises: ["BLOCKED project/unreadable"],
  },
  { name: "no go", path: ["/usr/bin"], raises: ["BLOCKED tool/missing"] },
  { name: "a newer Go is fetched", files: { "go.mod": mod("go 1.23") }, raises: ["INFO tool/will-download"] },
  {
    name: "a toolchain in the module cache needs no proxy",
    files: {
      "go.mod": mod("go 1.23", "tool example.test/x"),
      "~/go/pkg/mod/golang.org/toolchain@v0.0.1-go1.23.0.linux-amd64/": "",
    },
    env: { GOPROXY: "off" },
  },
  {
    name: "a toolchain on PATH",
    files: { "go.mod": mod("go 1.23.1") },
    tools: { "go1.23.1": "" },
    env: { GOTOOLCHAIN: "path" },
  },
  ...[local, { GOTOOLCHAIN: "path" }, { GOPROXY: "off" }, { GOSUMDB: "off" }, { GOTOOLCHAIN: "go1.22.1" }].map(
    (env) => ({
      name: `${Object.entries(env)[0].join("=")} stands in the way of a newer Go`,
      files: { "go.mod": mod("go 1.23.1") },
      env,
      raises: ["BLOCKED go/version-mismatch"],
      mentions: [Object.entries(env)[0].join("="), "1.23.1"],
    }),
  ),
  {
    name: "a distribution's default of local",
    files: { "go.mod": mod("go 1.23.1"), "/opt/go/go.env": "GOTOOLCHAIN=local\n" },
    raises: ["BLOCKED go/version-mismatch"],
    fix: "go env -w GOTOOLCHAIN=auto",
  },
  {
    name: "the environment beats the user's file",
    files: { "go.mod": mod("go 1.23.1"), "~/.config/go/env": "GOTOOLCHAIN=local\n" },
    env: { GOTOOLCHAIN: "auto" },
    raises: ["INFO tool/will-download"],
  },
  {
    name: "an early 1.21 cannot fetch a language version",
    files: { ...install("1.21.5") },
    raises: ["BLOCKED go/version-mismatch"],
    mentions: ["called go1.22,"],
  },
  { name: "Go 1.19 tries a newer two-part line", files: install("1.19.8"), raises: ["WARN go/version-mismatch"] },
  {
    name: "Go 1.19 refuses three parts",
    files: { ...install("1.19.8"), "go.mod": mod("go 1.21.0") },
    raises: ["BLOCKED go/version-mismatch"],
  },
  {
    name: "a directive that is too new",
    files: { "go.mod": mod("go 1.22", "tool (", "\texample.test/gen", ")") },
    raises: ["BLOCKED go/version-mismatch"],
    mentions: ["1.24"],
  },
  {
    name: "a pin that is not met",
    files: { ".go-version": "1.21.3\n", "go.mod": mod("go 1.21") },
    raises: ["WARN go/version-mismatch"],
  },
  { name: "a block that is left open", files: { "go.mod": mod("require (") }, raises: ["BLOCKED project/unreadable"] },
  {
    name: "a byte order mark",
    files: { "go.mod": `\ufeff${mod("go 1.22")}` },
    raises: ["BLOCKED project/wrong-encoding"],
  },
];

const settings = [
  { name: "GOROOT of the same release", files: install("1.22.5", "/opt/twin"), env: { GOROOT: "/opt/twin" } },
  {
    name: "GOROOT of another release",
    files: install("1.21.0", "/opt/old"),
    env: { GOROOT: "/opt/old" },
    raises: ["BLOCKED go/goroot-mismatch"],
    fix: "unset GOROOT",
  },
  { name: "GOROOT that is gone", env: { GOROOT: "/opt/gone" }, raises: ["BLOCKED go/goroot-mismatch"] },
  {
    name: "the race detector without cgo",
    env: { GOFLAGS: "-race", CGO_ENABLED: "0" },
    raises: ["BLOCKED go/cgo-unavailable"],
  },
  {
    name: "cgo forced on, and no compiler for the standard library",
    env: { CGO_ENABLED: "1" },
    files: { "main.go": 'package main\nimport "net/http"\n' },
    raises: ["BLOCKED go/cgo-unavailable"],
  },
  { name: "cgo left to go", files: { "main.go": 'package main\nimport "net/http"\n' } },
  {
    name: "settings that fit this machine",
    env: { GOOS: "linux", GOARCH: "amd64", GO111MODULE: "on", GOFLAGS: "-mod=vendor" },
  },
  ...[
    ["BLOCKED", { GOPATH: "go" }],
    ["BLOCKED", { GOCACHE: "off" }],
    ["BLOCKED", { GOTOOLCHAIN: "1.22" }],
    ["BLOCKED", { GOFLAGS: "-tags dev" }],
    ["BLOCKED", { GOWORK: "/gone/go.work" }],
    ["WARN", { GOPATH: "/opt/go" }],
    ["WARN", { GO111MODULE: "off" }],
    ["WARN", { GOOS: "windows", GOARCH: "arm64" }],
    ["WARN", { GOARCH: "arm64" }],
    ["BLOCKED", { GOARCH: "x86_64" }],
    ["BLOCKED", { GOOS: "Linux" }],
  ].map(([state, env]) => ({
    name: Object.entries(env).flat().join(" "),
    env,
    raises: [`${state} go/harmful-setting`],
  })),
  {
    name: "modules switched off with go env -w",
    files: { "~/.config/go/env": "GO111MODULE=off\n", "main.go": importing("example.test/app/db") },
    raises: ["BLOCKED go/harmful-setting"],
    fix: "go env -u GO111MODULE",
  },
];

const workspaces = [
  {
    name: "a workspace, seen from a member",
    files: { "go.work": "go 1.22\nuse (\n\t.\n\t./api\n)\n", "api/go.mod": mod("go 1.21", LIB) },
    cwd: "api",
    declares: ["go 1.22 go.work", "go 1.22 go.mod", "go 1.21 api/go.mod"],
  },
  {
    name: "a workspace below a member",
    files: { "go.work": "go 1.21\nuse .\n" },
    raises: ["BLOCKED go/workspace-behind"],
  },
  {
    name: "a member that is gone",
    files: { "go.work": "go 1.22\nuse .\nuse ../lib\n" },
    raises: ["BLOCKED go/module-missing"],
  },
  {
    name: "a stray go.work above",
    files: { "../go.work": "go 1.22\nuse ./other\n" },
    raises: ["BLOCKED go/not-in-workspace"],
  },
  { name: "a stray go.work that is switched off", files: { "../go.work": "go 1.22\n" }, env: { GOWORK: "off" } },
  {
    name: "a tools module outside the workspace",
    files: { "go.work": "go 1.22\nuse .\n", "tools/go.mod": mod("go 1.22") },
  },
];

const OFFLINE = {
  "go.mod": mod("go 1.22", "require example.test/Lib v1.2.0"),
  "go.sum": "example.test/Lib v1.2.0 h1:a=\n",
};
const dependencies = [
  {
    name: "no proxy and an empty cache",
    files: OFFLINE,
    env: { GOPROXY: "off" },
    raises: ["BLOCKED go/harmful-setting"],
  },
  {
    name: "no proxy and a full cache",
    files: { ...OFFLINE, "~/go/pkg/mod/example.test/!lib@v1.2.0/": "" },
    env: { GOPROXY: "off" },
  },
  {
    name: "a replacement that is not there",
    files: { "go.mod": mod("go 1.22", LIB, "replace example.test/lib => ../lib") },
    raises: ["BLOCKED go/module-missing"],
    mentions: ["../lib"],
  },
  {
    name: "a replacement that nothing requires",
    files: { "go.mod": mod("go 1.22", "replace example.test/lib => ../lib") },
  },
  {
    name: "the sum of a replacing module counts",
    files: {
      "go.mod": mod("go 1.22", LIB, "replace example.test/lib => example.test/fork v1.3.0"),
      "go.sum": "example.test/fork v1.3.0/go.mod h1:a=\r\n",
    },
  },
  {
    name: "no sum for an imported module",
    files: { "go.mod": mod("go 1.22", LIB), "main.go": importing("example.test/lib/sub") },
    raises: ["BLOCKED deps/lockfile-behind"],
    fix: "go mod tidy",
  },
  {
    name: "the sum of another version",
    files: { "go.mod": mod("go 1.22", LIB), "go.sum": "example.test/lib v1.1.0 h1:a=\n" },
    raises: ["WARN deps/lockfile-behind"],
  },
  {
    name: "a vendor folder in step",
    files: { "go.mod": mod("go 1.22", LIB), "vendor/modules.txt": "# example.test/lib v1.2.0\n## explicit; go 1.20\n" },
  },
  {
    name: "a vendor folder behind",
    files: { "go.mod": mod("go 1.22", LIB), "vendor/modules.txt": "# example.test/lib v1.1.0\n## explicit\n" },
    raises: ["BLOCKED go/vendor-inconsistent"],
    mentions: ["is v1.1.0, not v1.2.0"],
  },
  {
    name: "-mod=vendor with no vendor folder",
    files: { "go.mod": mod("go 1.22", LIB) },
    env: { GOFLAGS: "-mod=vendor" },
    raises: ["BLOCKED go/harmful-setting"],
  },
  { name: "cgo with a compiler", files: { "c.go": cgo }, tools: { gcc: "gcc (GCC) 12.2.0" } },
  {
    name: "cgo with none",
    files: { "db/c.go": cgo },
    raises: ["BLOCKED go/cgo-unavailable"],
    mentions: ["db/c.go", "gcc"],
  },
  { name: "cgo with a fallback in Go", files: { "c.go": cgo, "pure.go": "//go:build !cgo\n\npackage main\n" } },
  { name: "cgo for other builds", files: { "c_darwin.go": cgo, "tagged.go": `//go:build gpu\n\n${cgo}` } },
  {
    name: "a module that needs cgo, with cgo off",
    files: { ...sqlite, "main.go": importing(SQLITE) },
    tools: { gcc: "gcc (GCC) 12.2.0" },
    env: { CGO_ENABLED: "0" },
    raises: ["BLOCKED go/cgo-unavailable"],
    fix: "unset CGO_ENABLED",
  },
  {
    name: "one that only tests import",
    files: { ...sqlite, "a_test.go": importing(SQLITE) },
    raises: ["WARN go/cgo-unavailable"],
  },
];

const GCC = { gcc: "gcc (GCC) 12.2.0" };
const withC = (preamble, constraint = "") => `${constraint}\n\npackage z\n\n/*\n${preamble}\n*/\nimport "C"\n`;
const PCAP = "#include <stdlib.h>\n#include <sys/types.h>\n#include <pcap.h>";
const ZLIB_PC = { "/usr/lib/pkgconfig/zlib.pc": "Name: zlib\nDescription: z\nVersion: 1.2.13\n" };
const NO_LIBRARY = ["BLOCKED system/library-missing"];
const isUnchecked = (name) => (result) =>
  assert.deepEqual(
    result.unchecked.map(({ what }) => what),
    [name],
  );
const requiring = (path, version, rest = "") => ({
  "go.mod": mod("go 1.22", `require ${path} ${version}${rest}`),
  "go.sum": `${path} ${version} h1:a=\n`,
});
const GOPACKET = "github.com/google/gopacket";

const libraries = over({ tools: GCC, files: { "main.go": importing("example.test/app/z") } }, [
  {
    name: "a header of a preamble",
    files: { "z/z.go": withC(PCAP) },
    raises: NO_LIBRARY,
    mentions: ["pcap", '"line":8'],
  },
  { name: "a header that is installed", files: { "z/z.go": withC(PCAP), "/usr/include/pcap.h": "" } },
  { name: "a header beside the source", files: { "z/z.go": withC(PCAP), "z/pcap.h": "" } },
  {
    name: "a header in the project's folder",
    files: { "z/z.go": withC("#cgo CFLAGS: -I${SRCDIR}/c\n#include <pcap.h>"), "z/c/pcap.h": "" },
  },
  {
    name: "a header that the project may build first",
    files: { "z/z.go": withC(`#cgo CFLAGS: -Ibuild\n${PCAP}`) },
    also: isUnchecked("pcap.h"),
  },
  { name: "a header behind an #if", files: { "z/z.go": withC("#ifdef _WIN32\n#include <pcap.h>\n#endif") } },
  { name: "a comment that is no preamble", files: { "z/z.go": 'package z\n// #include <pcap.h>\n\nimport "C"\n' } },
  {
    name: "a preamble of line comments, saved on Windows",
    files: { "z/z.go": '\ufeffpackage z\r\n\r\nimport (\r\n\t// #include <pcap.h>\r\n\t"C"\r\n)\r\n' },
    raises: NO_LIBRARY,
  },
  ...[
    ["z_linux.go", "", true],
    ["z_linux_amd64.go", "", true],
    ["windows.go", "", true],
    ["z_linux_arm64.go", "", false],
    ["z_windows_amd64.go", "", false],
    ["z_test.go", "", false],
    ["z.go", "//go:build (darwin || unix) && !nopcap && cgo", true],
    ["z.go", "//go:build !(linux && amd64) || go1.23", false],
    ["z.go", "// +build darwin linux,!arm", true],
    ["z.go", "// +build linux\n// +build gpu", false],
  ].map(([name, constraint, isBuilt]) => ({
    name: `${name} ${constraint.replace("\n", " ")} is ${isBuilt ? "built" : "left out"}`,
    files: { [`z/${name}`]: withC(PCAP, constraint) },
    raises: isBuilt ? NO_LIBRARY : [],
  })),
  {
    name: "a tag from GOFLAGS",
    files: { "z/z.go": withC(PCAP, "//go:build gpu") },
    env: { GOFLAGS: "-tags=a,gpu" },
    raises: NO_LIBRARY,
  },
  {
    name: "a tag that a script may give",
    files: { "z/z.go": withC(PCAP, "//go:build !nopcap"), "build.sh": "go build -tags nopcap\n" },
    also: isUnchecked("pcap.h"),
  },
  {
    name: "a package that no program imports",
    files: { "main.go": "package main\n", "z/z.go": withC(PCAP) },
    raises: ["WARN system/library-missing"],
  },
  {
    name: "a file far down in a large module",
    files: {
      ...Object.fromEntries(Array.from({ length: 450 }, (_, at) => [`a${at}/a.go`, "package a\n"])),
      "z/z.go": withC(PCAP),
    },
    raises: NO_LIBRARY,
  },
  ...[
    ["with none", "#cgo pkg-config: zlib", {}, ["BLOCKED tool/missing"]],
    ["for this system", "#cgo linux freebsd pkg-config: --static zlib", {}, ["BLOCKED tool/missing"]],
    ["for another system", "#cgo darwin linux,arm pkg-config: zlib", {}, []],
    ["with a stand-in", "#cgo pkg-config: zlib", { env: { PKG_CONFIG: "/opt/pc" } }, []],
    ["with one", "#cgo pkg-config: zlib\n#include <z/z.h>", { tools: { "pkg-config": "1.8.1" } }, []],
  ].map(([name, preamble, world, raises]) => ({
    name: `cgo asks pkg-config, ${name}`,
    files: { "z/z.go": withC(preamble), ...ZLIB_PC },
    ...world,
    raises,
  })),
  {
    name: "cc is not gcc",
    files: { "z/z.go": withC("") },
    tools: { gcc: null, cc: "clang version 18.1.3" },
    raises: ["BLOCKED go/cgo-unavailable"],
  },
  {
    name: "one run names Go, the compiler and the library",
    path: ["/usr/bin"],
    tools: { gcc: null },
    files: { "z/z.go": withC(PCAP) },
    raises: ["BLOCKED tool/missing", "BLOCKED go/cgo-unavailable", ...NO_LIBRARY],
  },
  {
    name: "a package that needs a library",
    files: { ...requiring(GOPACKET, "v1.1.19"), "main.go": importing(`${GOPACKET}/pcap`) },
    raises: NO_LIBRARY,
    mentions: ["gopacket/pcap"],
  },
  {
    name: "another package of its module",
    files: { ...requiring(GOPACKET, "v1.1.19"), "main.go": importing(GOPACKET) },
  },
  { name: "an indirect module", files: requiring(GOPACKET, "v1.1.19", " // indirect"), also: isUnchecked("pcap.h") },
  ...[
    [{}, NO_LIBRARY],
    [{ GOFLAGS: "-tags=containers_image_openpgp" }, []],
  ].map(([env, raises]) => ({
    name: `a module with a major version, under ${JSON.stringify(env)}`,
    files: {
      ...requiring("github.com/containers/image/v5", "v5.30.0"),
      "main.go": importing("github.com/containers/image/v5/signature"),
    },
    env,
    raises,
  })),
]);

const QUIC = "github.com/quic-go/quic-go";
const STRINGER = { "pill.go": "package main\n\nfunc f() {}\n\n//go:generate stringer -type=Pill\n" };
const pairsAndGenerators = [
  ...[
    ["v0.33.0", ["BLOCKED go/module-too-old"]],
    ["v0.42.0", []],
  ].map(([version, raises]) => ({
    name: `quic-go ${version}`,
    files: { ...requiring(QUIC, version), "main.go": importing(QUIC) },
    raises,
  })),
  {
    name: "a package that this Go's library lacks",
    files: { ...install("1.19.8"), "go.mod": mod("go 1.19"), "main.go": importing("slices") },
    raises: ["BLOCKED go/version-mismatch"],
    mentions: ["imports slices", "1.21"],
  },
  {
    name: "an install whose go.env names no toolchain",
    files: { "go.mod": mod("go 1.23.1"), "/opt/go/go.env": "GOPROXY=direct\n" },
    raises: ["BLOCKED go/version-mismatch"],
    fix: "go env -w GOTOOLCHAIN=auto",
  },
  {
    name: "a toolchain line that names no release",
    files: { "go.mod": mod("go 1.22", "toolchain go1.23") },
    raises: ["BLOCKED go/version-mismatch"],
    mentions: ["called go1.23,"],
  },
  {
    name: "a generator whose output is committed",
    files: { ...STRINGER, "pill_string.go": "package main\n" },
    raises: ["INFO tool/missing"],
  },
  {
    name: "a generator that go install put off PATH",
    files: { ...STRINGER, "pill_string.go": "package main\n", "~/go/bin/stringer": { prints: "" } },
    raises: ["INFO tool/missing"],
    mentions: ["export PATH=", "go/bin"],
  },
  {
    name: "a generator in a folder that was chosen with go env -w",
    files: {
      ...STRINGER,
      "pill_string.go": "package main\n",
      "~/.config/go/env": "GOBIN=/opt/gobin\n",
      "/opt/gobin/stringer": { prints: "" },
    },
    raises: ["INFO tool/missing"],
    mentions: ["Put /opt/gobin on PATH."],
  },
  {
    name: "a generator that was never run",
    files: STRINGER,
    raises: ["WARN go/not-generated", "WARN tool/missing"],
    also: ({ plan }) =>
      assert.match(plan.map(({ command }) => command).join("\n"), /go install \S+stringer@latest.*\ngo generate/),
  },
  {
    name: "any tool that go install put off PATH",
    files: { ".devrepro.toml": '[required_tools]\ngolangci-lint = "*"\n', "~/go/bin/golangci-lint": { prints: "" } },
    args: ["check"],
    raises: ["BLOCKED tool/missing"],
    mentions: ["go install put it in ~/go/bin", "export PATH="],
  },
  { name: "a generator that go builds itself", files: { "gen.go": "package main\n//go:generate go run ./gen\n" } },
];

const IMAGE = "github.com/containers/image/v5";
const LIKELY = ["WARN system/library-missing"];
const tagsAndForks = over({ tools: { ...GCC, make: "GNU Make 4.3" } }, [
  ...[
    ["always gives", "TAGS := net\nFLAGS = -tags $(TAGS)\napp:\n\tgo build $(FLAGS)\n", LIKELY],
    ["gives to another target", "app:\n\tgo build\nfull:\n\tgo build -tags net\n", []],
    ["gives under a condition", "ifdef FULL\nTAGS = net\nendif\napp:\n\tgo build -tags $(TAGS)\n", []],
  ].map(([name, Makefile, raises]) => ({
    name: `a tag that the Makefile ${name}`,
    files: { "main.go": importing("example.test/app/z"), "z/z.go": withC(PCAP, "//go:build net"), Makefile },
    raises,
  })),
  ...[
    ["another target", "app:\n\tgo build\nstatic:\n\tgo build -tags containers_image_openpgp\n", LIKELY],
    ["the default goal", "app:\n\tgo build -tags containers_image_openpgp\n", []],
  ].map(([name, Makefile, raises]) => ({
    name: `a tag that does without a library, in ${name}`,
    files: { ...requiring(IMAGE, "v5.30.0"), "main.go": importing(`${IMAGE}/signature`), Makefile },
    raises,
  })),
  ...[
    ["example.test/gopacket", LIKELY],
    ["example.test/purepacket", []],
  ].map(([other, raises]) => ({
    name: `a module that ${other} replaces`,
    files: {
      "go.mod": mod("go 1.22", `require ${GOPACKET} v1.1.19`, `replace ${GOPACKET} => ${other} v1.0.0`),
      "go.sum": `${other} v1.0.0 h1:a=\n`,
      "main.go": importing(`${GOPACKET}/pcap`),
    },
    raises,
  })),
]);

const embedding = (patterns, constraint = "") =>
  `${constraint}\n\npackage main\n\nimport "embed"\n\n//go:embed ${patterns}\nvar files embed.FS\n`;
const NOT_EMBEDDED = ["WARN go/embed-missing"];
const embeds = [
  ...["web/dist", "all:web/dist/*", 'main.go "web/dist"'].map((patterns) => ({
    name: `go:embed ${patterns} with nothing there`,
    files: { "files.go": embedding(patterns) },
    raises: NOT_EMBEDDED,
    mentions: ["files to embed at web/dist,"],
  })),
  { name: "embedded files that are there", files: { "files.go": embedding("*.go web/*/*.js"), "web/a/b.js": "" } },
  ...[
    ["web/dist", NOT_EMBEDDED],
    ["all:web/dist", []],
    ["web/dist/*", []],
  ].map(([pattern, raises]) => ({
    name: `go:embed ${pattern} with only a hidden file`,
    files: { "files.go": embedding(pattern), "web/dist/.gitkeep": "" },
    raises,
  })),
  { name: "files that only a release embeds", files: { "files.go": embedding("web/dist", "//go:build release") } },
  {
    name: "an embedded front end is built after its install",
    tools: { node: "v22.11.0", npm: "10.9.0" },
    files: {
      "files.go": embedding("web/dist"),
      "web/package.json": JSON.stringify({ scripts: { build: "node build.js" }, dependencies: { preact: "10" } }),
    },
    raises: [...NOT_EMBEDDED, "INFO deps/not-installed"],
    also: ({ plan }) =>
      assert.deepEqual(
        plan.map(({ command }) => command),
        ["cd web && npm install && cd -", "cd web && npm run build && cd -"],
      ),
  },
  {
    name: "a file beside package.json is not the front end",
    tools: { node: "v22.11.0", npm: "10.9.0" },
    files: { "files.go": embedding("key.pem"), "package.json": JSON.stringify({ scripts: { build: "node b.js" } }) },
    raises: NOT_EMBEDDED,
    also: ({ plan }) => assert.ok(plan.every(({ command }) => command === undefined)),
  },
  {
    name: "embedded files that only a development build does without",
    tools: { make: "GNU Make 4.3" },
    files: {
      Makefile: "app:\n\tgo build\nquick:\n\tgo build -tags dev\n",
      "serve.go": `//go:build !dev\n\n${importing("example.test/app/site")}`,
      "site/files.go": embedding("dist").replace("package main", "package site"),
    },
    raises: NOT_EMBEDDED,
  },
  {
    name: "Task is not Debian's package with a command of that name",
    files: { ...DEBIAN, "Taskfile.yml": "tasks:\n  build:\n    cmds: [go build]\n" },
    raises: ["INFO tool/missing"],
    mentions: ["taskfile.dev"],
  },
  {
    name: "a generator that npx starts",
    files: { "gen.go": "package main\n//go:generate npx sass a.scss\n" },
    raises: ["INFO tool/missing"],
    mentions: ["npm is not on PATH, but go generate runs npx"],
  },
];

describeRules(
  "go",
  over(base, [
    ...versions,
    ...settings,
    ...workspaces,
    ...dependencies,
    ...libraries,
    ...pairsAndGenerators,
    ...tagsAndForks,
    ...embeds,
  ]),
);
