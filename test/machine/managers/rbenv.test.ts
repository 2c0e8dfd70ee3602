import { HOME, overlay } from "../../support/memory-host.ts";
import { describeManager } from "./cases.ts";
import { rbenvLike, script } from "./worlds.ts";

const pin = (text) => ({ ".python-version": text });
const PYTHONS = ["3.9.19", "3.12.4", "3.12.10", "3.12.11rc1", "3.13.1", "3.13.2t"];
const pyenv = overlay(rbenvLike("pyenv", "python3", PYTHONS), {
  tools: { python3: "Python 3.11.2" },
  files: { "~/.pyenv/version": "3.9.19\n" },
});
const elsewhere = rbenvLike("pyenv", "python3", ["3.8.20"], "/srv/pythons");
const SYSTEM = "/usr/bin/python3";

describeManager("pyenv", "python", pyenv, [
  { name: "with no pin the global version runs", runs: "3.9.19/bin/python3", startsNothing: true },
  { name: "a prefix selects the newest release", files: pin("3.12\n"), runs: "3.12.10/bin/python3" },
  { name: "a prefix is whole numbers", files: pin("3.1\n"), runs: SYSTEM, fix: "pyenv install 3.1" },
  { name: "a plain prefix passes over free-threaded builds", files: pin("3.13"), runs: "3.13.1/bin/python3" },
  { name: "a free-threaded prefix selects one", files: pin("3.13t"), runs: "3.13.2t/bin/python3" },
  { name: "comments, CRLF and fallbacks", files: pin("# a\r\n3.5\r\npython-3.12.4 b\r\n"), runs: "3.12.4/bin/python3" },
  { name: "a pin above the project counts", files: { "/code/.python-version": "3.12.4" }, runs: "3.12.4/bin/python3" },
  { name: "an empty file means the system's", files: pin(""), runs: SYSTEM },
  { name: "the variable wins", files: pin("3.12"), env: { PYENV_VERSION: "3.13.1" }, runs: "3.13.1/bin/python3" },
  {
    name: "a stale variable is to be unset",
    files: pin("3.12"),
    env: { PYENV_VERSION: "3.7" },
    fix: "unset PYENV_VERSION",
    use: ["3.12.10", "unset PYENV_VERSION"],
  },
  { name: "a missing version with nothing behind it", files: pin("3.10.4"), tools: { python3: null }, does: "lack" },
  { name: "a virtual environment cannot be installed", files: pin("my-env"), fix: null },
  {
    name: "a virtual environment by its long name",
    files: { ...pin("3.12.4/envs/web"), "~/.pyenv/versions/3.12.4/envs/web/bin/python3": { prints: "Python 3.12.4" } },
    runs: "envs/web/bin/python3",
  },
  {
    name: "a pin cannot lead out of the installs",
    files: { ...pin("../../../../code/app/x\npython-..\n"), "x/bin/python3": script() },
    runs: SYSTEM,
  },
  { name: "hostile text makes no command", files: pin("3.1;$(reboot)"), fix: null },
  { name: "a pipe is no pin", files: pin({ special: true }), runs: "3.9.19/bin/python3" },
  { name: "only the start of a huge file is read", files: pin("3.12.4\n".repeat(2e6)), runs: "3.12.4/bin/python3" },
  { name: "a byte order mark hides the pin", files: pin("\uFEFF3.12.4\n"), runs: SYSTEM },
  { name: "a byte order mark spares later lines", files: pin("\uFEFF3.12.4\n3.13.1\n"), runs: "3.13.1/bin/python3" },
  {
    name: "a byte order mark with nothing behind the shim",
    files: pin("\uFEFF3.12.4\n"),
    tools: { python3: null },
    does: "fail",
    fix: "echo 3.12.4 > .python-version",
  },
  {
    name: "its root is read from its shims",
    path: elsewhere.path,
    files: { ...elsewhere.files, ...pin("3.8") },
    runs: "/srv/pythons/versions/3.8.20/bin/python3",
  },
  {
    name: "a shim that an upgrade left behind",
    files: { "~/.pyenv/shims/python3": script('exec "/usr/local/Cellar/pyenv/2.3.1/libexec/pyenv" exec "$program"') },
    does: "fail",
    fix: "pyenv rehash",
  },
  {
    name: "with no pin, one is written",
    use: ["3.12.4", "pyenv local 3.12.4"],
    install: ["3.14", "pyenv install 3.14 && pyenv local 3.14"],
  },
  {
    name: "shims that come too late are put first",
    path: ["/usr/bin", "~/.pyenv/shims", "~/.pyenv/bin"],
    files: pin("3.12.4"),
    use: ["3.12.4", `export PATH=${HOME}/.pyenv/shims:"$PATH"`],
  },
  { name: "a pyenv that is not on PATH is not suggested", path: ["/usr/bin"], install: ["3.14", undefined] },
]);

const rbenv = overlay(rbenvLike("rbenv", "ruby", ["3.2.2", "3.3.4"]), {
  tools: { ruby: "ruby 3.0.2" },
  files: { "~/.rbenv/version": "3.2.2\n" },
});

describeManager("rbenv", "ruby", rbenv, [
  {
    name: "a comment is taken for the version",
    files: { ".ruby-version": "\n# as in CI\n3.3.4\n" },
    does: "fail",
    fix: "echo 3.3.4 > .ruby-version",
  },
  {
    name: "a comment may follow the version",
    files: { ".ruby-version": "3.3.4 # as in CI\n" },
    runs: "3.3.4/bin/ruby",
  },
  { name: "ruby- is dropped", files: { ".ruby-version": "ruby-3.3.4\n" }, runs: "3.3.4/bin/ruby" },
  { name: "it matches no prefix", files: { ".ruby-version": "3.3\n" }, does: "lack", fix: null },
  { name: "it never falls back", files: { ".ruby-version": "3.1.6" }, does: "lack", fix: "rbenv install 3.1.6" },
  { name: "an empty file is passed over", files: { ".ruby-version": "" }, runs: "3.2.2/bin/ruby" },
  { name: "system", files: { ".ruby-version": "system" }, runs: "/usr/bin/ruby" },
  { name: "a command of another version", tool: "bundler", files: { "~/.rbenv/shims/bundle": script() }, does: "fail" },
]);

describeManager("nodenv", "node", rbenvLike("nodenv", "node", ["20.11.1"]), [
  { name: "v is dropped", files: { ".node-version": "v20.11.1" }, runs: "20.11.1/bin/node" },
]);

describeManager("jenv", "java", rbenvLike("jenv", "java", ["17"]), [
  { name: "it runs a JDK by its name", files: { ".java-version": "17" }, runs: "17/bin/java" },
  { name: "it installs nothing", files: { ".java-version": "21.0.2" }, does: "lack", fix: null },
]);

const tfenv = {
  files: {
    "/opt/tfenv/bin/tfenv": script(),
    "/opt/tfenv/bin/terraform": script(),
    "/opt/tfenv/versions/1.5.7/terraform": { prints: "Terraform v1.5.7" },
    "/usr/bin/tfenv": { link: "/opt/tfenv/bin/tfenv" },
    "/usr/bin/terraform": { link: "/opt/tfenv/bin/terraform" },
  },
  startsNothing: true,
};

describeManager("tfenv", "terraform", tfenv, [
  { name: "a version that it has", files: { ".terraform-version": "1.5.7" }, runs: "1.5.7/terraform" },
  { name: "it downloads a version that it lacks", files: { ".terraform-version": "1.9.0" }, does: "download" },
  { name: "with no pin the version is unknown", does: "unknown" },
  {
    name: "its neighbours are not shims",
    tool: "node",
    startsNothing: false,
    files: { "/usr/bin/tfenv": script(), ".terraform-version": "1.9.0" },
    tools: { node: "v20.11.1" },
    runs: "/usr/bin/node",
    does: null,
  },
  { name: "a pattern is not guessed at", files: { ".terraform-version": "latest:^1.5" }, does: "unknown" },
]);

describeManager("pyenv-win", "python", { os: "win32", path: ["~/.pyenv/pyenv-win/shims"] }, [
  {
    name: "its installs have no bin folder",
    files: {
      ...pin("3.12\r\n"),
      "~/.pyenv/pyenv-win/shims/python.bat": script(),
      "~/.pyenv/pyenv-win/versions/3.12.4/python.exe": { prints: "Python 3.12.4" },
    },
    runs: "3.12.4\\python.exe",
  },
]);
