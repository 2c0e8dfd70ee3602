import type { Folder } from "../../project/folder.ts";
import type { Finding } from "../../report/finding.ts";
import type { ProjectView } from "../ecosystem.ts";
import { ifNotBuilt } from "../embedded.ts";
import { type LostPath, lostPaths } from "../shared/lost-paths.ts";
import { readBuildScript } from "./build-script.ts";
import type { RustFacts } from "./facts.ts";

const EMBEDDED_FOLDER = /^#\[folder = "(?:\$CARGO_MANIFEST_DIR\/)?([^"$\n]+)"\]/gm;
const MAY_BE_LEFT_OUT = /allow_missing|#!?\[cfg\((?!test\))/;

/** The folders of rust-embed. A crate with a build script may make its own. */
export function lostEmbeds({ built, graph, project }: RustFacts): Finding[] {
  const users = built.filter(
    (crate) => graph.sure.get(crate)?.uses.has("rust-embed") && readBuildScript(crate).length === 0,
  );
  return lostPaths({ lost: users.flatMap(({ folder }) => lostIn(folder, project)) });
}

function lostIn(crate: Folder, project: ProjectView): LostPath[] {
  const folders = [crate.at("src")];
  const lost: LostPath[] = [];
  for (const [index, folder] of folders.entries()) {
    if (crate.isPastLimit("folders", index, "folders of Rust sources")) break;
    for (const name of folder.matching(["*.rs"])) {
      const file = folder.text(name, { isHint: true });
      if (!file || MAY_BE_LEFT_OUT.test(file.text)) continue;
      for (const match of file.text.matchAll(EMBEDDED_FOLDER))
        lost.push(...ifNotBuilt("rust/embed-missing", crate, match[1] ?? "", file.quote(match), project));
    }
    folders.push(...folder.subfolders());
  }
  return lost;
}
