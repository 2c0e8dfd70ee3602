import { lineFinder } from "../lines.ts";
import { isRecord, type KeyPath, memberOf } from "../parsed.ts";

type Key = KeyPath[number];

const NONE = -1;

/**
 * Where each key and item was written. A lockfile is too large to read twice, so reading appends to three flat lists,
 * and the indexes wait for the first question.
 * Entries are filed under the very object that holds them, so a path through an alias leads to the anchor's lines.
 */
export class Locations {
  private readonly text: string;
  private readonly owners: object[] = [];
  private readonly keys: Key[] = [];
  private offsets = new Int32Array(256);
  /** For a mapping with a `<<` key, the mappings that it takes keys from. */
  readonly merges = new Map<object, readonly Record<string, unknown>[]>();

  private chains: Chains | undefined;
  private lineAt: ((offset: number) => number) | undefined;
  private readonly offsetsByOwner = new Map<object, Map<Key, number>>();

  constructor(text: string) {
    this.text = text;
  }

  get count(): number {
    return this.keys.length;
  }

  add(owner: object, key: Key, offset: number): void {
    const index = this.keys.length;
    if (index === this.offsets.length) {
      const larger = new Int32Array(index * 2);
      larger.set(this.offsets);
      this.offsets = larger;
    }
    this.owners.push(owner);
    this.keys.push(key);
    this.offsets[index] = offset;
  }

  lineOf(root: unknown, path: KeyPath): number | undefined {
    const owner = path.slice(0, -1).reduce(memberOf, root);
    const key = path.at(-1);
    const offset = key === undefined ? 0 : this.offsetOf(owner, key);
    if (offset === undefined) return undefined;
    this.lineAt ??= lineFinder(this.text);
    return this.lineAt(offset);
  }

  private offsetOf(owner: unknown, key: Key): number | undefined {
    if (Array.isArray(owner)) return this.offsetsIn(owner).get(key);
    if (!isRecord(owner)) return undefined;
    const source = this.merges.get(owner)?.find((mapping) => Object.hasOwn(mapping, key));
    return this.offsetsIn(owner).get(String(key)) ?? this.offsetOf(source, key);
  }

  private offsetsIn(owner: object): Map<Key, number> {
    const known = this.offsetsByOwner.get(owner);
    if (known) return known;
    this.chains ??= chainByOwner(this.owners);
    const { last, previous } = this.chains;
    const offsets = new Map<Key, number>();
    for (let entry = last.get(owner) ?? NONE; entry !== NONE; entry = previous[entry] ?? NONE) {
      offsets.set(this.keys[entry] ?? "", this.offsets[entry] ?? 0);
    }
    this.offsetsByOwner.set(owner, offsets);
    return offsets;
  }
}

/** The entries of each collection as a linked list, which takes far less memory than a list for each. */
interface Chains {
  readonly last: ReadonlyMap<object, number>;
  readonly previous: Int32Array;
}

function chainByOwner(owners: readonly object[]): Chains {
  const last = new Map<object, number>();
  const previous = new Int32Array(owners.length);
  owners.forEach((owner, entry) => {
    previous[entry] = last.get(owner) ?? NONE;
    last.set(owner, entry);
  });
  return { last, previous };
}
