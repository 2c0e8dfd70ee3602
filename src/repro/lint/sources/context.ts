// Code or a plan that came as text, with no file name to tell its language.
import languages from "../../../../rules/code/languages.json" with { type: "json" };
import { type Family, type Language, languageCalled } from "../language.ts";
import { fencedBlocks } from "./fences.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const FAMILIES = Object.keys(languages.signs) as Family[];
const SENTENCE = /^[ \t]*(?:[-*]|\d+[.)])? ?[A-Za-z][a-z']*[,:]?(?: [a-z']+,?){3}/;
const STATEMENT = /^[ \t]*(?:for|if|elif|while|from|import|return|assert|with|export|using|lambda|raise)\b/;
const KEYWORD =
  /\b(?:in|is|if|for|from|with|as|import|using|function|class|let|while|do|try|begin|end|type|case)\b(?= )/g;
const BARE_PATH = /(?<=^|[\s(])(?:~?\/|[A-Za-z]:[\\/])[^\s"'`,;)]*[^\s"'`,;).]/g;

export function contextSnippets(text: string, language: Language | undefined): Snippet[] {
  const blocks = fencedBlocks(text);
  // A docstring can hold a fence, so what is plainly code is read as that.
  const isFenced = blocks.length > 0 && !/^[^`~]*"""/.test(text);
  if (!isFenced) return snippetsIn(text, 1, language);
  return blocks.flatMap((block) => {
    const named = languageCalled(block.tag);
    if (named) return snippetOf(named, block.code, block.firstLine);
    return block.tag === "" ? snippetsIn(block.code, block.firstLine, language) : [];
  });
}

function snippetsIn(code: string, firstLine: number, language: Language | undefined): Snippet[] {
  if (language) return [snippetOf(language, code, firstLine)];
  const lines = code.split("\n");
  const likeliest = likeliestFamilies(lines);
  const sentences = lines.filter((line) => SENTENCE.test(line) && !STATEMENT.test(line)).length;
  const isProse = sentences > 0 && !/"""|\/\*|#=/.test(code);
  const read = isProse ? lines.map(asCode).join("\n") : code;
  const isGuess = isProse || likeliest.length > 1;
  return likeliest.map((family) => ({ ...snippetOf(family, read, firstLine), written: code, isGuess }));
}

/** Those with the most signs of their own. Where nothing tells, that is all of them. */
function likeliestFamilies(lines: readonly string[]): Family[] {
  const sample = lines.slice(0, 400).map((line) => line.slice(0, 300).replace(/^\s*(?:#|\/\/).*|"[^"]*"/g, '""'));
  const isSeen = (sign: string): boolean => sample.some((line) => line.match(sign));
  const scores = FAMILIES.map((family) => languages.signs[family].filter(isSeen).length);
  return FAMILIES.filter((_, index) => scores[index] === Math.max(...scores));
}

/** A sentence keeps the calls and the paths that it names, and loses what would only look like code. */
function asCode(line: string): string {
  if (STATEMENT.test(line) && !SENTENCE.test(line)) return line;
  return line
    .replace(/(?<=\w)'(?=\w)|`|^\s*(?:[-*!%]|\d+[.)])(?= )/g, " ")
    .replace(/(?<=\w) \(/g, "; (")
    .replace(/\.(?= |$)/g, ";")
    .replace(BARE_PATH, (path) => `; (${JSON.stringify(path)});`)
    .replace(KEYWORD, ";");
}
