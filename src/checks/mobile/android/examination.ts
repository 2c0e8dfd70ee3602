import table from "../../../../rules/android.json" with { type: "json" };
import { unique } from "../../../collections.ts";
import { defineExamination } from "../../../ecosystems/ecosystem.ts";
import { isAtLeast } from "../../../ecosystems/jvm/bounds.ts";
import { capped, type Need } from "../../../needs/need.ts";
import { type Finding, finding, listOfFindings, presenceEvidence } from "../../../report/finding.ts";
import { type Remedy, run, setVariable, unset } from "../../../report/fix.ts";
import { labelOf } from "../../../report/setting.ts";
import { andThen, fromTemplate, sh } from "../../../report/shell.ts";
import { atMost } from "../../../report/states.ts";
import { tools } from "../../../report/subject.ts";
import type { State } from "../../../report/types.ts";
import { androidApps } from "../apps.ts";
import { type AndroidBuild, observeAndroid } from "./observe.ts";
import type { SdkPackage } from "./packages.ts";

const OTHER_TARGET = "Only the build for Android needs it.";

export const examine = defineExamination<readonly AndroidBuild[]>({
  observe: async (observation) => {
    const builds = await Promise.all(androidApps(observation.project).map((app) => observeAndroid(app, observation)));
    return builds.flatMap((build) => build ?? []);
  },
  needs: (builds) =>
    builds
      .filter((build) => worstStateOf(build) !== "INFO")
      .flatMap((build) =>
        [...build.javaNeeds, ...packageNeeds(build)].map((need) => capped(need, worstStateOf(build))),
      ),
  checks: [missingSdk, conflictingSdks, unfitNdkDir].map(
    (check) => (builds) =>
      builds.flatMap((build) =>
        listOfFindings(check(build)).map((found) => ({ ...found, state: atMost(worstStateOf(build), found.state) })),
      ),
  ),
});

/** A framework's app starts without this target, and whoever has no SDK may build it for another. */
function worstStateOf({ framework, sdk, hasOtherTarget }: AndroidBuild): State {
  if (framework && !sdk.exists && hasOtherTarget) return "INFO";
  // An SDK may be named by a variable that an MCP client held back.
  if (!sdk.isFound && !sdk.seesVariables) return "UNKNOWN";
  return framework ? "WARN" : "BLOCKED";
}

function packageNeeds(build: AndroidBuild): Need[] {
  const { sdk, missing, neededBy } = build;
  if (!sdk.isFound && !sdk.seesVariables) return [];
  const toInstall = missing.filter((one) => whyNotDownloaded(one, build) !== undefined);
  const remedy = installRemedy(toInstall, build);
  const needs = missing.map((one): Need => {
    const { kind, version, path, source, isSure } = one;
    const anyOf = [{ kind: "path", path, name: `${table.packages[kind].title} ${version}` }] as const;
    const why = whyNotDownloaded(one, build);
    if (why === undefined)
      return { anyOf, source, rule: "tool/will-download", ifAbsent: "INFO", reason: "Gradle will download it" };
    const consequence = `Gradle cannot download it, as ${why}.`;
    return {
      anyOf,
      source,
      rule: "android/package-missing",
      ifAbsent: isSure ? "BLOCKED" : "WARN",
      consequence,
      remedy,
    };
  });
  if (toInstall.length === 0 || sdk.manager !== undefined) return needs;
  const manager: Need = {
    anyOf: tools("sdkmanager"),
    source: neededBy,
    ifAbsent: "WARN",
    reason: "the Android SDK lacks packages",
    consequence: "Without it, only Android Studio can install them.",
  };
  return [...needs, manager];
}

function whyNotDownloaded({ kind }: SdkPackage, { sdk, plugin, isDownloadOff }: AndroidBuild): string | undefined {
  if (!sdk.exists) return "there is no SDK yet";
  if (isDownloadOff) return "android.builder.sdkDownload is false";
  if (plugin && !isAtLeast(plugin.spec, table.packages[kind].downloadedSince))
    return `the Android plugin ${plugin.spec} is too old for that`;
  if (!sdk.isWritable) return "you may not write to the SDK's folder";
  return sdk.hasLicence ? undefined : "the SDK's licence has not been accepted";
}

/** One command for all. Accepting the licence is left to the user, whom sdkmanager asks. */
function installRemedy(packages: readonly SdkPackage[], { sdk }: AndroidBuild): Remedy {
  const ids = unique(packages.map(({ kind, version }) => `"${table.packages[kind].id.replace("{version}", version)}"`));
  // A path in the home folder is printed with `~`, which no shell expands inside an option.
  const root = sdk.belowHome === undefined ? "{path}" : '"$HOME"/{path}';
  // The SDK's own sdkmanager knows where it is.
  const program = sdk.manager === undefined ? `sdkmanager --sdk_root=${root}` : "{manager}";
  const install = fromTemplate(`${sdk.isWritable ? "" : "sudo "}${program} platform-tools ${ids.join(" ")}`, {
    manager: sdk.manager,
    path: sdk.belowHome ?? sdk.path,
  });
  return {
    hint: `Install the SDK's missing packages.${sdk.hasLicence ? "" : " sdkmanager may ask you to accept their licence."}`,
    fix: run(sdk.exists ? install : andThen(sh`mkdir -p ${sdk.path}`, install), "after-install"),
  };
}

function missingSdk(build: AndroidBuild): Finding | undefined {
  const { path, exists, isFound, stale, seesVariables } = build.sdk;
  if (isFound) return undefined;
  const unnamed = seesVariables
    ? "neither ANDROID_HOME nor sdk.dir in local.properties is set"
    : "this server cannot see whether your shell sets ANDROID_HOME";
  const fault = stale ? `${labelOf(stale)} is ${stale.value}, which does not exist` : unnamed;
  // With no package to install, the variable would name a folder that is never made.
  const isUsable = exists || (seesVariables && build.missing.length > 0);
  const hint = `Set ANDROID_HOME to ${exists ? "the SDK's folder" : "a folder for the SDK"}, in your shell's profile too.`;
  return finding("gradle/android-sdk-missing", {
    component: "android-sdk",
    summary: `${build.neededBy.path} needs the Android SDK, but ${fault}.`,
    consequence: worstStateOf(build) === "INFO" ? OTHER_TARGET : undefined,
    evidence: [build.neededBy, stale?.source ?? presenceEvidence("ANDROID_HOME", seesVariables ? "unset" : "unknown")],
    ...(path && isUsable && { hint, fix: setVariable("ANDROID_HOME", path) }),
  });
}

function conflictingSdks({ sdk: { conflict } }: AndroidBuild): Finding | undefined {
  if (!conflict) return undefined;
  const [home, root] = conflict;
  return finding("android/sdk-conflict", {
    component: "android-sdk",
    summary: `ANDROID_HOME is ${home.value}, but ANDROID_SDK_ROOT is ${root.value}.`,
    evidence: [home.source, root.source],
    fix: unset(root),
  });
}

function unfitNdkDir({ ndkDir }: AndroidBuild): Finding | undefined {
  if (!ndkDir) return undefined;
  const { setting, version, wanted } = ndkDir;
  if (version !== undefined && (version === wanted.version || !wanted.isSure)) return undefined;
  const fault = version ? `holds NDK ${version}, but ${wanted.source.path} asks for ${wanted.version}` : "holds no NDK";
  const summary = `${labelOf(setting)} is ${setting.value}, which ${fault}.`;
  return finding("android/ndk-dir-unfit", { component: "ndk.dir", summary, evidence: [setting.source, wanted.source] });
}
