import { remembered } from "../../../collections.ts";
import type { Family } from "../language.ts";
import type { Call } from "./value.ts";

export interface Row {
  /** Modules, parted by spaces. `*` is any receiver; without one, the names stand alone. */
  readonly in?: string;
  /** Parted by spaces. */
  readonly calls: string;
}

export type Rows<R extends Row> = Readonly<Partial<Record<Family | "shell", readonly R[]>>>;

/** The module that the commands of a shell line are called in. */
export const SHELL = "$";

/** A table of library calls from `rules/code`. */
export class CallTable<R extends Row> {
  readonly #rows: Rows<R>;
  readonly #indexes = new Map<Family, Map<string, R>>();

  constructor(rows: Rows<R>) {
    this.#rows = rows;
  }

  find(family: Family, { names }: Pick<Call, "names">): R | undefined {
    const index = remembered(this.#indexes, family, () => this.#index(family));
    for (const name of names) {
      const row = index.get(name);
      if (row) return row;
    }
    return undefined;
  }

  #index(family: Family): Map<string, R> {
    const index = new Map<string, R>();
    const add = (row: R, modules: string | undefined): void => {
      for (const prefix of modules?.split(" ").map((module) => `${module}.`) ?? [""]) {
        for (const name of row.calls.split(" ")) index.set(prefix + name, row);
      }
    };
    for (const row of this.#rows[family] ?? []) add(row, row.in);
    for (const row of this.#rows.shell ?? []) add(row, SHELL);
    return index;
  }
}
