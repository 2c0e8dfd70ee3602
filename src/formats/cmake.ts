import { lineFinder } from "./lines.ts";
import { LimitError, MAX_NESTING } from "./parsed.ts";

export interface Argument {
  /** Without its quotes or brackets, and with nothing expanded. */
  readonly text: string;
  readonly quoting: "none" | "quotes" | "brackets";
}

/** One command of a CMake script. */
export interface Call {
  /** In lower case. */
  readonly name: string;
  readonly args: readonly Argument[];
  readonly line: number;
  /** What `if`, `elseif`, `else`, a loop, a block or a definition holds. */
  readonly body: Call[];
  /** The `elseif` or `else` that follows a branch. */
  next?: Call;
  /** What `writtenCall` gave. */
  written?: string;
}

const OPENERS = new Set(["if", "foreach", "while", "function", "macro", "block"]);
/** The lines of a comment are one token. */
const TOKEN = /#?\[=*\[|#.*(?:\n[ \t]*#(?!\[).*){0,100}|[()]|"|(?:[^\s"()#\\]|\\[\s\S])+/g;
/** Most calls, whole: words and simple strings, with spaces between them. */
const PLAIN_ARGUMENTS = /\s*(?:(?:[^\s"()#\\[]+|"[^"\\]*")(?:\s+|(?=\)))){0,100}\)/y;
const PLAIN_ARGUMENT = /"[^"]*"|[^\s")]+/g;
const REST_OF_QUOTES = /(?:[^"\\]+|\\[\s\S])*/y;
/** As in -DNAME="a b", which is one argument with its quotes. */
const QUOTES_IN_WORD = /(?:"[^"\n]*"[^\s"()#]*)*/y;

/** The commands of a script, with blocks nested. Nothing is evaluated. */
export function parseCMake(text: string): Call[] {
  const top: Call[] = [];
  const open: { readonly kind: string; last: Call }[] = [];
  for (const call of calls(text)) {
    const block = open.at(-1);
    if (call.name === `end${block?.kind}`) open.pop();
    else if (block?.kind === "if" && (call.name === "else" || call.name === "elseif")) {
      block.last.next = call;
      block.last = call;
    } else (block?.last.body ?? top).push(call);
    if (OPENERS.has(call.name)) open.push({ kind: call.name, last: call });
    if (open.length > MAX_NESTING) throw new LimitError("its blocks are nested too deeply", call.line, 1);
  }
  return top;
}

/** A call as it is written, on one line. */
export function writtenCall(call: Call): string {
  call.written ??= write(call);
  return call.written;
}

function write({ name, args }: Call): string {
  const words = args.map(({ text, quoting }) => (quoting === "none" ? text : `"${text}"`));
  return `${name}(${words.join(" ")})`.replace(/\s+/g, " ").replace(/(?<=\() | (?=\))/g, "");
}

function calls(text: string): Call[] {
  const found: Call[] = [];
  const lineOf = lineFinder(text);
  const pattern = new RegExp(TOKEN);
  const take = (sticky: RegExp): string => {
    sticky.lastIndex = pattern.lastIndex;
    const taken = sticky.exec(text)?.[0] ?? "";
    pattern.lastIndex += taken.length;
    return taken;
  };
  let name = "";
  let start = 0;
  let depth = 0;
  let args: Argument[] = [];
  const close = (): void => {
    if (depth === 1) found.push({ name: name.toLowerCase(), args, line: lineOf(start), body: [] });
    depth = 0;
    args = [];
  };

  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const token = match[0];
    if (token.endsWith("[") && /^#?\[=*\[$/.test(token)) {
      const closer = token.replace("#", "").replaceAll("[", "]");
      const end = text.indexOf(closer, pattern.lastIndex);
      if (end === -1) break;
      if (token[0] !== "#") args.push({ text: text.slice(pattern.lastIndex, end), quoting: "brackets" });
      pattern.lastIndex = end + closer.length;
    } else if (token === '"') {
      args.push({ text: take(REST_OF_QUOTES), quoting: "quotes" });
      pattern.lastIndex += 1;
    } else if (token === "(" && depth++ === 0) {
      const plain = take(PLAIN_ARGUMENTS);
      args = plain.match(PLAIN_ARGUMENT)?.map(plainArgument) ?? [];
      if (plain !== "") close();
    } else if (token === ")" && depth <= 1) close();
    else if (token[0] === "#") continue;
    else if (depth === 0) {
      name = token;
      start = match.index;
    } else {
      if (token === ")") depth -= 1;
      const isWord = token !== "(" && token !== ")" && text[pattern.lastIndex] === '"';
      args.push({ text: isWord ? token + take(QUOTES_IN_WORD) : token, quoting: "none" });
    }
  }
  return found;
}

function plainArgument(word: string): Argument {
  return word[0] === '"' ? { text: word.slice(1, -1), quoting: "quotes" } : { text: word, quoting: "none" };
}
