import known from "../../../rules/python.json" with { type: "json" };
import { groupBy } from "../../collections.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, finding } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Facts } from "./facts.ts";
import { hasPackage } from "./install.ts";
import { keysFor, type Release } from "./releases.ts";

/** Not indented, so under no condition. */
const IMPORT = /^(?:from (\w+)[\w.]{0,200} import |import ([\w., ]{1,200}))/gm;

interface Import {
  readonly module: string;
  /** A file of the project, or a release. */
  readonly importer: string;
  readonly source: Evidence;
}

/** Imports of a module that this Python no longer has, and that no package stands in for. */
export function modulesRemoved(facts: Facts): Finding[] {
  const { folder, python, installed, platform, releases, machine } = facts;
  const gone = new Map(
    Object.entries(known.removedModules)
      .filter(([, removal]) => compareVersions(removal.in, platform.python_version ?? "0") <= 0)
      .filter(([, { packages }]) => !packages.some((name) => hasPackage(facts, name))),
  );
  if (!python || gone.size === 0 || !installed) return [];
  const imports = [...releases.flatMap(knownImports), ...ownImports(folder, (module) => gone.has(module))];

  return [...groupBy(imports, ({ module }) => module)].flatMap(([module, all]) => {
    const removal = gone.get(module);
    // An installer brings setuptools, and with it distutils, to run setup.py.
    const atRunTime = all.find(({ importer }) => module !== "distutils" || importer !== folder.nameOf("setup.py"));
    if (!removal || (!atRunTime && machine.env.get("SETUPTOOLS_USE_DISTUTILS") === "stdlib")) return [];
    const [standIn] = removal.packages;
    const older = `a Python before ${removal.in}`;
    return finding(atRunTime ? "python/module-removed" : "python/distutils-removed", {
      component: module,
      summary: `${(atRunTime ?? all[0]).importer} imports ${module}, which Python ${python.version} no longer has.`,
      detected: python.version,
      evidence: [python.evidence, ...all.map(({ source }) => source)],
      hint: standIn ? `Add ${standIn}, which provides it, to the dependencies, or use ${older}.` : `Use ${older}.`,
    });
  });
}

function knownImports(release: Release): Import[] {
  return keysFor(release.row.imports, release).map((module) => ({
    module,
    importer: release.label,
    source: release.source(),
  }));
}

/** Of the top folder and the packages right below it or `src`. To read every module would make each scan slow. */
function ownImports(top: Folder, isGone: (module: string) => boolean): Import[] {
  const roots = [top, top.at("src")];
  const below = roots.flatMap((root) => root.subfolders()).filter((one) => !/^(?:\.|tests?$)/.test(one.baseName));
  const folders = [...roots, ...below.filter((one) => one.has("__init__.py"))];
  const modules = folders.flatMap((folder) => folder.matching(["*.py"]).map((name) => ({ folder, name })));
  return top.limited("files", modules, "Python modules").flatMap(({ folder, name }) => {
    const file = folder.text(name, { isHint: true });
    const isOwn = (module: string): boolean =>
      [...roots, folder].some((one) => one.has(`${module}.py`) || one.has(module));
    return [...(file?.text.matchAll(IMPORT) ?? [])].flatMap((match) =>
      (match[1] ?? match[2] ?? "").split(",").flatMap((item) => {
        const module = /\w+/.exec(item)?.[0] ?? "";
        if (!file || !isGone(module) || isOwn(module)) return [];
        return { module, importer: file.name, source: file.quote(match) };
      }),
    );
  });
}
