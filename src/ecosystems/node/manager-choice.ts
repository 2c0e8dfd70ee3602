import type { Machine } from "../../machine/machine.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { isValidRange } from "../../versions/index.ts";
import { LOCKFILES, MANAGERS, type ManagerName } from "./files.ts";

/** What each manager leaves in node_modules. */
const STATE_FILES: Readonly<Record<ManagerName, readonly string[]>> = {
  pnpm: [".modules.yaml", ".pnpm"],
  yarn: [".yarn-integrity", ".yarn-state.yml"],
  bun: [".bun"],
  npm: [".package-lock.json"],
  deno: [".deno"],
};

/** One reason to think that the project uses a manager. */
export interface Sign {
  readonly name: ManagerName;
  readonly source: Evidence;
}

/** The `packageManager` field. */
export interface ManagerPin extends Sign {
  /** Less the hash. */
  readonly version: string;
}

export interface ManagerChoice extends Sign {
  readonly pin: ManagerPin | undefined;
  /** One for each manager that has a lockfile here. */
  readonly lockfiles: readonly Sign[];
}

function isManagerName(name: string | undefined): name is ManagerName {
  return MANAGERS.some((known) => known === name);
}

export function installersOf(folder: Folder): ManagerName[] {
  return MANAGERS.filter((name) => folder.at("node_modules").matching(STATE_FILES[name]).length > 0);
}

/** The manager that a contributor would use here: what the project says, then what it holds, then what is at hand. */
export function chooseManager(folder: Folder, manifest: Field | undefined, machine: Machine): ManagerChoice {
  const pin = readPin(manifest?.get("packageManager"));
  const lockfiles = MANAGERS.flatMap((name) => signsIn(folder, name, LOCKFILES[name]).slice(0, 1));
  const isAtHand = ({ name }: Sign): boolean => machine.path.find(name) !== undefined;
  const isLocked = ({ name }: Sign): boolean => lockfiles.some((lockfile) => lockfile.name === name);
  const isInstaller = ({ name }: Sign): boolean => installersOf(folder).includes(name);

  const configured = [...signsIn(folder, "pnpm", ["pnpm-workspace.yaml"]), ...signsIn(folder, "yarn", [".yarnrc.yml"])];
  const declared = pin ? [pin] : manifest ? declaredManagers(manifest) : [];
  const stated = [...declared, ...configured];
  const ofDeno = signsIn(folder, "deno", ["deno.json", "deno.jsonc"]);
  const byDefault: Sign = { name: "npm", source: fileEvidence(folder.nameOf("package.json")) };
  // A deno.lock beside another lockfile is nearly always a deploy tool's.
  const locked = lockfiles.filter(({ name }) => name !== "deno" || lockfiles.length === 1);

  const [candidates = []] = [
    folder.has("package.json") ? [] : ofDeno,
    declared.filter((sign) => isLocked(sign) || configured.some(({ name }) => name === sign.name)),
    declared.length > 0 ? [...locked.filter(({ name }) => name !== "deno").filter(isAtHand), ...declared] : [],
    configured.filter(isLocked),
    locked.filter(({ name }) => name !== "deno" || ofDeno.length > 0),
    stated,
    [...hintedManagers(folder, manifest), byDefault, ...ofDeno],
  ].filter((signs) => signs.length > 0);
  const [first = byDefault] = candidates;
  const usable = candidates.length > 1 ? candidates.filter(isAtHand) : [];
  const { name, source } = usable.find(isInstaller) ?? usable[0] ?? first;
  return { name, source, pin, lockfiles };
}

function readPin(field: Field | undefined): ManagerPin | undefined {
  const [, name, version = ""] = /^\^?([a-z]+)(?:@([^+]*))?/.exec(field?.text ?? "") ?? [];
  return field && isManagerName(name) ? { name, version, source: field.evidence() } : undefined;
}

function signsIn(folder: Folder, name: ManagerName, files: readonly string[]): Sign[] {
  return folder.matching(files).map((file) => ({ name, source: fileEvidence(folder.nameOf(file)) }));
}

/** An entry of `engines` such as "please-use-pnpm" turns a manager away, and declares no version. */
export function isDecoy(spec: string | undefined): boolean {
  return spec !== undefined && !isValidRange("npm-engines", spec);
}

/** Named by devEngines, by a guard against the other managers, or by a decoy. */
function declaredManagers(manifest: Field): Sign[] {
  const decoys = MANAGERS.map((name) => manifest.get("engines", name)).filter(({ text }) => isDecoy(text));
  const listed = manifest.get("devEngines", "packageManager").items();
  const namedIn = (field: Field, pattern: RegExp): Sign[] => {
    const name = pattern.exec(field.text ?? "")?.[1];
    return isManagerName(name) ? [{ name, source: field.evidence() }] : [];
  };
  return [
    ...listed.flatMap((item) => namedIn(item.get("name"), /^(\w+)$/)),
    ...namedIn(manifest.get("scripts", "preinstall"), /only-allow(?:@\S{1,20})? (\w+)/),
    ...decoys.flatMap((decoy) => namedIn(decoy, /use[ _-](\w+)/i)),
  ];
}

/** Signs that count only where the manager is at hand, since npm would do as well. */
function hintedManagers(folder: Folder, manifest: Field | undefined): Sign[] {
  const inManifest = MANAGERS.filter((name) => name !== "deno").flatMap((name) =>
    ["engines", "volta"].flatMap((key) => {
      const field = manifest?.get(key, name);
      return field?.exists ? { name, source: field.evidence() } : [];
    }),
  );
  return [...inManifest, ...signsIn(folder, "bun", ["bunfig.toml"]), ...signsIn(folder, "yarn", [".yarnrc"])];
}
