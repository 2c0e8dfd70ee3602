import { FILE_CAUSES } from "../cli/output-file.ts";
import type { Output, Streams } from "../cli/streams.ts";
import type { Arguments } from "../commands/command.ts";
import { existing } from "../commands/paths.ts";
import { isRecord } from "../formats/parsed.ts";
import type { Host } from "../host/host.ts";
import { confined } from "../mcp/confinement.ts";
import type { Gate, Gated } from "../privacy/gate.ts";
import { toErrorResult, UsageError } from "../report/errors.ts";
import type { ErrorResult } from "../report/results.ts";
import { gateFor } from "../scan/identity.ts";
import { isWithin } from "./files/inside.ts";
import { Project } from "./project.ts";

/** A client of a server, which may name nothing outside the roots. They are real paths. */
interface Client {
  readonly roots: readonly [string, ...string[]];
  readonly signal: AbortSignal;
  /** The flags with which a person started the server, and which no call can change. */
  readonly flags?: Arguments;
}

/** What one call has from whoever made it. */
export class Call {
  readonly host: Host;
  /** The streams of a person at a command line. */
  readonly shell: Streams | undefined;
  readonly client: Client | undefined;
  #project: Project | undefined;
  #gate: Gate | undefined;

  constructor(host: Host, caller: { readonly streams: Streams } | Client) {
    this.host = host;
    this.shell = "streams" in caller ? caller.streams : undefined;
    this.client = "roots" in caller ? caller : undefined;
  }

  /** Where relative paths start: the current folder, or a server's first root. */
  get folder(): string {
    return this.client?.roots[0] ?? this.host.system.cwd;
  }

  get realFolder(): string {
    return this.path(".", "folder");
  }

  /** For notes and progress, where a person can read them. */
  get stderr(): Output | undefined {
    return this.shell?.stderr;
  }

  /** The real path that an argument names, if the caller may name it. */
  path(argument: string, kind: "file" | "folder"): string {
    if (!this.client) return existing(this.host, argument, kind);
    const named = this.host.path.resolve(this.folder, argument);
    const root = this.rootOf(this.host.files.realPath(named) ?? named) ?? this.folder;
    return confined(this.host, root, root === this.folder ? argument : named, kind);
  }

  /** The server's root that holds a real path. */
  rootOf(path: string): string | undefined {
    return this.client?.roots.find((root) => isWithin(root, path));
  }

  /** From here on the result, or the error, crosses the gate of the project in `root`, a real path. */
  open(root: string): Project {
    if (this.#project?.root !== root) {
      this.#project = new Project(this.host, root, { confinedTo: this.rootOf(root), signal: this.client?.signal });
    }
    return this.#project;
  }

  get gate(): Gate {
    if (this.#project) return this.#project.gate;
    this.#gate ??= gateFor(this.host);
    return this.#gate;
  }

  /** A full disk or a folder that may not be written is no fault of ours, wherever it strikes. */
  failure(error: unknown): Gated<ErrorResult> {
    const { code, path } = isRecord(error) ? error : { code: undefined, path: undefined };
    const cause =
      code === "ENOENT" ? "it is not there" : code === "EACCES" ? "permission denied" : FILE_CAUSES.get(code);
    const subject = typeof path === "string" ? `"${path}"` : "a file";
    const known = cause === undefined ? error : new UsageError("cannot-write", `Cannot use ${subject}: ${cause}.`);
    return this.gate.pass(toErrorResult(known));
  }
}
