import { section, synopsis } from "../../cli/help.ts";
import { Page, type TerminalOptions } from "../../render/terminal/page.ts";
import type { Entry } from "../action.ts";
import { FAMILIES } from "../commands.ts";
import { cliCommandOf } from "./invocation.ts";

export { commandHelp } from "../../cli/help.ts";

/** Every command, or those that begin with `word`. */
export async function overview(options: TerminalOptions, word?: string): Promise<string> {
  const page = new Page(options);
  page.paragraph(
    "repro records what devrepro only looks at: bug capsules, a work journal and study records. It writes files, and runs the commands that you approve.",
  );
  const isWanted = ({ name }: Entry): boolean => word === undefined || name.split(" ")[0] === word;
  for (const { title, load } of FAMILIES) {
    const entries = (await load()).COMMANDS.filter(isWanted);
    const rows = entries.map((entry) => [synopsis(cliCommandOf(entry)), entry.summary]);
    section(page, title, rows);
  }
  section(page, "More", [["repro COMMAND --help", "Its arguments, flags and examples"]]);
  return page.toString();
}
