import table from "../../../rules/node-compatibility.json" with { type: "json" };
import rows from "../../../rules/packages/npm.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { type PackageTable, rowsOf } from "../../needs/package-table.ts";
import type { App, Brought } from "./app.ts";
import { dependsOn } from "./lockfiles/lockfile.ts";
import { isIn } from "./releases.ts";

export const NATIVE_PACKAGES: PackageTable = rows;

const BINARY_FINDERS = /^(?:prebuild|node-gyp-build|pkg-prebuilds|install-artifact)|node-pre-gyp$/;
const NEWEST = "9999.0.0";

/** An addon that has no row, and gives itself away: it has an install script, uses nan, and looks for no binary. */
export function isUnlistedAddon({ name, locked }: Brought, { lockfile }: App): boolean {
  if (!locked?.hasScript || Object.hasOwn(NATIVE_PACKAGES, name)) return false;
  return dependsOn(locked, /^nan$/, lockfile) && !dependsOn(locked, BINARY_FINDERS, lockfile);
}

/** Whether each install compiles it, as it has no binary to find. */
export function isAlwaysCompiled(one: Brought, app: App): boolean {
  if (!Object.hasOwn(NATIVE_PACKAGES, one.name)) return isUnlistedAddon(one, app);
  return rowsOf(NATIVE_PACKAGES, one.name).some(({ versions = "*", on, compiles, prebuilt }) => {
    const isHere = (platforms: readonly string[]): boolean =>
      platforms.some((name) => name.startsWith(app.machine.system.os));
    return compiles && isHere(on ?? ["linux", "darwin"]) && !isHere(prebuilt ?? []) && isRelease(one, versions);
  });
}

/** Whether it is useless until its install script has run. */
export function needsItsScript(one: Brought, app: App): boolean {
  return isRelease(one, entryIn(table.builtOnInstall, one.name)) || isAlwaysCompiled(one, app);
}

/** pnpm's lockfile stopped saying so in format 9, so the commonest are in a table. */
export function hasInstallScript(one: Brought, app: App): boolean {
  return (
    one.locked?.hasScript || isRelease(one, entryIn(table.withInstallScript, one.name)) || needsItsScript(one, app)
  );
}

/** Only such a name may go into a command. */
export function isInTables(name: string): boolean {
  return [table.builtOnInstall, table.withInstallScript, NATIVE_PACKAGES].some((one) => Object.hasOwn(one, name));
}

function isRelease({ version = NEWEST }: Brought, range: string | undefined): boolean {
  return range !== undefined && isIn(version, range);
}
