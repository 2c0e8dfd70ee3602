import { languageCalled } from "../language.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const FENCE = /^[ \t]*(`{3,}|~{3,}(?!~))([^`]*)$/;
const NOT_RUN = /\beval\s*=\s*F(?:ALSE)?\b|^[ \t]*#\| *eval: *false/m;
const INLINE_CODE = /`(?:r|\{(r|python|julia)\}) ([^`]+)`/g;

interface Block {
  /** What follows the opening fence. */
  readonly info: string;
  readonly code: string;
  readonly firstLine: number;
}

/** The fenced blocks of Markdown. `onProse` hears of every other line. A fence that is left open runs to the end. */
export function fencedBlocks(text: string, onProse?: (line: string, number: number) => void): Block[] {
  const blocks: Block[] = [];
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const [, fence, info = ""] = FENCE.exec(lines[index] ?? "") ?? [];
    if (fence === undefined) {
      onProse?.(lines[index] ?? "", index + 1);
      continue;
    }
    const first = index + 1;
    const closes = (line: string): boolean => line.startsWith(fence) && /^[`~]+$/.test(line);
    // As in knitr, the start of a chunk ends one that was left open.
    const opensChunk = (line: string): boolean => line.startsWith(`${fence}{`) && info.startsWith("{");
    for (index = first; index < lines.length; index++) {
      const line = lines[index]?.trim() ?? "";
      if (closes(line) || opensChunk(line)) break;
    }
    blocks.push({ info: info.trim(), code: lines.slice(first, index).join("\n"), firstLine: first + 1 });
    if (opensChunk(lines[index]?.trim() ?? "")) index--;
  }
  return blocks;
}

export function tagOf({ info }: Block): string {
  return /^\{?\s*\.?([\w-]*)/.exec(info)?.[1] ?? "";
}

/** What knitr or Quarto would run of a document: its chunks and its inline code, in order. */
export function chunkSnippets(text: string): Snippet[] {
  const inline: Block[] = [];
  const blocks = fencedBlocks(text, (line, firstLine) => {
    for (const [, tag = "r", code = ""] of line.matchAll(INLINE_CODE))
      inline.push({ info: `{${tag}}`, code, firstLine });
  });
  return [...blocks, ...inline]
    .sort((a, b) => a.firstLine - b.firstLine)
    .flatMap((block) => {
      const { info, code, firstLine } = block;
      const language = /^\{\s*\w/.test(info) && !NOT_RUN.test(`${info}\n${code}`) && languageCalled(tagOf(block));
      return language ? snippetOf(language, code, firstLine) : [];
    });
}
