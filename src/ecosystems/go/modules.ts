import table from "../../../rules/go.json" with { type: "json" };
import type { Disk } from "../../host/disk.ts";
import { type Finding, fileEvidence, finding, settingFinding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { compareGo } from "../../versions/go.ts";
import { satisfies } from "../../versions/index.ts";
import { releaseTooOld } from "../shared/compiling.ts";
import { lockfileBehind } from "../shared/dependencies.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { ifLost } from "../shared/lost-paths.ts";
import type { GoBuild } from "./build.ts";
import { flagIn } from "./go-env.ts";
import { type ModFile, type Requirement, releaseOf, requirementsOf, valueIn } from "./mod-file.ts";
import { isImported } from "./sources.ts";

const FIRST_TO_VENDOR_BY_ITSELF = "1.14";

/** Where a lone module's dependencies come from, and what is amiss there. */
type Dependencies =
  | {
      readonly from: "vendor";
      readonly hasFolder: boolean;
      /** Clauses: "x v1.2.0 is not vendored". */
      readonly differences: readonly string[];
    }
  | {
      readonly from: "cache";
      readonly unsummed: readonly Requirement[];
      readonly isAnyImported: boolean;
    };

type Facts = GoBuild & { readonly dependencies: Dependencies | undefined };

/** Not in a workspace, where members supply each other's modules and sums. */
export function observeDependencies(build: GoBuild, disk: Disk): Dependencies | undefined {
  const { module, workspace, goEnv, sources } = build;
  if (!module || workspace) return undefined;
  const { folder } = module;
  const required = requirementsOf(module);
  const mode = flagIn(goEnv, "-mod");
  const isStrict = compareGo(valueIn(module, "go") ?? "", FIRST_TO_VENDOR_BY_ITSELF) >= 0;
  const hasFolder = folder.has("vendor") && disk.isFolder(folder.pathOf("vendor"));
  if (mode === "vendor" || (mode === undefined && hasFolder && isStrict)) {
    return {
      from: "vendor",
      hasFolder,
      differences: isStrict || !hasFolder ? vendorDifferences(module, required) : [],
    };
  }

  const unsummed = mode === "mod" ? [] : withoutSums(module, required);
  const isAnyImported = unsummed.some(({ path }) => isImported(sources, path));
  // go asks for a sum only when it needs the module.
  return { from: "cache", unsummed: isAnyImported || folder.has("go.sum") ? unsummed : [], isAnyImported };
}

export function vendorOutOfStep({ dependencies, module, goEnv }: Facts): Finding | undefined {
  if (!module || dependencies?.from !== "vendor" || dependencies.differences.length === 0) return undefined;
  const { folder, name } = module;
  const flags = goEnv("GOFLAGS");
  if (flags && !dependencies.hasFolder) {
    const fault = `tells go to build from ${folder.nameOf("vendor")}, and there is no such folder`;
    return settingFinding("go/harmful-setting", flags, fault, { evidence: [fileEvidence(name)] });
  }
  const list = folder.nameOf("vendor/modules.txt");
  return finding("go/vendor-inconsistent", {
    component: list,
    summary: `${list} does not match ${name}: ${listed(dependencies.differences, 3)}.`,
    evidence: [fileEvidence(list), fileEvidence(name)],
    fix: runIn(folder, sh`go mod vendor`),
  });
}

export function sumsBehind({ dependencies, module }: Facts): Finding | undefined {
  if (!module || dependencies?.from !== "cache") return undefined;
  const { unsummed, isAnyImported } = dependencies;
  return lockfileBehind({
    lockfile: module.folder.nameOf("go.sum"),
    gaps: unsummed.map(({ path, version, source }) => ({
      clause: `${path} ${version} has no checksum`,
      source: () => source,
    })),
    state: isAnyImported ? "BLOCKED" : "WARN",
    consequence: 'go refuses to build whatever imports it, with "missing go.sum entry".',
    command: inFolder(module.folder.name, sh`go mod tidy`),
  });
}

/** Modules that reach into Go's own code, and so stop compiling at a later release. */
export function moduleTooOld({ module, version, sources }: GoBuild): Finding[] {
  if (!module || version === undefined) return [];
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

function withoutSums({ folder }: ModFile, required: readonly Requirement[]): Requirement[] {
  const sums = folder.text("go.sum", { refusedBy: "go", isLockfile: true });
  if (required.length === 0 || (!sums && folder.has("go.sum"))) return [];
  const summed = new Set(sums?.text.match(/^\S+ [^\s/]+/gm));
  return required.filter((requirement) => {
    const { path, version } = requirement.replacement ?? requirement;
    return version !== undefined && !summed.has(`${path} ${version}`);
  });
}

function vendorDifferences({ folder }: ModFile, required: readonly Requirement[]): string[] {
  const list = folder.text("vendor/modules.txt", { isLockfile: true });
  if (!list && folder.has("vendor/modules.txt")) return [];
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
export function lostReplacements(module: ModFile | undefined, dependencies: Dependencies | undefined): LostPath[] {
  return (module && dependencies?.from === "cache" ? requirementsOf(module) : []).flatMap(({ path, replacement }) => {
    if (!module || !replacement || replacement.version) return [];
    const details = { purpose: `the module ${path}` };
    return ifLost("go/module-missing", module.folder.at(replacement.path), "go.mod", replacement.source, details);
  });
}
