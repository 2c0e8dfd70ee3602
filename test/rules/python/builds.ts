import assert from "node:assert/strict";
import { over } from "../../support/scenarios.ts";
import { poetryProject, pyproject, uvLock, venv, withPip } from "./worlds.ts";

const LACKS = "BLOCKED python/build-dependency-missing";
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
      raises: [LACKS],
      mentions: ["setup.py", "cc is not on PATH"],
    },
    { name: "an extension, with a compiler and headers", files: withExtension(', libraries=["m"]') },
    { name: "an extension in C++", files: withExtension(', language="c++"'), raises: [LACKS], mentions: ["C++"] },
    {
      name: "an extension that links to a library",
      files: withExtension(', libraries=["z"]'),
      raises: [LACKS],
      mentions: ["zlib"],
    },
    { name: "an extension that is optional", tools: { cc: null }, files: withExtension(", optional=True") },
    {
      name: "an extension under a condition",
      tools: { cc: null },
      files: withExtension("", "if FAST:\n  "),
      raises: ["WARN python/build-dependency-missing"],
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
      raises: ["WARN python/build-dependency-missing"],
      mentions: ["gdal-config", "setup.py"],
    },
    {
      name: "that program is there",
      tools: { "gdal-config": "3.6.2" },
      files: withExtension("", 'flags = ask("gdal-config")\n'),
    },
    { name: "only a comment names it", files: withExtension("", "# no gdal-config\n") },
    {
      name: "a compile that is allowed to fail",
      tools: { cc: null },
      files: withExtension("", "try:\n  build_ext.run(self)\nexcept CompileError:\n  pass\n"),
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
      raises: [LACKS],
      mentions: ["Python.h"],
    },
  ],
);
