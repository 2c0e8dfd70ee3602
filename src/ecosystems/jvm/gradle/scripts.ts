import { parseStatements, type Statement } from "../../../formats/gradle-script.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Evidence } from "../../../report/types.ts";

const BUILD_SCRIPTS = ["build.gradle", "build.gradle.kts"];
const SETTINGS_SCRIPTS = ["settings.gradle", "settings.gradle.kts"];
export const GRADLE_MANIFESTS = [...BUILD_SCRIPTS, ...SETTINGS_SCRIPTS, "gradle/wrapper/gradle-wrapper.properties"];
const CONVENTION_FOLDERS = ["buildSrc", "build-logic"].flatMap((build) =>
  ["kotlin", "groovy"].map((language) => `${build}/src/main/${language}`),
);

const APPLIED = /^apply[ (]from ?[:=] ?((?:[\w.]*file\()?["'](?:\$\{?root[\w.]+\}?\/)?)([\w.][\w./-]*)["']/;

export interface ScriptLine extends Statement {
  readonly source: Evidence;
}

interface Subproject {
  readonly folder: Folder;
  readonly includedBy: ScriptLine;
}

export interface Scripts {
  readonly settings: readonly ScriptLine[];
  readonly subprojects: readonly Subproject[];
  /** Of the settings, of each project and of the convention plugins. */
  readonly lines: readonly ScriptLine[];
}

export function readScripts(folder: Folder): Scripts {
  const settings = linesIn(folder, SETTINGS_SCRIPTS);
  const included = new Map(settings.flatMap((line) => includedPaths(line.text).map((path) => [path, line] as const)));
  const subprojects = [...included].map(([path, includedBy]) => ({ folder: folder.at(path), includedBy }));
  const lines = [
    ...settings,
    ...linesOfProject(folder, folder),
    ...subprojects.flatMap((subproject) => linesOfSubproject(subproject, folder)),
    ...CONVENTION_FOLDERS.flatMap((path) => linesIn(folder.at(path), ["*.gradle", "*.gradle.kts"])),
  ];
  return { settings, subprojects, lines };
}

/** Nothing in a project is more certain than its being included. */
function linesOfSubproject({ folder, includedBy }: Subproject, root: Folder): ScriptLine[] {
  const lines = linesOfProject(folder, root);
  return includedBy.isConditional ? lines.map((line) => ({ ...line, isConditional: true })) : lines;
}

/** With the scripts that it applies, where many builds keep their versions: `apply from: "../common.gradle"`. */
function linesOfProject(folder: Folder, root: Folder): ScriptLine[] {
  return linesIn(folder, BUILD_SCRIPTS).flatMap((line) => {
    const [, before = "", path] = APPLIED.exec(line.text) ?? [];
    if (path === undefined || (line.outer && line.outer.text !== "buildscript")) return [line];
    return [line, ...linesIn(before.includes("root") ? root : folder, [path])];
  });
}

export function linesIn(folder: Folder, patterns: readonly string[]): ScriptLine[] {
  return folder.matching(patterns).flatMap((name) => {
    const [file, statements = []] = folder.parse(name, parseStatements, { refusedBy: "Gradle" }) ?? [];
    return file ? statements.map((one) => ({ ...one, source: file.evidence(one.line, one.text) })) : [];
  });
}

/** `include ':libs:core', 'app'` names libs/core and app. */
function includedPaths(statement: string): string[] {
  if (!/^include[ ("']/.test(statement) || /[$+]/.test(statement)) return [];
  return [...statement.matchAll(/["']:?(\w[\w.:/-]*)["']/g)].map(([, path = ""]) => path.replaceAll(":", "/"));
}
