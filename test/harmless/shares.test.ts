import assert from "node:assert/strict";
import { it } from "node:test";
import { memoryHost, recordLooks } from "../support/memory-host.ts";
import { cli } from "../support/run.ts";
import { FILES, TOOLS } from "../support/sample-projects.ts";

/** The paths on \\server that a scan looks at, on Windows. */
async function looksAtServer(world) {
  const host = memoryHost({ os: "win32", tools: TOOLS, ...world });
  const looks = recordLooks(host);
  await cli(host, "preflight");
  return looks.filter((path) => path.startsWith("\\\\server"));
}

it("looks at no network share that a project's file names", async () => {
  const naming = FILES.filter(({ file, files }) => files[file].includes("gone"));
  assert.ok(naming.length > 5);
  for (const { file, files } of naming) {
    const text = files[file].replace(/[\w./]*gone/g, "//server/share/x");
    assert.deepEqual(await looksAtServer({ files: { ...files, [file]: text } }), [], file);
  }
});

it("looks at a share that is on the user's PATH", async () => {
  assert.notDeepEqual(await looksAtServer({ path: ["\\\\server\\share\\bin"] }), []);
});
