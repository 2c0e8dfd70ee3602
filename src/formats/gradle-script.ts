import { LimitError, MAX_NESTING } from "./parsed.ts";

/** A line of a build script, or the head of a block, with comments taken out. */
export interface Statement {
  readonly text: string;
  readonly line: number;
  /** The head of the block that holds it: `toolchain`. */
  readonly outer: Statement | undefined;
  /** It lies in a branch, a loop or a function, so only running the script would tell whether it counts. */
  readonly isConditional: boolean;
}

const MAX_STATEMENT_LENGTH = 500;
/** Every alternative accepts a missing end, so no character is read twice. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("""|''')[\s\S]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[^/"'{};\n]+|[\s\S]/g;
const CONDITION = /^(?:if|else|when|switch|try|catch|for|while|(?:\w+ )?fun|void)\b|->/;

/** Whether any block around the statement has such a head. */
export function isWithin({ outer }: Statement, head: RegExp): boolean {
  return outer !== undefined && (head.test(outer.text) || isWithin(outer, head));
}

/** Splits Groovy or Kotlin into statements, as far as quotes, comments and braces show them. */
export function parseStatements(script: string): Statement[] {
  const statements: Statement[] = [];
  const open: Statement[] = [];
  let text = "";
  let last = "";
  let line = 1;
  let firstLine = 1;
  for (const [token] of `${script}\n;`.matchAll(TOKEN)) {
    const endsStatement = /^[{};]$/.test(token) || (token === "\n" && !/[,(=]/.test(last));
    if (endsStatement) {
      const outer = open.at(-1);
      const isConditional =
        outer?.isConditional === true || CONDITION.test(text) || (token === "{" && /^def\b/.test(text));
      const statement = { text: text.trimEnd(), line: firstLine, outer, isConditional };
      if (text !== "" && (text.length <= MAX_STATEMENT_LENGTH || text.startsWith("include")))
        statements.push(statement);
      if (token === "{") open.push({ ...statement, text: statement.text.slice(-MAX_STATEMENT_LENGTH) });
      if (token === "}") open.pop();
      if (open.length > MAX_NESTING) throw new LimitError(`blocks are nested more than ${MAX_NESTING} deep`, line, 1);
      text = last = "";
    } else if (!/^\/[/*]/.test(token)) {
      if (text === "") firstLine = line;
      text += text === "" ? token.trimStart() : token.replace(/^\s+/, " ");
      last = token.trimEnd().at(-1) ?? last;
    }
    line += token.split("\n").length - 1;
  }
  return statements;
}
