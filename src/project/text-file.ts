import { positionOf } from "../formats/parsed.ts";
import type { DecodedText, Encoding } from "../formats/text.ts";
import { fileEvidence } from "../report/finding.ts";
import type { Evidence } from "../report/types.ts";

export interface Line {
  /** Trimmed, and without its `#` comment. */
  readonly text: string;
  readonly number: number;
}

/** A project's file, decoded, with LF line ends. */
export class TextFile {
  /** From the project's root, with forward slashes. */
  readonly name: string;
  readonly text: string;
  readonly encoding: Encoding;
  readonly hasCrlf: boolean;
  readonly hasBadBytes: boolean;

  constructor(name: string, decoded: Pick<DecodedText, "text"> & Partial<DecodedText>) {
    this.name = name;
    this.text = decoded.text;
    this.encoding = decoded.encoding ?? "utf-8";
    this.hasCrlf = decoded.hasCrlf ?? false;
    this.hasBadBytes = decoded.hasBadBytes ?? false;
  }

  /** The lines that hold more than a comment. */
  lines(): Line[] {
    return this.text
      .split(/\r|\n/)
      .map((line, index) => ({ text: line.replace(/(?:^|\s)#.*/, "").trim(), number: index + 1 }))
      .filter(({ text }) => text !== "");
  }

  /** The same, with each line that ends in a backslash joined to the next. */
  joinedLines(): Line[] {
    const joined: Line[] = [];
    let goesOn = false;
    for (const { text, number } of this.lines()) {
      const start = goesOn ? joined.pop() : undefined;
      goesOn = text.endsWith("\\");
      joined.push({ text: (start?.text ?? "") + text.replace(/\\$/, " "), number: start?.number ?? number });
    }
    return joined;
  }

  /** A match of a pattern in this file's text, as evidence. */
  quote(match: RegExpMatchArray, excerpt = match[0].trim()): Evidence {
    return this.evidence(this.lineAt(match.index ?? 0), excerpt);
  }

  /** The line that holds the character at `offset`. */
  lineAt(offset: number): number {
    return positionOf(this.text, offset).line;
  }

  /** Never shorten an excerpt: the gate does that, after it has looked for secrets. */
  evidence(line?: number, excerpt?: string): Evidence {
    return fileEvidence(this.name, excerpt, line);
  }
}
