import { LIB } from "../machine/libraries/worlds.ts";
import { describeBuilds, EMPTY_SUBMODULE, ZLIB } from "./builds.ts";

const lists = (text) => ({ "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)\nproject(app C)\n${text}\n` });
const Z = "find_package(ZLIB REQUIRED)";
const when = (condition, before = "") => `${before}\nif(${condition})\n${Z}\nendif()`;
const UNKNOWN = "execute_process(COMMAND tool OUTPUT_VARIABLE ANSWER)";
const FATAL = 'message(FATAL_ERROR "no")';
const MODULES = "list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)";
const FIND_PSL = "find_path(PSL_INCLUDE libpsl.h)\nfind_library(PSL_LIB NAMES psl libpsl)\n";
const ENFORCED = `${FIND_PSL}find_package_handle_standard_args(Psl REQUIRED_VARS PSL_LIB PSL_INCLUDE)`;

describeBuilds("CMake's conditions", lists, [
  ["a required package", Z, "zlib"],
  ["a package that is installed", Z, "", { files: ZLIB }],
  ["an optional package", "find_package(ZLIB)", ""],
  ["an option that is on", when("WITH_Z", 'option(WITH_Z "" ON)'), "zlib"],
  ["an option that is off", when("WITH_Z", 'option(WITH_Z "")'), ""],
  [
    "an option that a build folder has switched off",
    when("WITH_Z", 'option(WITH_Z "" ON)'),
    "",
    { files: { "build/CMakeCache.txt": "WITH_Z:BOOL=OFF\n" } },
  ],
  [
    "a cached value that is set anew",
    when("WITH_Z", 'option(WITH_Z "" ON)\nset_property(CACHE WITH_Z PROPERTY VALUE OFF)'),
    "",
  ],
  ["a folder of vcpkg ports is no vcpkg", Z, "zlib", { files: { "vcpkg.json": "{}", "vcpkg/triplets/a.cmake": "" } }],
  [
    "a copy of vcpkg may bring it",
    Z,
    "?ZLIB",
    { files: { "vcpkg.json": "{}", "vcpkg/scripts/buildsystems/vcpkg.cmake": "" } },
  ],
  ["a dependent option", when("WITH_Z", 'cmake_dependent_option(WITH_Z "" ON "UNIX;NOT APPLE" OFF)'), "zlib"],
  ["a dependent option whose condition fails", when("WITH_Z", 'cmake_dependent_option(WITH_Z "" ON "WIN32" OFF)'), ""],
  ["another platform", when('WIN32 OR CMAKE_SYSTEM_NAME MATCHES "BSD$"'), ""],
  ["brackets and NOT", when("NOT (APPLE OR WIN32) AND CMAKE_SIZEOF_VOID_P EQUAL 8"), "zlib"],
  ["AND binds no tighter than OR", when("UNIX OR UNIX AND WIN32"), ""],
  ["a quoted word is no variable", when('"UNIX"'), ""],
  ["versions", when("CMAKE_VERSION VERSION_GREATER_EQUAL 3.9"), "zlib"],
  ["a part of the version", when("CMAKE_MAJOR_VERSION EQUAL 3 AND CMAKE_MINOR_VERSION GREATER 20"), "zlib"],
  ["another part of the version", when("CMAKE_MAJOR_VERSION EQUAL 2"), ""],
  ["a list", when("b IN_LIST ITEMS", "set(ITEMS a)\nlist(APPEND ITEMS b c)\nlist(REMOVE_ITEM ITEMS c)"), "zlib"],
  [
    "a string",
    when('NAME STREQUAL "A_B"', 'string(REGEX REPLACE "([a-z])-" "\\\\1_" NAME a-b)\nstring(TOUPPER ${NAME} NAME)'),
    "zlib",
  ],
  ["a variable of the environment", when("DEFINED ENV{WITH_Z}"), "zlib", { env: { WITH_Z: "1" } }],
  ["an unknown condition never blocks", when("ANSWER", UNKNOWN), "?ZLIB"],
  ["an unknown condition is not mentioned where the library is there", when("ANSWER", UNKNOWN), "", { files: ZLIB }],
  ["false and unknown is false", when("WIN32 AND ANSWER", UNKNOWN), ""],
  [
    "what both branches set is known",
    when("X", `${UNKNOWN}\nif(ANSWER)\nset(X ON)\nelse()\nset(X TRUE)\nendif()`),
    "zlib",
  ],
  ["what only one branch sets is unknown", when("X", `${UNKNOWN}\nif(ANSWER)\nset(X ON)\nendif()`), "?ZLIB"],
  ["a branch that ends in an error is not taken", `${UNKNOWN}\nif(ANSWER)\n${Z}\nelse()\n${FATAL}\nendif()`, "zlib"],
  ["a return", `return()\n${Z}`, ""],
  ["a return that may be taken", `${UNKNOWN}\nif(ANSWER)\nreturn()\nendif()\n${Z}`, "?ZLIB"],
  ["a command that we do not know may set its arguments", when("NOT RESULT", "some_check(RESULT)"), "?ZLIB"],
  [
    "a condition on the CMake that the plan will install",
    when("CMAKE_VERSION VERSION_GREATER 3.12"),
    "cmake, zlib",
    { tools: { cmake: null } },
  ],
  [
    "a flag's test in a variable of any name",
    `check_c_compiler_flag(-std=gnu99 std-gnu99)\nif(NOT \${std-gnu99})\n${FATAL}\nendif()`,
    "",
  ],
  [
    "a preset for Conan, which is not installed",
    Z,
    "zlib",
    { files: { "conanfile.py": "", "CMakePresets.json": '{"version": 3, "configurePresets": [{"name": "conan"}]}' } },
  ],
]);

describeBuilds("CMake's structure", lists, [
  ["a loop", "foreach(name ZLIB CURL)\nfind_package(${name} REQUIRED)\nendforeach()", "zlib, libcurl"],
  ["a break", "foreach(name IN ITEMS ZLIB CURL)\nfind_package(${name} REQUIRED)\nbreak()\nendforeach()", "zlib"],
  ["a counted loop", when("N EQUAL 3", 'set(N 0)\nwhile(N LESS 3)\nmath(EXPR N "${N} + 1")\nendwhile()'), "zlib"],
  [
    "a function",
    "function(need name)\nfind_package(${name} ${ARGN})\nendfunction()\nneed(ZLIB REQUIRED)\nneed(CURL)",
    "zlib",
  ],
  ["a function that is never called", `function(need)\n${Z}\nendfunction()`, ""],
  [
    "a function's variables are its own",
    when("A AND NOT B", "function(f)\nset(A ON PARENT_SCOPE)\nset(B ON)\nendfunction()\nf()"),
    "zlib",
  ],
  [
    "a macro's keywords",
    'macro(need)\ncmake_parse_arguments(ARG "" NAME "" ${ARGN})\nfind_package(${ARG_NAME} REQUIRED)\nendmacro()\nneed(NAME ZLIB)',
    "zlib",
  ],
  [
    "an include and a subdirectory",
    `${MODULES}\ninclude(Parts)`,
    "zlib",
    { files: { "cmake/Parts.cmake": "add_subdirectory(lib)", "lib/CMakeLists.txt": Z } },
  ],
  ["a folder that is never added", "", "", { files: { "test/CMakeLists.txt": Z } }],
  ["tests are on by default with CTest", when("BUILD_TESTING", "include(CTest)"), "zlib"],
  ["a loop without end", "while(TRUE)\nendwhile()", "!statements of the build files, ?statements of the build files"],
  [
    "a recursion that we cannot follow",
    `function(f)\n${UNKNOWN}\nif(ANSWER)\nf()\nf()\nendif()\nendfunction()\nf()\n${Z}`,
    "zlib",
  ],
  ["a pattern that could backtrack for ever", when(`"${"a".repeat(60)}!" MATCHES "^(a+)+$"`), "?ZLIB"],
  [
    "a Makefile beside it that only runs tasks",
    Z,
    "cmake, zlib",
    { tools: { cmake: null }, files: { Makefile: "lint:\n\tyapf\n", "a.c": "" } },
  ],
]);

describeBuilds("CMake's searches", lists, [
  ["pkg-config modules", "pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET glib-2.0>=2.56 zlib)", "glib, zlib"],
  ["a module that is too old", "pkg_check_modules(Z REQUIRED zlib>=1.3)", "zlib", { files: ZLIB }],
  ["any of several", "pkg_search_module(Z REQUIRED zlib-ng zlib)", "", { files: ZLIB }],
  ["a program", "find_program(GPERF gperf REQUIRED)", "gperf"],
  ["a program of the project's own", "find_program(GEN gen PATHS tools REQUIRED)", "", { files: { "tools/gen": "" } }],
  ["components", "find_package(Boost CONFIG 1.60 REQUIRED COMPONENTS filesystem)", "boost, boost-filesystem"],
  ["a probe and then an error", `find_library(PSL psl)\nif(NOT PSL)\n${FATAL}\nendif()`, "libpsl"],
  [
    "optional packages before an error are not blamed",
    `find_package(CURL)\nfind_package(ZLIB)\nfind_package(PNG)\nif(NOT ZLIB_FOUND)\n${FATAL}\nendif()`,
    "zlib",
  ],
  [
    "two packages that are both needed",
    `find_package(CURL)\nfind_package(ZLIB)\nif(NOT CURL_FOUND OR NOT ZLIB_FOUND)\n${FATAL}\nendif()`,
    "libcurl, zlib",
  ],
  [
    "a second package that is looked for after the first",
    `find_package(CURL)\nif(CURL_FOUND)\nfind_package(ZLIB)\nendif()\nif(NOT ZLIB_FOUND)\n${FATAL}\nendif()`,
    "libcurl, zlib",
  ],
  [
    "alternatives name the first",
    `find_package(OpenSSL)\nfind_package(GnuTLS)\nif(NOT OPENSSL_FOUND AND NOT GNUTLS_FOUND)\n${FATAL}\nendif()`,
    "openssl",
  ],
  [
    "the second alternative will do",
    `find_package(CURL)\nfind_package(ZLIB)\nif(NOT CURL_FOUND AND NOT ZLIB_FOUND)\n${FATAL}\nendif()`,
    "",
    { files: ZLIB },
  ],
  ["an error that nothing explains", FATAL, "!CMakeLists.txt:3, ?CMakeLists.txt:3"],
  ["a header check", `check_include_file(zlib.h HAVE_Z)\nif(NOT HAVE_Z)\n${FATAL}\nendif()`, "zlib"],
  ["a test program's header", `check_c_source_compiles("#include <zlib.h>" OK)\nif(NOT OK)\n${FATAL}\nendif()`, "zlib"],
  [
    "the project's Find module",
    `${MODULES}\nfind_package(Psl REQUIRED)`,
    "libpsl",
    { files: { "cmake/FindPsl.cmake": ENFORCED } },
  ],
  [
    "a Find module that does not enforce REQUIRED",
    `${MODULES}\nfind_package(Psl REQUIRED)`,
    "",
    { files: { "cmake/FindPsl.cmake": FIND_PSL } },
  ],
  [
    "a failed search that a target uses",
    "find_library(PSL psl)\nadd_executable(app a.c)\ntarget_link_libraries(app ${PSL})",
    "libpsl",
  ],
  [
    "a target of a package that was not found",
    "find_package(ZLIB)\nadd_executable(app a.c)\ntarget_link_libraries(app ZLIB::ZLIB)",
    "zlib",
  ],
  ["a command of a package that was not found", "find_package(BISON)\nbison_target(P p.y p.c)", "bison"],
  [
    "required by its properties",
    "find_package(ZLIB)\nset_package_properties(ZLIB PROPERTIES TYPE REQUIRED)\nfeature_summary(WHAT ALL FATAL_ON_MISSING_REQUIRED_PACKAGES)",
    "zlib",
  ],
  [
    "a part of X11",
    `find_package(X11 REQUIRED)\nif(NOT X11_Xrandr_INCLUDE_PATH)\n${FATAL}\nendif()`,
    "libxrandr",
    { files: { "/usr/include/X11/X.h": "", "/usr/include/X11/Xlib.h": "", [`${LIB}/libX11.so`]: "" } },
  ],
  [
    "a doubt about a library that is missing anyway",
    `${UNKNOWN}\nif(ANSWER)\nfind_library(PSL psl REQUIRED)\nendif()\nadd_executable(app a.c)`,
    "~libpsl",
    { files: { "a.c": "#include <libpsl.h>\n" } },
  ],
  ["a folder that is computed", `${UNKNOWN}\nfind_library(PSL psl HINTS \${ANSWER} REQUIRED)`, "?psl"],
  [
    "a toolchain file may bring it",
    Z,
    "?ZLIB",
    { env: { CMAKE_TOOLCHAIN_FILE: "/opt/t.cmake" }, files: { "/opt/t.cmake": "" } },
  ],
  [
    "a download in a package's place",
    "find_package(ZLIB)\nif(NOT ZLIB_FOUND)\nFetchContent_Declare(zlib URL z.tgz)\nFetchContent_MakeAvailable(zlib)\nendif()",
    "?the download zlib",
  ],
  ["a download that is only declared", "FetchContent_Declare(zlib URL z.tgz)", ""],
  [
    "a file that is downloaded",
    "file(DOWNLOAD https://example.com/get/data.zip?at=a/b data.zip)",
    "?the download data.zip",
  ],
  [
    "a download that may not be made",
    `${UNKNOWN}\nif(ANSWER)\nfile(DOWNLOAD https://example.com/a.zip a.zip)\nendif()`,
    "",
  ],
  [
    "a submodule in a package's place",
    "find_package(ZLIB)\nif(NOT ZLIB_FOUND)\nadd_subdirectory(deps/z)\nendif()",
    "submodules",
    { files: EMPTY_SUBMODULE },
  ],
  [
    "the library in the submodule's place",
    "find_package(ZLIB)\nif(NOT ZLIB_FOUND)\nadd_subdirectory(deps/z)\nendif()",
    "",
    { files: { ...EMPTY_SUBMODULE, ...ZLIB } },
  ],
  [
    "a program among names with a folder",
    `find_program(LEX NAMES flex sys-devel/flex)\nif(NOT LEX)\n${FATAL}\nendif()`,
    "flex",
  ],
  [
    "of a program's names, one whose package is known",
    `find_program(MAN NAMES docbook2X2man docbook2x-man REQUIRED)`,
    "docbook2x-man",
  ],
  [
    "an optional component that is linked all the same",
    "find_package(Boost REQUIRED OPTIONAL_COMPONENTS regex)\nadd_executable(a a.c)\ntarget_link_libraries(a Boost::regex Boost::dynamic_linking)",
    "boost, boost-regex",
  ],
  [
    "an empty entry added to PKG_CONFIG_PATH",
    'set(ENV{PKG_CONFIG_PATH} "${MINE}:$ENV{PKG_CONFIG_PATH}")\npkg_check_modules(Z REQUIRED zlib)',
    "zlib",
  ],
  [
    "a prefix that starts with that of a package which is found",
    `pkg_check_modules(PC zlib)\npkg_check_modules(PC_PSL libpsl)\nfind_path(PSL libpsl.h HINTS \${PC_PSL_INCLUDE_DIRS} REQUIRED)`,
    "libpsl",
    { files: ZLIB },
  ],
  ["the empty build folder among the prefixes", `list(APPEND CMAKE_PREFIX_PATH \${CMAKE_BINARY_DIR})\n${Z}`, "zlib"],
]);

describeBuilds("what a CMake project compiles", lists, [
  [
    "a header that nothing looks for",
    "add_executable(app a.c)",
    "~zlib",
    { files: { "a.c": '#include "a.h"', "a.h": "#ifndef A_H\n#define A_H\n#include <zlib.h>\n#endif\n" } },
  ],
  [
    "a header behind a condition",
    "add_executable(app a.c)",
    "",
    { files: { "a.c": "#ifdef HAVE_Z\n#include <zlib.h>\n#endif\n" } },
  ],
  [
    "a copy in the project",
    "add_executable(app a.c)",
    "",
    { files: { "a.c": "#include <zlib.h>\n", "deps/zlib/zlib.h": "" } },
  ],
  [
    "a target that is not built",
    "add_executable(app EXCLUDE_FROM_ALL a.c)",
    "",
    { files: { "a.c": "#include <zlib.h>\n" } },
  ],
  ["a library by its name", "add_executable(app a.c)\ntarget_link_libraries(app PRIVATE m png)", "~libpng"],
  [
    "a target with a library's name",
    "add_executable(app a.c)\ntarget_link_libraries(app png)\nadd_library(png b.c)",
    "",
  ],
]);

const FIND_ZLIB = `find_library(Z_LIB z)\nfile(READ /usr/include/zlib.h Z_VERSION)
find_package_handle_standard_args(ZLIB REQUIRED_VARS Z_LIB VERSION_VAR Z_VERSION)`;
const byOwnModule = (request) => `${MODULES}\nfind_package(ZLIB ${request})`;
const OWN_MODULE = { "cmake/FindZLIB.cmake": FIND_ZLIB };

describeBuilds("a version that the project's own Find module checks", lists, [
  ["new enough", byOwnModule("1.2 REQUIRED"), "", { files: { ...ZLIB, ...OWN_MODULE } }],
  ["too old", byOwnModule("1.3 REQUIRED"), "~zlib", { files: { ...ZLIB, ...OWN_MODULE } }],
  ["too old, and not required", byOwnModule("1.3"), "", { files: { ...ZLIB, ...OWN_MODULE } }],
  ["absent", byOwnModule("1.3 REQUIRED"), "zlib", { files: OWN_MODULE }],
]);

describeBuilds("a search whose outcome cannot be told", lists, [
  [
    "in an unknown folder, before an error",
    `${UNKNOWN}\nfind_library(Z z HINTS \${ANSWER})\nif(NOT Z)\n${FATAL}\nendif()`,
    "?z",
  ],
  [
    "under an unknown condition, before an error",
    `${UNKNOWN}\nif(ANSWER)\nfind_library(Z z)\nendif()\nif(NOT ANSWER AND NOT Z)\n${FATAL}\nendif()`,
    "?z",
  ],
  ["with no error after it", `${UNKNOWN}\nfind_library(Z z HINTS \${ANSWER})`, ""],
]);

const ECM = { "/usr/share/ECM/cmake/ECMConfig.cmake": "" };
const I18N = "find_package(KF${QT_MAJOR_VERSION} REQUIRED COMPONENTS I18n)";
const kde = (text) => lists(`${text}\nset(CMAKE_MODULE_PATH \${ECM_MODULE_PATH})\ninclude(KDEInstallDirs)\n${I18N}`);

describeBuilds("KDE's extra CMake modules", (text) => ({ ...kde(text), ...ECM }), [
  ["the frameworks of release 5", "find_package(ECM 5.90 REQUIRED NO_MODULE)", "KF5I18n"],
  ["those of release 6", "find_package(ECM 6.0 REQUIRED NO_MODULE)", "KF6I18n"],
  [
    "a default that the project sets later",
    "find_package(ECM 5.90 REQUIRED NO_MODULE)\nif(NOT QT_MAJOR_VERSION)\nset(QT_MAJOR_VERSION 6)\nendif()",
    "KF6I18n",
  ],
  ["the project's own choice", "set(QT_MAJOR_VERSION 6)\nfind_package(ECM 5.90 REQUIRED NO_MODULE)", "KF6I18n"],
  [
    "a framework that is installed",
    "find_package(ECM 6.0 REQUIRED NO_MODULE)",
    "",
    { files: { [`${LIB}/cmake/KF6I18n/KF6I18nConfig.cmake`]: "" } },
  ],
  [
    "a component of XCB",
    "find_package(ECM 6.0 REQUIRED NO_MODULE)\nfind_package(XCB REQUIRED COMPONENTS XCB KEYSYMS)",
    "KF6I18n, libxcb, xcb-keysyms",
  ],
]);

const FIND_PARTS = `set(Parts_A_lib z)
set(Parts_B_lib png)
ecm_find_package_parse_components(Parts RESULT_VAR wanted KNOWN_COMPONENTS A B)
ecm_find_package_handle_library_components(Parts COMPONENTS \${wanted})
find_package_handle_standard_args(Parts REQUIRED_VARS Parts_LIBRARIES HANDLE_COMPONENTS)`;
const withParts = (text) => ({ ...lists(`${MODULES}\n${text}`), "cmake/FindParts.cmake": FIND_PARTS });

describeBuilds("a Find module that uses ECM's helpers", withParts, [
  ["each component that is asked for", "find_package(Parts REQUIRED COMPONENTS A B)", "libpng, zlib"],
  ["one that is installed", "find_package(Parts REQUIRED COMPONENTS A)", "", { files: ZLIB }],
  ["an optional package", "find_package(Parts COMPONENTS A)", ""],
]);

describeBuilds("the headers of KDE's frameworks", (text) => ({ ...lists(text), "a.cpp": "#include <KIO/Job>\n" }), [
  [
    "come with those of the release that is asked for",
    "find_package(KF6 REQUIRED COMPONENTS Parts)\nadd_executable(a a.cpp)",
    "KF6Parts",
  ],
  ["are named where the build asks for none", "add_executable(a a.cpp)", "~KF5KIO"],
]);

const hashed = (program) => `add_custom_command(OUTPUT words.h COMMAND ${program} words.txt DEPENDS words.txt)`;
const APP = "add_executable(app ${CMAKE_CURRENT_BINARY_DIR}/words.h)";

describeBuilds("CMake's custom commands", lists, [
  ["a program that makes a target's source", `${hashed("gperf")}\n${APP}`, "~gperf"],
  ["that program, installed", `${hashed("gperf")}\n${APP}`, "", { tools: { gperf: "" } }],
  ["one that was searched for", `find_program(HASH gperf)\n${hashed("${HASH}")}\n${APP}`, "~gperf"],
  ["one from a Find module", `find_package(BISON)\n${hashed("${BISON_EXECUTABLE}")}\n${APP}`, "~bison"],
  [
    "one that is only used if it was found",
    `find_program(HASH gperf)\nif(HASH)\n${hashed("${HASH}")}\nendif()\n${APP}`,
    "",
  ],
  ["an output that nothing uses", hashed("gperf"), ""],
  ["a target outside the default build", `${hashed("gperf")}\nadd_custom_target(docs DEPENDS words.h)`, ""],
  ["a target inside it", `${hashed("gperf")}\nadd_custom_target(docs ALL DEPENDS words.h)`, "~gperf"],
  ["a command without its keyword", "add_custom_target(docs ALL gperf words.txt)", "~gperf"],
  [
    "a target that is taken out again",
    "add_custom_target(docs ALL gperf)\nset_target_properties(docs PROPERTIES EXCLUDE_FROM_ALL ON)",
    "",
  ],
  [
    "a folder outside the default build",
    "add_subdirectory(doc EXCLUDE_FROM_ALL)",
    "",
    { files: { "doc/CMakeLists.txt": "add_custom_target(docs ALL gperf)" } },
  ],
  [
    "an output that is among the sources",
    `${hashed("gperf")}\nadd_executable(app words.h)`,
    "",
    { files: { "words.h": "" } },
  ],
  [
    "another folder's output of that name",
    `add_subdirectory(doc)\n${APP}`,
    "",
    { files: { "doc/CMakeLists.txt": hashed("gperf") } },
  ],
  ["a step after a build", "add_executable(app)\nadd_custom_command(TARGET app POST_BUILD COMMAND gperf)", "~gperf"],
  ["a program that the project builds", `${hashed("gperf")}\n${APP}\nadd_executable(gperf)`, ""],
  ["a command that may fail", `${hashed("gperf a || true")}\n${APP}`, ""],
]);

const CONAN = "if(COMMAND conan_basic_setup)\nconan_basic_setup()\nendif()";

describeBuilds("a test for Conan's commands", lists, [
  ["where Conan has not run", `include(\${CMAKE_BINARY_DIR}/conanbuildinfo.cmake OPTIONAL)\n${CONAN}\n${Z}`, "zlib"],
  ["where its file is required", `include(\${CMAKE_BINARY_DIR}/conanbuildinfo.cmake)\n${CONAN}\n${Z}`, "?ZLIB"],
]);

const LINKS_Z = "add_executable(app)\ntarget_link_libraries(app ${ZLIB_LIBRARIES})";

describeBuilds("the variables of an optional package", (text) => lists(`find_package(ZLIB)\n${text}`), [
  ["used all the same", LINKS_Z, "zlib"],
  ["with the library installed", LINKS_Z, "", { files: ZLIB }],
  ["used only if it was found", `if(ZLIB_FOUND)\n${LINKS_Z}\nendif()`, ""],
  ["set by the project", `if(NOT ZLIB_FOUND)\nset(ZLIB_LIBRARIES own CACHE STRING "")\nendif()\n${LINKS_Z}`, ""],
  [
    "one that the module leaves empty",
    "add_executable(app)\ntarget_include_directories(app PRIVATE ${ZLIB_INCLUDE_DIRS})",
    "",
  ],
  ["where a download may set them", `FetchContent_MakeAvailable(z)\n${LINKS_Z}`, "?the download z"],
]);
