import { type Disk, LOCKFILE_BYTES } from "../../../host/disk.ts";
import { nameListOf } from "./database.ts";

/** A file of packages parted by blank lines. It runs to megabytes, so it is cut up and not parsed. */
export class Stanzas {
  readonly nameList: string;
  /** A package comes once for each architecture. */
  readonly #names: readonly string[];
  /** From each name up to the next. */
  readonly #pieces: readonly string[];

  /** `nameField` is what precedes a package's name on its line. */
  constructor(disk: Disk, path: string, nameField: string) {
    const [head = "", ...pieces] = (disk.slice(path, LOCKFILE_BYTES)?.toString("latin1") ?? "").split(`\n${nameField}`);
    if (head.startsWith(nameField)) pieces.unshift(head.slice(nameField.length));
    this.#pieces = pieces;
    this.#names = pieces.map((piece) => piece.slice(0, piece.indexOf("\n")));
    this.nameList = nameListOf(this.#names);
  }

  of(name: string): string[] {
    const stanzas: string[] = [];
    for (let at = this.#names.indexOf(name); at !== -1; at = this.#names.indexOf(name, at + 1))
      stanzas.push(`${this.#pieces[at]?.split("\n\n", 1)[0]}\n`);
    return stanzas;
  }
}

export function fieldOf(stanza: string, label: string): string | undefined {
  const at = stanza.indexOf(`\n${label}`);
  return at === -1 ? undefined : stanza.slice(at + label.length + 1).split("\n", 1)[0];
}
