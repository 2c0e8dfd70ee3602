import table from "../../../rules/node-compatibility.json" with { type: "json" };
import { firstFound } from "../../collections.ts";
import { textAt } from "../../formats/parsed.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome } from "../../machine/view.ts";
import type { Stated } from "../../needs/declared.ts";
import { type Need, stateIfAbsent, toolOf } from "../../needs/need.ts";
import type { PackageRow } from "../../needs/package-table.ts";
import type { UsedPackage } from "../../needs/packages.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { installComponent } from "../../report/fix.ts";
import { worstFirst } from "../../report/states.ts";
import { tools } from "../../report/subject.ts";
import { releaseLine } from "../../versions/compare.ts";
import type { App, Brought } from "./app.ts";
import { approvalOf } from "./install-scripts.ts";
import { versionOf } from "./manager.ts";
import type { Manifest } from "./manifest.ts";
import { isUnlistedAddon, NATIVE_PACKAGES } from "./native-packages.ts";
import { isIn } from "./releases.ts";

const ADDON: PackageRow = { compiles: "c++" };

/** What the project's own addons and its native packages ask of the machine. */
export interface Compiling extends App {
  readonly buildNeeds: readonly Need[];
  /** Where node-gyp will run: the need that depends on it most, and the Python that it takes. */
  readonly gypNeed?: Need;
  readonly python?: Tool;
}

export async function observeCompiling(app: App): Promise<Compiling> {
  const { brought, manager, machine } = app;
  const { env, disk } = machine;
  const isNative = (one: Brought): boolean => Object.hasOwn(NATIVE_PACKAGES, one.name) || isUnlistedAddon(one, app);
  const native = manager.name === "deno" ? [] : brought.filter(isNative);
  const own = withOwnAddon(app);
  const used = [...own.map(ownAddon), ...native.map((one) => usedPackage(one, app))];
  if (used.length === 0) return { ...app, buildNeeds: [] };

  // node-gyp passes over a path that leads nowhere.
  const chosen = [env.get("NODE_GYP_FORCE_PYTHON"), manager.settings("python")?.value, env.get("PYTHON")].find(
    (one) => one && (!disk.path.isAbsolute(one) || disk.isFile(one)),
  );
  const { packageNeeds } = await import("../../needs/packages.ts");
  const rows = { ...Object.fromEntries(used.map(({ name }) => [name, ADDON])), ...NATIVE_PACKAGES };
  const ofPackages = packageNeeds(rows, used, {
    machine,
    has: (name) => brought.some((one) => one.name === name),
    toCompile: chosen ? [tools("make")] : [tools("python"), tools("make")],
  });
  const buildNeeds = [...ofPackages, ...(await libraryNeeds(own, machine))];
  const gypNeed = worstFirst(buildNeeds, stateIfAbsent).find((one) => toolOf(one) === "make");
  if (!gypNeed) return { ...app, buildNeeds };
  const python = chosen && disk.path.isAbsolute(chosen) ? machine.toolAt("python", chosen) : machine.tool("python");
  return { ...app, buildNeeds, gypNeed, python: await python };
}

function withOwnAddon({ manifests }: App): Manifest[] {
  return manifests.filter(({ folder, json }) => folder.has("binding.gyp") && json.get("gypfile").flag !== false);
}

async function libraryNeeds(own: readonly Manifest[], { system: { os } }: Machine): Promise<Need[]> {
  if (own.length === 0 || os === "win32") return [];
  const { gypLibraryNeeds } = await import("./gyp.ts");
  return own.flatMap(({ folder }) => gypLibraryNeeds(folder, os));
}

/** An install script of its own may try a ready-made binary first. node-gyp-build looks only in the project for one. */
function ownAddon({ folder, json }: Manifest): UsedPackage {
  const script = json.get("scripts", "install").text ?? "";
  const hasNoBinary = script === "node-gyp-build" && folder.matching(["prebuilds", "build"]).length === 0;
  return {
    name: "the addon",
    ifFails: hasNoBinary || /^(?:node-gyp |$)/.test(script) ? "BLOCKED" : "WARN",
    source: () => fileEvidence(folder.nameOf("binding.gyp")),
  };
}

function usedPackage(one: Brought, app: App): UsedPackage {
  const { name, version } = one;
  const { install, addons, manager, node } = app;
  const asked = (manager.settings("build-from-source") ?? manager.settings("build_from_source"))?.value;
  const isAsked = asked === "true" || asked === name;
  const row = table.packages.find((row) => row.name === name && isIn(version, row.versions));
  const runtime = versionOf(node);
  const lacksBinary = row?.fault === "no-binary" && runtime !== undefined && !isIn(runtime, row.node);
  const isThere = install?.byName.has(name) && !addons.some((addon) => addon.name === name && addon.unbuilt);
  // Bun runs the scripts of only some packages.
  const isSure = Object.hasOwn(NATIVE_PACKAGES, name) && (isAsked || !lacksBinary) && manager.name !== "bun";
  return {
    ...one,
    isInstalled: isThere || approvalOf(name, app) === "declined",
    isFromSource: isAsked || lacksBinary,
    ifFails: isSure ? "BLOCKED" : "WARN",
  };
}

export function gypSuitsPython(app: Compiling): Finding | undefined {
  const { gypNeed: need, python, machine } = app;
  if (!need || !python || !isIn(python.version, ">=3.12") || hasSetuptools(python, machine)) return undefined;
  const nodeGyp = findNodeGyp(app);
  if (!nodeGyp || !isIn(nodeGyp.spec, "<10")) return undefined;
  return finding("node/gyp-needs-distutils", {
    state: need.ifAbsent,
    component: "python",
    summary: `node-gyp ${nodeGyp.spec} builds an addon for ${need.source.path} and imports distutils, which python ${python.version} no longer has.`,
    detected: python.version,
    evidence: [need.source, nodeGyp.source, python.evidence],
    fix: installComponent("python", "setuptools", python.version ?? undefined),
  });
}

/** The project's own copy comes first on a script's PATH, and then the one inside the package manager. */
function findNodeGyp({ direct, manager: { tool }, machine: { disk } }: App): Stated | undefined {
  const own = direct.find(({ name }) => name === "node-gyp");
  if (own) return own.locked && { spec: own.locked.version, source: own.field.evidence() };
  return firstFound(["node_modules", "dist/node_modules"], (modules) => {
    const file = tool && disk.path.join(tool.realPath, "../..", modules, "node-gyp", "package.json");
    const spec = file && textAt(disk.json(file), "version");
    return file && spec ? { spec, source: fileEvidence(file, spec) } : undefined;
  });
}

/** setuptools supplies a distutils of its own. */
function hasSetuptools({ path, realPath, version }: Tool, machine: Machine): boolean {
  const { disk } = machine;
  const line = `python${releaseLine(version ?? "")}`;
  const prefixes = [
    disk.path.join(path, "../.."),
    disk.path.join(realPath, "../.."),
    disk.path.dirname(path),
    inHome(machine, ".local"),
  ];
  const sites = [
    `lib/${line}/site-packages`,
    "lib/python3/dist-packages",
    `local/lib/${line}/dist-packages`,
    "Lib/site-packages",
  ];
  return prefixes.some(
    (prefix) => prefix && sites.some((site) => disk.isFolder(disk.path.join(prefix, site, "setuptools"))),
  );
}
