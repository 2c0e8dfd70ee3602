import assert from "node:assert/strict";
import { it } from "node:test";
import { FORMATS } from "../../src/render/formats.ts";
import { connect } from "../support/mcp.ts";
import { overlay } from "../support/memory-host.ts";
import { seeded } from "../support/random.ts";
import { cli } from "../support/run.ts";
import { FILES, PROJECTS, plant, TOOLS } from "../support/sample-projects.ts";
import { TOKENS } from "./support.ts";

const USER = "quillfeather";
const [IN_VARIABLE, IN_DOTENV, IN_URL] = ["Vb7rQx2mKd9wTz", "Hn4pLs8cJf3yRw", "Gk6tWd2nXq5vBm"];
const HOST = "depot.wrenfield.internal";

/** Each is a text to plant, and the part of it that must not come out. */
const PLANTS = [
  ...Object.values(TOKENS).map((token) => [token, token.slice(-12)]),
  ...[IN_VARIABLE, IN_VARIABLE, IN_DOTENV, IN_DOTENV].map((secret) => [secret, secret]),
  [`https://ci:${IN_URL}@${HOST}/x`, IN_URL],
  [`https://${HOST}/x`, "wrenfield"],
  [`--password=${IN_URL}`, IN_URL],
  [`/home/${USER}/x`, USER],
  [`C:\\Users\\${USER}\\x`, USER],
  [`/srv/${USER}`, USER],
  ["wrenfield@example.test", "wrenfield"],
  ["\x1b]0;title\x07\x1b[2J\u202e\x9b", "\x1b"],
];
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is looked for
const CONTROL_CHARACTER = /[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]/;

const VARIABLES =
  "NODE_OPTIONS NODE_ENV NODE_EXTRA_CA_CERTS npm_config_registry HTTPS_PROXY SSL_CERT_FILE TMPDIR TZ LANG SHELL PYTHONHOME PYTHONPATH VIRTUAL_ENV PIP_INDEX_URL CONDA_PREFIX GOFLAGS GOPROXY GOROOT GOTOOLCHAIN RUSTFLAGS RUSTC_WRAPPER JAVA_HOME JAVA_TOOL_OPTIONS MAVEN_OPTS GRADLE_OPTS RUBYOPT BUNDLE_GEMFILE COMPOSER DOTNET_ROOT CC CFLAGS CMAKE_GENERATOR DOCKER_HOST COMPOSE_FILE TF_CLI_ARGS".split(
    " ",
  );
const USER_FILES = {
  "~/.npmrc": "prefix=/opt/gone\ncafile=/etc/gone.pem\nscript-shell=/bin/gone\n",
  "~/.config/pip/pip.conf": "[global]\ncert = /etc/gone.pem\nuser = true\n",
  "~/.config/go/env": "GOFLAGS=-mod=vendor\nGOPROXY=off\n",
  "~/.cargo/config.toml": '[build]\nrustc-wrapper = "gone"\n',
  "~/.m2/settings.xml": "<settings><mirrors><mirror><url>http://gone</url></mirror></mirrors></settings>",
  "~/.gradle/gradle.properties": "org.gradle.java.home=/opt/gone\n",
  "~/.bundle/config": 'BUNDLE_GEMFILE: "gone"\n',
  "~/.docker/config.json": '{"credsStore": "gone", "currentContext": "gone"}',
};

const someProject = (random) => random.pick(Object.values(PROJECTS));

/** Each puts a text into one kind of input, and gives the world. */
const INPUTS = {
  "a project's file"(random, text) {
    const { file, files } = random.pick(FILES.filter(({ file }) => file !== ".env"));
    const written = /json$|toml$/.test(file) ? JSON.stringify(text).slice(1, -1) : text;
    return { files: { ...files, [file]: plant(random, files[file], written) } };
  },
  "the user's settings": (random, text) => ({
    files: {
      ...someProject(random),
      ...Object.fromEntries(
        Object.entries(USER_FILES).map(([file, content]) => [file, content.replaceAll("gone", text)]),
      ),
    },
  }),
  variables: (random, text) => ({
    files: someProject(random),
    env: Object.fromEntries(VARIABLES.filter(() => random.chance(0.3)).map((name) => [name, text])),
  }),
  "PATH and the names of files"(random, text) {
    const name = encodeURIComponent(text);
    const files = Object.entries(someProject(random)).map(([file, content]) => [`${name}/${file}`, content]);
    return {
      files: { ...Object.fromEntries(files), [`/opt/${name}/node`]: { prints: "v18.0.0" } },
      cwd: random.pick([name, "."]),
      path: [`/opt/${name}`, `/gone/${name}`, "/usr/bin"],
    };
  },
  "a tool's output"(random, text) {
    const answer = (prints) =>
      random.pick([{ prints: text }, { prints: `${prints} ${text}` }, { stderr: `error: ${text}`, exit: 1 }]);
    const tools = Object.entries(TOOLS).map(([name, prints]) => [`/usr/bin/${name}`, answer(prints)]);
    return { files: { ...someProject(random), ...Object.fromEntries(tools) } };
  },
};

/** As written, URL-encoded, or so far into a line that an excerpt's cut falls inside it. */
function disguised(random, text) {
  return random.pick([text, text, encodeURIComponent(text), `${"x ".repeat(65 + random.below(15))}${text}`]);
}

function worldWith(change) {
  const dotenv = `SESSION_SECRET=${IN_DOTENV}\n`;
  const world = overlay({ user: USER, tools: TOOLS, env: { DEPLOY_TOKEN: IN_VARIABLE } }, change);
  return overlay(world, { files: { [`${world.cwd ?? "."}/.env`]: dotenv } });
}

function assertSafe(printed, hidden, what) {
  // A cut may leave the opening only.
  const at = printed.toLowerCase().indexOf(hidden.slice(0, 8).toLowerCase());
  assert.equal(at, -1, `${what} leaks: ${printed.slice(Math.max(at - 200, 0), at + 60)}`);
  assert.doesNotMatch(printed, CONTROL_CHARACTER, what);
}

async function assertCommandSafe(random, world, hidden, command, ...args) {
  const format = random.pick(FORMATS[command]).name;
  const { stdout, stderr, status } = await cli(world, command, ...args, "--verbose", "--format", format);
  assert.notEqual(status, 3, stderr);
  assertSafe(stdout + stderr, hidden, `${command} as ${format}`);
  return status;
}

async function assertToolSafe(world, hidden, name, args) {
  assertSafe(JSON.stringify(await connect(world).call(name, args)), hidden, `${name} over MCP`);
}

const THEIRS = JSON.stringify({ Binaries: { Node: { version: "16.0.0" } } });
const OTHER_COMMANDS = [["check"], ["preflight"], ["info"], ["which", "node"], ["which"], ["snapshot"], ["diff", "-"]];

for (const [input, put] of Object.entries(INPUTS)) {
  it(`hides what is planted in ${input}`, async () => {
    const random = seeded(input.length);
    for (let round = 0; round < (input === "a project's file" ? 80 : 20); round++) {
      const [text, hidden] = random.pick(PLANTS);
      const world = { ...worldWith(put(random, disguised(random, text))), stdin: THEIRS };
      for (const args of [["doctor"], random.pick(OTHER_COMMANDS)]) {
        assert.ok((await assertCommandSafe(random, world, hidden, ...args)) <= 2);
      }
      await assertToolSafe(world, hidden, random.pick(["doctor", "snapshot", "info"]), { verbose: true });
    }
  });
}

it("hides it on Windows", async () => {
  const random = seeded(5);
  for (const files of Object.values(PROJECTS)) {
    const folder = random.pick([
      `C:\\Users\\${USER}`,
      `c:/users/${USER.toUpperCase()}`,
      `\\\\?\\C:\\Users\\${USER}`,
      `D:\\${USER}`,
    ]);
    const env = Object.fromEntries(VARIABLES.map((name) => [name, disguised(random, `${folder}\\x`)]));
    const world = { ...worldWith({ os: "win32", files, env, path: [`${folder}\\bin`, "C:\\Tools"] }), stdin: THEIRS };
    for (const args of [["doctor"], random.pick(OTHER_COMMANDS)]) await assertCommandSafe(random, world, USER, ...args);
  }
});

it("hides what is planted in a snapshot, a log or an argument", async () => {
  const random = seeded(6);
  const world = worldWith({ files: PROJECTS.npm });
  const theirs = (await cli(overlay(world, { tools: { node: "v22.1.0" }, env: { TZ: "UTC" } }), "snapshot")).stdout;
  for (const [plain, hidden] of PLANTS) {
    const text = disguised(random, plain);
    const snapshot = theirs.replace(/"(?:22\.1\.0|10\.2\.4|UTC|TZ|x64|app|\/usr\/bin\/node)"/g, (own) =>
      random.chance(0.5) ? JSON.stringify(text) : own,
    );
    await assertCommandSafe(random, { ...world, stdin: snapshot }, hidden, "diff", "-");
    await assertToolSafe(world, hidden, "diff", { text: snapshot, verbose: true });
    const log = `npm error code EBADENGINE Unsupported engine ${text}\n`;
    await assertCommandSafe(random, { ...world, stdin: log }, hidden, "doctor", "--log", "-");
    await assertToolSafe(world, hidden, "doctor", { log });

    // A call that is refused never gets as far as the project's .env.
    if (hidden === IN_DOTENV) continue;
    for (const args of [
      ["which", text],
      ["rules", text],
      ["diff", text],
      ["check", "--project", text],
      ["check", "--policy", text],
      ["check", "--timeout", text],
      ["check", `--${text}`],
    ]) {
      await assertCommandSafe(random, world, hidden, ...args);
    }
    for (const [name, args] of [
      ["which", { tool: text }],
      ["check", { project: text }],
      ["check", { [text]: 1 }],
      ["diff", { a: text }],
    ]) {
      await assertToolSafe(world, hidden, name, args);
    }
    assertSafe(JSON.stringify(await connect(world).request(text, {})), hidden, "an unknown method");
    assertSafe(JSON.stringify(await connect(world).request("tools/call", { name: text })), hidden, "an unknown tool");
  }
});

it("copes with a .env of thousands of secrets and hosts, and with one enormous value", async () => {
  const lines = Array.from({ length: 5000 }, (_, n) => `S${n}_TOKEN=${n}Kd9wTzVb7\nDB${n}_HOST=db${n}-wrenfield\n`);
  const dotenv = `${lines.join("")}BIG_HOST=${"a".repeat(100_000)}\n`;
  const world = {
    tools: TOOLS,
    files: { ...PROJECTS.npm, ".env": dotenv, ".nvmrc": "4999Kd9wTzVb7 db4999-wrenfield" },
  };
  const { stdout } = await cli(world, "check", "--json");
  assert.match(stdout, /"<redacted> <private-host>"/);
});
