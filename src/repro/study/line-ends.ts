import { sha256 } from "../files/digest.ts";

const BYTE_ORDER_MARK = "\xef\xbb\xbf";
const ADVICE = "Git does that on checkout, unless .gitattributes marks it -text";

export const withLf = (content: string): string => content.replaceAll("\r\n", "\n");
const unmarked = (content: string): string => content.replace(/^\xef\xbb\xbf/, "");

/** What a checkout or an editor does to a text without changing it, and how to undo that in a string of bytes. */
const INVISIBLE_CHANGES: readonly (readonly [string, (content: string) => string])[] = [
  [`only its line ends differ: LF became CRLF. ${ADVICE}`, withLf],
  [`only its line ends differ: CRLF became LF. ${ADVICE}`, (content) => withLf(content).replaceAll("\n", "\r\n")],
  ["it only gained a byte order mark", unmarked],
  ["it only lost its byte order mark", (content) => BYTE_ORDER_MARK + content],
  ["it only gained a byte order mark and CRLF line ends", (content) => withLf(unmarked(content))],
  ["it only gained a line end after its last line", (content) => content.replace(/\r?\n$/, "")],
  ["it only lost the line end after its last line", (content) => `${content}\n`],
];

/** Why files no longer have the digests that `fits` accepts, if it is nothing that a reader would see. */
export function invisibleChange(files: readonly Buffer[], fits: (digests: string[]) => boolean): string | undefined {
  const undone = (bytes: Buffer, undo: (content: string) => string): Buffer =>
    // Git leaves a file with a zero byte alone.
    bytes.includes(0) ? bytes : Buffer.from(undo(bytes.toString("latin1")), "latin1");
  return INVISIBLE_CHANGES.find(([, undo]) => fits(files.map((bytes) => sha256(undone(bytes, undo)))))?.[0];
}
