// The streams are redacted and stored apart, since a line of one could hide a secret that the other wraps over two.

import type { Gate } from "../../../privacy/gate.ts";
import { countLines } from "../excerpts.ts";
import { type Run, STREAMS, type StreamName } from "../records.ts";
import { Transcript } from "./transcript.ts";

/** Both streams of a run, and the order in which their lines arrive. */
export class Transcripts {
  readonly #streams = { stdout: new Transcript(), stderr: new Transcript() };
  /** Each unbroken run of one stream's lines, with the number of the line that follows it there. */
  readonly #turns: { stream: StreamName; end: number }[] = [];
  readonly #lines = { stdout: 0, stderr: 0 };

  add(stream: StreamName, chunk: Buffer): void {
    this.#streams[stream].add(chunk);
    this.#lines[stream] += countLines(chunk.toString("latin1"));
    const [last, end] = [this.#turns.at(-1), this.#lines[stream]];
    if (last?.stream === stream) last.end = end;
    else this.#turns.push({ stream, end });
  }

  redacted(gate: Gate): Pick<Run, StreamName | "line_order"> {
    const [stdout, stderr] = [this.#streams.stdout.redacted(gate), this.#streams.stderr.redacted(gate)];
    const hasBoth = stdout.stream.bytes > 0 && stderr.stream.bytes > 0;
    const line_order = hasBoth ? this.#orderOf({ stdout: stdout.lineNumbers, stderr: stderr.lineNumbers }) : undefined;
    return { stdout: stdout.stream, stderr: stderr.stream, line_order };
  }

  /** `kept` has the numbers of the lines that were kept. */
  #orderOf(kept: Readonly<Record<StreamName, readonly number[]>>): number[] {
    const counts = [0];
    const taken = { stdout: 0, stderr: 0 };
    for (const { stream, end } of this.#turns) {
      const from = taken[stream];
      while ((kept[stream][taken[stream]] ?? end) < end) taken[stream] += 1;
      if (taken[stream] === from) continue;
      const earlier = STREAMS[(counts.length - 1) % 2] === stream ? (counts.pop() ?? 0) : 0;
      counts.push(earlier + taken[stream] - from);
    }
    return counts;
  }
}
