import assert from "node:assert/strict";
import { it } from "node:test";
import { Disk } from "../../src/host/disk.ts";
import { binaryAt } from "../../src/machine/binary.ts";
import { memoryHost, recordLooks } from "../support/memory-host.ts";
import { activeTool, resultOf } from "../support/run.ts";
import { describeScenarios } from "../support/scenarios.ts";
import { elf, machO } from "./binaries.ts";
import { NODE_APP, WSL_KERNEL } from "./worlds.ts";

const GLIBC_LOADER = "/lib64/ld-linux-x86-64.so.2";
const MUSL_LOADER = "/lib/ld-musl-x86_64.so.1";
const BROKEN = ["BLOCKED tool/broken"];
const node = (text) => ({ "/usr/bin/node": { prints: "v20.11.1", text } });
const BASE = {
  tools: { npm: "10.8.2" },
  files: {
    ...NODE_APP,
    "/usr/include/node/node_version.h":
      "#define NODE_MAJOR_VERSION 20\n#define NODE_MINOR_VERSION 11\n#define NODE_PATCH_VERSION 1\n",
  },
};

describeScenarios("binaries on Linux", BASE, [
  {
    name: "a program whose loader is there",
    files: { ...node(elf("x64", GLIBC_LOADER)), [GLIBC_LOADER]: "" },
    versions: { node: "20.11.1" },
  },
  { name: "a static program needs no loader", files: node(elf("x64")) },
  {
    name: "a program for glibc on musl",
    files: { ...node(elf("x64", GLIBC_LOADER)), [MUSL_LOADER]: "" },
    raises: BROKEN,
    mentions: ["built for glibc", "has musl"],
  },
  {
    name: "a program for musl on glibc",
    files: { ...node(elf("x64", MUSL_LOADER)), "/lib64/libc.so.6": "" },
    raises: BROKEN,
    mentions: ["built for musl"],
  },
  {
    name: "a patched loader is gone",
    files: node(elf("x64", "/nix/store/a/ld.so", 9000)),
    raises: BROKEN,
    mentions: ["/nix/store/a/ld.so"],
  },
  {
    name: "32 bits without their loader",
    files: node(elf("ia32", "/lib/ld-linux.so.2")),
    raises: BROKEN,
    mentions: ["ld-linux.so.2"],
  },
  {
    name: "a program for another processor",
    files: node(elf("arm64")),
    raises: BROKEN,
    mentions: ["built for arm64"],
    starts: ["/usr/bin/npm"],
  },
  {
    name: "a program for another processor, with an emulator",
    files: { ...node(elf("arm64")), "/proc/sys/fs/binfmt_misc/qemu-aarch64": "" },
  },
  { name: "a program for another processor, in Docker Desktop", kernel: "6.10.14-linuxkit", files: node(elf("arm64")) },
  { name: "a program for macOS", files: node(machO("x64")), raises: BROKEN, mentions: ["built for macOS"] },
]);

it("reads any damaged header without throwing", () => {
  for (const whole of [elf("x64", GLIBC_LOADER), elf("ia32", MUSL_LOADER), machO("x64", "arm64")]) {
    for (let index = 0; index < whole.length; index++) {
      const files = { "/cut": whole.subarray(0, index), "/changed": Buffer.from(whole).fill(255, index, index + 1) };
      const disk = new Disk(memoryHost({ files }));
      for (const file of Object.keys(files)) assert.doesNotThrow(() => binaryAt(disk, file));
    }
  }
});

it("finds glibc's version anywhere in the library", async () => {
  const [banner, code] = ["release version 2.36.", "\0".repeat(1000)];
  for (const text of [banner + code, code + banner]) {
    const { platform } = await resultOf({ files: { "/lib64/libc.so.6": text } }, "info");
    assert.equal(platform.libc, "glibc 2.36");
  }
});

it("tells Alpine with glibc's names from glibc, and a container from WSL", async () => {
  const files = { [MUSL_LOADER]: "", "/lib64/libc.so.6": "", "/etc/alpine-release": "3.20", "/.dockerenv": "" };
  const { platform } = await resultOf({ kernel: WSL_KERNEL, files }, "info");
  assert.deepEqual([platform.libc, platform.is_container, platform.is_wsl], ["musl", true, false]);
});

it("under WSL, starts nothing of Windows, keeps it off a probe's PATH, and does not list System32", async () => {
  const host = memoryHost({
    kernel: WSL_KERNEL,
    path: ["/usr/bin", "/mnt/c/WINDOWS/system32", "/mnt/c/Users/Someone/bin"],
    tools: { git: "git version 2.43.0" },
    files: {
      "/usr/bin/docker": { prints: "", text: '#!/bin/sh\nexec docker.exe "$@"\n' },
      "/mnt/c/WINDOWS/system32/curl.exe": { prints: "" },
      "/mnt/c/Users/Someone/bin/yarn": { prints: "1.22.0", text: "#!/bin/sh\n" },
    },
  });
  const listed = recordLooks(host, "list");
  const result = await resultOf(host, "doctor");
  assert.deepEqual(
    host.started.map(({ file, env }) => [file, env.PATH]),
    [["/usr/bin/git", "/usr/bin"]],
  );
  assert.equal(activeTool(result, "yarn").status, "not-started");
  assert.ok(!listed.includes("/mnt/c/WINDOWS/system32"));
  assert.ok(!JSON.stringify(result).includes("Someone"));
});
