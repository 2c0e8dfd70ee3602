import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { DEPENDENCY_KINDS } from "./files.ts";

/** A package.json: the root's, or a workspace member's. */
export interface Manifest {
  readonly folder: Folder;
  /** From the workspace's root, as lockfiles name it; `.` for the root. */
  readonly place: string;
  readonly json: Field;
  readonly dependencies: readonly Dependency[];
}

export interface Dependency {
  readonly name: string;
  readonly spec: string;
  readonly kind: (typeof DEPENDENCY_KINDS)[number];
  readonly isOptional: boolean;
  readonly field: Field;
}

export function readManifest(folder: Folder, root: Folder): Manifest | undefined {
  const json = folder.json("package.json", { refusedBy: "the package manager" });
  if (!json) return undefined;
  const byName = new Map<string, Dependency>();
  for (const kind of DEPENDENCY_KINDS) {
    const isOptional = kind === "optionalDependencies";
    for (const [name, field] of json.get(kind).entries()) {
      if (field.text !== undefined) byName.set(name, { name, spec: field.text, kind, isOptional, field });
    }
  }
  const place = folder.path.slice(root.path.length + 1).replaceAll("\\", "/") || ".";
  return { folder, place, json, dependencies: [...byName.values()] };
}
