import { splitWords } from "../../formats/shell-words.ts";
import type { Folder } from "../../project/folder.ts";
import type { Finding } from "../../report/finding.ts";
import { ifNotBuilt } from "../embedded.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import type { GoBuild } from "./build.ts";
import { mainPackages } from "./sources.ts";

/** From the first name with a wildcard on. */
const WILDCARDS = /(?:^|\/)[^/]*[*?[].*/;

export function lostEmbeds({ sources, project }: GoBuild): Finding[] {
  const built = sources.filter(({ isLikelyBuilt }) => isLikelyBuilt);
  const files = built.filter(({ embeds }) => embeds.length > 0);
  if (files.length === 0) return [];
  const main = mainPackages(built);
  const lost = files
    .filter(({ importPath }) => main.has(importPath))
    .flatMap(({ embeds, folder, evidence }) =>
      embeds.flatMap((line) =>
        splitWords(line.replaceAll("`", '"'))
          .slice(1)
          .map((pattern) => pathFor(pattern, folder))
          .filter((path) => path !== "" && !folder.leadsSomewhere(path))
          .flatMap((path) => ifNotBuilt("go/embed-missing", folder, path, evidence(line), project)),
      ),
    );
  return lostPaths({ lost });
}

/** What must be there for `pattern`. From a folder that is named plainly, go takes no file such as .gitkeep. */
function pathFor(pattern: string, folder: Folder): string {
  const path = pattern.replace(/^all:/, "").replace(WILDCARDS, "");
  if (path !== pattern || !folder.hasFolder(path)) return path;
  const names = folder.at(path).names();
  return names.every((name) => /^[._]/.test(name)) ? `${path}/*` : path;
}
