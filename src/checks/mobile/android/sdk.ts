// Where the Android plugin finds the SDK, and what is in it.
import table from "../../../../rules/android.json" with { type: "json" };
import type { Machine } from "../../../machine/machine.ts";
import { firstFolder, inHome } from "../../../machine/view.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Setting } from "../../../report/setting.ts";
import { compareVersions } from "../../../versions/compare.ts";

const USUAL_FOLDERS: Readonly<Record<string, string>> = table.sdkFolders;

export interface Sdk {
  /** The folder that is used. Without one, that of an SDK in a usual place, or else the place for a new one. */
  readonly path: string | undefined;
  /** `path` from the home folder, if it lies there. */
  readonly belowHome: string | undefined;
  readonly exists: boolean;
  /** Whether the build finds it. */
  readonly isFound: boolean;
  /** The first setting, where none leads to a folder. */
  readonly stale: Setting | undefined;
  /** ANDROID_HOME and ANDROID_SDK_ROOT, where they decide and disagree. */
  readonly conflict: readonly [Setting, Setting] | undefined;
  readonly seesVariables: boolean;
  readonly hasLicence: boolean;
  readonly isWritable: boolean;
  /** The SDK's own sdkmanager. */
  readonly manager: string | undefined;
}

/** `named` is the setting that comes before the variables. Unlike the plugin, Flutter looks in the usual place too. */
export function observeSdk(named: Setting | undefined, isFlutter: boolean, folder: Folder, machine: Machine): Sdk {
  const { disk, env, system } = machine;
  const [home, root] = [env.setting("ANDROID_HOME"), env.setting("ANDROID_SDK_ROOT")];
  const settings = [named, home, root].flatMap((one) => one ?? []);
  const valid = settings.filter(({ value }) => disk.isFolder(folder.pathOf(value)));
  const [used] = valid;
  const usual = inHome(machine, USUAL_FOLDERS[system.os] ?? table.sdkFolders.linux);
  // On Debian, adb alone makes such a folder.
  const shared = table.systemSdkFolders.filter((one) => disk.isFolder(`${one}/platforms`));
  const existing = used ? folder.pathOf(used.value) : firstFolder(machine, usual, ...shared);
  const disagree =
    home && root && used === home && valid.includes(root) && folder.pathOf(home.value) !== folder.pathOf(root.value);
  const isFound = used !== undefined || (isFlutter && existing !== undefined && existing === usual);
  const path = existing ?? usual;
  return {
    path,
    belowHome: path && env.home && disk.contains(env.home, path) ? disk.path.relative(env.home, path) : undefined,
    exists: existing !== undefined,
    isFound,
    stale: isFound ? undefined : settings[0],
    // Flutter writes its own choice into local.properties.
    conflict: disagree && !isFlutter ? [home, root] : undefined,
    seesVariables: env.presence("ANDROID_HOME") !== "unknown",
    hasLicence: existing !== undefined && disk.isFile(disk.path.join(existing, "licenses", "android-sdk-license")),
    isWritable: existing === undefined || disk.isWritable(existing),
    manager: existing && managerIn(existing, machine),
  };
}

/** The one in tools/bin is left out, as it fails on any Java after 8. */
function managerIn(sdk: string, { disk, path }: Machine): string | undefined {
  const parent = disk.path.join(sdk, "cmdline-tools");
  return ["latest", ...[...disk.names(parent)].sort(compareVersions).reverse()]
    .map((name) => path.findIn(disk.path.join(parent, name, "bin"), "sdkmanager"))
    .find(Boolean);
}

export function ndkVersionAt(ndk: string, { disk }: Machine): string | undefined {
  return /^Pkg\.Revision ?= ?([\d.]+)/m.exec(disk.text(disk.path.join(ndk, "source.properties")) ?? "")?.[1];
}
