import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { diffWith } from "../support/colleagues.ts";
import { json } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";

const brief = ({ entries }) => entries.map(({ name, a_value, relevance }) => `${name} ${a_value} ${relevance}`);

describe("devrepro-doctor's", () => {
  const tool = (name, version, is_active = true) => ({ name, version, exe_path: null, is_active, precedence: 0 });
  const made = (more) =>
    json({
      schema_version: "1.0",
      devrepro_version: "0.2.0",
      platform: { os_name: "Linux", os_version: "6.8.0", arch: "x86_64", kernel: null },
      containers: null,
      ...more,
    });

  it("snapshot is held to this project, and a tool that it does not list is unknown", async () => {
    const result = await diffWith(made({ tools: [tool("node", "18.19.0"), tool("node", "20.11.1", false)] }));
    assert.deepEqual([result.a.source, ...brief(result)], ["devrepro-doctor", "node 18.19.0 critical"]);
    assert.equal(result.entries[0].classification, "path-precedence");
  });

  it("report says what is missing", async () => {
    const result = await diffWith(made({ findings: [{ rule_id: "node/missing", state: "BLOCKED", component: null }] }));
    assert.deepEqual(brief(result), ["node null critical"]);
  });

  it("requirements count where no project is at hand", async () => {
    const requirements_fingerprint = [{ ecosystem: "node", name: "node", spec: ">=20", source_file: "package.json" }];
    const files = {
      a: made({ tools: [tool("node", "18.19.0")], requirements_fingerprint }),
      b: made({ tools: [tool("node", "22.1.0")] }),
    };
    assert.deepEqual(brief(await resultOf({ files }, "diff", "a", "b")), ["node 18.19.0 critical"]);
  });

  it("file is refused when damaged, or of a later format", async () => {
    assert.match((await diffWith(made({ tools: [{ name: 7 }] }))).error.message, /damaged: tools\.0\.name/);
    assert.match((await diffWith(made({ schema_version: "2.0" }))).error.message, /other than 1\.x/);
  });
});
