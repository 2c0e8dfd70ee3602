import { evaluateMeson } from "../../evaluators/meson/index.ts";
import { parseIni } from "../../formats/ini.ts";
import type { Machine } from "../../machine/machine.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import type { Evidence } from "../../report/types.ts";
import type { Build } from "./build.ts";
import { buildFoldersIn, hasBuildProgram } from "./build-folders.ts";

export async function observeMeson(folder: Folder, source: Evidence, machine: Machine): Promise<Build> {
  const version = (await machine.tool("meson", folder.path))?.version ?? undefined;
  const evaluated = evaluateMeson(folder, machine, { version, options: rememberedOptions(folder) });
  const hasNinja = machine.system.os === "win32" || machine.env.get("NINJA") || hasBuildProgram("ninja", machine);
  return hasNinja ? evaluated : { ...evaluated, needs: [toolNeed("ninja", source), ...evaluated.needs] };
}

/** What `meson setup` was given for an existing build folder. */
function rememberedOptions(root: Folder): Map<string, string> {
  const [text = ""] = buildFoldersIn(root).flatMap(
    (folder) => folder.text("meson-private/cmd_line.txt", { isHint: true })?.text ?? [],
  );
  return new Map(
    parseIni(text, "npm").flatMap(({ section, key, value }) => (section === "options" ? [[key, value]] : [])),
  );
}
