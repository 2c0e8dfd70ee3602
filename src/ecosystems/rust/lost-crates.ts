import { fieldsAt } from "../../needs/features.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { listedFolders } from "../../project/glob.ts";
import { ifLost, type LostPath } from "../shared/lost-paths.ts";
import type { RustFacts } from "./facts.ts";
import { MANIFEST } from "./manifest.ts";

/** The folders that a manifest names, and that hold no crate. */
export function findLostCrates({ folder, root, crates, machine: { disk } }: RustFacts): LostPath[] {
  if (!root) return [];
  const workspace = root.get("workspace");
  const excluded = workspace.get("exclude").texts();
  const isMember = ({ path }: Folder): boolean =>
    disk.isFolder(path) && !excluded.some((one) => disk.contains(folder.pathOf(one), path));
  const lostAt = (place: Folder, field: Field): LostPath[] => ifLost("rust/crate-missing", place, MANIFEST, field);
  const lostMembers = (field: Field): LostPath[] => {
    const pattern = field.text ?? ".";
    // A pattern takes in any folder, such as the empty one that a change of branch leaves behind.
    const places = /[*?[]/.test(pattern) ? listedFolders(folder, [pattern]).filter(isMember) : [folder.at(pattern)];
    return places.flatMap((place) => lostAt(place, field));
  };
  const dependencies = crates.flatMap((crate) => (crate.isMember ? crate.dependencies : []));
  return [
    ...workspace.get("members").items().flatMap(lostMembers),
    ...dependencies.flatMap(({ local }) => (local ? lostAt(local.folder, local.path) : [])),
    ...fieldsAt(root, "patch.*.*.path").flatMap((field) =>
      field.text === undefined ? [] : lostAt(folder.at(field.text), field),
    ),
  ];
}
