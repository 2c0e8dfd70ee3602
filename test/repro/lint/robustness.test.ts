import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { CODE_RULE_IDS } from "../../../src/repro/lint/findings.ts";
import { mutate, seeded } from "../../support/random.ts";
import { check } from "./snippets.ts";

const SAMPLES = {
  python: {
    code: 'import a.b as c\ndef f(x: int = 1):\n    return [f"{x!r:>{w}}" for x in y if z]\nwith open(p / "a", "w") as h: pass\n',
    draw: "random.random()",
    comment: "#",
  },
  r: {
    code: 'f <- function(x = 1) {\n  if (x) r"(a)" else y[[1]]$b %>% g(.)\n}\nfor (i in 1:2) i -> j\n',
    draw: "rnorm(1)",
    comment: "#",
  },
  julia: {
    code: 'using A: b\nfunction f(x::T; y = 1) where T\n  open("$(x)/a") do io\n    x[end]\' |> g\n  end\nend\n',
    draw: "randn(1)",
    comment: "#",
  },
  javascript: {
    code: 'import { a as b } from "c";\nclass D { e(f) { return `${f}` / /g/.h; } }\nconst { i } = <p a={1}>b</p>;\n',
    draw: "Math.random()",
    comment: "//",
  },
};
const ALPHABET = [..."\"'`(){}[]<>\\/#$%@!:;,.=\n *", "end", "=>", '"""', "${"];

for (const [language, { code, draw, comment }] of Object.entries(SAMPLES)) {
  describe(`reading ${language}`, () => {
    it("ends on any damaged text, with places that are in it", () => {
      const random = seeded(7);
      for (let round = 0; round < 1500; round++) {
        const text = mutate(random, mutate(random, code + draw, ALPHABET), ALPHABET);
        for (const { evidence } of check(language, text, CODE_RULE_IDS))
          assert(evidence[0].line <= text.split("\n").length, text);
      }
    });

    it("finds a draw after any comment or string, and none inside", () => {
      const random = seeded(8);
      for (let round = 0; round < 300; round++) {
        const noise = random
          .several(0, 8, () => random.pick([...ALPHABET, draw]))
          .join("")
          .replaceAll("\n", "");
        const quoted = noise.replace(/["\\$]/g, "\\$&");
        const text = `${code}${comment} ${noise}\nx = "${quoted}"\n${draw}\n`;
        const lines = check(language, text, ["random-seed"]).map(({ evidence }) => evidence[0].line);
        assert.deepEqual(lines, [text.split("\n").length - 1], text);
      }
    });

    it("holds no value that doubles with each line", () => {
      const doubling = `x = "/mnt/a"\n${"x = x + x * x / x\ny = f(x, y, y)\n".repeat(5000)}${draw}`;
      assert.equal(check(language, doubling, ["random-seed"])[0].evidence[0].line, 10_002);
    });

    it("does not quote a minified line", () => {
      const [{ evidence }] = check(language, `${"f(1);".repeat(1000)}${draw}`, CODE_RULE_IDS);
      assert.deepEqual([evidence[0].line, evidence[0].excerpt], [1, undefined]);
    });
  });
}
