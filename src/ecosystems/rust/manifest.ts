import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";

export const MANIFEST = "Cargo.toml";
export const TABLES = ["dependencies", "build-dependencies", "dev-dependencies"] as const;

export function readManifest(folder: Folder): Field | undefined {
  return folder.toml(MANIFEST, { refusedBy: "cargo" });
}

/** What its features switch on, all together: `dep:openssl`, `openssl/vendored` and the like. */
export function featureItems(manifest: Field): string[] {
  return manifest
    .get("features")
    .children()
    .flatMap((items) => items.texts());
}

/** A path dependency below the root is a member without being listed. */
export function memberPatterns(folder: Folder): string[] {
  const root = readManifest(folder);
  if (!root) return [];
  const members = root.get("workspace", "members").texts();
  const paths = [root.get("workspace", "dependencies"), ...TABLES.map((table) => root.get(table))]
    .flatMap((table) => table.entries())
    .flatMap(([, field]) => field.get("path").text ?? [])
    .filter((path) => !/^(?:\.\.|\/)/.test(path));
  const excluded = root.get("workspace", "exclude").texts();
  return [...members, ...paths, ...excluded.filter((path) => !members.includes(path)).map((path) => `!${path}`)];
}
