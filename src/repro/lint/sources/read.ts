import { isLfsPointer } from "../../../formats/lfs.ts";
import { decodeText } from "../../../formats/text.ts";
import type { Disk } from "../../../host/disk.ts";
import { CAUSES } from "../../../project/file-reader.ts";
import { sizeInWords } from "../../files/read.ts";

/** The text of a source file, or a clause that says why there is none. */
export function readSource(disk: Disk, path: string, mostBytes: number): { text: string } | { cause: string } {
  const outcome = disk.load(path, mostBytes);
  if ("failure" in outcome) {
    const { failure } = outcome;
    if (failure === "too-large") return { cause: `it is larger than ${sizeInWords(mostBytes)}` };
    return { cause: failure === "absent" ? "it is a link that leads nowhere" : CAUSES[failure] };
  }
  const { text } = decodeText(outcome.bytes);
  if (text.slice(0, 1024).includes("\0")) return { cause: "it is not text" };
  if (isLfsPointer(text)) return { cause: "it is a Git LFS pointer, and its content is not here" };
  return { text };
}
