/** A number or a word between a version's separators. */
export type Part = number | string;

/** The leading numbers, less a `v`: `v2.43.0.windows.1` gives 2, 43 and 0. */
export function releaseNumbers(version: string): number[] {
  return /^v?(\d+(?:\.\d+)*)/i.exec(version.trim())?.[1]?.split(".").map(Number) ?? [];
}

/** As `releaseNumbers`, but undefined when there are none. */
export function readRelease(version: string): number[] | undefined {
  const numbers = releaseNumbers(version);
  return numbers.length > 0 ? numbers : undefined;
}

export function compareValues<T extends Part>(a: T, b: T): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Compares place by place, with `filler` standing in where one list has ended. */
export function compareLists<T>(a: readonly T[], b: readonly T[], filler: T, compare: (a: T, b: T) => number): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const order = compare(a[at] ?? filler, b[at] ?? filler);
    if (order !== 0) return order;
  }
  return 0;
}

export function compareNumbers(a: readonly number[], b: readonly number[]): number {
  return compareLists(a, b, 0, compareValues);
}

/** Numbers by value and words by spelling, with every word before every number. */
export function compareParts(a: Part, b: Part): number {
  if (typeof a === typeof b) return compareValues(a, b);
  return typeof a === "string" ? -1 : 1;
}

export function toPart(text: string): Part {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The runs of digits and of letters: `1.0rc2` gives 1, 0, "rc" and 2. */
export function splitParts(text: string): Part[] {
  return text.match(/\d+|[a-z]+/gi)?.map(toPart) ?? [];
}

/** Missing numbers count as zero, so `21` starts with `21.0.0`. */
export function startsWithNumbers(numbers: readonly number[], prefix: readonly number[]): boolean {
  return prefix.every((number, at) => number === (numbers[at] ?? 0));
}

/** The first release past all that share the first `length` numbers: 1.2.3 and 2 give 1.3. */
export function nextRelease(numbers: readonly number[], length: number): number[] {
  return numbers.slice(0, length).map((number, at) => (at === length - 1 ? number + 1 : number));
}

/** How many numbers a caret holds fixed: up to the first that is not zero. */
export function caretLength(numbers: readonly number[]): number {
  return numbers.findIndex((number) => number !== 0) + 1 || numbers.length;
}

/** Words that announce a release to come, earliest first. Any other suffix (`p1`, `_392`, `-1ubuntu1`) follows it. */
const PRERELEASE_STAGES = [
  /^(?:dev|devel|snapshot|nightly|canary|next|internal|ea)$/,
  /^(?:alpha|a)$/,
  /^(?:beta|b)$/,
  /^(?:milestone|m|pre|preview)$/,
  /^(?:rc|cr)$/,
];

function suffixParts(version: string): Part[] {
  const suffix = version
    .trim()
    .toLowerCase()
    .replace(/^v?\d+(?:\.\d+)*/, "");
  // A letter alone at the end is a patch (OpenSSL 1.1.1a, tmux 3.3a), and a plus sign starts build details.
  const word = /^[-._~]?([a-z]{2,}|[a-z](?=\d))/.exec(suffix)?.[1] ?? "";
  const stage = PRERELEASE_STAGES.findIndex((words) => words.test(word));
  const parts = splitParts(suffix);
  return stage < 0 ? [PRERELEASE_STAGES.length, ...parts] : [stage, ...parts.slice(1)];
}

/** A total order for sorting the versions of any tool. A prerelease comes before its release, and `21` equals `21.0.0`. */
export function compareVersions(a: string, b: string): number {
  return (
    compareNumbers(releaseNumbers(a), releaseNumbers(b)) ||
    compareLists(suffixParts(a), suffixParts(b), "", compareParts)
  );
}

/** `3.12` of `3.12.4`: the releases that can share compiled packages. */
export function releaseLine(version: string): string {
  return /^\d+\.\d+/.exec(version)?.[0] ?? version;
}
