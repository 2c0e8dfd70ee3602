import type { Streams } from "../cli/streams.ts";
import type { Arguments, Parameter } from "../commands/command.ts";
import type { ToolDefinition } from "../mcp/tool-server.ts";
import type { Gated } from "../privacy/gate.ts";
import type { Format } from "../render/formats.ts";
import type { Page } from "../render/terminal/page.ts";
import { UsageError } from "../report/errors.ts";
import type { Call } from "./call.ts";

/** In a result, a field of this name keeps its lines and its length. The gate makes any other one short line. */
export const PASSAGE_FIELD = "text";
export interface Passage {
  readonly text: string;
}

/** The words of a command in a field of this name are kept whole too, since a person approves or repeats what they see. */
export const ARGV_FIELD = "argv";

type ValueOf<P extends Parameter> = {
  string: P extends { enum: readonly (infer Word)[] } ? Word : string;
  boolean: boolean;
  integer: number;
  array: readonly (P extends { items: { type: "integer" } }
    ? number
    : P extends { items: object }
      ? unknown
      : string)[];
}[P["type"]];

/** The checked arguments of a command with these parameters. */
export type ArgumentsOf<Parameters extends readonly Parameter[]> = {
  readonly [P in Parameters[number] as P["name"]]: ValueOf<P> | (P extends { requiredIn: "both" } ? never : undefined);
};

interface Described<Parameters> {
  /** Its words on the command line, such as `results seal`. */
  readonly name: string;
  /** One line for people. */
  readonly summary: string;
  readonly parameters: Parameters;
  readonly examples: readonly string[];
  /** Sees the command line from its first word that is no flag, before it is parsed, and throws on a known mistake. */
  checkWords?(words: readonly string[], call: Call): void;
}

/** Something that `repro` does and answers with data. One definition serves the command line and an MCP server. */
export interface Action<Result extends object = object, Args = Arguments, Parameters = readonly Parameter[]>
  extends Described<Parameters> {
  /** Without one it is a person's command, which no server offers. */
  readonly tool?: Omit<ToolDefinition, "inputSchema">;
  /** Beyond text and JSON. They bring `--format` and `-o`. */
  readonly formats?: readonly Format<Result>[];
  run(args: Args, call: Call): Result | Promise<Result>;
  /** A page that is left empty prints nothing. A result's list of `notes` is added below it. */
  show(result: Gated<Result>, page: Page, args: Args): void;
  /** By default 1 for a result whose `ok` is false, and otherwise 0. */
  exitStatus?(result: Result, args: Args): number;
}

/** A command that speaks a protocol of its own on the streams, as a server or a hook does. */
export interface Service<Args = Arguments, Parameters = readonly Parameter[]> extends Described<Parameters> {
  /** Gives the exit status. */
  serve(args: Args, call: Call, streams: Streams): number | Promise<number>;
}

export type Entry = Action | Service;

/** A command without parameters need not say so, and its bare name is the example unless it gives others. */
type Optional = "parameters" | "examples";
type Definition<Whole extends Described<unknown>> = Omit<Whole, Optional> & Partial<Pick<Whole, Optional>>;

/** Gives `run` and `show` the types of their arguments and of the result. */
export function action<const Parameters extends readonly Parameter[], Result extends object>(
  definition: Definition<Action<Result, ArgumentsOf<Parameters>, Parameters>>,
): Action {
  return { parameters: [], examples: [`repro ${definition.name}`], ...definition } as unknown as Action;
}

export function service<const Parameters extends readonly Parameter[]>(
  definition: Definition<Service<ArgumentsOf<Parameters>, Parameters>>,
): Service {
  return { parameters: [], examples: [`repro ${definition.name}`], ...definition } as unknown as Service;
}

/** The only way from an action to something that may be shown. */
export async function perform(one: Action, args: Arguments, call: Call): Promise<Gated<object>> {
  const result = await one.run(args, call);
  return call.gate.pass(result, PASSAGE_FIELD, ARGV_FIELD);
}

/** For a result's `notes`: what did not stop the command, but is worth knowing. Only the texts are kept. */
export function notesOf(...candidates: (string | false | undefined)[]): string[] {
  return candidates.filter((note) => typeof note === "string").filter(Boolean);
}

/** What `work` gives, or the `UsageError` that it throws: for one item among many, which must not stop the others. */
export function orUsageError<T>(work: () => T): T | UsageError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}

export const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** It adds to our own records, and changes nothing else. */
export const RECORDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };
