import { describeBuilds, EMPTY_SUBMODULE, ZLIB } from "./builds.ts";

const makefile = (text) => ({ Makefile: `${text}\n`, "a.c": "" });
const APP = "app: a.c\n\t$(CC) $(CFLAGS) -o $@ $^ $(LIBS)";
const source = (text) => ({ files: { "a.c": text } });
const FLAGS = "$(shell pkg-config --libs libpng)";

describeBuilds("Make", makefile, [
  ["a link flag", `LIBS = -lm -lz\n${APP}`, "zlib"],
  ["a library that is installed", `LIBS = -lm -lz\n${APP}`, "", { files: ZLIB }],
  [
    "a module under either of two names",
    `LIBS := $(shell pkg-config --libs json-c 2>/dev/null || pkg-config --libs json)\n${APP}`,
    "json-c",
  ],
  [
    "a folder that only pkg-config knows",
    'app:\n\tcat < "$$(pkg-config --variable=pkgdatadir wayland-protocols)/a.xml"',
    "wayland-protocols",
  ],
  [
    "a library's header in quotes, beside one that is generated",
    APP,
    "zlib",
    source('#include "config.h"\n#include "zlib.h"\n'),
  ],
  ["a module with a way out", `LIBS := $(shell pkg-config --libs json-c || true)\n${APP}`, ""],
  ["a library that the build makes", `LIBS = -L. -lpng\n${APP}`, ""],
  ["a header", APP, "zlib", source("/* #include <png.h> */\n#include <stdio.h>\n#include <zlib.h>\n")],
  [
    "a header that a flag switches on",
    `CFLAGS += -DWITH_Z\n${APP}`,
    "zlib",
    source("#ifdef WITH_Z\n#include <zlib.h>\n#endif\n#if WITH_PNG\n#include <png.h>\n#endif\n"),
  ],
  ["a header for another platform", APP, "", source("#ifndef __linux__\n#include <zlib.h>\n#endif\n")],
  [
    "one of two headers",
    APP,
    "ncurses",
    source("#if WIDE\n#include <ncursesw/curses.h>\n#else\n#include <curses.h>\n#endif\n"),
  ],
  ["a header that no table has", APP, "", source("#include <confg.h>\n")],
  [
    "make's own rules",
    "VPATH = src\nOBJ = $(patsubst %.c,%.o,b.c)\nb: $(OBJ)",
    "zlib",
    { files: { "src/b.c": "#include <zlib.h>\n" } },
  ],
  [
    "a pattern rule over found files",
    "SRC := $(shell find src -name '*.c')\napp: $(SRC:src/%.c=obj/%.o)\nobj/%.o: src/%.c\n\tcc -c $<",
    "zlib",
    { files: { "src/x/b.c": "#include <zlib.h>\n" } },
  ],
  ["pkg-config's flags", `LIBS := ${FLAGS}\n${APP}`, "libpng"],
  ["pkg-config in backquotes", "app:\n\tcc a.c `pkg-config --cflags --libs libpng`", "libpng"],
  ["flags that only the tests use", `TEST_LIBS := ${FLAGS}\n${APP}\ntest:\n\tcc t.c $(TEST_LIBS)`, ""],
  ["flags that may be missing", `LIBS := $(shell pkg-config --libs libpng 2>/dev/null)\n${APP}`, ""],
  [
    "a probe and then an error",
    `ifneq ($(shell pkg-config --exists libpng && echo yes),yes)\n$(error no png)\nendif\n${APP}`,
    "libpng",
  ],
  [
    "an option that is off",
    `PNG ?= 0\nifeq ($(PNG),1)\nLIBS = -lpng\nelse ifdef PNG\nLIBS = -lz\nendif\n${APP}`,
    "zlib",
  ],
  ["the platform", `ifeq ($(shell uname -s),Darwin)\nLIBS = -lpng\nendif\n${APP}`, ""],
  [
    "an include, a call and an eval",
    `include config.mk\n$(foreach l,z,$(eval $(call add,$(l))))\n${APP}`,
    "zlib",
    { files: { "config.mk": "define add\nLIBS += -l$(1)\nendef\n" } },
  ],
  ["a file that configure makes", `include config.mk\nLIBS += -lz\n${APP}`, "?Makefile:1, ?z"],
  ["a program of the default goal", "all: doc\ndoc:\n\t@mkdir -p out && scdoc <a >b\ndeploy:\n\trsync a b", "scdoc"],
  ["programs that may fail", "all:\n\t-scdoc <a\n\tgperf a || true\n\tif command -v jq; then jq .; fi", ""],
  [
    "a program whose output is there already",
    "all: a.1\na.1: a.scd\n\tscdoc <$< >$@",
    "?scdoc",
    { files: { "a.1": "", "a.scd": "" } },
  ],
  ["a program that gives a variable", `V := $(shell jq -r .v v.json)\n${APP}`, "~jq"],
  [
    "a make in another folder",
    "all:\n\tfor d in lib; do (cd $$d && $(MAKE) Z=-lz); done",
    "zlib",
    { files: { "lib/Makefile": "b:\n\tcc b.c $(Z)\n" } },
  ],
  ["a make in an empty submodule", "all:\n\t$(MAKE) -C deps/z", "submodules", { files: EMPTY_SUBMODULE }],
  ["a cross compiler", "app:\n\tavr-gcc a.c -lz", "avr-gcc, ?z"],
  ["a standard that the compiler does not know", "app:\n\tcc -std=c23 a.c", "cc"],
  ["a variable that names itself", `LIBS = $(LIBS) -lz\n${APP}`, "zlib"],
]);

const BELOW = { files: { "lib/Makefile": `ifneq ($(WITH_Z),)\nLIBS = -lz\nendif\n${APP}\n`, "lib/a.c": "" } };
const withSubMake = (line) => `WITH_Z = 1\n${line}\nall:\n\t$(MAKE) -C lib`;

describeBuilds("what a make passes to the one below it", makefile, [
  ["nothing by default", withSubMake(""), "", BELOW],
  ["a variable that it exports", withSubMake("export WITH_Z"), "zlib", BELOW],
  ["all, after a bare export", withSubMake("export"), "zlib", BELOW],
  ["all, with the special target", withSubMake(".EXPORT_ALL_VARIABLES:"), "zlib", BELOW],
  ["nothing, after a bare unexport", withSubMake("export\nunexport"), "", BELOW],
]);

const onTarget = (word) => `ifneq ($(findstring ${word},$(shell $(CC) -dumpmachine)),)\nLIBS = -lz\nendif\n${APP}`;

describeBuilds("the programs that a Makefile asks", makefile, [
  ["the compiler's target", onTarget("linux"), "zlib"],
  ["a word that only some distributions put in the target", onTarget("redhat"), ""],
  ["ls for the sources", "app: $(shell ls *.c)\n\t$(CC) -o $@ $^", "zlib", source("#include <zlib.h>\n")],
]);
