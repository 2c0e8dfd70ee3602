// The shell lines that code starts, as calls that the rules can look up like any other.
import { simpleCommands } from "../../../formats/shell-words.ts";
import { readArguments } from "../../shell-options.ts";
import { callTable, SHELL, TEXTS } from "../tables.ts";
import { argument, type Call, positional } from "./calls.ts";
import { type Entry, itemsOf, MOST_ENTRIES, textOf, type Value } from "./value.ts";

const starterOf = callTable<{ readonly of: string }>(TEXTS.shells);

/** None for a call that starts no command. `wordValue` makes the value of a word. */
export function commandsOf(call: Call, wordValue: (text: string) => Value): Call[] {
  const starter = starterOf(call);
  const given = starter && argument(call, starter.of);
  if (!given) return [];
  const listed = given.entries ? [given] : [given, ...positional(call).filter((one) => one !== given && one.entries)];
  const words = listed.flatMap(itemsOf);
  const lines = words.length > 1 ? [words] : split(textOf(words[0] ?? given), wordValue);
  return lines.flatMap((line) => {
    const start = line.findIndex((word) => !TEXTS.beforeProgram.test(textOf(word)));
    const program = line[start]?.text?.split("/").at(-1);
    if (program === undefined) return [];
    const entries = entriesOf(program, line.slice(start + 1));
    const names = [`${SHELL}.${program}`];
    return { ...call, names, spelling: program, method: program, entries, receiver: undefined };
  });
}

/** A redirection becomes a command of its own, called `>`. */
function split(line: string, wordValue: (text: string) => Value): Value[][] {
  return simpleCommands(line).flatMap(({ words, outputs }) => [
    words.map((word) => wordValue(word.replace(/^-[\w-]+=(?=[/~])/, ""))),
    ...outputs.map((file) => [{ text: ">" }, wordValue(file)]),
  ]);
}

function entriesOf(program: string, words: readonly Value[]): Entry[] {
  const byText = new Map(words.map((word) => [textOf(word), word]));
  const read = readArguments(program, words.slice(0, MOST_ENTRIES).map(textOf)).slice(0, MOST_ENTRIES);
  return read.map(({ option, value }) => ({
    key: option,
    value: value === undefined ? { constant: true } : (byText.get(value) ?? { text: value }),
  }));
}
