import type { Stated } from "../../../needs/declared.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Setting } from "../../../report/setting.ts";
import type { ScriptLine } from "./scripts.ts";

const LEVEL = /\b(?:(?:source|target)Compatibility|options\.release)(?:\.set)?(?:\s*=(?!=)|[ (])(.+)/;
const TOOLCHAIN = /\b(?:jvmToolchain|JavaLanguageVersion\.of)\((.+)/;
/** `val a = 1`, `ext.a = 1`, `extra["a"] = 1`, `set("a", 1)` and `val a by extra(1)`. */
const ASSIGNMENT =
  /^(?:(?:const |def |va[lr] |(?:project\.)?ext\.)*(\w+)(?:: \w+)?(?: ?= ?| by extra(?=\())|(?:ext(?:ra)?\[|(?:extra\.)?set\()["'](\w+)["'](?:\] ?=|,))(.+)$/;
/** An entry of a map of versions: `compileSdk: 34`. */
const MAP_ENTRY = /(\w+)["']? *: *(["']?\d[\w.-]*)/g;
const LITERAL = /^["']?(?:android-)?(\d[\w.+-]*)["']?$/;
/** What only converts a value, or fetches it by name. */
const PLUMBING =
  /\.(?:get|to(?:Int|Integer|String))\(\)| as \w+|JavaVersion\.toVersion|Integer\.parseInt|(?:providers\.gradleP|findP|p)roperty(?=\()|\b(?:rootProject|project|ext|properties)\.|\bextra(?=\[)/g;
/** How often one name may lead to another. */
const MAX_REFERENCES = 8;

export interface Declared extends Stated {
  readonly isConditional: boolean;
}

/** The versions that build scripts state outright, or through a plain variable, a property or the catalog. */
export class Declarations {
  readonly #lines: readonly ScriptLine[];
  readonly #catalog: Field | undefined;
  readonly #values = new Map<string, string>();

  constructor(folder: Folder, lines: readonly ScriptLine[], properties: ReadonlyMap<string, Pick<Setting, "value">>) {
    this.#lines = lines;
    this.#catalog = folder.toml("gradle/libs.versions.toml", { refusedBy: "Gradle", takesBadBytes: true });
    for (const [key, { value }] of properties) this.#values.set(key, value.trim());
    for (const [key, { text = "" }] of this.#catalog?.get("versions").entries() ?? []) {
      this.#values.set(`libs.versions.${key.replace(/[-_]/g, ".")}`, text);
    }
    for (const { text, outer, isConditional } of lines) {
      const [, plain, quoted, value = ""] = ASSIGNMENT.exec(text) ?? [];
      const name = plain ?? quoted;
      if (name === undefined) continue;
      // In other blocks, `a = b` sets one of the block's own properties, and defines no name.
      const isDefinition = !outer || /^(?:ext|extra|if|else)\b/.test(outer.text) || /^(?:def|va[lr]|ext)\b/.test(text);
      if (isDefinition) this.#define(name, value, isConditional);
      // An object's constant or a map's entry is known by its last name: `Versions.compileSdk`.
      if (outer && /\bobject /.test(outer.text)) this.#define(`.${name}`, value, isConditional);
      const entries = isDefinition && value.startsWith("[") ? [...value.matchAll(MAP_ENTRY)] : [];
      for (const [, key, item = ""] of entries) this.#define(`.${key}`, item, isConditional);
    }
  }

  /** A name with two values has none that can be relied on. */
  #define(name: string, value: string, isConditional: boolean): void {
    const isAmbiguous = isConditional || (this.#values.get(name) ?? value) !== value;
    this.#values.set(name, isAmbiguous ? "" : value);
  }

  mentions(pattern: RegExp): boolean {
    return this.#lines.some(({ text }) => pattern.test(text));
  }

  levels(): Declared[] {
    return this.find(LEVEL);
  }

  /** The projects' toolchains, and not those that single tasks ask for. */
  toolchains(): Declared[] {
    const lines = this.#lines.filter(({ text, outer }) => /toolchain\b/i.test(`${outer?.text} ${text}`));
    return this.find(TOOLCHAIN, lines);
  }

  /** The version of a plugin by its id, or of a library by `group:name`. */
  versionOf(...names: string[]): Stated | undefined {
    const anyName = names.map((name) => name.replaceAll(".", "\\.")).join("|");
    const pattern = new RegExp(`["'](?:${anyName})(?::([^"']+)|["']\\)? version ?(\\S+))`);
    return this.find(pattern).find(({ isConditional }) => !isConditional) ?? this.#inCatalog(names);
  }

  #inCatalog(names: readonly string[]): Stated | undefined {
    const entries = ["plugins", "libraries"].flatMap((table) => this.#catalog?.get(table).entries() ?? []);
    const [alias, entry] = entries.find(([, one]) => names.includes(coordinatesOf(one))) ?? [];
    // A catalog may offer more than the build takes.
    if (!entry || !this.#lines.some(({ text }) => text.includes(`.${alias?.replace(/[-_]/g, ".")}`))) return undefined;
    const reference = entry.get("version", "ref").text;
    const field = reference === undefined ? entry.get("version") : this.#catalog?.get("versions", reference);
    return /^\d/.test(field?.text ?? "") ? field?.stated() : undefined;
  }

  /** The values of the expressions that `pattern` captures, as far as they can be worked out. */
  find(pattern: RegExp, lines = this.#lines): Declared[] {
    return lines.flatMap(({ text, source, isConditional }) => {
      const expression = pattern.exec(text)?.slice(1).find(Boolean);
      const spec = expression && this.#evaluate(expression);
      return spec ? { spec, source, isConditional } : [];
    });
  }

  #evaluate(expression: string, depth = 0): string | undefined {
    const bare = expression
      .replace(/^\s*targetCompatibility\s*=/, "")
      .replace(PLUMBING, "")
      .replace(/[\s()"'${}[\]]/g, "");
    // In `a ?: b`, b counts only where a is not defined.
    const [first = "", fallback] = bare.split("?:");
    const literal =
      /^(?:JavaVersion\.)?VERSION_(\d[\d_]*)$/.exec(first)?.[1]?.replace("_", ".") ?? LITERAL.exec(first)?.[1];
    if (literal !== undefined || depth === MAX_REFERENCES) return literal;
    const member = /^(?:libs|flutter)\./.test(first) ? first : first.replace(/.*(?=\.)/, "");
    const value = this.#values.get(first) ?? this.#values.get(member) ?? fallback;
    return value ? this.#evaluate(value, depth + 1) : undefined;
  }
}

function coordinatesOf(entry: Field): string {
  return entry.get("id").text ?? entry.get("module").text ?? `${entry.get("group").text}:${entry.get("name").text}`;
}
