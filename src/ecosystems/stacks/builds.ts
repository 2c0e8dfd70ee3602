import bazel from "../../../rules/ecosystems/builds/bazel.json" with { type: "json" };
import dart from "../../../rules/ecosystems/builds/dart.json" with { type: "json" };
import elixir from "../../../rules/ecosystems/builds/elixir.json" with { type: "json" };
import erlang from "../../../rules/ecosystems/builds/erlang.json" with { type: "json" };
import flutter from "../../../rules/ecosystems/builds/flutter.json" with { type: "json" };
import haskell from "../../../rules/ecosystems/builds/haskell.json" with { type: "json" };
import julia from "../../../rules/ecosystems/builds/julia.json" with { type: "json" };
import ocaml from "../../../rules/ecosystems/builds/ocaml.json" with { type: "json" };
import perl from "../../../rules/ecosystems/builds/perl.json" with { type: "json" };
import r from "../../../rules/ecosystems/builds/r.json" with { type: "json" };
import sbt from "../../../rules/ecosystems/builds/sbt.json" with { type: "json" };
import swift from "../../../rules/ecosystems/builds/swift.json" with { type: "json" };
import zig from "../../../rules/ecosystems/builds/zig.json" with { type: "json" };
import type { Steps } from "../../versions/steps.ts";
import type { Place } from "../rows.ts";

/**
 * A path that may hold `*`, and `{name}` for a dependency. It starts in the project's folder, or with `~`, a `$VARIABLE`,
 * `@tool` for the real folder of that tool, or `%list` for each of the build's `folders` of that name.
 */
export type PathPattern = string;

/** A file of `rules/ecosystems/builds/`: what the stack of that name asks of the machine. */
export interface Build extends Asks {
  /** Patterns for text that no other pattern sees: comments, and what hangs on a condition. */
  readonly ignored?: readonly string[];
  readonly folders?: Readonly<Record<string, readonly PathPattern[]>>;
  /** The packages that come with a tool, and that no install can replace. */
  readonly bundled?: Readonly<Record<string, BundledPackage>>;
  /** Ways to build the project. The first whose conditions hold adds to the rest. */
  readonly ways?: readonly Way[];
  /** A sentence on what is left out, for the result's `unchecked`. */
  readonly unchecked?: string;
}

export interface Asks {
  readonly needs?: readonly NeedRow[];
  readonly versions?: readonly VersionRow[];
  /** The first that is still to be run is reported. */
  readonly installs?: readonly InstallRow[];
  readonly packages?: PackagesRow;
}

export interface Way extends Asks, Conditional {
  /** In place of the stack's own. */
  readonly tools?: readonly string[];
}

export interface Conditional {
  /** All of these must hold, and none of those. */
  readonly when?: readonly Condition[];
  readonly unless?: readonly Condition[];
}

/** That something is written at a place, that a `file` is there, or one of the keys below. */
export interface Condition extends Place {
  /** It is on PATH. */
  readonly tool?: string;
  /** It is there, and holds `pattern` if there is one. */
  readonly path?: PathPattern;
  readonly variable?: string;
  readonly os?: string;
}

export interface NeedRow extends Conditional {
  /** What calls for it. The marker by default. */
  readonly declared?: readonly Place[];
  /** As in `rules/packages/`, or `compiler:c`. A library's `{name}` stands for each that is declared. */
  readonly need?: string;
  /** In place of `need`: something that is no program, and that any of these paths shows. */
  readonly part?: { readonly name: string; readonly shownBy: readonly PathPattern[] };
  /** How to get that part: with a command, or as a tool's component in `rules/tools/`. */
  readonly command?: string;
  readonly component?: { readonly tool: string; readonly name: string };
  /** BLOCKED by default. */
  readonly ifAbsent?: string;
  readonly reason?: string;
  readonly consequence?: string;
}

export interface VersionRow extends Place, Conditional {
  /** The first of the way's tools by default. */
  readonly tool?: string;
  /** One of `src/versions/index.ts`, or `perl`. */
  readonly grammar: string;
  /** What the stack's own tool makes of a version outside the range: BLOCKED only if it refuses. */
  readonly ifUnmet: string;
  /** The files are alternatives, and the tool reads the one that suits it. */
  readonly takesLowest?: boolean;
  /** Where these conditions hold, the tool's releases from `since` on do refuse. */
  readonly refusal?: Conditional & { readonly since: string };
  readonly consequence?: string;
  /** The range is for this one of the build's `bundled` packages, and so bounds the tool that brings it. */
  readonly of?: string;
  /**
   * For a known bad pair. What is written is the version of something else, and the first key that takes it gives the
   * tool's range. `*` takes any text.
   */
  readonly implies?: Readonly<Record<string, string | undefined>>;
  /** With `implies`, a clause on what was found: "the build is for sbt {text}". */
  readonly fact?: string;
  /** With `implies`: the version is that of this installed tool, and is not written in the project. */
  readonly versionOf?: string;
  /** A variable that the tool heeds in place of the file. */
  readonly overriddenBy?: string;
  /** A program that may stand in for the tool, and downloads the declared version. */
  readonly launcher?: string;
  /** Copies that are started for the declared version, which is their `{name}`: paths, or commands on PATH. */
  readonly sideBySide?: readonly PathPattern[];
}

export interface BundledPackage {
  /** Its version from each release of the tool on, oldest first. Two numbers stand for a release line. */
  readonly steps: Steps;
  /** Where the installed tool says which version it has. That counts before the table. */
  readonly installed?: { readonly path: PathPattern; readonly pattern: string };
}

export interface InstallRow extends Conditional {
  /** The names of the dependencies. Without any, there is nothing to install. */
  readonly declared: readonly Place[];
  /** Any of these shows the install. */
  readonly shownBy: readonly PathPattern[];
  /** It must mean the same to sh, PowerShell and cmd. */
  readonly command: string;
  /** The program of that command, where the build can do without it. */
  readonly tool?: string;
}

export interface PackagesRow extends Conditional {
  /** A file of `rules/packages/`. */
  readonly table: string;
  /** The lockfile first, as it has versions. */
  readonly declared: readonly Place[];
  /** Any of these shows that a package is built. */
  readonly builtAt: readonly PathPattern[];
  /** What compiling any package needs, besides the compiler. */
  readonly toCompile?: readonly string[];
  /** BLOCKED by default. */
  readonly ifFails?: string;
  /** Ends "... needs it to build", where that is for one target only: "the app for Linux". */
  readonly toBuild?: string;
  /** If any of these holds, what building needs is only INFO: packages may come as binaries, or there are other targets. */
  readonly optionalIf?: readonly Condition[];
}

export const BUILDS: Readonly<Record<string, Build | undefined>> = {
  bazel,
  dart,
  elixir,
  erlang,
  flutter,
  haskell,
  julia,
  ocaml,
  perl,
  r,
  sbt,
  swift,
  zig,
};
