import { hasWord } from "../../collections.ts";
import { type LibrarySubject, parseAlternatives } from "../../report/subject.ts";
import { isValidRange } from "../../versions/index.ts";
import { findModule } from "./cmake-modules.ts";
import type { DebianRelease } from "./rows.ts";
import { type Library, rowLooselyNamed, rowNamed, rowProviding, wordsBy } from "./table.ts";

/** How these managers are asked for whichever package holds a file. */
const CAPABILITIES: Readonly<Record<string, Readonly<Record<string, (name: string) => string>>>> = {
  dnf: { "pkg-config": (name) => `pkgconfig(${name})`, soname: (name) => `${name}()(64bit)` },
  zypper: { "pkg-config": (name) => `pkgconfig(${name})`, soname: (name) => `${name}()(64bit)` },
  apk: { "pkg-config": (name) => `pc:${name}`, soname: (name) => `so:${name}` },
};

/** The library that a lookup is about, if the table has it. */
export function libraryOf({ by, name, folders = [] }: LibrarySubject): Library | undefined {
  switch (by) {
    case "name":
      return libraryForWord(name);
    case "header":
      return libraryInFolders(name, folders) ?? libraryOfHeader(name);
    case "m4":
      return libraryOfMacro(name);
    case "cmake":
      return libraryOfPackage(name);
    case "soname":
      return rowProviding(by, name) ?? rowProviding("link", linkNameOf(name));
    case "link":
      return rowProviding(by, name.startsWith(":") ? linkNameOf(name.slice(1)) : name);
    case "pkg-config":
      return rowProviding(by, name);
  }
}

/** The one name for all lookups of a library. `undefined` where it is not in the table, or comes with the compiler. */
export function libraryNameOf(subject: LibrarySubject): string | undefined {
  const library = libraryOf(subject);
  return library?.comesWith === undefined ? library?.name : undefined;
}

/** Whether a range is in the numbers of the library's releases. A module may count its own way: FFmpeg 5 is libavcodec 59. */
export function sharesPackageNumbers(subject: LibrarySubject): boolean {
  if (!isValidRange("policy", subject.range ?? "*")) return false;
  const asked = Number(/\d+/.exec(subject.range ?? "")?.[0]);
  const majors = Object.values(libraryOf(subject)?.debian ?? {}).flatMap(({ version }) =>
    version === undefined ? [] : Number.parseInt(version, 10),
  );
  const isNear = (major: number): boolean => asked === major || asked === major + 1;
  return subject.by !== "pkg-config" || majors.length === 0 || majors.some(isNear);
}

/** The library that people mean by a word: "libevent", "curses", "ZLIB", "libssl-dev", "event2/event.h". */
export function libraryForWord(word: string): Library | undefined {
  if (/\.h(?:h|pp|xx)?$/.test(word)) return libraryOfHeader(word);
  return rowNamed(word) ?? rowProviding("name", word) ?? rowProviding("pkg-config", word) ?? rowLooselyNamed(word);
}

/**
 * What to ask a package manager other than apt for. Every name comes from the table, and none from the subject.
 * MSYS2's lack their prefix, such as `mingw-w64-ucrt-x86_64-`.
 */
export function packageFor(subject: LibrarySubject, manager: string): string | undefined {
  const library = libraryOf(subject);
  if (!library) return undefined;
  const { by, name } = subject;
  const capabilities = CAPABILITIES[manager];
  if (isOfRuntime(subject)) {
    // No package of today holds the soname of another release.
    if (!library.provides(by).includes(name)) return undefined;
    return capabilities?.soname?.(name) ?? library.packages?.[manager];
  }
  const modules = library.provides("pkg-config");
  const module = by === "pkg-config" && modules.includes(name) ? name : modules[0];
  return library.packages?.[manager] ?? (module && capabilities?.["pkg-config"]?.(module));
}

/** What to ask apt for. None if that release has no package that answers the lookup. */
export function debianPackagesFor(subject: LibrarySubject, release: DebianRelease): string[] {
  const library = libraryOf(subject);
  const packaging = library?.debian[release];
  if (!library || !packaging) return [];
  const { by, name } = subject;
  const { apt = library.apt, runtime = {}, elsewhere = {} } = packaging;
  if (isOfRuntime(subject))
    return Object.keys(runtime)
      .filter((one) => hasWord(runtime[one] ?? "", name))
      .slice(0, 1);
  const other = elsewhere[`${by}:${name}`];
  if (other !== undefined) return other === null ? [] : [other];
  return [apt, ...((by === "cmake" && library.aptExtras) || [])];
}

function isOfRuntime({ by, name }: LibrarySubject): boolean {
  return by === "soname" && !name.endsWith(".so");
}

/** A shared library in another package than its library's main one, as libpangoft2 is, needs an install of its own. */
export function isPackagedApart(subject: LibrarySubject): boolean {
  const library = subject.by === "soname" ? libraryOf(subject) : undefined;
  const [main] = library?.provides("link") ?? [];
  return Object.values(library?.debian ?? {}).some(({ runtime = {} }) => {
    const sonames = Object.values(runtime).map((words = "") => words.split(" "));
    const together = sonames.find((some) => some.includes(subject.name));
    return sonames.length > 1 && together !== undefined && !together.some((one) => linkNameOf(one) === main);
  });
}

/** `ssl` for libssl.so.3. */
export function linkNameOf(file: string): string {
  return file.replace(/^lib|\.(?:so(?:\.[\d.]*)?|a|dylib)$/g, "");
}

function libraryOfHeader(header: string): Library | undefined {
  const folders = [...header.matchAll(/\//g)].map(({ index = 0 }) => header.slice(0, index + 1)).reverse();
  return [header, ...folders].map((entry) => rowProviding("header", entry)).find(Boolean);
}

/** json.h is json-c's where the build also looks in json-c/. A folder such as X11/ or linux/ tells nothing by itself. */
function libraryInFolders(header: string, folders: readonly string[]): Library | undefined {
  if (rowProviding("header", header)) return undefined;
  const below = folders.map((folder) => folder.replace(/^(?:.*\/)?include(?:\/|$)/, "").replace(/\/$/, ""));
  const inFolders = below.flatMap((folder) => (folder && libraryOfHeader(`${folder}/${header}`)) || []);
  return libraryOfHeader(header) && header.includes("/") ? undefined : inFolders[0];
}

function libraryOfMacro(macro: string): Library | undefined {
  const fits = (entry: string): boolean => entry.endsWith("*") && macro.startsWith(entry.slice(0, -1));
  return rowProviding("m4", macro) ?? rowProviding("m4", wordsBy("m4").find(fits) ?? "");
}

/** A config file in lower case answers to any spelling, and a project's own Find module is named after the library. */
function libraryOfPackage(name: string): Library | undefined {
  const { needs: [first] = [] } = findModule(name) ?? {};
  if (first === undefined) {
    return rowProviding("cmake", name) ?? rowProviding("cmake", name.toLowerCase()) ?? libraryForWord(name);
  }
  const [part] = parseAlternatives(first);
  return part.kind === "library" ? libraryOf(part) : undefined;
}
