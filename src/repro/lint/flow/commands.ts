// The shell lines that code starts, as calls that the rules can look up like any other.
import { simpleCommands } from "../../../formats/shell-words.ts";
import { callTable, SHELL, TEXTS } from "../tables.ts";
import { argument, type Call, positional } from "./calls.ts";
import { type Entry, itemsOf, MOST_ENTRIES, textOf, type Value } from "./value.ts";

const starterOf = callTable<{ readonly of: string }>(TEXTS.shells);
const PREAMBLE = /^(?:sudo|time|nohup|env|uv|-m|.*python[\d.]*|\uE000.*|\w+=.*)$/;
/** Options whose value is the next word. */
const TAKES_VALUE =
  /^(?:-[oOPdCrceinft]|--(?:output|output-document|directory-prefix|index-url|extra-index-url|name|target|channel|find-links))$/;
const HAS_VALUED_OPTIONS = /^(?:curl|wget|unzip|tar|pip3?|conda|mamba|micromamba|gdown|sort)$/;

/** None for a call that starts no command. `wordValue` makes the value of a word. */
export function commandsOf(call: Call, wordValue: (text: string) => Value): Call[] {
  const starter = starterOf(call);
  const given = starter && argument(call, starter.of);
  if (!given) return [];
  const listed = given.entries ? [given] : [given, ...positional(call).filter((one) => one !== given && one.entries)];
  const words = listed.flatMap(itemsOf);
  const lines = words.length > 1 ? [words] : split(textOf(words[0] ?? given), wordValue);
  return lines.flatMap((line) => {
    const start = line.findIndex((word) => !PREAMBLE.test(textOf(word)));
    const program = line[start]?.text?.split("/").at(-1);
    if (program === undefined) return [];
    const entries = entriesOf(line.slice(start + 1), HAS_VALUED_OPTIONS.test(program));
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

function entriesOf(words: readonly Value[], hasValuedOptions: boolean): Entry[] {
  const entries: Entry[] = [];
  for (let index = 0; index < Math.min(words.length, MOST_ENTRIES); index++) {
    const value = words[index] ?? {};
    const key = value.text?.startsWith("-") ? value.text : undefined;
    const next = key && hasValuedOptions && TAKES_VALUE.test(key) ? words[index + 1] : undefined;
    const isValue = next !== undefined && !next.text?.includes("://");
    if (isValue) index++;
    entries.push({ key, value: isValue ? next : key ? { constant: true } : value });
  }
  return entries;
}
