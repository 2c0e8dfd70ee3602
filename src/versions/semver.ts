import { compareLists, compareNumbers, compareParts, compareValues, type Part, toPart } from "./compare.ts";

export interface Semver {
  readonly numbers: readonly number[];
  readonly prerelease: readonly Part[];
}

const PARTIAL = /^([\dxX*.]+)(?:-([\dA-Za-z.-]+))?(?:\+[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?$/;

const PLAIN_RELEASE = /^(?:(?:0|[1-9]\d{0,8})\.){2}(?:0|[1-9]\d{0,8})$/;
const isWildcard = (field: string): boolean => field === "x" || field === "X" || field === "*";
const isNumber = (field: string): boolean => /^(?:0|[1-9]\d*)$/.test(field) && Number.isSafeInteger(Number(field));
const isIdentifier = (field: string): boolean => field !== "" && !/^0\d+$/.test(field);

/** A version as a range spells it. `numbers` stops at the first one that is missing or a wildcard. */
export function parsePartial(text: string): Semver | undefined {
  const [, release, label] = PARTIAL.exec(text) ?? [];
  if (release === undefined) return undefined;
  const fields = release.split(".");
  const identifiers = label?.split(".") ?? [];
  if (fields.length > 3 || !fields.every((field) => isNumber(field) || isWildcard(field))) return undefined;
  if (label !== undefined && (fields.length < 3 || !identifiers.every(isIdentifier))) return undefined;
  const wildcard = fields.findIndex(isWildcard);
  if (wildcard >= 0) return { numbers: fields.slice(0, wildcard).map(Number), prerelease: [] };
  return { numbers: fields.map(Number), prerelease: identifiers.map(toPart) };
}

/** Whether a number follows a wildcard, as in `1.x.3`. */
export function hasNumberAfterWildcard(text: string): boolean {
  return /^(?:\d+\.)?[xX*](?:\.[xX*])?\.\d/.test(text);
}

export function parseSemver(text: string): Semver | undefined {
  if (PLAIN_RELEASE.test(text)) return { numbers: text.split(".").map(Number), prerelease: [] };
  const version = parsePartial(text.startsWith("v") ? text.slice(1) : text);
  return version?.numbers.length === 3 ? version : undefined;
}

function compareIdentifiers(a: Part, b: Part): number {
  // Unlike most schemes, this one puts numbers before words.
  return typeof a === typeof b ? compareValues(a, b) : compareParts(b, a);
}

function comparePrereleases(a: readonly Part[], b: readonly Part[]): number {
  if (a.length === 0 || b.length === 0) return compareValues(b.length, a.length);
  return compareLists(a, b, -1, compareIdentifiers);
}

export function compareSemver(a: Semver, b: Semver): number {
  return compareNumbers(a.numbers, b.numbers) || comparePrereleases(a.prerelease, b.prerelease);
}

/** A range opts in to the prereleases of a release by naming one of them. */
export function optsIn(named: Semver, version: Semver): boolean {
  return named.prerelease.length > 0 && compareNumbers(named.numbers, version.numbers) === 0;
}
