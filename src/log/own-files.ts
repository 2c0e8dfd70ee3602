import { remembered } from "../collections.ts";
import type { Folder } from "../project/folder.ts";
import { nearest } from "../report/words.ts";

/** Folders of other people's code, or of what a build makes. */
const NOT_OWN =
  /(?:^|\/)(?:\.git|node_modules|(?:site|dist)-packages|\.?venv|\.tox|vendor|third[_-]?party|_?deps|subprojects|gems|\.cargo|\.rustup|\.gradle|\.m2|\.nuget|\.pub-cache|pkg\/mod|pip-(?:install|build)[\w-]*|\.cache|Pods|_?build|dist|target|obj)(?:\/|$)/;
const OF_THE_SYSTEM = /^\/(?:usr\/(?!src\/)|opt\/|Library\/|Applications\/|nix\/)|^\w:\/Program Files/;

/** Tells the project's own files among those that a log names. The log may be from another folder or machine. */
export class OwnFiles {
  readonly #root: Folder;
  readonly #isProject: boolean;
  #byName: Map<string, string[]> | undefined;

  constructor(root: Folder, isProject: boolean) {
    this.#root = root;
    this.#isProject = isProject;
  }

  /** Whether `path` names a file or folder of the project. */
  has(path: string): boolean {
    return this.#matching(path, (name) => name);
  }

  hasInAnyCase(path: string): boolean {
    return this.#matching(path, (name) => name.toLowerCase());
  }

  /** Whether the project has a file whose name differs from that of `path` by a slip. */
  hasNearly(path: string): boolean {
    const [, stem = "", ending = ""] = /([^/]*?)(\.\w+)?$/.exec(path.toLowerCase()) ?? [];
    const stems = [...this.#index().keys()].flatMap((name) =>
      name.endsWith(ending) && Math.abs(name.length - ending.length - stem.length) < 2
        ? name.slice(0, name.length - ending.length)
        : [],
    );
    return stem.length > 4 && nearest(stem, stems) !== undefined;
  }

  /** Whether a file at `path` would be the project's own: it lies in the project, and outside what is installed or built. */
  wouldHold(path: string): boolean {
    const inside = this.#inside(path);
    return this.#isProject && !/^(?:\w:)?[/~]/.test(inside) && !NOT_OWN.test(inside);
  }

  #inside(path: string): string {
    const slashed = (text: string): string => text.replaceAll("\\", "/");
    const [whole, root] = [slashed(path).replace(/^file:\/\//, ""), `${slashed(this.#root.path)}/`];
    return whole.startsWith(root) ? whole.slice(root.length) : whole.replace(/^(?:\.\.?\/)+/, "");
  }

  #matching(path: string, folded: (name: string) => string): boolean {
    const inside = this.#inside(path);
    if (NOT_OWN.test(inside.replace(/^\/build\//, "/")) || OF_THE_SYSTEM.test(inside)) return false;
    const asked = folded(`/${inside}`);
    const sameName = this.#index().get(inside.slice(inside.lastIndexOf("/") + 1).toLowerCase()) ?? [];
    const isAbsolute = /^(?:\w:)?\//.test(inside);
    return sameName.map(folded).some((own) => own.endsWith(asked) || (isAbsolute && asked.endsWith(own)));
  }

  /** Each path, from the root and with a leading slash, under its last name in lower case. */
  #index(): Map<string, string[]> {
    if (this.#byName) return this.#byName;
    this.#byName = new Map();
    const folders = this.#isProject ? [""] : [];
    for (let next = 0; next < folders.length; next++) {
      if (this.#root.isPastLimit("folders", next, "folders")) break;
      for (const { name, kind } of this.#root.at(`.${folders[next]}`).entries()) {
        if (NOT_OWN.test(name)) continue;
        const path = `${folders[next]}/${name}`;
        remembered(this.#byName, name.toLowerCase(), () => []).push(path);
        if (kind === "folder") folders.push(path);
      }
    }
    return this.#byName;
  }
}
