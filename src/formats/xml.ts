import { lineFinder } from "./lines.ts";
import { Scanner } from "./scanner.ts";
import { setOwn } from "./tree.ts";

export interface XmlElement {
  /** Without its namespace prefix. */
  readonly name: string;
  /** By name as written, prefix included. */
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlElement[];
  /** The element's own text, trimmed. That of its children is not part of it. */
  readonly text: string;
  readonly line: number;
}

const SPACE = /[ \t\r\n]*/y;
const NAME = /[A-Za-z_:\u00c0-\uffff][\w:.\u00b7-\uffff-]*/y;
const TEXT = /[^<&]*/y;
const IN_DOUBLE_QUOTES = /[^<&"]*/y;
const IN_SINGLE_QUOTES = /[^<&']*/y;
const REFERENCE = /&(?:#\d+|#x[\da-fA-F]+|[A-Za-z_:\u00c0-\uffff][\w:.\u00b7-\uffff-]*);/y;
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&apos;": "'" };

/** The root element. A DOCTYPE is skipped, so an entity that XML does not predefine stays as written. */
export function parseXml(text: string): XmlElement {
  return new XmlReader(text).document();
}

class XmlReader extends Scanner {
  private readonly lineAt = lineFinder(this.text);

  document(): XmlElement {
    this.skipBlank();
    if (this.sees("<!DOCTYPE")) this.skipDoctype();
    this.skipBlank();
    if (!this.sees("<")) this.fail("expected the root element");
    const root = this.element(1);
    this.skipBlank();
    if (!this.atEnd) this.fail("more text follows the root element");
    return root;
  }

  private element(depth: number): XmlElement {
    this.checkNesting(depth);
    const start = this.offset++;
    const tag = this.take(NAME) || this.fail("expected an element's name");
    const attributes = this.attributes();
    const { children, text } = this.eat("/>") ? { children: [], text: "" } : this.content(tag, start, depth);
    return { name: tag.slice(tag.indexOf(":") + 1), attributes, children, text, line: this.lineAt(start) };
  }

  private attributes(): Record<string, string> {
    const attributes: Record<string, string> = {};
    while (this.take(SPACE)) {
      const start = this.offset;
      const name = this.take(NAME);
      if (name === "") break;
      if (Object.hasOwn(attributes, name)) this.fail("an attribute is given twice", start);
      this.skip(SPACE);
      this.expect("=", "expected an equals sign after the attribute's name");
      this.skip(SPACE);
      setOwn(attributes, name, this.attributeValue());
    }
    return attributes;
  }

  private attributeValue(): string {
    const start = this.offset;
    const quote = this.take(/["']/y) || this.fail("an attribute's value needs quotes");
    let value = "";
    for (;;) {
      value += this.take(quote === '"' ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES).replace(/\r\n|[\t\r\n]/g, " ");
      if (this.eat(quote)) return value;
      if (!this.sees("&")) this.fail("an attribute's value is not closed, or holds an unescaped less-than sign", start);
      value += this.reference();
    }
  }

  /** Reads from the end of a start tag to the end of the closing tag. */
  private content(tag: string, start: number, depth: number): { children: XmlElement[]; text: string } {
    this.expect(">", "expected the end of the tag");
    const children: XmlElement[] = [];
    let text = "";
    for (text += this.take(TEXT); !this.sees("</"); text += this.take(TEXT)) {
      if (this.atEnd) this.fail("an element is never closed", start);
      else if (this.sees("&")) text += this.reference();
      else if (this.sees("<![CDATA[")) text += this.enclosed("<![CDATA[", "]]>", "a CDATA section");
      else if (!this.skipNote()) children.push(this.element(depth + 1));
    }
    this.closingTag(tag, start);
    return { children, text: text.trim() };
  }

  private closingTag(tag: string, openedAt: number): void {
    const start = this.offset;
    this.eat("</");
    if (this.take(NAME) !== tag) {
      this.fail(`the closing tag does not match the element opened on line ${this.lineAt(openedAt)}`, start);
    }
    this.skip(SPACE);
    this.expect(">", "expected the end of the tag");
  }

  private reference(): string {
    const start = this.offset;
    const written = this.take(REFERENCE) || this.fail("an ampersand must be escaped");
    if (!written.startsWith("&#")) return ENTITIES[written] ?? written;
    const code = Number(`0${written.slice(2, -1)}`);
    if (code === 0 || code > 0x10ffff) this.fail("a reference names no Unicode character", start);
    return String.fromCodePoint(code);
  }

  private skipBlank(): void {
    do this.skip(SPACE);
    while (this.skipNote());
  }

  /** Skips a comment or a processing instruction, and says whether there was one. */
  private skipNote(): boolean {
    const note = this.enclosed("<!--", "-->", "a comment") ?? this.enclosed("<?", "?>", "a processing instruction");
    return note !== undefined;
  }

  private skipDoctype(): void {
    const start = this.offset;
    let open = 0;
    do {
      this.skip(/[^<>"']*/y);
      const next = this.peek();
      if (next === "") this.fail("the DOCTYPE is never closed", start);
      else if (next === '"' || next === "'") this.enclosed(next, next, "a quote in the DOCTYPE");
      else if (!this.skipNote()) {
        open += next === "<" ? 1 : -1;
        this.offset++;
      }
    } while (open > 0);
  }
}
