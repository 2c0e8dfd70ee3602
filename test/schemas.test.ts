import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import Ajv from "ajv";
import { COMMANDS } from "../src/commands/index.ts";
import { ERROR_SCHEMA, RESULT_SCHEMAS } from "../src/schema/results.ts";
import { SNAPSHOT_SCHEMA } from "../src/schema/snapshot.ts";
import { MINE, printedBy, receiving } from "./support/colleagues.ts";
import { cli, resultOf } from "./support/run.ts";

describe("real output matches its schema, and the schema names every field", () => {
  const closed = (schema) =>
    JSON.parse(JSON.stringify(schema), (_, value) =>
      value?.properties && value.type ? { ...value, additionalProperties: false } : value,
    );
  const assertValid = (schema, value) => {
    const ajv = new Ajv({ strict: true });
    assert.ok(ajv.validate(closed(schema), value), ajv.errorsText());
  };

  for (const { name } of COMMANDS) {
    it(name, async () => {
      const world = receiving(await printedBy({ env: { TZ: "Asia/Tokyo" } }, "snapshot"), {
        tools: { node: "v18.19.0" },
        path: ["/usr/bin", "/usr/bin", "/opt/bin"],
        files: {
          "/opt/bin/node": { link: "/usr/bin/node" },
          "/usr/bin/git": { exit: 1 },
          "docs/go.mod": "module x",
          log: "npm warn EBADENGINE Unsupported engine {",
        },
      });
      const calls = { doctor: [["--log", "log"]], diff: [["theirs.json"]], which: [[], ["node"]] }[name] ?? [[]];
      for (const args of calls) assertValid(RESULT_SCHEMAS[name], await resultOf(world, name, ...args));
    });
  }

  it("the snapshot file, new and stored", async () => {
    for (const text of [(await cli(MINE, "snapshot")).stdout, readFileSync("test/fixtures/snapshot-v1.json", "utf8")])
      assertValid(SNAPSHOT_SCHEMA, JSON.parse(text));
  });

  it("an error", async () => assertValid(ERROR_SCHEMA, await resultOf(MINE, "fix")));
});
