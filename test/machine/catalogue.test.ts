import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { CATALOGUE, carrierOf, commandsOf, toolName } from "../../src/machine/catalogue.ts";
import { DISK_READERS } from "../../src/machine/disk-versions/index.ts";

const FIELDS = {
  entry: [
    "commands",
    "aliases",
    "folders",
    "shipsWith",
    "disk",
    "probe",
    "neverStarted",
    "packages",
    "components",
    "owners",
    "lines",
  ],
  probe: ["args", "pattern", "env", "refusal", "takesLast"],
  source: ["from", "name", "marker", "path", "pattern", "bytes", "holds", "shape"],
  packages: "apt dnf apk pacman zypper brew winget scoop choco conda asdf npm pipx gem".split(" "),
};
const NEEDED_BY_READER = {
  constant: ["marker", "pattern"],
  "go-linker-flag": ["name", "marker", "pattern"],
  "go-variable": ["name", "marker", "bytes", "pattern"],
  file: ["pattern"],
  listing: ["path", "pattern"],
  twin: ["pattern"],
  npm: ["name"],
  gem: ["name"],
  "python-package": ["name"],
};

const unknownKeys = (record, known) => Object.keys(record ?? {}).filter((key) => !known.includes(key));
const groupCount = (pattern) => new RegExp(`${pattern}|`).exec("").length - 1;

/** Why a pattern could take more than linear time, by its form alone. */
function slowness(pattern) {
  const form = pattern.replace(/\\.|\[(?:\\.|[^\]])*\]/g, (atom) => (atom === "\\." ? "_" : "x"));
  if (/\((?!\?:_)[^()]*[*+][^()]*\)[*+]/.test(form)) return "a repeat of a repeat, with no dot to part them";
  if (/^\(?(?:\?:)?[x.][*+]/.test(form)) return "it opens with a repeat and is not anchored";
  if (/[x.][*+]\(?[x.][*+][^)]/.test(form)) return "two repeats in a row";
  return undefined;
}

describe("the tool catalogue", () => {
  it("holds every entry of every file in rules/tools, each once", () => {
    const names = readdirSync("rules/tools").flatMap((file) =>
      Object.keys(JSON.parse(readFileSync(`rules/tools/${file}`, "utf8"))),
    );
    assert.deepEqual(names.sort(), [...CATALOGUE.keys()].sort());
  });

  it("has no unknown field", () => {
    for (const [name, entry] of CATALOGUE) {
      const unknown = [
        unknownKeys(entry, FIELDS.entry),
        unknownKeys(entry.probe, FIELDS.probe),
        unknownKeys(entry.packages, FIELDS.packages),
        ...(entry.disk ?? []).map((source) => unknownKeys(source, FIELDS.source)),
      ];
      assert.deepEqual(unknown.flat(), [], name);
    }
  });

  it("gives each tool a probe or the reason for having none, never both", () => {
    for (const [name, { probe, neverStarted }] of CATALOGUE) {
      assert.notEqual(Boolean(probe), Boolean(neverStarted), name);
      if (probe) assert.equal(groupCount(probe.pattern), 1, name);
    }
  });

  it("names only readers that exist, with what they need, and uses them all", () => {
    const used = new Set();
    for (const [name, { disk = [] }] of CATALOGUE) {
      for (const source of disk) {
        used.add(source.from);
        for (const field of NEEDED_BY_READER[source.from] ?? []) assert.ok(source[field], `${name}: ${field}`);
        if (source.pattern) assert.ok(groupCount(source.pattern) > 0, name);
      }
    }
    assert.deepEqual([...used].sort(), [...DISK_READERS.keys()].sort());
  });

  it("has only patterns that run in linear time", () => {
    for (const bad of ["^(a+)+$", "\\d+ x", "^v\\d+\\S*x"]) assert.ok(slowness(bad), bad);
    for (const [name, { probe, disk = [] }] of CATALOGUE) {
      const patterns = [probe?.pattern, probe?.refusal, ...disk.flatMap(({ pattern, shape }) => [pattern, shape])];
      for (const pattern of patterns.filter(Boolean)) assert.equal(slowness(pattern), undefined, `${name}: ${pattern}`);
    }
  });

  it("leads each command and alias to its own tool", () => {
    for (const [name, { aliases = [] }] of CATALOGUE) {
      assert.equal(name, name.toLowerCase());
      for (const word of [name, ...commandsOf(name), ...aliases]) assert.equal(toolName(word), name, word);
      assert.equal(carrierOf(carrierOf(name)), carrierOf(name));
      assert.ok(CATALOGUE.has(carrierOf(name)), name);
    }
  });

  it("knows tools by the labels that envinfo gives them", () => {
    const labels = `Node,Yarn,npm,pnpm,bun,Deno,Watchman,Apt,Cargo,CocoaPods,Composer,Gradle,Homebrew,Maven,pip2,pip3,
      RubyGems,Yum,7z,Bazel,CMake,Make,GCC,Git,Git LFS,Clang,Ninja,Mercurial,Subversion,FFmpeg,Curl,OpenSSL,ccache,
      Calibre,Clash Meta,Docker,Docker Compose,Parallels,Podman,VirtualBox,VMware Fusion,Bash,Go,Elixir,Erlang,Java,Perl,
      PHP,Protoc,Python,Python3,R,Ruby,Rust,Scala,Zig,MongoDB,MySQL,PostgreSQL,SQLite`.split(/,\s*/);
    assert.deepEqual(
      labels.filter((label) => !CATALOGUE.has(toolName(label.toLowerCase()))),
      [],
    );
  });
});
