import assert from "node:assert/strict";
import { test } from "node:test";
import { mutate, seeded } from "../support/random.ts";
import { gateFor, TOKENS, WINDOWS } from "./support.ts";

const CLEAN = [
  "node is 18.19.0, but .nvmrc asks for 22.",
  "/usr/local/bin/python3.12",
  "C:\\Program Files\\nodejs\\npm.cmd",
  "node/version-mismatch",
  "pnpm@9.1.0",
  "@scope/name",
  "org.slf4j:slf4j-api:2.0.13",
  "package.json:12",
  ".env.local",
  ">=3.11,<3.13",
  "7.0.4.3",
  "https://github.com/a/b",
  "localhost:5432",
  "NPM_TOKEN is unset",
  "50% naïve 日本語",
];
const AROUND = [" ", "\n", "\t", '"', "'", "=", ": ", ",", "(", ")", "[", "/", "\x1b[0m", "\0"];
const KEYS = ["summary", "excerpt", "path", "remediation_command", "detail"];

const word = (random, length, alphabet = "BCDFGHJKLMNPQRSTVWXZbcdfghjkmnpqrstvwxz23456789") =>
  random.several(length, length, () => random.pick(alphabet)).join("");
const padding = (random) => random.several(0, 8, () => random.pick(CLEAN)).join(" ");
const percentEncodeAll = (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&");

function disguise(random, text) {
  const at = 1 + random.below(text.length - 1);
  return random.pick([
    text,
    encodeURIComponent(text),
    encodeURIComponent(encodeURIComponent(text)),
    percentEncodeAll(text),
    text.slice(0, at) + random.pick(["\x1b[1m", "\u200b", "\0", "\u202e", "\x1b]0;t\x07"]) + text.slice(at),
  ]);
}

/** Fails if six characters in a row of `secret` come out of the gate, or if a second pass changes anything. */
function assertHidden(random, gate, text, secret) {
  const data = random.chance(0.1) ? { [`a ${text}`]: 1 } : { [random.pick(KEYS)]: text };
  const passed = gate.pass(data);
  const printed = JSON.stringify(passed);
  for (let at = 0; at + 6 <= secret.length; at++) {
    const piece = secret.slice(at, at + 6);
    assert.ok(
      !printed.includes(piece) && !printed.includes(percentEncodeAll(piece)),
      `${JSON.stringify(data)} gave ${printed}`,
    );
  }
  assert.deepEqual(gate.pass(passed), passed);
}

const surround = (random, text) => padding(random) + random.pick(AROUND) + text + random.pick(AROUND) + padding(random);

test("a token never comes out", () => {
  const random = seeded(1);
  const gate = gateFor();
  for (let round = 0; round < 1000; round++) {
    const token = random.pick(Object.values(TOKENS));
    assertHidden(random, gate, surround(random, disguise(random, token)), token.replace("github", ""));
  }
});

test("what a variable holds never comes out, whole or cut short", () => {
  const random = seeded(2);
  for (let round = 0; round < 300; round++) {
    const secret = word(random, 6) + random.pick([...'-/+ &$#@"\\é:?', ""]) + word(random, 6 + random.below(30));
    const env = random.pick([
      { [random.pick(["API_KEY", "dbPassword", "GH_TOKEN", "SECRET_KEY_BASE", "npm_config__auth"])]: secret },
      { DATABASE_URL: `postgres://app:${encodeURIComponent(secret)}@localhost/votes` },
    ]);
    const gate = gateFor({ env });
    assertHidden(random, gate, surround(random, disguise(random, secret)), secret);
    assertHidden(random, gate, surround(random, JSON.stringify(secret)), secret);
    const prefix = secret.slice(0, 8 + random.below(secret.length - 8));
    const cut = random.pick([prefix, encodeURIComponent(prefix)]) + random.pick(["", "…", "... more"]);
    assertHidden(random, gate, `${padding(random)} ${cut}`, secret);
  }
});

test("a password is hidden by where it stands", () => {
  const random = seeded(3);
  const gate = gateFor();
  const forms = [
    "https://ci:§@example.test/a",
    "git+ssh://§@github.com/a",
    "https://github.com/a?b=1&api_key=§&c=2",
    "--password §",
    "--token=§",
    "-Dhttps.proxyPassword=§",
    "//example.test/:_authToken=§",
    '{"client_secret":"§"}',
    "DB_PASSWORD: §",
    "<passphrase>§</passphrase>",
    "Authorization: token §",
  ];
  for (let round = 0; round < 1000; round++) {
    const secret = word(random, 6) + random.pick([..."-_.!*+=,$", ""]) + word(random, 6);
    const text = disguise(random, random.pick(forms).split("§").join(secret));
    assertHidden(random, gate, `${padding(random)} ${text} ${padding(random)}`, secret);
  }
});

test("the user, the machine and private hosts never come out", () => {
  const random = seeded(4);
  const forms = ["/home/§/a", "C:\\Users\\§\\a", "/mnt/§", "§-laptop", "file:///Users/§", "§@example.test"];
  const hostForms = ["https://§.example.test/a", "git@§.example.test:a/b", "§.corp", "§.example.test:8443", "a@§.test"];
  for (let round = 0; round < 300; round++) {
    const [user, hostname, server] = random.several(3, 3, () => word(random, 9, "bcdfghjkmnpqrstvwxz"));
    const gate = gateFor({ users: [user], hostname, home: `/home/${user}`, windows: random.chance(0.5) });
    const plant = (form, name) => `${padding(random)} ${disguise(random, form.replace("§", name))} ${padding(random)}`;
    assertHidden(random, gate, plant(random.pick(forms), user), user);
    assertHidden(random, gate, plant("on §", hostname), hostname);
    assertHidden(random, gate, plant(random.pick(hostForms), server), server);
  }
});

test("clean text is unchanged, whoever the user is", () => {
  const random = seeded(5);
  for (const name of ["node", "root", "go", "ubuntu", "bin", "local", "qwinlog"]) {
    const gate = gateFor({ users: [name], hostname: name, home: `/home/${name}`, env: { DB_PASSWORD: name } });
    for (let round = 0; round < 100; round++) {
      const text = padding(random);
      assert.equal(gate.pass(text), text);
    }
  }
});

test("whatever goes in, plain text comes out and a second pass changes nothing", () => {
  const random = seeded(6);
  const pieces = [...CLEAN, ...AROUND, TOKENS.jwt, "/home/qwinlog/work/shop", "D:\\src\\shop", "a:b@c.test", "token="];
  const alphabet = [..."/\\:@.<>%\"' \x1b\x9b\ud83d", "<user>", "<redacted>", "%2F", "://", "qwinlog"];
  const gates = [gateFor(), gateFor(WINDOWS), gateFor({ users: ["redacted", "private"], hostname: "email" })];
  for (let round = 0; round < 3000; round++) {
    const text = mutate(random, random.several(1, 14, () => random.pick(pieces)).join(""), alphabet);
    const gate = random.pick(gates);
    const passed = gate.pass({ [random.pick(KEYS)]: text });
    assert.deepEqual(gate.pass(passed), passed, JSON.stringify(text));
    assert.doesNotMatch(Object.values(passed).join(), /[\p{Cc}\p{Cs}]/u);
  }
});

// A pattern that was quadratic would hold this test up for minutes.
test("long text that repeats the start of a pattern is cleaned", () => {
  const gate = gateFor({ env: { API_KEY: `${"a1".repeat(20)}b` } });
  const units = [
    "a1",
    "a.",
    "a@",
    "a:",
    "://",
    "://a:",
    "token=",
    'token="',
    "token ",
    "<token><![CDATA[",
    "%25",
    "\x1b]",
    "\\",
    "eyJ",
  ];
  for (const unit of [...units, "/home/", "1.", "…", "host=a,", "-----BEGIN "]) {
    const passed = gate.pass(`${TOKENS.github} ${unit.repeat(100_000 / unit.length)}`);
    assert.ok(passed.startsWith("<redacted>") && passed.length <= 2000, unit);
  }
});

test("a long line of a passage is kept, whatever it repeats", () => {
  const gate = gateFor({ env: { API_KEY: "Kd9wTzVb7qq" } });
  const units = [
    " ",
    "password a ",
    "mysql -u ",
    "curl ",
    "name=token ",
    "(a) values ",
    "echo ",
    "digest ",
    "1.2.3.4 ",
  ];
  for (const unit of units) {
    const passed = gate.passage(`-----BEGIN PRIVATE KEY-----\n${unit.repeat(100_000 / unit.length)}! Kd9wTzVb7qq`);
    assert.ok(passed.length > 50_000 && passed.endsWith("<redacted>"), unit);
  }
});
