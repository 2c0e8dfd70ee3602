import type { Folder } from "../../project/folder.ts";

/** A mobile app's Gemfile also pins some of these tools' own dependencies. */
const MOBILE_TOOL = /^(?:cocoapods|fastlane)$/;
const TOOL =
  /^(?:jekyll|github-pages|just-the-docs|webrick|ceedling|asciidoctor|danger|github_changelog_generator|mdl|minitest|overcommit|ronn|rubocop|xcpretty)\b/;

/** A Gemfile that is there for linters, a docs site or a mobile app's tools. */
export function holdsOnlyTooling(folder: Folder): boolean {
  if (folder.matching(["*.gemspec", "config.ru"]).length > 0) return false;
  const gemfile = folder.text("Gemfile", { refusedBy: "Bundler" })?.text ?? "";
  const names = [...gemfile.matchAll(/^[ \t]*gem[ (]+["']([\w.-]+)/gm)].map(([, name = ""]) => name);
  return names.some((name) => MOBILE_TOOL.test(name)) || (names.length > 0 && names.every((name) => TOOL.test(name)));
}
