import { overlay } from "../../support/memory-host.ts";
import { describeManager } from "./cases.ts";
import { asdfWithNode, MISE, MISE_TRUST, miseWithNode, nodeIn, script } from "./worlds.ts";

const NODES = ["18.20.4", "20.9.0", "20.11.1", "23.1.0"];
const SYSTEM = "/usr/bin/node";
const node = (version) => `${version}/bin/node`;
const versions = (text) => ({ ".tool-versions": text });
const system = { tools: { node: "v16.20.2" } };
const asdf = (options) =>
  overlay(asdfWithNode(NODES, options), { ...system, files: { "~/.tool-versions": "nodejs 18.20.4\n" } });

describeManager("asdf", "node", asdf(), [
  { name: "the home folder's file is the last resort", files: versions("ruby 3.3.4"), runs: node("18.20.4") },
  {
    name: "fallbacks and comments",
    files: versions("nodejs 22.0.0 20.11.1 # a"),
    runs: node("20.11.1"),
    startsNothing: true,
  },
  { name: "system", files: versions("nodejs system"), runs: SYSTEM },
  { name: "CRLF does no harm", files: versions("nodejs 20.11.1\r\n"), runs: node("20.11.1") },
  { name: "the variable wins", env: { ASDF_NODEJS_VERSION: "20.9.0" }, runs: node("20.9.0") },
  { name: "a missing version", files: versions("nodejs 22.1.0"), does: "lack", fix: "asdf install nodejs 22.1.0" },
  { name: "a partial pin never matches", files: versions("nodejs 20"), does: "lack", fix: "asdf set nodejs 20.11.1" },
  { name: "no version set", files: { "~/.tool-versions": null }, does: "fail", fix: "asdf set nodejs 23.1.0" },
  { name: "other managers' files are off by default", files: { ".nvmrc": "20.9.0" }, runs: node("18.20.4") },
  {
    name: "other managers' files can be switched on",
    files: { ".nvmrc": "v20.9.0", "~/.asdfrc": "legacy_version_file = yes\n" },
    runs: node("20.9.0"),
  },
  {
    name: "a partial .nvmrc is left as it is",
    files: { ".nvmrc": "20", "~/.asdfrc": "legacy_version_file = yes\n" },
    does: "lack",
    fix: "asdf set nodejs 20.11.1",
  },
  {
    name: "a partial .nvmrc is completed if the plugin is told to",
    files: { ".nvmrc": "20", "~/.asdfrc": "legacy_version_file = yes\n" },
    env: { ASDF_NODEJS_LEGACY_FILE_DYNAMIC_STRATEGY: "latest_installed" },
    runs: node("20.11.1"),
  },
  {
    name: "a path is followed and not started",
    files: { ...versions("nodejs path:/opt/own"), ...nodeIn("/opt/own/bin", "1.0.0") },
    runs: "/opt/own/bin/node",
    startsNothing: true,
  },
  {
    name: "a version cannot lead out of the installs",
    files: { ...versions("nodejs ../../../../../opt/own"), ...nodeIn("/opt/own/bin", "1.0.0") },
    does: "lack",
  },
  {
    name: "a shim from before an upgrade",
    files: { "~/.asdf/shims/node": script('exec /opt/asdf/libexec/bin/asdf exec "node" "$@"') },
    fix: "asdf reshim",
  },
  {
    name: "its commands",
    use: ["20.9.0", "asdf set nodejs 20.9.0"],
    install: ["22", "asdf install nodejs latest:22 && asdf set nodejs latest:22"],
  },
  {
    name: "a plugin is added first",
    tool: "go",
    files: versions("golang 1.22.1"),
    install: ["1.22.1", "asdf plugin add golang && asdf install golang 1.22.1"],
  },
  { name: "a tool that it does not know", tool: "frobnicate", install: ["1", undefined] },
]);

describeManager("asdf before 0.16", "node", asdf({ isOld: true }), [
  { name: "it has local for set", use: ["20.9.0", "asdf local nodejs 20.9.0"] },
  { name: "CRLF stops it", files: versions("nodejs 20.11.1\r\n"), fix: 'perl -pi -e "s/\\r//" .tool-versions' },
  { name: "a comment hides the CR", files: versions("nodejs 20.11.1 # a\r\n"), runs: node("20.11.1") },
]);

const tools = (value) => `[tools]\nnode = ${value}\n`;
const pin = (value) => ({ "mise.toml": tools(value) });
const withVariables = { "mise.toml": `${tools('"20"')}[env]\nA = "b"\n`, [MISE_TRUST]: null };
const GLOBAL = "~/.config/mise/config.toml";

describeManager("mise", "node", overlay(miseWithNode(NODES), system), [
  { name: "with no pin the system's copy runs", runs: SYSTEM },
  ...[
    ['"20"', "20.11.1"],
    ['"v20.9"', "20.9.0"],
    ['"prefix:18"', "18.20.4"],
    ['"latest"', "23.1.0"],
    ['"lts"', "20.11.1"],
    ['"lts/hydrogen"', "18.20.4"],
    ['{ version = "18" }', "18.20.4"],
    ['["18", "20"]', "18.20.4"],
  ].map(([value, version]) => ({ name: value, files: pin(value), runs: node(version), startsNothing: true })),
  {
    name: "the lockfile's release",
    files: { ...pin('"20"'), "mise.lock": '[[tools.node]]\nversion = "20.9.0"' },
    runs: node("20.9.0"),
  },
  {
    name: "a lockfile that is behind",
    files: { ...pin('"18"'), "mise.lock": '[[tools.node]]\nversion = "20.9.0"' },
    runs: node("18.20.4"),
  },
  { name: "a byte order mark hides the first line", files: versions("\uFEFFnode 18"), runs: SYSTEM },
  { name: "an entry for another system", files: pin('{ version = "18", os = ["macos"] }'), runs: SYSTEM },
  { name: "the local file wins", files: { ...pin('"20"'), "mise.local.toml": tools('"18"') }, runs: node("18.20.4") },
  {
    name: "mise.toml beats .tool-versions",
    files: { ...pin('"18"'), ...versions("nodejs 20") },
    runs: node("18.20.4"),
  },
  {
    name: "MISE_ENV selects a file",
    env: { MISE_ENV: "ci" },
    files: { ...pin('"20"'), "mise.ci.toml": tools('"18"') },
    runs: node("18.20.4"),
  },
  { name: "the variable wins", env: { MISE_NODEJS_VERSION: "18" }, files: pin('"20"'), runs: node("18.20.4") },
  { name: ".nvmrc is off by default", files: { ".nvmrc": "20", [GLOBAL]: tools('"18"') }, runs: node("18.20.4") },
  {
    name: ".nvmrc can be switched on",
    files: { ".nvmrc": "20", [GLOBAL]: '[settings]\nidiomatic_version_file_enable_tools = ["node"]' },
    runs: node("20.11.1"),
  },
  {
    name: "an alias",
    files: { ...pin('"old"'), [GLOBAL]: '[tool_alias.node.versions]\nold = "18"' },
    runs: node("18.20.4"),
  },
  { name: "a missing version is downloaded", files: pin('"22"'), does: "download", fix: "mise install node" },
  {
    name: "a missing version is passed over where downloads are off",
    files: pin('"22"'),
    env: { MISE_NOT_FOUND_AUTO_INSTALL: "0" },
    runs: SYSTEM,
  },
  {
    name: "a template is not guessed at",
    files: pin(`"{{ exec(command='a') }}"`),
    does: "unknown",
    startsNothing: true,
  },
  {
    name: "a path is followed and not started",
    files: { ...pin('"path:own"'), ...nodeIn("own/bin", "1.0.0") },
    runs: "/code/app/own/bin/node",
    startsNothing: true,
  },
  { name: "a file that is not trusted", files: withVariables, does: "fail", fix: "mise trust mise.toml" },
  {
    name: "trust does not reach down",
    files: { ...withVariables, [MISE_TRUST]: { link: "/code" } },
    does: "fail",
    fix: "mise trust mise.toml",
  },
  {
    name: "trust reaches down from a monorepo's root",
    files: { ...withVariables, [MISE_TRUST]: { link: "/code" }, "/code/mise.toml": "monorepo_root = true\n" },
    runs: node("20.11.1"),
  },
  {
    name: "a worktree shares the main checkout's trust",
    files: {
      ...withVariables,
      [MISE_TRUST]: { link: "/code/main" },
      ".git": "gitdir: /code/main/.git/worktrees/app\n",
    },
    runs: node("20.11.1"),
  },
  {
    name: ".miserc.toml chooses the environment",
    files: { ...pin('"18"'), "mise.dev.toml": tools('"23"'), ".miserc.toml": 'env = ["dev"]\n' },
    runs: node("23.1.0"),
  },
  {
    name: "devEngines counts among the idiomatic files",
    files: {
      "mise.toml": '[settings]\nidiomatic_version_file_enable_tools = ["node"]\n',
      "package.json": '{"devEngines": {"runtime": {"name": "node", "version": "^20"}}}',
    },
    runs: node("20.11.1"),
  },
  { name: "CI trusts every file", files: withVariables, env: { CI: "true" }, runs: node("20.11.1") },
  {
    name: "a file cannot trust itself",
    files: { "mise.toml": '[settings]\ntrusted_config_paths = ["/"]', [MISE_TRUST]: null },
    does: "fail",
  },
  { name: "a pipe is no file", files: { "mise.toml": { special: true } }, runs: SYSTEM },
  {
    name: "a command from another backend",
    tool: "yarn",
    files: {
      "mise.toml": '[tools]\n"npm:@yarnpkg/cli-dist" = "4"',
      [`${MISE}/shims/yarn`]: { link: "~/.local/bin/mise" },
      [`${MISE}/installs/npm-yarnpkg-cli-dist/4.1.0/bin/yarn`]: { prints: "4.1.0" },
    },
    runs: "4.1.0/bin/yarn",
  },
  { name: "its commands", use: ["20.9.0", "mise use node@20.9.0"], install: ["22", "mise use node@22"] },
  { name: "what is pinned is only installed", files: pin('"22"'), install: ["22", "mise install node"] },
  { name: "an install that is too early in its line", files: pin('"20"'), install: ["20", "mise upgrade node"] },
  { name: "a longer pin is another version", files: pin('"22"'), install: ["2", "mise use node@2"] },
  {
    name: "the file that wins is the one to change",
    files: { ...pin('"20"'), "mise.local.toml": tools('"18"') },
    use: ["20.9.0", "mise use --path mise.local.toml node@20.9.0"],
  },
]);
