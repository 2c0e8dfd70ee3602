import type { Folder } from "./folder.ts";

const GUIDE = /^(?:readme|install|build(?:ing)?|compil(?:e|ing))(?:\.(?:md|rst|txt|adoc|markdown))?$/i;
/** From a title that names Windows to the next title. It often shows a build that is meant for that system alone. */
const FOR_WINDOWS = /^(?:#+ |\*\*)?(?:On |For )?(?:Windows|MSVC|Visual Studio)\b.{0,40}\n(?:(?!#+ |\*\*).*\n)*/gim;

/** Of several ways to build, the one whose command the project's README or the like shows first. */
export function firstInGuide<Way>(
  folder: Folder,
  ways: readonly Way[],
  commandOf: (way: Way) => string,
): Way | undefined {
  const guide = folder
    .names()
    .filter((name) => GUIDE.test(name))
    .flatMap((name) => folder.text(name, { isHint: true }) ?? [])
    // Automake puts the same INSTALL into every project.
    .filter(({ name, text }) => !(name.endsWith("INSTALL") && text.includes("Free Software Foundation")))
    .map(({ text }) => text)
    .join("\n")
    .replace(FOR_WINDOWS, "");
  const shown = ways.map((way) => ({
    way,
    at: guide.search(new RegExp(`(?:^|&&)[ \\t$%>\`]{0,40}(?:${commandOf(way)})`, "m")),
  }));
  return shown.filter(({ at }) => at !== -1).sort((a, b) => a.at - b.at)[0]?.way;
}
