import { libraryNameOf } from "../machine/libraries/names.ts";
import type { Machine } from "../machine/machine.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import { type LibrarySubject, libraryBy, type Subject } from "../report/subject.ts";
import { BuildContext, isKnownSubject } from "./build-context.ts";
import type { Evaluated } from "./evaluate-build.ts";
import type { BuildFacts } from "./facts.ts";
import { outsideHeaders } from "./sources.ts";

const BUILD_FILES = ["CMakeLists.txt", "Makefile", "configure", "meson.build"];

/**
 * The libraries whose headers the sources include, or that are linked by name. Flags that we cannot see may lead to a
 * library, so only one that is known, and is neither in the project nor anywhere on the machine, is needed.
 */
export function compilationNeeds(
  { facts, needs, optional }: Evaluated<BuildFacts>,
  root: Folder,
  machine: Machine,
): Need[] {
  const { compilation, unseenSources } = facts;
  const context = new BuildContext(root, machine);
  // The build's own search tells which json.h is meant.
  const searched = optional.flatMap(({ subject }) =>
    subject.kind === "library" && subject.by === "header" ? subject : [],
  );
  const headerNamed = (name: string): LibrarySubject =>
    searched.find((one) => one.name === name) ?? libraryBy("header", name);
  const used = [
    ...outsideHeaders(compilation, root, machine)
      .filter(
        ({ names: [name = ""], looksOwn }) => !looksOwn || (isNamedAfterLibrary(name) && name !== `${root.baseName}.h`),
      )
      .map(({ names, source }) => ({
        subjects: names.map(headerNamed),
        source,
      })),
    ...[...compilation.links].map(([name, source]) => ({ subjects: [libraryBy("link", name)], source: () => source })),
  ];
  const asked = needs.flatMap(({ anyOf, unsure }) => (unsure === undefined ? anyOf.map(familyOf) : []));
  const missing = new Map<string, Need>();
  const copied = new Set<string>();
  let own: ReadonlySet<string> | undefined;
  for (const { subjects, source } of used) {
    const subject = subjects.some((one) => context.look(one).isFound) ? undefined : subjects.find(isKnownSubject);
    const family = subject ? familyOf(subject) : "";
    // lua.h comes with LuaJIT too.
    const isAsked = asked.some((one) => (subject?.name.includes("/") ? one === family : one.startsWith(family)));
    // The headers of Qt and of KDE's frameworks come with the components that the build asks for, in whichever release.
    if (/^Qt[A-Z]/.test(subject?.name ?? "") && asked.some((one) => one.startsWith("qt"))) continue;
    if (/^kf\d/.test(family) && asked.some((one) => one.startsWith("kf"))) continue;
    if (!subject || isAsked || missing.has(family) || copied.has(family)) continue;
    if (!subjects.every((one) => context.isNowhere(one))) continue;
    own ??= namesIn(root);
    if (namesOfCopy(subject).some((name) => own?.has(name))) copied.add(family);
    else
      missing.set(family, {
        anyOf: [subject],
        source: source(),
        unsure: unseenSources && `what ${unseenSources} brings`,
      });
  }
  return [...missing.values()];
}

/** As zlib.h is, and config.h is not. */
function isNamedAfterLibrary(header: string): boolean {
  return `${libraryNameOf(libraryBy("header", header))}.h` === header;
}

/** Releases of a library are packaged apart, and share their headers' names: fuse.h is in fuse and in fuse3. */
function familyOf(subject: Subject): string {
  if (subject.kind !== "library") return "";
  return (libraryNameOf(subject) ?? subject.name).toLowerCase().replace(/^lib|-?[\d.]+$/g, "");
}

/** What a copy of the library in the project would be called. */
function namesOfCopy({ by, name }: LibrarySubject): string[] {
  if (by === "link") return [`lib${name}.a`, `lib${name}.so`, `${name}/`, `lib${name}/`];
  const [path, file] = [2, 1].map((count) => name.split("/").slice(-count).join("/"));
  return [`${path}`, `${path}.in`, `${path}.cmake`, `${file}.in`, ...name.split("/").slice(0, -1).slice(0, 1)];
}

/** Each name in the project, alone and with its folder's. A folder that has a build of its own comes with a slash too. */
function namesIn(root: Folder): Set<string> {
  const names = new Set([root.baseName]);
  const folders = [root];
  for (const folder of folders) {
    if (root.isPastLimit("folders", folders.length, "folders that may hold a library's copy")) break;
    for (const name of folder.names()) names.add(name).add(`${folder.baseName}/${name}`);
    if (folder === root || folder.matching(BUILD_FILES).length > 0) names.add(`${folder.baseName}/`);
    folders.push(...folder.subfolders().filter(({ baseName }) => !/^(?:\.git|node_modules)$/.test(baseName)));
  }
  return names;
}
