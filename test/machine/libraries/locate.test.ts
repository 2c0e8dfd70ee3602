import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { findModuleNames, locateLibrary, pkgConfigModule } from "../../../src/machine/libraries/index.ts";
import { PROGRAM } from "../../support/memory-host.ts";
import { LIB, MAC, machineWith, pc, subjectOf } from "./worlds.ts";

/** Each case is its name, the subject, the world, and the answer: "absent", or "present" with the version if known. */
function cases(title, rows) {
  describe(title, () => {
    for (const [name, subject, world, expected] of rows) {
      it(name, () => {
        const { host, machine } = machineWith(world);
        const located = locateLibrary(typeof subject === "string" ? subjectOf(subject) : subject, machine);
        assert.equal([located.is, located.version].filter(Boolean).join(" "), expected, JSON.stringify(located));
        assert.deepEqual(host.started, []);
      });
    }
  });
}

const files = (...paths) => ({ files: Object.fromEntries(paths.map((path) => [path, ""])) });
const modules = (texts, folder = `${LIB}/pkgconfig`) => ({
  files: Object.fromEntries(Object.entries(texts).map(([name, text]) => [`${folder}/${name}.pc`, text])),
});
const withEnv = (env, world = {}) => ({ ...world, env });
const A = modules({ a: pc("1.2") });

cases("pkg-config modules", [
  ["one in the multiarch folder", "pkg-config:a", A, "present 1.2"],
  ["none", "pkg-config:b", A, "absent"],
  ["an empty file", "pkg-config:a", modules({ a: "" }), "absent"],
  ["too old", "pkg-config:a>=1.10", A, "broken"],
  ["a letter after the version", "pkg-config:a>=1.1.1b", modules({ a: pc("1.1.1a") }), "broken"],
  ["a fourth number", "pkg-config:a>1.2", modules({ a: pc("1.2.0.1") }), "present 1.2.0.1"],
  ["a version in a variable", "pkg-config:a", modules({ a: `v=3.1 # why\r\n${pc("${v}")}` }), "present 3.1"],
  ["an absent private requirement", "pkg-config:a", modules({ a: pc("1", "Requires.private: b") }), "absent"],
  ["a requirement that is too old", "pkg-config:a", modules({ a: pc("1", "Requires: b >= 2"), b: pc("1") }), "broken"],
  ["a cycle", "pkg-config:a", modules({ a: pc("1", "Requires: b"), b: pc("1", "Requires: a") }), "present 1"],
  ["Provides", "pkg-config:sdl", modules({ sdl12_compat: pc("9", "Provides: sdl = 1.2.60") }), "present 1.2.60"],
  [
    "PKG_CONFIG_PATH first, even where its copy is too old",
    "pkg-config:a>=1",
    { files: { ...A.files, "/x/a.pc": pc("0.9") }, env: { PKG_CONFIG_PATH: "/x" } },
    "broken",
  ],
  [
    "PKG_CONFIG_LIBDIR in place of the usual folders",
    "pkg-config:a",
    withEnv({ PKG_CONFIG_LIBDIR: "/x" }, A),
    "absent",
  ],
  [
    "CMAKE_PREFIX_PATH for CMake",
    subjectOf("pkg-config:a", { searchedBy: "cmake" }),
    withEnv({ CMAKE_PREFIX_PATH: "/x" }, modules({ a: pc("1") }, "/x/lib/pkgconfig")),
    "present 1",
  ],
  [
    "conda's program, which passes over Debian's folder",
    "pkg-config:a",
    { path: ["/env/bin"], files: { ...A.files, "/env/bin/pkg-config": PROGRAM, "/env/conda-meta/": "" } },
    "absent",
  ],
  [
    "the usual folders while the program is absent",
    "pkg-config:a",
    { ...A, tools: { "pkg-config": null } },
    "present 1.2",
  ],
  [
    "variables that double on each line",
    "pkg-config:a",
    modules({ a: `v=x\n${"v=${v}${v}\n".repeat(100)}${pc("1")}` }),
    "present 1",
  ],
]);

it("reads a module's variables, and its flags with those of what it requires", () => {
  const { machine } = machineWith(
    modules({
      a: `prefix=/usr\n${pc("1", "Requires: b\nRequires.private: c\nCflags: -I${prefix}/include/a\nLibs: -L/x -la")}`,
      b: pc("1", "Cflags: -I /b\nLibs: -lb"),
      c: pc("1", "Cflags: -I/c\nLibs: -lc"),
    }),
  );
  const { variables, includeFolders, linkFolders, linkNames } = pkgConfigModule("a", machine);
  assert.equal(variables.get("prefix"), "/usr");
  assert.deepEqual([includeFolders, linkFolders, linkNames], [["/usr/include/a", "/b", "/c"], ["/x"], ["a", "b"]]);
  assert.equal(pkgConfigModule("z", machine), undefined);
});

const IN_X = files("/x/a.h", "/x/liba.a");

cases("headers and link libraries", [
  ["a multiarch header", "header:a/a.h", files("/usr/include/x86_64-linux-gnu/a/a.h"), "present"],
  ["another architecture's", "header:a.h", files("/usr/include/aarch64-linux-gnu/a.h"), "absent"],
  ["a folder under a header's name", "header:a", files("/usr/include/a/"), "absent"],
  ["the compiler's own", "header:stddef.h", {}, "present"],
  ["CPATH", "header:a.h", withEnv({ CPATH: "/y:/x" }, IN_X), "present"],
  ["-isystem in the flags", "header:a.h", withEnv({ CPPFLAGS: "-O2 -isystem /x" }, IN_X), "present"],
  ["a suffix", subjectOf("header:a.h", { folders: ["a"] }), files("/usr/include/a/a.h"), "present"],
  ["-L in LDFLAGS", "link:a", withEnv({ LDFLAGS: "-L/x" }, IN_X), "present"],
  ["LIBRARY_PATH and a whole name", "link::liba.a", withEnv({ LIBRARY_PATH: "/x" }, IN_X), "present"],
  ["the runtime alone", "link:a", files(`${LIB}/liba.so.1`), "absent"],
  ["a link that leads nowhere", "link:a", { files: { [`${LIB}/liba.so`]: { link: "liba.so.1" } } }, "absent"],
  ["a sysroot's", "header:a.h", withEnv({ CFLAGS: "--sysroot=/r" }, files("/r/usr/include/a.h")), "present"],
  [
    "the system's under a sysroot",
    "header:a.h",
    withEnv({ CFLAGS: "--sysroot=/r" }, files("/usr/include/a.h")),
    "absent",
  ],
  ["libc's while there is no compiler", "header:sys/epoll.h", { tools: { cc: null } }, "present"],
  ["the C++ library's while there is no C++ compiler", "header:vector", {}, "present"],
  ["another library's while there is no compiler", "header:zlib.h", { tools: { cc: null } }, "absent"],
  ["the kernel's beside a whole compiler", "header:linux/types.h", {}, "absent"],
  ["Xcode's SDK", "link:z", { base: MAC }, "present"],
  ["a framework", "header:OpenGL/gl.h", { base: MAC }, "present"],
  ["Homebrew's, for Apple's compiler", "header:a.h", { base: MAC, ...files("/opt/homebrew/include/a.h") }, "absent"],
  [
    "Homebrew's, for CMake",
    subjectOf("header:a.h", { searchedBy: "cmake" }),
    { base: MAC, ...files("/opt/homebrew/include/a.h") },
    "present",
  ],
]);

const MSYS2 = {
  base: { os: "win32", path: ["C:\\msys64\\ucrt64\\bin"] },
  env: { MSYSTEM: "UCRT64" },
  files: {
    "C:\\msys64\\ucrt64\\bin\\gcc.exe": PROGRAM,
    "C:\\msys64\\ucrt64\\lib\\libz.dll.a": "",
    "C:\\msys64\\var\\lib\\pacman/": "",
  },
};
const NIX = { path: ["/nix/store/h-gcc-wrapper/bin"], files: { "/nix/store/h-gcc-wrapper/bin/cc": PROGRAM } };

cases("toolchains whose folders are not all known", [
  ["MSVC", "header:zlib.h", { base: { os: "win32" } }, "unknown"],
  ["MSYS2, with it", "link:z", MSYS2, "present"],
  ["MSYS2, without it", "link:png", MSYS2, "absent"],
  ["a Mac without an SDK", "header:zlib.h", { base: { os: "darwin" } }, "unknown"],
  ["a cross compiler", "link:z", { env: { CC: "arm-none-eabi-gcc" }, tools: { "arm-none-eabi-gcc": "" } }, "unknown"],
  [
    "the native one by its triplet",
    "link:z",
    { env: { CC: "x86_64-linux-gnu-gcc-12" }, tools: { "x86_64-linux-gnu-gcc-12": "" } },
    "absent",
  ],
  ["MPI's wrapper", "header:mpi.h", { env: { CC: "mpicc" }, tools: { mpicc: "" } }, "unknown"],
  ["Nix's wrapper", "header:zlib.h", NIX, "unknown"],
  [
    "Nix's flags",
    "header:a.h",
    { ...NIX, files: { ...NIX.files, ...IN_X.files }, env: { NIX_CFLAGS_COMPILE: "-isystem /x" } },
    "present",
  ],
  ["a toolchain file", "cmake:fmt", withEnv({ CMAKE_TOOLCHAIN_FILE: "/t.cmake" }), "unknown"],
  ["an MCP client's variables", "pkg-config:a", { environment: "mcp-client" }, "unknown"],
  ["an MCP client, where it is found", "pkg-config:a", { ...A, environment: "mcp-client" }, "present 1.2"],
]);

const LOADER = {
  "/etc/ld.so.conf": "include /etc/ld.so.conf.d/*.conf\n",
  "/etc/ld.so.conf.d/a.conf": "# a\n/x\ninclude ../ld.so.conf\n",
};

cases("shared libraries", [
  ["in ld.so.conf", "soname:liba.so.1", { files: { ...LOADER, "/x/liba.so.1": "" } }, "present"],
  ["in LD_LIBRARY_PATH", "soname:liba.so.1", withEnv({ LD_LIBRARY_PATH: "/x" }, files("/x/liba.so.1")), "present"],
  ["another release", "soname:liba.so.1", files(`${LIB}/liba.so.2`), "absent"],
  ["on macOS", "soname:liba.so.1", { base: MAC }, "unknown"],
]);

const config = (name, version, more = "") => ({
  [`${LIB}/cmake/${name}/${name}Config.cmake`]: "",
  [`${LIB}/cmake/${name}/${name}ConfigVersion.cmake`]: `set(PACKAGE_VERSION "${version}")\n${more}`,
});
const SAME_MAJOR = "if(PACKAGE_FIND_VERSION_MAJOR STREQUAL CVF_VERSION_MAJOR)";
const ZLIB = { files: { "/usr/include/zlib.h": '#define ZLIB_VERSION "1.2.13"\n', [`${LIB}/libz.so`]: "" } };
const BOOST = { "/usr/include/boost/version.hpp": '#define BOOST_LIB_VERSION "1_74"\n' };
const having = (text, ...components) => subjectOf(text, { components });

cases("CMake packages", [
  ["a config package", "cmake:Foo>=1", { files: config("Foo", "2.1") }, "present 2.1"],
  ["too old", "cmake:Foo>=3", { files: config("Foo", "2.1") }, "broken"],
  ["one that wants the same major version", "cmake:Foo>=1", { files: config("Foo", "2.1", SAME_MAJOR) }, "broken"],
  ["one in lower case below share", "cmake:Foo", files("/usr/share/foo-1/cmake/foo-config.cmake"), "present"],
  ["another spelling", "cmake:FOO", { files: config("Foo", "1") }, "absent"],
  [
    "beside a folder of PATH",
    "cmake:Foo",
    { path: ["/x/bin"], ...files("/x/bin/", "/x/lib/cmake/Foo/FooConfig.cmake") },
    "present",
  ],
  ["Foo_DIR", "cmake:Foo", withEnv({ Foo_DIR: "/x" }, files("/x/FooConfig.cmake")), "present"],
  [
    "the user's registry",
    "cmake:Foo",
    { files: { "~/.cmake/packages/Foo/1": "/x\n", "/x/FooConfig.cmake": "" } },
    "present",
  ],
  ["a Find module", "cmake:ZLIB>=1.2", ZLIB, "present 1.2.13"],
  ["a Find module's version", "cmake:ZLIB>=1.3", ZLIB, "broken"],
  ["a Find module's header alone", "cmake:ZLIB", files("/usr/include/zlib.h"), "absent"],
  ["CONFIG, which takes no Find module", subjectOf("cmake:ZLIB", { isConfigOnly: true }), ZLIB, "absent"],
  [
    "a root variable",
    "cmake:OpenSSL",
    withEnv({ OPENSSL_ROOT_DIR: "/x" }, files("/x/include/openssl/ssl.h", "/x/lib/libcrypto.so")),
    "present",
  ],
  ["Boost without a component", having("cmake:Boost", "regex"), { files: BOOST }, "absent"],
  [
    "Boost with it",
    having("cmake:Boost", "regex", "headers"),
    { files: { ...BOOST, [`${LIB}/libboost_regex.so`]: "" } },
    "present 1.74",
  ],
  ["Qt without a component", having("cmake:Qt6", "Svg"), { files: config("Qt6", "6.4.2") }, "absent"],
  [
    "Qt with it",
    having("cmake:Qt6", "Svg"),
    { files: { ...config("Qt6", "6.4.2"), ...config("Qt6Svg", "6.4.2") } },
    "present 6.4.2",
  ],
  ["a component that the row does not know", having("cmake:ZLIB", "odd"), ZLIB, "present 1.2.13"],
  ["a program", "cmake:BISON", { tools: { bison: "" } }, "present"],
  ["an absent program", "cmake:BISON", {}, "absent"],
  ["Python without its headers", having("cmake:Python3", "Development"), { tools: { python3: "" } }, "absent"],
  [
    "a version manager's Python",
    having("cmake:Python3", "Development"),
    { path: ["/x/shims"], files: { "/x/shims/python3": PROGRAM } },
    "unknown",
  ],
  ["Threads", "cmake:Threads", {}, "present"],
  ["a module that has no row", "cmake:Matlab", {}, "unknown"],
]);

it("lists CMake's own Find modules, and no config package", () => {
  assert.deepEqual(
    ["ZLIB", "Matlab", "Qt6"].map((name) => findModuleNames().includes(name)),
    [true, true, false],
  );
});

cases("autoconf macros", [
  [
    "in a file of another name",
    "m4:AX_FOO",
    { files: { "/usr/share/aclocal/x.m4": "AC_DEFUN([AX_FOO], [])" } },
    "present",
  ],
  ["only used there", "m4:AX_FOO", { files: { "/usr/share/aclocal/x.m4": "AC_REQUIRE([AX_FOO])" } }, "absent"],
  [
    "ACLOCAL_PATH",
    "m4:LT_INIT",
    { env: { ACLOCAL_PATH: "/x" }, files: { "/x/l.m4": "AC_DEFUN([LT_INIT])" } },
    "present",
  ],
  ["autoconf's own", "m4:AC_PROG_CC", {}, "present"],
  ["a library's with automake's prefix", "m4:AM_PATH_GLIB_2_0", {}, "absent"],
]);

cases("libraries by name", [
  ["by its module", "libevent>=2", modules({ libevent: pc("2.1") }), "present 2.1"],
  ["by its header", "unixodbc", files("/usr/include/sql.h"), "present"],
  ["the runtime alone", "openldap", files(`${LIB}/libldap.so.2`), "absent"],
  ["another maker's copy", "libmysqlclient", modules({ libmariadb: pc("3.3") }), "present 3.3"],
  ["libclang in LLVM's folder", "libclang", files("/usr/lib/llvm-14/lib/libclang.so"), "present"],
  ["libclang-cpp, which will not do", "libclang", files(`${LIB}/libclang-cpp.so.14`), "absent"],
  ["a keg-only formula", "libpq", { base: MAC, ...files("/opt/homebrew/opt/libpq/include/libpq-fe.h") }, "present"],
  ["one that the table lacks", "libunheard", files(`${LIB}/libunheard.so`), "present"],
]);
