/** What a Go file says above its first declaration. */
export interface GoHeader {
  /** The text above the package clause, which holds the build constraints. */
  readonly head: string;
  readonly isProgram: boolean;
  readonly imports: readonly string[];
  /** The comment above `import "C"`. */
  readonly preamble: string;
}

/** All that can stand above a file's first declaration. */
const TOKEN = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|"[^"\n]*"|(?!(?:func|type|var|const)\b)[\w.]+|[();]/y;

export function parseGoHeader(text: string): GoHeader {
  const header = { head: "", isProgram: false, imports: [] as string[], preamble: "" };
  let [comment, lastWord] = ["", ""];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token.startsWith("/")) comment += `${token.replace(/^\/[/*]|\*\/$/g, "")}\n`;
    else if (token.trim() === "") comment = /\n.*\n/s.test(token) ? "" : comment;
    else if (token !== "import" && token !== "(") {
      if (token === "package") header.head = text.slice(0, match.index);
      if (lastWord === "package") header.isProgram = token === "main";
      if (token.startsWith('"')) header.imports.push(token.slice(1, -1));
      if (token === '"C"') header.preamble += comment;
      [comment, lastWord] = ["", token];
    }
  }
  // A part of a string keeps the whole in memory, and a copy does not.
  return { ...header, imports: structuredClone(header.imports) };
}
