import assert from "node:assert/strict";
import { it } from "node:test";
import { confined } from "../../src/mcp/confinement.ts";
import { memoryHost, recordLooks } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";

const ROOT = "C:\\code\\app";
const FILES = { "src/": "", "C:\\code\\app2/": "", "D:\\code\\app/": "", out: { link: "C:\\code\\app2" } };
const SHARE = "\\\\files.example.test\\share";

it("takes a folder of the root in any spelling", () => {
  const host = memoryHost({ os: "win32", files: FILES });
  for (const name of ["src", "c:/CODE/app/SRC", "\\\\?\\C:\\code\\app\\src", "\\code\\app\\src", "C:src"]) {
    assert.equal(confined(host, ROOT, name, "folder"), `${ROOT}\\src`, name);
  }
});

it("refuses other drives, junctions that lead out, servers and devices, the last two without a look", () => {
  const host = memoryHost({ os: "win32", files: FILES });
  const looks = recordLooks(host);
  const remote = [SHARE, "//files.example.test/share", "\\\\?\\UNC\\files.example.test\\share", "\\\\.\\pipe\\x"];
  for (const name of ["..\\app2", "D:\\code\\app", "out", "\\\\?\\C:\\code\\app2", ...remote]) {
    assert.throws(() => confined(host, ROOT, name, "folder"), /outside/, name);
  }
  assert.deepEqual(
    looks.filter((path) => /example|pipe/.test(path)),
    [],
  );
});

it("scans a project on a share, and looks at no server that only the project names", async () => {
  const files = {
    [`${SHARE}\\app\\build.gradle`]: "",
    [`${SHARE}\\app\\gradle.properties`]: "org.gradle.java.home=//other.example.test/jdk/17\n",
  };
  const host = memoryHost({ os: "win32", cwd: `${SHARE}\\app`, files });
  const looks = recordLooks(host);
  const { project, findings } = await resultOf(host, "check");
  assert.deepEqual(project.ecosystems, ["jvm"]);
  assert.ok(findings.some(({ summary }) => summary.includes("org.gradle.java.home")));
  assert.deepEqual(
    looks.filter((path) => path.includes("other.example")),
    [],
  );
});

it("looks at no server for a variable that is only passed on to a probe", async () => {
  const world = { os: "win32", env: { HOMESHARE: `${SHARE}\\home` }, tools: { git: "git version 2.45.1" } };
  const host = memoryHost({ ...world, files: { ".devrepro.toml": "" } });
  const looks = recordLooks(host);
  await resultOf(host, "doctor");
  assert.equal(host.started.length, 1);
  assert.deepEqual(
    looks.filter((path) => path.includes("example")),
    [],
  );
});
