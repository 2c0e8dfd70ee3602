import { splitWords } from "../../formats/shell-words.ts";
import type { Finding } from "../../report/finding.ts";
import { ifNotBuilt } from "../embedded.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import type { GoBuild } from "./build.ts";
import { mainPackages } from "./sources.ts";

/** From the first name with a wildcard on. */
const WILDCARDS = /(?:^|\/)[^/]*[*?[].*/;

export function lostEmbeds({ sources, project }: GoBuild): Finding[] {
  const files = sources.filter(({ embeds, isLikelyBuilt }) => embeds.length > 0 && isLikelyBuilt);
  if (files.length === 0) return [];
  const main = mainPackages(sources);
  const lost = files
    .filter(({ importPath }) => main.has(importPath))
    .flatMap(({ embeds, folder, evidence }) =>
      embeds.flatMap((line) =>
        splitWords(line.replaceAll("`", '"'))
          .slice(1)
          .map((pattern) => pattern.replace(/^all:/, "").replace(WILDCARDS, ""))
          .filter((path) => path !== "" && !folder.leadsSomewhere(path))
          .flatMap((path) => ifNotBuilt("go/embed-missing", folder, path, evidence(line), project)),
      ),
    );
  return lostPaths({ lost });
}
