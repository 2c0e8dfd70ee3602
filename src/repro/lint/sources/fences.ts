import { languageCalled } from "../language.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const FENCE = /^[ \t]*(`{3,}|~{3,}(?!~))([^`]*)$/;
const NOT_RUN = /\beval\s*=\s*F(?:ALSE)?\b|^[ \t]*#\| *eval: *false/m;
const INLINE_CODE = /`(?:r|\{(r|python|julia)\}) ([^`]+)`/g;

interface Block {
  /** What follows the opening fence, and the language's name in that. */
  readonly info: string;
  readonly tag: string;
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
    const tag = /^\{?\s*\.?([\w-]*)/.exec(info.trim())?.[1] ?? "";
    blocks.push({ info: info.trim(), tag, code: lines.slice(first, index).join("\n"), firstLine: first + 1 });
    if (opensChunk(lines[index]?.trim() ?? "")) index--;
  }
  return blocks;
}

/** What knitr or Quarto would run of a document: its chunks and its inline code, in order. */
export function chunkSnippets(text: string): Snippet[] {
  const inline: Block[] = [];
  const blocks = fencedBlocks(text, (line, firstLine) => {
    for (const [, tag = "r", code = ""] of line.matchAll(INLINE_CODE)) inline.push({ info: "", tag, code, firstLine });
  });
  const chunks = blocks.filter(({ info, code }) => /^\{\s*\w/.test(info) && !NOT_RUN.test(`${info}\n${code}`));
  const all = [...chunks, ...inline].sort((a, b) => a.firstLine - b.firstLine);
  return all.flatMap(({ tag, code, firstLine }) => {
    const language = languageCalled(tag);
    return language ? snippetOf(language, code, firstLine) : [];
  });
}
