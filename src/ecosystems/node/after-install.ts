import { groupBy } from "../../collections.ts";
import { managerCommand } from "../shared/commands.ts";
import type { DeclaredPackage, PackageInstall } from "../shared/package-install.ts";
import type { App } from "./app.ts";
import { resolvedVersion } from "./install.ts";
import { approvalOf } from "./install-scripts.ts";
import { storeFolder } from "./inventory.ts";
import { buildRuns } from "./package-scripts.ts";
import { type Direct, requiredPackages } from "./wanted.ts";

export function packageInstalls(app: App): PackageInstall[] {
  const { name, flavour } = app.manager;
  const byManifest = groupBy(name === "deno" ? [] : app.direct, ({ manifest }) => manifest);
  return [...byManifest].map(([manifest, direct]) => ({
    folder: manifest.folder,
    dependency(wanted) {
      const one = direct.find(({ name }) => name === wanted);
      return one && declaredPackage(one, app);
    },
    start: (words) => managerCommand(flavour, "run", { words }),
    runs: (words) => buildRuns(manifest, words.join(" ")),
  }));
}

function declaredPackage(one: Direct, app: App): DeclaredPackage {
  const { folder, install, lockfile } = app;
  const { disk } = app.machine;
  const { name, field } = one;
  const path = install?.found?.get(one)?.path;
  return {
    source: field.evidence(),
    version: resolvedVersion(one, install),
    isInstalled: install?.found ? path !== undefined : install?.byName.has(name) === true,
    runsScript: approvalOf(name, app) === "runs",
    folderOf(wanted) {
      const own = path && disk.realPath(path);
      if (!own || wanted === name) return own;
      const locked = requiredPackages([one], lockfile).find((other) => other.name === wanted);
      const above = disk.ancestors(own).map((parent) => disk.path.join(parent, "node_modules", wanted));
      return [...(locked ? [storeFolder(folder, locked)] : []), ...above].find((place) => disk.isFolder(place));
    },
  };
}
