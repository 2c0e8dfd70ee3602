import type { Host } from "../host/host.ts";
import type { Gate } from "../privacy/gate.ts";
import type { Result, ScanStamp } from "../report/results.ts";
import type { Scan } from "../scan/scan.ts";
import type { Schema } from "../schema/schema.ts";

export interface Parameter {
  /** Its name over MCP, and as a flag. */
  readonly name: string;
  readonly type: "string" | "boolean" | "integer" | "array";
  /** What an array holds: text by default. On the command line it is a repeated flag, or all the words that are left. */
  readonly items?: Schema;
  readonly description: string;
  /** On the command line: by position, as a flag, or not at all. */
  readonly cli: "position" | "flag" | "none";
  readonly isCliOnly?: boolean;
  readonly requiredIn?: "cli" | "mcp" | "both";
  /** Empty text is a value, and does not stand for leaving it out. */
  readonly mayBeEmpty?: boolean;
  /** The flag's name, where that is another. */
  readonly flag?: string;
  readonly short?: string;
  /** What help calls its value. */
  readonly placeholder?: string;
  /** What completion offers. Other values may be valid too. */
  readonly choices?: readonly string[];
  /** The only valid values. */
  readonly enum?: readonly string[];
}

/** Already checked against the command's parameters. */
export type Arguments = Readonly<Record<string, unknown>>;

/** One definition serves the command line, the MCP server and the API. */
export interface Command<R extends Result = Result> {
  readonly name: R["command"];
  readonly aliases?: readonly string[];
  /** A few words for a client's list of tools. */
  readonly title: string;
  /** One line for people. */
  readonly summary: string;
  /** For a model that is choosing among the tools. */
  readonly description: string;
  readonly parameters: readonly Parameter[];
  readonly examples: readonly string[];
  run(args: Arguments, session: Session): Promise<R>;
}

/** What one call has from whoever made it. */
export interface Session {
  readonly host: Host;
  readonly signal?: AbortSignal;
  /** The caller wants a short answer: a model, whose context is small. */
  readonly isBrief: boolean;
  /** The scan of the project that the arguments name. */
  scan(): OpenScan;
  /** The content of the file that an argument names, if the caller may name it. */
  read(argument: string): Iterable<Buffer>;
  /** The gate of the scan, if there was one. */
  gate(): Gate;
}

export interface OpenScan {
  readonly scan: Scan;
  readonly isFromCache: boolean;
}

const CLIENT_NOTE =
  "PATH and variables are those that the MCP client gave this server; the user's terminal may have others.";

export function stampOf({ scan, isFromCache }: OpenScan): ScanStamp {
  const { kind } = scan.machine.env;
  return {
    from_cache: isFromCache,
    scanned_at: scan.machine.now.toISOString(),
    environment: kind,
    environment_note: kind === "mcp-client" ? CLIENT_NOTE : undefined,
  };
}

export function textArgument(args: Arguments, name: string): string | undefined {
  const value = args[name];
  return typeof value === "string" ? value : undefined;
}
