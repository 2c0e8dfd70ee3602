import { parseJson } from "../../../formats/json.ts";
import { FormatError, type KeyPath, textAt, valueAt } from "../../../formats/parsed.ts";
import { languageCalled } from "../language.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const CELL_MAGIC = /^\s*%%(\w+)[^\n]*/;
/** A cell for the package manager, the help or the shell. */
const JULIA_MODE = /^\s*[\]?;]/;
const RUNS_ITS_CELL = /^(?:time|timeit|capture|prun|debug|px)$/;

/** The code cells of a Jupyter notebook, in format 3 or 4. It throws a `FormatError` for anything else. */
export function notebookSnippets(text: string): Snippet[] {
  const { value, lineOf } = parseJson(text);
  const isOld = valueAt(value, "worksheets") !== undefined;
  const [list, field]: [KeyPath, string] = isOld ? [["worksheets", 0, "cells"], "input"] : [["cells"], "source"];
  const cells = valueAt(value, ...list);
  if (!Array.isArray(cells)) throw new FormatError("it is no notebook, since it has no list of cells", 1, 1);
  const metadata = valueAt(value, "metadata");
  const named = [
    textAt(metadata, "kernelspec", "language"),
    textAt(metadata, "language_info", "name"),
    textAt(metadata, "kernelspec", "name"),
  ].filter((name) => name !== undefined);
  const kernel = named.length === 0 ? "python" : named.map(languageCalled).find(Boolean);
  if (!kernel) throw new FormatError(`its kernel is for ${named[0]}, a language that has no rules`, 1, 1);

  return cells.flatMap((cell: unknown, index) => {
    if (textAt(cell, "cell_type") !== "code") return [];
    const source = valueAt(cell, field) ?? "";
    const keys = [...list, index, field];
    const lines: unknown[] = Array.isArray(source) ? source : [source];
    if (!lines.every((line) => typeof line === "string")) {
      throw new FormatError(`the source of cell ${index + 1} is not text`, lineOf(keys) ?? 1, 1);
    }
    const code = lines.join("").replaceAll("\r\n", "\n");
    if (kernel === "julia" && JULIA_MODE.test(code)) return [];
    const [magicLine = "", magic] = CELL_MAGIC.exec(code) ?? [];
    const language = magic === undefined || RUNS_ITS_CELL.test(magic) ? kernel : languageCalled(magic);
    const place: Snippet["place"] = (line) => ({
      line: lineOf([...keys, line - 1]) ?? lineOf(keys),
      cell: index + 1,
      cell_line: line,
    });
    const withoutMagic = magicLine.replace(/[^\n]+/g, "") + code.slice(magicLine.length);
    return language ? { ...snippetOf(language, withoutMagic), place } : [];
  });
}
