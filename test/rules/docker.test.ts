// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how Compose writes its variables
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { interpolate } from "../../src/formats/interpolation.ts";
import { DEBIAN_13, UBUNTU } from "../fixes/machines.ts";
import { json, overlay } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";
import { describeRules, over } from "../support/scenarios.ts";

const SOCKET = "/var/run/docker.sock";
const PLUGIN = "~/.docker/cli-plugins/docker-compose";
const UP = { end: "answered", status: 200, body: "OK" };
const service = (...lines) => `services:\n  web:\n${lines.map((line) => `    ${line}\n`).join("")}`;
const compose = (...lines) => ({ "compose.yaml": service("image: nginx", ...lines) });
const built = (dockerfile, files = {}) => ({ "compose.yaml": service("build: ."), Dockerfile: dockerfile, ...files });
const listening = (port) => ({ "/proc/net/tcp": `sl\n 0: 00000000:${port.toString(16)} 00000000:0000 0A\n` });

const base = {
  tools: { docker: "Docker version 27.3.1, build ce12230" },
  files: { ...compose(), [PLUGIN]: { prints: "Docker Compose version v2.29.7" } },
  sockets: { [SOCKET]: UP },
};
const withNode = overlay(base, {
  tools: { node: "v22.4.0", npm: "10.8.1" },
  files: { "package.json": json({ name: "app" }) },
});
const noDocker = { tools: { docker: null }, files: { [PLUGIN]: null }, sockets: {} };
const oldCompose = { "docker-compose": "docker-compose version 1.25.0, build unknown" };
const ENTRYPOINT = 'FROM alpine\nCOPY bin/start.sh /usr/local/bin/\nENTRYPOINT ["start.sh"]\n';
const MOUNT = "FROM a\nRUN --mount=type=cache,target=/c make\n";
const crlf = { text: "#!/bin/sh\r\nexec app\r\n", executable: true };

it("installs Compose with the engine, where the distribution has it", async () => {
  const { plan } = await resultOf(overlay(UBUNTU, { files: compose() }), "check");
  assert.match(plan[0].command, /apt-get install -y docker-compose-v2 docker\.io$/);
});

it("installs the distribution's Compose only if it reads the file", async () => {
  const planFor = async (line) => (await resultOf(overlay(DEBIAN_13, { files: compose(line) }), "check")).plan;
  const [fitting, later] = [await planFor("attach: false"), await planFor("gpus: all")];
  assert.deepEqual(
    fitting.map(({ command }) => command),
    ["apt-get install -y docker-buildx docker-cli docker-compose docker.io"],
  );
  assert.equal(later[0].command, "apt-get install -y docker-buildx docker-cli docker.io");
  assert.match(later[1].hint, /^Install docker-compose 2\.30\.0 or later .* Debian 13 has 2\.26\.1/);
});

const tools = [
  { name: "a healthy stack", passes: ["docker/daemon-up"] },
  {
    name: "names that the example lists too are one finding",
    files: { ...compose("command: $B $A"), ".env.example": "A=\nB=\n", ".env": "" },
    raises: ["WARN docker/variable-unset"],
  },
  {
    name: "unless the example has one more",
    files: { ...compose("command: $A"), ".env.example": "A=\nB=\n", ".env": "" },
    raises: ["WARN docker/variable-unset", "WARN env/example-name-missing"],
  },
  {
    name: "a copied file that has only its template",
    files: built("FROM alpine\nCOPY app.jar .npmrc /srv/\n", { ".npmrc.example": "" }),
    raises: ["BLOCKED docker/file-missing"],
    fix: "cp .npmrc.example .npmrc",
  },
  {
    name: "with no Docker, Compose is named too",
    ...noDocker,
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing"],
  },
  { name: "no Compose", files: { [PLUGIN]: null }, raises: ["BLOCKED tool/missing"], mentions: ["docker-compose"] },
  {
    name: "a plugin that only docker can find",
    files: {
      [PLUGIN]: null,
      "/usr/bin/docker": {
        text: "#!/bin/sh\n",
        run: ({ args }) => ({
          prints: args[0] === "compose" ? "Docker Compose version v2.20.3" : "Docker version 24.0.5",
        }),
      },
    },
  },
  {
    name: "a plain docker is not asked for its plugin",
    files: { [PLUGIN]: null, "/usr/bin/docker": { text: "\x7fELF", prints: "Docker version 24.0.5" } },
    raises: ["BLOCKED tool/missing"],
    also: (_, host) => assert.ok(!host.started.some(({ args }) => args.includes("compose"))),
  },
  ...[
    ["1.41", ["BLOCKED docker/stale-setting"]],
    ["1.44", []],
    ["1.53", ["BLOCKED docker/stale-setting"]],
  ].map(([version, raises]) => ({
    name: `API version ${version}`,
    env: { DOCKER_API_VERSION: version },
    sockets: { [SOCKET]: { ...UP, body: json({ ApiVersion: "1.52", MinAPIVersion: "1.44" }) } },
    raises,
  })),
  {
    name: "certificates of a machine that is gone",
    env: { DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: "/gone" },
    raises: ["BLOCKED docker/stale-setting"],
    fix: "unset DOCKER_CERT_PATH DOCKER_TLS_VERIFY",
  },
  {
    name: "Podman needs no daemon",
    ...noDocker,
    tools: { docker: null, podman: "podman version 5.2.0", "podman-compose": "podman-compose version 1.2.0" },
  },
  {
    name: "an old standalone Compose",
    tools: oldCompose,
    files: { [PLUGIN]: null },
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["1.27.0"],
  },
  { name: "an old standalone Compose beside the plugin", tools: oldCompose },
  {
    name: "a key that is too new",
    files: compose("post_start: []"),
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["post_start"],
  },
  {
    name: "tasks that use the other spelling",
    files: { Makefile: "up:\n\tdocker-compose up\n" },
    raises: ["WARN docker/compose-command-missing"],
  },
  {
    name: "a credential helper that is gone",
    files: { "~/.docker/config.json": json({ credsStore: "desktop" }) },
    raises: ["BLOCKED docker/credential-helper-missing"],
  },
  {
    name: "another processor's images",
    env: { DOCKER_DEFAULT_PLATFORM: "linux/arm64" },
    raises: ["WARN docker/foreign-platform"],
  },
  { name: "this processor's images", env: { DOCKER_DEFAULT_PLATFORM: "linux/amd64" } },
];

const daemon = [
  { name: "a daemon that is down", sockets: {}, raises: ["BLOCKED docker/daemon-down"] },
  {
    name: "the system's daemon is stopped",
    sockets: {},
    tools: { sudo: "" },
    files: { "/run/systemd/system/": "", "/lib/systemd/system/docker.service": "" },
    raises: ["BLOCKED docker/daemon-down"],
    fix: "sudo systemctl start docker",
  },
  { name: "a daemon that hangs", sockets: { [SOCKET]: { end: "timed-out" } }, raises: ["UNKNOWN docker/daemon-down"] },
  {
    name: "a socket that is denied",
    sockets: { [SOCKET]: { end: "denied" } },
    raises: ["BLOCKED docker/daemon-denied"],
  },
  {
    name: "a remote daemon",
    env: { DOCKER_HOST: "ssh://build.corp.test" },
    raises: ["INFO docker/daemon-not-checked"],
    never: ["corp"],
  },
  {
    name: "a pipe on another machine",
    env: { DOCKER_HOST: "npipe:////server/pipe/docker" },
    raises: ["INFO docker/daemon-not-checked"],
  },
  { name: "a stale DOCKER_HOST", env: { DOCKER_HOST: "unix:///run/old.sock" }, raises: ["BLOCKED docker/daemon-down"] },
  {
    name: "a daemon somewhere else",
    sockets: { "/home/tester/.colima/default/docker.sock": UP },
    raises: ["BLOCKED docker/daemon-down"],
    mentions: ["colima"],
  },
  {
    name: "a context that is gone",
    env: { DOCKER_CONTEXT: "colima" },
    raises: ["BLOCKED docker/daemon-down"],
    fix: "unset DOCKER_CONTEXT",
  },
  {
    name: "the current context's socket",
    files: {
      "~/.docker/config.json": json({ currentContext: "own" }),
      "~/.docker/contexts/meta/1a/meta.json": json({
        Name: "own",
        Endpoints: { docker: { Host: "unix:///run/own.sock" } },
      }),
    },
    sockets: { "/run/own.sock": UP },
  },
  {
    name: "the pipe on Windows",
    os: "win32",
    files: { [`${PLUGIN}.exe`]: base.files[PLUGIN] },
    sockets: { "\\\\.\\pipe\\docker_engine": UP },
  },
  {
    name: "a port that is taken",
    args: ["preflight"],
    files: { ...compose("ports: ['127.0.0.1:79-81:79-81']"), ...listening(80) },
    raises: ["BLOCKED resources/port-taken"],
  },
  {
    name: "a port in the long form",
    args: ["preflight"],
    files: { ...compose("ports: [{target: 1, published: 80}]"), ...listening(80) },
    raises: ["BLOCKED resources/port-taken"],
  },
  {
    name: "ports that claim nothing taken",
    args: ["preflight"],
    files: { ...compose("ports: ['80', '80:80/udp', '81:80']"), ...listening(80) },
  },
  {
    name: "a port that the project's own container holds",
    args: ["preflight"],
    files: { ...compose("ports: ['80:80']"), ...listening(80) },
    sockets: { [SOCKET]: { ...UP, body: '[{"Ports":[{"PublicPort":80}]}]' } },
  },
];

const files = [
  { name: "an empty file", files: { "compose.yaml": "# later\n" }, raises: ["BLOCKED project/unreadable"] },
  { name: "a variable with no value", files: compose("command: $MODE"), raises: ["WARN docker/variable-unset"] },
  {
    name: "a required variable",
    files: compose("command: ${KEY:?set it}"),
    raises: ["BLOCKED docker/variable-unset"],
    mentions: ["KEY"],
  },
  { name: "a blank volume", files: compose("volumes: ['$DATA:/data']"), raises: ["BLOCKED docker/variable-unset"] },
  {
    name: "values from .env and the shell",
    files: { ...compose("command: ${A:?} $B $$C # $D"), ".env": "A=1\n" },
    env: { B: "" },
  },
  {
    name: "shell syntax in a value",
    files: compose("command: ${A%.*}"),
    raises: ["BLOCKED docker/invalid-interpolation"],
  },
  {
    name: "a stray line in .env",
    files: { ".env": "A=1\nmy secret words\n" },
    raises: ["BLOCKED project/unreadable"],
    never: ["secret words"],
  },
  {
    name: "a missing env_file",
    files: { ...compose("env_file: app.env"), "app.env.sample": "" },
    raises: ["BLOCKED docker/file-missing"],
    fix: "cp app.env.sample app.env",
  },
  { name: "an optional env_file", files: compose("env_file: [{path: a.env, required: false}]") },
  { name: "a service of another profile", files: compose("env_file: a.env", "profiles: [debug]") },
  {
    name: "a profile that is on",
    files: compose("env_file: a.env", "profiles: [debug]"),
    env: { COMPOSE_PROFILES: "debug" },
    raises: ["BLOCKED docker/file-missing"],
  },
  { name: "a file that loses to compose.yaml", files: { "docker-compose.yml": service("env_file: a.env") } },
  {
    name: "an override",
    files: { "compose.override.yaml": service("env_file: a.env") },
    raises: ["BLOCKED docker/file-missing"],
  },
  {
    name: "a stale COMPOSE_FILE",
    env: { COMPOSE_FILE: "compose.yaml:gone.yaml" },
    raises: ["BLOCKED docker/file-missing"],
  },
  {
    name: "an included file has its own folder and .env",
    files: {
      "compose.yaml": "include: [.db/db.yaml]\n",
      ".db/db.yaml": `include: [../compose.yaml]\n${service("image: ${TAG:?}", "env_file: .env")}`,
      ".db/.env": "TAG=a",
    },
  },
  {
    name: "an extended service",
    files: { ...compose("extends: {file: base.yaml, service: web}"), "base.yaml": service("env_file: a.env") },
    raises: ["BLOCKED docker/file-missing"],
    mentions: ["base.yaml"],
  },
  {
    name: "a secret's file",
    files: {
      "compose.yaml": `${service("image: a", "secrets: [key]")}secrets: {key: {file: key.txt}, unused: {file: b}}`,
    },
    raises: ["BLOCKED docker/file-missing"],
  },
  {
    name: "a missing context",
    files: { "compose.yaml": service("build: api") },
    raises: ["BLOCKED docker/file-missing"],
  },
  { name: "a missing Dockerfile", files: built(null), raises: ["BLOCKED docker/file-missing"] },
  { name: "a remote context", files: { "compose.yaml": service("build: https://example.test/app.git") } },
  {
    name: "an entrypoint with CRLF",
    files: built(ENTRYPOINT, { "bin/start.sh": crlf }),
    raises: ["BLOCKED checkout/script-has-crlf"],
  },
  {
    name: "one that is copied with its folder",
    files: built("FROM a\nCOPY . /app\nCMD sh /app/run.sh\n", { "run.sh": crlf }),
    raises: ["BLOCKED checkout/script-has-crlf"],
  },
  {
    name: "one that the Dockerfile mends",
    files: built(`${ENTRYPOINT}RUN dos2unix /usr/local/bin/*\n`, { "bin/start.sh": crlf }),
  },
  {
    name: "one with no execute bit",
    files: built(ENTRYPOINT, { "bin/start.sh": "#!/bin/sh\n" }),
    raises: ["BLOCKED checkout/script-not-executable"],
  },
  { name: "BuildKit syntax, which Compose 2 builds by itself", files: built(MOUNT) },
  {
    name: "BuildKit syntax without buildx",
    files: { "compose.yaml": null, Dockerfile: MOUNT },
    raises: ["BLOCKED docker/buildkit-off"],
    mentions: ["buildx"],
    never: ["DOCKER_BUILDKIT=1"],
  },
  {
    name: "BuildKit syntax with buildx",
    files: { "compose.yaml": null, Dockerfile: MOUNT, "/usr/libexec/docker/cli-plugins/docker-buildx": { prints: "" } },
  },
  {
    name: "BuildKit syntax on Docker 20",
    tools: { docker: "Docker version 20.10.24, build 297e128" },
    files: { "compose.yaml": null, Dockerfile: MOUNT },
    raises: ["BLOCKED docker/buildkit-off"],
    fix: "export DOCKER_BUILDKIT=1",
  },
  {
    name: "BuildKit syntax after many instructions",
    files: built(`FROM a\n${"ENV A=1\n".repeat(600)}${MOUNT}`),
    env: { DOCKER_BUILDKIT: "0" },
    raises: ["BLOCKED docker/buildkit-off"],
    fix: "unset DOCKER_BUILDKIT",
  },
  {
    name: "a Compose on PATH is no plugin",
    tools: { "docker-compose": "Docker Compose version v2.39.1" },
    files: { [PLUGIN]: null, justfile: "up:\n  docker compose up\n" },
    raises: ["WARN docker/compose-command-missing"],
  },
  {
    name: "Podman in Docker's place hands over to podman-compose",
    tools: { docker: "podman version 5.2.0", "podman-compose": "podman-compose version 1.2.0" },
    files: { [PLUGIN]: null, justfile: "up:\n  docker compose up\n" },
    sockets: {},
  },
  { name: "Podman finds the plugin", tools: { docker: null, podman: "podman version 5.2.0" }, sockets: {} },
  {
    name: "a port far into a range",
    args: ["preflight"],
    files: { ...compose('ports: ["9000-9500:9000-9500"]'), ...listening(9400) },
    raises: ["BLOCKED resources/port-taken"],
    mentions: ["port 9400"],
  },
  {
    name: "BuildKit turned off",
    files: built("FROM a\nRUN \\\n --mount=type=cache,target=/c make\n"),
    env: { DOCKER_BUILDKIT: "0" },
    raises: ["BLOCKED docker/buildkit-off"],
  },
];

const besideAnotherBuild = [
  { name: "side services without Docker", ...noDocker, raises: ["INFO tool/missing"] },
  {
    name: "side services that a task starts",
    ...noDocker,
    files: { [PLUGIN]: null, "package.json": json({ scripts: { db: "docker compose up" } }) },
    raises: ["WARN tool/missing", "WARN tool/missing"],
  },
  { name: "side services with the daemon down", sockets: {}, raises: ["WARN docker/daemon-down"] },
  {
    name: "a lone Dockerfile without Docker",
    ...noDocker,
    files: { [PLUGIN]: null, "compose.yaml": null, Dockerfile: "FROM a\n" },
  },
  {
    name: "a lone Dockerfile with the daemon down",
    sockets: {},
    files: { "compose.yaml": null, Dockerfile: "FROM a\n" },
  },
];

describeRules("docker", [...over(base, [...tools, ...daemon, ...files]), ...over(withNode, besideAnotherBuild)]);

describe("Compose interpolation", () => {
  const expand = (text) =>
    interpolate(text, (name) =>
      new Map([
        ["A", "a"],
        ["EMPTY", ""],
      ]).get(name),
    );

  it("tells unset from empty, and nests", () => {
    assert.equal(
      expand("${EMPTY:-x}|${EMPTY-x}|${NO-${A}}|${A:+y}|${NO+y}|$$A|$ $(b)|${NO:-{c}}").text,
      "x||a|y||$A|$ $(b)|{c}",
    );
  });

  it("looks only at the branch that is taken", () => {
    assert.deepEqual(expand("${A:-${B:?}} ${NO:+$C} ${NO:-$D} ${EMPTY?}").blank, ["D"]);
    assert.deepEqual(expand("${A:-${B:?}} ${NO:-${C?}} ${EMPTY:?}").required, ["C", "EMPTY"]);
  });

  it("calls endless nesting malformed", () => assert.ok(expand("${X:-".repeat(50_000)).isMalformed));
});
