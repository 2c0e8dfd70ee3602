import type { Quote } from "./claims-file.ts";
import { fold, type Searchable, squeeze } from "./normalise.ts";

export interface Match {
  /** How often the passage is there: at least once. */
  readonly occurrences: number;
  /** Its prefix and suffix tell which of several is meant. */
  readonly isSingledOut: boolean;
  /** It took the second pass. */
  readonly isLoose: boolean;
  /** Wherever it is, it begins or ends inside a word or a number. */
  readonly isCut: boolean;
}

type Quoted = Pick<Quote, "passage" | "prefix" | "suffix">;

/** These scripts put no space between words, so a passage may end anywhere. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const WORD_PART = `(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}]`;
/** Between two characters of a word, at the point of `0.05` or the comma of `1,000`, or after a minus sign. */
const INSIDE_WORD = new RegExp(
  `(?<=${WORD_PART})(?=${WORD_PART})|(?<=\\d)(?=[.,]\\d)|(?<=\\d[.,]|(?:^|[ =<>(\\[])-)(?=\\d)`,
  "uy",
);

/** One reading of a source, prepared once for all its quotations. */
export class SourceText {
  readonly #raw: string;
  readonly #folded: Searchable;
  #pages: SourceText[] | undefined;
  #squeezed: Searchable | undefined;

  constructor(text: string) {
    this.#raw = text;
    this.#folded = { text: fold(text), origin: (index) => index };
  }

  get isEmpty(): boolean {
    return this.#folded.text === "";
  }

  find(quote: Quoted): Match | undefined {
    return this.#findIn(quote, false) ?? this.#findIn(quote, true);
  }

  /** From 1, going by form feeds, which may mislead; 0 if no one page has it. */
  likelyPage(quote: Quoted): number {
    this.#pages ??= this.#raw.split("\f").map((page) => new SourceText(page));
    return this.#pages.findIndex((page) => page.find(quote)) + 1;
  }

  /** How many of the first `words` are there in a row, to show where a passage that is not there goes astray. */
  wordsInCommon(words: readonly string[]): number {
    let [least, most] = [0, words.length];
    while (least < most) {
      const count = Math.ceil((least + most) / 2);
      if (this.find({ passage: words.slice(0, count).join(" ") })) least = count;
      else most = count - 1;
    }
    return least;
  }

  #findIn({ passage, prefix = "", suffix = "" }: Quoted, isLoose: boolean): Match | undefined {
    if (isLoose) this.#squeezed ??= squeeze(this.#folded.text);
    const { text, origin } = (isLoose && this.#squeezed) || this.#folded;
    const prepare = (raw: string): string => (isLoose ? squeeze(fold(raw)).text : fold(raw));

    const wanted = prepare(passage);
    const all = positionsOf(wanted, text);
    if (all.length === 0) return undefined;
    const clean = all.filter((at) => !this.#isInsideWord(origin(at + wanted.length - 1) + 1));
    const occurrences = clean.length || all.length;
    const isOnlyOne = (inContext: string): boolean => positionsOf(prepare(inContext), text).length === 1;
    return {
      occurrences,
      isSingledOut: occurrences > 1 && joinings(prefix, passage, suffix).some(isOnlyOne),
      isLoose,
      isCut: clean.every((at) => this.#isInsideWord(origin(at))),
    };
  }

  #isInsideWord(index: number): boolean {
    INSIDE_WORD.lastIndex = index;
    return INSIDE_WORD.test(this.#folded.text);
  }
}

/** YAML drops the spaces around plain text, so either side may have had one. */
function joinings(prefix: string, passage: string, suffix: string): string[] {
  return ["", " "].flatMap((before) => ["", " "].map((after) => prefix + before + passage + after + suffix));
}

function positionsOf(wanted: string, text: string): number[] {
  const positions: number[] = [];
  if (wanted === "") return positions;
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + 1)) positions.push(at);
  return positions;
}
