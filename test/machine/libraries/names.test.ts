import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import {
  debianPackagesFor,
  libraryForWord,
  libraryNameOf,
  libraryOf,
  packageFor,
} from "../../../src/machine/libraries/names.ts";
import { libraryNames, rowNamed } from "../../../src/machine/libraries/table.ts";
import { parseAlternatives } from "../../../src/report/subject.ts";
import { subjectOf } from "./worlds.ts";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const onDebian = (text, release) => debianPackagesFor(subjectOf(text), release).join() || undefined;
const packages = (text, ...managers) =>
  managers.map((manager) => (manager === "apt" ? onDebian(text, "bookworm") : packageFor(subjectOf(text), manager)));

it("gives all lookups of a library one name", () => {
  const lookups = {
    libevent: ["pkg-config:libevent_core", "header:event2/thread.h", "header:event.h", "link:event", "cmake:Libevent"],
    ncurses: ["cmake:Curses", "link:tinfo", "header:ncursesw/curses.h", "curses", "soname:libncursesw.so.6"],
    "xcb-util": ["header:xcb/xcb_aux.h", "pkg-config:xcb-aux"],
    gtk3: ["header:gtk/gtk.h", "m4:AM_PATH_GTK_3_0"],
    libxml2: ["cmake:LibXml2", "header:libxml/parser.h"],
    "boost-filesystem": ["cmake:boost_filesystem", "link:boost_filesystem"],
    "autoconf-archive": ["m4:AX_PTHREAD"],
  };
  for (const [name, texts] of Object.entries(lookups))
    for (const text of texts) assert.equal(libraryNameOf(subjectOf(text)), name, text);
  assert.equal(libraryNameOf(subjectOf("header:json.h", { folders: ["json-c"] })), "json-c");
});

it("names no library for the compiler's files, or for names that any project may have", () => {
  for (const text of [
    "link:m",
    "link:pthread",
    "header:stdio.h",
    "header:vector",
    "header:config.h",
    "header:src/a.h",
    "constructor",
    "__proto__",
  ])
    assert.equal(libraryNameOf(subjectOf(text)), undefined, text);
});

it("finds a library by a loose word", () => {
  const words = {
    LibEvent: "libevent",
    curses: "ncurses",
    "libssl-dev": "openssl",
    OpenSSL: "openssl",
    psl: "libpsl",
    "zlib.h": "zlib",
    cJSON: "cjson",
  };
  for (const [word, name] of Object.entries(words)) assert.equal(libraryForWord(word)?.name, name, word);
});

it("names the package under each manager", () => {
  assert.deepEqual(packages("header:lzma.h", "apt", "dnf", "apk", "pacman", "brew"), [
    "liblzma-dev",
    "xz-devel",
    "xz-dev",
    "xz",
    "xz",
  ]);
  assert.deepEqual(packages("pkg-config:xcb-xrm", "apt", "dnf", "apk", "brew"), [
    "libxcb-xrm-dev",
    "pkgconfig(xcb-xrm)",
    "pc:xcb-xrm",
    undefined,
  ]);
  assert.deepEqual(packages("soname:libGL.so.1", "apt", "apk"), ["libgl1", "so:libGL.so.1"]);
  assert.deepEqual(packages("cmake:Qt6LinguistTools", "apt"), ["qt6-tools-dev,qt6-l10n-tools"]);
  assert.deepEqual(packages("link:curl", "apt"), ["libcurl4-openssl-dev"]);
});

it("takes no package's name from the subject", () => {
  for (const text of ["pkg-config:unheard", "soname:libssl.so.1.1", "cmake:BISON"])
    assert.deepEqual(packages(text, "apt", "dnf", "apk"), [undefined, undefined, undefined], text);
});

it("names the package of each Debian release", () => {
  const lookups = {
    "header:zlib.h": ["zlib1g-dev", "zlib1g-dev"],
    "cmake:SDL2": ["libsdl2-dev", "libsdl2-dev"],
    "cmake:Taglib": ["libtag1-dev", "libtag1-dev"],
    "soname:libQt6OpenGL.so.6": ["libqt6opengl6", "libqt6opengl6"],
    "pkg-config:libpcre": ["libpcre3-dev", undefined],
    "header:SDL3/SDL.h": [undefined, "libsdl3-dev"],
    "pkg-config:libyang": ["libyang2-dev", "libyang-dev"],
    "pkg-config:systemd": ["systemd", "systemd-dev"],
    "pkg-config:mbedtls": [undefined, "libmbedtls-dev"],
    "link:mbedtls": ["libmbedtls-dev", "libmbedtls-dev"],
    "soname:libasound.so.2": ["libasound2", "libasound2t64"],
    "soname:libicuuc.so.72": ["libicu72", undefined],
  };
  for (const [text, names] of Object.entries(lookups))
    assert.deepEqual([onDebian(text, "bookworm"), onDebian(text, "trixie")], names, text);
});

it("has a generated table that is in step with names.json, and wide enough", () => {
  const generated = read("rules/system/libraries.json");
  for (const [name, { packages }] of Object.entries(read("rules/system/names.json")))
    assert.equal(generated[name]?.apt, packages.apt, name);
  assert.ok(libraryNames().length >= 1500);
  const rows = Object.keys(read("rules/system/names.json")).map(rowNamed);
  assert.ok(
    rows.filter(({ packages }) => ["dnf", "apk", "pacman", "brew"].every((key) => packages[key])).length >= 200,
  );
});

it("knows each library that a Find module or a language's package names", () => {
  const ofModules = Object.values(read("rules/system/cmake-modules.json").modules).flatMap(
    ({ needs = [], components = {} }) => [...needs, ...Object.values(components).flat()],
  );
  const ofPackages = readdirSync("rules/packages")
    .flatMap((file) => Object.values(read(`rules/packages/${file}`)).flat())
    .flatMap(({ needs = [], loads = [] }) => [...needs, ...loads]);
  const subjects = [...ofModules, ...ofPackages].flatMap(parseAlternatives).filter(({ by }) => by === "name");
  assert.deepEqual([...new Set(subjects.filter((subject) => !libraryOf(subject)).map(({ name }) => name))], []);
});
