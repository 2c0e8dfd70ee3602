// Xcode and CocoaPods, on macOS.
import { defineExamination } from "../../ecosystems/ecosystem.ts";
import type { Machine } from "../../machine/machine.ts";
import { locate } from "../../needs/locate.ts";
import { capped, type Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { type Remedy, run } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { atMost } from "../../report/states.ts";
import { toolNamed, tools } from "../../report/subject.ts";
import type { Evidence, State } from "../../report/types.ts";
import { type App, appleApps } from "./apps.ts";

const XCODE = "/Applications/Xcode.app";

interface AppleApp extends App {
  readonly source: Evidence;
  readonly hasXcode: boolean;
  /** Xcode is in its usual place, though the command line tools may be selected. */
  readonly isXcodeInstalled: boolean;
  readonly pods: "none" | "absent" | "out-of-date" | "installed";
  /** The Gemfile has CocoaPods, so none is needed on PATH. */
  readonly usesBundler: boolean;
  readonly lostNode: Evidence | undefined;
}

export const examine = defineExamination<readonly AppleApp[]>({
  observe: ({ project, machine }) => appleApps(project).map((app) => observeApp(app, machine)),
  needs: (apps) => apps.flatMap((app) => needsOf(app).map((need) => capped(need, worstStateOf(app)))),
  checks: [(apps) => apps.flatMap(podFindings), (apps) => apps.flatMap(staleNode)],
});

function observeApp(app: App, machine: Machine): AppleApp {
  const { folder } = app;
  const [manifest = "."] = folder.matching(["Podfile", "*.xcodeproj"]);
  const gemfile = folder.nearest("Gemfile")?.text("Gemfile", { isHint: true });
  return {
    ...app,
    source: fileEvidence(folder.nameOf(manifest)),
    hasXcode: locate(toolNamed("xcodebuild"), folder.path, machine).is === "present",
    isXcodeInstalled: machine.disk.isFolder(XCODE),
    pods: podsIn(folder),
    usesBundler: app.framework !== "flutter" && /^\s*gem ["']cocoapods["']/m.test(gemfile?.text ?? ""),
    lostNode: lostNodeOf(folder, machine),
  };
}

function podsIn(folder: Folder): AppleApp["pods"] {
  if (!folder.has("Podfile")) return "none";
  if (!folder.has("Pods/Manifest.lock") || !folder.has("Podfile.lock")) return "absent";
  const [locked, installed] = ["Podfile.lock", "Pods/Manifest.lock"].map((name) =>
    folder.text(name, { isLockfile: true }),
  );
  return locked && installed && locked.text !== installed.text ? "out-of-date" : "installed";
}

/** `pod install` writes the path of the node of that day, and does not write it again. */
function lostNodeOf(folder: Folder, { disk }: Machine): Evidence | undefined {
  const file = folder.text(".xcode.env.local", { isHint: true });
  const line = file?.lines().findLast(({ text }) => text.includes("NODE_BINARY="));
  const path = /^(?:export )?NODE_BINARY=["']?(\/[^"'$`]+)["']?$/.exec(line?.text ?? "")?.[1];
  return path === undefined || disk.isFile(path) ? undefined : file?.evidence(line?.number, path);
}

/** A framework's app starts without this target, and whoever has no Xcode builds it for another. */
function worstStateOf({ framework, folder, hasXcode, isXcodeInstalled }: AppleApp): State {
  if (!framework) return "BLOCKED";
  return hasXcode || isXcodeInstalled || !folder.has("../android") ? "WARN" : "INFO";
}

function needsOf({ source, pods, usesBundler, isXcodeInstalled, framework }: AppleApp): Need[] {
  const remedy: Remedy = isXcodeInstalled
    ? {
        hint: "Select Xcode in place of the command line tools.",
        fix: run(sh`sudo xcode-select --switch ${XCODE}`, "toolchains"),
      }
    : { hint: "Install Xcode from the App Store, and open it once." };
  // Flutter runs `pod install` before it builds. Otherwise, pods that are installed need no CocoaPods.
  const runsPod = pods !== "none" && (pods !== "installed" || framework === "flutter");
  return [
    { anyOf: tools("xcodebuild"), source, remedy },
    ...(runsPod ? [{ anyOf: tools(usesBundler ? "bundler" : "cocoapods"), source }] : []),
  ];
}

function podFindings(app: AppleApp): Finding | undefined {
  const { folder, source, pods, usesBundler, framework } = app;
  const ceiling = worstStateOf(app);
  if (framework === "flutter" || ceiling === "INFO" || pods === "none" || pods === "installed") return undefined;
  // React Native's Podfile loads scripts from node_modules.
  const fix = run(inFolder(folder.name, usesBundler ? sh`bundle exec pod install` : sh`pod install`), "after-install");
  if (pods === "absent") {
    const summary = `The pods of ${source.path} are not installed.`;
    return finding("apple/pods-not-installed", { component: "pods", summary, evidence: [source], fix });
  }
  const [locked, installed] = [folder.nameOf("Podfile.lock"), folder.nameOf("Pods/Manifest.lock")];
  return finding("apple/pods-out-of-date", {
    state: ceiling,
    component: "pods",
    summary: `The installed pods are not those of ${locked}.`,
    evidence: [fileEvidence(installed, `differs from ${locked}`)],
    fix,
  });
}

function staleNode(app: AppleApp): Finding | undefined {
  if (!app.lostNode) return undefined;
  return finding("apple/node-path-stale", {
    state: atMost(worstStateOf(app), "WARN"),
    component: "NODE_BINARY",
    summary: `NODE_BINARY in ${app.lostNode.path} is ${app.lostNode.excerpt}, which does not exist.`,
    evidence: [app.lostNode],
  });
}
