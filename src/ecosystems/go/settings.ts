import type { MachineView } from "../../machine/view.ts";
import { type Finding, settingFinding } from "../../report/finding.ts";
import type { State } from "../../report/types.ts";
import { compareGo } from "../../versions/go.ts";
import type { ToolSettings } from "../ecosystem.ts";
import type { GoBuild } from "./build.ts";
import { goPaths, moduleCache, ownRoot } from "./go-env.ts";
import { type Requirement, requirementsOf, valueIn, withVerb } from "./mod-file.ts";
import { isImported } from "./sources.ts";
import { FIRST_TO_SWITCH } from "./toolchain.ts";

/** Where Go's settings lead on this machine. What a value tells by itself is in `rules/settings/go.json`. */
interface SettingFacts {
  /** The release in GOROOT, where that is not the install of the go on PATH. */
  readonly otherRootVersion: string | undefined;
  readonly isGopathModule: boolean;
  readonly isGopathRoot: boolean;
  readonly isInGopath: boolean;
  /** Looked for only under GOPROXY=off. */
  readonly uncached: Requirement | undefined;
}

export function settingsInUse({ go, goEnv, lead, workspace, host }: GoBuild): ToolSettings {
  if (!lead) return {};
  const isForHost = (goEnv("GOOS")?.value ?? host.os) === host.os;
  return {
    // mise's shim sets GOROOT itself.
    go: (name) => (name === "GOROOT" && go?.shim?.manager === "mise" ? undefined : goEnv(name)),
    "go-with-toolchains": compareGo(go?.version ?? "", FIRST_TO_SWITCH) >= 0 ? goEnv : undefined,
    "go-workspace": workspace && goEnv,
    [`go-for-${host.arch}`]: isForHost ? goEnv : undefined,
  };
}

export function observeSettings(build: GoBuild, machine: MachineView): SettingFacts {
  const { go, goEnv, module } = build;
  const { disk } = machine;
  const root = goEnv("GOROOT")?.value;
  const own = go && ownRoot(go, machine);
  const isOtherRoot = root !== undefined && go?.shim?.manager !== "mise" && disk.realPath(root) !== own;
  const entries = goEnv("GOPATH") || goEnv("GO111MODULE") ? goPaths(goEnv, machine) : [];
  const folders = entries.flatMap((entry) => (disk.path.isAbsolute(entry) && disk.realPath(entry)) || []);
  return {
    otherRootVersion: isOtherRoot
      ? /^go(\d\S*)/.exec(disk.text(disk.path.join(root, "VERSION")) ?? "")?.[1]
      : undefined,
    isGopathModule: folders.some((folder) => folder === module?.folder.path),
    isGopathRoot: folders.some((folder) => folder === own),
    isInGopath: folders.some((folder) => disk.contains(disk.path.join(folder, "src"), build.folder.path)),
    uncached: goEnv("GOPROXY")?.value === "off" ? findUncached(build, machine) : undefined,
  };
}

export function harmfulSettings(facts: GoBuild & { readonly settings: SettingFacts }): Finding[] {
  const { go, goEnv, lead, toolchain, settings } = facts;
  const { otherRootVersion: other, uncached } = settings;
  if (!lead) return [];
  const found: Finding[] = [];
  const blame = (name: string, fault: string, state: State, consequence?: string): void => {
    const setting = goEnv(name);
    const rule = name === "GOROOT" ? "go/goroot-mismatch" : "go/harmful-setting";
    if (setting) found.push(settingFinding(rule, setting, fault, { state, consequence }));
  };
  // go sets GOROOT itself when it hands over to another toolchain.
  if (other && go?.version && !toolchain.other && compareGo(other, go.version) !== 0) {
    const consequence = "The go command and the compiler disagree, and every build fails.";
    blame("GOROOT", `holds Go ${other}, but the go on PATH is ${go.version}`, "BLOCKED", consequence);
  }
  if (settings.isGopathModule) {
    const consequence = "go ignores a go.mod there, and finds none of its dependencies.";
    blame("GOPATH", `is the folder of ${lead.name}`, stateWithoutModules(facts), consequence);
  } else if (settings.isGopathRoot) {
    const consequence = "go warns on every run, and downloads modules into its own install.";
    blame("GOPATH", "is the same folder as GOROOT", "WARN", consequence);
  }
  if (goEnv("GO111MODULE")?.value === "off") {
    const state = settings.isInGopath ? "WARN" : stateWithoutModules(facts);
    const consequence = "Imports are looked for in GOPATH alone, whatever versions the module asks for.";
    blame("GO111MODULE", `makes go ignore ${lead.name}`, state, consequence);
  }
  const lacking = uncached && `${uncached.path} ${uncached.version} is not in the module cache`;
  if (lacking) blame("GOPROXY", `forbids downloads, and ${lacking}`, "BLOCKED");
  return found;
}

/** One package that imports only the standard library builds without its go.mod. */
function stateWithoutModules({ module, sources }: GoBuild): State {
  if (!module || withVerb(module, "require").length > 0) return "BLOCKED";
  return isImported(sources, valueIn(module, "module") ?? "") ? "BLOCKED" : "WARN";
}

function findUncached({ goEnv, module, workspace }: GoBuild, machine: MachineView): Requirement | undefined {
  const cache = moduleCache(goEnv, machine);
  // Private modules are fetched without a proxy.
  if (!cache || !module || workspace || module.folder.has("vendor") || goEnv("GOPRIVATE") || goEnv("GONOPROXY"))
    return undefined;
  const { disk } = machine;
  const inCacheSpelling = (text: string): string => text.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
  return requirementsOf(module).find(({ path, version, isIndirect, replacement }) => {
    const places = [`${path}@${version}`, `cache/download/${path}/@v/${version}.zip`].map(inCacheSpelling);
    return !isIndirect && !replacement && !places.some((place) => disk.stat(disk.path.join(cache, place)));
  });
}
