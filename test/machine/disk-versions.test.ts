import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { versionOnDisk } from "../../src/machine/disk-versions/index.ts";
import { json, PROGRAM } from "../support/memory-host.ts";
import { debian, located, script } from "./installs.ts";

/** A test that the disk gives `expected` for the `tool` at `path`; null means that the tool must be asked. */
function reads(title, tool, path, world, expected) {
  it(title, () => {
    const { executable, machine } = located(path, world);
    assert.equal(versionOnDisk(tool, executable, machine)?.version ?? null, expected);
  });
}

describe("npm packages", () => {
  const yarn = (manifest) => ({ files: { "/n/yarn/package.json": json(manifest) } });
  const at = "/n/yarn/bin/yarn.js";
  reads("reads the nearest manifest", "yarn", at, yarn({ name: "yarn", version: "1.22.4" }), "1.22.4");
  reads("ignores another package's", "yarn", at, yarn({ name: "corepack", version: "0.30.0" }), null);
  for (const version of ["1.0.0; rm x", "1.0.0\nnext", "latest", "1".repeat(99), 1]) {
    reads(`refuses ${JSON.stringify(version).slice(0, 16)}`, "yarn", at, yarn({ name: "yarn", version }), null);
  }
});

describe("Python", () => {
  const header = (version) => `#define PY_MICRO_VERSION 0\n#define PY_VERSION      "${version}"\n`;
  const files = {
    "/py/bin/python3.12": PROGRAM,
    "/py/bin/python3": { link: "python3.12" },
    "/py/include/python3.12/patchlevel.h": header("3.12.7"),
    "/py/include/python3.7m/patchlevel.h": header("3.7.9"),
  };
  const venv = (version, python) => ({
    files: { ...files, "/v/pyvenv.cfg": `home = /py/bin\nversion = ${version}\n`, "/v/bin/python": python },
  });
  reads("picks the header by the real name", "python", "/py/bin/python3", { files }, "3.12.7");
  reads("knows the m of old builds", "python", "/py/bin/python3.7", { files }, "3.7.9");
  reads("does not borrow another version's header", "python", "/py/bin/python3.11", { files }, null);
  reads("follows a venv's link", "python", "/v/bin/python", venv("3.12.1", { link: "/py/bin/python3" }), "3.12.7");
  reads("believes a copy while its base agrees", "python", "/v/bin/python", venv("3.12.7", PROGRAM), "3.12.7");
  reads("doubts a copy whose base has changed", "python", "/v/bin/python", venv("3.12.1", PROGRAM), null);

  const onWindows = {
    "C:\\Py\\python312.dll": "",
    "C:\\Py\\include\\patchlevel.h": header("3.12.7"),
    "C:\\Py\\Lib\\site-packages\\pip-24.2.dist-info/": "",
    "C:\\v\\pyvenv.cfg": "home = C:\\Py\r\nversion = 3.12.1\r\n",
  };
  const windows = { os: "win32", env: { APPDATA: "C:\\Roaming" }, files: onWindows };
  reads("follows a Windows venv to its base", "python", "C:\\v\\Scripts\\python.exe", windows, "3.12.7");
  reads("finds a Windows launcher's package", "pip", "C:\\Py\\Scripts\\pip.exe", windows, "24.2");

  const site = "lib/python3.12/site-packages";
  const poetry = (more, env) => ({
    env,
    files: {
      ...files,
      "/bin/poetry": script("/py/bin/python3"),
      [`/py/${site}/poetry-1.8.4.dist-info/`]: "",
      [`/py/${site}/poetry_core-1.9.1.dist-info/`]: "",
      ...more,
    },
  });
  const ofUser = { [`~/.local/${site}/poetry-2.0.1.dist-info/`]: "" };
  const inVenv = (launcher, folder = site) => ({
    ...ofUser,
    "/bin/poetry": launcher,
    "/v/pyvenv.cfg": "",
    "/v/bin/python": { link: "/py/bin/python3" },
    [`/v/${folder}/poetry-1.7.0.dist-info/`]: "",
  });
  const direct = script("/v/bin/python");
  const throughShell = script(`/bin/sh\n'''exec' "/v/bin/python" "$0" "$@"`);
  for (const [title, world, expected] of [
    ["matches a distribution's whole name", poetry(), "1.8.4"],
    ["lets the user's packages shadow it", poetry(ofUser), "2.0.1"],
    ["stays in a venv", poetry(inVenv(direct)), "1.7.0"],
    ["sees through a shell launcher", poetry(inVenv(throughShell)), "1.7.0"],
    ["doubts a venv made for an older Python", poetry(inVenv(direct, "lib/python3.11/site-packages")), null],
    ["doubts two records", poetry({ [`/py/${site}/poetry-1.8.3.dist-info/`]: "" }), null],
    ["doubts everything under PYTHONHOME", poetry({}, { PYTHONHOME: "/elsewhere" }), null],
  ]) {
    reads(title, "poetry", "/bin/poetry", world, expected);
  }
});

describe("Java and its build tools", () => {
  for (const [release, expected] of [
    ['JAVA_RUNTIME_VERSION="21.0.5+11-LTS"\nJAVA_VERSION="21.0.5"', "21.0.5"],
    ['JAVA_RUNTIME_VERSION="23.0.1-internal-adhoc.src"\nJAVA_VERSION="23.0.1"', "23.0.1-internal"],
    ['JAVA_RUNTIME_VERSION="1.8.0_432-b06"\nJAVA_VERSION="1.8.0_432"', "1.8.0_432"],
    ['JAVA_VERSION="19"', null],
    ['IMPLEMENTOR="N/A"\nJAVA_VERSION="11.0.2"', null],
  ]) {
    reads(release.replace("\n", " "), "java", "/jdk/bin/java", { files: { "/jdk/release": release } }, expected);
  }
  const eight = { files: { "/jdk/release": 'JAVA_VERSION="1.8.0_432"' } };
  reads("leaves Java 8's jre folder", "java", "/jdk/jre/bin/java", eight, "1.8.0_432");

  const jars = (...names) => ({ files: Object.fromEntries(names.map((name) => [`/t/lib/${name}.jar`, ""])) });
  reads("reads Maven's jar", "maven", "/t/bin/mvn", jars("maven-core-3.9.9"), "3.9.9");
  reads("takes no version from Debian's", "maven", "/t/bin/mvn", jars("maven-core-3.x"), null);
  reads("reads Gradle's", "gradle", "/t/bin/gradle", jars("ant-launcher-1.10.15", "gradle-launcher-8.11"), "8.11");
});

describe("Ruby", () => {
  const ruby = (more, env) => ({
    env,
    files: {
      "/rb/bin/ruby": PROGRAM,
      "/rb/bin/gem": script("/rb/bin/ruby"),
      "/rb/bin/bundle": script("/rb/bin/ruby"),
      "/rb/lib/ruby/3.3.0/arm64-darwin23/rbconfig.rb":
        'CONFIG["MAJOR"] = "3"\n  CONFIG["MINOR"] = "3"\n  CONFIG["TEENY"] = "6"\n',
      "/rb/lib/ruby/3.3.0/rubygems.rb": 'module Gem\n  VERSION = "3.5.22"\n',
      "/rb/lib/ruby/gems/3.3.0/specifications/default/bundler-2.5.22.gemspec": "",
      "/gems/specifications/bundler-2.10.0.gemspec": "",
      "/gems/specifications/bundler-audit-9.0.0.gemspec": "",
      ...more,
    },
  });
  const updated = { "/rb/lib/ruby/site_ruby/3.3.0/rubygems.rb": 'module Gem\n  VERSION = "3.6.2"\n' };
  const ofOtherRuby = { "/rb/bin/gem": script("/usr/bin/env ruby"), "/usr/bin/ruby": PROGRAM };
  reads("gives the release and not the ABI", "ruby", "/rb/bin/ruby", ruby(), "3.3.6");
  reads("doubts a prefix with two Rubies", "ruby", "/rb/bin/ruby", ruby({ "/rb/lib/ruby/3.2.0/": "" }), null);
  reads("reads the bundled RubyGems", "gem", "/rb/bin/gem", ruby(), "3.5.22");
  reads("prefers an updated RubyGems", "gem", "/rb/bin/gem", ruby(updated), "3.6.2");
  reads("looks at the Ruby that would run the script", "gem", "/rb/bin/gem", ruby(ofOtherRuby), null);
  reads("reads the default Bundler", "bundler", "/rb/bin/bundle", ruby(), "2.5.22");
  reads("prefers a newer one", "bundler", "/rb/bin/bundle", ruby({}, { GEM_HOME: "/gems" }), "2.10.0");
  reads("doubts it under GEM_PATH", "bundler", "/rb/bin/bundle", ruby({}, { GEM_PATH: "/gems" }), null);
});

describe("files near the executable", () => {
  const manifest = (version) =>
    `[pkg.cargo]\nversion = "0.85.0 (a)"\n${"#\n".repeat(40000)}[pkg.rust]\nversion = "${version} (a)"\n`;
  const channel = "/t/lib/rustlib/multirust-channel-manifest.toml";
  const phar = (version, alias) =>
    `${" ".repeat(9000)}const VERSION = '${version}';\npublic const BRANCH_ALIAS_VERSION = '${alias}';`;
  for (const [title, tool, files, expected] of [
    ["go", "go", { "/t/VERSION": "go1.23.3\ntime 2024" }, "1.23.3"],
    ["cargo has Rust's version", "cargo", { [channel]: manifest("1.84.1") }, "1.84.1"],
    ["an old cargo may not", "cargo", { [channel]: manifest("1.56.1") }, null],
    ["php", "php", { "/t/include/php/main/php_version.h": '#define PHP_VERSION "8.3.14"' }, "8.3.14"],
    ["pyenv", "pyenv", { "/t/bin/pyenv---version": 'set -e\nversion="2.4.19"' }, "2.4.19"],
    ["erlang", "erlang", { "/t/releases/27/OTP_VERSION": "27.1.2\n" }, "27.1.2"],
    ["Composer's archive", "composer", { "/t/bin/tool": phar("2.8.3", "") }, "2.8.3"],
    ["a snapshot of Composer", "composer", { "/t/bin/tool": phar("1a2b3c", "2.8-dev") }, null],
    ["perl's second name", "perl", { "/t/bin/perl5.38.2": { link: "tool" }, "/t/bin/perl5.40.0": PROGRAM }, "5.38.2"],
    [
      "the newest .NET SDK that is more than a leftover folder",
      "dotnet",
      { "/t/bin/sdk/9.0.100/dotnet.dll": "", "/t/bin/sdk/10.0.100/dotnet.dll": "", "/t/bin/sdk/10.0.200/": "" },
      "10.0.100",
    ],
  ]) {
    reads(title, tool, "/t/bin/tool", { files }, expected);
  }
});

describe("package databases", () => {
  const GIT = "/usr/bin/git";
  const git = (version, status) => debian({ name: "git", version, status, holds: [GIT] });
  for (const [version, expected] of [
    ["1:2.43.0-1ubuntu7.1", "2.43.0"],
    ["2.44.0+really2.43.1+dfsg-2", "2.43.1"],
    ["2.45.0~rc1-1", null],
    ["2.45.0+git20240501-1", null],
  ]) {
    reads(`dpkg's ${version}`, "git", GIT, { files: git(version) }, expected);
  }
  const diverted = { ...git("2.43.0-1"), "/var/lib/dpkg/diversions": `${GIT}\n${GIT}.real\n:\n` };
  reads("ignores a removed package", "git", GIT, { files: git("2.43.0-1", "deinstall ok config-files") }, null);
  reads("ignores a copy that the package does not hold", "git", "/opt/bin/git", { files: git("2.43.0-1") }, null);
  reads("ignores a diverted file", "git", GIT, { files: diverted }, null);

  const newest = "/usr/lib/postgresql/16/bin/psql";
  const files = {
    ...debian(
      { name: "gcc", version: "4:13.1.0-7", holds: ["/usr/bin/gcc"] },
      { name: "gcc-13", version: "13.3.0-6", holds: ["/usr/bin/gcc-13"], architecture: "amd64" },
      { name: "bash", version: "5.2.21-2", holds: ["/bin/bash"] },
      { name: "kubectl", version: "1:500.0.0-0", holds: ["/usr/bin/kubectl"] },
      { name: "kustomize", version: "5.6.0+ds-1+b2", holds: ["/usr/bin/kustomize"] },
      { name: "postgresql-client-16", version: "16.4-1", holds: [newest] },
    ),
    "/usr/bin/gcc-13": PROGRAM,
    "/usr/bin/gcc": { link: "gcc-13" },
    "/usr/bin/psql": { link: "/usr/share/postgresql-common/pg_wrapper" },
    "/usr/share/postgresql-common/pg_wrapper": PROGRAM,
    "/usr/lib/postgresql/9.6/bin/psql": PROGRAM,
    [newest]: PROGRAM,
  };
  const patched = debian({ name: "bash", version: "5.1-6", holds: ["/bin/bash"] });
  reads("passes over a metapackage", "gcc", "/usr/bin/gcc", { files }, "13.3.0");
  reads("knows /bin from /usr/bin", "bash", "/usr/bin/bash", { files }, "5.2.21");
  reads("doubts a bash without its patch level", "bash", "/usr/bin/bash", { files: patched }, null);
  reads("doubts a kubectl numbered as its SDK", "kubectl", "/usr/bin/kubectl", { files }, null);
  reads("knows a kustomize that calls itself devel", "kustomize", "/usr/bin/kustomize", { files }, "5.6.0");
  reads("follows Debian's psql to the newest", "psql", "/usr/bin/psql", { files }, "16.4");

  const alpine = { "/lib/apk/db/installed": "C:x\nP:git\nV:2.45.2-r0\nF:usr\nF:usr/bin\nR:git\nZ:x\n\n" };
  const arch = { "/var/lib/pacman/local/git-1:2.47.1-1/files": "%FILES%\nusr/bin/\nusr/bin/git\n" };
  const conda = { "/e/conda-meta/git-lfs-3.6.0-h0_0.json": "", "/e/conda-meta/git-2.47.0-h0_1.json": "" };
  reads("reads apk's", "git", GIT, { files: alpine }, "2.45.2");
  reads("wants apk's file in the same folder", "git", "/usr/git", { files: alpine }, null);
  reads("reads pacman's", "git", GIT, { files: arch }, "2.47.1");
  reads("reads conda's", "git", "/e/bin/git", { files: conda }, "2.47.0");
  reads("reads a keg's name", "postgres", "/opt/homebrew/Cellar/postgresql@16/16.6_1/bin/postgres", {}, "16.6");
  reads("takes no version from HEAD", "git", "/opt/homebrew/Cellar/git/HEAD-0a1b2c3/bin/git", {}, null);
  reads("takes none from another formula", "git", "/opt/homebrew/Cellar/other/1.0/bin/git", {}, null);
});
