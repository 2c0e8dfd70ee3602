import { FormatError } from "./parsed.ts";

/** One line of go.mod or go.work. A line in a block has the block's verb. */
export interface Directive {
  readonly verb: string;
  readonly args: readonly string[];
  readonly line: number;
  readonly isIndirect: boolean;
}

const TOKEN = /\/\/.*|"[^"]*"|`[^`]*`|[()]|(?:[^\s()/]|\/(?!\/))+/g;

export function parseDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const line = index + 1;
    const tokens = [...(content.match(TOKEN) ?? [])];
    const comment = tokens.at(-1)?.startsWith("//") ? tokens.pop() : undefined;
    const words = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
    const [first, ...rest] = words;
    const isIndirect = /^\/\/\s*indirect\b/.test(comment ?? "");
    if (first === undefined) continue;
    if (first === ")") {
      if (!block) throw new FormatError("a ) closes no block", line, 1);
      block = undefined;
    } else if (block) directives.push({ verb: block.verb, args: words, line, isIndirect });
    else if (rest[0] !== "(") directives.push({ verb: first, args: rest, line, isIndirect });
    else if (rest.at(-1) !== ")") block = { verb: first, line };
  }
  if (block) throw new FormatError("a block is never closed", block.line, 1);
  return directives;
}

export function parseGoMod(text: string): Directive[] {
  const directives = parseDirectives(text);
  // An empty go.mod below a module is a common way to keep a folder out of it.
  if (directives.length > 0 && directives.find(({ verb }) => verb === "module")?.args.length !== 1)
    throw new FormatError("no line names the module", 1, 1);
  return directives;
}
