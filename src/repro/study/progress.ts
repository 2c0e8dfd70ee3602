import { ERASE_LINE } from "../../cli/progress.ts";
import type { Output } from "../../cli/streams.ts";
import type { Hashing } from "../files/digest.ts";
import { sizeInWords } from "../files/read.ts";
import { mapLimited } from "./map-limited.ts";

/** Less than this is hashed before anyone could read a word about it. */
const WORTH_TELLING_BYTES = 64 * 2 ** 20;

export interface Watching {
  readonly signal?: AbortSignal | undefined;
  /** Where to tell of progress. */
  readonly stderr?: Output | undefined;
}

/** Runs `work`, which hashes `total` bytes. A terminal gets one line that is rewritten, and a log a line for each tenth. */
export async function withProgress<T>(
  total: number,
  { signal, stderr }: Watching,
  work: (hashing: Hashing) => Promise<T>,
): Promise<T> {
  if (!stderr || total < WORTH_TELLING_BYTES) return work({ signal });
  const step = stderr.isTerminal ? 1 : 10;
  let [done, told] = [0, -1];
  function onProgress(bytes: number): void {
    done += bytes;
    const percent = Math.min(Math.floor((100 * done) / total / step) * step, 100);
    if (percent === told) return;
    told = percent;
    const line = `Hashing ${sizeInWords(total)}: ${percent}%`;
    stderr?.write(stderr.isTerminal ? `\r${line}` : `${line}\n`);
  }
  return erasingAfter(stderr, work({ signal, onProgress }));
}

/** The results of `work`, in the order of the sources. `doing` is what a terminal is told meanwhile. */
export function eachSource<Source, Result>(
  { stderr }: Watching,
  { doing, atOnce }: { doing: string; atOnce: number },
  sources: readonly Source[],
  work: (source: Source) => Promise<Result>,
): Promise<Result[]> {
  const results = mapLimited(sources, { atOnce }, (source, index) => {
    if (stderr?.isTerminal) stderr.write(`${ERASE_LINE}${doing} source ${index + 1} of ${sources.length}...`);
    return work(source);
  });
  return erasingAfter(stderr, results);
}

function erasingAfter<T>(stderr: Output | undefined, work: Promise<T>): Promise<T> {
  return work.finally(() => stderr?.isTerminal && stderr.write(ERASE_LINE));
}
