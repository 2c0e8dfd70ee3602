import type { ShellCommand } from "./shell.ts";
import type { Evidence } from "./types.ts";

export type Language = "c" | "c++" | "fortran" | "cuda";

export interface ToolSubject {
  readonly kind: "tool";
  /** The tool's usual name, or a command. */
  readonly name: string;
}

export interface CompilerSubject {
  readonly kind: "compiler";
  readonly language: Language;
  /** The commands that the build tries, where those are not all the usual ones. */
  readonly commands?: readonly string[];
  /** `level` is "20" for C++20. If it is not required, the build falls back on an older one. */
  readonly standard?: {
    readonly level: string;
    readonly isRequired: boolean;
    /** It goes to the compiler as -std=c++20, and not by the name of its draft. */
    readonly isFlag?: boolean;
  };
}

/** How a build asks for a library. `name` is the library's own in `rules/system/`, and `m4` an autoconf macro. */
export type LibraryLookup = "pkg-config" | "cmake" | "header" | "link" | "soname" | "m4" | "name";

export interface LibrarySubject {
  readonly kind: "library";
  readonly by: LibraryLookup;
  readonly name: string;
  /** The versions that will do, in the policy's grammar: ">=2.1". */
  readonly range?: string;
  /** Of a CMake package. */
  readonly components?: readonly string[];
  /** Folders that the build searches besides the usual ones. A relative one lies below each of those. */
  readonly folders?: readonly string[];
  /** For find_path, find_library and pkg_check_modules, which also look below CMAKE_PREFIX_PATH and the like. */
  readonly searchedBy?: "cmake";
  /** For `find_package(NAME CONFIG)`, which takes no Find module. */
  readonly isConfigOnly?: boolean;
}

export interface PathSubject {
  readonly kind: "path";
  /** Absolute. */
  readonly path: string;
  /** What people call the thing that lies there: "Android platform 34". */
  readonly name: string;
}

/** A server that is to be running on this machine. */
export interface ServiceSubject {
  readonly kind: "service";
  /** Its key in `rules/services/servers.json`, or any of its words. With another name, the port tells which it is. */
  readonly name: string;
  /** Its usual one by default. */
  readonly port?: number;
  /** The client would take the server's Unix socket too. */
  readonly mayUseSocket?: boolean;
  /** The service of the project's Compose file that publishes the port. It has no `start` on a machine without Compose. */
  readonly container?: { readonly source: Evidence; readonly start: ShellCommand | undefined };
}

export interface LocaleSubject {
  readonly kind: "locale";
  /** "en_US.UTF-8". */
  readonly name: string;
}

/** Something that a project can ask a machine to have. */
export type Subject = ToolSubject | CompilerSubject | LibrarySubject | PathSubject | ServiceSubject | LocaleSubject;

export function toolNamed(name: string): ToolSubject {
  return { kind: "tool", name };
}

/** For a need's `anyOf`: one tool, or several of which any will do. */
export function tools(name: string, ...alternatives: string[]): readonly [ToolSubject, ...ToolSubject[]] {
  return [toolNamed(name), ...alternatives.map(toolNamed)];
}

export function libraryBy(by: LibraryLookup, name: string, range?: string): LibrarySubject {
  return { kind: "library", by, name, range };
}

export function nameOf(subject: Subject): string {
  return subject.kind === "compiler" ? `${subject.language} compiler` : subject.name;
}

/** A need as the tables write it: `libpq`, `tool:pg_config`, `pkg-config:glib-2.0>=2.56`, or several joined by `|`. */
export function parseAlternatives(text: string): readonly [Subject, ...Subject[]] {
  const [first = "", ...others] = text.split("|");
  return [parseSubject(first), ...others.map(parseSubject)];
}

function parseSubject(text: string): Subject {
  const [, kind = "name", name = "", range] = /^(?:([a-z\d-]+):)?([^<>=]+)(.+)?$/.exec(text) ?? [];
  return kind === "tool" ? toolNamed(name) : libraryBy(kind as LibraryLookup, name, range);
}
