import table from "../../../rules/go.json" with { type: "json" };
import { type Finding, fileEvidence, finding, settingFinding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { compareGo } from "../../versions/go.ts";
import { satisfies } from "../../versions/index.ts";
import { releaseTooOld } from "../shared/compiling.ts";
import { lockfileBehind } from "../shared/dependencies.ts";
import { ifLost, type LostPath } from "../shared/lost-paths.ts";
import type { GoBuild } from "./build.ts";
import { flagIn } from "./go-env.ts";
import { type ModFile, releaseOf, requirementsOf, valueIn } from "./mod-file.ts";
import { isImported } from "./sources.ts";

const FIRST_TO_VENDOR_BY_ITSELF = "1.14";

/** Where a lone module's dependencies come from. In a workspace, members supply each other's modules and sums. */
function supplyOf({ module, workspace, goEnv, folder }: GoBuild): "vendor" | "cache" | undefined {
  if (!module || workspace) return undefined;
  const mode = flagIn(goEnv, "-mod");
  const isVendored = mode === undefined ? folder.hasFolder("vendor") && checksVendor(module) : mode === "vendor";
  return isVendored ? "vendor" : "cache";
}

function checksVendor(module: ModFile): boolean {
  return compareGo(valueIn(module, "go") ?? "", FIRST_TO_VENDOR_BY_ITSELF) >= 0;
}

export function vendorOutOfStep(build: GoBuild): Finding | undefined {
  const { module, goEnv, folder } = build;
  const hasFolder = folder.hasFolder("vendor");
  if (!module || supplyOf(build) !== "vendor" || (hasFolder && !checksVendor(module))) return undefined;
  const differences = vendorDifferences(module);
  if (differences.length === 0) return undefined;
  const flags = goEnv("GOFLAGS");
  if (flags && !hasFolder) {
    const fault = `tells go to build from ${folder.nameOf("vendor")}, and there is no such folder`;
    return settingFinding("go/harmful-setting", flags, fault, { evidence: [fileEvidence(module.name)] });
  }
  const list = folder.nameOf("vendor/modules.txt");
  return finding("go/vendor-inconsistent", {
    component: list,
    summary: `${list} does not match ${module.name}: ${listed(differences, 3)}.`,
    evidence: [fileEvidence(list), fileEvidence(module.name)],
    fix: runIn(folder, sh`go mod vendor`),
  });
}

export function sumsBehind(build: GoBuild): Finding | undefined {
  const { module, goEnv, folder, sources } = build;
  if (supplyOf(build) !== "cache" || flagIn(goEnv, "-mod") === "mod") return undefined;
  const sums = folder.text("go.sum", { refusedBy: "go", isLockfile: true });
  const summed = new Set(sums?.text.match(/^\S+ [^\s/]+/gm));
  const unsummed = requirementsOf(module).filter((requirement) => {
    const { path, version } = requirement.replacement ?? requirement;
    return version !== undefined && !summed.has(`${path} ${version}`);
  });
  const isAnyImported = unsummed.some(({ path }) => isImported(sources, path));
  // A go.sum that cannot be read has its own finding. Without one, go asks for a sum only when it needs the module.
  if (!sums && (folder.has("go.sum") || !isAnyImported)) return undefined;
  return lockfileBehind({
    lockfile: folder.nameOf("go.sum"),
    gaps: unsummed.map((one) => ({ clause: `${one.path} ${one.version} has no checksum`, source: () => one.source })),
    state: isAnyImported ? "BLOCKED" : "WARN",
    consequence: 'go refuses to build whatever imports it, with "missing go.sum entry".',
    command: inFolder(folder.name, sh`go mod tidy`),
  });
}

/** Modules that reach into Go's own code, and so stop compiling at a later release. */
export function moduleTooOld({ module, version, sources }: GoBuild): Finding[] {
  if (version === undefined) return [];
  return requirementsOf(module).flatMap((required) => {
    const { path, replacement, source } = required;
    const broken = table.broken.find(
      (row) => row.module === path && satisfies("policy", row.versions, releaseOf(required) ?? ""),
    );
    if (!broken || replacement || compareGo(version, broken.since) < 0) return [];
    const state = isImported(sources, path) ? "BLOCKED" : "WARN";
    const release = { name: path, spec: required.version, source };
    return releaseTooOld("go/module-too-old", { name: "go", version }, release, broken.since, { state });
  });
}

function vendorDifferences(module: ModFile): string[] {
  const required = requirementsOf(module);
  const list = module.folder.text("vendor/modules.txt", { isLockfile: true });
  if (!list && module.folder.has("vendor/modules.txt")) return [];
  const entries = [...(list?.text.matchAll(/^# (\S+) (v\S+)(?: .*)?\n## explicit/gm) ?? [])];
  const vendored = new Map(entries.map(([, path = "", version]) => [path, version]));
  const wanted = new Set(required.map(({ path }) => path));
  const behind = required
    .filter(({ path, version }) => vendored.get(path) !== version)
    .map(({ path, version }) =>
      vendored.has(path) ? `${path} is ${vendored.get(path)}, not ${version}` : `${path} ${version} is not vendored`,
    );
  const extra = [...vendored.keys()].filter((path) => !wanted.has(path));
  return [...behind, ...extra.map((path) => `${path} is no longer required`)];
}

/** The folders that stand in for modules, and hold none. A vendored build does not look at them. */
export function lostReplacements(build: GoBuild): LostPath[] {
  return (supplyOf(build) === "cache" ? requirementsOf(build.module) : []).flatMap(({ path, replacement }) => {
    if (!replacement || replacement.version) return [];
    const details = { purpose: `the module ${path}` };
    return ifLost("go/module-missing", build.folder.at(replacement.path), "go.mod", replacement.source, details);
  });
}
