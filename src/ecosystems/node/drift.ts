import { firstOfEach, unique } from "../../collections.ts";
import type { Finding } from "../../report/finding.ts";
import { inFolder } from "../../report/shell.ts";
import type { InstalledPackage } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { isValidRange, satisfies } from "../../versions/index.ts";
import { type Drift, neverInstalled, outOfDate } from "../shared/dependencies.ts";
import type { App } from "./app.ts";
import { reinstallCommand, restoreCommand } from "./commands.ts";
import type { Install } from "./install.ts";
import { isRelease, type Locked } from "./lockfiles/lockfile.ts";
import { type Direct, realName, requiredPackages } from "./wanted.ts";

export function installedAgainstLocked(app: App): Finding | undefined {
  const { folder, manager, lockfile, install, direct } = app;
  if (manager.name === "deno") return undefined;
  const site = {
    lockfile: lockfile?.name ?? folder.nameOf("package.json"),
    target: install?.target ?? folder.nameOf("node_modules"),
    command: inFolder(folder.name, restoreCommand(app)),
  };
  if (!install) return direct.some(({ isOptional }) => !isOptional) ? neverInstalled(site) : undefined;
  const drifts = driftsOf(app, install);
  const [other] = install.installers.includes(manager.name) ? [] : install.installers;
  const passedOver = [...install.passedOver].map(({ json }) => json.file.name);
  if (drifts.length === 0)
    return passedOver[0] ? neverInstalled({ ...site, lockfile: listed(passedOver, 3) }) : undefined;
  if (other === undefined) return outOfDate(site, drifts);
  const found = outOfDate({ ...site, command: inFolder(folder.name, reinstallCommand(app)) }, drifts);
  const cause = `It was installed by ${other}, and this project uses ${manager.name}.`;
  return found && { ...found, summary: `${found.summary} ${cause}` };
}

/** One entry a name: the version that the project's own code would load, where it names the package. */
export function installedPackages(app: App): InstalledPackage[] {
  const { install, direct } = app;
  if (!install) return [];
  const directNames = new Set(direct.map(realName));
  const loaded = new Map([...(install.found?.values() ?? [])].map(({ installed }) => [installed?.name, installed]));
  const drifts = new Map(driftsOf(app, install).map((drift) => [drift.name, drift]));
  return unique([...install.byName.keys(), ...drifts.keys()]).flatMap((name) => {
    const drift = drifts.get(name);
    const version = drift ? (drift.installed ?? null) : (loaded.get(name) ?? install.byName.get(name)?.[0])?.version;
    if (version === undefined || version === "") return [];
    const locked = app.lockfile && drift ? { locked: drift.wanted } : {};
    return { ecosystem: "node", name, version, ...locked, is_direct: directNames.has(name) };
  });
}

function driftsOf(app: App, install: Install): Drift[] {
  const expected = app.direct.filter(
    ({ isOptional, manifest, kind }) =>
      !isOptional && !install.passedOver.has(manifest) && !(install.isProductionOnly && kind === "devDependencies"),
  );
  const drifts = [
    ...expected.flatMap((one) => directDrift(one, app, install) ?? []),
    ...(install.isFullyListed ? lockedDrifts(expected, app, install) : []),
  ];
  return firstOfEach(drifts, ({ name, wanted }) => `${name}@${wanted}`);
}

/** From the folder that Node would load, which a manager's record may no longer describe. */
function directDrift(one: Direct, { lockfile }: App, { found }: Install): Drift | undefined {
  const { spec, locked } = one;
  // What the lockfile lacks is reported as that, and not again here.
  if (!found || (lockfile ? !locked : !isValidRange("npm", spec))) return undefined;
  const wanted = locked?.version ?? spec;
  const place = found.get(one);
  if (!place) return { name: realName(one), wanted, installed: undefined };
  const installed = place.installed?.version;
  if (installed === undefined) return undefined;
  const fits = locked ? isSameRelease(wanted, installed) : satisfies("npm-engines", wanted, installed) !== false;
  return fits ? undefined : { name: realName(one), wanted, installed };
}

/** Peers, optional packages and entries that nothing leads to may be absent, but not there in another version. */
function lockedDrifts(expected: readonly Direct[], { lockfile, manager }: App, { byName }: Install): Drift[] {
  const all = [...(lockfile?.packages.values() ?? [])];
  const unmatched = new Set(
    all.filter(
      ({ name, version }) =>
        !byName.get(name)?.some((copy) => isSameRelease(version, copy.version)) && isRelease(version),
    ),
  );
  if (unmatched.size === 0) return [];
  const lockedIds = new Set(all.map(({ name, version }) => `${name}@${version}`));
  const driftOf = ({ name, version }: Locked): Drift => {
    const stray = byName.get(name)?.find((copy) => !lockedIds.has(`${name}@${copy.version}`));
    return { name, wanted: version, installed: stray?.version };
  };
  const required = requiredPackages(expected, lockfile).filter((one) => unmatched.has(one));
  // Only npm's lockfile names every folder: Yarn's omits bundled packages, and the stores keep old versions.
  const others = manager.name === "npm" ? [...unmatched].map(driftOf).filter(({ installed }) => installed) : [];
  return [...required.map(driftOf), ...others];
}

/** A registry drops a leading `v` and build metadata. What is not from a registry has no version to compare. */
function isSameRelease(locked: string, installed: string): boolean {
  const bare = (version: string): string => version.replace(/^[v=]|\+.*/g, "");
  return locked === installed || !isRelease(locked) || !isRelease(bare(installed)) || bare(locked) === bare(installed);
}
