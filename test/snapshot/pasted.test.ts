import assert from "node:assert/strict";
import { describe, it } from "node:test";
import table from "../../rules/snapshot.json" with { type: "json" };
import { readSide } from "../../src/snapshot/read-side.ts";
import { diffWith, eachLine, receiving } from "../support/colleagues.ts";
import { cli } from "../support/run.ts";

/** The table has it as a pattern. */
const DEFAULT_PROXY = table.settings.go.defaults.GOPROXY.replaceAll("\\", "");
const GO_ENV = `CGO_ENABLED='1'
GOARCH='wasm'
GOFLAGS=''
GOHOSTARCH='amd64'
GOHOSTOS='linux'
GOOS='js'
GOPROXY='${DEFAULT_PROXY}'
GOTOOLCHAIN='auto'
GOVERSION='go1.21.4'`;
const JAVA = `openjdk version "1.8.0_392"
OpenJDK Runtime Environment (Temurin)(build 1.8.0_392-b08)`;
const conda = (active) => `     active environment : ${active}
            shell level : 1
          conda version : 24.1.2
    conda-build version : not installed
         python version : 3.11.7.final.0
               platform : osx-64`;

/** What each prints, and all that is to be read from it. */
const PASTES = {
  "flutter doctor -v": [
    `[✓] Flutter (Channel stable, 3.19.6, on macOS 14.4.1 23E224 darwin-arm64, locale en-GB)
    • Flutter version 3.19.6 on channel stable at /Users/someone/flutter
    • Dart version 3.3.4
    • DevTools version 2.31.1

[✓] Android toolchain - develop for Android devices (Android SDK version 34.0.0)
    • Java version OpenJDK Runtime Environment (build 17.0.10+0-17.0.10b1087.21-11572160)

[!] Xcode - develop for iOS and macOS
    ✗ CocoaPods not installed.`,
    "macOS arm64; flutter 3.19.6; dart 3.3.4; java 17.0.10; no cocoapods",
  ],
  "flutter doctor on Windows": [
    "[√] Flutter (Channel stable, 3.22.0, on Microsoft Windows [Version 10.0.22631.3593], locale de-DE)",
    "Windows; flutter 3.22.0",
  ],
  "go env": [GO_ENV, "Linux x64; go 1.21.4"],
  "go env on Windows": ["set GOARCH=amd64\nset GOOS=windows\nset GOVERSION=go1.22.1", "Windows x64; go 1.22.1"],
  "go env -json": [
    '{\n\t"GOARCH": "arm64",\n\t"GOOS": "darwin",\n\t"GOVERSION": "go1.23.0"\n}',
    "macOS arm64; go 1.23.0",
  ],
  "go version": ["go version go1.20.5 darwin/amd64", "macOS x64; go 1.20.5"],
  "pip freeze": [
    "Flask==2.3.3\n-e git+https://example.test/a#egg=a\ntyping_extensions==4.9.0",
    "flask@2.3.3; typing-extensions@4.9.0",
  ],
  "pip list": ["Package Version\n------- -------\nFlask   2.3.3\npip     24.0", "flask@2.3.3; pip@24.0"],
  "conda info": [conda("base"), "macOS x64; conda 24.1.2; python 3.11.7"],
  "conda info in another environment": [conda("lab"), "macOS x64; conda 24.1.2"],
  "conda list": [
    "# Name   Version   Build  Channel\nnumpy    1.26.4    py311h64a7726_0    conda-forge\npython   3.11.8    hab00c5b_0_cpython",
    "python 3.11.8; numpy@1.26.4",
  ],
  "npm version": [
    "{\n  shop: '1.0.0',\n  npm: '9.2.0',\n  node: '18.19.0',\n  v8: '10.2.154.26-node.28',\n}",
    "node 18.19.0; npm 9.2.0",
  ],
  "npm version --json": ['{\n  "npm": "9.2.0",\n  "node": "18.19.0",\n  "v8": "10.2"\n}', "node 18.19.0; npm 9.2.0"],
  "npm ls": ["shop@1.0.0 /shop\n├── @acme/ui@3.0.1\n└── table@2.0.0", "@acme/ui@3.0.1; table@2.0.0"],
  "rustc -vV": [
    "rustc 1.75.0 (82e1608df 2023-12-21)\nbinary: rustc\nhost: x86_64-unknown-linux-musl\nrelease: 1.75.0\nLLVM version: 17.0.6",
    "Linux x64 musl; rust 1.75.0",
  ],
  "Debian's rustc -vV": ["rustc 1.63.0\nbinary: rustc\ncommit-hash: unknown\nrelease: 1.63.0", "rust 1.63.0"],
  "dotnet --info": [
    `.NET SDK:
 Version:           8.0.204
 Workload version:  8.0.200-manifests.7d36c14f

Runtime Environment:
 OS Name:     Windows
 OS Version:  10.0.22631
 OS Platform: Windows
 RID:         win-x64

Host:
  Version:      8.0.4

.NET SDKs installed:
  6.0.421 [C:\\Program Files\\dotnet\\sdk]`,
    "Windows x64; dotnet 8.0.204; dotnet 6.0.421 inactive",
  ],
  "java -version": [JAVA, "java 1.8.0_392"],
  "java --version": ["openjdk 21.0.2 2024-01-16", "java 21.0.2"],
  "mvn -version": [
    'Apache Maven 3.9.6 (bc0240f)\nJava version: 17.0.9, vendor: Debian\nOS name: "linux", version: "6.1.0", arch: "aarch64"',
    "Linux arm64; maven 3.9.6; java 17.0.9",
  ],
  "gradle -version": [
    "Gradle 8.5\n\nJVM:          21.0.1 (Temurin)\nOS:           Mac OS X 14.2 aarch64",
    "macOS arm64; java 21.0.1",
  ],
  "brew config": [
    "HOMEBREW_VERSION: 4.2.21\nHomebrew Ruby: 3.1.4 => /opt/ruby\nClang: 15.0.0 build 1500\nGit: 2.39.3 => /usr/bin/git\nmacOS: 14.4.1-arm64",
    "macOS arm64; homebrew 4.2.21; clang 15.0.0; git 2.39.3",
  ],
  "sessionInfo() from reprex": [
    `#> R version 4.3.2 (2023-10-31 ucrt)
#> Platform: x86_64-w64-mingw32/x64 (64-bit)
#> [1] LC_COLLATE=English_Canada.1252
#> other attached packages:
#> [1] data.table_1.15.0 MASS_7.3-60
#>
#> loaded via a namespace (and not attached):
#>  [1] cli_3.6.2`,
    "Windows x64; r 4.3.2; data.table@1.15.0; MASS@7.3-60; cli@3.6.2",
  ],
  "versioninfo()": ["Julia Version 1.10.2\nPlatform Info:\n  OS: Linux (x86_64-linux-gnu)", "Linux x64; julia 1.10.2"],
  "ruby -v": ["ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [arm64-darwin21]", "macOS arm64; ruby 3.1.2"],
  "php -v": ["PHP 8.1.2-1ubuntu2.14 (cli) (built: Aug 18 2023)", "php 8.1.2"],
  "uname -a": ["Linux arm 6.5.0-21-generic #21-Ubuntu SMP x86_64 GNU/Linux", "Linux x64"],
  "commands at a prompt": [
    "me@box:~$ node -v\nv18.19.0\nPS C:\\shop> python --version\nPython 3.9.2\n% yarn -v\nzsh: command not found: yarn",
    "python 3.9.2; node 18.19.0; no yarn",
  ],
};

const AS_PASTED = [
  (text) => text,
  (text) =>
    `It fails for me.\n\n<details>\n\n\`\`\`console\n$ a-command\n${text}\n\`\`\`\n</details>\n\nSince 2.0, I think.`,
  (text) => eachLine(text, "    "),
  (text) => eachLine(text, "> "),
  (text) => eachLine(text, "> >   "),
  (text) => `${text.replaceAll("\n", "  \r\n")}\r\n`,
  (text) => eachLine(text, "2026-03-01T10:00:00.1234567Z "),
  (text) => `\`\`\`${text}\`\`\``,
];

function factsOf(text) {
  const { platform, tools, packages, absentTools } = readSide([Buffer.from(text)], "it");
  return [
    [platform.os_name, platform.arch, platform.libc].filter(Boolean).join(" "),
    ...tools.items.map(({ name, version, is_active }) => `${name} ${version}${is_active ? "" : " inactive"}`),
    ...(packages?.items ?? []).map(({ name, version }) => `${name}@${version}`),
    ...absentTools.map((name) => `no ${name}`),
  ]
    .filter(Boolean)
    .join("; ");
}

const brief = ({ entries }) => entries.map(({ name, a_value, relevance }) => `${name} ${a_value} ${relevance}`);

describe("diff reads, however it was pasted", () => {
  for (const [name, [text, facts]] of Object.entries(PASTES)) {
    it(name, () => {
      for (const paste of AS_PASTED) assert.equal(factsOf(paste(text)), facts, paste(text));
    });
  }

  it("several in one issue, and envinfo among them", () => {
    const text = `Binaries:\n  Node: 18.19.0\n\n### Go\n\`\`\`\n${GO_ENV}\n\`\`\`\n### Java\n${eachLine(JAVA, "> ")}`;
    assert.equal(factsOf(text), "Linux x64; node 18.19.0; go 1.21.4; java 1.8.0_392");
  });

  it("but not prose or a manifest", async () => {
    for (const text of ["I ran node -v\nSince 2.0 it fails.", '{"engines": {"node": "20.1.0"}}', "if (a==1) go()"])
      assert.equal((await diffWith(text)).exit_code, 4, text);
  });
});

describe("a paste", () => {
  const GO = { tools: { go: "go version go1.21.4 linux/amd64" }, files: { "go.mod": "module shop\n\ngo 1.21\n" } };

  it("is held to the project in this folder", async () => {
    const result = await diffWith(PASTES["npm version"][0]);
    assert.deepEqual([result.a.source, brief(result)[0]], ["pasted", "node 18.19.0 critical"]);
  });

  it("of two machines counts by the first, and says so", async () => {
    const result = await diffWith("Fails:\n$ node -v\nv18.19.0\nWorks:\n$ node -v\nv22.1.0\n");
    assert.deepEqual(brief(result), ["node 18.19.0 critical"]);
    assert.match(result.unseen.join(), /second version of node/);
  });

  it("of go env differs in what is not the default", async () => {
    assert.deepEqual(brief(await diffWith(GO_ENV, GO)), []);
    assert.deepEqual(brief(await diffWith(GO_ENV.replace("GOFLAGS=''", "GOFLAGS='-mod=mod'"), GO)), [
      "GOFLAGS -mod=mod relevant",
    ]);
  });

  it("shows no private proxy or login", async () => {
    const text = `${GO_ENV.replace(DEFAULT_PROXY, "https://sam:hunter2pass@go.acme.example")}\nGOPRIVATE='github.com/acme'`;
    const { stdout } = await cli(receiving(text, GO), "diff", "theirs.json");
    assert.match(stdout, /GOPROXY/);
    assert.doesNotMatch(stdout, /acme|hunter2/);
  });

  it("of packages that a scan does not list is not compared", async () => {
    const result = await diffWith("other attached packages:\n[1] cli_3.6.2");
    assert.deepEqual(brief(result), []);
    assert.match(result.unseen.join(), /r packages \(none are known on this machine/);
  });
});
