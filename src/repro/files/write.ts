import { closeSync, fstatSync, fsyncSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { writeOutputFile } from "../../cli/output-file.ts";
import type { Encoding } from "../../formats/text.ts";

/** Replaces a file so that it has its old content or the whole new one, whatever happens. */
export const replaceFile = writeOutputFile;

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function writeJson(file: string, value: object): void {
  replaceFile(file, asJson(value));
}

export function withLineEnds(text: string, hasCrlf: boolean): string {
  return hasCrlf ? text.replaceAll("\n", "\r\n") : text;
}

/** Text with the byte order mark and the line ends of the file that it came from. */
export function asSaved(text: string, saved: { encoding: Encoding; hasCrlf: boolean } | undefined): string {
  return (saved?.encoding === "utf-8-bom" ? "\ufeff" : "") + withLineEnds(text, saved?.hasCrlf ?? false);
}

/** Returns once `content` is on the disk. A write that fails is taken back, so call it under the folder's lock. */
export function appendToFile(file: string, content: string | Uint8Array): void {
  const descriptor = openSync(file, "a");
  try {
    const { size } = fstatSync(descriptor);
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } catch (error) {
      ftruncateSync(descriptor, size);
      throw error;
    }
  } finally {
    closeSync(descriptor);
  }
}
