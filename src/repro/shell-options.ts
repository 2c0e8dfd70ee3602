// How the programs that a shell line starts take their arguments.
import programs from "../../rules/code/programs.json" with { type: "json" };
import { entryIn } from "../collections.ts";
import { withPatterns } from "./patterns.ts";

export const PROGRAMS = withPatterns(programs);

/** An operand has no option, and a flag no value. */
export interface ShellArgument {
  readonly option?: string;
  readonly value?: string;
}

/** The table says which options take the next word. Of a program that it does not list, none does. */
export function readArguments(program: string, words: readonly string[]): ShellArgument[] {
  const valued = entryIn(PROGRAMS.valuedLetters, program) ?? "";
  const read: ShellArgument[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (!word.startsWith("-")) read.push({ value: word });
    else if (word.startsWith("--")) {
      const [option = "", inline] = word.split(/=(.*)/s);
      const takesNext = inline === undefined && valued !== "" && PROGRAMS.valuedLongOption.test(option);
      read.push({ option, value: takesNext ? words[++at] : inline });
    } else {
      // In `-sLo x.pdf` or `-qO-`, the first letter that takes a value takes the rest.
      for (let letter = 1; letter < word.length; letter++) {
        const value = valued.includes(word.charAt(letter)) ? word.slice(letter + 1) || words[++at] : undefined;
        read.push({ option: `-${word[letter]}`, value });
        if (value !== undefined) break;
      }
    }
  }
  return read;
}
