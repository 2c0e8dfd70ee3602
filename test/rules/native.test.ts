import { json } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";

const gcc = (version) =>
  Object.fromEntries(["cc", "gcc", "c++", "g++"].map((name) => [name, `${name} (GCC) ${version}`]));
const cmake = (version) => ({ cmake: `cmake version ${version}` });
const lists = (rest = "", minimum = "3.16", languages = "") => ({
  "CMakeLists.txt": `cmake_minimum_required(VERSION ${minimum})\nproject(app VERSION 1.0 ${languages})\n${rest}\n`,
});
const CXX_20 = "set(CMAKE_CXX_STANDARD 20)\nset(CMAKE_CXX_STANDARD_REQUIRED ON)";
const IN_SDK = lists("include($ENV{IDF_PATH}/tools/cmake/project.cmake)");
const NO_CXX = { "c++": null, "g++": null };
const NO_COMPILER = { cc: null, gcc: null, ...NO_CXX };
const NINJA_PRESETS = {
  "CMakePresets.json": json({ version: 3, configurePresets: [{ name: "dev", generator: "Ninja" }] }),
};
const cache = (home, compiler = "/usr/bin/cc") =>
  `CMAKE_C_COMPILER:FILEPATH=${compiler}\nCMAKE_HOME_DIRECTORY:INTERNAL=${home}\n`;
const ninjaCache = (program) => `CMAKE_GENERATOR:INTERNAL=Ninja\nCMAKE_MAKE_PROGRAM:FILEPATH=${program}\n`;

const base = {
  tools: { ...cmake("3.25.1"), ...gcc("12.2.0"), ld: "GNU ld (GNU Binutils) 2.40", make: "GNU Make 4.3" },
  files: lists(),
};

const BY_HAND = { "CMakeLists.txt": null, Makefile: "a: a.c\n\t$(CC) a.c\n", "a.c": "", configure: { prints: "" } };

const versions = [
  { name: "a configure script that is written by hand", files: BY_HAND, raises: ["UNKNOWN project/unsupported-build"] },
  {
    name: "an error that nothing explains",
    files: lists('message(FATAL_ERROR "Choose a backend")'),
    raises: ["UNKNOWN native/build-may-stop"],
  },
  { name: "one that has run", files: { ...BY_HAND, "config.mk": "" } },
  { name: "a range has no ceiling", files: lists("", "3.10...3.20"), declares: ["cmake 3.10...3.20 CMakeLists.txt"] },
  { name: "CMake is too old", files: lists("", "3.28"), raises: ["BLOCKED tool/version-mismatch"] },
  {
    name: "comments, strings and branches ask for nothing",
    files: lists(
      '#[=[\nadd_subdirectory(a)\n]=]\nmessage("\\"\nadd_subdirectory(b)")\nIF(X AND (Y))\n add_subdirectory(c)\nENDIF() # add_subdirectory(d)',
    ),
  },
  {
    name: "CMake 4 and an old subdirectory",
    tools: cmake("4.0.1"),
    files: {
      ...lists("add_subdirectory(lib)"),
      "lib/CMakeLists.txt": "CMAKE_MINIMUM_REQUIRED (VERSION 2.8.12 FATAL_ERROR)",
    },
    raises: ["BLOCKED native/cmake-too-new"],
    mentions: ["lib/CMakeLists.txt"],
  },
  { name: "CMake 4 and a range", tools: cmake("4.0.1"), files: lists("", "3.1...3.20") },
  {
    name: "CMake 4 and its override",
    tools: cmake("4.0.1"),
    files: lists("", "3.1"),
    env: { CMAKE_POLICY_VERSION_MINIMUM: "3.5" },
  },
  {
    name: "presets that are too new",
    files: { "CMakePresets.json": json({ version: 8 }) },
    raises: ["WARN tool/version-mismatch"],
    mentions: ["3.28"],
  },
];

const compilers = [
  {
    name: "no compilers",
    tools: NO_COMPILER,
    raises: ["BLOCKED native/compiler-missing", "BLOCKED native/compiler-missing"],
    mentions: ["needs a C compiler"],
  },
  {
    name: "a C project needs no C++ compiler",
    tools: NO_CXX,
    files: lists("", "3.16", "LANGUAGES C"),
    env: { CXX: "/gone/c++" },
  },
  { name: "nor does one with no language", tools: NO_COMPILER, files: lists("", "3.16", "LANGUAGES NONE") },
  { name: "firmware brings its own", tools: NO_COMPILER, files: lists("set(CMAKE_C_COMPILER arm-none-eabi-gcc)") },
  { name: "a launcher and flags", tools: { ccache: "ccache version 4.9.1" }, env: { CC: "ccache gcc -m32" } },
  {
    name: "compilers that are gone",
    env: { CC: "gcc-9", CXX: "/gone/c++" },
    raises: ["BLOCKED native/stale-variable", "BLOCKED native/stale-variable"],
    fix: "unset CC",
  },
  { name: "a linker in LDFLAGS", env: { LDFLAGS: "-fuse-ld=mold" }, raises: ["BLOCKED native/linker-missing"] },
  { name: "one that is there", env: { LDFLAGS: "-fuse-ld=lld" }, tools: { "ld.lld": "LLD 17.0.6", ld: null } },
  {
    name: "CUDA",
    files: lists("", "3.16", "CXX CUDA"),
    raises: ["BLOCKED native/compiler-missing"],
    mentions: ["nvcc"],
    fix: null,
  },
  { name: "CUDA by its folder", files: lists("", "3.16", "CXX CUDA"), env: { CUDA_PATH: "/opt/cuda" } },
  { name: "Fortran", files: lists("", "3.16", "Fortran"), tools: { gfortran: "GNU Fortran (GCC) 12.2.0" } },
  { name: "a C++ compiler in CC", env: { CC: "g++" }, raises: ["BLOCKED native/stale-variable"], fix: "unset CC" },
  { name: "a C compiler in CXX", env: { CXX: "/usr/bin/gcc" }, raises: ["BLOCKED native/stale-variable"] },
  {
    name: "an SDK whose variable is not set",
    files: IN_SDK,
    raises: ["BLOCKED native/variable-unset"],
    mentions: ["IDF_PATH"],
  },
  { name: "one whose variable is", files: IN_SDK, env: { IDF_PATH: "/opt/idf" } },
  { name: "no linker", tools: { ld: null }, raises: ["BLOCKED native/linker-missing"] },
  {
    name: "a standard with no mode",
    tools: gcc("7.5.0"),
    files: lists(CXX_20),
    raises: ["BLOCKED native/compiler-too-old"],
  },
  {
    name: "a standard with an early mode",
    tools: gcc("9.4.0"),
    files: lists(CXX_20),
    raises: ["WARN native/compiler-too-old"],
  },
  {
    name: "a newer compiler in CXX",
    tools: { ...gcc("7.5.0"), "g++-13": "g++-13 (GCC) 13.1.0" },
    files: lists(CXX_20),
    env: { CXX: "g++-13" },
  },
  { name: "Windows finds MSVC by itself", os: "win32", tools: { ...NO_COMPILER, make: null, ld: null } },
];

const generating = [
  { name: "no make", tools: { make: null }, raises: ["BLOCKED tool/missing"] },
  { name: "ninja in its place", tools: { make: null, ninja: "1.11.1" }, env: { CMAKE_GENERATOR: "Ninja" } },
  { name: "ninja by a preset", tools: { make: null, ninja: "1.11.1" }, files: NINJA_PRESETS },
  { name: "a preset without ninja", files: NINJA_PRESETS, raises: ["WARN tool/missing"] },
  {
    name: "a cache that remembers a ninja that was never found",
    files: { "build/CMakeCache.txt": ninjaCache("CMAKE_MAKE_PROGRAM-NOTFOUND") },
    raises: ["BLOCKED tool/missing"],
    fix: "cmake -E remove build/CMakeCache.txt",
  },
  {
    name: "a cache with an editor's ninja",
    files: { "build/CMakeCache.txt": ninjaCache("/opt/ide/ninja"), "/opt/ide/ninja": "" },
  },
  { name: "a generator without ninja", env: { CMAKE_GENERATOR: "Ninja" }, raises: ["BLOCKED native/stale-variable"] },
  {
    name: "a toolchain file that is gone",
    env: { CMAKE_TOOLCHAIN_FILE: "/gone/vcpkg.cmake" },
    raises: ["BLOCKED native/stale-variable"],
  },
  {
    name: "libraries that the build does without are one line",
    files: lists("find_package(ZLIB)\nfind_library(PNG png)"),
    raises: ["INFO native/optional-libraries"],
    mentions: ["zlib and libpng"],
  },
  { name: "a required pkg-config", files: lists("find_package(PkgConfig REQUIRED)"), raises: ["BLOCKED tool/missing"] },
  { name: "a cache of this checkout", files: { "build/CMakeCache.txt": cache("/code/app") } },
  {
    name: "a cache of another",
    files: { "build/CMakeCache.txt": cache("/src") },
    raises: ["BLOCKED native/stale-cache"],
    fix: "cmake -E remove build/CMakeCache.txt",
  },
  {
    name: "a side cache of a lost compiler",
    files: { "build-old/CMakeCache.txt": cache("/code/app", "/gone/cc") },
    raises: ["WARN native/stale-cache"],
  },
  {
    name: "a subdirectory that is not there",
    files: lists("add_subdirectory(lib)"),
    raises: ["BLOCKED native/subdirectory-missing"],
  },
  { name: "one that is fetched first", files: lists("execute_process(COMMAND ./fetch.sh)\nadd_subdirectory(lib)") },
];

const MESON = "# A library.\nproject('app', ['c'],\n  meson_version : '>= 1.1.0')\n";
const CONFIGURE_AC = "AC_PREREQ([2.71])\nAM_INIT_AUTOMAKE\nAC_PROG_CC\n";
const others = over({ files: { "CMakeLists.txt": null } }, [
  {
    name: "Meson is too old",
    tools: { meson: "0.61.2", ninja: "1.11.1" },
    files: { "meson.build": MESON },
    raises: ["BLOCKED tool/version-mismatch"],
  },
  {
    name: "one of two build systems is enough",
    files: { ...lists(), "meson.build": MESON },
    declares: ["cmake 3.16 CMakeLists.txt", "meson >= 1.1.0 meson.build"],
  },
  {
    name: "a clone needs autotools",
    files: { "configure.ac": CONFIGURE_AC },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing"],
  },
  {
    name: "a configure script that lost its mode",
    files: { "configure.ac": CONFIGURE_AC, configure: "#!/bin/sh\n" },
    raises: ["BLOCKED checkout/script-not-executable"],
  },
  { name: "a release does not", files: { "configure.ac": CONFIGURE_AC, configure: { prints: "" } } },
  {
    name: "a Makefile with C sources",
    tools: NO_COMPILER,
    files: { Makefile: "CC = gcc\n", "src/main.c": "" },
    raises: ["BLOCKED native/compiler-missing"],
  },
  { name: "a Makefile alone", tools: { ...NO_COMPILER, make: null }, files: { Makefile: "lint:\n" } },
]);

describeRules("native", over(base, [...versions, ...compilers, ...generating, ...others]));
