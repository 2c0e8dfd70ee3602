// Part of the launcher, so it too must load on any Node.
import { existsSync, openSync, readSync } from "node:fs";
import { Script } from "node:vm";

/** One of the values that a chunk of the program offers to the others, by its place in their list. */
type Load = (chunk: string, index: number) => unknown;

/** A part of a pack, which is good until the next read. */
export type ReadPack = (position: number, length: number) => Buffer;

/** Compiling the program takes longer than a scan, so the build also leaves it compiled for the Node that built it. */
export const BYTECODE_ENDING = `-${process.version}-${process.platform}-${process.arch}.bytecode`;

/** A pack opens with this much text: a line for each chunk, with its name, position and length. */
export const INDEX_BYTES = 16384;

let buffer = Buffer.allocUnsafeSlow(1024 * 1024);

/** The loader of a program on disk. `program` is its path, less the ending. */
export function chunkLoader(program: string, scripts = new Map<string, Script>()): Load {
  const bytecode = program + BYTECODE_ENDING;
  return packLoader(openFile(`${program}.pack`), existsSync(bytecode) ? openFile(bytecode) : undefined, scripts);
}

/** Starts each chunk when it is first asked for. `scripts` receives them, by name. */
export function packLoader(sources: ReadPack, bytecode: ReadPack | undefined, scripts: Map<string, Script>): Load {
  const sourceOf = chunksIn(sources);
  const bytecodeOf = bytecode && chunksIn(bytecode);
  const offers = new Map<string, readonly unknown[]>();
  const texts = new Map<string, string>();

  /** The pack is ASCII, which decodes fastest as Latin-1. */
  function loadText(name: string): string {
    const text = texts.get(name) ?? sourceOf(name).toString("latin1");
    texts.set(name, text);
    return text;
  }

  function start(chunk: string): readonly unknown[] {
    const source = loadText(chunk);
    const script = new Script(source, { filename: "devrepro", cachedData: bytecodeOf?.(chunk) });
    scripts.set(chunk, script);
    const offered = script.runInThisContext()(require, load, loadText);
    offers.set(chunk, offered);
    return offered;
  }

  function load(chunk: string, index: number): unknown {
    return (offers.get(chunk) ?? start(chunk))[index];
  }

  return load;
}

function chunksIn(read: ReadPack): (chunk: string) => Buffer {
  const index = read(0, INDEX_BYTES).toString("latin1");
  return (chunk) => {
    const start = index.indexOf(`\n${chunk} `);
    if (start === -1) throw new Error("the program's file lacks a chunk");
    const fields = index.slice(start, index.indexOf("\n", start + 1)).split(" ");
    return read(Number(fields[1]), Number(fields[2]));
  };
}

/** The file stays open, so that a server which outlives an upgrade goes on with the version that it started as. */
function openFile(path: string): ReadPack {
  const descriptor = openSync(path, "r");
  // Memory that is used again costs less than fresh memory.
  return (position, length) => {
    if (length > buffer.length) buffer = Buffer.allocUnsafeSlow(length);
    if (readSync(descriptor, buffer, 0, length, position) < length) throw new Error("the program's file is cut short");
    return buffer.subarray(0, length);
  };
}
