import assert from "node:assert/strict";
import { test } from "node:test";
import { Document, isSeq, LineCounter, parseAllDocuments, parseDocument, visit } from "yaml";
import { parseLastYamlDocument, parseYamlDocuments } from "../../src/formats/yaml/index.ts";
import { readOutline } from "../../src/formats/yaml/outline.ts";
import { mutate, seeded } from "../support/random.ts";
import { attempt, pathsIn, randomRecord } from "./support.ts";

const SCALARS = [
  ...[null, true, 0, -12, 3.25, 1e21, Number.POSITIVE_INFINITY],
  ...["true", "3.10", "~", "- a", "a: b", "a #b", "---", "? ", "*a", "@a/b", "https://example.test/a?b=c", "\u0001"],
  ...[
    " padded ",
    "one\ntwo\n",
    "kept\n\n\n",
    "text\n  indented\n\nmore",
    "a sentence that is long enough to be folded",
  ],
];
const STRING_STYLES = ["PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"];
const ALPHABET = [..."-?:,[]{}#&*|>'\"\\ \t\n", ": ", "- ", "\n  ", "\n---\n", "<<: ", "!!str "];

function randomDocument(random) {
  const shared = randomRecord(random, SCALARS, 1);
  const document = new Document({ first: shared, ...randomRecord(random, SCALARS), last: [shared] });
  visit(document, {
    Collection(_, node) {
      node.flow = random.chance(0.25);
    },
    Scalar(place, node) {
      if (place === "key") return;
      if (typeof node.value === "string") node.type = random.pick(STRING_STYLES);
      if (random.chance(0.1)) node.comment = " note";
    },
  });
  const text = document.toString({
    directives: random.chance(0.2),
    indent: 2 + random.below(3),
    indentSeq: random.chance(0.5),
    flowCollectionPadding: random.chance(0.5),
    lineWidth: random.pick([0, 30, 80]),
    minContentWidth: 10,
    defaultKeyType: random.pick(STRING_STYLES.slice(0, 3)),
  });
  // With some of these options the package writes text that it cannot read itself.
  return reference(text) ? text : randomDocument(random);
}

/** What the `yaml` package reads, or undefined if it has any complaint. */
function reference(text) {
  const documents = parseAllDocuments(text, { merge: true, logLevel: "silent" });
  if (documents.some(({ errors, warnings }) => errors.length + warnings.length > 0)) return undefined;
  try {
    return documents.map((document) => document.toJS());
  } catch {
    return undefined;
  }
}

const valuesOf = (text) => parseYamlDocuments(text).map((document) => document.value);

test("agrees with the yaml package on documents in mixed styles", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const documents = random.several(1, 2, () => randomDocument(random));
    const text = documents.join("...\n").replaceAll("\n", random.pick(["\n", "\r\n"]));
    assert.deepEqual(valuesOf(text), reference(text), JSON.stringify(text));
  }
});

test("agrees with the yaml package on the line of every key", () => {
  const random = seeded(2);
  for (let round = 0; round < 100; round++) {
    const text = randomDocument(random);
    const lineCounter = new LineCounter();
    const theirs = parseDocument(text, { lineCounter });
    const [ours] = parseYamlDocuments(text);
    for (const path of pathsIn(ours.value)) {
      const owner = theirs.getIn(path.slice(0, -1), true);
      assert.ok(ours.lineOf(path) >= 1);
      if (!owner?.items || isSeq(owner)) continue;
      const { key } = owner.items.find((pair) => pair.key.value === path.at(-1));
      assert.equal(ours.lineOf(path), lineCounter.linePos(key.range[0]).line, JSON.stringify([text, path]));
    }
  }
});

test("damaged text gives a located error, or the value that the yaml package gives", () => {
  const random = seeded(3);
  let compared = 0;
  for (let round = 0; round < 1000; round++) {
    const text = mutate(random, randomDocument(random), ALPHABET);
    const { result } = attempt(valuesOf, text);
    const expected = result && reference(text);
    // A list that is used as a key has no one spelling as text.
    if (!expected || /[{,]"\[/.test(JSON.stringify(result))) continue;
    assert.deepEqual(result, expected, JSON.stringify(text));
    compared++;
  }
  assert.ok(compared > 200);
});

test("the reader of plain lockfiles gives what the full reader gives, or leaves the text to it", () => {
  const random = seeded(4);
  const asText = (text) => attempt((one) => parseLastYamlDocument(one).value, text).result;
  let compared = 0;
  for (let round = 0; round < 2000; round++) {
    const written = new Document(randomRecord(random, [...SCALARS, "^1.2.0", "a@>=1 <2"])).toString({
      singleQuote: true,
    });
    const text = random.chance(0.5) ? written : mutate(random, written, ALPHABET);
    const outline = readOutline(text);
    if (!outline || text.trim() === "") continue;
    assert.equal(JSON.stringify(outline), JSON.stringify(asText(text)), JSON.stringify(text));
    compared++;
  }
  assert.ok(compared > 100, `${compared}`);
});
