import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { versionOnDisk } from "../../src/machine/disk-versions/index.ts";
import { located } from "./installs.ts";

const LOADED_AT = 0x400000;
const FIRST_SECTION = 0x100;
const COMMIT = "0123456789".repeat(4);

/** A 64-bit Linux program with these sections, in this order. */
function elf(sections) {
  const names = `\0${[...Object.keys(sections), ".shstrtab"].join("\0")}\0`;
  const contents = Object.entries({ ...sections, ".shstrtab": names }).map(([name, one]) => [name, Buffer.from(one)]);
  const table = Buffer.alloc(64 * contents.length);
  let offset = FIRST_SECTION;
  for (const [index, [name, bytes]] of contents.entries()) {
    table.writeUInt32LE(names.indexOf(`\0${name}\0`) + 1, index * 64);
    for (const [field, value] of [LOADED_AT + offset, offset, bytes.length].entries())
      table.writeUInt32LE(value, index * 64 + 16 + field * 8);
    offset += bytes.length;
  }
  const head = Buffer.alloc(FIRST_SECTION);
  head.write("\u007fELF\u0002\u0001");
  head.writeUInt32LE(offset, 40);
  head.writeUInt16LE(contents.length, 60);
  head.writeUInt16LE(contents.length - 1, 62);
  return Buffer.concat([head, ...contents.map(([, bytes]) => bytes), table]);
}

function goProgram(mainPackage, { strings = [], flags }) {
  const variables = Buffer.alloc(16 * strings.length);
  for (const [index, text] of strings.entries()) {
    variables.writeUInt32LE(LOADED_AT + FIRST_SECTION + strings.slice(0, index).join("").length, index * 16);
    variables.writeUInt32LE(text.length, index * 16 + 8);
  }
  const settings = flags ? `build\t-ldflags=${JSON.stringify(flags)}\n` : "build\t-trimpath=true\n";
  const info = `Go buildinf:go1.24.0path\t${mainPackage}\ndep\texample.org/path\tv9.9.9\n${settings}`;
  return elf({ ".rodata": strings.join(""), ".go.buildinfo": info, ".data": variables });
}

function versionOf(tool, bytes) {
  const { executable, machine } = located("/kit/tool", { files: { "/kit/tool": bytes } });
  return versionOnDisk(tool, executable, machine)?.version;
}

const VARIABLE = "github.com/docker/cli/cli/version.Version";
const docker = (flags, main = "github.com/docker/cli/cmd/docker") => goProgram(main, { flags });
const terraform = (...strings) => goProgram("github.com/hashicorp/terraform", { strings });
const kubectl = (...strings) => goProgram("k8s.io/kubernetes/cmd/kubectl", { strings });

describe("a Go program's linker flags", () => {
  it("give the version however they are quoted", () => {
    for (const flag of [`-X "${VARIABLE}=28.2.2"`, `-X '${VARIABLE}=28.2.2'`, `-X=${VARIABLE}=28.2.2+azure`])
      assert.equal(versionOf("docker", docker(`-w ${flag} -s`)), "28.2.2", flag);
  });

  it("count as they do for the linker: the last one", () => {
    assert.equal(versionOf("docker", docker(`-X ${VARIABLE}=1.0.0 -X ${VARIABLE}=2.0.0`)), "2.0.0");
    assert.equal(versionOf("docker", docker(`-X ${VARIABLE}=1.0.0 -X ${VARIABLE}=dev`)), undefined);
  });

  it("tell nothing where they were not recorded, or in another program", () => {
    assert.equal(versionOf("docker", docker(undefined)), undefined);
    assert.equal(versionOf("docker", docker(`-X ${VARIABLE}=1.0.0`, "example.org/launcher")), undefined);
  });
});

describe("a Go program's variables", () => {
  it("give the version beside the neighbour, and not a library's", () => {
    assert.equal(versionOf("terraform", terraform("2.10.1\n", "ab", "", "1.11.4\n", "no")), "1.11.4");
    assert.equal(versionOf("kubectl", kubectl("v1.32.5", COMMIT, "clean", "v1.32.5", COMMIT)), "1.32.5");
    const helm = goProgram("helm.sh/helm/v3/cmd/helm", { strings: ["v3.19.0", "vendor", COMMIT] });
    assert.equal(versionOf("helm", helm), "3.19.0");
  });

  it("tell nothing of a development build, which prints more than they hold", () => {
    assert.equal(versionOf("terraform", terraform("1.11.4\n", "yes")), undefined);
  });

  it("tell nothing where two disagree", () => {
    assert.equal(versionOf("kubectl", kubectl("v1.32.5", COMMIT, "v1.31.0", COMMIT)), undefined);
  });

  it("tell nothing of a dispatcher under the tool's name", () => {
    const dispatcher = goProgram("k8s.io/kubernetes/cmd/kubectl-sdk", { strings: ["v1.32.5", COMMIT] });
    assert.equal(versionOf("kubectl", dispatcher), undefined);
  });
});

describe("a program's constants", () => {
  it("give the version after the marker", () => {
    assert.equal(versionOf("rustup", elf({ ".rodata": "rustup/tmprustup/1.29.0 (curl)" })), "1.29.0");
    assert.equal(versionOf("micromamba", elf({ ".rodata": "\0mamba/2.9.0\0" })), "2.9.0");
  });

  it("are whole where one read ends and the next begins", () => {
    for (let before = 0; before < 16; before++) {
      const program = elf({ ".rodata": `${"\0".repeat(256 * 1024 - before)}mamba/2.10.11\0` });
      assert.equal(versionOf("micromamba", program), "2.10.11");
    }
  });

  it("are not looked for in other sections, or without end", () => {
    assert.equal(versionOf("micromamba", elf({ ".text": "mamba/2.9.0\0", ".rodata": "x" })), undefined);
    assert.equal(versionOf("micromamba", elf({ ".rodata": `${"x".repeat(3e6)}mamba/2.9.0\0` })), undefined);
  });
});

describe("a damaged program", () => {
  const whole = terraform("1.11.4\n", "no");

  it("has no version when it is cut short", () => {
    for (let length = 0; length < whole.length; length += 7)
      assert.equal(versionOf("terraform", whole.subarray(0, length)), undefined);
  });

  it("has its own version or none, whichever byte is wrong", () => {
    for (let at = 0; at < whole.length; at++) {
      const damaged = Buffer.from(whole).fill(0xff, at, at + 1);
      assert.ok(["1.11.4", undefined].includes(versionOf("terraform", damaged)), `byte ${at}`);
    }
  });
});
