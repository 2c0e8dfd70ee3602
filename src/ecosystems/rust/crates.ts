import { remembered } from "../../collections.ts";
import { memberOf } from "../../formats/parsed.ts";
import { type Field, textsOf } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { isListed } from "../../project/glob.ts";
import { readManifest, TABLES } from "./manifest.ts";

export interface Dependency {
  /** What the manifest calls it. */
  readonly key: string;
  /** The package's own name. */
  readonly name: string;
  readonly table: (typeof TABLES)[number];
  /** The triple or `cfg(...)` that it is for. */
  readonly target: string | undefined;
  readonly isOptional: boolean;
  /** With `default`, unless that is switched off. */
  readonly features: readonly string[];
  readonly requirement: string | undefined;
  /** The key that names a registry other than the public one. */
  readonly registry: Field;
  /** Where a path dependency lies, and how the manifest spells that. */
  readonly local: { readonly folder: Folder; readonly path: Field } | undefined;
  readonly field: Field;
}

export interface Crate {
  readonly name: string;
  readonly folder: Folder;
  readonly manifest: Field;
  readonly dependencies: readonly Dependency[];
  /** False for a path dependency outside any workspace, of which Cargo.lock holds only what is used. */
  readonly isMember: boolean;
  /** Whether a plain `cargo build` in the root starts from it. */
  readonly isDefault: boolean;
  /** A key of `[package]`, taken from the workspace if the crate opts in. */
  setting(key: string): Field;
}

/** What a dependency's own line says of it, or the workspace's line that it inherits. */
interface Declaration extends Pick<Dependency, "name" | "features" | "requirement" | "registry" | "local"> {
  readonly hasDefaults: boolean;
}

interface Workspace {
  /** The crate's folder. */
  readonly own: Folder;
  declarationOf(key: string): Declaration;
}

export function readCrates(folder: Folder, root: Field, members: readonly Folder[]): Crate[] {
  const workspace = root.get("workspace");
  const defaults = workspace.get("default-members").texts();
  const shared = new Map<string, Declaration>();
  const declarationOf = (key: string): Declaration =>
    remembered(shared, key, () => readDeclaration(key, workspace.get("dependencies", key), folder));
  return [folder, ...members].flatMap((own): Crate[] => {
    const manifest = own === folder ? root : readManifest(own);
    const name = manifest?.get("package", "name").text;
    if (!manifest || name === undefined) return [];
    const setting = (key: string): Field => {
      const field = manifest.get("package", key);
      return field.get("workspace").flag ? workspace.get("package", key) : field;
    };
    const dependencies = readDependencies(manifest, { own, declarationOf });
    const isDefault =
      defaults.length > 0
        ? isListed(defaults, own.path.slice(folder.path.length))
        : own === folder || !root.get("package").exists;
    const isMember = own === folder || workspace.exists;
    return [{ name, folder: own, manifest, dependencies, isMember, isDefault, setting }];
  });
}

/** A crate from a registry has no `workspace`: its manifest is complete, and has no paths. */
export function readDependencies(manifest: Field, workspace?: Workspace): Dependency[] {
  const owners: [string | undefined, Field][] = [[undefined, manifest], ...manifest.get("target").entries()];
  const tables = owners.flatMap(([target, owner]) =>
    TABLES.map((table) => ({ target, table, list: owner.get(table) })),
  );
  return tables.flatMap(({ target, table, list }) =>
    list.names().map((key) => {
      const field = list.get(key);
      const isInherited = workspace !== undefined && memberOf(field.value, "workspace") === true;
      const declared = isInherited ? workspace.declarationOf(key) : readDeclaration(key, field, workspace?.own);
      const added = isInherited ? textsOf(memberOf(field.value, "features")) : [];
      const hasDefaults = defaultsIn(field) ?? declared.hasDefaults;
      const { name, requirement, registry, local } = declared;
      const isOptional = memberOf(field.value, "optional") === true;
      const features = (hasDefaults ? ["default"] : []).concat(declared.features, added);
      return { key, name, table, target, isOptional, features, requirement, registry, local, field };
    }),
  );
}

/** A `path` starts from `base`. */
function readDeclaration(key: string, field: Field, base: Folder | undefined): Declaration {
  const path = field.get("path");
  return {
    name: field.get("package").text ?? key,
    features: field.get("features").texts(),
    hasDefaults: defaultsIn(field) ?? true,
    requirement: field.text ?? field.get("version").text,
    registry: field.get("registry"),
    local: base && path.text !== undefined ? { folder: base.at(path.text), path } : undefined,
  };
}

function defaultsIn({ value }: Field): boolean | undefined {
  const flag = memberOf(value, "default-features") ?? memberOf(value, "default_features");
  return typeof flag === "boolean" ? flag : undefined;
}
