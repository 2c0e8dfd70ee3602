import { ERASE_LINE } from "../../../cli/progress.ts";
import type { Call } from "../../call.ts";
import { mapLimited } from "../map-limited.ts";
import type { Source } from "./claims-file.ts";

/** The results of `work`, in the order of the sources. `doing` is what a terminal is told meanwhile. */
export async function eachSource<Result>(
  { stderr }: Call,
  { doing, atOnce }: { doing: string; atOnce: number },
  sources: readonly Source[],
  work: (source: Source) => Promise<Result>,
): Promise<Result[]> {
  const terminal = stderr?.isTerminal ? stderr : undefined;
  try {
    return await mapLimited(sources, { atOnce }, (source, index) => {
      terminal?.write(`${ERASE_LINE}${doing} source ${index + 1} of ${sources.length}...`);
      return work(source);
    });
  } finally {
    terminal?.write(ERASE_LINE);
  }
}
