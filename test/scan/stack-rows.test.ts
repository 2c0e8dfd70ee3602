import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { STACK_ROWS } from "../../src/ecosystems/rows.ts";
import { BUILDS } from "../../src/ecosystems/stacks/builds.ts";
import { PACKAGE_TABLES } from "../../src/ecosystems/stacks/package-tables.ts";
import { CATALOGUE } from "../../src/machine/catalogue.ts";
import { helperPackage } from "../../src/machine/helper-programs.ts";
import { REGISTRY } from "../../src/scan/registry.ts";
import { isGrammarName } from "../../src/versions/index.ts";

const names = REGISTRY.map(({ name }) => name);

it("gives no two ecosystems one name", () => {
  assert.deepEqual([...new Set(names)], names);
});

const isTool = (name) => CATALOGUE.has(name) || name === "fvm" || helperPackage(name, "apt") !== undefined;

/** Every value under one of `keys`, at any depth. */
function valuesUnder(value, ...keys) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => (keys.includes(key) ? inner : valuesUnder(inner, ...keys)));
}

it("names, in each stack's row, only tools, ecosystems, grammars, states and tables that exist", () => {
  for (const [name, row] of Object.entries(STACK_ROWS)) {
    const all = [row, BUILDS[name] ?? {}];
    const wrong = [
      valuesUnder(all, "tools", "tool", "versionOf")
        .flatMap((one) => one.split("|"))
        .filter((tool) => !isTool(tool)),
      [...(row.isAlternativeTo ?? []), ...Object.keys(row.brings ?? {})].filter(
        (one) => one !== "*" && !names.includes(one),
      ),
      valuesUnder(all, "grammar").filter((one) => one !== "perl" && !isGrammarName(one)),
      valuesUnder(all, "ifUnmet", "ifAbsent", "ifFails").filter((one) => !["BLOCKED", "WARN", "INFO"].includes(one)),
      valuesUnder(all, "table").filter((one) => !PACKAGE_TABLES[one]),
      valuesUnder(all, "of").filter((one) => !BUILDS[name].bundled[one]),
    ];
    assert.deepEqual(wrong.flat(), [], name);
    assert.equal(name in BUILDS || existsSync(`src/ecosystems/${name}`), "tools" in row, name);
    for (const pattern of valuesUnder(all, "pattern", "within", "ignored"))
      assert.doesNotThrow(() => new RegExp(pattern), name);
  }
});

it("names, in the stacks' tables of packages, only libraries and packages that exist", () => {
  const libraries = JSON.parse(readFileSync("rules/system/libraries.json", "utf8"));
  for (const [name, table] of Object.entries(PACKAGE_TABLES)) {
    const rows = Object.values(table).flat();
    const needed = rows.flatMap(({ needs = [] }) => needs).flatMap((need) => need.split("|"));
    assert.deepEqual(
      needed.filter((one) => !one.includes(":") && !libraries[one]),
      [],
      name,
    );
    assert.deepEqual(
      rows.flatMap(({ brings = [] }) => brings).filter((one) => !table[one]),
      [],
      name,
    );
  }
});
