import table from "../../../rules/node-compatibility.json" with { type: "json" };
import type { Machine } from "../../machine/machine.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome } from "../../machine/view.ts";
import { type Need, stateIfAbsent, toolOf } from "../../needs/need.ts";
import type { PackageRow, UsedPackage } from "../../needs/packages.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { installComponent } from "../../report/fix.ts";
import { worstFirst } from "../../report/states.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseLine } from "../../versions/compare.ts";
import type { App } from "./app.ts";
import { approvalOf } from "./install-scripts.ts";
import { readInstalled } from "./inventory.ts";
import { versionOf } from "./manager.ts";
import { type Brought, broughtPackages, isUnlistedAddon, NATIVE_PACKAGES } from "./native-packages.ts";
import { isIn } from "./releases.ts";

const ADDON: PackageRow = { compiles: "c++" };

interface NodeGyp {
  readonly version: string;
  readonly source: Evidence;
}

/** What the project's own addons and its native packages ask of the machine. */
interface Compiling {
  readonly needs: readonly Need[];
  /** Where node-gyp will run on a Python that has no distutils: the need that depends on it most. */
  readonly withoutDistutils?: { readonly need: Need; readonly python: Tool; readonly nodeGyp: NodeGyp | undefined };
}

export async function observeCompiling(app: App, machine: Machine): Promise<Compiling> {
  const { env, disk } = machine;
  const brought = app.manager.name === "deno" ? [] : broughtPackages(app);
  const native = brought.filter((one) => Object.hasOwn(NATIVE_PACKAGES, one.name) || isUnlistedAddon(one, app));
  const used = [...ownAddons(app), ...native.map((one) => usedPackage(one, app))];
  if (used.length === 0) return { needs: [] };

  // node-gyp passes over a path that leads nowhere.
  const chosen = [env.get("NODE_GYP_FORCE_PYTHON"), app.manager.settings("python")?.value, env.get("PYTHON")].find(
    (one) => one && (!disk.path.isAbsolute(one) || disk.isFile(one)),
  );
  const { packageNeeds } = await import("../../needs/packages.ts");
  const rows = { ...Object.fromEntries(used.map(({ name }) => [name, ADDON])), ...NATIVE_PACKAGES };
  const needs = packageNeeds(rows, used, {
    machine,
    has: (name) => brought.some((one) => one.name === name),
    toCompile: chosen ? [tools("make")] : [tools("python"), tools("make")],
  });
  const [need] = worstFirst(
    needs.filter((one) => toolOf(one) === "make"),
    stateIfAbsent,
  );
  const python =
    need &&
    (await (chosen && disk.path.isAbsolute(chosen) ? machine.toolAt("python", chosen) : machine.tool("python")));
  if (!need || !python || !isIn(python.version, ">=3.12") || hasSetuptools(python, machine)) return { needs };
  return { needs, withoutDistutils: { need, python, nodeGyp: findNodeGyp(app, machine) } };
}

/** An install script of its own may try a ready-made binary first. */
function ownAddons({ manifests }: App): UsedPackage[] {
  return manifests
    .filter(({ folder, json }) => folder.has("binding.gyp") && json.get("gypfile").flag !== false)
    .map(({ folder, json }) => ({
      name: "the addon",
      ifFails: /^(?:node-gyp |$)/.test(json.get("scripts", "install").text ?? "") ? "BLOCKED" : "WARN",
      source: () => fileEvidence(folder.nameOf("binding.gyp")),
    }));
}

function usedPackage(one: Brought, app: App): UsedPackage {
  const { name, version } = one;
  const { install, addons, manager, node } = app;
  const asked = (manager.settings("build-from-source") ?? manager.settings("build_from_source"))?.value;
  const isAsked = asked === "true" || asked === name;
  const lacksBinary = table.packages
    .filter(({ fault }) => fault === "no-binary")
    .some(
      (row) => row.name === name && isIn(version, row.versions) && versionOf(node) && !isIn(versionOf(node), row.node),
    );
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

export function gypSuitsPython({ compiling }: { compiling: Compiling }): Finding | undefined {
  const { need, python, nodeGyp } = compiling.withoutDistutils ?? {};
  if (!need || !python || !nodeGyp || !isIn(nodeGyp.version, "<10")) return undefined;
  return finding("node/gyp-needs-distutils", {
    state: need.ifAbsent,
    component: "python",
    summary: `node-gyp ${nodeGyp.version} builds an addon for ${need.source.path} and imports distutils, which python ${python.version} no longer has.`,
    detected: python.version,
    evidence: [need.source, nodeGyp.source, python.evidence],
    fix: installComponent("python", "setuptools", python.version ?? undefined),
  });
}

/** The project's own copy comes first on a script's PATH, and then the one inside the package manager. */
function findNodeGyp({ direct, manager: { tool } }: App, { disk }: Machine): NodeGyp | undefined {
  const own = direct.find(({ dependency }) => dependency.name === "node-gyp");
  if (own) return own.locked && { version: own.locked.version, source: own.dependency.field.evidence() };
  const folders = tool
    ? ["node_modules", "dist/node_modules"].map((one) => disk.path.join(tool.realPath, "../..", one, "node-gyp"))
    : [];
  return folders.flatMap((folder) => {
    const version = readInstalled(folder, "node-gyp", disk)?.version;
    return version ? { version, source: fileEvidence(disk.path.join(folder, "package.json"), version) } : [];
  })[0];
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
