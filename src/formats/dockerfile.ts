export interface Instruction {
  readonly verb: string;
  readonly flags: readonly string[];
  readonly words: readonly string[];
  readonly line: number;
}

export function parseDockerfile(text: string): Instruction[] {
  const joined: { text: string; line: number }[] = [];
  let continues = false;
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw.trim();
    if (line === "" || line.startsWith("#")) continue;
    const last = continues ? joined.at(-1) : undefined;
    continues = line.endsWith("\\");
    const content = continues ? line.slice(0, -1) : line;
    if (last) last.text += ` ${content}`;
    else joined.push({ text: content, line: index + 1 });
  }
  return joined.map(({ text, line }) => {
    const [verb = "", ...rest] = text.split(/[\s"',;[\]]+/).filter(Boolean);
    const flagCount = Math.max(
      rest.findIndex((word) => !word.startsWith("--") && !word.includes("=")),
      0,
    );
    return { verb: verb.toUpperCase(), flags: rest.slice(0, flagCount), words: rest.slice(flagCount), line };
  });
}
