import table from "../../../rules/rust.json" with { type: "json" };
import { groupBy, remembered } from "../../collections.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence } from "../../report/finding.ts";
import { inFolder, sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import type { LockGap } from "../shared/dependencies.ts";
import { lockfileBehind, lockGap } from "../shared/dependencies.ts";
import type { Crate, Dependency } from "./crates.ts";

const KNOWN_USES = new Map<string, { series?: string; feature?: string; uses: string[]; isForLinux: boolean }[]>();
for (const [key, uses] of [...Object.entries(table.alwaysUses), ...Object.entries(table.alwaysUsesOnLinux)]) {
  const [, name = "", series, feature] = /^([^@/]+)(?:@([^/]+))?(?:\/(.+))?$/.exec(key) ?? [];
  remembered(KNOWN_USES, name, () => []).push({ series, feature, uses, isForLinux: key in table.alwaysUsesOnLinux });
}

export interface LockedCrate {
  readonly name: string;
  /** With no Cargo.lock: the oldest release that would do, or "" for a dependency's own dependency. */
  readonly version: string;
  readonly uses: LockedCrate[];
  readonly usedBy: LockedCrate[];
}

export interface Lockfile {
  /** Cargo.lock, or else Cargo.toml, from the project's root. */
  readonly name: string;
  /** The `version` of Cargo.lock. `undefined` where there is no such file. */
  readonly format: Field | undefined;
  readonly byName: ReadonlyMap<string, readonly LockedCrate[]>;
  /** The locked releases that a dependency takes. */
  releasesFor(dependency: Dependency): readonly LockedCrate[];
  evidence(crate: LockedCrate): Evidence;
}

/**
 * What a well-known crate is sure to bring, directly or not. The table's keys are `name`, `name/feature` and
 * `name@0.12/feature`. Without `features`, the answer is for any.
 */
export function alwaysUses(
  { name, version }: Pick<LockedCrate, "name" | "version">,
  triple: string,
  features?: ReadonlySet<string>,
): string[] {
  const rows = KNOWN_USES.get(name);
  if (!rows) return [];
  return rows
    .filter(
      ({ series, feature }) =>
        (!series || version.startsWith(`${series}.`)) && (!feature || features?.has(feature) !== false),
    )
    .flatMap(({ uses, isForLinux }) => (isForLinux && !triple.includes("linux") ? [] : uses));
}

/** Cargo.lock, or else as much of what cargo would lock as the manifests tell. */
export function readLockfile(folder: Folder, crates: readonly Crate[], triple: string): Lockfile {
  const lock = crates.length > 0 ? folder.toml("Cargo.lock", { refusedBy: "cargo", isLockfile: true }) : undefined;
  const entries = lock ? lockedEntries(lock) : declaredEntries(crates, triple);
  const byCrate = new Map(
    entries.map((entry): [LockedCrate, Entry] => [
      { name: entry.name, version: entry.version, uses: [], usedBy: [] },
      entry,
    ]),
  );
  const byName = groupBy(byCrate.keys(), ({ name }) => name);
  const byText = new Map<string, LockedCrate>();
  const find = (text: string): LockedCrate => {
    const [name = "", version] = text.split(" ");
    const locked = byName.get(name)?.find((one) => version === undefined || one.version === version);
    return locked ?? { name, version: "", uses: [], usedBy: [] };
  };
  for (const [crate, { uses }] of byCrate) {
    for (const text of uses) {
      const used = remembered(byText, text, find);
      used.usedBy.push(crate);
      crate.uses.push(used);
    }
  }
  const evidence = (crate: LockedCrate): Evidence => {
    const { name, version } = crate;
    const offset = lock?.file.text.indexOf(`name = "${name}"\nversion = "${version}"`) ?? -1;
    const line = offset < 0 ? undefined : lock?.file.lineAt(offset);
    return (
      byCrate.get(crate)?.field?.evidence() ?? fileEvidence(folder.nameOf("Cargo.lock"), `${name} ${version}`, line)
    );
  };
  // A workspace's members ask for the same few hundred.
  const releases = new Map<string, readonly LockedCrate[]>();
  const releasesFor = ({ name, requirement = "" }: Dependency): readonly LockedCrate[] =>
    remembered(releases, `${name} ${requirement}`, () =>
      (byName.get(name) ?? []).filter(({ version }) => satisfies("cargo", requirement, version) !== false),
    );
  const name = lock?.file.name ?? folder.nameOf("Cargo.toml");
  return { name, format: lock?.get("version"), byName, releasesFor, evidence };
}

interface Entry {
  readonly name: string;
  readonly version: string;
  /** Each a name, with a version after it where the name alone is not enough. */
  readonly uses: readonly string[];
  /** The manifest's line, where there is no Cargo.lock. */
  readonly field?: Field;
}

function lockedEntries(lock: Field): Entry[] {
  return lock
    .get("package")
    .items()
    .map((entry) => ({
      name: entry.get("name").text ?? "",
      version: entry.get("version").text ?? "",
      uses: entry.get("dependencies").texts(),
    }));
}

function declaredEntries(crates: readonly Crate[], triple: string): Entry[] {
  const entries = new Map<string, Entry>();
  for (const { name, requirement = "", field, local } of crates.flatMap(({ dependencies }) => dependencies)) {
    const [, major, minor = "0", patch = "0"] = /^[=^~]?\s*(\d+)(?:\.(\d+))?(?:\.(\d+))?$/.exec(requirement) ?? [];
    const version = major === undefined ? "" : `${major}.${minor}.${patch}`;
    if (!local) entries.set(name, { name, version, field, uses: alwaysUses({ name, version }, triple) });
  }
  for (const { uses, field } of entries.values())
    for (const name of uses)
      remembered(entries, name, () => ({ name, version: "", field, uses: alwaysUses({ name, version: "" }, triple) }));
  return [...entries.values()];
}

export function lockBehind(build: {
  lockfile: Lockfile;
  crates: readonly Crate[];
  folder: Folder;
}): Finding | undefined {
  const { lockfile, crates, folder } = build;
  if (!lockfile.format) return undefined;
  const gap = (name: string, spec: string | undefined, field: Field): LockGap => {
    const locked = (lockfile.byName.get(name) ?? []).map(({ version }) => version);
    return { clause: lockGap(name, spec, "cargo", locked), source: () => field.evidence() };
  };
  const gapsOf = ({ name, dependencies, setting }: Crate): LockGap[] => {
    const version = setting("version");
    const own = version.text === undefined ? [] : [gap(name, `=${version.text}`, version)];
    const unlocked = dependencies.filter((one) => lockfile.releasesFor(one).length === 0);
    return [...own, ...unlocked.map((one) => gap(one.name, one.requirement, one.field))];
  };
  return lockfileBehind({
    lockfile: lockfile.name,
    gaps: crates.filter(({ isMember }) => isMember).flatMap(gapsOf),
    consequence: "cargo rewrites the lockfile as it builds, and refuses under --locked, as in CI.",
    command: inFolder(folder.name, sh`cargo update --workspace`),
  });
}
