// The envelope of a capsule, which `repro` writes and both programs read. People keep these: a field may be added, and none may change.
import { createHash } from "node:crypto";
import { parseJson } from "../formats/json.ts";
import { FormatError, valueAt } from "../formats/parsed.ts";
import { readZip, ZipError, type ZipLimits } from "../formats/zip.ts";
import { UsageError } from "../report/errors.ts";
import { breach, integer, listOf, record, type Schema, text } from "../schema/schema.ts";

export const MANIFEST_FILE = "manifest.json";
export const SNAPSHOT_FILE = "snapshot.json";
export const CAPSULE_LIMITS: ZipLimits = { entries: 2000, bytes: 50 * 2 ** 20 };

/** What a file manager adds when a folder is packed again. */
const SYSTEM_FILE = /(?:^|\/)(?:__MACOSX\/|(?:\.DS_Store|Thumbs\.db)$)/;

export interface ListedFile {
  readonly path: string;
  readonly size: number;
  readonly sha256: string;
}

export interface Manifest {
  readonly format: "repro-capsule";
  readonly schema_version: 1;
  readonly devrepro_version: string;
  readonly name: string;
  readonly created_at: string;
  /** Every entry but the manifest. */
  readonly files: readonly ListedFile[];
}

export const LISTED_FILE = record({ path: text, size: integer, sha256: text });
const MANIFEST = record({ schema_version: integer, name: text, created_at: text, files: listOf(LISTED_FILE) });

export interface Capsule {
  readonly manifest: Manifest;
  readonly files: ReadonlyMap<string, Buffer>;
}

/** Refuses a capsule unless it holds exactly what its manifest lists. `label` is what errors call it. */
export function readCapsule(zip: Buffer, label: string): Capsule {
  const files = fromOwnFolder(entriesOf(zip, label));
  const manifest = manifestIn(files, label);
  const listed = new Set([MANIFEST_FILE, ...manifest.files.map(({ path }) => path)]);
  if (listed.size <= manifest.files.length) throw refusal(label, "was altered: its manifest lists a file twice");
  for (const { path, size, sha256 } of manifest.files) {
    const content = files.get(path);
    if (!content) throw refusal(label, `was altered: "${path}" is in its manifest, but missing`);
    if (content.length !== size || createHash("sha256").update(content).digest("hex") !== sha256) {
      throw refusal(label, `was altered: "${path}" does not match the hash in its manifest`);
    }
  }
  const unlisted = [...files.keys()].find((path) => !listed.has(path) && !SYSTEM_FILE.test(path));
  if (unlisted !== undefined) throw refusal(label, `was altered: "${unlisted}" is not in its manifest`);
  return { manifest, files };
}

/** One of a capsule's JSON files, held to its schema. */
export function documentIn<T>(files: Capsule["files"], path: string, schema: Schema, label: string): T {
  const document = jsonIn(files, path, label);
  const fault = breach(schema, document);
  if (fault) throw refusal(label, `is damaged: in ${path}, ${fault}`);
  return document as T;
}

function entriesOf(zip: Buffer, label: string): Map<string, Buffer> {
  try {
    return readZip(zip, CAPSULE_LIMITS);
  } catch (error) {
    throw error instanceof ZipError ? refusal(label, error.message) : error;
  }
}

/** A browser may unpack a download by itself, and whoever packs it again packs the folder. */
function fromOwnFolder(files: Map<string, Buffer>): Map<string, Buffer> {
  const folder = `${[...files.keys()].find((path) => !SYSTEM_FILE.test(path))?.split("/", 1)}/`;
  if (files.has(MANIFEST_FILE) || ![...files.keys()].every((path) => path.startsWith(folder) || SYSTEM_FILE.test(path)))
    return files;
  return new Map(
    [...files].flatMap(([path, content]) => (path.startsWith(folder) ? [[path.slice(folder.length), content]] : [])),
  );
}

function manifestIn(files: Capsule["files"], label: string): Manifest {
  if (!files.has(MANIFEST_FILE)) throw refusal(label, `is not a capsule: it has no ${MANIFEST_FILE}`);
  const document = jsonIn(files, MANIFEST_FILE, label);
  if (valueAt(document, "format") !== "repro-capsule") {
    throw refusal(label, `is not a capsule: its ${MANIFEST_FILE} is another program's`);
  }
  const version = valueAt(document, "schema_version");
  if (typeof version === "number" && version > 1) {
    throw refusal(label, `is in format ${version}, from a later devrepro. This one reads format 1: upgrade it`);
  }
  return documentIn(files, MANIFEST_FILE, MANIFEST, label);
}

function jsonIn(files: Capsule["files"], path: string, label: string): unknown {
  if (!files.has(path)) throw refusal(label, `is damaged: ${path} is missing`);
  try {
    return parseJson(String(files.get(path))).value;
  } catch (error) {
    throw error instanceof FormatError
      ? refusal(label, `is damaged: ${path} does not parse (${error.message})`)
      : error;
  }
}

function refusal(label: string, clause: string): UsageError {
  return new UsageError("unusable-input", `${label} ${clause}.`);
}
