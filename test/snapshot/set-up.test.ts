import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { compare, diffWith, printedBy } from "../support/colleagues.ts";
import { json, overlay } from "../support/memory-host.ts";

const brief = ({ entries }) =>
  entries.map(({ component, name, a_value, b_value, relevance }) =>
    [component, name, a_value, b_value, relevance].map(String).join(" "),
  );
const npmrc = (text) => ({ files: { "~/.npmrc": text } });
const dotenv = (text, file = ".env") => ({ files: { [file]: text } });

const C_BUILD = {
  tools: { cc: "cc (GCC) 12.2.0", ld: "GNU ld 2.40", make: "GNU Make 4.3", "pkg-config": "1.8.1" },
  files: {
    "package.json": null,
    "package-lock.json": null,
    "main.c": "int main() {}\n",
    Makefile: "app: main.c\n\t$(CC) -o $@ $< $(shell pkg-config --libs chime)\n",
  },
};
const chime = (version, folder = "/opt/chime/lib/pkgconfig") =>
  overlay(C_BUILD, {
    env: { PKG_CONFIG_PATH: folder },
    files: version ? { [`${folder}/chime.pc`]: `Name: chime\nDescription: x\nVersion: ${version}\n` } : {},
  });
const RUST = {
  tools: { cargo: "cargo 1.80.0", rustc: "rustc 1.80.0" },
  files: { "Cargo.toml": '[package]\nname = "a"\n' },
};

const postgres = (isRunning, files = {}) => ({
  files: {
    ".env": "DATABASE_URL=postgres://localhost/app\n",
    "/proc/net/tcp": `sl local_address\n${isRunning ? "0: 0100007F:1538 00000000:0000 0A 0:0 00:0 0 0 0 77 1\n" : ""}`,
    ...files,
  },
});
const INSTALLED = { "/usr/lib/postgresql/15/bin/postgres": { prints: "" } };
const server = (version) => overlay(postgres(true), { tools: { postgres: `postgres (PostgreSQL) ${version}` } });

describe("diff sees", () => {
  for (const [name, theirs, mine, expected] of [
    ["a library on one side", chime("2.1.0"), chime(null), ["library chime 2.1.0 null critical"]],
    ["a library's version", chime("2.1.0"), chime("1.4.0"), ["library chime 2.1.0 1.4.0 relevant"]],
    [
      "nothing in one library under two prefixes",
      chime("2.1.0"),
      chime("2.1.0", "/usr/local/chime/lib64/pkgconfig"),
      [],
    ],
    [
      "another search path",
      overlay(chime("2.1.0"), { env: { CMAKE_PREFIX_PATH: "/opt/qt" } }),
      chime("2.1.0"),
      ["variable CMAKE_PREFIX_PATH /opt/qt null relevant"],
    ],
    ["nothing in a search path where nothing is compiled", { env: { PKG_CONFIG_PATH: "/opt/x" } }, {}, []],
    [
      "the loader's path in any project",
      { env: { LD_LIBRARY_PATH: "/opt/x" } },
      {},
      ["variable LD_LIBRARY_PATH /opt/x null relevant"],
    ],
    ["a user's setting", npmrc("legacy-peer-deps=true\n"), {}, ["setting legacy-peer-deps true null relevant"]],
    ["nothing in a default that is written out", npmrc("legacy-peer-deps=false\nfund=false\n"), {}, []],
    ["nothing in a setting made by two means", npmrc("force=true\n"), { env: { NPM_CONFIG_FORCE: "1" } }, []],
    [
      "another registry",
      npmrc("registry=https://npm.corp.example/\n"),
      {},
      ["setting registry https://<private-host>/ null relevant"],
    ],
    [
      "cargo's settings",
      overlay(RUST, { files: { "~/.cargo/config.toml": "[net]\noffline = true\n" } }),
      RUST,
      ["setting net.offline true null relevant"],
    ],
    [
      "a setting that is a variable too, once",
      overlay(RUST, { env: { CARGO_NET_OFFLINE: "true" } }),
      RUST,
      ["variable CARGO_NET_OFFLINE true null relevant"],
    ],
    ...[
      [
        "Bundler's",
        { Gemfile: "" },
        { "~/.bundle/config": 'BUNDLE_FORCE_RUBY_PLATFORM: "true"\n' },
        "BUNDLE_FORCE_RUBY_PLATFORM true",
      ],
      [
        "Composer's",
        { "composer.json": "{}" },
        { "~/.composer/config.json": '{"config": {"secure-http": false}}' },
        "secure-http false",
      ],
      [
        "Gradle's",
        { "build.gradle": "" },
        { "~/.gradle/gradle.properties": "org.gradle.jvmargs=-Xmx8g\n" },
        "org.gradle.jvmargs -Xmx8g",
      ],
      [
        "Maven's",
        { "pom.xml": "<project/>" },
        { "~/.m2/settings.xml": "<settings><offline>true</offline></settings>" },
        "offline true",
      ],
      ["pip's", { "requirements.txt": "flask\n" }, { "~/.config/pip/pip.conf": "[install]\npre = yes\n" }, "pre yes"],
    ].map(([whose, files, own, entry]) => [
      `${whose} settings`,
      { files: { ...files, ...own }, tools: { python3: "Python 3.12.1" } },
      { files, tools: { python3: "Python 3.12.1" } },
      [`setting ${entry} null relevant`],
    ]),
    [
      "a service that runs there only",
      postgres(true),
      postgres(false, INSTALLED),
      ["service postgres running stopped critical"],
    ],
    [
      "a service that is not installed there",
      postgres(false),
      postgres(true),
      ["service postgres null running critical"],
    ],
    ["nothing in a service that runs on neither side", postgres(false), postgres(false, INSTALLED), []],
    ["a server's version", server("13.4"), server("16.2"), ["tool postgres 13.4 16.2 relevant"]],
    ["nothing in a server that runs in a container there", postgres(true), server("16.2"), []],
    ["a name in one .env", dotenv("A=1\nMAIL_HOST=x\n"), dotenv("A=2\n"), ["variable MAIL_HOST set null relevant"]],
    ["a name left empty", dotenv("MAIL_HOST=x\n"), dotenv("MAIL_HOST=\n"), ["variable MAIL_HOST set empty relevant"]],
    ["nothing in a name kept in .env.local", dotenv("MAIL_HOST=x\n"), dotenv("MAIL_HOST=y\n", ".env.local"), []],
    ["nothing in a name that my shell has", dotenv("MAIL_HOST=x\n"), { env: { MAIL_HOST: "y" } }, []],
  ]) {
    it(name, async () => assert.deepEqual(brief(await compare(theirs, mine)), expected));
  }

  it("that two private registries cannot be compared", async () => {
    const result = await compare(
      npmrc("registry=https://a.corp.example/\n"),
      npmrc("registry=https://b.corp.example/\n"),
    );
    assert.deepEqual(brief(result), []);
    assert.match(result.unseen.join(), /registry \(cannot compare redacted/);
  });

  it("a path, and offers no command with it", async () => {
    assert.equal((await compare({ env: { LD_PRELOAD: "libx.so" } }, {})).remediation_command, undefined);
  });
});

it("what an older snapshot lacks is not compared, and never absent", async () => {
  const { libraries, services, settings, env_names, ...older } = JSON.parse(await printedBy(C_BUILD, "snapshot"));
  older.variables = older.variables.filter(({ name }) => name !== "PKG_CONFIG_PATH");
  older.findings = [];
  const mine = overlay(chime("2.1.0"), dotenv("A=1\n"));
  const result = await diffWith(json(older), mine);
  assert.deepEqual(brief(result), []);
  for (const what of ["system libraries", "PKG_CONFIG_PATH", "the names in .env"])
    assert.ok(
      result.unseen.some((note) => note.startsWith(what)),
      what,
    );
});

it("the settings that an older snapshot lacks are not compared", async () => {
  const older = json({ ...JSON.parse(await printedBy({}, "snapshot")), settings: undefined });
  const result = await diffWith(older, npmrc("force=true\n"));
  assert.deepEqual(brief(result), []);
  assert.match(result.unseen.join(), /package manager settings \(not in theirs/);
});

it("a snapshot holds no login, private host or value of .env", async () => {
  const text = await printedBy(
    {
      files: {
        "~/.npmrc":
          "registry=https://sam:hunter2pass@npm.acme.example/\nproxy=acmegate:3128\n//npm.acme.example/:_authToken=tiger-lily\n",
        ".env": "GREETING=bonjour\nKEY=-----BEGIN\nq7Zk2LmX9vRt4WbN8cYp==\nplainword=\n",
      },
    },
    "snapshot",
  );
  assert.deepEqual(
    JSON.parse(text).env_names.map(({ name }) => name),
    ["GREETING", "KEY"],
  );
  assert.doesNotMatch(text, /hunter2|acme|tiger|bonjour|q7Zk/);
});
