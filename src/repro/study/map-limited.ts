/** Enough to hide a disk's delay, and too few to run out of descriptors. */
const FILES_AT_ONCE = 8;

/** The results of `work` in the order of the items, which are worked on a few at a time. */
export async function mapLimited<Item, Result>(
  items: readonly Item[],
  { signal, atOnce = FILES_AT_ONCE }: { signal?: AbortSignal | undefined; atOnce?: number },
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // A loop that throws closes the generator, which stops the other loops too.
  const queue = (function* () {
    yield* items.entries();
  })();
  async function drain(): Promise<void> {
    for (const [index, item] of queue) {
      signal?.throwIfAborted();
      results[index] = await work(item, index);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, drain));
  return results;
}
