import { HOME, json } from "../../support/memory-host.ts";
import { describeManager } from "./cases.ts";
import { nodeIn, script } from "./worlds.ts";

const IMAGES = "~/.volta/tools/image";
const manifest = (volta) => ({ "package.json": json({ volta }) });
const volta = {
  path: ["~/.volta/bin", "/usr/bin"],
  files: {
    "~/.volta/bin/volta": script(),
    "~/.volta/bin/volta-shim": script(),
    ...Object.fromEntries(["node", "npm", "yarn"].map((name) => [`~/.volta/bin/${name}`, { link: "volta-shim" }])),
    "~/.volta/tools/user/platform.json": json({ node: { runtime: "18.20.4", npm: "9.9.3" }, yarn: null }),
    [`${IMAGES}/npm/9.9.3/bin/npm`]: { prints: "9.9.3" },
    ...nodeIn(`${IMAGES}/node/18.20.4/bin`, "18.20.4"),
    ...nodeIn(`${IMAGES}/node/20.11.1/bin`, "20.11.1"),
  },
};

describeManager("Volta", "node", volta, [
  { name: "the default", runs: "18.20.4/bin/node", use: ["20.11.1", "volta install node@20.11.1"] },
  {
    name: "the project's pin",
    files: manifest({ node: "20.11.1" }),
    runs: "20.11.1/bin/node",
    install: ["22", "volta pin node@22"],
  },
  {
    name: "a pinned Node brings its own npm",
    tool: "npm",
    files: manifest({ node: "20.11.1" }),
    runs: "20.11.1/bin/npm",
  },
  { name: "the default's npm", tool: "npm", runs: "npm/9.9.3/bin/npm" },
  {
    name: "extends is followed, also in a circle",
    files: {
      ...manifest({ extends: "a.json" }),
      "a.json": json({ volta: { node: "20.11.1", extends: "package.json" } }),
    },
    runs: "20.11.1/bin/node",
  },
  {
    name: "a missing version is downloaded",
    files: manifest({ node: "22.1.0" }),
    does: "download",
    startsNothing: true,
  },
  { name: "a range is refused", files: manifest({ node: "../20" }), does: "fail" },
  { name: "no Yarn selected", tool: "yarn", does: "fail", fix: "volta install yarn" },
]);

const FNM = "~/.local/share/fnm/node-versions";
const LINK = "~/.local/state/fnm_multishells/1_2";
const fnm = {
  tools: { fnm: "fnm 1.38.1" },
  files: {
    ...nodeIn(`${FNM}/v18.20.4/installation/bin`, "18.20.4"),
    ...nodeIn(`${FNM}/v20.11.1/installation/bin`, "20.11.1"),
    [LINK]: { link: `${FNM}/v18.20.4/installation` },
  },
};

describeManager("fnm", "node", fnm, [
  {
    name: "in a shell that is set up",
    path: [`${LINK}/bin`, "/usr/bin"],
    startsNothing: true,
    use: ["20.11.1", "fnm use 20.11.1"],
    install: ["22", "fnm use --install-if-missing 22"],
  },
  { name: "in a shell that is not set up", use: ["20.11.1", 'eval "$(fnm env)" && fnm use 20.11.1'] },
  {
    name: "its folder follows XDG_DATA_HOME",
    env: { XDG_DATA_HOME: "/srv/data" },
    files: nodeIn("/srv/data/fnm/node-versions/v22.1.0/installation/bin", "22.1.0"),
    use: ["22.1.0", 'eval "$(fnm env)" && fnm use 22.1.0'],
  },
]);

const NVM = "/srv/nvm/versions/node";
const nvm = { files: { ...nodeIn(`${NVM}/v18.20.4/bin`, "18.20.4"), ...nodeIn(`${NVM}/v20.11.1/bin`, "20.11.1") } };

describeManager("nvm", "node", nvm, [
  {
    name: "its root is found from PATH",
    path: [`${NVM}/v18.20.4/bin`],
    use: ["20.11.1", "nvm use 20.11.1"],
    install: [undefined, "nvm install --lts"],
  },
  {
    name: "its entry would stay behind another Node",
    path: ["/opt/other/bin", `${NVM}/v18.20.4/bin`],
    files: nodeIn("/opt/other/bin", "23.1.0"),
    use: ["20.11.1", "nvm deactivate && nvm use 20.11.1"],
  },
  { name: "an empty folder is no nvm", files: { "~/.nvm/": "" }, install: ["22", undefined] },
]);

describeManager("nvm-windows", "node", { os: "win32", env: { NVM_HOME: "C:\\nvm" } }, [
  {
    name: "installing does not switch",
    files: { "C:\\nvm\\v20.11.1\\node.exe": { prints: "v20.11.1" } },
    use: ["20.11.1", "nvm use 20.11.1"],
    install: ["22", "nvm install 22 && nvm use 22"],
  },
]);

describeManager("RVM and chruby", "ruby", {}, [
  {
    name: "RVM for all users, in a shell that has not loaded it",
    path: ["/usr/local/rvm/bin"],
    files: {
      "/usr/local/rvm/bin/rvm": script(),
      "/usr/local/rvm/rubies/ruby-3.3.4/bin/ruby": { prints: "ruby 3.3.4" },
    },
    use: ["3.3.4", "source /usr/local/rvm/scripts/rvm && rvm use ruby-3.3.4"],
  },
  {
    name: "RVM",
    env: { rvm_path: "~/.rvm" },
    path: ["~/.rvm/bin"],
    files: { "~/.rvm/bin/rvm": script(), "~/.rvm/rubies/ruby-3.3.4/bin/ruby": { prints: "ruby 3.3.4" } },
    use: ["3.3.4", "rvm use ruby-3.3.4"],
  },
  {
    name: "chruby",
    files: { "/usr/local/share/chruby/chruby.sh": "", "~/.rubies/ruby-3.3.4/bin/ruby": { prints: "ruby 3.3.4" } },
    use: ["3.3.4", "chruby ruby-3.3.4"],
  },
]);

const keg = (prefix) => ({
  [`${prefix}/bin/brew`]: script(),
  [`${prefix}/opt/node@20`]: { link: "../Cellar/node@20/20.11.1_1" },
  ...nodeIn(`${prefix}/Cellar/node@20/20.11.1_1/bin`, "20.11.1"),
});

describeManager("Homebrew", "node", {}, [
  ...[
    ["darwin", "/opt/homebrew"],
    ["darwin", "/usr/local"],
    ["linux", `${HOME}/.linuxbrew`],
  ].map(([os, prefix]) => ({
    name: `a keg that is not linked, in ${prefix}`,
    os,
    path: [`${prefix}/bin`],
    files: keg(prefix),
    use: ["20.11.1", `export PATH=${prefix}/opt/node@20/bin:"$PATH"`],
    install: ["22", `brew install node@22 && export PATH=${prefix}/opt/node@22/bin:"$PATH"`],
  })),
  {
    name: "it has no single releases",
    os: "darwin",
    path: ["/opt/homebrew/bin"],
    files: keg("/opt/homebrew"),
    install: ["22.1.0", undefined],
  },
  {
    name: "it has no release line that it has disabled",
    os: "darwin",
    path: ["/opt/homebrew/bin"],
    install: ["20", undefined],
    files: keg("/opt/homebrew"),
  },
]);

describeManager("tenv", "terraform", { tools: { tenv: "tenv version v4.1.0", terraform: "Terraform v1.9.0" } }, [
  { name: "its proxy is never started", does: "unknown", startsNothing: true },
]);
