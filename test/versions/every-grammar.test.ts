import assert from "node:assert/strict";
import { test } from "node:test";
import { isGrammarName, isValidRange, satisfies } from "../../src/versions/index.ts";
import { mutate, seeded } from "../support/random.ts";

/** Under the name that snapshots store, a range that accepts 3.11.2. */
const RANGES = {
  cabal: ">=3.1 && <4 || ==2.*",
  cargo: ">=3.1, <4",
  composer: "^3.1 | 4.0 - 5.0",
  conda: ">=3.9,<4|2.7.*",
  "dart-sdk": ">=2.17.0 <3.0.0",
  dotnet: "3.0.100 latestMinor",
  go: "go1.21rc1",
  hex: "~> 3.1 or >= 5.0.0",
  java: ">=3 <=17",
  julia: "1.6 - 2, ^3.1",
  maven: "[1,2),[3.0-rc-1,)",
  "maven-java": "[3,9)",
  minimum: "3.10",
  npm: "^3.1.0-rc.1 || 1 - 2",
  "npm-engines": ">= 3",
  opam: '>= "3.1" & < "4.0"',
  pep440: ">=3.8,!=3.9.*",
  poetry: "~2.7 || ^3.6",
  policy: ">=3, <4",
  prefix: "v3.11",
  pub: ">=3.1.0 <4.0.0",
  rubygems: "~> 3.1, != 3.2",
  terraform: "~> 3.1, != 3.2",
};

test("isGrammarName takes the stored names, and no others", () => {
  assert.ok(Object.keys(RANGES).every(isGrammarName));
  assert.ok(!["", "semver", "constructor", "__proto__"].some(isGrammarName));
});

test("a remembered range is not shared between grammars", () => {
  const answers = ["npm", "poetry", "pep440", "npm"].map((grammar) => satisfies(grammar, "3.11", "3.11.2"));
  assert.deepEqual(answers, [true, false, undefined, true]);
});

for (const [grammar, range] of Object.entries(RANGES)) {
  test(`${grammar}: a version that cannot be read gets no answer`, () => {
    assert.equal(satisfies(grammar, range, "3.11.2"), true);
    for (const version of ["", "unknown", "1.".repeat(500)])
      assert.equal(satisfies(grammar, range, version), undefined);
  });

  test(`${grammar}: a damaged range gets an answer exactly when it is valid`, () => {
    const random = seeded(7);
    for (let round = 0; round < 300; round++) {
      const damaged = mutate(random, range, [..." 0.,|-*x[)=<~\n"]);
      assert.equal(satisfies(grammar, damaged, "3.11.2") !== undefined, isValidRange(grammar, damaged), damaged);
    }
  });

  test(`${grammar}: a megabyte of nonsense is refused`, () => {
    for (const filler of [" ", "0", "=", "-"]) {
      assert.equal(isValidRange(grammar, `${range}${filler.repeat(2 ** 20)} ? ?`), false, filler);
    }
  });
}
