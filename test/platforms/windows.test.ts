import assert from "node:assert/strict";
import { json } from "../support/memory-host.ts";
import { activeTool } from "../support/run.ts";
import { describeScenarios } from "../support/scenarios.ts";
import {
  ALIASES,
  batch,
  LOCAL,
  NODE_APP,
  NODEJS,
  PYTHON_312,
  PYTHON_APP,
  PYTHON_STUBS,
  WINDOWS,
  windowsNode,
  windowsPython,
} from "./worlds.ts";

const TOOLS = "C:\\Tools";
const GIT = { prints: "git version 2.45.1.windows.1" };
const NPM_GLOBAL = "C:\\Users\\tester\\AppData\\Roaming\\npm";
const npmPackage = (folder, name, version, entry) => ({
  [`${folder}\\package.json`]: json({ name, version }),
  [`${folder}\\${entry}`]: "#!/usr/bin/env node\n",
});
const npmLauncher = (target) => batch("SET dp0=%~dp0", `endLocal & "%_prog%"  "%dp0%\\node_modules\\${target}" %*`);

describeScenarios("PATH and variables on Windows", { ...WINDOWS, files: { ...WINDOWS.files, ...NODE_APP } }, [
  { name: "node and npm are read from disk", versions: { node: "20.11.1", npm: "10.8.2" }, starts: [] },
  { name: "PATHEXT is what PowerShell makes of none", env: { PATHEXT: ".CPL" }, versions: { npm: "10.8.2" } },
  {
    name: "quotes, empty entries and any case",
    path: ['"C:\\a;b"', "", "c:/program files/NODEJS/"],
    files: { "C:\\a;b\\GIT.EXE": GIT },
    versions: { node: "20.11.1", git: "2.45.1.windows.1" },
  },
  {
    name: "a manifest in another case",
    files: { "package.json": null, "Package.json": json({ engines: { node: ">=22" } }) },
    raises: ["WARN node/version-mismatch"],
  },
  {
    name: "nothing is found in the current folder",
    files: { "git.exe": GIT, "node.cmd": "" },
    starts: [],
    versions: { git: undefined },
  },
  {
    name: "the project is not started under any name",
    path: ["\\\\?\\C:\\CODE\\APP\\bin", "D:\\junction", NODEJS],
    files: { "bin/git.exe": GIT, "tools/go.exe": { prints: "" }, "D:\\junction": { link: "C:\\code\\app\\tools" } },
    starts: [],
  },
  {
    name: "a probe gets one spelling of each variable, and what a client stripped",
    path: [NODEJS, TOOLS],
    tools: { go: "go version go1.22.1 windows/amd64" },
    env: { ci: "false", Node_Options: "--require x", gopath: "c:\\CODE\\app\\go" },
    also(_, { started: [{ env, cwd }] }) {
      assert.deepEqual(
        Object.keys(env)
          .filter((name) => /^(?:ci|path|node_options|gopath)$/i.test(name))
          .sort(),
        ["CI", "PATH"],
      );
      assert.deepEqual(
        [cwd, env.SYSTEMROOT, env.APPDATA, env.NODEFAULTCURRENTDIRECTORYINEXEPATH],
        ["C:\\Windows", "C:\\Windows", "NUL", "1"],
      );
    },
  },
  {
    name: "home is hidden in any spelling",
    env: { USERPROFILE: undefined, UserProfile: "D:\\Profiles\\p123" },
    path: ["\\\\?\\d:\\PROFILES\\P123\\bin", NODEJS],
    files: { "D:\\Profiles\\p123\\bin\\git.exe": GIT },
    never: ["p123", "P123"],
  },
  {
    name: "WSL's bash is not started",
    path: ["C:\\Windows\\System32", NODEJS],
    files: { "C:\\Windows\\System32\\bash.exe": { prints: "" } },
    starts: [],
  },
  {
    name: "advice is for PowerShell",
    path: [NODEJS, "C:\\node 22"],
    files: { ".nvmrc": "22", ...windowsNode("C:\\node 22", "22.4.0") },
    raises: ["WARN node/version-mismatch"],
    fix: '$env:Path = "C:\\node 22;$env:Path"',
  },
  {
    name: "nvm-windows",
    path: ["C:\\nvm", "C:\\nvm4w\\nodejs"],
    files: {
      ".nvmrc": "22",
      "C:\\nvm\\nvm.exe": "MZ",
      ...windowsNode("C:\\nvm\\v20.11.1", "20.11.1"),
      "C:\\nvm4w\\nodejs": { link: "C:\\nvm\\v20.11.1" },
    },
    raises: ["WARN node/version-mismatch"],
    fix: "nvm install 22; if ($?) { nvm use 22 }",
    also: (result) => assert.equal(activeTool(result, "npm").install_source, "nvm"),
  },
]);

describeScenarios("launchers on Windows", { ...WINDOWS, path: [NODEJS, TOOLS], starts: [] }, [
  {
    name: "npm gives way to the user's own",
    files: npmPackage(`${NPM_GLOBAL}\\node_modules\\npm`, "npm", "11.2.0", "bin\\npm-cli.js"),
    versions: { npm: "11.2.0" },
  },
  {
    name: "a package's .cmd, and a .ps1 alone",
    files: {
      [`${TOOLS}\\pnpm.cmd`]: npmLauncher("pnpm\\bin\\pnpm.cjs"),
      ...npmPackage(`${TOOLS}\\node_modules\\pnpm`, "pnpm", "9.1.0", "bin\\pnpm.cjs"),
      [`${TOOLS}\\yarn.ps1`]: '& "node$exe"  "$basedir/node_modules/yarn/bin/yarn.js" $args\n',
      ...npmPackage(`${TOOLS}\\node_modules\\yarn`, "yarn", "1.22.22", "bin\\yarn.js"),
    },
    versions: { pnpm: "9.1.0", yarn: "1.22.22" },
  },
  {
    name: "a launcher whose package is gone",
    files: { [`${TOOLS}\\pnpm.cmd`]: npmLauncher("pnpm\\bin\\pnpm.cjs") },
    raises: ["INFO tool/broken"],
    mentions: ["is gone"],
  },
  {
    name: "Yarn's installer",
    files: {
      [`${TOOLS}\\yarn.cmd`]: batch('node "%~dp0\\yarn.js" %*'),
      ...npmPackage(TOOLS, "yarn", "1.22.19", "yarn.js"),
    },
    versions: { yarn: "1.22.19" },
  },
  {
    name: "Corepack's",
    files: {
      "package.json": json({ packageManager: "pnpm@9.1.0" }),
      [`${NODEJS}\\pnpm.CMD`]: npmLauncher("corepack\\dist\\pnpm.js"),
      ...npmPackage(`${NODEJS}\\node_modules\\corepack`, "corepack", "0.31.0", "dist\\pnpm.js"),
      [`${LOCAL}\\node\\corepack\\v1\\pnpm\\9.1.0\\.corepack`]: "{}",
      ...npmPackage(`${LOCAL}\\node\\corepack\\v1\\pnpm\\9.1.0`, "pnpm", "9.1.0", "bin\\pnpm.cjs"),
    },
    versions: { pnpm: "9.1.0" },
  },
  {
    name: "Maven's behind Scoop's, and Gradle's",
    path: ["~\\scoop\\shims", "C:\\gradle\\bin"],
    files: {
      "~/scoop/shims/mvn.cmd": batch('@"C:\\maven\\bin\\mvn.cmd"  %*'),
      "C:\\maven\\bin\\mvn.cmd": batch("set MAVEN_CMD_LINE_ARGS=%*"),
      "C:\\maven\\lib\\maven-core-3.9.6.jar": "",
      "C:\\gradle\\bin\\gradle.bat": batch(
        "set APP_HOME=%DIRNAME%..",
        '"%JAVA_EXE%" -jar "%APP_HOME%\\lib\\main.jar" %*',
      ),
      "C:\\gradle\\lib\\gradle-launcher-8.7.jar": "",
    },
    versions: { maven: "3.9.6", gradle: "8.7" },
  },
  {
    name: "Composer's",
    files: {
      [`${TOOLS}\\composer.bat`]: batch('php "%~dp0composer.phar" %*'),
      [`${TOOLS}\\composer.phar`]: "const VERSION = '2.7.1';\nconst BRANCH_ALIAS_VERSION = '';",
    },
    versions: { composer: "2.7.1" },
  },
  {
    name: "RubyGems'",
    path: ["C:\\Ruby\\bin"],
    files: {
      "C:\\Ruby\\bin\\ruby.exe": "MZ",
      "C:\\Ruby\\bin\\bundle": "#! ruby\n",
      "C:\\Ruby\\bin\\bundle.bat": batch('@"%~dp0ruby.exe" "%~dpn0" %*'),
      "C:\\Ruby\\bin\\gem.cmd": batch('@"%~dp0ruby" -x "%~f0" %*'),
      "C:\\Ruby\\lib\\ruby\\3.3.0\\rubygems.rb": '  VERSION = "3.5.3"\n',
      "C:\\Ruby\\lib\\ruby\\3.3.0\\x64-mingw-ucrt\\rbconfig.rb":
        'CONFIG["MAJOR"] = "3"\nCONFIG["MINOR"] = "3"\nCONFIG["TEENY"] = "1"',
      "C:\\Ruby\\lib\\ruby\\gems\\3.3.0\\specifications\\bundler-2.5.9.gemspec": "",
    },
    versions: { ruby: "3.3.1", gem: "3.5.3", bundler: "2.5.9" },
  },
  {
    name: "a launcher that cannot be read",
    files: { [`${TOOLS}\\git.cmd`]: batch("call other %1") },
    also: (result) => assert.match(activeTool(result, "git").detail, /only a shell/),
  },
  {
    name: "two launchers that start each other",
    files: { [`${TOOLS}\\git.cmd`]: batch('"%~dp0b.cmd" %*'), [`${TOOLS}\\b.cmd`]: batch('"%~dp0git.cmd" %*') },
    versions: { git: null },
  },
  {
    name: "a launcher that leads into the project",
    files: { ...NODE_APP, [`${TOOLS}\\git.cmd`]: batch('"C:\\code\\app\\git.exe" %*'), "git.exe": GIT },
  },
  {
    name: "Scoop's and Chocolatey's shims",
    path: ["C:\\scoop\\shims", "C:\\ProgramData\\chocolatey\\bin"],
    files: {
      "C:\\scoop\\shims\\git.exe": "MZ",
      "C:\\scoop\\shims\\git.shim": batch('path = "C:\\scoop\\apps\\git\\git.exe"'),
      "C:\\scoop\\apps\\git\\git.exe": GIT,
      "C:\\ProgramData\\chocolatey\\bin\\make.exe": Buffer.from("MZ\n..\\lib\\make\\tools\\make.exe", "utf16le"),
      "C:\\ProgramData\\chocolatey\\lib\\make\\tools\\make.exe": { prints: "GNU Make 4.4.1" },
    },
    starts: ["C:\\ProgramData\\chocolatey\\lib\\make\\tools\\make.exe", "C:\\scoop\\apps\\git\\git.exe"],
    also: (result) =>
      assert.deepEqual(
        ["git", "make"].map((name) => activeTool(result, name).install_source),
        ["scoop", "chocolatey"],
      ),
  },
]);

const STORE = "C:\\Program Files\\WindowsApps\\PythonSoftwareFoundation.Python.3.12_1";
const INSTALLED = windowsPython(PYTHON_312, "3.12.4");
const WITH_PY = { "C:\\Windows\\py.exe": { prints: "" }, ...INSTALLED, ...windowsPython("C:\\Python39", "3.9.13") };
const PYTHON = { ...WINDOWS, path: [ALIASES], files: { ...PYTHON_APP, ...PYTHON_STUBS }, starts: [] };

describeScenarios("Python on Windows", PYTHON, [
  { name: "the aliases alone are no Python", raises: ["BLOCKED tool/missing"] },
  {
    name: "an alias whose target cannot be read is no Python",
    files: { [`${ALIASES}\\python.exe`]: { alias: "" } },
    raises: ["BLOCKED tool/missing"],
  },
  {
    name: "python works although python3 is an alias",
    path: [PYTHON_312, ALIASES],
    files: INSTALLED,
    versions: { python: "3.12.4" },
  },
  {
    name: "an alias hides the only Python",
    path: [ALIASES, PYTHON_312],
    files: INSTALLED,
    raises: ["BLOCKED tool/broken"],
    mentions: ["Microsoft Store", "$env:Path"],
  },
  {
    name: "a Store Python is behind the alias",
    files: { [`${ALIASES}\\python.exe`]: { alias: `${STORE}\\python.exe` }, ...windowsPython(STORE, "3.12.7") },
    versions: { python: "3.12.7" },
  },
  { name: "py runs the newest", path: ["C:\\Windows", ALIASES], files: WITH_PY, versions: { python: "3.12.4" } },
  {
    name: "py heeds PY_PYTHON",
    path: ["C:\\Windows"],
    files: WITH_PY,
    env: { py_python: "3.9" },
    versions: { python: "3.9.13" },
  },
]);
