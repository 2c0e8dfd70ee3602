import { gunzipSync } from "node:zlib";
import { remembered } from "../collections.ts";
import { decodeLz4 } from "../formats/lz4.ts";
import type { Disk } from "../host/disk.ts";
import { compareVersions } from "../versions/compare.ts";
import type { ListFormat } from "./installers.ts";

const MAX_LIST_BYTES = 256 * 1024 * 1024;
const LZ4_MAGIC = "04224d18";
const GZIP_MAGIC = "1f8b";

/** An installer's package lists. They run to 50 MB and few names are asked for, so they are searched and not parsed. */
export class PackageLists {
  readonly #lists: readonly Buffer[];
  readonly #format: ListFormat;
  readonly #found = new Map<string, Map<string, string>>();

  /** `undefined` if one of the files cannot be read, as with xz. */
  static read(files: readonly string[], format: ListFormat, disk: Disk): PackageLists | undefined {
    const lists = files.flatMap((file) => contentOf(file, disk) ?? []);
    return lists.length === files.length ? new PackageLists(lists, format) : undefined;
  }

  constructor(lists: readonly Buffer[], format: ListFormat) {
    this.#lists = lists;
    this.#format = format;
  }

  versionOf(name: string): string | undefined {
    return this.startingWith(`${name}\n`).get(name);
  }

  /** The newest version of each package whose name starts so. */
  startingWith(start: string): ReadonlyMap<string, string> {
    return remembered(this.#found, start, () => {
      const entries = this.#lists.flatMap((list) => [...entriesOf(list, start, this.#format)]);
      return new Map(entries.sort(([, a], [, b]) => compareVersions(a, b)));
    });
  }
}

function contentOf(file: string, disk: Disk): Buffer | undefined {
  const outcome = disk.load(file, MAX_LIST_BYTES);
  if (!("bytes" in outcome)) return undefined;
  const { bytes } = outcome;
  const magic = bytes.toString("hex", 0, 4);
  try {
    if (magic === LZ4_MAGIC) return decodeLz4(bytes, MAX_LIST_BYTES);
    if (magic.startsWith(GZIP_MAGIC)) return gunzipSync(bytes, { maxOutputLength: MAX_LIST_BYTES });
  } catch {
    return undefined;
  }
  const isText = /^[\w\s:.-]*$/.test(bytes.toString("latin1", 0, 4));
  return isText ? bytes : undefined;
}

function* entriesOf(list: Buffer, start: string, format: ListFormat): Generator<[name: string, version: string]> {
  const lineFrom = (offset: number): string => list.toString("latin1", offset, list.indexOf("\n", offset));
  const marker = format.name + start;
  for (let at = list.indexOf(marker); at !== -1; at = list.indexOf(marker, at + 1)) {
    // The name's field starts a line, or a file within a tar archive.
    if (at > 0 && !["\n", "\0"].includes(list.toString("latin1", at - 1, at))) continue;
    const versionAt = list.indexOf(format.version, at);
    if (versionAt === -1) return;
    const name = lineFrom(at + format.name.length);
    yield [name, upstreamVersion(name, lineFrom(versionAt + format.version.length))];
  }
}

/** The maker's number within a package's version. Debian's default JDK 17 is numbered 1.17. */
function upstreamVersion(name: string, version: string): string {
  const number = /^(?:\d+:)?(?:.*really)?(\d+(?:\.\d+)*)/.exec(version)?.[1] ?? "0";
  return name.startsWith("default-j") ? number.replace(/^1\./, "") : number;
}
