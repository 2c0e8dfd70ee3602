import { over } from "../../support/scenarios.ts";
import { poetryProject, pyproject, uvLock, venv, withPip, withPipenv, withPoetry, withUv } from "./worlds.ts";

const MISMATCH = "BLOCKED python/version-mismatch";
const uvPython = "~/.local/share/uv/python/cpython-3.13.1-linux-x86_64-gnu/bin/python3";
const poetryLock = (format) => `[metadata]\nlock-version = "${format}"\npython-versions = "^3.10"\n`;

export const declarations = [
  ...over({ tools: withPip.tools }, [
    {
      name: "versions compare as numbers",
      files: { "pyproject.toml": pyproject(">=3.9") },
      declares: ["python >=3.9 pyproject.toml"],
    },
    {
      name: "pip refuses a Python that is too old",
      files: { "pyproject.toml": pyproject(">=3.12") },
      raises: [MISMATCH],
      mentions: ["3.11.2", "pyproject.toml"],
    },
    {
      name: "a numbered Python on PATH can make the environment",
      tools: { "python3.12": "Python 3.12.3" },
      files: { "pyproject.toml": pyproject(">=3.12") },
      raises: [MISMATCH],
      fix: "python3.12 -m venv .venv",
    },
    {
      name: "the project's environment counts, not the Python on PATH",
      tools: { "python3.12": "Python 3.12.3" },
      files: { "pyproject.toml": pyproject(">=3.12"), ...venv({ version: "3.12.3", base: "/usr/bin/python3.12" }) },
    },
    {
      name: "an environment of a Python that is no longer accepted",
      tools: { "python3.12": "Python 3.12.3" },
      files: { "pyproject.toml": pyproject(">=3.12"), ...venv() },
      raises: [MISMATCH],
      fix: "python3.12 -m venv --clear .venv && .venv/bin/python -m pip install -e .",
    },
    { name: "setup.cfg", files: { "setup.cfg": "[options]\npython_requires = >=3.12\n" }, raises: [MISMATCH] },
    {
      name: "setup.py is read as text, less its comments",
      files: { "setup.py": 'setup(\n  # python_requires=">=2.7",\n  python_requires=">=3.8",\n)\n' },
      declares: ["python >=3.8 setup.py"],
      raises: ["INFO deps/not-installed"],
    },
    {
      name: "a computed python_requires is no declaration",
      files: { "setup.py": 'setup(python_requires=">=" + LEAST)\n' },
      raises: ["INFO deps/not-installed"],
      declares: [],
    },
    {
      name: "settings for a linter need no Python",
      tools: { python3: null },
      files: { "pyproject.toml": "[tool.ruff]\n" },
    },
    {
      name: "a manifest needs Python",
      tools: { python3: null },
      files: { "requirements.txt": "" },
      raises: ["BLOCKED tool/missing", "BLOCKED python/pip-missing"],
    },
    {
      name: "pip only warns of an invalid range",
      files: { "pyproject.toml": pyproject("^3.10") },
      raises: ["WARN project/invalid-requirement"],
    },
    {
      name: "pip cannot read a byte order mark",
      files: { "pyproject.toml": `\ufeff${pyproject(">=3.9")}` },
      raises: ["BLOCKED project/wrong-encoding"],
    },
    {
      name: "a pin that nothing enforces",
      files: { ".python-version": "3.12\n" },
      raises: ["WARN python/version-mismatch"],
    },
    {
      name: "a host's Python is only listed",
      files: { "requirements.txt": "", "runtime.txt": "python-3.9.18\n" },
      declares: ["python 3.9.18 runtime.txt"],
    },
    {
      name: "pixi brings its own Python",
      tools: { pixi: "pixi 0.40.0" },
      files: { "pixi.toml": '[dependencies]\npython = "3.13.*"\n', ".pixi/": "" },
      declares: ["python 3.13.* pixi.toml"],
    },
    {
      name: "PDM has never installed here",
      tools: { pdm: "PDM, version 2.22.0" },
      files: { "pyproject.toml": pyproject(">=3.9", 'dependencies = ["attrs"]\n'), "pdm.lock": "" },
      raises: ["INFO deps/not-installed"],
      fix: "pdm install",
    },
    {
      name: "PDM has, to an environment that is not read",
      tools: { pdm: "PDM, version 2.22.0" },
      files: { "pyproject.toml": pyproject(">=3.9", 'dependencies = ["attrs"]\n'), "pdm.lock": "", ".pdm-python": "" },
    },
    { name: "later lines of a pin are fallbacks", files: { ".python-version": "3.12\n3.11\n" } },
    {
      name: "a pin may name an environment",
      files: { ".python-version": "my-app\n" },
      declares: ["python my-app .python-version"],
    },
    {
      name: "an exported requirements file stands in for a missing tool",
      files: { "pyproject.toml": poetryProject("^3.10"), "requirements.txt": "" },
    },
    {
      name: "Hatch's settings do not call for Hatch",
      files: { "pyproject.toml": pyproject(">=3.9", "[tool.hatch.envs.default]\n") },
    },
  ]),
  ...over(withUv, [
    { name: "uv's lockfile is listed", declares: ["python >=3.10 pyproject.toml", "python >=3.10 uv.lock"] },
    { name: "uv uses its own Python", files: { ".python-version": "3.13\n", [uvPython]: { prints: "Python 3.13.1" } } },
    {
      name: "uv reads no pin above the project",
      cwd: "api",
      files: {
        ".git/HEAD": "ref: refs/heads/main\n",
        ".python-version": "3.9\n",
        "pyproject.toml": null,
        "uv.lock": null,
        "api/pyproject.toml": pyproject(">=3.10"),
        "api/uv.lock": uvLock(),
      },
    },
    { name: "uv downloads a Python", files: { ".python-version": "3.13t\n" }, raises: ["INFO tool/will-download"] },
    {
      name: "uv does not mind that pyenv lacks the pin",
      files: {
        ".python-version": "3.11\n",
        "~/.pyenv/shims/python3": { prints: "" },
        "~/.pyenv/versions/3.9.1/bin/python3": { prints: "Python 3.9.1" },
      },
      path: ["~/.pyenv/shims", "/usr/bin"],
    },
    { name: "uv needs no Python to start with", tools: { python3: null }, raises: ["INFO tool/will-download"] },
    {
      name: "downloads are off in the environment",
      files: { ".python-version": "3.13\n" },
      env: { UV_PYTHON_DOWNLOADS: "never" },
      raises: [MISMATCH],
      mentions: ["UV_PYTHON_DOWNLOADS"],
    },
    {
      name: "downloads are manual in the user's uv.toml",
      files: { ".python-version": "3.13\n", "~/.config/uv/uv.toml": 'python-downloads = "manual"\n' },
      raises: [MISMATCH],
      fix: "uv python install 3.13",
    },
    {
      name: "a pin outside requires-python",
      files: { ".python-version": "3.9\n" },
      raises: ["BLOCKED project/conflicting-requirements"],
    },
    {
      name: "UV_PYTHON outside requires-python",
      env: { UV_PYTHON: "3.9" },
      raises: ["BLOCKED project/conflicting-requirements"],
      fix: "unset UV_PYTHON",
    },
    {
      name: "uv stops at a UTF-16 pin",
      files: { ".python-version": Buffer.from("\ufeff3.11\r\n", "utf16le") },
      raises: ["BLOCKED project/wrong-encoding"],
    },
    {
      name: "uv ignores a pin with a byte order mark",
      files: { ".python-version": "\ufeff3.12\n" },
      raises: ["WARN python/version-mismatch"],
      mentions: ["byte order mark"],
    },
    {
      name: "uv refuses an invalid range",
      files: { "pyproject.toml": pyproject("^3.10") },
      raises: ["BLOCKED project/invalid-requirement"],
    },
    { name: "uv is missing", tools: { uv: null }, raises: ["BLOCKED tool/missing"] },
    {
      name: "required-version",
      files: { "pyproject.toml": pyproject(">=3.10", '[tool.uv]\nrequired-version = "0.9.1"\n') },
      raises: ["BLOCKED tool/version-mismatch"],
    },
    {
      name: "a lockfile of a later format",
      files: { "uv.lock": uvLock().replace("version = 1", "version = 2") },
      raises: ["BLOCKED tool/version-mismatch"],
    },
    {
      name: "a workspace leaves the range to its members",
      files: {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
        "libs/a/pyproject.toml": pyproject(">=3.12"),
        "uv.lock": uvLock().replace("3.10", "3.12"),
      },
      raises: ["INFO tool/will-download"],
      mentions: ["libs/a/pyproject.toml"],
    },
  ]),
  ...over(withPoetry, [
    {
      name: "Poetry finds another Python",
      tools: { "python3.12": "Python 3.12.3" },
      files: { "pyproject.toml": poetryProject("^3.12") },
    },
    {
      name: "Poetry's own Python will do",
      files: {
        "pyproject.toml": poetryProject("^3.12"),
        "/usr/bin/poetry": { text: "#!/opt/poetry/bin/python\n", prints: "Poetry (version 1.8.5)" },
        "/opt/poetry/bin/python": { prints: "Python 3.12.3" },
      },
    },
    {
      name: "requires-poetry",
      files: { "pyproject.toml": pyproject(">=3.10", '[tool.poetry]\nrequires-poetry = ">=2.2"\n') },
      raises: ["BLOCKED tool/version-mismatch"],
    },
    { name: "Poetry downloads none", files: { "pyproject.toml": poetryProject("~3.10") }, raises: [MISMATCH] },
    {
      name: "Poetry cannot switch when it makes no environment",
      tools: { "python3.12": "Python 3.12.3" },
      files: { "pyproject.toml": poetryProject("^3.12"), "poetry.toml": "[virtualenvs]\ncreate = false\n" },
      raises: [MISMATCH],
    },
    {
      name: "Poetry 1 cannot read [project]",
      tools: { poetry: "Poetry (version 1.8.5)" },
      files: { "pyproject.toml": pyproject(">=3.10"), "poetry.lock": poetryLock("2.1") },
      raises: ["BLOCKED tool/version-mismatch"],
    },
    {
      name: "Poetry 1.8 warns of a 2.1 lockfile",
      tools: { poetry: "Poetry (version 1.8.5)" },
      files: { "poetry.lock": poetryLock("2.1") },
      raises: ["WARN tool/version-mismatch"],
    },
    {
      name: "Poetry 1.1 refuses a 2.0 lockfile",
      tools: { poetry: "Poetry version 1.1.12" },
      files: { "poetry.lock": poetryLock("2.0") },
      raises: ["BLOCKED tool/version-mismatch"],
    },
  ]),
  ...over(withPipenv, [
    {
      name: "Pipfile's Python is there",
      files: { Pipfile: '[requires]\npython_version = "3.11"\n' },
      declares: ["python 3.11 Pipfile"],
    },
    { name: "Pipfile's Python is not", files: { Pipfile: '[requires]\npython_version = "3.9"\n' }, raises: [MISMATCH] },
  ]),
  {
    name: "a uv from before required-version only warns",
    tools: { ...withUv.tools, uv: "uv 0.5.11" },
    files: { "pyproject.toml": pyproject(">=3.10", '[tool.uv]\nrequired-version = ">=0.7"\n') },
    raises: ["WARN tool/version-mismatch"],
  },
  {
    name: "Poetry 1 passes over [project] where there is no package",
    tools: { ...withPoetry.tools, poetry: "Poetry (version 1.8.5)" },
    files: { "pyproject.toml": pyproject(">=3.10", "[tool.poetry]\npackage-mode = false\n") },
    raises: ["WARN tool/version-mismatch"],
  },

  {
    name: "a release candidate counts as its release",
    tools: { python3: "Python 3.13.0rc2" },
    files: { "pyproject.toml": pyproject(">=3.13"), ".python-version": "3.13\n" },
  },
  {
    name: "a release candidate that is too old",
    tools: { python3: "Python 3.13.0rc2" },
    files: { "pyproject.toml": pyproject(">=3.14") },
    raises: ["BLOCKED python/version-mismatch"],
  },
  {
    name: "Poetry is only the build backend",
    tools: withPip.tools,
    files: {
      "pyproject.toml": pyproject(
        ">=3.10",
        '[tool.poetry]\ninclude = ["data"]\n[build-system]\nrequires = ["poetry-core"]\n',
      ),
    },
  },
  {
    name: "a lockfile from before a Python was dropped",
    tools: withUv.tools,
    files: { "pyproject.toml": pyproject(">=3.11"), "uv.lock": uvLock() },
    raises: ["WARN deps/lockfile-behind"],
    mentions: ["made for Python >=3.10, not >=3.11"],
  },
];
