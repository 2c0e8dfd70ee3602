import assert from "node:assert/strict";
import { reportFinding } from "../../src/fixes/findings.ts";
import { planFor } from "../../src/fixes/plan.ts";
import { judgeNeeds } from "../../src/needs/judge.ts";
import { parseAlternatives } from "../../src/report/subject.ts";
import { aptList, LISTS } from "../fixes/machines.ts";
import { LIB, MAC, machineWith, pc, subjectOf } from "../machine/libraries/worlds.ts";
import { describeRules } from "../support/scenarios.ts";

/** These scenarios state their `needs` themselves, so that they hold for every reader. `plan` is its commands. */
async function check({ needs, details, raises = [], mentions = [], plan, unchecked = [], ...world }) {
  const { machine } = machineWith(world);
  const placed = needs.map((need, at) => ({
    anyOf: typeof need === "string" ? parseAlternatives(need) : [need],
    ...details,
    source: { source: "file", path: "build", line: at + 1 },
    ecosystem: "native",
    folder: machine.folder,
  }));
  const judgement = await judgeNeeds(placed, machine);
  const raised = judgement.findings.filter(({ state }) => state !== "PASS");
  const text = JSON.stringify(raised.map((found) => reportFinding(found, machine, raised)));
  assert.deepEqual(
    raised.map(({ state, rule_id, component }) => `${state} ${rule_id} ${component}`),
    raises,
    text,
  );
  for (const fact of mentions) assert.ok(text.includes(fact), `no "${fact}" in ${text}`);
  if (plan)
    assert.deepEqual(
      planFor(raised, machine).flatMap(({ command }) => command?.replace(/^.*apt-get install(?: -y)?/, "apt") ?? []),
      plan,
    );
  assert.deepEqual(
    judgement.unchecked.map(({ what }) => what),
    unchecked,
  );
}

const apt = (names) => [`apt ${names}`];
const EVENT = { [`${LIB}/pkgconfig/libevent.pc`]: pc("2.1.12"), "/usr/include/event.h": "" };
const offering = (versions) => ({ [`${LISTS}/mirror_main_binary-amd64_Packages`]: aptList(versions) });

describeRules(
  "system",
  [
    { name: "all is installed", needs: ["pkg-config:libevent>=2", "header:event.h", "link:m"], files: EVENT },
    {
      name: "a library that the build would download",
      needs: ["pkg-config:libevent"],
      details: { ifAbsent: "INFO", rule: "system/library-downloaded" },
      tools: { "pkg-config": "1.8.1" },
      raises: ["INFO system/library-downloaded libevent"],
    },
    {
      name: "a library that a later step will load",
      needs: ["soname:libgbm.so.1"],
      details: { ifAbsent: "INFO", rule: "system/library-needed-later" },
      raises: ["INFO system/library-needed-later gbm"],
      plan: apt("libgbm1"),
    },
    { name: "the second alternative is installed", needs: ["openssl|libevent"], files: EVENT },
    {
      name: "three lookups of one library",
      needs: ["pkg-config:libevent_core", "header:event2/event.h", "link:event"],
      raises: ["BLOCKED system/library-missing libevent"],
      mentions: ["libevent_core", '"line":3'],
      plan: apt("libevent-dev"),
    },
    {
      name: "a library that the table lacks",
      needs: ["link:unheard"],
      raises: ["BLOCKED system/library-missing libunheard"],
      mentions: ["search"],
      plan: [],
    },
    {
      name: "the runtime alone",
      needs: ["cmake:SQLite3"],
      files: { [`${LIB}/libsqlite3.so.0`]: "" },
      raises: ["BLOCKED system/headers-missing sqlite3"],
      mentions: ["libsqlite3.so.0", "SQLite3"],
      plan: apt("libsqlite3-dev"),
    },
    {
      name: "the system's copy is too old",
      needs: ["pkg-config:libevent>=2.2"],
      files: EVENT,
      raises: ["BLOCKED system/library-version libevent"],
      mentions: ["2.1.12", ">=2.2", "from its source"],
      plan: [],
    },
    {
      name: "the distribution's copy would be too old",
      needs: ["pkg-config:wayland-server>=1.23"],
      files: offering({ "libwayland-dev": "1.21.0-1" }),
      raises: ["BLOCKED system/library-missing wayland"],
      mentions: ["Debian 12 has 1.21.0"],
      plan: [],
    },
    {
      name: "the distribution's version is known without the package lists too",
      needs: ["pkg-config:wayland-server>=1.23"],
      raises: ["BLOCKED system/library-missing wayland"],
      mentions: ["Debian 12 has 1.21.0"],
      plan: [],
    },
    {
      name: "a module that is numbered unlike its package",
      needs: ["pkg-config:libavformat>=57.33"],
      files: offering({ "libavformat-dev": "7:5.1.6-0" }),
      raises: ["BLOCKED system/library-missing libavformat"],
      plan: apt("libavformat-dev"),
    },
    {
      name: "a package that a later release renamed",
      needs: ["soname:libasound.so.2"],
      files: { "/etc/os-release": "ID=ubuntu\nVERSION_CODENAME=noble\n", ...offering({ libasound2t64: "1.2.11" }) },
      raises: ["BLOCKED system/library-missing alsa"],
      plan: apt("libasound2t64"),
    },
    {
      name: "two sonames of one library in two packages",
      needs: ["soname:libpango-1.0.so.0", "soname:libpangoft2-1.0.so.0"],
      raises: ["BLOCKED system/library-missing pango", "BLOCKED system/library-missing libpangoft2-1.0"],
      plan: apt("libpango-1.0-0 libpangoft2-1.0-0"),
    },
    {
      name: "a soname of another release",
      needs: ["soname:libcrypto.so.1.1"],
      files: { [`${LIB}/libcrypto.so.3`]: "" },
      raises: ["BLOCKED system/library-missing openssl"],
      mentions: ["as libcrypto.so.3 and not as libcrypto.so.1.1"],
      plan: [],
    },
    {
      name: "what an installed module requires",
      needs: ["pkg-config:own"],
      files: { "/usr/local/lib/pkgconfig/own.pc": pc("1", "Requires.private: zlib, liblzma") },
      raises: ["BLOCKED system/library-missing zlib", "BLOCKED system/library-missing liblzma"],
      mentions: ["which own requires"],
      plan: apt("liblzma-dev zlib1g-dev"),
    },
    {
      name: "two keg-only formulae share one variable",
      base: MAC,
      needs: ["pkg-config:libpq", "pkg-config:libarchive"],
      env: { PKG_CONFIG_PATH: "/x" },
      files: {
        "/opt/homebrew/opt/libpq/lib/pkgconfig/libpq.pc": pc("17"),
        "/opt/homebrew/opt/libarchive/lib/pkgconfig/libarchive.pc": pc("3"),
      },
      raises: ["BLOCKED system/library-off-path libpq", "BLOCKED system/library-off-path libarchive"],
      plan: [
        "export PKG_CONFIG_PATH=/opt/homebrew/opt/libpq/lib/pkgconfig:/opt/homebrew/opt/libarchive/lib/pkgconfig:/x",
      ],
    },
    {
      name: "a header and a link library off the path",
      needs: ["header:event2/event.h", "link:event"],
      files: { "/opt/ev/include/event2/event.h": "", "/opt/ev/lib/libevent.so": "" },
      raises: ["BLOCKED system/library-off-path libevent"],
      plan: ["export CPATH=/opt/ev/include && export LIBRARY_PATH=/opt/ev/lib"],
    },
    {
      name: "a newer copy off the path",
      needs: ["pkg-config:libevent>=2.2"],
      files: { ...EVENT, "/opt/ev/lib/pkgconfig/libevent.pc": pc("2.2.1") },
      raises: ["BLOCKED system/library-off-path libevent"],
      plan: ["export PKG_CONFIG_PATH=/opt/ev/lib/pkgconfig"],
    },
    {
      name: "conda's own copy is not offered",
      needs: ["header:zlib.h"],
      files: { "/opt/conda/include/zlib.h": "", "/opt/conda/conda-meta/": "" },
      raises: ["BLOCKED system/library-missing zlib"],
    },
    {
      name: "an installed library without the header",
      needs: ["header:event2/watch.h"],
      files: EVENT,
      raises: ["BLOCKED system/library-incomplete libevent"],
      mentions: ["event2/watch.h"],
      plan: [],
    },
    {
      name: "a header in the library's own folder",
      needs: ["header:gtk/gtk.h"],
      files: { [`${LIB}/pkgconfig/gtk+-3.0.pc`]: pc("3.24"), "/usr/include/gtk-3.0/gtk/gtk.h": "" },
      unchecked: ["gtk3"],
    },
    {
      name: "an installed library without a CMake package",
      needs: ["cmake:Libevent"],
      files: EVENT,
      unchecked: ["libevent"],
    },
    {
      name: "a package and its components at once",
      needs: [
        subjectOf("cmake:Boost", { components: ["regex"] }),
        subjectOf("cmake:Qt6", { components: ["Widgets", "Svg"] }),
      ],
      raises: ["boost", "boost-regex", "qt6", "qt6-svg"].map((name) => `BLOCKED system/library-missing ${name}`),
      plan: apt("libboost-dev libboost-regex-dev qt6-base-dev qt6-svg-dev"),
    },
    {
      name: "a Find module for a program",
      needs: ["cmake:BISON"],
      raises: ["BLOCKED tool/missing bison"],
      plan: apt("bison"),
    },
    {
      name: "a Find module's program is too old",
      needs: ["cmake:BISON>=3.0"],
      tools: { bison: "bison (GNU Bison) 2.3" },
      raises: ["BLOCKED tool/version-mismatch bison"],
    },
    {
      name: "a module without pkg-config",
      needs: ["pkg-config:libevent"],
      tools: { "pkg-config": null },
      files: EVENT,
      raises: ["BLOCKED tool/missing pkg-config"],
    },
    {
      name: "another way than pkg-config",
      needs: ["pkg-config:libevent|header:event.h"],
      tools: { "pkg-config": null },
      files: EVENT,
    },
    {
      name: "macros of a tool and of a package",
      needs: ["m4:LT_INIT", "tool:libtool", "m4:AX_PTHREAD"],
      raises: ["BLOCKED tool/missing libtool", "BLOCKED system/library-missing autoconf-archive"],
      plan: apt("autoconf-archive libtool"),
    },
    { name: "MSVC may have it", base: { os: "win32" }, needs: ["header:zlib.h"], unchecked: ["zlib"] },
    {
      name: "an MCP client hides the variables",
      environment: "mcp-client",
      needs: ["pkg-config:zlib"],
      raises: ["UNKNOWN system/library-missing zlib"],
      mentions: ["PKG_CONFIG_PATH", "zlib1g-dev"],
      unchecked: ["zlib"],
    },
    {
      name: "a part of an SDK",
      needs: [{ kind: "path", path: "/sdk/platforms/android-34", name: "android-34" }],
      raises: ["BLOCKED system/path-missing android-34"],
    },
  ],
  check,
);
