import { describeBuilds, ZLIB } from "./builds.ts";

const script = (text) => `#!/bin/sh\n${text}\n`;

describeBuilds("autogen.sh", (text) => ({ "configure.ac": "AC_INIT([app], [1])\n", "autogen.sh": script(text) }), [
  ["a program that it runs", "gtkdocize --copy\nautoreconf -fi", "~gtkdocize"],
  [
    "a program that it looks for, and stops without",
    "(gnulib-tool --version) >/dev/null || DIE=1\ntest -z $DIE || exit 1",
    "~gnulib-tool",
  ],
  ["a program that it does without", "if command -v gtkdocize; then gtkdocize; fi\nintltoolize || echo skipped", ""],
  ["a program behind an unknown condition", "if ./probe; then gtkdocize; fi", ""],
  ["a PATH of its own", "PATH=$PWD/bin:$PATH\ngtkdocize", ""],
  ["configure is there already", "gtkdocize", "", { files: { configure: { prints: "" } } }],
]);

const UNREAD = "!configure, ?configure";
const COMPILE_TEST = 'cat > t$$.c <<EOF\n#include <zlib.h>\nEOF\ncc -c t$$.c || { echo "no zlib" >&2; exit 1; }';
const withConfigure = (text) => ({ Makefile: "a: a.c\n\t$(CC) a.c\n", "a.c": "", configure: script(text) });

describeBuilds("a configure script that is written by hand", withConfigure, [
  ["pkg-config", "pkg-config --exists zlib || exit 1", `~zlib, ${UNREAD}`],
  ["a test program", COMPILE_TEST, `~zlib, ${UNREAD}`],
  ["a test program whose library is installed", COMPILE_TEST, UNREAD, { files: ZLIB }],
  ["an optional library", "pkg-config --exists zlib && HAVE_Z=1", UNREAD],
  [
    "functions from another file",
    '. "$(dirname "$0")/lib.sh"\nneed "for zlib" -lz',
    `~zlib, ${UNREAD}`,
    { files: { "lib.sh": 'need() { shift; cc "$@" || exit 1; }\n' } },
  ],
  [
    "a list with commas",
    "L=zlib,libpng; IFS=,\nfor m in $L; do pkg-config $m || exit 1; done",
    `~libpng, ~zlib, ${UNREAD}`,
  ],
  ["the script has run already", COMPILE_TEST, "?configure", { files: { "config.mk": "" } }],
]);
