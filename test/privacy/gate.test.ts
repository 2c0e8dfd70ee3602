import assert from "node:assert/strict";
import { test } from "node:test";
import { isRedacted } from "../../src/privacy/placeholders.ts";
import { gateFor, TOKENS, WINDOWS } from "./support.ts";

test("data is copied in depth, keys included, and the original is left alone", () => {
  const original = { list: [{ "/home/qwinlog/a": "qwinlog" }, 1, true, null], gone: undefined };
  const before = structuredClone(original);
  assert.deepEqual(gateFor().pass(original), { list: [{ "~/a": "<user>" }, 1, true, null] });
  assert.deepEqual(original, before);
});

test("__proto__ and constructor are just keys", () => {
  const text = '{"__proto__":{"a":"b"},"constructor":"c"}';
  assert.equal(JSON.stringify(gateFor().pass(JSON.parse(text))), text);
});

test("keys that become the same keep both values", () => {
  const passed = gateFor().pass({ "/home/sam": 1, "/home/kim": 2, "/home/<user> (3)": 3, "/home/lee": 4 });
  assert.deepEqual(Object.values(passed), [1, 2, 3, 4]);
});

test("our own fields and terms survive a user, host or weak secret of the same name", () => {
  const result = {
    verdict: "BLOCKED",
    rule_id: "node/version-mismatch",
    command: "preflight",
    classification: "path-precedence",
    environment: "mcp-client",
    scanned_at: "2026-01-05T10:20:30.000Z",
    findings: [],
  };
  const gate = gateFor({
    users: ["blocked", "findings", "mismatch"],
    hostname: "precedence",
    env: { A_SECRET: "mcp-client", B_SECRET: "verdict", C_SECRET: "2026-01" },
  });
  assert.deepEqual(gate.pass(result), result);
  assert.deepEqual(gate.pass({ summary: "mcp-client" }), { summary: "<redacted>" });
});

test("a secret in one of our own fields is still hidden", () => {
  const gate = gateFor({ env: { API_KEY: "fern_gate_3" } });
  assert.deepEqual(gate.pass({ status: TOKENS.github, command: "/mnt/qwinlog/node --version", fern_gate_3: 1 }), {
    status: "<redacted>",
    command: "/mnt/<user>/node --version",
    "<redacted>": 1,
  });
});

test("four numbers alone in a field are a version, unless an address is likelier", () => {
  const gate = gateFor({ env: { PGHOST: "10.9.8.7" } });
  assert.deepEqual(
    gate.pass({ version: "10.3.2.106", value: "10.1.2.3", a_value: "10.9.8.7", b_value: "192.168.0.1" }),
    {
      version: "10.3.2.106",
      value: "<private-host>",
      a_value: "<private-host>",
      b_value: "<private-host>",
    },
  );
});

test("a command to run says $HOME", () => {
  const commands = {
    "nvm use 22": "nvm use 22",
    'export PATH="/home/qwinlog/bin:$PATH"': 'export PATH="$HOME/bin:$PATH"',
    "rm -r /home/qwinlog/work/shop/.venv": "rm -r $HOME/work/shop/.venv",
    "chmod +x '/home/qwinlog/my tools/go'": `chmod +x "$HOME"'/my tools/go'`,
    "export 'PATH=/home/qwinlog/a b'": `export 'PATH='"$HOME"'/a b'`,
  };
  for (const [command, expected] of Object.entries(commands)) {
    const passed = gateFor().pass({ remediation_command: command, fix_command: command });
    assert.deepEqual(passed, { remediation_command: expected, fix_command: expected });
    assert.deepEqual(gateFor().pass(passed), passed);
  }
  assert.deepEqual(gateFor(WINDOWS).pass({ fix_command: 'dir "C:\\Users\\Qwin Log\\bin"' }), {
    fix_command: 'dir "$HOME\\bin"',
  });
});

test("a command that would not run as printed is left out", () => {
  const gate = gateFor({ projectRoots: ["/srv/shop"], homeAliases: ["/data/u17"] });
  const commands = ["chown qwinlog a", "cd /srv/shop", "ls /data/u17", "curl https://example.test", "a\nb", "a\x1b[0m"];
  for (const command of [...commands, "echo ".repeat(500)]) {
    assert.deepEqual(gate.pass({ remediation_command: command }), {}, command);
  }
  assert.deepEqual(gateFor(WINDOWS).pass({ fix_command: "dir 'C:\\Users\\Qwin Log\\bin'" }), {});
});

test("text is cut after it is cleaned, and never inside a placeholder", () => {
  const gate = gateFor();
  assert.equal(gate.pass({ excerpt: "x".repeat(500) }).excerpt, `${"x".repeat(159)}…`);
  assert.equal(gate.pass({ summary: "x".repeat(5000) }).summary, `${"x".repeat(1999)}…`);
  assert.equal(gate.pass({ excerpt: `${"x".repeat(145)} ${TOKENS.github}` }).excerpt, `${"x".repeat(145)} <redacted>`);
  assert.equal(gate.pass({ excerpt: `${"x".repeat(154)} ${TOKENS.github}` }).excerpt, `${"x".repeat(154)} …`);
  assert.equal(gate.pass({ excerpt: "🙂".repeat(100) }).excerpt, `${"🙂".repeat(79)}…`);
});

test("isRedacted tells hidden text from shortened paths", () => {
  const gate = gateFor();
  for (const text of ["qwinlog", "tinderbox", "a@example.test", "http://example.test", TOKENS.npm]) {
    assert.equal(isRedacted(gate.pass(text)), true, text);
  }
  for (const text of ["/home/qwinlog/bin", "<project>", ">=18 <23"]) assert.equal(isRedacted(gate.pass(text)), false);
});

test("a known secret is hidden in another letter case, and where a reader stopped inside it", () => {
  const gate = gateFor({ env: { DEPLOY_TOKEN: "Vb7rQx2mKd9w#Tz41" } });
  assert.deepEqual(gate.pass(["asks for vb7rqx2mkd9w#tz41", "asks for Vb7rQx2mKd9w, but"]), [
    "asks for <redacted>",
    "asks for <redacted>, but",
  ]);
});
