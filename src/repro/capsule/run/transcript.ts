import type { Gate } from "../../../privacy/gate.ts";
import { sha256 } from "../../files/digest.ts";
import { countLines, END_LENGTH, ERROR_LINE, type Excerpt, excerptsOf, GAP } from "../excerpts.ts";
import type { Stream } from "../records.ts";

/** A cut can halve a secret so that the gate no longer knows it. So more is redacted than is kept: more than any key has. */
const MARGIN = 16 * 1024;
const BLOCK_BYTES = 48 * 1024;
const BLOCKS_AT_EACH_END = Math.ceil((END_LENGTH + MARGIN) / BLOCK_BYTES);
const MOST_BLOCKS_WITH_ERRORS = 64;
/** Of the block before, in which an error line may have begun. */
const OVERLAP = 200;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one.
const COLOUR = /\u001b\[[\d;]*m/g;

interface Block {
  readonly index: number;
  readonly firstLine: number;
  readonly bytes: Buffer;
  isWanted: boolean;
}

/**
 * One stream of a run, in bounded memory: its first and last blocks, and those around an error. Neighbours are redacted
 * together, so it does not matter where chunks end.
 */
export class Transcript {
  readonly #blocks: Block[] = [];
  #pending: Buffer[] = [];
  #bytes = 0;
  #blockCount = 0;
  #blocksWithErrors = 0;
  #hadError = false;
  #linesInBlocks = 0;

  add(chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.#pending.push(chunk);
    if (this.#bytes < (this.#blockCount + 1) * BLOCK_BYTES) return;
    let rest = Buffer.concat(this.#pending);
    for (; rest.length >= BLOCK_BYTES; rest = rest.subarray(BLOCK_BYTES))
      this.#addBlock(Buffer.from(rest.subarray(0, BLOCK_BYTES)));
    this.#pending = [rest];
  }

  /** `lineNumbers` says, for each line that is kept, about where it was in all that was printed. */
  redacted(gate: Gate): { stream: Stream; lineNumbers: number[] } {
    const excerpts = excerptsOf(this.#spans(gate));
    const kept = excerpts.map(({ text }) => text).join(GAP);
    const truncated = excerpts.length > 1;
    // A cut can change how the gate reads a line, and the hash has to hold however often the text crosses it.
    const text = truncated ? gate.passage(kept) : kept;
    const lineNumbers = excerpts.flatMap(({ firstLine, text: lines }, index) => [
      ...(index > 0 ? [firstLine] : []),
      ...lines.split("\n").map((_, line) => firstLine + line),
    ]);
    return { stream: { text, sha256: sha256(text), bytes: this.#bytes, truncated }, lineNumbers };
  }

  #addBlock(bytes: Buffer): void {
    const [index, previous] = [this.#blockCount++, this.#blocks.at(-1)];
    const text = bytes.toString();
    const hasError =
      this.#blocksWithErrors < MOST_BLOCKS_WITH_ERRORS &&
      ERROR_LINE.test(`${previous?.bytes.subarray(-OVERLAP) ?? ""}${text}`.replace(COLOUR, ""));
    const isWanted = index < BLOCKS_AT_EACH_END || hasError || this.#hadError;
    if (hasError) this.#blocksWithErrors += 1;
    if (hasError && previous) previous.isWanted = true;
    this.#hadError = hasError;
    this.#blocks.push({ index, firstLine: this.#linesInBlocks, bytes, isWanted });
    this.#linesInBlocks += countLines(text);
    const leaving = -BLOCKS_AT_EACH_END - 1;
    if (this.#blocks.at(leaving)?.isWanted === false) this.#blocks.splice(leaving, 1);
  }

  /** Each run of neighbouring blocks, redacted, less a margin where it was cut. */
  #spans(gate: Gate): Excerpt[] {
    const last = { index: this.#blockCount, firstLine: this.#linesInBlocks, bytes: Buffer.concat(this.#pending) };
    const runs: { firstLine: number; blocks: Buffer[] }[] = [];
    let expected: number | undefined;
    for (const { index, firstLine, bytes } of [...this.#blocks, last]) {
      if (index !== expected) runs.push({ firstLine, blocks: [] });
      runs.at(-1)?.blocks.push(bytes);
      expected = index + 1;
    }
    const clean = (bytes: Buffer): string => gate.passage(bytes.toString());
    return runs.map(({ firstLine, blocks }, index) => {
      const bytes = Buffer.concat(blocks);
      const text = clean(bytes);
      // A margin is measured as it comes out of the gate, which leaves next to nothing of a spinner's colour codes.
      const before = index === 0 ? "" : clean(bytes.subarray(0, MARGIN));
      const after = index === runs.length - 1 ? "" : clean(bytes.subarray(-MARGIN));
      return { firstLine: firstLine + countLines(before), text: text.slice(before.length, text.length - after.length) };
    });
  }
}
