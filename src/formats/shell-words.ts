// Enough of a shell's grammar to see which programs a line starts. Nothing is run, and no variable is expanded.

export type Dialect = "posix" | "powershell";

export interface SimpleCommand {
  readonly words: string[];
  /** The files that `>` and `>>` write to. */
  readonly outputs: string[];
}

const BLANK = /[ \t\r]+|[\\`]\r?\n|#.*/y;
const REDIRECTION = /[\d&*]?>>?[|&]?|\d?<(?:<<|<-?|&)?/y;
const SEPARATOR = { posix: /[\n;&|()`]|\$\(/y, powershell: /[\n;&|(){}]|\$\(/y };
const PIECE = {
  posix: /'([^']*)'?|"((?:[^"\\]|\\[\s\S])*)"?|\\([^\n])|((?:[^\s;&|()<>`'"\\$]|\$(?!\())+)/y,
  powershell: /'([^']*)'?|"((?:[^"`]|`[\s\S])*)"?|`([^\r\n])|((?:[^\s;&|(){}<>`'"$]|\$(?!\())+)/y,
};
const ESCAPE_IN_QUOTES = { posix: /\\([\\"$`])/g, powershell: /`(.)/g };

export function simpleCommands(line: string, dialect: Dialect = "posix"): SimpleCommand[] {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) at = pattern.lastIndex;
    return match;
  };
  function word(): string | undefined {
    let text: string | undefined;
    for (let piece = take(PIECE[dialect]); piece; piece = take(PIECE[dialect])) {
      const [, single, double, escaped, bare] = piece;
      text = (text ?? "") + (single ?? double?.replace(ESCAPE_IN_QUOTES[dialect], "$1") ?? escaped ?? bare);
    }
    return text;
  }
  /** A here-document is data, whatever it looks like. */
  function skipThrough(delimiter: string): void {
    while (at < line.length) if (take(/[^\n]*\n?/y)?.[0].trim() === delimiter) return;
  }

  let command: SimpleCommand = { words: [], outputs: [] };
  const commands = [command];
  const delimiters: string[] = [];
  while (at < line.length) {
    if (take(BLANK)) continue;
    const redirection = take(REDIRECTION)?.[0];
    if (redirection !== undefined) {
      take(BLANK);
      const target = word() ?? "";
      if (/^\d?<<-?$/.test(redirection)) delimiters.push(target);
      else if (/>\|?$/.test(redirection)) command.outputs.push(target);
      continue;
    }
    const separator = take(SEPARATOR[dialect])?.[0];
    if (separator !== undefined) {
      if (separator === "\n") delimiters.splice(0).forEach(skipThrough);
      command = { words: [], outputs: [] };
      commands.push(command);
      continue;
    }
    const text = word();
    if (text === undefined) at++;
    else command.words.push(text);
  }
  return commands.filter(({ words, outputs }) => words.length + outputs.length > 0);
}

/** The words of a value such as CFLAGS, without their quotes. Operators and `#` are plain text there. */
export function splitWords(text: string): string[] {
  const words = text.match(/(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"?|'([^']*)'?/g, "$1$2"));
}

/** The values of options such as -I, whether joined to them or in the next word. */
export function optionValues(words: readonly string[], options: readonly string[]): string[] {
  return words.flatMap((word, at) => {
    const option = options.find((one) => word.startsWith(one));
    return option === undefined ? [] : word.slice(option.length) || (words[at + 1] ?? []);
  });
}

/** The two sides of `NAME=value`. */
export function splitAssignment(word: string): [name: string, value: string] {
  return [word.split("=", 1).join(""), word.slice(word.indexOf("=") + 1)];
}
