import {
  type CliCommand,
  flagOf,
  formatFlags,
  HELP,
  isRequiredOnCommandLine,
  onCommandLine,
} from "../../cli/cli-command.ts";
import { type Flag, parseFlags, tokenize } from "../../cli/flags.ts";
import { checkedValue } from "../../commands/arguments.ts";
import type { Arguments, Parameter } from "../../commands/command.ts";
import { attempt } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { ARGV_FIELD, type Entry } from "../action.ts";
import { commandLine } from "../capsule/argv.ts";

const JSON_FLAG: Flag = { name: "json", type: "boolean", description: "Print the result as JSON" };

export function cliCommandOf(entry: Entry): CliCommand {
  if ("serve" in entry) return onCommandLine(entry, [HELP]);
  const { formats } = entry;
  const printing = formats ? formatFlags([{ name: "text" }, { name: "json" }, ...formats]) : [JSON_FLAG];
  return onCommandLine(entry, [...printing, HELP]);
}

/** The entry that the leading words name, and the words after them. A tool answers to its MCP name as well. */
export function findEntry(entries: readonly Entry[], argv: readonly string[]): [Entry, string[]] | undefined {
  for (const count of [2, 1]) {
    const typed = argv.slice(0, count).join(" ").replaceAll("_", "-");
    const entry = entries.find(({ name }) => name === typed);
    if (entry) return [entry, argv.slice(count)];
  }
  return undefined;
}

/** Every flag and word by its name, with the type that its parameter has. */
export function parseArguments(entry: Entry, argv: readonly string[]): Arguments {
  const command = cliCommandOf(entry);
  if (command.positionals[0]?.name === ARGV_FIELD) requireSeparator(command, argv);
  const { values, positionals } = parseFlags(argv, command.flags, entry.name);
  if (values.help) return values;
  const surplus = command.positionals.at(-1)?.isList ? undefined : positionals[command.positionals.length];
  if (surplus !== undefined) {
    throw new UsageError(
      "bad-argument",
      `${entry.name} does not take the argument "${surplus}". Quote text that has spaces.`,
    );
  }

  const args: Record<string, unknown> = { ...values };
  for (const [index, { name, isList }] of command.positionals.entries()) {
    if (index < positionals.length) args[name] = isList ? positionals.slice(index) : positionals[index];
  }
  for (const parameter of entry.parameters) {
    if (parameter.cli === "position" && !parameter.mayBeEmpty) args[parameter.name] ||= undefined;
    const given = args[parameter.name];
    if (given !== undefined) args[parameter.name] = checkedValue(parameter, typed(parameter, given));
    else if (isRequiredOnCommandLine(parameter)) throw missing(entry, parameter);
  }
  return args;
}

export function wordsAfterFlags(entry: Entry, argv: readonly string[]): string[] {
  const first = tokenize(argv, cliCommandOf(entry).flags).find(({ kind }) => kind === "positional");
  return first ? argv.slice(first.index) : [];
}

/** Without `--`, a flag of the command to run could be taken for one of ours, and be lost to it. */
function requireSeparator({ name, flags }: CliCommand, argv: readonly string[]): void {
  const tokens = tokenize(argv, flags);
  const start = tokens.find(({ kind }) => kind === "positional")?.index ?? argv.length;
  const late = tokens.find(({ kind, index }) => index > start && kind !== "positional");
  if (!late) return;
  const hasOutput = tokens.some((token) => token.index < start && token.kind === "option" && token.name === "output");
  const meant = [...(hasOutput ? [] : ["-o", "bug.zip"]), ...argv.slice(0, start), "--", ...argv.slice(start)];
  throw new UsageError(
    "bad-argument",
    `${name} cannot tell whether ${argv[late.index]} is its own or the command's. ` +
      `Its own flags come first, then --, then the command: repro ${name} ${commandLine(meant)}`,
  );
}

/** A number or an object is written as JSON. What is not JSON stays text, which the check then refuses. */
function typed({ type, items }: Parameter, given: unknown): unknown {
  if (type === "string" || type === "boolean" || (type === "array" && !items)) return given;
  const read = (word: unknown): unknown => attempt(() => JSON.parse(String(word))) ?? word;
  return Array.isArray(given) ? given.map(read) : read(given);
}

function missing({ name, examples }: Entry, parameter: Parameter): UsageError {
  const value =
    parameter.enum?.map((word) => (word.includes(" ") ? `"${word}"` : word)).join("|") ?? parameter.placeholder;
  const wanted = parameter.cli === "flag" ? `--${flagOf(parameter).name} ${value}` : value;
  return new UsageError("bad-argument", `${name} needs ${wanted}.${examples[0] ? ` For example: ${examples[0]}` : ""}`);
}
