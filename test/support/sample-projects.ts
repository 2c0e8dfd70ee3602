import { json } from "./memory-host.ts";

export const TOOLS = {
  node: "v20.11.1",
  npm: "10.2.4",
  yarn: "1.22.22",
  pnpm: "9.1.0",
  python3: "Python 3.11.2",
  uv: "uv 0.5.1",
  poetry: "Poetry (version 1.8.3)",
  go: "go version go1.22.1 linux/amd64",
  rustc: "rustc 1.80.0",
  cargo: "cargo 1.80.0",
  java: 'openjdk version "17.0.9"',
  mvn: "Apache Maven 3.9.6",
  ruby: "ruby 3.2.2",
  bundle: "Bundler version 2.5.6",
  php: "PHP 8.2.7 (cli)",
  composer: "Composer version 2.7.1",
  dotnet: "8.0.100 [/usr/share/dotnet/sdk]",
  cmake: "cmake version 3.25.1",
  terraform: "Terraform v1.5.7",
  docker: "Docker version 27.1.1",
};

const manifest = (more) =>
  json({ name: "app", engines: { node: ">=22" }, dependencies: { left: "^1.0.0" }, workspaces: ["apps/*"], ...more });
const PYPROJECT = '[project]\nname = "app"\nrequires-python = ">=3.12"\ndependencies = ["click>=8"]\n';

/** Small projects that hold, between them, each kind of file. Most ask for a little more than `TOOLS` has, to be quoted. */
export const PROJECTS = {
  npm: {
    "package.json": manifest({ scripts: { build: "./build.sh" } }),
    "package-lock.json": json({
      lockfileVersion: 3,
      packages: { "": { dependencies: { left: "^1.0.0" } }, "node_modules/left": { version: "1.0.1" } },
    }),
    ".nvmrc": "22\n",
    ".npmrc": "engine-strict=true\ncafile=/etc/gone.pem\n",
  },
  pnpm: {
    "package.json": manifest({ packageManager: "pnpm@9.2.0" }),
    "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
    "pnpm-lock.yaml":
      "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      left:\n        specifier: ^1.0.0\n        version: 1.0.1\n",
  },
  yarn: {
    "package.json": manifest({}),
    "yarn.lock": '# yarn lockfile v1\n\nleft@^1.0.0:\n  version "1.0.1"\n',
    ".yarnrc": "ignore-engines false\n",
    ".yarnrc.yml": "nodeLinker: node-modules\nyarnPath: .yarn/gone.cjs\n",
  },
  pip: {
    "requirements.txt": "click==8.1.7\n-r gone.txt\n",
    ".python-version": "3.12\n",
    "setup.cfg": "[options]\npython_requires = >=3.12\n",
  },
  uv: {
    "pyproject.toml": PYPROJECT,
    "uv.lock": 'version = 1\nrequires-python = ">=3.12"\n\n[[package]]\nname = "click"\nversion = "8.1.7"\n',
  },
  poetry: {
    "pyproject.toml": '[tool.poetry]\nname = "app"\n\n[tool.poetry.dependencies]\npython = "^3.12"\n',
    "poetry.lock": '[[package]]\nname = "click"\nversion = "8.1.7"\n\n[metadata]\nlock-version = "2.0"\n',
  },
  conda: { "environment.yml": "name: app\ndependencies:\n  - python=3.12\n" },
  go: {
    "go.mod":
      "module example.test/app\n\ngo 1.23\n\nrequire example.test/lib v1.0.0\n\nreplace example.test/old => ../gone\n",
    "go.sum": "example.test/lib v1.0.0/go.mod h1:AAAA\n",
  },
  "go workspace": {
    "go.work": "go 1.23\n\nuse ./app\n",
    "app/go.mod": "module example.test/app\n\ngo 1.23\n",
  },
  rust: {
    "Cargo.toml": '[package]\nname = "app"\nrust-version = "1.82"\n\n[dependencies]\nlib = { path = "gone" }\n',
    "Cargo.lock": 'version = 3\n\n[[package]]\nname = "app"\nversion = "0.1.0"\n',
    "rust-toolchain.toml": '[toolchain]\nchannel = "1.82.0"\n',
    ".cargo/config.toml": '[build]\nrustc-wrapper = "gone"\n',
  },
  maven: {
    "pom.xml": "<project><properties><maven.compiler.release>21</maven.compiler.release></properties></project>\n",
    ".mvn/jvm.config": "-XX:MaxPermSize=256m\n",
    ".sdkmanrc": "java=21.0.2-tem\n",
  },
  gradle: {
    "build.gradle": "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\n",
    "gradle.properties": "org.gradle.java.home=/opt/gone\n",
    "gradle/wrapper/gradle-wrapper.properties": "distributionUrl=https\\://example.test/gradle-6.9-bin.zip\n",
  },
  ruby: {
    Gemfile: 'ruby "3.3.0"\ngem "rake", "~> 13.0"\n',
    "Gemfile.lock": "GEM\n  specs:\n    rake (13.1.0)\n\nDEPENDENCIES\n  rake (~> 13.0)\n\nBUNDLED WITH\n   2.5.6\n",
    ".ruby-version": "3.3.0\n",
    ".bundle/config": 'BUNDLE_PATH: "vendor/bundle"\n',
  },
  php: {
    "composer.json": json({ require: { php: ">=8.3", "a/b": "^1.0" } }),
    "composer.lock": json({ packages: [{ name: "a/b", version: "1.0.0", require: { php: ">=8.3" } }] }),
  },
  dotnet: {
    "app.csproj":
      '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net9.0</TargetFramework></PropertyGroup></Project>\n',
    "global.json": json({ sdk: { version: "9.0.100" } }),
  },
  native: {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.28)\nproject(app C)\n",
    "CMakePresets.json": json({ version: 8, cmakeMinimumRequired: { major: 3, minor: 28 } }),
  },
  terraform: {
    "main.tf": 'terraform {\n  required_version = ">= 1.6"\n}\n',
    ".terraform.lock.hcl": 'provider "example.test/a/b" {\n  version = "1.0.0"\n}\n',
  },
  docker: {
    "compose.yaml": "services:\n  web:\n    build: .\n    env_file: gone.env\n    command: run $MODE\n",
    Dockerfile: "FROM node:22\nRUN --mount=type=cache,target=/cache true\n",
  },
  repository: {
    ".devrepro.toml": '[required_tools]\nnode = ">=22"\n\n[required_env_names]\nnames = ["MODE"]\n',
    ".tool-versions": "nodejs 22.4.0\n",
    "mise.toml": '[tools]\npython = "3.12"\n',
    ".env.example": "MODE=fast\n",
    ".env": "OTHER=1\n",
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/config": '[remote "origin"]\n\turl = https://example.test/app.git\n',
    ".gitmodules": '[submodule "lib"]\n\tpath = lib\n\turl = https://example.test/lib.git\n',
    ".gitattributes": "*.bin filter=lfs\n",
    ".github/workflows/ci.yml":
      "jobs:\n  test:\n    steps:\n      - uses: actions/setup-node@v4\n        with:\n          node-version: 22\n",
  },
};

/** Each file with the project that holds it. */
export const FILES = Object.values(PROJECTS).flatMap((files) => Object.keys(files).map((file) => ({ file, files })));

/** `text` with `planted` in place of one of its words, or before or after one. */
export function plant(random, text, planted) {
  const { 0: word, index } = random.pick([...text.matchAll(/[\w.^~>=/-]+/g)]);
  const replacement = random.pick([planted, planted, `${word} ${planted}`, `${planted} ${word}`]);
  return text.slice(0, index) + replacement + text.slice(index + word.length);
}
