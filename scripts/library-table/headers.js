// Turns the headers of all libraries into few entries: a folder where one library has all of it, and else a file.
import { loadSource } from "../load-source.js";

const { groupBy } = await loadSource("collections");

/** So many projects have a header or folder of their own by such a name that it points to no library. */
const COMMON_NAME =
  /^(?:api|base|buffer|client|common|compat|config|constants|core|debug|defs|detail|errors?|file|global|hash|include|internal|io|lib|list|log|logger|main|md5|misc|options|parser|platform|plugins?|private|queue|server|sha1|sha256|src|tests?|timer|tools|types|utils?|version|third_party|ext|extensions|tr1|tr2)(?:\.h\w*|\/)$/i;
const HEADER = /\.(?:h|hh|hpp|hxx|H)$|^[^.]+$/;
/** With more headers than this in a folder that is shared, the library that has the most of them takes the folder. */
const MOST_LISTED = 60;

/** `rows` come in order of preference. Gives each row's entries. */
export function headerEntries(rows) {
  const owners = new Map();
  for (const row of rows) {
    for (const path of row.files.header) if (HEADER.test(path) && !owners.has(path)) owners.set(path, row);
  }
  const entries = new Map();
  divide("", [...owners], entries);
  for (const row of rows) {
    for (const entry of innerEntries(row)) if (!entries.has(entry)) entries.set(entry, row);
  }
  const byRow = new Map(rows.map((row) => [row, []]));
  for (const [entry, row] of entries) if (!COMMON_NAME.test(entry)) byRow.get(row).push(entry);
  return byRow;
}

/** `files` are the paths below `folder`, each with its row. */
function divide(folder, files, entries, inherited) {
  const [[largest, own] = []] = [...groupBy(files, ([, row]) => row)].sort((a, b) => b[1].length - a[1].length);
  const takesFolder = folder !== "" && (own.length === files.length || own.length > MOST_LISTED);
  const owner = takesFolder ? largest : inherited;
  if (owner !== inherited) entries.set(folder, owner);
  const counts = groupBy(files, ([path, row]) => (path.includes("/", folder.length) ? undefined : row));
  const isListed = (row) => row !== owner && (folder === "" || counts.get(row).length <= MOST_LISTED);
  for (const [entry, below] of groupBy(files, ([path]) => folder + firstSegment(path.slice(folder.length)))) {
    if (entry.endsWith("/")) divide(entry, below, entries, owner);
    else if (isListed(below[0][1])) entries.set(entry, below[0][1]);
  }
}

/** Code includes gtk-3.0/gtk/gtk.h as gtk/gtk.h, and cairo/cairo.h as cairo.h, since pkg-config adds the first folder. */
function innerEntries({ files, name, apt }) {
  return files.header.flatMap((path) => {
    const [, outer, inner] = /^([^/]+)\/(?:qt[56]\/)?(.+)$/.exec(path.replace(/^qt[56]\//, "qt5/")) ?? [];
    if (inner === undefined || !HEADER.test(inner)) return [];
    const entry = firstSegment(inner);
    if (entry.endsWith("/")) {
      const isOwnName = name !== undefined || `${stem(apt)} ${stem(outer)}`.includes(stem(entry).slice(0, 5));
      return /\d/.test(outer) && outer !== "X11" && (isOwnName || /^(?:qt|KF)\d/.test(outer)) ? [entry] : [];
    }
    return stem(entry.replace(/\.\w+$/, "")) === stem(outer) && entry.includes(".") ? [entry] : [];
  });
}

/** What is left of a name without `lib`, `-dev`, numbers and punctuation. */
export function stem(name) {
  return name.toLowerCase().replace(/^lib|-dev$|[^a-z]/g, "");
}

function firstSegment(path) {
  return /^[^/]*\/?/.exec(path)[0];
}
