import assert from "node:assert/strict";
import { json } from "../support/memory-host.ts";
import { describeRules, over } from "../support/scenarios.ts";
import { activeJdk, jdk, reactNative } from "./jvm/worlds.ts";

const MANAGER = "/sdk/cmdline-tools/latest/bin/sdkmanager";
const missing = ["BLOCKED android/package-missing"];
const licence = { "/sdk/licenses/android-sdk-license": "0" };
const app = (...lines) => ({ "app/build.gradle": `android {\n${lines.join("\n")}\n}\n` });
const plugin = (version, rest = "") => ({
  "build.gradle": `plugins { id 'com.android.application' version '${version}' apply false }\n${rest}`,
});
const native = (...lines) => app("compileSdk 34", "ndkVersion '26.1.10909125'", "externalNativeBuild {", ...lines, "}");
const ndkBuild = native("ndkBuild { path 'Android.mk' }");
const cmake = {
  ...native("cmake {", "path 'CMakeLists.txt'", "version '3.22.1'", "}"),
  "/sdk/ndk/26.1.10909125/source.properties": "",
};
const gradleBuild = {
  gradlew: { text: "#!/bin/sh\n", executable: true },
  "gradle/wrapper/gradle-wrapper.properties": "distributionUrl=https\\://example.test/gradle-8.7-bin.zip\n",
  "settings.gradle": "include ':app'",
  ...plugin("8.5.2"),
  ...app("compileSdk 34"),
};
const sdkAt = (folder) => ({
  [`${folder}/platforms/android-34/android.jar`]: "",
  [`${folder}/build-tools/34.0.0/source.properties`]: "",
});
const machine = {
  env: { ANDROID_HOME: "/sdk" },
  files: { ...activeJdk("17.0.10"), ...sdkAt("/sdk"), [MANAGER]: { prints: "" } },
};
const inAndroid = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`android/${name}`, text]));
const noVariable = { ANDROID_HOME: undefined };
const commandsOf = ({ plan }) => plan.flatMap(({ command }) => command ?? []);

const nativeApps = over({ ...machine, files: { ...machine.files, ...gradleBuild } }, [
  { name: "an SDK that has it all is silent" },
  ...[
    ["configure<ApplicationExtension>", missing],
    ["extensions.configure<com.android.build.api.dsl.LibraryExtension>", missing],
    ["configure<JavaPluginExtension>", []],
  ].map(([head, raises]) => ({
    name: `a block that is named by its type: ${head}`,
    files: { "app/build.gradle": null, "app/build.gradle.kts": `${head} {\ncompileSdk = 33\n}\n` },
    raises,
  })),
  { name: "an SDK in local.properties", env: noVariable, files: { "local.properties": "sdk.dir=/sdk" } },
  { name: "a stale sdk.dir gives way to the variable", files: { "local.properties": "sdk.dir=/gone" } },
  {
    name: "an SDK in the usual place, which nothing names",
    env: noVariable,
    files: sdkAt("~/Android/Sdk"),
    raises: ["BLOCKED gradle/android-sdk-missing"],
    also: (result) => assert.match(commandsOf(result).join(), /^export ANDROID_HOME=.*\/Android\/Sdk"?$/),
  },
  {
    name: "no SDK: one run names all that it takes",
    env: noVariable,
    raises: ["BLOCKED gradle/android-sdk-missing", ...missing, "WARN android/package-missing", "WARN tool/missing"],
    also: (result) =>
      assert.match(
        commandsOf(result).at(-1),
        /^mkdir -p .* && sdkmanager --sdk_root="\$HOME"\/Android\/Sdk platform-tools "platforms;android-34" "build-tools;34.0.0"$/,
      ),
  },
  {
    name: "two variables that disagree",
    env: { ANDROID_SDK_ROOT: "/tmp" },
    raises: ["BLOCKED android/sdk-conflict"],
    fix: "unset ANDROID_SDK_ROOT",
  },
  { name: "two variables that agree", env: { ANDROID_SDK_ROOT: "/sdk/" } },
  { name: "sdk.dir settles it", env: { ANDROID_SDK_ROOT: "/tmp" }, files: { "local.properties": "sdk.dir=/sdk" } },
  {
    name: "a platform, with no licence",
    files: app("compileSdkVersion 35"),
    raises: missing,
    mentions: ["Android platform 35", "licence"],
    fix: `${MANAGER} platform-tools "platforms;android-35"`,
  },
  {
    name: "with the licence Gradle downloads it",
    files: { ...app("compileSdk 35"), ...licence },
    raises: ["INFO tool/will-download"],
  },
  {
    name: "unless it is told not to",
    files: { ...app("compileSdk 35"), ...licence, "gradle.properties": "android.builder.sdkDownload=false" },
    raises: missing,
  },
  {
    name: "API 37 has a minor number",
    files: app("compileSdk {", "version = release(37)", "}"),
    raises: missing,
    mentions: ["android-37.0"],
  },
  {
    name: "a platform from the catalog",
    files: {
      ...app("compileSdk = libs.versions.sdk.compile.get().toInt()"),
      "gradle/libs.versions.toml": '[versions]\nsdk-compile = "35"',
    },
    raises: missing,
  },
  {
    name: "a platform from ext",
    files: {
      ...plugin("8.5.2", "ext {\n compileSdkVersion = 35\n}"),
      ...app("compileSdk rootProject.ext.compileSdkVersion"),
    },
    raises: missing,
  },
  {
    name: "a platform from a script that the module applies",
    files: {
      "app/build.gradle": 'apply from: "../common.gradle"\nandroid {\n}',
      "common.gradle": "android { compileSdk 35 }",
    },
    raises: missing,
  },
  { name: "a value in ext that nothing uses", files: plugin("8.5.2", "ext {\n compileSdkVersion = 35\n}") },
  {
    name: "a platform from a constant in buildSrc",
    files: {
      ...app("compileSdk = Sdk.compile"),
      "buildSrc/src/main/kotlin/Sdk.kt": "object Sdk {\n const val compile = 35\n}",
    },
    raises: missing,
  },
  {
    name: "a platform under a condition",
    files: app("if (next) {", "compileSdk 35", "}"),
    raises: ["WARN android/package-missing"],
  },
  {
    name: "a platform that code works out",
    files: app("compileSdk newestLevel()"),
    also: ({ unchecked }) =>
      assert.deepEqual(
        unchecked.map(({ what }) => what),
        ["Android platform"],
      ),
  },
  {
    name: "a version is never more than a number",
    files: app("compileSdk 34", "buildToolsVersion '35-x'"),
    never: ["sdkmanager"],
  },
  { name: "build tools that the plugin ignores", files: app("compileSdk 34", "buildToolsVersion '30.0.3'") },
  { name: "newer build tools", files: app("compileSdk 34", "buildToolsVersion '35.0.0'"), raises: missing },
  { name: "an NDK that nothing is built with", files: app("compileSdk 34", "ndkVersion '26.1.10909125'") },
  { name: "an NDK", files: ndkBuild, raises: missing, mentions: ["ndk;26.1.10909125"] },
  {
    name: "the NDK in ndk-bundle",
    files: { ...ndkBuild, "/sdk/ndk-bundle/source.properties": "Pkg.Revision = 26.1.10909125" },
  },
  {
    name: "a plugin that is too old to download the NDK",
    files: { ...ndkBuild, ...licence, ...plugin("4.0.2"), "/sdk/build-tools/29.0.2/source.properties": "" },
    raises: missing,
    mentions: ["too old"],
  },
  {
    name: "ndk.dir with another version",
    files: { ...ndkBuild, "local.properties": "ndk.dir=/ndk", "/ndk/source.properties": "Pkg.Revision = 21.4.7075529" },
    raises: ["BLOCKED android/ndk-dir-unfit"],
  },
  { name: "CMake", files: cmake, raises: missing, mentions: ["cmake;3.22.1"] },
  { name: "that CMake on PATH", files: cmake, tools: { cmake: "cmake version 3.22.1" } },
  {
    name: "a module that is included under a condition",
    env: noVariable,
    files: { "settings.gradle": "if (a) {\n include ':app'\n}" },
  },
]);

const reactNativeApps = over(
  {
    ...machine,
    tools: reactNative.tools,
    files: { ...machine.files, ...reactNative.files, ...inAndroid({ ...gradleBuild, "build.gradle": "" }) },
  },
  [
    { name: "React Native with all it needs" },
    {
      name: "React Native on an old JDK",
      files: activeJdk("11.0.2"),
      raises: ["WARN java/version-mismatch"],
      mentions: ["React Native 0.76.1"],
    },
    {
      name: "React Native's new architecture needs the NDK",
      files: inAndroid({
        ...app("compileSdk 34", "ndkVersion '27.1.12297006'"),
        "gradle.properties": "newArchEnabled=true",
      }),
      raises: ["WARN android/package-missing"],
    },
  ],
);

const flutter = {
  "pubspec.yaml": "name: app\ndependencies:\n  flutter:\n    sdk: flutter\n",
  ".dart_tool/package_config.json": "{}",
  "/flutter/bin/flutter": { prints: "" },
};
const defaults = (level) => ({
  "/flutter/packages/flutter_tools/gradle/src/main/kotlin/FlutterExtension.kt": `val compileSdkVersion: Int = ${level}`,
});
const studio = jdk("/opt/android-studio/jbr", "25.0.1");
const flutterApps = over(
  {
    ...machine,
    path: ["/usr/bin", "/flutter/bin"],
    tools: { git: "git version 2.39.5" },
    files: {
      ...machine.files,
      ...flutter,
      ...defaults(34),
      ...inAndroid({ ...gradleBuild, gradlew: null, ...app("compileSdk = flutter.compileSdkVersion") }),
    },
  },
  [
    { name: "Flutter needs no Gradle and no wrapper" },
    {
      name: "Flutter's own platform",
      files: defaults(36),
      raises: ["WARN android/package-missing"],
      mentions: ["android-36"],
    },
    { name: "Flutter finds an SDK in the usual place", env: noVariable, files: sdkAt("~/Android/Sdk") },
    {
      name: "Flutter with another target and no SDK",
      env: noVariable,
      files: { "web/": "" },
      raises: ["INFO gradle/android-sdk-missing"],
    },
    {
      name: "Flutter takes Android Studio's JDK",
      files: studio,
      raises: ["WARN java/version-mismatch"],
      mentions: ["Gradle 8.7"],
    },
    {
      name: "unless it is given another",
      files: { ...studio, "~/.config/flutter/settings": json({ "jdk-dir": "/opt/jdk" }) },
    },
  ],
);

describeRules("android", [...nativeApps, ...reactNativeApps, ...flutterApps]);
