import type { Finding } from "../../report/finding.ts";
import { inFolder, type ShellCommand } from "../../report/shell.ts";
import type { InstalledPackage } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import { type ManagerAction, managerCommand } from "../shared/commands.ts";
import { type Drift, inventory, lockfileBehind, lockGap, neverInstalled, outOfDate } from "../shared/dependencies.ts";
import { type Package, type Project, packagesIn } from "./project.ts";

export interface Install extends Project {
  readonly hasAutoloader: boolean;
  /** Versions by name. `undefined` where Composer left no record. */
  readonly installed: ReadonlyMap<string, string> | undefined;
  readonly hasDev: boolean;
}

const REFUSES_STALE_LOCK = ">=2.5";
const SHORT_COMMIT = 7;

export function readVendor({ folder, config }: Project): Pick<Install, "hasAutoloader" | "installed" | "hasDev"> {
  const vendor = folder.at(config.vendor);
  const record = vendor.json("composer/installed.json", { isHint: true, isLockfile: true });
  // Composer 1 wrote a bare list, and did not say whether the install was for development.
  const list = Array.isArray(record?.value) ? record : record?.get("packages");
  return {
    hasAutoloader: vendor.has("autoload.php"),
    installed: list?.exists ? new Map(packagesIn(list).map((one) => [one.name, versionOf(one)])) : undefined,
    hasDev: record?.get("dev").flag === true,
  };
}

export function lockfileLags(install: Install): Finding | undefined {
  const { manifest, lock, required, locked, provided, composer } = install;
  if (!manifest || !lock?.get("packages").exists) return undefined;
  const versions = new Map(locked.map(({ name, version }) => [name, version]));
  const gaps = required.flatMap(({ target, spec, source }) => {
    const version = versions.get(target);
    // A branch may stand for any version, through an alias.
    if (provided.has(target) || isBranch(version ?? "")) return [];
    const clause = lockGap(target, spec, "composer", version ? [version] : []);
    return clause === undefined ? [] : { target, clause, source };
  });
  const isRefused =
    satisfies("composer", REFUSES_STALE_LOCK, composer?.version ?? "") === true &&
    manifest.get("config", "allow-missing-requirements").flag !== true;
  const names = gaps.map(({ target }) => target);
  return lockfileBehind({
    lockfile: lock.file.name,
    gaps,
    state: isRefused ? "BLOCKED" : "WARN",
    consequence: `Composer ${isRefused ? "refuses to install" : "installs what is locked, and not what is asked for"}.`,
    command: composerCommand(install, "lock", names),
  });
}

export function vendorDiffers(install: Install): Finding | undefined {
  const { folder, manifest, lock, direct, config, installed, hasAutoloader } = install;
  if (!manifest) return undefined;
  const command = composerCommand(install, "install");
  const site = { lockfile: (lock ?? manifest).file.name, target: folder.nameOf(config.vendor), command };
  if (!installed) return hasAutoloader || direct.size === 0 ? undefined : neverInstalled(site);
  const drifts = driftsOf(install).sort((a, b) => Number(direct.has(b.name)) - Number(direct.has(a.name)));
  return outOfDate(site, drifts);
}

export function installedPackages(install: Install): InstalledPackage[] {
  return inventory("php", install.installed ?? new Map(), driftsOf(install), install.direct);
}

function composerCommand({ folder }: Project, action: ManagerAction, names?: string[]): ShellCommand | undefined {
  const program = folder.has("composer.phar") ? ["php", "composer.phar"] : "composer";
  return inFolder(folder.name, managerCommand("composer", action, { program, names }));
}

function driftsOf({ locked, installed, hasDev }: Install): Drift[] {
  return locked
    .filter(({ name, isDev }) => installed && (installed.has(name) || !isDev || hasDev))
    .map((one) => ({ name: one.name, wanted: versionOf(one), installed: installed?.get(one.name) }))
    .filter((drift) => drift.wanted !== drift.installed);
}

/** A branch moves, so its commit is part of its version. */
function versionOf({ version, entry }: Package): string {
  const commit = isBranch(version) ? entry.get("source", "reference").text : undefined;
  return commit ? `${version}#${commit.slice(0, SHORT_COMMIT)}` : version.replace(/^v(?=\d)/, "");
}

function isBranch(version: string): boolean {
  return version.startsWith("dev-") || version.endsWith("-dev");
}
