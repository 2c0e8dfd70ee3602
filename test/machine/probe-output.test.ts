import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { CATALOGUE } from "../../src/machine/catalogue.ts";
import { readAnswer } from "../../src/machine/probe-output.ts";

const read = (tool, answer) => readAnswer(answer, CATALOGUE.get(tool).probe, `/usr/bin/${tool}`, 3000);
const exited = (stdout, code = 0, stderr = "") => ({ end: "exited", code, stdout, stderr });

const EXAMPLES = [
  ["node", "v22.3.0\r\n", "22.3.0"],
  ["bun", "1.2.4+fd9a5ea66", "1.2.4"],
  ["python", "Python 3.14.0rc2", "3.14.0rc2"],
  ["go", "go version go1.24rc1 darwin/arm64", "1.24rc1"],
  ["rust", "rustc 1.88.0-nightly (0a1b2c3d4 2025-04-02)", "1.88.0-nightly"],
  ["rustup", "rustup 1.28.1 (0a1b2c3d4 2025-03-05)\n\nThe Rust toolchain installer", "1.28.1"],
  ["java", 'Picked up _JAVA_OPTIONS: -Dv="9.9"\njava version "1.8.0_411"', "1.8.0_411"],
  ["java", 'openjdk version "24-ea" 2025-03-18', "24-ea"],
  ["ruby", "ruby 2.6.10p210 (2022-04-12 revision 67958) [universal.arm64e-darwin23]", "2.6.10"],
  ["ruby", "jruby 9.4.8.0 (3.1.4) 2024-07-02 OpenJDK 64-Bit Server VM", "3.1.4"],
  ["ruby", "truffleruby 24.1.0, like ruby 3.2.4, Oracle GraalVM Native [x86_64-linux]", "3.2.4"],
  ["php", "PHP Warning:  Module 1.2.3 (x) is loaded\nPHP 8.1.2-1ubuntu2.19 (cli) (NTS)", "8.1.2"],
  ["php", "PHP 8.5.0RC2 (cli) (NTS)", "8.5.0RC2"],
  ["dotnet", "8.0.404 [C:\\Program Files\\dotnet\\sdk]\r\n9.0.101 [C:\\Program Files\\dotnet\\sdk]\r\n", "9.0.101"],
  ["perl", "\nThis is perl 5, version 34, subversion 1 (v5.34.1) built for darwin", "5.34.1"],
  ["bash", "GNU bash, version 3.2.57(1)-release (arm64-apple-darwin23)", "3.2.57"],
  ["r", 'R version 4.4.1 (2024-06-14) -- "Race for Your Life"', "4.4.1"],
  ["elixir", "Erlang/OTP 27 [erts-15.1]\n\nElixir 1.17.3 (compiled with Erlang/OTP 27)", "1.17.3"],
  ["poetry", "Poetry version 1.1.15", "1.1.15"],
  ["mamba", "mamba 1.5.9\nconda 24.7.1", "1.5.9"],
  ["asdf", "v0.13.1-0586b37", "0.13.1"],
  ["asdf", "asdf version v0.16.7 (revision unknown)", "0.16.7"],
  ["pyenv", "pyenv 2.4.1-12-g0a1b2c3", "2.4.1"],
  ["volta", "2.0.2", "2.0.2"],
  ["maven", "\u001b[1mApache Maven 3.9.9\u001b[m\nJava version: 21.0.5", "3.9.9"],
  ["cc", "Apple clang version 16.0.0 (clang-1600.0.26.4)", "16.0.0"],
  ["gcc", "gcc.exe (x86_64-posix-seh-rev1, Built by MinGW-Builds project) 13.1.0", "13.1.0"],
  ["g++", "g++ (GCC) 14.2.1 20240912 (Red Hat 14.2.1-3)", "14.2.1"],
  ["clang++", "Ubuntu clang version 18.1.3 (1ubuntu1)", "18.1.3"],
  ["msvc", "Microsoft (R) C/C++ Optimizing Compiler Version 19.41.34123 for x64", "19.41.34123"],
  ["ld", "GNU ld (GNU Binutils for Ubuntu) 2.42", "2.42"],
  ["ld", "GNU ld version 2.41-38.fc40", "2.41"],
  ["ld", "@(#)PROGRAM:ld PROJECT:ld-1115.7.3\nBUILD 10:00:00", "1115.7.3"],
  ["ld", "LLD 18.1.8 (compatible with GNU linkers)", "18.1.8"],
  ["make", "\n", null],
  ["unzip", "UnZip 6.00 of 20 April 2009", "6.0"],
  ["m4", "GNU M4 1.4.6", "1.4.6"],
  ["flex", "flex 2.6.4 Apple(flex-35)", "2.6.4"],
  ["protoc", "libprotoc 28.3", "28.3"],
  ["docker", "podman version 5.2.5", "5.2.5"],
  ["docker-compose", "docker-compose version 1.29.2, build unknown", "1.29.2"],
  ["docker-compose", "Docker Compose version 2.26.1-4", "2.26.1"],
  ["docker-compose", "Docker Compose version v2.30.0-rc.1", "2.30.0-rc.1"],
  ["docker-compose", "Docker Compose version dev", null],
  ["helm", "v3.16.2+g0a1b2c3", "3.16.2"],
  ["mysql", "mysql  Ver 8.0.40-0ubuntu0.24.04.1 for Linux on x86_64", "8.0.40"],
  ["mysql", "mysql  Ver 15.1 Distrib 10.11.6-MariaDB, for debian-linux-gnu", "10.11.6"],
  ["mysql", "mariadb from 11.4.3-MariaDB, client 15.2 for Linux", "11.4.3"],
  ["mongodb", "db version v7.0.14", "7.0.14"],
  ["git", "git version 2.47.0.windows.2", "2.47.0.windows.2"],
  ["git", "git version 2.39.5 (Apple Git-154)", "2.39.5"],
  ["ssh", "OpenSSH_for_Windows_9.5p1, LibreSSL 3.8.2", "9.5p1"],
  ["openssl", "LibreSSL 3.3.6", "3.3.6"],
  ["jq", "jq-1.7.1-apple", "1.7.1"],
  ["7z", "\n7-Zip (z) 24.08 (arm64) : Copyright", "24.08"],
  ["ffmpeg", "ffmpeg version 6.1.1-3ubuntu5 Copyright", "6.1.1"],
  ["ffmpeg", "ffmpeg version N-117000-g0a1b2c3 Copyright", null],
];

describe("reading a probe's answer", () => {
  for (const [tool, output, version] of EXAMPLES) {
    it(`finds ${version ?? "no version"} for ${tool}, on either stream`, () => {
      for (const answer of [exited(output), exited("", 0, output)]) {
        const reading = read(tool, answer);
        assert.deepEqual([reading.status, reading.version], ["ok", version]);
      }
    });
  }

  it("believes no version from a tool that fails, and quotes the cause", () => {
    const reading = read("node", exited("v20.1.0", 1, "starting\nerror: libicu is gone"));
    assert.deepEqual([reading.status, reading.version], ["broken", null]);
    assert.equal(reading.problem, "it exits with 1 (error: libicu is gone)");
  });

  it("tells a make that has no version flag from one that is broken", () => {
    const bsd = read("make", exited("", 2, "usage: make [-BeikNnqrSstWwX]"));
    assert.deepEqual([bsd.status, bsd.version], ["ok", null]);
    assert.equal(read("make", exited("", 1, "xcrun: error: invalid active developer path")).status, "broken");
  });

  it("keeps apart the ways of giving no answer", () => {
    const statuses = [
      exited("hello"),
      exited(`v1.2.3${"0".repeat(2000)}`),
      { end: "flooded" },
      { end: "timed-out" },
      { end: "failed", reason: "a signal ended it" },
      { end: "refused", reason: "it is a shim" },
    ].map((answer) => read("node", answer).status);
    assert.deepEqual(statuses, ["unreadable", "unreadable", "unreadable", "timed-out", "broken", "not-started"]);
  });
});
