import { PROGRAM } from "../support/memory-host.ts";
import { describeBuilds, ZLIB } from "./builds.ts";

const configure = (text) => ({ "configure.ac": `AC_INIT([app], [1.0])\nAC_PROG_CC\n${text}\nAC_OUTPUT\n` });
const ERROR = "AC_MSG_ERROR([not found (see README), sorry])";
const Z = `AC_CHECK_LIB([z], [inflate], [], [${ERROR}])`;
const TRIXIE = { files: { "/etc/os-release": "ID=debian\nVERSION_CODENAME=trixie\n" } };
const either = (first, second) =>
  `PKG_CHECK_MODULES(A, ${first}, [], [PKG_CHECK_MODULES(A, ${second}, [], [${ERROR}])])`;
const option = (otherwise) =>
  `AC_ARG_ENABLE([z-lib], [AS_HELP_STRING([--disable-z-lib], [no zlib])], [], [${otherwise}])\nAS_IF([test "x$enable_z_lib" = xyes], [${Z}])`;

describeBuilds("autoconf", configure, [
  ["a library", Z, "zlib"],
  ["a library that is installed", Z, "", { files: ZLIB }],
  ["an optional library", "AC_CHECK_LIB(z, inflate)\nAC_CHECK_HEADERS([png.h windows.h])", ""],
  [
    "a macro that the project carries",
    "AM_ICONV",
    "",
    { files: { "m4/iconv.m4": "gl_iconv_AC_DEFUN([AM_ICONV], [:])" } },
  ],
  ["a comment", `dnl ${Z}\n# ${Z}`, ""],
  ["modules", "PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.56\n  zlib])", "glib, zlib"],
  ["a version from a macro", "m4_define([z_min], [1.3])\nPKG_CHECK_MODULES(Z, zlib >= z_min)", "zlib", { files: ZLIB }],
  ["modules with a way out", "PKG_CHECK_MODULES([Z], [zlib], [have_z=yes], [have_z=no])", ""],
  [
    "modules with a way out, and an error after it",
    `PKG_CHECK_MODULES([Z], [zlib], [have_z=yes], [have_z=no])\nif test x$have_z != xyes; then\n${ERROR}\nfi`,
    "zlib",
  ],
  ["flags from the user", "PKG_CHECK_MODULES([Z], [zlib])", "", { env: { Z_CFLAGS: "-I/opt/z", Z_LIBS: "-lz" } }],
  ["an option that is on", option("enable_z_lib=yes"), "zlib"],
  ["an option that is off", option(""), ""],
  [
    "an option that the last run switched off",
    option("enable_z_lib=yes"),
    "",
    { files: { "config.log": "  $ ./configure --disable-z-lib\n" } },
  ],
  [
    "another platform",
    `case $host_os in\n  darwin*|*bsd*) ${Z} ;;\n  linux*) PKG_CHECK_MODULES(U, libudev) ;;\nesac`,
    "libudev",
  ],
  ["an unknown condition never blocks", `if ./probe; then PKG_CHECK_MODULES(Z, zlib); fi`, "?zlib"],
  [
    "a variable of a macro that we cannot read",
    `SOME_CHECK([ok=yes])\nAS_IF([test "$ok" != yes], [PKG_CHECK_MODULES(Z, zlib)])`,
    "?zlib",
  ],
  [
    "any of several headers",
    `AC_CHECK_HEADERS([ncursesw/curses.h curses.h], [found=yes; break])\ntest -n "$found" || ${ERROR}`,
    "ncurses",
  ],
  ["a cache variable", `AC_CHECK_HEADERS(zlib.h)\nif test "$ac_cv_header_zlib_h" = no; then ${ERROR}; fi`, "zlib"],
  ["a program", `AC_PATH_PROG([PROTOC], [protoc])\nAS_IF([test -z "$PROTOC"], [${ERROR}])`, "protoc"],
  [
    "a test program",
    `LIBS="-levent $LIBS"\nAC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <event.h>]], [[event_init();]])], [], [${ERROR}])`,
    "libevent",
  ],
  [
    "a shell function and a loop",
    `try() {\n LIBS="-l$1"\n AC_TRY_LINK([], [], [return 0], [return 1])\n}\nok=no\nfor lib in ncursesw curses; do\n if try $lib; then ok=yes; break; fi\ndone\nif test $ok = no; then echo "no curses"; exit 1; fi`,
    "ncurses",
  ],
  ["a call of pkg-config", `pkg-config --exists libpng || ${ERROR}`, "libpng"],
  [
    "the project's macro",
    "AC_CONFIG_MACRO_DIR([macros])\nMY_NEED([z])",
    "zlib",
    { files: { "macros/my.m4": `AC_DEFUN([MY_NEED], [AC_CHECK_LIB([$1], [main], [], [${ERROR}])])` } },
  ],
  [
    "the project's copy of pkg.m4",
    "MY_NEED",
    "zlib",
    {
      files: { "aclocal.m4": "AC_DEFUN([PKG_CHECK_MODULES], [:])\nAC_DEFUN([MY_NEED], [PKG_CHECK_MODULES(Z, zlib)])" },
    },
  ],
  [
    "what autoreconf needs",
    "LT_INIT\nAM_GNU_GETTEXT_VERSION([0.19])\nAX_PTHREAD",
    "libtoolize, autopoint, autoconf-archive",
  ],
  [
    "a release, which has its configure, needs nothing for autoreconf",
    "LT_INIT\nAX_PTHREAD",
    "",
    { files: { configure: { prints: "" } } },
  ],
  [
    "a macro without end",
    "m4_define([again], [again again])\nagain",
    "!macros of the build files, ?macros of the build files",
  ],
  [
    "a grammar",
    "AM_INIT_AUTOMAKE",
    "bison",
    {
      files: {
        "Makefile.am": "SUBDIRS = src",
        "src/Makefile.am": "bin_PROGRAMS = a\na_SOURCES = p.y\n",
        "src/p.y": "",
      },
    },
  ],
  [
    "sources under a conditional",
    "AM_CONDITIONAL([A], [true])\nAM_CONDITIONAL([B], [false])",
    "~zlib",
    {
      files: {
        "Makefile.am": "bin_PROGRAMS = a\nif A\na_SOURCES = a.c\nendif\nif B\na_SOURCES += b.c\nendif\n",
        "a.c": "#include <zlib.h>\n",
        "b.c": "#include <png.h>\n",
      },
    },
  ],
  ["names in two pairs of quotes", `AC_PATH_PROG([GPERF], [[gperf]])\ntest -n "$GPERF" || ${ERROR}`, "gperf"],
  ["a link test of a function", `LIBS="-lz"\nAC_TRY_LINK_FUNC([inflate], [], [${ERROR}])`, "zlib"],
  [
    "a macro in a file that acinclude.m4 includes",
    "app_WITH_Z",
    "zlib",
    { files: { "acinclude.m4": "m4_include([macros/z.m4])\n", "macros/z.m4": `AC_DEFUN([app_WITH_Z], [${Z}])` } },
  ],
  [
    "a header that a module will bring",
    `PKG_CHECK_MODULES(Z, zlib)\nCPPFLAGS=$Z_CFLAGS\nAC_CHECK_HEADER([odd.h], [], [${ERROR}])`,
    "zlib",
  ],
  ["the module of whichever Python is found", "PKG_CHECK_MODULES(PY, [python-${PYTHON_VERSION}])", "python-dev"],
  [
    "Tcl's own macros",
    `TCL_VERSION=\nTEA_PATH_TCLCONFIG\nTEA_LOAD_TCLCONFIG\ntest -n "$TCL_VERSION" || ${ERROR}`,
    "tcl",
  ],
  ["a Tcl that the project carries", "with_tclconfig=$srcdir/tcl/unix\nSC_PATH_TCLCONFIG", ""],
  ["a Tcl that is switched off", "no_tcl=true\nSC_PATH_TCLCONFIG", ""],
  ["awk", `AC_PROG_AWK\nif test "x$AWK" = x; then\n${ERROR}\nAWK=none\nfi`, ""],
  [
    "a Tcl that the last run named",
    "SC_PATH_TCLCONFIG",
    "",
    { files: { "config.log": "  $ ./configure --with-tcl=/opt\n" } },
  ],
  ["a library's own macro", `LIBCURL_CHECK_CONFIG([], [7.23], [], [${ERROR}])`, "libcurl"],
  [
    "a .pc file of the project's own",
    "PKG_CHECK_MODULES(DEPS, [$srcdir/deps.pc])",
    "libpng, zlib",
    { files: { "deps.pc": "Name: app\nRequires: zlib libpng >= 1.6\n" } },
  ],
  [
    "an old release as the last resort",
    "PKG_CHECK_MODULES(NL, libnl-3.0, [], [PKG_CHECK_MODULES(NL, libnl-1)])",
    "libnl",
  ],
  ["a first choice that this release has no package of", either("sdl3", "sdl2"), "sdl2"],
  ["a first choice that this release has", either("sdl3", "sdl2"), "sdl3", TRIXIE],
  ["a first choice that this release dropped", either("libpcre", "libpcre2-8"), "pcre2", TRIXIE],
  [
    "an old name as the last resort",
    'PKG_CHECK_MODULES(J, json-c, has=yes, has=no)\nif test "$has" = no; then\nPKG_CHECK_MODULES(J, json)\nfi',
    "json-c",
  ],
  [
    "an unknown library that only follows an optional one",
    "PKG_CHECK_MODULES(J, json-c, has=yes, has=no)\nPKG_CHECK_MODULES(W, widgetry)",
    "widgetry",
  ],
  [
    "a system folder added to PKG_CONFIG_PATH",
    "PKG_CONFIG_PATH=/opt/z:$PKG_CONFIG_PATH\nPKG_CHECK_MODULES(Z, zlib)",
    "zlib",
  ],
  ["boost.m4", "BOOST_REQUIRE([1.60])\nBOOST_REGEX\nBOOST_THREAD([mt], [no])", "boost, boost-regex"],
  [
    "the Archive's macros for Boost",
    "AX_BOOST_FILESYSTEM",
    "boost-filesystem",
    { files: { "m4/b.m4": "AC_DEFUN([AX_BOOST_FILESYSTEM], [:])" } },
  ],
  [
    "an option that has to be given",
    `AC_ARG_WITH(ssl)\ntest -n "$with_ssl" || ${ERROR}`,
    "!configure.ac:4, ?configure.ac:4",
  ],
]);

describeBuilds("a macro that the project stops without", configure, [
  ["a library's", `m4_ifdef([AX_PTHREAD], [], [${ERROR}])`, "autoconf-archive"],
  ["asked for the other way round", "m4_ifndef([AX_PTHREAD], [m4_fatal([no archive])])", "autoconf-archive"],
  [
    "one for an option that is off",
    `AC_ARG_ENABLE([t])\nif test "$enable_t" = yes; then\nm4_ifdef([AX_PTHREAD], [AX_PTHREAD], [${ERROR}])\nfi`,
    "",
  ],
  [
    "in a release, which has its configure",
    `m4_ifdef([AX_PTHREAD], [], [${ERROR}])`,
    "",
    { files: { configure: PROGRAM } },
  ],
  ["one that it can do without", "m4_ifdef([AX_PTHREAD], [], [AC_MSG_WARN([no threads])])", ""],
  [
    "one that it carries",
    `m4_ifdef([AX_OWN], [], [${ERROR}])`,
    "",
    { files: { "m4/own.m4": "AC_DEFUN([AX_OWN], [:])" } },
  ],
]);

const LINKS = "app: main.c\n\t@CC@ -o app main.c @LIBS@";
const withTemplate = (text) => ({ ...configure("AC_SUBST([EXTRA], [-lpng])"), "Makefile.in": text, "main.c": "" });

describeBuilds("a Makefile.in that is written by hand", withTemplate, [
  ["a library that only make asks for", `${LINKS} -lz`, "~zlib"],
  ["that library, installed", `${LINKS} -lz`, "", { files: ZLIB }],
  ["a value from configure", `${LINKS} @EXTRA@`, "~libpng"],
  ["a value that configure leaves unknown", `${LINKS} @OTHER@`, ""],
  ["flags from a macro that we do not know", `ifeq (@OPENMP_CFLAGS@,)\nMORE = -lz\nendif\n${LINKS} $(MORE)`, ""],
  [
    "a header that configure links in",
    LINKS,
    "?zlib.h",
    { files: { ...configure("AC_CONFIG_LINKS([zlib.h:compat/z.h])"), "main.c": "#include <zlib.h>\n" } },
  ],
  ["a header of the sources", LINKS, "~zlib", { files: { "main.c": "#include <zlib.h>\n" } }],
  [
    "a header that configure may write",
    `${LINKS} -Icompat/include`,
    "?zlib.h",
    { files: { "main.c": "#include <zlib.h>\n" } },
  ],
  ["a program", "all:\n\tgperf words.txt", "~gperf"],
  ["a folder's own template", "all:\n\t$(MAKE) -C lib", "~gperf", { files: { "lib/Makefile.in": "all:\n\tgperf a" } }],
  [
    "an included template",
    "include config.mk\nall:\n\t$(HASH) a",
    "~gperf",
    { files: { "config.mk.in": "HASH = gperf" } },
  ],
  ["a file that configure puts in", "@RULES@\nall:\n\t$(CHMOD) +x app", ""],
  ["automake's own output", `${LINKS} -lz`, "", { files: { "Makefile.am": "" } }],
]);

describeBuilds("a Makefile that takes nothing from configure", (text) => ({ ...configure(""), Makefile: text }), [
  ["is not held against it", "all:\n\tgperf words.txt", ""],
]);
