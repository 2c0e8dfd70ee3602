import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { learnSecrets } from "../../src/repro/capsule/open-project.ts";
import { Project } from "../../src/repro/project.ts";
import { memoryHost } from "../support/memory-host.ts";
import { cli } from "../support/run.ts";

const SECRET = "Meadow-lark42";
const base64 = (text) => Buffer.from(text).toString("base64");

/** What a capsule keeps of `output`, where nothing labels a secret. */
function recorded(world, output = `got ${SECRET} back`) {
  const host = memoryHost(world);
  const project = new Project(host, host.system.cwd);
  learnSecrets(project);
  return project.gate.passage(output);
}

function hides(cases) {
  for (const [title, world] of Object.entries(cases))
    it(title, () => assert.equal(recorded(world), "got <redacted> back"));
}

const inFiles = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, content]) => [file, { files: { [file]: content } }]));
const inDotenv = (contents) =>
  Object.fromEntries(Object.entries(contents).map(([title, content]) => [title, { files: { ".env": content } }]));

describe("a secret in the user's files is hidden", () => {
  hides(
    inFiles({
      "~/.npmrc": `//npm.example.test/:_password=${base64(SECRET)}\n`,
      "~/.yarnrc.yml": `npmScopes:\n  shop:\n    npmAuthToken: "${SECRET}"\n`,
      "~/.pypirc": `[pypi]\nusername = __token__\npassword = ${SECRET}\n`,
      "~/.config/pip/pip.conf": `[global]\nindex-url = https://ci:${SECRET}@pypi.example.test/simple\n`,
      "~/.config/pypoetry/auth.toml": `[pypi-token]\nshop = "${SECRET}"\n`,
      "~/.netrc": `machine example.test\n  login ci\n  password ${SECRET}\n`,
      "~/.cargo/credentials.toml": `[registry]\ntoken = "${SECRET}"\n`,
      "~/.gem/credentials": `---\n:shop: ${SECRET}\n`,
      "~/.bundle/config": `BUNDLE_GEMS__EXAMPLE__TEST: "ci:${SECRET}"\n`,
      "~/.composer/auth.json": `{"github-oauth":{"github.com":"${SECRET}"}}`,
      "~/.m2/settings.xml": `<settings><server><password>\n  ${SECRET}\n</password></server></settings>`,
      "~/.gradle/gradle.properties": `nexusPassword ${SECRET}\n`,
      "~/.nuget/NuGet/NuGet.Config": `<add key="ClearTextPassword" value="${SECRET}" />`,
      "~/.docker/config.json": JSON.stringify({ auths: { "example.test": { auth: base64(`ci:${SECRET}`) } } }),
      "~/.kube/config": `users:\n- name: ci\n  user:\n    token: ${SECRET}\n`,
      "~/.git-credentials": `https://ci:${SECRET}@example.test\n`,
      "~/.pgpass": `localhost:5432:*:shop:${SECRET}\n`,
      "~/.aws/credentials": `[default]\naws_secret_access_key = ${SECRET}\n`,
      "~/.vault-token": `${SECRET}\n`,
    }),
  );
  hides({
    "where a variable moves the file": {
      env: { CARGO_HOME: "/opt/cargo" },
      files: { "/opt/cargo/credentials.toml": `token = "${SECRET}"` },
    },
    "on Windows": {
      os: "win32",
      env: { APPDATA: "C:\\Roaming" },
      files: { "C:\\Roaming\\pip\\pip.ini": `proxy = http://ci:${SECRET}@proxy:3128\r\n` },
    },
  });
});

describe("a secret in the project's files is hidden", () => {
  hides(
    inFiles({
      "apps/web/deep/.env.production.local": `API_TOKEN=${SECRET}`,
      "packages/vendor/.env": `API_TOKEN=${SECRET}`,
      ".env.distribution": `API_TOKEN=${SECRET}`,
      ".envrc": `export API_TOKEN='${SECRET}'`,
      "config/master.key": SECRET,
      "android/key.properties": `storePassword=${SECRET}`,
      "compose.yaml": `services:\n  db:\n    environment:\n      - POSTGRES_PASSWORD=${SECRET}\n`,
      "api/appsettings.json": `{\n  "Db": "Server=db;User Id=sa;Password=${SECRET};"\n}`,
      ".git/config": `[remote "origin"]\n\turl = https://ci:${SECRET}@example.test/shop.git\n`,
    }),
  );

  it("in each of 3,000 members", () => {
    const secrets = Array.from({ length: 3000 }, (_, n) => `${n}Kd9wTzVb7`);
    const files = Object.fromEntries(secrets.map((secret, n) => [`packages/p${n}/.env`, `DB_PASSWORD=${secret}`]));
    assert.deepEqual([...new Set(recorded({ files }, secrets.join("\n")).split("\n"))], ["<redacted>"]);
  });
});

describe("a secret in .env is hidden", () => {
  const line = `DB_PASSWORD=${SECRET}\n`;
  hides(
    inDotenv({
      "inside a data source name": `DSN=root:${SECRET}@tcp(localhost:3306)/shop`,
      "inside a connection string": `DB="UID=sa;PWD=${SECRET}"`,
      "inside options": `JAVA_OPTS=-Xmx1g -Ddb.password=${SECRET}`,
      "inside JSON": `DB='{"user":"shop","password":"${SECRET}"}'`,
      "in a comment": `# ${line}`,
      "after a bad byte": Buffer.from(`# caf\xe9\n${line}`, "latin1"),
      "in UTF-16": Buffer.from(`\ufeff${line}`, "utf16le"),
      "where PowerShell appended it": Buffer.concat([
        Buffer.from("PORT=1\n".repeat(200)),
        Buffer.from(line, "utf16le"),
      ]),
      "after a quote that is not closed": `NAME="shop\n${line}`,
      "in a quote that is not closed": `DB_PASSWORD="${SECRET}\nPORT=1`,
      "after a line that is no setting": `<<<<<<< HEAD\nnot a setting\n${line}`,
      "with two signs": `DB_PASSWORD==${SECRET}`,
      "with a colon": `DB_PASSWORD:${SECRET}`,
      "with no sign": `DB_PASSWORD ${SECRET}`,
    }),
  );

  it("where it slipped onto the next line", () => {
    const key = "Zq8Lw3Vn5Rt7Kd2Xb9Hm";
    assert.equal(recorded({ files: { ".env": `API_KEY=\n${key}\n` } }, key), "<redacted>");
  });

  it("where it has a bad byte itself", () => {
    const files = { ".env": Buffer.from(`DB_PASSWORD=Gr\xf6\xdfe${SECRET}`, "latin1") };
    for (const start of ["Größe", "Gr\ufffd\ufffde"]) assert.doesNotMatch(recorded({ files }, start + SECRET), /lark/);
  });
});

it("takes no heading, template, installed package or plain word for a secret", () => {
  const files = {
    ".env": "# Auth settings\n# Token: rotation\n",
    ".env.example": "API_TOKEN=fill-this-in",
    "node_modules/left/.env": "API_TOKEN=left-fixture",
    "compose.yaml": "POSTGRES_PASSWORD: storefront",
    "~/.composer/auth.json": '{"http-basic":{"example.test":{"username":"releasebot"}}}',
  };
  const output = "settings rotation fill-this-in left-fixture storefront releasebot";
  assert.equal(recorded({ files }, output), output);
});

it("hides a stored secret in the log that doctor quotes", async () => {
  const { stdout } = await cli(
    {
      tools: { node: "v18.0.0", npm: "10.2.4" },
      files: { "package.json": '{"engines":{"node":">=22"}}', "~/.netrc": `default login ci password ${SECRET}` },
      stdin: `npm error code EBADENGINE Unsupported engine ${SECRET}\n`,
    },
    ...["doctor", "--log", "-", "--json"],
  );
  assert.match(stdout, /Unsupported engine <redacted>/);
});
