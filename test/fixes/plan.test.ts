import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { install, installComponent, run, setVariable } from "../../src/report/fix.ts";
import { inFolder, sh } from "../../src/report/shell.ts";
import { libraryBy } from "../../src/report/subject.ts";
import { overlay, PROGRAM } from "../support/memory-host.ts";
import { aptList, DEBIAN, DEBIAN_13, LISTS, linux, onDebian, planOf, stepsOf, tool, UBUNTU } from "./machines.ts";

const APT = "apt-get install -y";
const PIPX = [`${APT} pipx`, 'export PATH="$HOME/.local/bin:$PATH"'];
const C = install({ kind: "compiler", language: "c" });

function describePlans(title, cases) {
  describe(title, () => {
    for (const [name, world, fixes, expected] of cases)
      it(name, () => assert.deepEqual(stepsOf(world, ...fixes), expected));
  });
}

it("merges tools, compilers and libraries into one command, between the settings and the project's own install", () => {
  const fixes = [run(sh`make deps`), "yacc", C, install(libraryBy("header", "zlib.h")), "bison", setVariable("A", "b")];
  const plan = planOf(DEBIAN, ...fixes);
  assert.deepEqual(
    plan.map(({ command }) => command),
    ["export A=b", `${APT} bison build-essential zlib1g-dev`, "make deps"],
  );
  assert.deepEqual(plan[1], {
    ...plan[1],
    hint: "Install 3 system packages.",
    mends: ["yacc", "other", "zlib.h", "bison"],
  });
});

const listing = (world, versions) => overlay(world, { files: { [`${LISTS}/added_Packages`]: aptList(versions) } });
const IMAP = ["php", installComponent("php", "imap")];
const RUSTUP = [`${APT} rustup`, "rustup default stable"];

describePlans("each release gets the packages that it has", [
  ["Docker's client apart", DEBIAN_13, ["docker"], [`${APT} docker-buildx docker-cli docker.io`]],
  ["Docker in one piece", DEBIAN, ["docker"], [`${APT} docker.io`]],
  ["Compose 2 under the old name", DEBIAN_13, ["docker-compose"], [`${APT} docker-compose`]],
  [
    "never Compose 1",
    listing(DEBIAN, { "docker-compose": "1.29.2-3" }),
    ["docker-compose"],
    ["Install docker-compose from docs.docker.com/compose/install."],
  ],
  ["new tools", DEBIAN_13, ["swift>=5.9", "kubectl", "kind", "kustomize"], [`${APT} kind kubectl kustomize swiftlang`]],
  ["no Swift yet", DEBIAN, ["swift"], ["Install swift from swift.org/install."]],
  ["a later Rust", DEBIAN_13, ["rust>=1.88"], [`${APT} cargo-web rustc-web`]],
  ["the earlier Rust", DEBIAN_13, ["rust@1.85"], [`${APT} cargo rustc`]],
  ["gold apart from binutils", DEBIAN_13, ["ld.gold"], [`${APT} binutils-gold`]],
  ["a program that is still there", DEBIAN, ["jq", "wkhtmltopdf"], [`${APT} jq wkhtmltopdf`]],
  [
    "a program that was dropped",
    DEBIAN_13,
    ["jq", "wkhtmltopdf"],
    [`${APT} jq`, "Install wkhtmltopdf. To find its package, run: apt-cache search wkhtmltopdf"],
  ],
  ["a component that is still there", DEBIAN, IMAP, [`${APT} php-cli php-imap`]],
  [
    "a component that was dropped",
    DEBIAN_13,
    IMAP,
    [`${APT} php-cli`, "Build imap for php from its source, once php is there. We know of no php-imap for Debian 13."],
  ],
  [
    "that component from an added source",
    listing(DEBIAN_13, { "php-imap": "2:8.4" }),
    IMAP,
    [`${APT} php-cli php-imap`],
  ],
]);

describePlans("apt refuses rustup together with rustc", [
  ["so Rust comes through it", DEBIAN_13, ["rust>=1.74", "cargo", "rustup"], RUSTUP],
  [
    "also a pinned one that apt has",
    DEBIAN_13,
    ["rust@1.85", "rustup"],
    [`${APT} rustup`, "rustup toolchain install 1.85 && rustup override set 1.85"],
  ],
  ["the Rust that it removes comes back", overlay(DEBIAN_13, { tools: { rustc: "" } }), ["rustup"], RUSTUP],
  ["there is none to remove", DEBIAN_13, ["rustup"], [`${APT} rustup`]],
  [
    "but not where it has no rustup",
    DEBIAN,
    ["rust>=1.74", "rustup"],
    [`${APT} cargo-web rustc-web`, "Install rustup from rustup.rs."],
  ],
]);

describePlans("a distribution's package is offered only if it will do", [
  ["any version", DEBIAN, [{ ...tool("node@26"), ranges: [] }, "npm"], [`${APT} nodejs npm`]],
  ["a floor that it meets", DEBIAN, ["go>=1.18"], [`${APT} golang-go`]],
  [
    "too old",
    DEBIAN,
    ["go>=1.22"],
    ["Install go 1.22 or later from go.dev/dl. Debian 12 has 1.19.8, which will not do."],
  ],
  [
    "cargo's floor is rust's",
    DEBIAN,
    ["rust", "cargo>=1.90"],
    ["Install rust 1.90 or later from rustup.rs. Debian 12 has 1.85.0, which will not do."],
  ],
  [
    "a package of one release line",
    UBUNTU,
    ["go>=1.23"],
    [`${APT} golang-1.23-go`, 'export PATH=/usr/lib/go-1.23/bin:"$PATH"'],
  ],
  [
    "rustup, where the release has it",
    UBUNTU,
    ["rust@1.90"],
    [`${APT} rustup`, "rustup toolchain install 1.90 && rustup override set 1.90"],
  ],
  ["a package that this release lacks", DEBIAN, ["just"], ["Install just from just.systems."]],
  [
    "a derivative, by its codename",
    linux("apt-get", "ID=linuxmint;ID_LIKE=ubuntu;VERSION_ID=22;UBUNTU_CODENAME=noble"),
    ["dotnet@8"],
    [`apt-get update && ${APT} dotnet-sdk-8.0`],
  ],
  [
    "a derivative, by its number",
    linux("dnf", 'ID=rocky;ID_LIKE="rhel fedora";VERSION_ID=9.4'),
    ["python>=3.11"],
    ["dnf install -y python3.11", "python3.11 -m venv .venv && . .venv/bin/activate"],
  ],
  [
    "a rolling release",
    linux("pacman", "ID=manjaro;ID_LIKE=arch"),
    ["go>=1.22"],
    ["pacman -Syu --noconfirm && pacman -S --needed --noconfirm go"],
  ],
  [
    "an old copy from elsewhere would hide it",
    onDebian({ path: ["/usr/local/bin", "/usr/bin"], files: { "/usr/local/bin/go": PROGRAM } }),
    ["go>=1.18"],
    ["Install go 1.18 or later from go.dev/dl."],
  ],
  [
    "a command that only Debian's index names",
    onDebian({ files: { [`${LISTS}/x_Packages`]: aptList({ "mupdf-tools": "1.21.1" }) } }),
    ["mutool"],
    ["apt-get install -y mupdf-tools"],
  ],
  [
    "a library that is too old",
    onDebian({ files: { [`${LISTS}/x_Packages`]: aptList({ "libssl-dev": "3.0.15-1" }) } }),
    [install(libraryBy("pkg-config", "openssl", ">=3.2"))],
    ["Install openssl >=3.2 from its source. Debian 12 has 3.0.15, which will not do."],
  ],
]);

describePlans("steps by hand", [
  [
    "a runtime comes before what runs on it",
    DEBIAN,
    ["elixir@1.19", "erlang@28"],
    [
      "Install erlang 28 from erlang.org/downloads. Debian 12 has 25.2.3, which will not do.",
      "Install elixir 1.19 from elixir-lang.org/install.html. Debian 12 has 1.14.0, which will not do.",
    ],
  ],
  [
    "a new runtime has its components from the start",
    DEBIAN,
    ["php@8.5", installComponent("php", "intl")],
    [
      "Install php 8.5 from php.net/downloads. Debian 12 has 8.2.32, which will not do.",
      "Make sure that the new php has intl.",
    ],
  ],
]);

it("takes no newest release in place of one below a ceiling", () => {
  const below = (range) => stepsOf(DEBIAN, { ...tool("python"), ranges: [{ grammar: "pep440", range }] }).at(-1);
  assert.match(below("<3.6"), /^Install python \(<3\.6\) from python\.org/);
  assert.match(below(">=3.12"), /^uv python install 3 /);
});

describe("the package lists on disk", () => {
  const list = aptList({ "golang-go": "2:1.25~1", "default-jdk": "2:1.21-76" });
  const unknownRelease = (name, content) =>
    linux("apt-get", "ID=debian;VERSION_CODENAME=sid", { [`${LISTS}/${name}`]: content });
  const stored = Buffer.from(list);
  const size = Buffer.alloc(4);
  size.writeUInt32LE(stored.length + 2 ** 31);
  const lz4 = Buffer.concat([Buffer.from("04224d18404000", "hex"), size, stored, Buffer.alloc(4)]);

  for (const [name, content] of [
    ["a_Packages", list],
    ["a_Packages.gz", gzipSync(list)],
    ["a_Packages.lz4", lz4],
  ]) {
    it(`${name} tells the versions of a release that is not in the table`, () => {
      assert.deepEqual(stepsOf(unknownRelease(name, content), "go@1.25", "java@21"), [`${APT} default-jdk golang-go`]);
      assert.match(stepsOf(unknownRelease(name, content), "go>=1.26")[0], /has 1\.25, which will not do/);
    });
  }

  for (const [name, content] of [
    ["a_Packages.xz", Buffer.from("fd377a585a00", "hex")],
    ["a_Packages.lz4", lz4.subarray(0, 30)],
  ]) {
    it(`${name} cannot be read, and the step says so`, () => {
      assert.match(planOf(unknownRelease(name, content), "go>=1.22")[0].hint, /cannot tell which go apt has/);
    });
  }

  it("a short list that has the package spares the release's long one", () => {
    const long = aptList({ "php8.3-cli": "8.9.0" }).padEnd(3_000_000);
    const files = { [`${LISTS}/main_Packages`]: long, [`${LISTS}/x_Packages`]: aptList({ "php8.3-cli": "8.3.9" }) };
    assert.equal(planOf(onDebian({ files }), "php>=8.3")[0].hint, "Install php 8.3.9.");
  });

  it("an added source counts, and backports do not", () => {
    const having = (name) => onDebian({ files: { [`${LISTS}/${name}`]: aptList({ nodejs: "22.9.0-1nodesource1" }) } });
    assert.deepEqual(stepsOf(having("nodesource_Packages"), "node@22", "npm"), [`${APT} nodejs`]);
    assert.match(
      stepsOf(having("bookworm-backports_main_Packages"), "node@22")[0],
      /^Install node 22 from nodejs\.org/,
    );
  });
});

describePlans("what one step brings counts as present", [
  [
    "npm for a check's own command",
    DEBIAN,
    [run(sh`npm install -g corepack`, "toolchains")],
    [`${APT} nodejs npm`, "npm install -g corepack"],
  ],
  [
    "npm for pnpm, in a release that runs on that Node",
    DEBIAN,
    ["pnpm"],
    [`${APT} nodejs npm`, "npm install -g pnpm@10"],
  ],
  [
    "a manager's Node brings npm",
    onDebian({ files: { "~/.nvm/nvm.sh": "" } }),
    ["pnpm@9", "npm", "node@22"],
    ["nvm install 22", "npm install -g pnpm@9"],
  ],
  [
    "the Node of nodejs.org brings npm",
    DEBIAN,
    ["node@22", "npm"],
    ["Install node 22 from nodejs.org/en/download. Debian 12 has 18.20.4, which will not do."],
  ],
  [
    "Corepack does not outlast the Node that it came with",
    onDebian({ tools: { node: "v20.1.0", npm: "10.1.0", corepack: "0.34.0" }, files: { "~/.nvm/nvm.sh": "" } }),
    [run(sh`corepack enable pnpm`, "tools"), "node@26"],
    ["nvm install 26", "npm install -g corepack", "corepack enable pnpm"],
  ],
  [
    "it is used as it is where Node stays",
    onDebian({ tools: { node: "v20.1.0", npm: "10.1.0", corepack: "0.34.0" } }),
    [run(sh`corepack enable pnpm`, "tools")],
    ["corepack enable pnpm"],
  ],
  ["Yarn 1", DEBIAN, ["yarn"], [`${APT} nodejs npm`, "npm install -g yarn"]],
  ["Yarn 4", DEBIAN, ["yarn@4.5.0"], [`${APT} nodejs npm`, "npm install -g corepack@0.33", "corepack enable yarn"]],
  ["pipx for Poetry", DEBIAN, ["poetry"], [...PIPX, "pipx install --force poetry"]],
  [
    "uv's Python has its venv and headers",
    DEBIAN,
    ["python@3.13", installComponent("python", "venv"), "pip"],
    [
      ...PIPX,
      "pipx install --force uv",
      'uv python install 3.13 && export PATH="$(dirname "$(uv python find --system 3.13)"):$PATH"',
    ],
  ],
  [
    "Ruby and Bundler",
    DEBIAN,
    ["bundler", installComponent("ruby", "headers")],
    [`${APT} ruby-bundler ruby-dev ruby-full`],
  ],
]);

describePlans("the components of a tool", [
  [
    "of one that is to come",
    DEBIAN,
    ["php", "composer", installComponent("php", "dom"), installComponent("php", "json")],
    [`${APT} composer php-cli php-xml`],
  ],
  [
    "of the installed version",
    onDebian({ tools: { python3: "" } }),
    [installComponent("python", "venv", "3.11.2")],
    [`${APT} python3.11-venv`],
  ],
  [
    "of the release line that is to come",
    onDebian({ files: { [`${LISTS}/sury_Packages`]: aptList({ "php8.3-cli": "8.3.9-1" }) } }),
    ["php>=8.3", installComponent("php", "intl", "8.2.1")],
    [`${APT} php8.3-cli php8.3-intl`],
  ],
  [
    "of a copy that is not the distribution's",
    onDebian({ path: ["/opt/bin", "/usr/bin"], files: { "/opt/bin/php": PROGRAM } }),
    [installComponent("php", "intl")],
    ["Add intl for php, in the way that this php was installed."],
  ],
  [
    "several of those are one step",
    onDebian({ path: ["/opt/bin", "/usr/bin"], files: { "/opt/bin/php": PROGRAM } }),
    ["intl", "gd", "zip"].map((name) => installComponent("php", name)),
    ["Add intl, gd and zip for php, in the way that this php was installed."],
  ],
]);

describePlans("a name that is not in our tables is searched for, and never installed", [
  ["a tool", DEBIAN, ["frob"], ["Install frob. To find its package, run: apt-cache search frob"]],
  [
    "a module",
    linux("dnf", "ID=fedora"),
    [install(libraryBy("pkg-config", "frob"))],
    ['Install frob. To find its package, run: dnf provides "*/frob.pc"'],
  ],
  [
    "an extension",
    onDebian({ tools: { php: "" } }),
    [installComponent("php", "frob")],
    ["Install php-frob. To find its package, run: apt-cache search php-frob"],
  ],
  ["a name with a shell's syntax", DEBIAN, ["a;b"], ["Install a;b."]],
]);

describePlans("the plan fits the machine", [
  [
    "Fedora's installer, though it has apt-get",
    { ...linux("dnf", "ID=fedora"), tools: { dnf: "", "apt-get": "" } },
    [C],
    ["dnf install -y gcc gcc-c++ make"],
  ],
  [
    "sudo for the distribution's npm",
    onDebian({ user: "tester", tools: { sudo: "" } }),
    ["node", "npm", run(sh`npm install -g x`, "tools")],
    [`sudo ${APT} nodejs npm`, "sudo npm install -g x"],
  ],
  [
    "no sudo for an npm with its own prefix",
    onDebian({ user: "tester", tools: { sudo: "", npm: "", node: "" }, files: { "~/.npmrc": "prefix=~/.npm-global" } }),
    ["pnpm@9"],
    ["npm install -g pnpm@9"],
  ],
  ["a check's sudo is dropped for root", DEBIAN, [run(sh`sudo sysctl a=1`)], ["sysctl a=1"]],
  ["a step in a folder comes back", DEBIAN, [run(inFolder("web", sh`npm ci`))], ["cd web && npm ci && cd -"]],
  [
    "Homebrew's keg-only formula",
    { os: "darwin", tools: { brew: "" } },
    ["pg_config", "jq"],
    ["brew install jq libpq", 'export PATH="$(brew --prefix libpq)/bin:$PATH"'],
  ],
]);

it("says to become root where there is no sudo", () => {
  assert.deepEqual(planOf(onDebian({ user: "tester" }), "jq"), [
    { command: `${APT} jq`, hint: "Install jq. Do this as root: there is no sudo here.", mends: ["jq"] },
  ]);
});

it("reads the lists of pacman and apk, which are files in a tar archive", () => {
  const pacman = {
    "/var/lib/pacman/sync/extra.db": gzipSync("go-1/desc\0\0%NAME%\ngo\n\n%BASE%\ngo\n\n%VERSION%\n2:1.25.1-1\n"),
  };
  assert.deepEqual(stepsOf(linux("pacman", "ID=arch", pacman), "go@1.25"), ["pacman -S --needed --noconfirm go"]);
  const apk = {
    "/var/cache/apk/APKINDEX.1.tar.gz": gzipSync(
      "APKINDEX\0C:x\nP:openjdk21-jdk\nV:21.0.4_p7-r0\n\nC:y\nP:openjdk25-jdk\nV:25.0.1-r0\n",
    ),
  };
  assert.deepEqual(stepsOf(linux("apk", "ID=alpine;VERSION_ID=3.99", apk), "java>=17"), ["apk add openjdk21-jdk"]);
});

describePlans("a package that only some releases have", [
  ["is in the table for this release", UBUNTU, ["docker-buildx"], [`${APT} docker-buildx`]],
  [
    "comes from a source that the user added",
    onDebian({ files: { [`${LISTS}/docker_Packages`]: aptList({ "docker-buildx-plugin": "0.20.0" }) } }),
    ["docker-buildx"],
    [`${APT} docker-buildx-plugin`],
  ],
  [
    "is not searched for in the release's own long list",
    onDebian({ files: { [`${LISTS}/main_Packages`]: aptList({ "docker-buildx": "0.20.0" }).padEnd(3_000_000) } }),
    ["docker-buildx"],
    ["Install docker-buildx from github.com/docker/buildx."],
  ],
]);

it("installs NSS for an app that loads it", () => {
  assert.deepEqual(stepsOf(DEBIAN, install(libraryBy("soname", "libnss3.so"))), [`${APT} libnss3-dev`]);
});
