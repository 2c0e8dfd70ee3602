import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { checkCode } from "../../../src/repro/lint/check-code.ts";
import { snippetOf } from "../../../src/repro/lint/sources/snippet.ts";

/** Ends each line on which a rule must fire. */
const MARK = " «";

export function check(language, code, rules) {
  return checkCode("job", [snippetOf(language, code)], rules)[0].findings.map(({ found }) => found);
}

/** Each snippet is a whole file, which must be read without a fault and fire on the marked lines only. */
export function snippets(rule, byLanguage) {
  for (const [language, cases] of Object.entries(byLanguage)) {
    describe(`${rule} in ${language}`, () => {
      for (const marked of cases) {
        it(marked.replaceAll("\n", " ⏎ "), () => {
          const expected = marked
            .split("\n")
            .flatMap((line, index) => (line.endsWith(MARK) ? `${rule} ${index + 1}` : []));
          const found = check(language, marked.replaceAll(MARK, ""), [rule]);
          assert.deepEqual(
            [...new Set(found.map(({ rule_id, evidence }) => `${rule_id} ${evidence[0].line}`))],
            expected,
          );
        });
      }
    });
  }
}
