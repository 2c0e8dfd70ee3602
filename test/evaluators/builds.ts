import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { DEBIAN, LIB, pc } from "../machine/libraries/worlds.ts";
import { overlay } from "../support/memory-host.ts";
import { resultOf } from "../support/run.ts";

export const BUILD_MACHINE = overlay(DEBIAN, {
  tools: {
    ...Object.fromEntries(["cc", "gcc", "c++", "g++"].map((name) => [name, `${name} (GCC) 12.2.0`])),
    ld: "GNU ld (GNU Binutils) 2.40",
    make: "GNU Make 4.3",
    cmake: "cmake version 3.25.1",
    meson: "1.0.1",
    ninja: "1.11.1",
    autoconf: "autoconf (GNU Autoconf) 2.71",
    automake: "automake (GNU automake) 1.16.5",
    git: "git version 2.39.5",
  },
  files: { "/usr/share/aclocal/pkg.m4": "AC_DEFUN([PKG_CHECK_MODULES])\nAC_DEFUN([PKG_PROG_PKG_CONFIG])" },
});

export const ZLIB = { "/usr/include/zlib.h": "", [`${LIB}/libz.so`]: "", [`${LIB}/pkgconfig/zlib.pc`]: pc("1.2.13") };
export const EMPTY_SUBMODULE = {
  ".git/": "",
  ".gitmodules": '[submodule "z"]\npath = deps/z\nurl = ../z\n',
  "deps/z/": "",
};

/** The components of a scan's findings: "zlib" blocks, "~zlib" warns, "!zlib" is unknown and "?zlib" is unchecked. */
export async function outcomeOf(change) {
  const { findings, unchecked } = await resultOf(overlay(BUILD_MACHINE, change), "check");
  const signs = { BLOCKED: "", WARN: "~", UNKNOWN: "!" };
  const raised = findings.flatMap(({ state, component }) => (state in signs ? signs[state] + component : []));
  return [...raised, ...unchecked.map(({ what }) => `?${what}`)].sort();
}

/** A case is a name, the text of the main file, the outcome joined by commas, and perhaps more of the world. */
export function describeBuilds(title, filesOf, cases) {
  describe(title, () => {
    for (const [name, text, expected, { files, ...world } = {}] of cases) {
      it(name, async () => {
        const outcome = await outcomeOf({ ...world, files: { ...filesOf(text), ...files } });
        assert.deepEqual(outcome, expected.split(", ").filter(Boolean).sort());
      });
    }
  });
}
