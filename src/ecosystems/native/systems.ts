import { parseCMake, writtenCall } from "../../formats/cmake.ts";
import type { Stated } from "../../needs/declared.ts";
import { blocks, toolNeed, versionNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { BuildSystem } from "./build.ts";
import { CMAKE_LISTS, CONFIGURE_AC, isMakeProject, MESON_BUILD, makefileNameIn } from "./files.ts";

const CALLS_BUILD_SYSTEM = /cmake|meson|ninja|configure|config\.status/i;
const MAY_COMPILE = /\b(?:CC|CXX|C(?:XX)?FLAGS|MAKE|g?cc|make)\b|\+\+|\.o\b|^-?include /m;

/** The project's build systems, the one to prefer first. */
export function buildSystemsIn(folder: Folder): BuildSystem[] {
  const [configure] = folder.matching(CONFIGURE_AC);
  const systems = [
    ...(folder.has(CMAKE_LISTS) ? [cmakeSystem(folder)] : []),
    ...(folder.has(MESON_BUILD) ? [mesonSystem(folder)] : []),
    ...(configure ? [autotoolsSystem(folder, configure)] : []),
  ];
  const makefile = makefileNameIn(folder);
  if (makefile === undefined || folder.matching(["Makefile.am", "Makefile.in"]).length > 0 || !isMakeProject(folder))
    return systems;
  // A Makefile beside another build system may be made by it, only call it, or only run tasks.
  const text = systems.length > 0 ? (folder.text(makefile, { isHint: true })?.text ?? "") : undefined;
  if (text !== undefined && (CALLS_BUILD_SYSTEM.test(text) || !MAY_COMPILE.test(text))) return systems;
  const source = fileEvidence(folder.nameOf(makefile));
  return [...systems, { name: "make", source, program: "make", needs: [toolNeed("make", source)] }];
}

/** In `3.16...3.28` the second number chooses policies, and is no ceiling. */
export function cmakeMinimumNeed(spec: string, source: Evidence): Need {
  return minimumNeed("cmake", { spec, source }, spec.split("...")[0]);
}

function cmakeSystem(folder: Folder): BuildSystem {
  const source = fileEvidence(folder.nameOf(CMAKE_LISTS));
  const [file, calls = []] = folder.parse(CMAKE_LISTS, parseCMake, { refusedBy: "cmake" }) ?? [];
  const minimums = calls.flatMap((call) => {
    const spec = call.name === "cmake_minimum_required" ? call.args[1]?.text : undefined;
    return file && spec && !spec.includes("$")
      ? cmakeMinimumNeed(spec, file.evidence(call.line, writtenCall(call)))
      : [];
  });
  return { name: "cmake", source, program: "cmake", needs: [toolNeed("cmake", source), ...minimums] };
}

function mesonSystem(folder: Folder): BuildSystem {
  const source = fileEvidence(folder.nameOf(MESON_BUILD));
  const declared = firstMatch(
    folder.text(MESON_BUILD, { refusedBy: "meson" }),
    /^[^#\n]*?\b(meson_version ?: ?'([^']+)')/m,
  );
  const floor = /^>=? ?(\d[\d.]*)$/.exec(declared?.spec.trim() ?? "")?.[1] ?? null;
  const version = declared ? [minimumNeed("meson", declared, floor)] : [];
  return { name: "meson", source, program: "meson", needs: [toolNeed("meson", source), ...version] };
}

function autotoolsSystem(folder: Folder, name: string): BuildSystem {
  const source = fileEvidence(folder.nameOf(name));
  // A release comes with its configure script, and needs none of the tools that made it.
  const state: State = folder.has("configure") ? "PASS" : "BLOCKED";
  const declared = firstMatch(folder.text(name, { refusedBy: "autoconf" }), /^(AC_PREREQ\(\[?(\d[\d.]*)\]?\))/m);
  const autoconf = declared
    ? versionNeed("autoconf", declared, "minimum", { ifUnmet: state })
    : toolNeed("autoconf", source);
  const needs = [{ ...autoconf, ifAbsent: state }, toolNeed("make", source)];
  return { name: "autotools", source, program: state === "PASS" ? "make" : "autoconf", needs };
}

function minimumNeed(tool: string, stated: Stated, range: string | null | undefined): Need {
  return versionNeed(tool, stated, "minimum", { range, ...blocks(`${tool} refuses to configure.`) });
}

/** The pattern's first group is the excerpt, and its second the value. */
function firstMatch(file: TextFile | undefined, pattern: RegExp): Stated | undefined {
  const match = file && pattern.exec(file.text);
  return file && match?.[2] ? { spec: match[2], source: file.quote(match, match[1]) } : undefined;
}
