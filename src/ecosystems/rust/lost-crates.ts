import type { Disk } from "../../host/disk.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { listedFolders } from "../../project/glob.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { ifLost } from "../shared/lost-paths.ts";
import type { Crate } from "./crates.ts";
import { MANIFEST } from "./manifest.ts";

/** The folders that a manifest names, and that hold no crate. */
export function findLostCrates(folder: Folder, root: Field, crates: readonly Crate[], disk: Disk): LostPath[] {
  const excluded = root
    .get("workspace", "exclude")
    .texts()
    .map((path) => folder.pathOf(path));
  const members = root
    .get("workspace", "members")
    .items()
    .flatMap((field) => {
      const pattern = field.text ?? ".";
      if (!/[*?[]/.test(pattern)) return [{ place: folder.at(pattern), field }];
      // A pattern takes in any folder, such as the empty one that a change of branch leaves behind.
      return listedFolders(folder, [pattern])
        .filter(({ path }) => disk.isFolder(path) && !excluded.some((one) => disk.contains(one, path)))
        .map((place) => ({ place, field }));
    });
  const dependencies = crates
    .flatMap((crate) => (crate.isMember ? crate.dependencies : []))
    .flatMap(({ local }) => (local ? { place: local.folder, field: local.path } : []));
  const patches = root
    .get("patch")
    .children()
    .flatMap((source) => source.children())
    .map((patch) => patch.get("path"))
    .flatMap((field) => (field.text === undefined ? [] : { place: folder.at(field.text), field }));
  return [...members, ...dependencies, ...patches].flatMap(({ place, field }) =>
    ifLost("rust/crate-missing", place, MANIFEST, field),
  );
}
