// Which packages of the SDK a Gradle build uses.

import table from "../../../../rules/android.json" with { type: "json" };
import { isAtLeast, stepFor } from "../../../ecosystems/jvm/bounds.ts";
import type { Declarations, Declared } from "../../../ecosystems/jvm/gradle/declarations.ts";
import { linesIn, type ScriptLine } from "../../../ecosystems/jvm/gradle/scripts.ts";
import { isWithin } from "../../../formats/gradle-script.ts";
import type { Stated } from "../../../needs/declared.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Evidence } from "../../../report/types.ts";

export type PackageKind = keyof typeof table.packages;

const PLATFORM = /^(?:android\.)?compileSdk(?:Version)?\b(?: ?=)?(.+)|^version ?= ?release(\(\w+\))$/;
const BUILD_TOOLS = /^(?:android\.)?buildToolsVersion\b(?: ?=)?(.+)/;
const NDK = /^(?:android\.)?ndkVersion\b(?: ?=)?(.+)/;
const CMAKE = /^version\b(?: ?=)?(.+)/;
/** Each makes the platform's name one that the API level alone does not give. */
const PLATFORM_VARIANT = /^(?:compileSdk(?:Minor|Extension|Preview|Addon)|minorApiLevel|sdkExtension)\b/;
/** From this API level on, a platform's name has a minor number: android-37.0. */
const FIRST_WITH_MINOR = 37;
const LONG_VERSIONS: Readonly<Record<string, string>> = table.longVersions;

export interface SdkPackage {
  readonly kind: PackageKind;
  /** As sdkmanager spells it: only digits and dots. */
  readonly version: string;
  readonly source: Evidence;
  /** False for a default of the plugin, and for a version that is set under a condition. */
  readonly isSure: boolean;
}

export interface AndroidScripts {
  readonly lines: readonly ScriptLine[];
  readonly declarations: Declarations;
  readonly plugin: Stated | undefined;
  /** The framework compiles C++, though the app's own scripts do not. */
  readonly hasFrameworkCode: boolean;
}

/** Convention plugins and constants in Kotlin, where larger builds keep their versions. */
export function conventionLines(folder: Folder): ScriptLine[] {
  const below = (one: Folder): ScriptLine[] => [
    ...linesIn(one, ["*.kt"]),
    ...one.subfolders().flatMap((inner) => (/^(?:build|test|\..*)$/.test(inner.baseName) ? [] : below(inner))),
  ];
  return folder.matching(["buildSrc", "build-logic"]).flatMap((name) => below(folder.at(name)));
}

export function packagesOf({ lines, declarations, plugin, hasFrameworkCode }: AndroidScripts): SdkPackage[] {
  // In `ext` and in a Kotlin object, the same words only define a name.
  const settings = lines.filter((line) => !isWithin(line, /^ext\b|\bobject |^(?:min|target)Sdk/));
  const within = (head: RegExp): ScriptLine[] => settings.filter((line) => isWithin(line, head));
  const buildsWith = (tool: RegExp): ScriptLine[] => within(tool).filter(({ text }) => /^path\b/.test(text));
  const [cmake, ndkBuild] = [buildsWith(/\bcmake$/), buildsWith(/\bndkBuild$/)];
  const native = [...cmake, ...ndkBuild];
  const hasOwnNdk = declarations.mentions(/^(?:android\.)?ndkPath\b/);

  function used(kind: PackageKind, pattern: RegExp, among: readonly ScriptLine[], isSure = true): SdkPackage[] {
    const fallback = plugin && stepFor(table.packages[kind].defaults, plugin.spec);
    // The plugin ignores build tools that are older than its default.
    const isHeeded = ({ spec }: Declared): boolean => kind !== "build-tools" || !fallback || isAtLeast(spec, fallback);
    const found = declarations.find(pattern, among);
    const declared = found.filter(isHeeded).filter(({ spec }) => /^\d+(?:\.\d+){0,3}$/.test(spec));
    const isLeftToPlugin = found.length > 0 ? !found.some(isHeeded) : !among.some(({ text }) => pattern.test(text));
    if (plugin && fallback && isLeftToPlugin)
      return [{ kind, version: sdkSpelling(kind, fallback), source: plugin.source, isSure: false }];
    return declared.map(({ spec, source, isConditional }) => ({
      kind,
      version: sdkSpelling(kind, spec),
      source,
      isSure: isSure && !isConditional,
    }));
  }

  const isNativeSure = native.some(({ isConditional }) => !isConditional);
  return [
    ...(declarations.mentions(PLATFORM_VARIANT) ? [] : used("platform", PLATFORM, settings)),
    ...used("build-tools", BUILD_TOOLS, settings),
    ...((native.length > 0 || hasFrameworkCode) && !hasOwnNdk
      ? used("ndk", NDK, settings, isNativeSure || hasFrameworkCode)
      : []),
    ...(cmake.length > 0 ? used("cmake", CMAKE, within(/\bcmake$/), isNativeSure) : []),
  ];
}

function sdkSpelling(kind: PackageKind, version: string): string {
  if (kind === "platform")
    return /^\d+$/.test(version) && Number(version) >= FIRST_WITH_MINOR ? `${version}.0` : version;
  return (kind === "cmake" && LONG_VERSIONS[version]) || version;
}
