import { type Finding, type Findings, settingFinding } from "../../report/finding.ts";
import type { State } from "../../report/types.ts";
import { compareGo } from "../../versions/go.ts";
import type { ToolSettings } from "../ecosystem.ts";
import type { GoBuild } from "./build.ts";
import { goPaths, moduleCache, ownRoot } from "./go-env.ts";
import { requirementsOf, valueIn, withVerb } from "./mod-file.ts";
import { isImported } from "./sources.ts";
import { canSwitch } from "./toolchain.ts";

const HARMFUL = "go/harmful-setting";

/** For `rules/settings/go.json`, which has what a value tells by itself. */
export function settingsInUse({ go, goEnv, lead, workspace, host }: GoBuild): ToolSettings {
  if (!lead) return {};
  const isForHost = (goEnv("GOOS")?.value ?? host.os) === host.os;
  return {
    // mise's shim sets GOROOT itself.
    go: (name) => (name === "GOROOT" && go?.shim?.manager === "mise" ? undefined : goEnv(name)),
    "go-with-toolchains": canSwitch(go?.version) ? goEnv : undefined,
    "go-workspace": workspace && goEnv,
    [`go-for-${host.arch}`]: isForHost ? goEnv : undefined,
  };
}

export function harmfulSettings(build: GoBuild): Findings {
  return build.lead && [otherRoot(build), misplacedGopath(build), modulesOff(build), downloadsOff(build)];
}

function otherRoot({ go, goEnv, toolchain, machine }: GoBuild): Finding | undefined {
  const { disk } = machine;
  const root = goEnv("GOROOT");
  // go sets GOROOT itself when it hands over to another toolchain.
  if (!root || !go?.version || toolchain.other || go.shim?.manager === "mise") return undefined;
  const other = /^go(\d\S*)/.exec(disk.text(disk.path.join(root.value, "VERSION")) ?? "")?.[1];
  if (!other || disk.realPath(root.value) === ownRoot(go, machine) || compareGo(other, go.version) === 0)
    return undefined;
  const consequence = "The go command and the compiler disagree, and every build fails.";
  const fault = `holds Go ${other}, but the go on PATH is ${go.version}`;
  return settingFinding("go/goroot-mismatch", root, fault, { consequence });
}

function misplacedGopath(build: GoBuild): Finding | undefined {
  const { go, goEnv, module, lead, machine } = build;
  const setting = goEnv("GOPATH");
  if (!setting) return undefined;
  const folders = realGoPaths(build);
  if (module && folders.includes(module.folder.path)) {
    const consequence = "go ignores a go.mod there, and finds none of its dependencies.";
    return settingFinding(HARMFUL, setting, `is the folder of ${lead?.name}`, {
      state: stateWithoutModules(build),
      consequence,
    });
  }
  if (!go || !folders.includes(ownRoot(go, machine))) return undefined;
  const consequence = "go warns on every run, and downloads modules into its own install.";
  return settingFinding(HARMFUL, setting, "is the same folder as GOROOT", { state: "WARN", consequence });
}

function modulesOff(build: GoBuild): Finding | undefined {
  const { goEnv, lead, folder, machine } = build;
  const setting = goEnv("GO111MODULE");
  if (setting?.value !== "off") return undefined;
  const isInGopath = realGoPaths(build).some((one) => machine.disk.contains(folder.at(one).pathOf("src"), folder.path));
  return settingFinding(HARMFUL, setting, `makes go ignore ${lead?.name}`, {
    state: isInGopath ? "WARN" : stateWithoutModules(build),
    consequence: "Imports are looked for in GOPATH alone, whatever versions the module asks for.",
  });
}

function downloadsOff({ goEnv, module, workspace, folder, machine }: GoBuild): Finding | undefined {
  const { disk } = machine;
  const [proxy, cache] = [goEnv("GOPROXY"), moduleCache(goEnv, machine)];
  if (proxy?.value !== "off" || !cache || workspace || folder.has("vendor")) return undefined;
  // Private modules are fetched without a proxy.
  if (goEnv("GOPRIVATE") || goEnv("GONOPROXY")) return undefined;
  const inCacheSpelling = (text: string): string => text.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
  const absent = requirementsOf(module).find(({ path, version, isIndirect, replacement }) => {
    const places = [`${path}@${version}`, `cache/download/${path}/@v/${version}.zip`].map(inCacheSpelling);
    return !isIndirect && !replacement && !places.some((place) => disk.stat(disk.path.join(cache, place)));
  });
  if (!absent) return undefined;
  return settingFinding(
    HARMFUL,
    proxy,
    `forbids downloads, and ${absent.path} ${absent.version} is not in the module cache`,
  );
}

function realGoPaths({ goEnv, machine }: GoBuild): string[] {
  const { disk } = machine;
  return goPaths(goEnv, machine).flatMap((entry) => (disk.path.isAbsolute(entry) && disk.realPath(entry)) || []);
}

/** One package that imports only the standard library builds without its go.mod. */
function stateWithoutModules({ module, sources }: GoBuild): State {
  if (!module || withVerb(module, "require").length > 0) return "BLOCKED";
  return isImported(sources, valueIn(module, "module") ?? "") ? "BLOCKED" : "WARN";
}
