import known from "../../../rules/python.json" with { type: "json" };
import type { Folder } from "../../project/folder.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Install } from "./install.ts";
import { hasPackage } from "./packages.ts";
import { keysFor, type Release } from "./releases.ts";

/** Not indented, so under no condition. */
const IMPORT = /^(?:from (\w+)[\w.]{0,200} import |import ([\w., ]{1,200}))/gm;

/** An import of a module that this Python no longer has, and that no package stands in for. */
export interface RemovedImport {
  readonly module: string;
  readonly removedIn: string;
  readonly standIn: string | undefined;
  /** A file of the project, or a release. */
  readonly importer: string;
  readonly source: Evidence;
}

export function findRemovedImports({ project, packages }: Install, releases: readonly Release[]): RemovedImport[] {
  const { installed, platform } = packages;
  const has = (name: string): boolean => hasPackage(packages, name);
  const gone = new Map(
    Object.entries(known.removedModules).filter(
      ([, removal]) => compareVersions(removal.in, platform.python_version ?? "0") <= 0 && !removal.packages.some(has),
    ),
  );
  if (gone.size === 0 || !installed) return [];
  const imports = [
    ...releases.flatMap((release) =>
      keysFor(release.row.imports, release).map((module) => ({
        module,
        importer: release.label,
        source: release.source(),
      })),
    ),
    ...ownImports(project.folder, (module) => gone.has(module)),
  ];
  return imports.flatMap((one) => {
    const removal = gone.get(one.module);
    return removal ? { ...one, removedIn: removal.in, standIn: removal.packages[0] } : [];
  });
}

/** Of the top folder and the packages right below it or `src`. To read every module would make each scan slow. */
function ownImports(top: Folder, isGone: (module: string) => boolean): Omit<RemovedImport, "removedIn" | "standIn">[] {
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
