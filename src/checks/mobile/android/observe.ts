import table from "../../../../rules/android.json" with { type: "json" };
import type { Observation } from "../../../ecosystems/ecosystem.ts";
import { boundsOf } from "../../../ecosystems/jvm/bounds.ts";
import { Declarations } from "../../../ecosystems/jvm/gradle/declarations.ts";
import { daemonJdk } from "../../../ecosystems/jvm/gradle/jdks.ts";
import { ANDROID_PLUGIN } from "../../../ecosystems/jvm/gradle/observe.ts";
import { readScripts } from "../../../ecosystems/jvm/gradle/scripts.ts";
import { installedJdks, onJdk, shellJdk } from "../../../ecosystems/jvm/jdk.ts";
import { gradleProperties, type Properties, projectProperties } from "../../../ecosystems/jvm/properties.ts";
import { readWrapperPin } from "../../../ecosystems/jvm/wrapper.ts";
import type { Machine } from "../../../machine/machine.ts";
import { type Stated, toolNeed } from "../../../needs/declared.ts";
import { type Need, toolOf } from "../../../needs/need.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Setting } from "../../../report/setting.ts";
import type { Evidence } from "../../../report/types.ts";
import type { App } from "../apps.ts";
import { flutterDefaults, flutterJdk, flutterSetting } from "./flutter.ts";
import { conventionLines, packagesOf, type SdkPackage } from "./packages.ts";
import { ndkVersionAt, observeSdk, type Sdk } from "./sdk.ts";

/** Kotlin scripts may name the block by its type: `configure<ApplicationExtension>`. */
const ANDROID_BLOCK =
  /^(?:android|(?:extensions\.)?configure<[\w.]*\b(?:Application|Library|BaseAppModule)Extension>(?:\("android"\))?)$/;
const FLUTTER_TARGETS = ["web", "linux", "macos", "windows"];

export interface AndroidBuild extends App {
  readonly neededBy: Evidence;
  readonly plugin: Stated | undefined;
  readonly sdk: Sdk;
  /** The packages that the build uses and the machine lacks, each with the file that would show it. */
  readonly missing: readonly (SdkPackage & { readonly path: string })[];
  readonly isDownloadOff: boolean;
  /** `ndk.dir`, where the build uses an NDK: the version that is there, and the one that is asked for. */
  readonly ndkDir?: { readonly setting: Setting; readonly version: string | undefined; readonly wanted: SdkPackage };
  /** The app can also be built for something else on this system. */
  readonly hasOtherTarget: boolean;
  /** What a framework's build asks of the JDK. A build of its own is the JVM ecosystem's to judge. */
  readonly javaNeeds: readonly Need[];
}

export async function observeAndroid(app: App, { machine }: Observation): Promise<AndroidBuild | undefined> {
  const { folder, framework } = app;
  const isFlutter = framework === "flutter";
  const properties = gradleProperties(folder, machine);
  const local = projectProperties(folder, "local.properties", { isHint: true });
  const own = readScripts(folder).lines;
  const block = own.find(({ text, outer, isConditional }) => ANDROID_BLOCK.test(text) && !outer && !isConditional);
  if (!block) return undefined;
  const lines = [...own, ...conventionLines(folder)];
  const values = new Map<string, { value: string }>([
    ...properties,
    ...(isFlutter ? flutterDefaults(folder, machine) : []),
  ]);
  const declarations = new Declarations(folder, lines, values);
  const reactNative = framework === "node" ? reactNativeOf(folder) : undefined;
  const plugin = declarations.versionOf(...ANDROID_PLUGIN) ?? (reactNative && reactNativesPlugin(folder));
  const hasFrameworkCode = reactNative !== undefined && properties.get("newArchEnabled")?.value.trim() === "true";
  const packages = packagesOf({ lines, declarations, plugin, hasFrameworkCode });
  if (!packages.some(({ kind }) => kind === "platform")) {
    folder.noteUnchecked(
      "Android platform",
      `Only running ${block.source.path} would tell which one it compiles with.`,
    );
  }

  const named = (isFlutter ? flutterSetting("android-sdk", machine) : undefined) ?? local.get("sdk.dir");
  const sdk = observeSdk(named, isFlutter, folder, machine);
  const [ndkSetting, ndk] = [local.get("ndk.dir"), packages.find(({ kind }) => kind === "ndk")];
  const bounds = [...boundsOf("Android Gradle Plugin", plugin), ...boundsOf("React Native", reactNative)];
  return {
    ...app,
    neededBy: block.source,
    plugin,
    sdk,
    missing: await missingFrom(sdk, packages, local, machine),
    isDownloadOff: properties.get("android.builder.sdkDownload")?.value.trim() === "false",
    ndkDir: ndkSetting &&
      ndk && { setting: ndkSetting, version: ndkVersionAt(folder.pathOf(ndkSetting.value), machine), wanted: ndk },
    hasOtherTarget:
      (machine.system.os === "darwin" &&
        folder.has("../ios") &&
        machine.resolver.tool("xcodebuild", folder.path) !== undefined) ||
      (isFlutter && folder.at("..").matching(FLUTTER_TARGETS).length > 0),
    javaNeeds: framework
      ? await javaNeedsOf(app, [toolNeed("java", block.source), ...bounds], properties, machine)
      : [],
  };
}

async function missingFrom(
  { path: sdk }: Sdk,
  packages: readonly SdkPackage[],
  local: Properties,
  machine: Machine,
): Promise<AndroidBuild["missing"]> {
  const { disk } = machine;
  if (sdk === undefined) return [];
  const cmake = packages.some(({ kind }) => kind === "cmake") ? await machine.tool("cmake") : undefined;
  const isElsewhere = ({ kind, version }: SdkPackage): boolean =>
    (kind === "ndk" &&
      (local.has("ndk.dir") || ndkVersionAt(disk.path.join(sdk, "ndk-bundle"), machine) === version)) ||
    (kind === "cmake" && (local.has("cmake.dir") || cmake?.version === version));
  return packages.flatMap((one) => {
    const { id, holds } = table.packages[one.kind];
    const path = disk.path.join(sdk, ...id.replace("{version}", one.version).split(";"), holds);
    return disk.stat(path) || isElsewhere(one) ? [] : { ...one, path };
  });
}

/** Flutter supplies Gradle's wrapper itself, so the version in the wrapper's properties is the one that runs. */
async function javaNeedsOf(
  { folder, framework }: App,
  needs: readonly Need[],
  properties: Properties,
  machine: Machine,
): Promise<Need[]> {
  const gradle = readWrapperPin("gradle", folder);
  const [shell, installed] = await Promise.all([
    (framework === "flutter" ? flutterJdk : shellJdk)(folder, machine),
    installedJdks(folder, machine),
  ]);
  const { choice } = await daemonJdk({ folder, machine, gradle, properties, shell, installed });
  const ofJava = [...needs, ...boundsOf("Gradle", gradle)].filter((need) => toolOf(need) === "java");
  return onJdk(choice, ofJava, installed);
}

function reactNativeOf(android: Folder): Stated | undefined {
  const field = android.at("..").json("package.json", { isHint: true })?.get("dependencies", "react-native");
  return field?.text ? { spec: field.text.replace(/^[~^]/, ""), source: field.evidence() } : undefined;
}

/** React Native's own Gradle plugin chooses the Android plugin. */
function reactNativesPlugin(android: Folder): Stated | undefined {
  const catalog = "../node_modules/@react-native/gradle-plugin/gradle/libs.versions.toml";
  return android.toml(catalog, { isHint: true })?.get("versions", "agp").stated();
}
