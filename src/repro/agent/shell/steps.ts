import { type Dialect, simpleCommands } from "../../../formats/shell-words.ts";
import type { Host } from "../../../host/host.ts";
import { homeFolder } from "../../files/state-folder.ts";
import { PROGRAMS } from "../../shell-options.ts";

/** One program that a command line starts. */
export interface Step {
  /** Its file's name, in lower case and without `.exe`. */
  readonly program: string;
  readonly args: readonly string[];
  readonly outputs: readonly string[];
  /** Where it runs, after any `cd` before it. For a `cd`, where that leads. */
  readonly folder: string;
}

const PRELUDE = /^(?:[A-Za-z_]\w*=.*|if|then|elif|else|while|until|do|[!{])$/s;
const MOST_NESTING = 4;

export function stepsOf(host: Host, line: string, dialect: Dialect, start: string, depth = 0): Step[] {
  let folder = start;
  return simpleCommands(line, dialect).flatMap(({ words, outputs }) => {
    const [first = "", ...args] = unwrapped(words);
    const program = programName(first);
    const inner = /^(?:ba|z|da)?sh$/.test(program) && /^-[a-z]*c$/.test(args[0] ?? "") ? args[1] : undefined;
    if (PROGRAMS.changesFolder.test(program)) folder = pathFrom(host, folder, operandsOf(args)[0] ?? "~");
    const nested = inner !== undefined && depth < MOST_NESTING ? stepsOf(host, inner, "posix", folder, depth + 1) : [];
    return [{ program, args, outputs, folder }, ...nested];
  });
}

export function operandsOf(args: readonly string[]): string[] {
  return args.filter((word) => !word.startsWith("-"));
}

/** The absolute path that a word names. On Windows an agent's shell is Git Bash, which spells `C:\` as `/c/`. */
export function pathFrom(host: Host, folder: string, word: string): string {
  const isWindows = host.system.os === "win32";
  const home = homeFolder(host) ?? "~";
  const expanded = word
    .replace(/^(?:~|\$HOME|\$\{HOME\})(?=$|[\\/])/, () => home)
    .replace(/^\$(?:PWD|\{PWD\})(?=$|[\\/])/, ".");
  return host.path.resolve(folder, isWindows ? expanded.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : expanded);
}

function programName(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? "").toLowerCase().replace(/\.exe$/, "");
}

/** The words from the program that does the work. */
function unwrapped(words: readonly string[]): readonly string[] {
  let at = 0;
  for (;;) {
    while (PRELUDE.test(words[at] ?? "")) at++;
    const program = programName(words[at] ?? "");
    if (PROGRAMS.runner.test(program) && words[at + 1] === "run") at += 2;
    else if (PROGRAMS.wrapper.test(program)) at += 1;
    else return words.slice(at);
    // Their own options, and the number that `timeout` takes.
    while (/^-|^[\d.]+[smhd]?$/.test(words[at] ?? "")) at += PROGRAMS.wrapperOption.test(words[at] ?? "") ? 2 : 1;
  }
}
