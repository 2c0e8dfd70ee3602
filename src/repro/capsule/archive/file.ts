import { basename, resolve } from "node:path";
import { checkOutputFile, type OutputKind } from "../../../cli/output-file.ts";
import { attempt } from "../../../host/real-files.ts";
import { LISTED_FILE, type ListedFile, readCapsule } from "../../../snapshot/capsule.ts";
import type { Call } from "../../call.ts";
import { sha256 } from "../../files/digest.ts";
import { readBytes } from "../../files/read.ts";
import { replaceFile } from "../../files/write.ts";
import { integer, listOf, record, type SchemaOf, type TypeOf, text } from "../../typed-schema.ts";
import type { Contents } from "../records.ts";
import { omissionsIn } from "../wording.ts";
import { pack, unpack } from "./layout.ts";

const CAPSULE: OutputKind = {
  name: "a capsule",
  bytes: 64 * 2 ** 20,
  matches: (zip) => attempt(() => readCapsule(zip, "")) !== undefined,
};

const FILES = listOf(LISTED_FILE as SchemaOf<ListedFile>);
export const WRITTEN_CAPSULE = record({
  path: text,
  bytes: integer,
  sha256: text,
  files: FILES,
  omissions: listOf(text),
});
export type WrittenCapsule = TypeOf<typeof WRITTEN_CAPSULE>;

/** Throws if a capsule written to `path` would destroy anything but an earlier one. */
export function checkCapsulePath(call: Call, path: string, inputs: readonly string[]): void {
  checkOutputFile(call.folder, path, CAPSULE, inputs);
}

export function writeCapsule(call: Call, path: string, contents: Contents): WrittenCapsule {
  const { zip, files } = pack(contents);
  replaceFile(resolve(call.folder, path), zip);
  return { path, bytes: zip.length, sha256: sha256(zip), files, omissions: omissionsIn(contents) };
}

export function readCapsuleFile(
  call: Call,
  argument: string,
): { zip: Buffer; files: readonly ListedFile[]; contents: Contents } {
  const zip = readBytes(call.path(argument, "file")) ?? Buffer.alloc(0);
  const capsule = readCapsule(zip, basename(argument));
  return { zip, files: capsule.manifest.files, contents: unpack(capsule, basename(argument)) };
}
