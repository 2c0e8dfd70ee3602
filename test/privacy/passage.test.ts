import assert from "node:assert/strict";
import { it } from "node:test";
import { gateFor } from "./support.ts";

const gate = gateFor({ env: { API_SECRET: "tin-kettle-77" } });
const BODY = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQ\nQyNTUxOQ==";
const [BEGIN, END] = ["BEGIN", "END"].map((word) => `-----${word} OPENSSH PRIVATE KEY-----`);

it("keeps a passage's lines, tabs and length, and hides what is private in it", () => {
  const long = "word ".repeat(1000);
  assert.equal(
    gate.passage(`a\tb\r\n\n\tat /home/qwinlog/x\u001b[31m tin-kettle-77\n${long}`),
    `a\tb\n\n\tat ~/x <redacted>\n${long}`,
  );
});

it("hides a private key over many lines, closed or not, and keeps what follows", () => {
  assert.equal(gate.passage(`before\n${BEGIN}\n${BODY}\n${END}\nafter`), "before\n<redacted>\nafter");
  assert.equal(gate.passage(`${BEGIN}\n${BODY}\nerror: it broke`), "<redacted>\nerror: it broke");
});

it("treats as passages only the fields that it is told to", () => {
  assert.deepEqual(gate.pass({ text: "a\nb", name: "a\nb" }, "text"), { text: "a\nb", name: "a b" });
});

it("hides a known secret that is wrapped, wherever the line ends", () => {
  const secret = "tin-kettle-77";
  for (let at = 1; at < secret.length; at++) {
    const wrapped = `key ${secret.slice(0, at)}\u001b[0m\r\n\t${secret.slice(at)} ok\nlast`;
    assert.equal(gate.passage(wrapped), "key <redacted>\n\t<redacted> ok\nlast");
  }
  assert.equal(
    gate.passage("tin-\nkettle\n\n-77 tin-\nkettle-77"),
    "<redacted>\n<redacted>\n\n<redacted> <redacted>\n<redacted>",
  );
  assert.equal(gate.passage("a tin\nkettle"), "a tin\nkettle");
});

it("hides a login in base64 that nothing labels, but no other base64", () => {
  const line = (text) => `refused ${Buffer.from(text).toString("base64")}`;
  assert.equal(gate.passage(line("ci:tr0mboneHill")), "refused <redacted>");
  for (const text of ["Issue:1234567", "a plain sentence: 1"]) assert.equal(gate.passage(line(text)), line(text));
});

it("leaves the code that a compiler quotes, but no value that is written in it", () => {
  const code = [
    "  12 |     Token token = next_token(&lexer);",
    "5 | fn login(password: &str, api_key: String, token: Token) {",
    "Type '{ token: string; password: number; }' is not assignable",
    '    password = request.form["password"]',
    "    const token = await getToken(user);",
    "Tests: pass: 12, fail: 3",
  ].join("\n");
  assert.equal(gate.passage(code), code);
  for (const line of ['password = "string"', "password = kq(7Zx", "PASSWORD=my_own(pw", "pass: 4711"]) {
    assert.match(gate.passage(line), /<redacted>/, line);
  }
});
