// The macros of m4 and of autoconf's m4sugar that cannot be written as text.
import type { M4, Macro } from "../../formats/m4.ts";
import { isKnown, UNKNOWN } from "../text.ts";

/** Autoconf's and automake's own macros are taken to be there, though we know few of them. */
export const ALWAYS_DEFINED = /^(?:A[CMS]|LT|PKG|m4)_/;

type BuiltIn = Exclude<Macro, string>;

const define: BuiltIn = ([name = "", body = ""], m4) => {
  m4.definitions.set(name.trim(), [...(m4.definitions.get(name.trim()) ?? []).slice(0, -1), body]);
  return "";
};

const choose: BuiltIn = (args, m4) => {
  const [one = "", other, ...rest] = args;
  if (other === undefined) return "";
  if (!isKnown(one + other)) return UNKNOWN;
  if (one === other) return rest[0] ?? "";
  return rest.length > 3 ? choose(rest.slice(1), m4) : (rest[1] ?? "");
};

const forEach = (name: string, items: readonly string[], body: string, m4: M4): string =>
  items
    .map(
      (item) =>
        `m4_pushdef(${m4.quote(name)},${m4.quote(m4.quote(item))})${body}${m4.quote("")}m4_popdef(${m4.quote(name)})`,
    )
    .join("");

/** Macros that the language has with and without `m4_` in front. */
const OF_M4: Readonly<Record<string, BuiltIn>> = {
  define,
  pushdef: ([name = "", body = ""], m4) => {
    m4.definitions.set(name, [...(m4.definitions.get(name) ?? []), body]);
    return "";
  },
  popdef: (names, m4) => {
    for (const name of names) m4.definitions.get(name)?.pop();
    return "";
  },
  undefine: (names, m4) => {
    for (const name of names) m4.definitions.delete(name);
    return "";
  },
  defn: ([name = ""], m4) => m4.quote(textOfMacro(name, m4)),
  ifdef: ([name = "", yes = "", no = ""], m4) => (isDefined(name, m4) ? yes : no),
  translit: ([text = "", from = "", to = ""]) => {
    const [old, replacements] = [from, to].map(withRanges);
    return [...text].map((one) => (old?.includes(one) ? (replacements?.[old.indexOf(one)] ?? "") : one)).join("");
  },
  patsubst: replaceCharacters,
  changequote: ([open, close], m4) => {
    m4.quotes = open === undefined ? ["[", "]"] : [open, close || "'"];
    return "";
  },
  esyscmd: () => UNKNOWN,
};

export const SUGAR: Readonly<Record<string, BuiltIn>> = {
  ...Object.fromEntries(
    Object.entries(OF_M4).flatMap(([name, macro]) => [
      [name, macro],
      [`m4_${name}`, macro],
    ]),
  ),
  ...Object.fromEntries(["m4_defun", "m4_defun_once", "AC_DEFUN_ONCE", "AU_DEFUN"].map((name) => [name, define])),
  dnl: (_, m4) => {
    m4.skipLine();
    return "";
  },
  __line__: (_, m4) => `${m4.line}`,
  ifelse: choose,
  m4_if: choose,
  m4_bpatsubst: replaceCharacters,
  m4_case: ([value, ...cases]) => {
    const at = cases.findIndex((one, index) => index % 2 === 0 && one === value && index + 1 < cases.length);
    return (at === -1 ? cases.length % 2 === 1 && cases.at(-1) : cases[at + 1]) || "";
  },
  m4_ifblank: ([text = "", yes = "", no = ""]) => (text.trim() === "" ? yes : no),
  m4_shift: (args, m4) =>
    args
      .slice(1)
      .map((one) => m4.quote(one))
      .join(","),
  m4_normalize: ([text = ""], m4) => m4.quote(onOneLine(text)),
  /** Words for the shell. Autoconf reads its lists once more, which expands macros and takes off a second pair of quotes. */
  _words: ([text = ""], m4) => m4.quote(onOneLine(m4.expand(text))),
  m4_toupper: ([text = ""], m4) => m4.quote(m4.expand(text).toUpperCase()),
  m4_tolower: ([text = ""], m4) => m4.quote(m4.expand(text).toLowerCase()),
  m4_expand: ([text = ""], m4) => m4.quote(m4.expand(text)),
  m4_foreach_w: ([name = "", list = "", body = ""], m4) =>
    forEach(name, m4.expand(list).match(/[^\s\\]+/g) ?? [], body, m4),
  m4_foreach: ([name = "", list = "", body = ""], m4) =>
    list.trim() === "" ? "" : `_for_each(${m4.quote(name)},${m4.quote(body)},${list})`,
  _for_each: ([name = "", body = "", ...items], m4) => forEach(name, items, body, m4),
  AS_TR_SH: ([text = ""], m4) => asName(m4.expand(text), "p", m4),
  AS_TR_CPP: ([text = ""], m4) =>
    asName(
      m4.expand(text).replace(/\$\{?\w+\}?|[a-z]/g, (one) => (one.length > 1 ? one : one.toUpperCase())),
      "P",
      m4,
    ),
  AS_IF: (args) => `${branches(args, (test, at) => `${at === 0 ? "if" : "elif"} ${test}\nthen :`, "else :")}\nfi`,
  AS_CASE: ([word, ...cases]) =>
    `case ${word} in\n${branches(cases, (pattern, at) => `${at === 0 ? "" : ";;\n"}${pattern}) :`, ";;\n*) :")}\nesac`,
  /** One word for the shell, in which variables are still expanded. */
  _word: ([text = ""], m4) =>
    m4.quote(
      `"${text
        .replace(/\\\n/g, " ")
        .replace(/["`\\]|\$(?![\w{])/g, "")
        .replace(/[[\]]/g, "")}"`,
    ),
};

/** Pairs of a test and a body, and perhaps a last body alone. */
function branches(args: readonly string[], opening: (test: string, at: number) => string, otherwise: string): string {
  const lines = args.map((text, at) => {
    if (at % 2 === 1) return text;
    return at === args.length - 1 && at > 0 ? `${otherwise}\n${text}` : opening(text.trim() || "false", at);
  });
  return lines.join("\n");
}

function isDefined(name: string, m4: M4): boolean {
  return m4.macro(name, false) !== undefined || ALWAYS_DEFINED.test(name);
}

function textOfMacro(name: string, m4: M4): string {
  const macro = m4.macro(name, false);
  return typeof macro === "string" ? macro : UNKNOWN;
}

function asName(text: string, forPlus: string, m4: M4): string {
  if (!text.includes("$")) return m4.quote(text.replace(/[*+]/g, forPlus).replace(/[^\w\ufffe]/g, "_"));
  return m4.quote(`\`ac_name "${text.replaceAll('"', "")}"\``);
}

/** Projects use it to turn names into identifiers. Any other pattern gives an unknown text. */
function replaceCharacters([text = "", pattern = "", replacement = ""]: readonly string[]): string {
  if (!/^(?:[\w -]+|\[\^?[\w .+/-]+\])$/.test(pattern) || replacement.includes("\\")) return UNKNOWN;
  try {
    return text.replace(new RegExp(pattern, "g"), () => replacement);
  } catch {
    return UNKNOWN;
  }
}

function withRanges(characters: string): string {
  return characters.replace(/(\w)-(\w)/g, (_, first: string, last: string) => {
    const [from = 0, to = 0] = [first, last].map((one) => one.charCodeAt(0));
    return String.fromCharCode(...Array.from({ length: Math.max(to - from + 1, 0) }, (_, at) => from + at));
  });
}

function onOneLine(text: string): string {
  return text
    .replace(/\bdnl\b.*/g, "")
    .replace(/\\\n|\s+/g, " ")
    .trim();
}
