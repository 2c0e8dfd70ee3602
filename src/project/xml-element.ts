import { parseXml, type XmlElement } from "../formats/xml.ts";
import type { Disk } from "../host/disk.ts";
import { fileEvidence } from "../report/finding.ts";
import type { Evidence } from "../report/types.ts";
import type { Folder } from "./folder.ts";

/** An element of an XML file. It knows its file, so that it can be quoted. */
export class Element {
  readonly file: string;
  readonly name: string;
  readonly text: string;
  readonly attributes: XmlElement["attributes"];
  readonly #parsed: XmlElement;

  constructor(file: string, parsed: XmlElement) {
    this.file = file;
    this.name = parsed.name;
    this.text = parsed.text;
    this.attributes = parsed.attributes;
    this.#parsed = parsed;
  }

  get children(): Element[] {
    return this.#parsed.children.map((child) => new Element(this.file, child));
  }

  /** Follows `names` down, taking the first child of each name. */
  get(...names: string[]): Element | undefined {
    let found: XmlElement | undefined = this.#parsed;
    for (const name of names) found = found?.children.find((child) => child.name === name);
    return found && new Element(this.file, found);
  }

  all(name: string): Element[] {
    return this.children.filter((child) => child.name === name);
  }

  /** Every element of that name at any depth, in document order. */
  descendants(name: string): Element[] {
    const found: Element[] = [];
    const visit = (each: XmlElement): void => {
      if (each.name === name) found.push(new Element(this.file, each));
      each.children.forEach(visit);
    };
    this.#parsed.children.forEach(visit);
    return found;
  }

  evidence(excerpt = `${this.name}: ${this.text}`): Evidence {
    return fileEvidence(this.file, excerpt, this.#parsed.line);
  }
}

/** The root element of a project's file. XML readers take any encoding. */
export function readXml(folder: Folder, name: string, refusedBy: string): Element | undefined {
  const read = folder.parse(name, parseXml, { refusedBy, chokesOn: [] });
  return read && new Element(read[0].name, read[1]);
}

/** For a file of the machine and not of the project. `undefined` too where it does not parse. */
export function readUserXml(path: string | undefined, disk: Disk): Element | undefined {
  return path === undefined ? undefined : disk.parsed(path, (text) => new Element(path, parseXml(text)));
}
