export const LANGUAGES = ["python", "r", "julia", "javascript", "typescript"] as const;

export type Language = (typeof LANGUAGES)[number];

/** Languages that share their libraries, and so their tables of calls. */
export type Family = Exclude<Language, "typescript">;

export function familyOf(language: Language): Family {
  return language === "typescript" ? "javascript" : language;
}

const LANGUAGE_TAGS: readonly (readonly [RegExp, Language | "shell"])[] = [
  [/^(?:i?python[\d.]*|py3?|pyspark|sage)$/, "python"],
  [/^(?:r|ir|rscript|webr(?:-r)?)$/, "r"],
  [/^(?:julia|jl)(?:-[\d.]+)?$/, "julia"],
  [/^(?:javascript|[cm]?js|[jt]sx|node(?:js)?)$/, "javascript"],
  [/^(?:typescript|[cm]?ts|deno)$/, "typescript"],
  [/^(?:(?:ba|z)?sh|shell|console)$/, "shell"],
];

/** The language that a kernel, a fence or a file's ending names. */
export function languageCalled(tag: string): Language | "shell" | undefined {
  return LANGUAGE_TAGS.find(([pattern]) => pattern.test(tag.toLowerCase()))?.[1];
}
