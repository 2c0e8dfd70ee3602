import type { PlatformPath } from "node:path";

/** The doctor's only door to the outside. It has no way to write. */
export interface Host {
  readonly system: System;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Path arithmetic in this system's style. */
  readonly path: PlatformPath;
  readonly files: Files;
  run(request: RunRequest): Promise<RunOutcome>;
  /** Sends one HTTP GET over a Unix socket or a named pipe. It cannot reach the network. */
  askSocket(request: SocketRequest): Promise<SocketOutcome>;
  /** Bytes that this user may still write on the volume of `folder`. */
  freeDisk(folder: string): number | undefined;
  memory(): { readonly total: number; readonly available: number };
  now(): Date;
}

export interface System {
  /** As Node spells them: `linux`, `darwin`, `win32`; `x64`, `arm64`. */
  readonly os: string;
  readonly arch: string;
  /** The processor's own architecture, which is not `arch` under Rosetta. */
  readonly hardware: string;
  readonly kernel: string;
  readonly cwd: string;
  readonly hostname: string;
  /** From the user database, which the environment may contradict. */
  readonly account: { readonly name: string; readonly home: string } | undefined;
}

/** No method throws: a path that cannot be reached gives `undefined`, or a reason. */
export interface Files {
  /** Follows links. */
  stat(path: string): FileStat | undefined;
  /** The text of the link at `path`, if it is one. */
  readLink(path: string): string | undefined;
  realPath(path: string): string | undefined;
  list(folder: string): readonly string[] | undefined;
  /** Like `list`, with each entry's own kind: links are not followed. */
  listKinds(folder: string): readonly FolderEntry[] | undefined;
  /**
   * At most `length` bytes of a regular file, from `offset`. A `stat` of it that is at hand spares taking another, and
   * a `spare` buffer of that length may be filled in place of a new one.
   */
  read(
    path: string,
    length: number,
    offset?: number,
    stat?: Pick<FileStat, "kind" | "size">,
    spare?: Buffer,
  ): ReadOutcome;
  permits(path: string, access: "execute" | "write"): boolean;
}

export type FileKind = "file" | "folder" | "other";

export interface FileStat {
  readonly kind: FileKind;
  readonly size: number;
  /** The same for two names of one file. */
  readonly identity: string;
  /** Changes when the content or the permissions do. */
  readonly revision: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly kind: FileKind | "link";
}

export type ReadFailure = "absent" | "denied" | "not-a-file" | "link-loop" | "failed";
export type ReadOutcome = { readonly bytes: Buffer } | { readonly failure: ReadFailure };

export interface RunRequest {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  readonly maxOutputBytes: number;
  readonly signal?: AbortSignal;
}

export type RunOutcome =
  | { readonly end: "exited"; readonly code: number; readonly stdout: string; readonly stderr: string }
  /** It could not start, or a signal ended it. */
  | { readonly end: "failed"; readonly reason: string }
  | { readonly end: "timed-out" | "flooded" | "cancelled" };

export interface SocketRequest {
  readonly socket: string;
  readonly resource: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

export type SocketOutcome =
  | { readonly end: "answered"; readonly status: number; readonly body: string }
  | { readonly end: "absent" | "refused" | "denied" | "timed-out" };
