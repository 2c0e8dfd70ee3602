import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { install } from "../../src/report/fix.ts";
import { parseAlternatives } from "../../src/report/subject.ts";
import { aptList, LISTS, linux, stepsOf } from "./machines.ts";

const debian = (number, codename) =>
  linux("apt-get", `NAME=Debian;ID=debian;VERSION_ID=${number};VERSION_CODENAME=${codename}`);
const [TWELVE, THIRTEEN] = [debian(12, "bookworm"), debian(13, "trixie")];
const ubuntu = (offered) =>
  linux(
    "apt-get",
    "NAME=Ubuntu;ID=ubuntu;ID_LIKE=debian;VERSION_CODENAME=other",
    offered && { [`${LISTS}/main_Packages`]: aptList({ [offered]: "1" }) },
  );

/** The packages that the plan installs, or its step by hand. */
const planned = (world, need) =>
  stepsOf(world, install(parseAlternatives(need)[0]))
    .join()
    .replace(/^.*install -y /, "");

function describePackages(title, cases) {
  describe(title, () => {
    for (const [name, world, need, expected] of cases) it(name, () => assert.equal(planned(world, need), expected));
  });
}

describePackages("Debian's releases are known without their package lists", [
  ["a new library", THIRTEEN, "pkg-config:sdl3", "libsdl3-dev"],
  [
    "a library that is still to come",
    TWELVE,
    "pkg-config:sdl3",
    "Install sdl3 from its source. Debian 12 has no package with sdl3.",
  ],
  [
    "a library that was dropped",
    THIRTEEN,
    "header:pcre.h",
    "Install pcre from its source. Debian 13 has no package with pcre.h.",
  ],
  ["a module that moved", THIRTEEN, "pkg-config:udev", "systemd-dev"],
  ["the same module before it moved", TWELVE, "pkg-config:udev", "udev"],
  ["a version that this release has", THIRTEEN, "pkg-config:wayland-server>=1.23", "libwayland-dev"],
  [
    "a version that it does not have",
    THIRTEEN,
    "pkg-config:wayland-server>=1.24",
    "Install wayland >=1.24 from its source. Debian 13 has 1.23.1, which will not do.",
  ],
  ["a command that moved", THIRTEEN, "tool:7zr", "7zip"],
  ["a library's own program", TWELVE, "tool:pcre-config", "libpcre3-dev"],
  [
    "the program of a library that was dropped",
    THIRTEEN,
    "tool:pcre-config",
    "Install pcre-config. To find its package, run: apt-cache search pcre-config",
  ],
]);

describePackages("on any other release, the lists choose among Debian's names", [
  ["the older name", ubuntu("libyang2-dev"), "pkg-config:libyang", "libyang2-dev"],
  ["the newer name", ubuntu("libyang-dev"), "pkg-config:libyang", "libyang-dev"],
  ["without lists, the older name", ubuntu(), "pkg-config:libyang", "libyang2-dev"],
  [
    "without lists, no package that only Debian 13 has",
    ubuntu(),
    "pkg-config:sdl3",
    "Install sdl3. To find its package, run: apt-cache search sdl3",
  ],
]);
