import assert from "node:assert/strict";
import { it } from "node:test";
import { overlay } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";
import { BUILD_MACHINE, describeBuilds, ZLIB } from "./builds.ts";

const build = (text) => ({ "meson.build": `project('app', 'c')\ncc = meson.get_compiler('c')\n${text}\n` });
const options = (text) => ({ files: { "meson_options.txt": text } });
const Z = "dependency('zlib')";
const when = (condition, before = "") => `${before}\nif ${condition}\n${Z}\nendif`;
const BY_FEATURE = "dependency('zlib', required: get_option('z'))";
const WRAP = { "subprojects/zlib-ng.wrap": "[wrap-file]\n[provide]\ndependency_names = zlib\n" };
const EMPTY_SUBPROJECT = {
  ".git/": "",
  ".gitmodules": '[submodule "z"]\npath = subprojects/zlib\nurl = ../z\n',
  "subprojects/zlib/": "",
};

describeBuilds("Meson", build, [
  ["a dependency", Z, "zlib"],
  ["a dependency that is installed", Z, "", { files: ZLIB }],
  ["a dependency that is too old", "dependency('zlib',\n  version : ['>= 1.3'], # new\n)", "zlib", { files: ZLIB }],
  ["an optional dependency", "dependency('libpng', required: false)", ""],
  ["dependencies that Meson knows by itself", "dependency('threads')\ndependency('', required: false)", ""],
  ["any of several names", "dependency('zlib-ng', 'zlib')", "", { files: ZLIB }],
  ["Qt's modules", "dependency('qt6', modules: ['Core', 'Svg'])", "qt6, qt6-svg"],
  ["a feature that is enabled", BY_FEATURE, "zlib", options("option('z', type: 'feature', value: 'enabled')")],
  ["a feature that is auto", BY_FEATURE, "", options("option('z', type: 'feature')")],
  [
    "a feature that a build folder has enabled",
    BY_FEATURE,
    "zlib",
    {
      files: {
        ...options("option('z', type: 'feature')").files,
        "build/meson-private/cmd_line.txt": "[options]\nz = enabled\n",
      },
    },
  ],
  ["a boolean is true by default", when("get_option('z')"), "zlib", options("option('z', type: 'boolean')")],
  [
    "a combo takes its first choice",
    when("get_option('z') == 'b'"),
    "",
    options("option('z', type: 'combo', choices: ['a', 'b'])"),
  ],
  ["another platform", when("host_machine.system() in ['windows', 'darwin']"), ""],
  ["an unknown condition never blocks", when("cc.has_argument('-Wall')"), "?zlib"],
  [
    "a loop over a dictionary",
    "foreach name, on : {'zlib': true, 'libpng': false}\nif not on\ncontinue\nendif\ndependency(name)\nendforeach",
    "zlib",
  ],
  [
    "computed names",
    "foreach one : 'util icccm'.split()\ndependency('xcb-@0@'.format(one))\ndependency(f'xcb-@one@')\nendforeach",
    "xcb-util, xcb-icccm",
  ],
  [
    "a subdirectory",
    "subdir('a')",
    "zlib",
    { files: { "a/meson.build": `${Z}\nsubdir_done()\ndependency('libpng')` } },
  ],
  ["a probe and then an error", "z = dependency('libpng', required: false)\nassert(z.found(), 'no')", "libpng"],
  [
    "a library in a module's place",
    "z = dependency('libpng', required: false)\nif not z.found()\ncc.find_library('png')\nendif",
    "libpng",
  ],
  ["a header", "if not cc.has_header('zlib.h')\nerror('no')\nendif", "zlib"],
  [
    "a program",
    "find_program('scdoc')\nfind_program('gen.py')\nfind_program('python3')",
    "scdoc",
    { files: { "gen.py": "" } },
  ],
  [
    "an optional program that a command uses",
    "p = find_program('gperf', required: false)\ncustom_target('a', command: [p])",
    "gperf",
  ],
  ["a disabler", "p = find_program('gperf', required: false, disabler: true)\ncustom_target('a', command: [p])", ""],
  ["a module's program", "import('gnome').compile_resources('a', 'a.xml')", "glib-compile-resources"],
  ["a wrap", Z, "", { files: WRAP }],
  [
    "a wrap for a library that has no package",
    "dependency('widgetry')",
    "?the subproject widgetry",
    { files: { "subprojects/widgetry.wrap": "[wrap-git]\n" } },
  ],
  ["a subproject in an empty submodule", "subproject('zlib')", "submodules", { files: EMPTY_SUBPROJECT }],
  ["a fallback in an empty submodule", Z, "submodules", { files: EMPTY_SUBPROJECT }],
  [
    "an empty submodule that the build does not need only warns",
    Z,
    "~submodules",
    { files: { ...EMPTY_SUBPROJECT, ...ZLIB } },
  ],
  ["a fallback that is not there", "dependency('zlib', fallback: ['z', 'z_dep'])", "zlib"],
  [
    "a subproject's own needs",
    Z,
    "libpng",
    { files: { "subprojects/zlib/meson.build": "project('z', 'c')\ndependency('libpng')" } },
  ],
  [
    "a header that nothing looks for",
    "executable('a', files('a.c'))",
    "~zlib",
    { files: { "a.c": "#include <zlib.h>\n" } },
  ],
  ["a file that does not parse", "dependency('zlib'", "!meson.build"],
]);

it("plans a library that Meson would download, and is ready without it", async () => {
  const { verdict, plan } = await resultOf(overlay(BUILD_MACHINE, { files: { ...build(Z), ...WRAP } }), "check");
  assert.equal(verdict, "READY");
  assert.match(plan.at(-1).command, /install -y zlib1g-dev$/);
});

const withHeaders = (more = "") => `cc.find_library('z', has_headers: ['zlib.h', 'extra.h']${more})`;

describeBuilds("a Meson search for a library with its headers", build, [
  ["its headers come with it", withHeaders(), "zlib"],
  ["a header that it lacks", withHeaders(), "extra.h", { files: ZLIB }],
  ["all of them there", withHeaders(), "", { files: { ...ZLIB, "/usr/include/extra.h": "" } }],
  [
    "a folder of its own for the headers",
    withHeaders(", header_include_directories: include_directories('/usr/include/z')"),
    "",
    { files: { ...ZLIB, "/usr/include/z/extra.h": "" } },
  ],
  ["a search that is not required", withHeaders(", required: false"), "", { files: ZLIB }],
]);

const FEATURE_OF_ZLIB = "if dependency('zlib', required: false).found()\ndependency('json-c')\nendif";
const FEDORA = { tools: { dnf: "" }, files: { "/etc/os-release": "ID=fedora\nVERSION_ID=40\n" } };

describeBuilds("a library that comes along with another", build, [
  ["switches on a feature that wants more", `${FEATURE_OF_ZLIB}\ndependency('libpng')`, "json-c, libpng"],
  ["through a third", `${FEATURE_OF_ZLIB}\ndependency('fontconfig')`, "fontconfig, json-c"],
  ["not with one that does not bring it", `${FEATURE_OF_ZLIB}\ndependency('expat')`, "expat"],
  ["where it is itself needed further on", `${FEATURE_OF_ZLIB}\n${Z}`, "json-c, zlib", FEDORA],
  ["not on another distribution", `${FEATURE_OF_ZLIB}\ndependency('libpng')`, "libpng", FEDORA],
  [
    "does not clear the one that brings it",
    "if not dependency('zlib', required: false).found()\ndependency('libpng')\nendif",
    "libpng",
  ],
]);
