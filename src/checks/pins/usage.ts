import table from "../../../rules/ecosystems/pinned-tools.json" with { type: "json" };
import type { ProjectView } from "../../ecosystems/ecosystem.ts";
import { CATALOGUE } from "../../machine/catalogue.ts";

/** The ecosystem of each language's own tool. */
const RUNTIMES = new Map(Object.entries(table.languages));

/** The files that show a build to use a tool. */
const SIGNS = new Map(Object.entries(table.usedWith));

const WRAPPERS = new Map(Object.entries(table.wrappers));

/** Whether the build depends on a pinned tool. The rest are linters, deployment tools and the like. */
export function isUsed(tool: string, { root, subprojects }: ProjectView): boolean {
  if (!CATALOGUE.has(tool)) return false;
  const ecosystem = RUNTIMES.get(tool);
  // With no manifest to go by, a pinned language is what the project is written in.
  const hasLanguage = subprojects.some((subproject) => [...RUNTIMES.values()].includes(subproject.ecosystem));
  if (ecosystem) return !hasLanguage || subprojects.some((subproject) => subproject.ecosystem === ecosystem);
  const wrapper = WRAPPERS.get(tool);
  return [root, ...subprojects.map(({ folder }) => folder)].some(
    (folder) => folder.matching(SIGNS.get(tool) ?? []).length > 0 && !(wrapper && folder.has(wrapper)),
  );
}
