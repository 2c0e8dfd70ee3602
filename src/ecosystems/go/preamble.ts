import table from "../../../rules/go.json" with { type: "json" };
import { splitWords } from "../../formats/shell-words.ts";
import type { Need } from "../../needs/need.ts";
import { type LibraryLookup, type LibrarySubject, libraryBy } from "../../report/subject.ts";
import { fitsOptions } from "./constraints.ts";
import { ofFile } from "./likely-tags.ts";
import type { SourceFile } from "./sources.ts";

const SYSTEM_HEADER = new RegExp(`^(?:${table.systemHeaders.join("|")})$`);
const FRAMEWORK_HEADER = /^[A-Z][A-Za-z]{3,}\//;

interface Request {
  /** The word before the colon of a `#cgo` line, or `include`. */
  readonly verb: string;
  readonly words: string[];
  readonly file: SourceFile;
  readonly line: string;
  readonly isSure: boolean;
}

/** The libraries that the C of one package asks for. `givenFlags` are those of CGO_CFLAGS and the like. */
export function preambleNeeds(files: readonly SourceFile[], givenFlags: readonly string[]): Need[] {
  const requests = files.flatMap(requestsOf);
  // The flags of one file count for the whole package.
  const flags = [...givenFlags, ...requests.flatMap(({ words }) => words)].join(" ");
  const asksPkgConfig = requests.some(({ verb }) => verb === "pkg-config");
  return requests.flatMap(({ verb, words, file, line, isSure }) => {
    const need = (subject: LibrarySubject, unsure?: string): Need =>
      ofFile(file, { anyOf: [subject], source: file.evidence(line), unsure: isSure ? unsure : "a build tag" });
    if (verb === "pkg-config") {
      const asked = words.join(" ").matchAll(/(?:^| )([A-Za-z][\w.+-]*)(?: (>=) ([\d.]+))?/g);
      return [...asked].map(([, name = "", sign, at]) => need(libraryBy(verb, name, sign && sign + at)));
    }
    // pkg-config supplies folders that only it knows.
    if (asksPkgConfig) return [];
    const searched = (by: LibraryLookup, name: string, option: RegExp): Need[] => {
      const folders = [...flags.matchAll(option)].map(([, folder = ""]) => folder);
      const own = folders.filter((folder) => !/^(?:\/|[A-Za-z]:)/.test(folder));
      const copies = by === "header" ? [name] : ["a", "so", "dylib"].map((ending) => `lib${name}.${ending}`);
      const places = [".", ...own].map((folder) => file.folder.at(folder.replace(/^\$\{SRCDIR\}/, ".")));
      if (places.some((place) => copies.some((copy) => place.has(copy)))) return [];
      const subject = { ...libraryBy(by, name), folders: folders.filter((one) => !own.includes(one)) };
      return [need(subject, own.length > 0 ? "whether the project builds its own copy first" : undefined)];
    };
    if (verb === "include") {
      const [name = ""] = words;
      const isSystems = SYSTEM_HEADER.test(name) || (file.tags("darwin") && FRAMEWORK_HEADER.test(name));
      return isSystems ? [] : searched("header", name, /(?:^| )-(?:I|isystem) ?(\S+)/g);
    }
    return words
      .flatMap((word) => /^-l([\w.+-]+)$/.exec(word)?.[1] ?? [])
      .filter((name) => !table.systemLibraries.includes(name))
      .flatMap((name) => searched("link", name, /(?:^| )-L ?(\S+)/g));
  });
}

/** cgo follows a `#cgo` line wherever it stands. An include counts only outside every `#if`. */
function requestsOf(file: SourceFile): Request[] {
  const requests: Request[] = [];
  let depth = 0;
  for (const line of file.preamble.split("\n").map((one) => one.trim())) {
    if (/^#\s*if/.test(line)) depth++;
    if (/^#\s*endif/.test(line)) depth--;
    const header = /^#\s*include\s*<([^>]+)>/.exec(line)?.[1];
    if (header && depth === 0) requests.push({ verb: "include", words: [header], file, line, isSure: true });
    const [, before, rest = ""] = /^#cgo\s([^:]+):(.*)/.exec(line) ?? [];
    if (before === undefined) continue;
    const options = splitWords(before);
    const verb = options.pop() ?? "";
    const fits = fitsOptions(options.join(" "), file.tags);
    if (fits !== false) requests.push({ verb, words: splitWords(rest), file, line, isSure: fits === true });
  }
  return requests;
}
