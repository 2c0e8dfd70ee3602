import { all, any, not, type Truth } from "../../formats/truth.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { libraryBy, type Subject } from "../../report/subject.ts";

type Variables = ReadonlyMap<string, string | undefined>;

const COMPARISON = /^\s*(\w+)\s*([=!])=\s*(?:["']([\w.-]*)["']|(\d+))\s*$/;
const PKG_CONFIG = /^<!@?\(pkg-config ([\w .+-]+)\)$/;
const OTHER_FILE = /^([\w./-]+\.gypi?)(?::|$)/;
/** The addon brings libraries of its own, or looks for them in a folder of its own. */
const OWN_FOLDERS = /library_dirs|["' ]-L/;

/** The system's libraries that binding.gyp links to. Its variables can be overridden, so these only warn. */
export function gypLibraryNeeds(folder: Folder, os: string): Need[] {
  const seen = new Set<string>();

  /** A gyp file is a Python literal, which YAML reads unless it has escapes. */
  function inFile(path: string, variables: Variables): Need[] {
    if (seen.has(path)) return [];
    seen.add(path);
    const document = folder.yaml(path, { isHint: true });
    return document ? inSection(document, variables) : [];
  }

  function inSection(section: Field, outer: Variables): Need[] {
    const variables = new Map(outer);
    for (const [key, { text }] of section.get("variables").entries()) {
      const name = key.replace(/%$/, "");
      // A name that ends in % gives only a default.
      if (name === key || !variables.has(name)) variables.set(name, text?.includes("<") ? undefined : text);
    }
    return section.entries().flatMap(([key, field]) => {
      if (key === "libraries") return field.items().flatMap(needsOfEntry);
      if (key === "conditions") return field.items().flatMap((one) => inCondition(one, variables));
      if (/^(?:targets|target_defaults|\w+_settings)$/.test(key))
        return field.items().flatMap((one) => inSection(one, variables));
      const paths = key === "dependencies" || key === "includes" ? field.texts() : [];
      return paths.flatMap((text) => OTHER_FILE.exec(text)?.[1] ?? []).flatMap((path) => inFile(path, variables));
    });
  }

  function inCondition(condition: Field, variables: Variables): Need[] {
    const [test, ifTrue, ifFalse] = condition.items();
    const truth = truthOf(test?.text ?? "", variables);
    const branches = [truth === false ? undefined : ifTrue, truth === true ? undefined : ifFalse];
    const needs = branches.flatMap((branch) => (branch ? inSection(branch, variables) : []));
    return truth === undefined ? needs.map((need) => ({ ...need, unsure: test?.text })) : needs;
  }

  return inFile("binding.gyp", new Map([["OS", os === "darwin" ? "mac" : os]]));
}

function needsOfEntry(entry: Field): Need[] {
  return librariesIn(entry).map((library) => ({
    anyOf: [library],
    source: entry.evidence(),
    ifAbsent: "WARN",
    reason: `the addon in ${entry.file.name} needs it to build`,
  }));
}

function librariesIn({ text = "", file }: Field): Subject[] {
  const words = PKG_CONFIG.exec(text)?.[1]?.split(" ");
  if (words) return words.filter((word) => /^\w/.test(word)).map((name) => libraryBy("pkg-config", name));
  const name = /^-l([\w.+-]+)$/.exec(text)?.[1];
  return name === undefined || OWN_FOLDERS.test(file.text) ? [] : [libraryBy("link", name)];
}

/** Comparisons joined by `and` and `or`. Anything else, such as brackets, is unknown. */
function truthOf(condition: string, variables: Variables): Truth {
  if (condition.includes("(")) return undefined;
  function compare(comparison: string): Truth {
    const [, name = "", sign, text, number] = COMPARISON.exec(comparison) ?? [];
    const value = variables.get(name);
    const isEqual = value === undefined ? undefined : value === (text ?? number);
    return sign === "!" ? not(isEqual) : isEqual;
  }
  return any(condition.split(" or ").map((part) => all(part.split(" and ").map(compare))));
}
