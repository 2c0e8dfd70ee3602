import type { Field } from "../../project/field.ts";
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

export function readCrates(folder: Folder, root: Field, members: readonly Folder[]): Crate[] {
  const workspace = root.get("workspace");
  const defaults = workspace.get("default-members").texts();
  return [folder, ...members].flatMap((own): Crate[] => {
    const manifest = own === folder ? root : readManifest(own);
    const name = manifest?.get("package", "name").text;
    if (!manifest || name === undefined) return [];
    const setting = (key: string): Field => {
      const field = manifest.get("package", key);
      return field.get("workspace").flag ? workspace.get("package", key) : field;
    };
    const dependencies = readDependencies(manifest, { own, root: folder, shared: workspace.get("dependencies") });
    const isDefault =
      defaults.length > 0
        ? isListed(defaults, own.path.slice(folder.path.length))
        : own === folder || !root.get("package").exists;
    const isMember = own === folder || workspace.exists;
    return [{ name, folder: own, manifest, dependencies, isMember, isDefault, setting }];
  });
}

/** A crate from a registry has no `workspace`: its manifest is complete, and has no paths. */
export function readDependencies(
  manifest: Field,
  workspace?: { own: Folder; root: Folder; shared: Field },
): Dependency[] {
  const owners: [string | undefined, Field][] = [[undefined, manifest], ...manifest.get("target").entries()];
  const tables = owners.flatMap(([target, owner]) =>
    TABLES.map((table) => ({ target, table, list: owner.get(table) })),
  );
  return tables.flatMap(({ target, table, list }) =>
    list.entries().map(([key, field]) => {
      const isInherited = workspace !== undefined && field.get("workspace").flag === true;
      const declared = isInherited ? workspace.shared.get(key) : field;
      const [path, base] = [declared.get("path"), isInherited ? workspace.root : workspace?.own];
      const hasDefaults = defaultsIn(field) ?? defaultsIn(declared) ?? true;
      const features = [...(isInherited ? declared.get("features").texts() : []), ...field.get("features").texts()];
      return {
        key,
        name: declared.get("package").text ?? key,
        table,
        target,
        isOptional: field.get("optional").flag === true,
        features: hasDefaults ? ["default", ...features] : features,
        requirement: declared.text ?? declared.get("version").text,
        registry: declared.get("registry"),
        local: base && path.text !== undefined ? { folder: base.at(path.text), path } : undefined,
        field,
      };
    }),
  );
}

function defaultsIn(dependency: Field): boolean | undefined {
  return dependency.get("default-features").flag ?? dependency.get("default_features").flag;
}
