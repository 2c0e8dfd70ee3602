import { evaluateMake } from "../../evaluators/make/index.ts";
import { shellScriptNeeds } from "../../evaluators/shell/script.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import type { Evidence } from "../../report/types.ts";
import type { Build } from "./build.ts";
import { likely } from "./build.ts";
import { isConfigured } from "./files.ts";

export function observeMake(folder: Folder, source: Evidence, machine: Machine): Build {
  const build = evaluateMake(folder, machine);
  const { languages, compilation, hasOwnToolchain, unseenSources } = build.facts;
  // No recipe with a compiler could be followed, but the sources are there to be compiled.
  if (languages.size + compilation.sources.size === 0 && !hasOwnToolchain && !unseenSources) languages.set("c", source);
  if (!folder.has("configure")) return build;
  const configure = {
    what: folder.nameOf("configure"),
    why: "devrepro can follow only part of a configure script that is written by hand.",
  };
  const ofScript = isConfigured(folder)
    ? []
    : shellScriptNeeds("configure", folder, machine).map((need) => likely(need, "configure"));
  return { ...build, needs: [...ofScript, ...build.needs], unchecked: [configure, ...build.unchecked] };
}
