import languages from "../../../rules/code/languages.json" with { type: "json" };

export const LANGUAGES = ["python", "r", "julia", "javascript", "typescript"] as const;

export type Language = (typeof LANGUAGES)[number];

/** Languages that share their libraries, and so their tables of calls. */
export type Family = Exclude<Language, "typescript">;

export function familyOf(language: Language): Family {
  return language === "typescript" ? "javascript" : language;
}

/** The language that a kernel, a fence or a file's ending names. */
export function languageCalled(tag: string): Language | "shell" | undefined {
  return [...LANGUAGES, "shell" as const].find((language) => tag.toLowerCase().match(languages.tags[language]));
}
