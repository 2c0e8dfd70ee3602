import stacks from "../../rules/ecosystems/stacks.json" with { type: "json" };

/** A row of `rules/ecosystems/stacks.json`. One without `tools` is a build that devrepro knows of and cannot read. */
export interface StackRow {
  /** As in "devrepro cannot read OCaml builds". */
  readonly title: string;
  /** Files that make a folder one of its projects: whole names, or `*` and an ending. */
  readonly markers: readonly string[];
  /** For a marker that other programs use too: what must be found in it, or must not. */
  readonly when?: Place;
  readonly unless?: Place;
  /** Files that pin its tools. They mark a project too. */
  readonly pins?: readonly string[];
  /** With the markers and pins, the files whose digests go into a snapshot. */
  readonly lockfiles?: readonly string[];
  /** They steer its builds and tests. Their values go into snapshots, so none may be a secret. */
  readonly variables?: readonly string[];
  /** A marker below another belongs to the upper one's build. */
  readonly isTree?: boolean;
  /** It runs, deploys or pins for a project and does not build one, so it does not make sibling apps side projects. */
  readonly isAuxiliary?: boolean;
  /** The ecosystems beside whose build it is only a second way to build the same code; `*` for all. */
  readonly isAlternativeTo?: readonly string[];
  /** Its markers count only in the root of a project that has no other build. */
  readonly isLastResort?: boolean;
  /** The ecosystems whose toolchain it downloads, each with a pattern that the marker then matches. */
  readonly brings?: Readonly<Record<string, string>>;
  /** Subfolders whose builds it starts itself, so that they are no projects of their own. */
  readonly drives?: readonly string[];
  /** The tools that it needs, the main one first. Alternatives are joined by `|`. All else is in its own code or in `builds/`. */
  readonly tools?: readonly string[];
}

/** Where something is written. With neither `key` nor `pattern`, it is the file's first line that is no comment. */
export interface Place {
  /** The marker by default. It may hold `*`. A pin is also looked for in the folders above. */
  readonly file?: string;
  /** In a TOML, YAML or JSON file. A table gives its keys. */
  readonly key?: readonly string[];
  /** Where each entry of that table has its version. */
  readonly versionKey?: string;
  /** Each match gives its first group, and its second as that name's version. `^` and `$` are the ends of a line. */
  readonly pattern?: string;
  /** Only the first group of each match of this pattern is searched. */
  readonly within?: string;
  /** With `key`: the tool that stops at this file if it is damaged. */
  readonly refusedBy?: string;
}

export const STACK_ROWS: Readonly<Record<string, StackRow>> = stacks;
