import { asdfWithNode, MISE, MISE_TRUST, miseWithNode, nodeIn } from "../machine/managers/worlds.ts";
import { overlay } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";
import { NODE_PROJECT } from "../support/worlds.ts";

const NODES = ["18.20.4", "22.4.0"];
const versions = (text) => ({ ".tool-versions": text });
const config = (text) => ({ "mise.toml": text });
const NODE_22 = '[tools]\nnode = "22"\n';
const ACTIVATED = { path: [`${MISE}/installs/node/18.20.4/bin`, "~/.local/bin"], env: { MISE_SHELL: "bash" } };

const withoutManager = over(NODE_PROJECT, [
  {
    name: "every entry is listed, and side tools that are absent are silent",
    files: versions("nodejs 20.11.1 # LTS\nshfmt 3.12\ngolang 1.23\ngithub-cli latest\n"),
    declares: ["node 20.11.1", "shfmt 3.12", "go 1.23", "gh latest"].map((one) => `${one} .tool-versions`),
  },
  {
    name: "another version of a tool that the project uses",
    files: versions("nodejs 22.4.0\n"),
    raises: ["WARN node/version-mismatch"],
    mentions: ["22.4.0", "20.11.1", "Only asdf or mise"],
  },
  {
    name: "another version of a side tool",
    tools: { jq: "jq-1.6" },
    files: versions("jq 1.7.1\n"),
    raises: ["INFO tool/version-mismatch"],
  },
  ...["22.4.0 20.11.1", "22.4.0 system", "ref:v22", "path:/opt/node", "latest", "lts", "lts-iron"].map((text) => ({
    name: `nodejs ${text} is met`,
    files: versions(`nodejs ${text}\n`),
  })),
  ...["temurin-17.0.9+9", "zulu-17.46.19", "graalvm-22.3.0+java17", "17"].map((text) => ({
    name: `java ${text} is any Java 17`,
    tools: { java: 'openjdk version "17.0.11"' },
    files: { "package.json": null, ...versions(`java ${text}\n`) },
    passes: ["tool/requirement-met"],
  })),
  {
    name: "other backends, options and templates",
    files: config(
      '[tools]\nnode = { version = "20" }\n"npm:prettier" = "3"\nconstructor = "1"\npython = "{{ env.A }}"',
    ),
    declares: ["node 20", "npm:prettier 3", "constructor 1", "python {{ env.A }}"].map((one) => `${one} mise.toml`),
  },
  { name: "only the file that wins binds", files: { ...config(NODE_22), "mise.local.toml": '[tools]\nnode = "20"' } },
  {
    name: "a pin above the project in its repository",
    files: { "/code/.git/": "", "/code/.config/mise.toml": NODE_22 },
    raises: ["WARN node/version-mismatch"],
    mentions: ["../.config/mise.toml"],
  },
  { name: "min_version binds nobody without mise", files: config('min_version = "2099.1.1"') },
]);

const withAsdf = over(overlay(NODE_PROJECT, asdfWithNode(NODES)), [
  { name: "asdf runs the pin", files: versions("nodejs 22.4.0\n"), versions: { node: "22.4.0" } },
  {
    name: "asdf lacks the pin",
    files: { ...versions("nodejs 24.1.0\n"), "~/.asdf/shims/npm": null },
    raises: ["BLOCKED tool/pin-not-installed"],
    fix: "asdf install nodejs 24.1.0",
  },
  {
    name: "a variable overrides the pin",
    files: versions("nodejs 22.4.0\n"),
    env: { ASDF_NODEJS_VERSION: "18.20.4" },
    raises: ["WARN node/version-mismatch"],
    mentions: ["ASDF_NODEJS_VERSION=18.20.4"],
    fix: "unset ASDF_NODEJS_VERSION",
  },
  {
    name: "a byte order mark hides the pin",
    files: { ...versions("\uFEFFnodejs 22.4.0\n"), "~/.tool-versions": "nodejs 18.20.4\n" },
    raises: ["WARN node/version-mismatch"],
    mentions: ["byte order mark"],
  },
  {
    name: "a second manager comes first",
    path: ["~/.nvm/versions/node/v20.11.1/bin", "~/.asdf/shims", "/usr/bin"],
    files: { ...versions("nodejs 22.4.0\n"), ...nodeIn("~/.nvm/versions/node/v20.11.1/bin", "20.11.1") },
    raises: ["WARN node/version-mismatch"],
    mentions: ["asdf is bypassed", "belongs to nvm", "export PATH="],
  },
  {
    name: "side tools and their plugins make one finding",
    files: { ...versions("nodejs 22.4.0\nshfmt 3.8.0\njq 1.7.1\n"), "~/.asdf/plugins/jq/": "" },
    raises: ["WARN pins/not-installed"],
    fix: "asdf plugin add shfmt && asdf install",
  },
]);

const withMise = over(overlay(NODE_PROJECT, miseWithNode(NODES)), [
  { name: "mise runs the pin", files: config(NODE_22), versions: { node: "22.4.0" } },
  {
    name: "mise downloads the pin",
    files: { ...config('[tools]\nnode = "24"'), "package.json": null },
    raises: ["INFO tool/will-download"],
  },
  {
    name: "an activated mise does not download the pin",
    ...ACTIVATED,
    files: config('[tools]\nnode = "24"'),
    raises: ["WARN node/version-mismatch"],
    fix: "mise install node",
  },
  { name: "a side tool", files: config(`${NODE_22}"npm:prettier" = "3"`), raises: ["INFO pins/not-installed"] },
  {
    name: "an untrusted file stops the shims",
    files: { ...config(NODE_22), [MISE_TRUST]: null },
    raises: ["BLOCKED pins/untrusted"],
    fix: "mise trust mise.toml",
  },
  {
    name: "an untrusted file that sets variables fails the shim itself",
    files: { ...config(`${NODE_22}[env]\nA = "b"`), [MISE_TRUST]: null, [`${MISE}/shims/npm`]: null },
    raises: ["BLOCKED tool/broken"],
    fix: "mise trust mise.toml",
  },
  {
    name: "a recent mise needs no trust for versions alone",
    files: { ...config(NODE_22), [MISE_TRUST]: null, "~/.local/bin/mise": { prints: "2026.8.2 linux-x64" } },
  },
  {
    name: "an activated mise leaves PATH as it was",
    ...ACTIVATED,
    files: { ...config(NODE_22), [MISE_TRUST]: null },
    raises: ["WARN pins/untrusted"],
  },
  {
    name: "mise is too old",
    files: config(`min_version = "2026.9.0"\n${NODE_22}`),
    raises: ["BLOCKED tool/version-mismatch"],
    fix: "mise self-update",
  },
  {
    name: "a soft minimum",
    files: config(`min_version = { hard = "2024.1.1", soft = "2026.9.0" }\n${NODE_22}`),
    raises: ["INFO tool/version-mismatch"],
  },
  { name: "a damaged file", files: config("[tools\n"), raises: ["BLOCKED project/unreadable"] },
]);

describeRules("pins", [...withoutManager, ...withAsdf, ...withMise]);
