import assert from "node:assert/strict";
import { COMPILERS, MISMATCH, PENDING, PROGRAM, UNMET } from "./support.ts";

const withDart = (version, sdk, files) => ({
  path: ["/opt/dart/bin"],
  files: {
    "/opt/dart/bin/dart": PROGRAM,
    "/opt/dart/version": version,
    "pubspec.yaml": `environment:\n  sdk: "${sdk}"\n`,
    ...files,
  },
});
const pubspec = (sdk, more = "") =>
  `environment:\n  sdk: "${sdk}"\ndependencies:\n  flutter:\n    sdk: flutter\n${more}`;
const withFlutter = (version, dartVersion, spec, files) => ({
  tools: { git: "git version 2.39.5" },
  path: ["/usr/bin", "/opt/dart/bin", "~/flutter/bin"],
  files: {
    "/opt/dart/bin/dart": PROGRAM,
    "/opt/dart/version": "3.9.0",
    "~/flutter/bin/flutter": PROGRAM,
    "~/flutter/version": version,
    "~/flutter/bin/cache/dart-sdk/version": dartVersion,
    "pubspec.yaml": spec,
    ".dart_tool/package_config.json": "{}",
    ...files,
  },
});
const intl = (range) => `  flutter_localizations:\n    sdk: flutter\n  intl: ${range}\n`;
const FVM = { ".fvmrc": '{"flutter": "3.24.5"}' };
const WORKSPACE = 'environment:\n  sdk: "^3.6.0"\nworkspace:\n  - app\n';
const forLinux = (files) => ({
  ...withFlutter("3.24.0", "3.5.0", pubspec("^3.5.0", "  tray_manager: ^0.5.0\n"), {
    "linux/CMakeLists.txt": "",
    "/usr/lib/pkgconfig/gtk+-3.0.pc": "Name: GTK\nDescription: a\nVersion: 3.24.0\n",
    ...files,
  }),
  tools: {
    ...COMPILERS,
    git: "git version 2.39.5",
    "clang++": "clang version 14.0.6",
    cmake: "cmake version 3.25.1",
    ninja: "1.11.1",
    "pkg-config": "1.8.1",
  },
});

export const dart = [
  {
    name: "a workspace with Flutter apps needs no Dart of its own",
    files: { "pubspec.yaml": WORKSPACE, "pubspec.lock": 'sdks:\n  flutter: ">=3.27.0"\n' },
    raises: ["BLOCKED tool/missing"],
    mentions: ["flutter is not on PATH"],
  },
  {
    name: "a workspace without them needs Dart",
    files: { "pubspec.yaml": WORKSPACE, "pubspec.lock": 'sdks:\n  dart: ">=3.6.0 <4.0.0"\n' },
    raises: ["BLOCKED tool/missing"],
    mentions: ["dart is not on PATH"],
  },
  {
    name: "a plugin needs a library in an app for Linux",
    ...forLinux(),
    raises: ["WARN system/library-missing"],
    mentions: ["tray_manager", "to build the app for Linux"],
  },
  {
    name: "that is a note where the app has other targets",
    ...forLinux({ "web/": "" }),
    raises: ["INFO system/library-missing"],
  },
  { name: "and nothing where it is not for Linux", ...forLinux({ "linux/CMakeLists.txt": null }) },
  { name: "Dart is too old", ...withDart("3.2.6", "^3.4.0"), raises: [MISMATCH] },
  { name: "Dart 3 runs null-safe code for Dart 2", ...withDart("3.5.4", ">=2.17.0 <3.0.0") },
  { name: "Dart 3 refuses code from before null safety", ...withDart("3.5.4", ">=2.7.0 <3.0.0"), raises: [MISMATCH] },
  {
    name: "locked packages need a later Dart",
    ...withDart("3.2.6", "^3.0.0", { "pubspec.lock": 'sdks:\n  dart: ">=3.4.0 <4.0.0"\n' }),
    raises: [UNMET],
  },
  {
    name: "Flutter's own Dart counts, and not the one on PATH",
    ...withFlutter("3.16.9", "3.2.6", pubspec(">=3.4.0 <4.0.0")),
    raises: [MISMATCH],
    mentions: ["3.16.9", "has Dart 3.2.6", "flutter >=3.22"],
  },
  { name: "its patch release counts", ...withFlutter("3.24.0", "3.5.0", pubspec("^3.5.3")), raises: [MISMATCH] },
  { name: "a Flutter that is later than the table", ...withFlutter("4.2.0", "3.30.1", pubspec("^3.30.0")) },
  {
    name: "a Dart that the table lacks is unchecked",
    ...withFlutter("3.24.0", null, pubspec("^3.30.0")),
    also: ({ unchecked }) => assert.ok(unchecked.some(({ what }) => what === "Dart ^3.30.0")),
  },
  {
    name: "Flutter pins an intl that the project refuses",
    ...withFlutter("3.13.6", "3.1.3", pubspec(">=2.17.0 <3.0.0", intl("^0.17.0"))),
    raises: [MISMATCH],
    mentions: ["intl ^0.17.0", "flutter 3.7"],
  },
  { name: "it pins one that fits", ...withFlutter("3.24.0", "3.5.0", pubspec("^3.0.0", intl("^0.19.0"))) },
  {
    name: "an override lifts the pin",
    ...withFlutter("3.24.0", "3.5.0", pubspec("^3.0.0", `${intl("^0.20.0")}dependency_overrides:\n  intl: 0.20.1\n`)),
  },
  { name: "fvm's pin without fvm", ...withFlutter("3.27.1", "3.6.0", pubspec("^3.5.0"), FVM), raises: [UNMET] },
  {
    name: "with fvm, the Flutter on PATH does not matter",
    ...withFlutter("3.16.9", "3.2.6", pubspec("^3.5.0"), { ...FVM, "/usr/bin/fvm": PROGRAM }),
    raises: [PENDING],
    fix: "fvm install && fvm flutter pub get",
  },
  {
    name: "pub get was never run",
    ...withFlutter("3.24.0", "3.5.0", pubspec("^3.5.0"), { ".dart_tool/package_config.json": null }),
    raises: [PENDING],
    fix: "flutter pub get",
  },
];
