const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|r(#+)"[\s\S]*?(?:"\1|$)|"(?:[^"\\]+|\\[\s\S])*"?|'(?:[^'\\]|\\.)'|[{};]|\w+|[\s\S]/g;

/** After a `}`, this continues the statement. */
const GOES_ON = /^\s*(?:else|[.?;),])/;

/** Each top-level function's statements. `code` is `text` with blanks in place of its strings. */
export function parseRustFunctions(script: string): Map<string, { text: string; code: string; offset: number }[]> {
  const functions: ReturnType<typeof parseRustFunctions> = new Map();
  let body: ReturnType<typeof functions.get>;
  let statement = { text: "", code: "", offset: 0 };
  let depth = 0;
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token) || (statement.text === "" && token.trim() === "")) continue;
    if (statement.text === "") statement.offset = index;
    statement.text += token;
    statement.code += token.includes('"') ? " ".repeat(token.length) : token;
    if (token === "{") depth++;
    if (token === "}") depth--;
    const opensItem = token === "{" && depth === 1;
    const endsBlock = token === "}" && !GOES_ON.test(script.slice(index + 1, index + 40));
    if (!opensItem && (depth > 1 || !(token === ";" || endsBlock))) continue;
    if (opensItem) {
      body = [];
      // A function under `#[cfg]` may be replaced by another, so it is not followed.
      const name = statement.code.includes("#[cfg") ? undefined : /\bfn\s+(\w+)/.exec(statement.code)?.[1];
      if (name !== undefined) functions.set(name, body);
    } else body?.push(statement);
    if (depth === 0) body = undefined;
    statement = { text: "", code: "", offset: 0 };
  }
  return functions;
}
