import { extname } from "node:path";
import { isLfsPointer } from "../../../formats/lfs.ts";
import { decodeText } from "../../../formats/text.ts";
import { realFiles } from "../../../host/real-files.ts";

/** The kinds of file whose text we cannot get, and what to do about each. */
export const WITHOUT_TEXT = {
  packed: "It is neither plain text nor a PDF. Save it as one of those, and pin that file.",
  "lfs-pointer": "It is only a Git LFS pointer. Run git lfs pull to get the file.",
  "false-pdf": "It is a web page and not a PDF: perhaps the page to sign in on was saved instead.",
};

export type Kind = "pdf" | "tex" | "text" | keyof typeof WITHOUT_TEXT;

const SNIFFED_BYTES = 4096;
/** Their words are packed or lie among codes, so what a search of the file misses may well be in the document. */
const PACKED_ENDING = /^\.(?:docx?|xlsx?|pptx?|od[tsp]|epub|rtf|ps|djvu|zip|gz|png|jpe?g|tiff?)$/;
const WEB_PAGE = /^\s*<(?:!doctype html|html)/i;
const CONTROL = /(?!\s)\p{Cc}/gu;

/** By its first bytes, and by `name`, which the claims call it. */
export function kindOf(path: string, name: string): Kind {
  const outcome = realFiles.read(path, SNIFFED_BYTES);
  const bytes = "bytes" in outcome ? outcome.bytes : Buffer.alloc(0);
  const { text: start } = decodeText(bytes);
  const ending = extname(name).toLowerCase();
  if (isLfsPointer(start)) return "lfs-pointer";
  if (ending === ".pdf" || start.startsWith("%PDF-")) return WEB_PAGE.test(start) ? "false-pdf" : "pdf";
  if (PACKED_ENDING.test(ending) || isBinary(start)) return "packed";
  return ending === ".tex" ? "tex" : "text";
}

/** Text that was extracted from a PDF has a few control characters too. In compressed data they are one byte in ten. */
function isBinary(start: string): boolean {
  return start.startsWith("PK\x03\x04") || (start.match(CONTROL)?.length ?? 0) > Math.max(16, start.length / 20);
}
