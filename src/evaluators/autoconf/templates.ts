// A project without automake writes its own Makefile.in, which configure fills in.
import { type MakeStatement, parseMakefile } from "../../formats/makefile.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import type { Evaluated } from "../evaluate-build.ts";
import type { BuildFacts } from "../facts.ts";
import { evaluateMake } from "../make/index.ts";
import type { Shell } from "../shell/shell.ts";
import { UNKNOWN } from "../text.ts";

/** What config.status sets by itself, for a build in the sources' own folder. */
const OWN_VALUES = { srcdir: ".", builddir: ".", SET_MAKE: "", OBJEXT: "o", configure_input: "" };
/** A template may repeat a value on every line, so a longer one is taken as unknown. */
const LONGEST_VALUE = 2000;
const TOP_FOLDERS = ["top_srcdir", "top_builddir", "abs_top_srcdir", "abs_top_builddir"];

/** What `make` would ask for after configure, whose variables `shell` holds. `undefined` if it reads no template. */
export function evaluateTemplates(shell: Shell, folder: Folder, machine: Machine): Evaluated<BuildFacts> | undefined {
  if (folder.has("Makefile.am")) return undefined;
  const top = folder.path.replaceAll("\\", "/");
  const own = new Map([...Object.entries(OWN_VALUES), ...TOP_FOLDERS.map((name) => [name, top] as const)]);
  let isRead = false;

  /** A variable that we never saw set may come from a macro that we do not know. */
  function filled(name: string): string {
    const value = own.get(name) ?? shell.get(name) ?? UNKNOWN;
    return value.length > LONGEST_VALUE ? UNKNOWN : value.replaceAll("\n", " ");
  }

  function parseTemplate(text: string): MakeStatement[] {
    isRead = true;
    // A name on a line of its own stands for the text of a file, if for anything.
    const withFiles = text.replace(/^@(\w+)@$/gm, (line, name) => (filled(name) ? `include ${top}/${line}` : ""));
    return parseMakefile(withFiles.replace(/@(\w+)@/g, (_, name) => filled(name)));
  }

  const evaluated = evaluateMake(folder, machine, [], parseTemplate);
  return isRead ? evaluated : undefined;
}
