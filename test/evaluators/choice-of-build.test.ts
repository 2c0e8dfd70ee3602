import assert from "node:assert/strict";
import { it } from "node:test";
import { outcomeOf } from "./builds.ts";

const TWO_WAYS = {
  "CMakeLists.txt": "project(a C)\nfind_package(PNG REQUIRED)",
  "meson.build": "project('a', 'c')\ndependency('libcurl')",
};

it("passes over what the README shows for Windows", async () => {
  const readme = "Windows:\n\n    cmake --preset vcpkg\n\n## Building\n\n    meson setup build\n";
  assert.deepEqual(await outcomeOf({ files: { ...TWO_WAYS, "README.md": readme } }), ["libcurl"]);
});

it("judges a CMake build in full where its Python wrapper is a side project", async () => {
  const files = {
    "CMakeLists.txt": "project(a C)\nfind_package(ZLIB REQUIRED)\n",
    "pyproject.toml": '[build-system]\nrequires = ["scikit-build"]\n',
    "setup.py": "",
    "README.md": "    cmake ..\n",
  };
  assert.deepEqual(await outcomeOf({ files }), ["zlib"]);
});

it("follows the build system that the README shows, or that was used here", async () => {
  const readme = { "README.md": "Build it:\n\n    $ meson setup build\n" };
  assert.deepEqual(await outcomeOf({ files: { ...TWO_WAYS, ...readme } }), ["libcurl"]);
  assert.ok((await outcomeOf({ files: { ...TWO_WAYS, ...readme, "build/CMakeCache.txt": "" } })).includes("libpng"));
});

it("passes over a build system that refuses this platform", async () => {
  const refusing = { "CMakeLists.txt": 'project(a C)\nif(NOT WIN32)\nmessage(FATAL_ERROR "Use Meson")\nendif()' };
  assert.deepEqual(await outcomeOf({ files: { ...TWO_WAYS, ...refusing } }), ["libcurl"]);
});

it("takes a site or a Python wrapper beside a C build for a side project", async () => {
  const files = { "CMakeLists.txt": "project(a C)", "web/package.json": '{"dependencies":{"a":"1"}}', "setup.py": "" };
  assert.deepEqual(await outcomeOf({ files: { ...files, "README.md": "cmake -B build\npip install .\n" } }), []);
});
