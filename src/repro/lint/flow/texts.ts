// What the calls that build strings and paths give.
import { callTable, TEXTS } from "../tables.ts";
import { argument, type Call, keyword, positional } from "./calls.ts";
import { gap, itemsOf, MOST_CHARACTERS, optionsOf, textOf, UNKNOWN, type Value } from "./value.ts";

interface Builder {
  readonly gives: string;
  /** The signature of the argument that it works on. The first by default. */
  readonly of?: string;
  readonly separator?: string;
}

type Text = Pick<Value, "text" | "literal">;

const builderOf = callTable<Builder>(TEXTS.builders);
const SHORT_START = /^(?:\/\/|\/\w{1,12}\/{0,2}|[A-Za-z]:\/)$/;
const NEVER_AN_ENDING = /^(?:~|[A-Za-z]:|\/(?:home|Users|mnt|Volumes)\/)/;
const PLACEHOLDER = /%[-\d.]{0,8}[sdif]|\{(\w{0,80})(?::[^{}]{0,20})?\}/g;

/** A string that is appended to `before` is no path of its own, unless it is a variable that a message quotes. */
export function markAppended(before: string, part: Value): void {
  for (const { literal } of optionsOf(part)) {
    const isQuoted =
      part.spelling !== undefined && (/[\s=:'"(]$/.test(before) || NEVER_AN_ENDING.test(literal?.text ?? ""));
    if (literal && !isQuoted) literal.isInert = true;
  }
}

export function joined(parts: readonly Value[], separator: string): Text {
  const [first] = parts;
  if (!first || parts.every(({ text }) => text === undefined)) return {};
  const start = parts.findIndex(({ text }) => text !== "");
  for (const [index, part] of parts.entries())
    if (index > start) markAppended(textOf(parts[index - 1] ?? first) + separator, part);
  const text = parts.map(textOf).join(separator).slice(0, MOST_CHARACTERS);
  const { literal } = parts[start] ?? first;
  // A start as short as `/mnt` says little without what follows it.
  if (literal && SHORT_START.test(literal.text + separator)) literal.text = text.replace(/^\/\//, "/");
  return { text, literal };
}

/** `template` with its `%s`, `{}` and `{name}` filled in. */
export function formatted(template: Value, values: readonly Value[], named?: (name: string) => Value): Text {
  let next = 0;
  const fill = (_: string, name = ""): string =>
    textOf((/^\D/.test(name) ? named?.(name) : values[name === "" ? next++ : Number(name)]) ?? UNKNOWN);
  return { text: template.text?.replace(PLACEHOLDER, fill).slice(0, MOST_CHARACTERS), literal: template.literal };
}

export function parentOf({ text }: Value): string | undefined {
  return text?.includes("/") ? text.slice(0, text.lastIndexOf("/")) : undefined;
}

export function textFrom(call: Call, variable: (name: string) => Value): Text | undefined {
  const builder = builderOf(call);
  if (!builder) return undefined;
  const values = positional(call);
  const subject = argument(call, builder.of ?? "x") ?? UNKNOWN;
  const others = values.filter((value) => value !== subject);
  const child = (folder: string | undefined, name = gap()): Text => ({ text: folder && `${folder}/${name}` });
  switch (builder.gives) {
    case "joined":
      return joined([subject, ...others], keyword(call, "sep", "fsep")?.text ?? builder.separator ?? "/");
    case "items-joined": {
      const [list, separator] = subject.entries ? [subject, values[0]] : [values[0], subject];
      return separator?.text === undefined ? {} : joined(positional({ entries: list?.entries ?? [] }), separator.text);
    }
    case "formatted":
      return formatted(subject, others, (name) => keyword(call, name) ?? variable(name));
    case "parent":
      return { text: parentOf(subject) };
    case "sibling":
      return child(parentOf(subject), others[0] && textOf(others[0]));
    case "children":
      return child(subject.text);
    case "children-if-asked":
      return keyword(call, "full.names", "join")?.constant ? child(subject.text) : {};
    case "replaced": {
      const [from, to] = others.flatMap(itemsOf);
      if (!from?.text || !to || /[\\^$*+?([|]/.test(from.text)) return {};
      return { text: subject.text?.replace(from.text, () => textOf(to)).slice(0, MOST_CHARACTERS) };
    }
    default:
      return { text: textOf(subject), literal: subject.literal };
  }
}
