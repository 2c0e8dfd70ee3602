// Finds a project's builds for phones. Every scan loads this, so it reads little.
import { firstOfEach } from "../../collections.ts";
import type { ProjectView } from "../../ecosystems/ecosystem.ts";
import type { Folder } from "../../project/folder.ts";

const BUILD_SCRIPTS = ["build.gradle", "build.gradle.kts"];
const FRAMEWORKS: Readonly<Record<string, Framework>> = { flutter: "flutter", node: "node" };

/** `node` is React Native, Expo, Capacitor and the like. */
export type Framework = "flutter" | "node";

export interface App {
  /** The folder of the platform's own build. */
  readonly folder: Folder;
  /** What drives that build from the folder above, as one of several targets. */
  readonly framework?: Framework;
}

export function androidApps(project: ProjectView): App[] {
  const own = project.subprojects.filter(({ ecosystem, folder }) => ecosystem === "jvm" && mentionsAndroid(folder));
  const driven = drivenApps(project, "android").filter(({ folder }) => folder.matching(BUILD_SCRIPTS).length > 0);
  return withoutRepeats([...driven, ...own.map(({ folder }) => ({ folder }))]);
}

export function appleApps(project: ProjectView): App[] {
  const driven = drivenApps(project, "ios").filter(
    ({ folder }) => folder.matching(["Podfile", "*.xcodeproj"]).length > 0,
  );
  const folders = [project.root, ...project.subprojects.map(({ folder }) => folder)];
  return withoutRepeats([
    ...driven,
    ...folders.filter((folder) => folder.has("Podfile")).map((folder) => ({ folder })),
  ]);
}

function drivenApps({ subprojects }: ProjectView, platform: string): App[] {
  return subprojects.flatMap(({ ecosystem, folder, members }) => {
    const framework = FRAMEWORKS[ecosystem];
    // A library has such a folder too, but no app in it.
    const isApp = (one: Folder): boolean =>
      one.has(platform) && one.at(platform).matching(["app", "Podfile", "Runner"]).length > 0;
    return (framework ? [folder, ...members] : [])
      .filter(isApp)
      .map((one) => ({ folder: one.at(platform), framework }));
  });
}

function mentionsAndroid(root: Folder): boolean {
  const mentionsIt = (folder: Folder, name: string): boolean =>
    /android/.test(folder.text(name, { isHint: true })?.text ?? "");
  if (root.matching([...BUILD_SCRIPTS, "settings.gradle", "settings.gradle.kts"]).length === 0) return false;
  return (
    mentionsIt(root, "gradle/libs.versions.toml") ||
    [root, ...root.subfolders()].some((folder) =>
      folder.matching(BUILD_SCRIPTS).some((name) => mentionsIt(folder, name)),
    )
  );
}

function withoutRepeats(apps: readonly App[]): App[] {
  return firstOfEach(apps, ({ folder }) => folder.path);
}
