import assert from "node:assert/strict";
import { test } from "node:test";
import { LimitError, MAX_NESTING } from "../../src/formats/parsed.ts";
import { parseXml } from "../../src/formats/xml.ts";
import { Element } from "../../src/project/xml-element.ts";
import { mutate, seeded } from "../support/random.ts";
import { assertRefusals, attempt } from "./support.ts";

const POM = `<?xml version="1.0"?>
<!DOCTYPE project [ <!-- it's > --> <!ENTITY own "a > b"> ]>
<m:project xmlns:m="urn:example" __proto__ = 'a &amp;
"b"'>
  <!-- <version>0</version> -->
  <version> 1.<!-- minor -->2 </version>
  <name>&lt;&#65;&#x1F600;&amp;lt; &oslash; &own;<![CDATA[ <&amp;> ]]>!</name>
  <plugins>
    <plugin><version>3</version></plugin >
    <plugin />
  </plugins>
</m:project>
<!-- end -->`;

test("reads names, attributes, text and lines", () => {
  const project = parseXml(POM);
  assert.deepEqual([project.name, project.line, project.text], ["project", 3, ""]);
  assert.deepEqual(project.attributes, { "xmlns:m": "urn:example", ["__proto__"]: 'a & "b"' });
  assert.deepEqual(project.children[0], { name: "version", attributes: {}, children: [], text: "1.2", line: 6 });
  assert.equal(project.children[1].text, "<A😀&lt; &oslash; &own; <&amp;> !");
});

test("finds elements, and nothing below one that is absent", () => {
  const project = new Element("pom.xml", parseXml(POM));
  const lines = (elements) => elements.map((element) => element.evidence().line);
  assert.equal(project.get("plugins", "plugin", "version").text, "3");
  assert.deepEqual(lines(project.get("plugins").all("plugin")), [9, 10]);
  assert.deepEqual(lines(project.descendants("version")), [6, 9]);
  assert.equal(project.get("build", "version"), undefined);
});

test("names the cause and the place of a fault", () => {
  assertRefusals(parseXml, [
    ["", "1:1 the text ends too early: expected the root element"],
    ["<a>\n<b>\n</a>", "3:1 the closing tag does not match the element opened on line 2"],
    ["<a>\n <b>", "2:2 an element is never closed"],
    ["<a/><b/>", "1:5 more text follows the root element"],
    ["<a>1 < 2</a>", "1:7 expected an element's name"],
    ["<a>R&D</a>", "1:5 an ampersand must be escaped"],
    ["<a>&#x110000;</a>", "1:4 a reference names no Unicode character"],
    ["<a b=1/>", "1:6 an attribute's value needs quotes"],
    ['<a b="1" b="2"/>', "1:10 an attribute is given twice"],
    ['<a b="1"c="2"/>', "1:9 expected the end of the tag"],
    ['<a b="1></a>', "1:6 an attribute's value is not closed, or holds an unescaped less-than sign"],
    ["<a><!-- </a>", "1:4 a comment is never closed"],
    ["<a><![CDATA[</a>", "1:4 a CDATA section is never closed"],
    ["<!DOCTYPE a [<a/>", "1:1 the DOCTYPE is never closed"],
    ["<a>\n<<<<<<< HEAD\n</a>", "2:1 unresolved merge conflict"],
  ]);
});

test("limits nesting", () => {
  const nested = (depth) => "<a>".repeat(depth) + "</a>".repeat(depth);
  assert.equal(new Element("deep.xml", parseXml(nested(MAX_NESTING))).descendants("a").length, MAX_NESTING - 1);
  for (const depth of [MAX_NESTING + 1, 1e5]) assert.throws(() => parseXml(nested(depth)), LimitError);
});

test("a damaged document gives an element or a located error", () => {
  const random = seeded(1);
  for (let round = 0; round < 4000; round++) attempt(parseXml, mutate(random, POM, [..."<>/&;#\"'=![]?- \n\0"]));
});
