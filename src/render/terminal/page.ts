import type { State, Verdict } from "../../report/types.ts";

export interface TerminalOptions {
  readonly hasColour: boolean;
  readonly width: number;
  readonly isVerbose: boolean;
}

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";

const CODES: Readonly<Record<Style, string>> = {
  bold: "1",
  dim: "2",
  red: "1;31",
  green: "1;32",
  yellow: "1;33",
  blue: "1;34",
  cyan: "36",
};
const COLOURS: Readonly<Record<State | Verdict, Style>> = {
  READY: "green",
  READY_WITH_WARNINGS: "yellow",
  PASS: "green",
  INFO: "blue",
  WARN: "yellow",
  UNKNOWN: "yellow",
  BLOCKED: "red",
};

/** Lines of text for a terminal, wrapped to its width. */
export class Page {
  readonly options: TerminalOptions;
  readonly #lines: string[] = [];

  constructor(options: TerminalOptions) {
    this.options = options;
  }

  paint(style: Style | undefined, text: string): string {
    return style && this.options.hasColour && text !== "" ? `\u001b[${CODES[style]}m${text}\u001b[0m` : text;
  }

  /** A line that is never broken, such as a command to paste. */
  line(text: string, indent = 0): void {
    this.#lines.push((" ".repeat(indent) + text).trimEnd());
  }

  gap(): void {
    if (this.#lines.at(-1)) this.#lines.push("");
  }

  heading(title: string): void {
    this.gap();
    this.line(this.paint("bold", title));
  }

  paragraph(text: string, indent = 0, style?: Style): void {
    for (const line of wrap(text, this.options.width - indent)) this.line(this.paint(style, line), indent);
  }

  /** A paragraph that hangs from a label, `indent` columns in. A wider label pushes only the first line aside. */
  labelled(label: string, text: string, indent: number, labelStyle?: Style, style?: Style): void {
    const start = label.length < indent ? indent : label.length + 2;
    const [first = "", ...rest] = wrap(text, this.options.width - indent, this.options.width - start);
    this.line(this.paint(labelStyle, label) + " ".repeat(start - label.length) + this.paint(style, first));
    for (const line of rest) this.line(this.paint(style, line), indent);
  }

  /** A paragraph whose later lines are set in, so that it stands apart from the next. */
  item(text: string, indent: number, style?: Style): void {
    const room = this.options.width - indent;
    for (const [index, line] of wrap(text, room - 2, room).entries()) {
      this.line(this.paint(style, line), index === 0 ? indent : indent + 2);
    }
  }

  /** Aligned columns. A cell that does not fit its column goes on below. */
  table(
    rows: readonly (readonly string[])[],
    indent = 0,
    styleOf?: (row: number, column: number) => Style | undefined,
  ): void {
    const widths = columnWidths(rows, this.options.width - indent);
    for (const [rowIndex, row] of rows.entries()) {
      const cells = widths.map((width, column) => wrap(row[column] ?? "", width));
      for (let line = 0; cells.some((cell) => line < cell.length); line++) {
        const texts = cells.map((cell, column) => {
          const text = cell[line] ?? "";
          return this.paint(styleOf?.(rowIndex, column), text) + " ".repeat((widths[column] ?? 0) - text.length);
        });
        this.line(texts.join("  "), indent);
      }
    }
  }

  toString(): string {
    return `${this.#lines.join("\n").trimEnd()}\n`;
  }
}

export function colourOf(state: State | Verdict): Style {
  return COLOURS[state];
}

/** Each column as wide as its content; then the widest gives way until they fit. */
function columnWidths(rows: readonly (readonly string[])[], room: number): number[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 1),
  );
  for (let excess = widths.reduce((sum, width) => sum + width + 2, -2) - room; excess > 0; excess--) {
    const widest = Math.max(...widths);
    widths[widths.lastIndexOf(widest)] = Math.max(widest - 1, 1);
  }
  return widths;
}

/** Breaks at spaces, and a word that is too long after a slash if it can. */
function wrap(text: string, laterWidth: number, firstWidth = laterWidth): string[] {
  const lines: string[] = [];
  let rest = text.trim();
  for (let width = firstWidth; rest.length > width; width = laterWidth) {
    const space = rest.lastIndexOf(" ", width);
    const nextSpace = rest.indexOf(" ", width);
    const fitsBelow = (nextSpace === -1 ? rest.length : nextSpace) - space <= laterWidth + 1;
    const slash = Math.max(rest.lastIndexOf("/", width - 1), rest.lastIndexOf("\\", width - 1));
    const cut = space > 0 && (fitsBelow || slash < space) ? space : slash > 0 ? slash + 1 : width;
    lines.push(rest.slice(0, cut).trimEnd());
    rest = rest.slice(cut).trimStart();
  }
  return rest === "" ? lines : [...lines, rest];
}
