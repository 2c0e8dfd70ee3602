import { checkOutput, chosenFormat, print, reportError, terminalOptions } from "../../cli/printing.ts";
import type { Streams } from "../../cli/streams.ts";
import type { Arguments } from "../../commands/command.ts";
import { valueAt } from "../../formats/parsed.ts";
import type { Host } from "../../host/host.ts";
import { type Format, JSON_FORMAT, TEXT_SIGNATURE } from "../../render/formats.ts";
import { Page } from "../../render/terminal/page.ts";
import { UsageError } from "../../report/errors.ts";
import { VERSION } from "../../report/head.ts";
import { didYouMean } from "../../report/words.ts";
import { type Action, type Entry, perform } from "../action.ts";
import { Call } from "../call.ts";
import { FAMILIES } from "../commands.ts";
import { cliCommandOf, findEntry, parseArguments, wordsAfterFlags } from "./invocation.ts";

const ASKS_FOR_HELP = [undefined, "--help", "-h", "help"];

/** Arguments in, exit status out. */
export async function runRepro(argv: readonly string[], host: Host, streams: Streams): Promise<number> {
  const call = new Call(host, { streams });
  try {
    return await dispatch(argv[0] === "help" ? [...argv.slice(1), "--help"] : argv, call, streams);
  } catch (error) {
    return reportError("repro", call.failure(error), argv, streams);
  }
}

async function dispatch(argv: readonly string[], call: Call, streams: Streams): Promise<number> {
  const [first, second] = argv;
  const options = terminalOptions(streams.stdout, call.host, false);
  const say = (text: string): number => {
    streams.stdout.write(text);
    return 0;
  };
  const overview = async (word?: string): Promise<number> =>
    say(await (await import("./help.ts")).overview(options, word));
  if (first === "--version" || first === "-V" || first === "version") return say(`${VERSION}\n`);
  if (first === undefined || ASKS_FOR_HELP.includes(first)) return overview();

  const family = FAMILIES.find(({ words }) => words.includes(first));
  const everyWord = FAMILIES.flatMap(({ words }) => words);
  if (!family) throw unknown(first, everyWord, "repro");
  const { COMMANDS } = await family.load();
  const found = findEntry(COMMANDS, argv);
  if (!found && ASKS_FOR_HELP.includes(second)) return overview(first);
  if (!found) throw unknown(second ?? "", subcommandsOf(first, COMMANDS), `repro ${first}`);

  const [entry, rest] = found;
  entry.checkWords?.(wordsAfterFlags(entry, rest), call);
  const args = parseArguments(entry, rest);
  if (args.help) return say((await import("./help.ts")).commandHelp(cliCommandOf(entry), options, "repro"));
  return "serve" in entry ? entry.serve(args, call, streams) : runAction(entry, args, call, streams);
}

async function runAction(one: Action, args: Arguments, call: Call, { stdout }: Streams): Promise<number> {
  const report: Format<object>["render"] = (result, options) => {
    const page = new Page(options);
    one.show(result, page, args);
    const notes = valueAt(result, "notes");
    if (Array.isArray(notes)) for (const note of notes) page.paragraph(note, 0, "yellow");
    return page.toString().replace(/^\n$/, "");
  };
  // Where there are no formats to choose among, an `-o` is the action's own.
  const printing = one.formats ? args : { ...args, output: undefined };
  const text = { name: "text", signature: TEXT_SIGNATURE, render: report };
  const format = chosenFormat([text, JSON_FORMAT, ...(one.formats ?? [])], printing);
  checkOutput(cliCommandOf(one), format, printing, call.host);
  const result = await perform(one, args, call);
  print(result, { format, report }, printing, call.host, stdout);
  return one.exitStatus?.(result, args) ?? (valueAt(result, "ok") === false ? 1 : 0);
}

function subcommandsOf(word: string, entries: readonly Entry[]): string[] {
  return entries.flatMap(({ name }) => (name.startsWith(`${word} `) ? name.slice(word.length + 1) : []));
}

function unknown(typed: string, known: readonly string[], owner: string): UsageError {
  const hint = didYouMean(typed, known) || ` See ${owner} --help.`;
  return new UsageError("unknown-command", `${owner} has no command "${typed}".${hint}`);
}
