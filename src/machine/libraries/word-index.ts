// Finds a word in a long text by binary search, with nothing to parse or build at the start of a run.
import { sortedBy } from "../../collections.ts";

/** Four digits in base 36 reach 1.6 million characters. */
const OFFSET_DIGITS = 4;

export interface IndexedText {
  readonly text: string;
  /** Where each word starts, in the words' sorted order. */
  readonly offsets: string;
}

/** `words` matches those that can be looked up. */
export function indexed(text: string, words: RegExp): IndexedText {
  if (text.length >= 36 ** OFFSET_DIGITS) throw new Error("The text has outgrown OFFSET_DIGITS.");
  const sorted = sortedBy(text.matchAll(words), ([word]) => word);
  return { text, offsets: sorted.map(({ index = 0 }) => index.toString(36).padStart(OFFSET_DIGITS, "0")).join("") };
}

/** Where `word` first stands in the text. */
export function offsetOf(word: string, { text, offsets }: IndexedText): number | undefined {
  if (/\s/.test(word)) return undefined;
  let found: number | undefined;
  let low = 0;
  let high = offsets.length / OFFSET_DIGITS;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const offset = Number.parseInt(offsets.slice(middle * OFFSET_DIGITS, (middle + 1) * OFFSET_DIGITS), 36);
    // The space after a shorter word sorts before any letter.
    const there = text.slice(offset, offset + word.length);
    if (there === word && text.charAt(offset + word.length) <= " ") found = offset;
    if (there < word) low = middle + 1;
    else high = middle;
  }
  return found;
}
