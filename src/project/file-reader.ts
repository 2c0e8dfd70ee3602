import { HeapBudget } from "../formats/heap.ts";
import { FormatError, LimitError } from "../formats/parsed.ts";
import { decodeText } from "../formats/text.ts";
import { type Disk, LOCKFILE_BYTES, type LoadFailure, MANIFEST_BYTES } from "../host/disk.ts";
import type { State, Unchecked } from "../report/types.ts";
import { TextFile } from "./text-file.ts";

/** `undeclared-encoding` is pip's rule: bytes that are not UTF-8 need a `coding:` line, or Windows' own code page. */
export type SavedAs = "utf-16" | "utf-8-bom" | "crlf" | "not-utf-8" | "undeclared-encoding";

export interface ReadOptions {
  /** The tool that stops at this file when it is damaged. Without one, damage only leaves us not knowing. */
  readonly refusedBy?: string;
  /** Ways of saving it that `refusedBy` cannot read. UTF-16 by default. */
  readonly chokesOn?: readonly SavedAs[];
  /** TOML must be UTF-8. This is for a reader that does not insist. */
  readonly takesBadBytes?: boolean;
  readonly isLockfile?: boolean;
  /** For a file that is only a hint, or that a tool generated: if it cannot be read, nothing is said. */
  readonly isHint?: boolean;
}

export interface FileProblem {
  readonly file: string;
  readonly line?: number;
  readonly state: State;
  /** A clause: "it is not a regular file". */
  readonly cause: string;
  readonly refusedBy?: string;
  readonly savedAs?: SavedAs;
}

type Failure = LoadFailure | "no-memory";

export const CAUSES: Readonly<Record<Exclude<Failure, "absent" | "too-large">, string>> = {
  denied: "you may not read it",
  "not-a-file": "it is not a regular file",
  "link-loop": "it is a link that leads back to itself",
  "outside-root": "it leads outside the server's root",
  "outside-project": "it links to a file outside the project",
  "no-memory": "it needs more memory than Node is allowed here",
  failed: "the system could not read it",
};
const SAVED_AS: Readonly<Record<SavedAs, string>> = {
  "utf-16": "it is saved as UTF-16",
  "utf-8-bom": "it starts with a byte order mark",
  crlf: "it has CRLF line ends",
  "not-utf-8": "it is not valid UTF-8",
  "undeclared-encoding": "it is not valid UTF-8",
};

/** Reads a project's files, and keeps note of those that cannot be read, so that no caller has to. */
export class FileReader {
  readonly disk: Disk;
  /** What the scan did not judge. Past a limit, that makes the verdict unsure too. */
  readonly unchecked: (Unchecked & { readonly isPastLimit: boolean })[] = [];
  readonly #confinedTo: string | undefined;
  readonly #loaded = new Map<string, TextFile | Failure>();
  #budget = new HeapBudget();
  readonly #parsed = new Map<string, Map<unknown, unknown>>();
  readonly #problems = new Map<string, FileProblem>();

  constructor(disk: Disk, confinedTo: string | undefined) {
    this.disk = disk;
    this.#confinedTo = confinedTo;
  }

  get problems(): FileProblem[] {
    return [...this.#problems.values()];
  }

  mayEnter(path: string): boolean {
    return (
      this.#confinedTo === undefined || (this.disk.contains(this.#confinedTo, path) && !this.disk.escapesRoot(path))
    );
  }

  text(path: string, name: string, options: ReadOptions): TextFile | undefined {
    const maxBytes = options.isLockfile ? LOCKFILE_BYTES : MANIFEST_BYTES;
    const file = this.#loaded.get(path) ?? this.#load(path, name, maxBytes);
    this.#loaded.set(path, file);
    if (file === "absent") {
      const target = this.disk.readLink(path);
      return target === undefined ? undefined : this.#note(name, options, true, `it links to ${target}, which is gone`);
    }
    if (file === "too-large") return this.#note(name, options, false, `it is larger than ${maxBytes / 2 ** 20} MiB`);
    if (typeof file === "string")
      return this.#note(name, options, file === "denied" || file === "link-loop", CAUSES[file]);

    const conflict = file.text.includes("<<<<<<< ") ? /^<{7} /m.exec(file.text) : null;
    if (conflict && /^>{7} /m.test(file.text)) {
      return this.#note(name, options, true, "it holds an unresolved merge conflict", file.lineAt(conflict.index));
    }
    if (!options.isHint && file.text.slice(0, 2).includes("\0")) {
      const isRefused = options.chokesOn?.includes("utf-16") ?? true;
      return this.#note(name, options, isRefused, "it holds zero bytes, as UTF-16 without a byte order mark does");
    }
    this.#noteEncoding(file, options);
    return file;
  }

  parse<T>(path: string, name: string, parser: (text: string) => T, options: ReadOptions): [TextFile, T] | undefined {
    const file = this.text(path, name, options);
    if (!file) return undefined;
    const byParser = this.#parsed.get(path) ?? new Map<unknown, unknown>();
    this.#parsed.set(path, byParser);
    try {
      if (!byParser.has(parser)) byParser.set(parser, parser(file.text));
      return [file, byParser.get(parser) as T];
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const cause = `${error.message} (column ${error.column})`;
      return this.#note(name, options, !(error instanceof LimitError), cause, error.line);
    }
  }

  /** Lets go of the files' content, which a cached scan would otherwise hold on to. */
  release(): void {
    this.#loaded.clear();
    this.#parsed.clear();
    this.#budget = new HeapBudget();
  }

  #load(path: string, name: string, maxBytes: number): TextFile | Failure {
    if (!this.mayEnter(path)) return "outside-root";
    const outcome = this.disk.load(path, maxBytes);
    if (!("bytes" in outcome)) return outcome.failure;
    return this.#budget.admits(outcome.bytes, maxBytes === MANIFEST_BYTES)
      ? new TextFile(name, decodeText(outcome.bytes))
      : "no-memory";
  }

  #noteEncoding(file: TextFile, { refusedBy, chokesOn = ["utf-16"] }: ReadOptions): void {
    const savedAs = chokesOn.find((way) => this.#isSavedAs(file, way));
    if (refusedBy === undefined || savedAs === undefined) return;
    const cause = SAVED_AS[savedAs];
    const line = cause === SAVED_AS["not-utf-8"] ? file.lineAt(file.text.indexOf("\ufffd")) : undefined;
    this.#problems.set(file.name, { file: file.name, line, state: "BLOCKED", cause, refusedBy, savedAs });
  }

  #isSavedAs({ text, encoding, hasCrlf, hasBadBytes }: TextFile, way: SavedAs): boolean {
    if (way === "crlf") return hasCrlf;
    if (way === "not-utf-8") return hasBadBytes;
    if (way !== "undeclared-encoding") return way === encoding;
    return hasBadBytes && this.disk.path.sep === "/" && !/^(?:.*\n)?#.*coding[:=]/.test(text);
  }

  /** `isFileAtFault`: any reader would fail on it, and not only ours. */
  #note(file: string, options: ReadOptions, isFileAtFault: boolean, cause: string, line?: number): undefined {
    const refusedBy = isFileAtFault ? options.refusedBy : undefined;
    if (options.isHint || (this.#problems.has(file) && refusedBy === undefined)) return undefined;
    this.#problems.set(file, { file, line, cause, refusedBy, state: refusedBy === undefined ? "UNKNOWN" : "BLOCKED" });
    return undefined;
  }
}
