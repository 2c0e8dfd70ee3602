import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ceilingOf } from "../../src/ecosystems/shared/ceiling.ts";

describe("the newest release that a range allows", () => {
  const cases = [
    ["==1.2.3", "1.2.3"],
    ["= 1.2.3", "1.2.3"],
    ["==1.2.*", "1.2.9999"],
    ["~=1.21.0", "1.21.9999"],
    ["~> 1.21", "1.9999"],
    ["~> 1", "1.9999"],
    ["<2.0", "1.9999"],
    [">= 1.1, < 1.2.3", "1.2.2.9999"],
    ["~> 1.2, <= 1.4", "1.4"],
    [">= 1, != 1.5", undefined],
    ["", undefined],
  ];
  for (const [range, newest] of cases)
    it(`is ${newest ?? "any"} for "${range}"`, () => assert.equal(ceilingOf(range), newest));
});
