import { parseAlternatives } from "../../../src/report/subject.ts";
import { machineOf } from "../../support/machine.ts";
import { overlay, PROGRAM } from "../../support/memory-host.ts";

export const LIB = "/usr/lib/x86_64-linux-gnu";

/** Debian 12 with a compiler and pkg-config. */
export const DEBIAN = {
  tools: { cc: "cc (GCC) 12.2.0", "pkg-config": "1.8.1", "apt-get": "", sudo: "" },
  files: {
    "/etc/os-release": 'NAME="Debian GNU/Linux"\nID=debian\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\n',
    "/usr/include/stdio.h": "",
    "/usr/lib/gcc/x86_64-linux-gnu/12/include/stddef.h": "",
    [`${LIB}/libm.so`]: "",
  },
};

const SDK = "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk";

/** A Mac with the command line tools and Homebrew. */
export const MAC = {
  os: "darwin",
  arch: "arm64",
  path: ["/opt/homebrew/bin"],
  files: {
    "/Library/Developer/CommandLineTools/usr/bin/": "",
    [`${SDK}/usr/include/zlib.h`]: "",
    [`${SDK}/usr/lib/libz.tbd`]: "",
    [`${SDK}/System/Library/Frameworks/OpenGL.framework/Headers/gl.h`]: "",
    "/opt/homebrew/Cellar/": "",
    "/opt/homebrew/bin/brew": PROGRAM,
    "/opt/homebrew/bin/pkg-config": { prints: "2.3.0" },
  },
};

export const pc = (version, more = "") => `Name: x\nDescription: x\nVersion: ${version}\n${more}\n`;

/** A subject as the tables write it, such as "header:zlib.h". */
export const subjectOf = (text, more = {}) => ({ ...parseAlternatives(text)[0], ...more });

/** The machine that `change` makes of its `base`, which is Debian by default. */
export const machineWith = (change) => machineOf(overlay(change.base ?? DEBIAN, change));
