import { remembered } from "../../../collections.ts";
import { realFiles } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { sha256 } from "../../files/digest.ts";
import { readText } from "../../files/read.ts";
import type { Source } from "./claims-file.ts";
import { type Extract, MAX_TEXT_BYTES } from "./extractors.ts";
import { SourceText } from "./search.ts";
import { type Kind, kindOf, WITHOUT_TEXT } from "./source-kind.ts";

/** The first and the last, counted from 1. */
export type Pages = readonly [number, number];

/** A source's text with its digest, or why there is none. */
type Reading = { readonly text: SourceText; readonly sha256: string } | { readonly reason: string };

/** One way to get at the text of a source. It reads when first asked, and once. */
export interface Reader {
  readonly hasPages?: boolean;
  /** Why its text may lack something that the source holds. */
  readonly gap?: string;
  read(pages?: Pages): Promise<Reading>;
}

const NO_COMMAND = /^(?:none|cat(?: \{\})?)$/i;
/** These ask for a text that we extract anyway, with our own program and arguments. */
const OWN_COMMANDS: Readonly<Partial<Record<Kind, RegExp>>> = {
  pdf: /^pdftotext(?: -layout| -q| -enc UTF-8)*(?: \{\}(?: -)?)?$/,
  tex: /^detex(?: \{\})?$/,
};
const INCLUDES_FILES = /^[^%\n]*\\(?:input|include)(?![a-z])/m;

/** The readers of the file at `path`, in the order to try them. */
export function readersOf(source: Source, path: string, extract: Extract): readonly Reader[] {
  const kind = kindOf(path, source.local ?? path);
  const command = source.extractCommand?.replace(/\s+/g, " ");
  const isAsItIs = NO_COMMAND.test(command ?? "");

  if (source.extractor !== undefined)
    return noReader(`It needs the extractor ${source.extractor}, which repro does not have.`);
  if (command !== undefined && !isAsItIs && !OWN_COMMANDS[kind]?.test(command))
    return noReader(`Its text comes from a command, and repro runs none that a claims file names: ${command}`);
  if (kind === "pdf") return [pdfReader(path, ["-layout"], extract), pdfReader(path, [], extract)];
  if (kind !== "text" && kind !== "tex") return noReader(WITHOUT_TEXT[kind]);
  const asItIs = reader(async () => readText(path, MAX_TEXT_BYTES) ?? "");
  if (kind === "text") return [asItIs];
  return isAsItIs ? [asItIs, ...texReader(path, extract)] : texReader(path, extract);
}

/** Stands in where nothing would give the text that was quoted. */
export function noReader(reason: string): Reader[] {
  return [{ read: async () => ({ reason }) }];
}

/** `-layout` keeps the rows of a table whole, but sets the lines of two columns side by side. */
function pdfReader(path: string, mode: readonly string[], extract: Extract): Reader {
  const read = (pages?: Pages): Promise<string> => {
    // Not by splitting at form feeds: TeX's old fonts give one for each "fi".
    const range = pages ? ["-f", String(pages[0]), "-l", String(pages[1])] : [];
    // Xpdf's program of the same name prints Latin-1 unless told.
    return extract("pdftotext", [...mode, ...range, "-enc", "UTF-8", path, "-"]);
  };
  return { ...reader(read, "It holds no text. A scan needs OCR first."), hasPages: true };
}

/** Without `-n`, detex follows `\input` to any file of the machine. */
function texReader(path: string, extract: Extract): Reader[] {
  // Given any other name, it adds the ending and may open another file.
  if (!path.endsWith(".tex")) return noReader("detex reads only *.tex.");
  const outcome = realFiles.read(path, MAX_TEXT_BYTES);
  const hasGap = "bytes" in outcome && INCLUDES_FILES.test(outcome.bytes.toString("latin1"));
  const gap = hasGap ? "It includes other files, which are not read." : undefined;
  return [{ ...reader(() => extract("detex", ["-n", path])), gap }];
}

function reader(textOf: (pages?: Pages) => Promise<string>, ifEmpty = "It holds no text."): Reader {
  const readings = new Map<string, Promise<Reading>>();
  async function readNow(pages?: Pages): Promise<Reading> {
    try {
      const raw = await textOf(pages);
      const text = new SourceText(raw);
      return text.isEmpty ? { reason: ifEmpty } : { text, sha256: sha256(raw) };
    } catch (error) {
      if (error instanceof UsageError) return { reason: error.message };
      throw error;
    }
  }
  return { read: (pages) => remembered(readings, String(pages), () => readNow(pages)) };
}
