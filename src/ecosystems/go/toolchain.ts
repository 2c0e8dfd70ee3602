import type { MachineView } from "../../machine/view.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { compareGo } from "../../versions/go.ts";
import { moduleCache } from "./go-env.ts";
import { type ModFile, valueIn } from "./mod-file.ts";

const GOTOOLCHAIN = /^(?:(auto|path)|(?:local|go(1\S*?))(?:\+(auto|path))?)$/;

/** Which Go does the build, as the go command works it out from GOTOOLCHAIN and the module's lines. */
export interface Toolchain {
  /** Another Go that the command hands over to, and what asked for it. */
  readonly other?: { readonly version: string; readonly by: "go" | "toolchain" | Setting; readonly isHere: boolean };
  /** Why another cannot be had, or why none is looked for. */
  readonly obstacle?: Setting | "toolchain default" | "no such release";
}

/** Whether that Go can hand a build to another. */
export function canSwitch(version: string | null | undefined): boolean {
  return compareGo(version ?? "", "1.21") >= 0;
}

export function selectToolchain(
  local: string,
  lead: ModFile | undefined,
  goEnv: Settings,
  machine: MachineView,
): Toolchain {
  if (!canSwitch(local)) return {};
  const setting = goEnv("GOTOOLCHAIN");
  const [, plainMode, named, mode = plainMode] = GOTOOLCHAIN.exec(setting?.value ?? "auto") ?? [];
  const isHeld = valueIn(lead, "toolchain") === "default";
  const raised = mode === undefined || isHeld ? undefined : raisedBy(lead, named ?? local);
  const wanted =
    raised ?? (setting && named !== undefined && named !== local ? { version: named, by: setting } : undefined);
  if (!wanted && mode === undefined) return { obstacle: setting };
  if (!wanted) return isHeld ? { obstacle: "toolchain default" } : {};

  const isLanguage = /^1\.\d+$/.test(wanted.version) && canSwitch(wanted.version);
  const version = isLanguage ? `${wanted.version}.0` : wanted.version;
  const other = { version, by: wanted.by, isHere: false };
  if (isLanguage && (wanted.by !== "go" || !addsPatch(local))) return { other, obstacle: "no such release" };
  const isHere = machine.path.find(`go${version}`) || (mode !== "path" && isCached(version, goEnv, machine));
  if (isHere) return { other: { ...other, isHere: true } };
  return { other, obstacle: mode === "path" ? setting : forbidsDownload(goEnv) };
}

function raisedBy(lead: ModFile | undefined, base: string): { version: string; by: "go" | "toolchain" } | undefined {
  const lines = (["toolchain", "go"] as const).map((by) => ({
    by,
    version: valueIn(lead, by)?.replace(/^go/, "") ?? "",
  }));
  return lines.filter(({ version }) => compareGo(version, base) > 0).sort((a, b) => compareGo(b.version, a.version))[0];
}

/** Before 1.21.11 and 1.22.4, `go 1.23` was taken for the name of a release, as `toolchain go1.23` still is. */
function addsPatch(local: string): boolean {
  return compareGo(local, compareGo(local, "1.22") < 0 ? "1.21.11" : "1.22.4") >= 0;
}

function isCached(version: string, goEnv: Settings, machine: MachineView): boolean {
  const { disk } = machine;
  const cache = moduleCache(goEnv, machine);
  const names = cache ? disk.names(disk.path.join(cache, "golang.org")) : [];
  return names.some((name) => name.startsWith(`toolchain@v0.0.1-go${version}.`));
}

function forbidsDownload(goEnv: Settings): Setting | undefined {
  const [proxy, sums] = [goEnv("GOPROXY"), goEnv("GOSUMDB")];
  if (proxy?.value === "off") return proxy;
  // A toolchain is always checked against the database, unless it comes from a folder.
  return sums?.value === "off" && !proxy?.value.startsWith("file:") ? sums : undefined;
}
