import { ElfFile, wordAt } from "./elf.ts";
import { sole } from "./nearby.ts";
import type { DiskReader } from "./reader.ts";

const MAX_BUILD_INFO_BYTES = 64 * 1024;
/** Go sorts variables by size, so those that hold a string, a pointer and a length, come early. */
const STRING_VARIABLES_BYTES = 16 * 1024;
const WORD_BYTES = 8;
const STRING_BYTES = 2 * WORD_BYTES;
/** How many variables before its neighbour a version may be declared. */
const MAX_VARIABLES_APART = 2;
const MAX_VERSION_BYTES = 64;

/** What the linker was told to put into a variable. Go records that, unless the program was built with `-trimpath`. */
export const fromGoLinkerFlag: DiskReader = ({ name, marker, pattern = "" }, { realPath }, { disk }) => {
  const flags = /^build\t-ldflags=(.*)/m.exec(buildInfoOf(new ElfFile(disk, realPath), name) ?? "")?.[1] ?? "";
  const setting = flags
    .split(/[\s"'\\]+/)
    .map((word) => word.replace(/^-X=/, ""))
    .findLast((word) => word.startsWith(`${marker}=`));
  const version = new RegExp(pattern).exec(setting?.slice(`${marker}=`.length) ?? "")?.[1];
  return version === undefined ? undefined : { version, path: realPath };
};

/**
 * The variable that holds the version, in a program without symbols. A package's variables stay side by side, so it is
 * known by a neighbour that a release build sets, such as the commit's hash: `bytes` long, and matching `marker`.
 */
export const fromGoVariable: DiskReader = ({ name, marker = "", bytes = 0, pattern = "" }, { realPath }, { disk }) => {
  const program = new ElfFile(disk, realPath);
  const variables = buildInfoOf(program, name) && program.startOf(".data", STRING_VARIABLES_BYTES);
  if (!variables) return undefined;
  const textAt = (at: number): string => {
    const length = at < 0 ? 0 : wordAt(variables, at + WORD_BYTES);
    if (length === 0 || length > MAX_VERSION_BYTES) return "";
    return program.at(wordAt(variables, at), length)?.toString("latin1") ?? "";
  };

  const versions = new Set<string>();
  for (const neighbour of stringsOfLength(variables, bytes).filter((at) => new RegExp(marker).test(textAt(at)))) {
    for (let back = 1; back <= MAX_VARIABLES_APART; back++) {
      const version = new RegExp(pattern).exec(textAt(neighbour - back * STRING_BYTES))?.[1];
      if (version !== undefined) versions.add(version);
    }
  }
  const version = sole([...versions]);
  return version === undefined ? undefined : { version, path: realPath };
};

/** Only of a program built from `mainPackage`: others link its packages too, and launchers take its name. */
function buildInfoOf(program: ElfFile, mainPackage: string | undefined): string | undefined {
  const info = program.startOf(".go.buildinfo", MAX_BUILD_INFO_BYTES)?.toString("latin1");
  return /path\t(.*)/.exec(info ?? "")?.[1] === mainPackage ? info : undefined;
}

/** Where `variables` may hold a string of this length. */
function stringsOfLength(variables: Buffer, length: number): number[] {
  const word = Buffer.alloc(WORD_BYTES);
  word.writeUInt32LE(length);
  const places: number[] = [];
  for (let at = variables.indexOf(word, WORD_BYTES); at !== -1; at = variables.indexOf(word, at + 1))
    if (at % WORD_BYTES === 0) places.push(at - WORD_BYTES);
  return places;
}
