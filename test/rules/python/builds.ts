import assert from "node:assert/strict";
import { over } from "../../support/scenarios.ts";
import { poetryProject, pyproject, uvLock, venv, withPip } from "./worlds.ts";

const LACKS = "BLOCKED python/build-dependency-missing";
const MAY_LACK = "WARN python/build-dependency-missing";
const FRESH = "INFO deps/not-installed";
const NO_LIBRARY = "WARN system/library-missing";
const having = (...packages) => venv({ packages: ["pip-24.0", ...packages] });
const asking = (text) => ({ "requirements.txt": text });
const withExtension = (options = "", before = "") => ({
  "setup.py": `${before}setup(\n  name="fast-app",\n  ext_modules=[Extension("fast", ["fast.c"]${options})],\n)\n`,
});
const locking = (name, files) => ({
  "pyproject.toml": pyproject(">=3.10", 'dependencies = ["top"]\n'),
  "uv.lock": uvLock(
    `dependencies = [{ name = "top" }]\n[[package]]\nname = "top"\nversion = "1.0"\ndependencies = [{ name = "${name}" }]\n[[package]]\nname = "${name}"\nversion = "2.9.9"\n${files}`,
  ),
});
const wheel = (tags) => `sdist = {}\nwheels = [{ url = "https://example.test/x-2.9.9-${tags}.whl" }]\n`;
const BUILT = pyproject(">=3.9", '[build-system]\nrequires = ["setuptools"]\n');
const packaged = { "pyproject.toml": BUILT, "src/app/__init__.py": "" };
const uv = { uv: "uv 0.8.4" };
const HEADER = "/usr/include/python3.11/Python.h";
const components =
  (...names) =>
  (result) =>
    assert.deepEqual(
      result.findings
        .filter(({ state }) => state === "BLOCKED")
        .map(({ component }) => component)
        .sort(),
      names,
    );

export const builds = over(
  {
    tools: { ...withPip.tools, cc: "cc (Debian 12.2.0-14) 12.2.0" },
    files: {
      ...withPip.files,
      "/usr/lib/python3.11/ensurepip/": "",
      [HEADER]: "",
      "/usr/include/stdio.h": "",
      "/lib/x86_64-linux-gnu/libc.so.6": "",
    },
  },
  [
    {
      name: "psycopg2 without pg_config",
      files: asking("psycopg2==2.9.9\n"),
      raises: [LACKS, FRESH],
      mentions: ["pg_config"],
    },
    {
      name: "psycopg2 with pg_config",
      tools: { pg_config: "PostgreSQL 16.1" },
      files: asking("psycopg2\n"),
      raises: [FRESH],
    },
    { name: "psycopg2 is already built", files: { ...asking("psycopg2\n"), ...having("psycopg2-2.9.9") } },
    { name: "psycopg2-binary needs nothing", files: asking("psycopg2-binary\n"), raises: [FRESH] },
    {
      name: "another index may have a wheel",
      files: asking("--extra-index-url https://example.test/simple\npsycopg2\n"),
      raises: ["WARN python/build-dependency-missing", FRESH],
    },
    {
      name: "a range chooses the row",
      files: asking("mysqlclient>=2,<2.2\n"),
      raises: [LACKS, FRESH],
      mentions: ["mysql_config"],
    },
    { name: "a later release has wheels", files: asking("pycurl>=7.40\n"), raises: [FRESH] },
    {
      name: "setup.py lists it",
      files: {
        "setup.py": 'setup(\n  install_requires=[\n    "psycopg2>=2",  # why\n    "win; os_name == \'nt\'",\n  ],\n)\n',
      },
      raises: [LACKS, FRESH],
    },
    {
      name: "a build without Python's headers",
      files: { ...asking("uWSGI\n"), [HEADER]: null },
      raises: [LACKS, FRESH],
      mentions: ["Python.h"],
    },
    {
      name: "a missing Python hides nothing",
      tools: { python3: null, cc: null },
      files: asking("psycopg2\n"),
      raises: ["BLOCKED tool/missing", "BLOCKED python/pip-missing", LACKS, LACKS, LACKS, FRESH],
      also(result) {
        components("Python.h", "cc", "pg_config", "pip", "python")(result);
        const summaryOf = (name) => result.findings.find(({ component }) => component === name).summary;
        assert.match(summaryOf("Python.h"), /^python is not installed, so its header/);
        assert.match(summaryOf("pip"), /^Python is not installed, so pip/);
        assert.match(result.plan.at(-1).command, /^python3 -m venv \.venv && .* -r requirements\.txt$/);
      },
    },
    {
      name: "the lockfile brings it",
      tools: uv,
      files: locking("psycopg2", wheel("cp311-cp311-win_amd64")),
      raises: [LACKS, FRESH],
      mentions: ["uv.lock"],
    },
    {
      name: "a locked wheel overrules the table",
      tools: uv,
      files: locking("psycopg2", wheel("cp311-cp311-manylinux2014_x86_64")),
      raises: [FRESH],
    },
    {
      name: "and so does the lack of one",
      tools: uv,
      files: locking("psycopg2-binary", wheel("cp311-cp311-musllinux_1_2_x86_64")),
      raises: [LACKS, FRESH],
    },

    {
      name: "a library that is loaded at run time",
      files: { ...asking("python-magic\n"), ...having("python_magic-0.4.27") },
      raises: [NO_LIBRARY],
      mentions: ["libmagic"],
    },
    {
      name: "that library is there",
      files: {
        ...asking("python-magic\n"),
        ...having("python_magic-0.4.27"),
        "/usr/lib/x86_64-linux-gnu/libmagic.so.1": "",
      },
    },
    {
      name: "an installed package brought it",
      files: { ...asking("top\n"), ...having("top-1.0", "python_magic-0.4.27") },
      raises: [NO_LIBRARY],
    },
    { name: "an extra brings the library", files: asking("psycopg[pool, binary]\n"), raises: [FRESH] },
    { name: "without that extra", files: asking("psycopg[pool]\n"), raises: [NO_LIBRARY, FRESH] },
    {
      name: "a program that a package starts",
      files: asking("pytesseract\n"),
      raises: ["WARN tool/missing", FRESH],
      mentions: ["tesseract"],
    },
    {
      name: "a program that only an indirect package starts",
      files: { ...asking("top\n"), ...having("top-1.0", "graphviz-0.20") },
      raises: ["INFO tool/missing"],
    },

    {
      name: "an extension, and no compiler",
      tools: { cc: null },
      files: withExtension(),
      raises: [LACKS, FRESH],
      mentions: ["setup.py", "cc is not on PATH"],
    },
    { name: "an extension, with a compiler and headers", files: withExtension(', libraries=["m"]'), raises: [FRESH] },
    {
      name: "an extension in C++",
      files: withExtension(', language="c++"'),
      raises: [LACKS, FRESH],
      mentions: ["C++"],
    },
    {
      name: "an extension that links to a library",
      files: withExtension(', libraries=["z"]'),
      raises: [LACKS, FRESH],
      mentions: ["zlib"],
    },
    {
      name: "an extension that is optional",
      tools: { cc: null },
      files: withExtension(", optional=True"),
      raises: [FRESH],
    },
    {
      name: "an extension under a condition",
      tools: { cc: null },
      files: withExtension("", "if FAST:\n  "),
      raises: [MAY_LACK, FRESH],
    },
    ...[
      ["cp313-cp313", "3.13"],
      ["cp313-abi3", "3.14"],
    ].map(([tags, line]) => ({
      name: `a locked ${tags} wheel makes ${line} the Python to install`,
      tools: { poetry: "Poetry (version 2.1.3)" },
      files: {
        "pyproject.toml": poetryProject("^3.13", 'top = "*"\n'),
        "poetry.lock": `[[package]]\nname = "top"\nversion = "1.0"\nfiles = [{ file = "top-1.0.tar.gz" }, { file = "top-1.0-${tags}-manylinux_2_17_x86_64.whl" }]\n`,
      },
      raises: ["BLOCKED python/version-mismatch", FRESH],
      mentions: [`Install python ${line} `],
    })),
    {
      name: "an extension whose script asks a config program",
      files: withExtension("", 'try:\n  flags = ask("gdal-config")\nexcept OSError:\n  pass\n'),
      raises: [MAY_LACK, FRESH],
      mentions: ["gdal-config", "setup.py"],
    },
    {
      name: "that program is there",
      tools: { "gdal-config": "3.6.2" },
      files: withExtension("", 'flags = ask("gdal-config")\n'),
      raises: [FRESH],
    },
    {
      name: "a script that runs a build tool",
      files: withExtension("", 'subprocess.check_call(["swig", "a.i"])\nsubprocess.run(["git", "describe"])\n'),
      raises: [MAY_LACK, FRESH],
      mentions: ["swig", "setup.py runs it"],
    },
    {
      name: "pip fetches that tool",
      files: {
        ...withExtension("", 'subprocess.check_call(["swig"])\n'),
        "pyproject.toml": '[build-system]\nrequires = ["swig>4"]\n',
      },
      raises: [FRESH],
    },
    { name: "only a comment names it", files: withExtension("", "# no gdal-config\n"), raises: [FRESH] },
    {
      name: "a compile that is allowed to fail",
      tools: { cc: null },
      files: withExtension("", "try:\n  build_ext.run(self)\nexcept CompileError:\n  pass\n"),
      raises: [FRESH],
    },
    {
      name: "an extension that is built",
      tools: { cc: null },
      files: { ...withExtension(), ...having("fast_app-1.0") },
    },
    {
      name: "an extension in pyproject.toml",
      files: {
        "pyproject.toml": pyproject(">=3.9", '[[tool.setuptools.ext-modules]]\nname = "a"\nsources = ["a.c"]\n'),
        [HEADER]: null,
      },
      raises: [LACKS, FRESH],
      mentions: ["Python.h"],
    },
    {
      name: "a script with conditions lists its libraries",
      files: withExtension(", libraries=libs", 'libs = ["z", "not_in_any_table"]\nif DEBUG:\n  pass\n'),
      raises: [MAY_LACK, FRESH],
      mentions: ["zlib", "probably"],
    },
    {
      name: "so does a helper of that script",
      files: { ...withExtension(", cmdclass=OWN"), "setup_ext.py": 'OPTIONS = {"libraries": ["z"]}\n' },
      raises: [MAY_LACK, FRESH],
      mentions: ["zlib", "setup_ext.py"],
    },
    {
      name: "a listed library that no table has",
      files: withExtension("", 'if WINDOWS:\n  libraries = ["ws2_32", "m"]\n'),
      raises: [FRESH],
    },
    {
      name: "to catch a missing program is no fallback",
      tools: { cc: null },
      files: withExtension(", cmdclass=OWN", "try:\n  ask()\nexcept OSError:\n  pass\n"),
      raises: [MAY_LACK, FRESH],
    },

    {
      name: "an extra brings a package that is built",
      files: asking("SQLAlchemy[postgresql]\n"),
      raises: [LACKS, FRESH],
      mentions: ["sqlalchemy[postgresql] in requirements.txt brings psycopg2"],
    },
    { name: "another extra does not", files: asking("SQLAlchemy[asyncio]\n"), raises: [FRESH] },
    {
      name: "a copy of the library that is only for Windows",
      files: asking("python-magic\npython-magic-bin; sys_platform == 'win32'\n"),
      raises: [NO_LIBRARY, FRESH],
    },
    { name: "a copy for every system", files: asking("python-magic\npython-magic-bin\n"), raises: [FRESH] },
    {
      name: "a pin that fails on this Python",
      files: asking("Jinja2==2.9.6\n"),
      raises: ["WARN python/version-mismatch", FRESH],
      mentions: ["does not work on 3.10 or later"],
    },
    { name: "a later pin", files: asking("Jinja2==2.11.3\n"), raises: [FRESH] },

    ...[
      ["a package without dependencies", packaged, "-e ."],
      ["meson-python gets no editable install", { "pyproject.toml": `${BUILT}build-backend = "mesonpy"\n` }, "."],
      ["a package with a requirements file", { ...packaged, ...asking("top\n") }, "-r requirements.txt", "-e ."],
      ["a requirements file that names the package", { ...packaged, ...asking("-e .\ntop\n") }, "-r requirements.txt"],
      ["an application is run in place", { "pyproject.toml": BUILT, ...asking("top\n") }, "-r requirements.txt"],
      [
        "a main group",
        { "pyproject.toml": '[dependency-groups]\nmain = ["top"]\n', "app.py": "" },
        "--upgrade pip",
        "--group main",
      ],
    ].map(([name, files, ...installs]) => ({
      name,
      files,
      raises: [FRESH],
      also: ({ plan }) =>
        assert.deepEqual(plan.at(-1).command.split(" && .venv/bin/python -m pip install ").slice(1), installs),
    })),
    { name: "a package that is installed", files: { ...packaged, ...having("app-1.0") } },
    {
      name: "a group for development",
      files: { "pyproject.toml": '[dependency-groups]\ndev = ["ruff"]\n', "app.py": "" },
    },
    {
      name: "a module that is called setup.py",
      tools: { python3: null },
      files: { "setup.py": "class Setup: pass\n", "__init__.py": "" },
    },
  ],
);
