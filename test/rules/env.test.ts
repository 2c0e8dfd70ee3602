import assert from "node:assert/strict";
import { it } from "node:test";
import { scanOf } from "../support/machine.ts";
import { json, memoryHost } from "../support/memory-host.ts";
import { describeRules, over, planIs } from "../support/scenarios.ts";

const base = { tools: { node: "v22.4.0", npm: "10.8.1" }, files: { "package.json": json({ name: "app" }) } };
const example = { ".env.example": "URL=\nexport KEY=\n# EXTRA=\n" };
const german = {
  "tests/conftest.py": 'locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")\n',
  "/usr/lib/locale/C.utf8/": "",
};

function archiveOf(name) {
  const header = new Uint32Array([0xde020109, 0, 0, 0, 0, 28, name.length + 1]);
  return Buffer.concat([Buffer.from(header.buffer), Buffer.from(`${name}\0`)]);
}

describeRules(
  "env",
  over(base, [
    { name: "names that files and the shell supply", files: { ...example, ".env.local": "URL=" }, env: { KEY: "1" } },
    {
      name: "a name that is nowhere",
      files: { ...example, ".env": "URL=postgres://app:plum-kite-51@db/app\n" },
      raises: ["WARN env/example-name-missing"],
      mentions: ["KEY"],
      never: ["plum-kite-51", "EXTRA"],
    },
    { name: "no .env yet", files: example, raises: ["INFO env/example-name-missing"], fix: "cp .env.example .env" },
    {
      name: "the .env is made before the install, which may read it",
      files: { "env.example": "A=1\n", "package.json": json({ dependencies: { left: "1.0.0" } }) },
      raises: ["INFO env/example-name-missing", "INFO deps/not-installed"],
      also: planIs("cp env.example .env", "npm install"),
    },
    {
      name: "nothing is copied into a Python environment called .env",
      files: { ...example, ".env/pyvenv.cfg": "" },
      raises: ["INFO env/example-name-missing"],
      fix: null,
    },
    {
      name: "Rails' database.yml",
      files: { "config.ru": "", "config/database.yml.sample": "development:\n  adapter: sqlite3\n" },
      raises: ["INFO env/file-not-made"],
      fix: "cp config/database.yml.sample config/database.yml",
    },
    {
      name: "a locale that the tests set",
      tools: { "apt-get": "apt 2.6.1 (amd64)", sudo: "" },
      files: { ...german, "/var/lib/apt/lists/main_Packages": "" },
      raises: ["WARN env/locale-missing"],
      also: planIs("sudo apt-get install -y locales", "sudo localedef -i de_DE -f UTF-8 de_DE.UTF-8"),
    },
    { name: "a locale in a folder", files: { ...german, "/usr/lib/locale/de_DE.utf8/": "" } },
    {
      name: "a locale in the archive",
      files: { ...german, "/usr/lib/locale/locale-archive": archiveOf("de_DE.utf8") },
    },
    {
      name: "an archive of other locales",
      files: { ...german, "/usr/lib/locale/locale-archive": archiveOf("de_AT.utf8") },
      raises: ["WARN env/locale-missing"],
    },
    { name: "musl takes any locale", files: { ...german, "/usr/lib/locale/C.utf8/": null } },
    {
      name: "the shell's own locale",
      files: { "/usr/lib/locale/C.utf8/": "" },
      env: { LANG: "en_US.UTF-8" },
      raises: ["INFO env/locale-missing"],
    },
    {
      name: "a .env in UTF-16",
      files: { ".env": Buffer.from("\ufeffURL=a\r\n", "utf16le") },
      raises: ["WARN project/wrong-encoding"],
    },
    {
      name: "a workspace member with its own example",
      files: {
        "package.json": json({ workspaces: ["libs/*"] }),
        "libs/a/package.json": "{}",
        "libs/a/.env.example": "URL=",
        "libs/a/.env": "",
      },
      raises: ["WARN env/example-name-missing"],
    },
    { name: "a Python environment called .env", files: { ".env/pyvenv.cfg": "" } },
    { name: "a .env that is a pipe", files: { ...example, ".env": { special: true } } },
    {
      name: "a damaged .env is one finding",
      files: { ...example, ".env": 'URL="brisk-marten\n' },
      raises: ["UNKNOWN project/unreadable"],
      never: ["brisk-marten"],
    },
    {
      name: "an app with its own example",
      files: {
        "api/package.json": json({ name: "api" }),
        "api/.env.sample": "URL=\nPORT=\n",
        "api/.env": "",
        ".env": "URL=a",
      },
      raises: ["WARN env/example-name-missing"],
      mentions: ["api/.env.sample lists PORT,"],
    },
    {
      name: "certificates that are gone",
      env: { NODE_EXTRA_CA_CERTS: "/etc/corp.pem" },
      raises: ["WARN env/certificate-file-missing"],
      fix: "unset NODE_EXTRA_CA_CERTS",
    },
    {
      name: "certificates that are there",
      env: { NODE_EXTRA_CA_CERTS: "/etc/corp.pem" },
      files: { "/etc/corp.pem": "" },
    },
    { name: "another ecosystem's certificates", env: { CARGO_HTTP_CAINFO: "/etc/corp.pem" } },
    {
      name: "proxies that are sound",
      env: {
        HTTPS_PROXY: "http://me:a%40b@proxy.test:3128/",
        http_proxy: "proxy.test:80",
        ALL_PROXY: "socks5h://[::1]:1080",
      },
    },
    ...[
      "http://me:otter#4410@proxy.test:80",
      '"http://proxy.test:80"',
      "http//proxy.test:80",
      "http://proxy.test:port",
    ].map((value) => ({
      name: `the proxy ${value}`,
      env: { HTTPS_PROXY: value },
      raises: ["WARN env/proxy-malformed"],
      never: ["otter"],
    })),
    ...[
      ["2024-01-01", ["WARN env/harmful-setting"]],
      ["1704067200", []],
    ].map(([value, raises]) => ({
      name: `SOURCE_DATE_EPOCH=${value}`,
      tools: { cc: "cc (GCC) 12.2.0", make: "GNU Make 4.3" },
      files: { "package.json": null, Makefile: "app: main.c\n", "main.c": "" },
      env: { SOURCE_DATE_EPOCH: value },
      raises,
    })),
    { name: "a temporary folder that is gone", env: { TMPDIR: "/scratch" }, raises: ["WARN env/temp-folder-missing"] },
  ]),
);

it("calls no variable unset that an MCP client may have held back", async () => {
  const compose = "services:\n  web:\n    image: a\n    volumes: ['$DATA:/data']\n";
  const tools = { docker: "Docker version 27.3.1" };
  const host = memoryHost({ tools, files: { ...example, ".env": "", "compose.yaml": compose } });
  const { findings } = await scanOf(host, "mcp-client").assessment();
  const states = ["env/example-name-missing", "docker/variable-unset"].map(
    (id) => findings.find(({ rule_id }) => rule_id === id)?.state,
  );
  assert.deepEqual(states, ["UNKNOWN", "UNKNOWN"]);
});
