import type { Host } from "../host/host.ts";
import { UsageError } from "../report/errors.ts";
import type { CheckupResult } from "../report/results.ts";
import { neededTools, reportTools } from "../scan/inventory.ts";
import type { Scan } from "../scan/scan.ts";
import { checkupResult } from "./checkup.ts";
import type { Command, Parameter } from "./command.ts";
import { SCAN_PARAMETERS, words } from "./parameters.ts";
import { SELECTION_PARAMETERS } from "./selection.ts";

const FILES: Parameter = {
  ...words("files", "FILE", "Files of the project, as a git hook passes them. All of the project is still checked."),
  isCliOnly: true,
};

export const check: Command<CheckupResult> = {
  name: "check",
  title: "Check the declared requirements",
  summary: "Only: are the project's declared requirements met?",
  description:
    "The quickest yes or no: does this machine meet what the project declares? Looks at no tool that the project " +
    "does not use, and at no daemon, port or disk. Use it to confirm a fix; use doctor to diagnose.",
  parameters: [FILES, ...SCAN_PARAMETERS, ...SELECTION_PARAMETERS],
  examples: ["devrepro check", "devrepro check --quiet --policy team.toml"],

  async run(args, session) {
    const open = session.scan();
    for (const file of [args.files ?? []].flat()) requireOwnFile(String(file), open.scan, session.host);
    const { findings, toolGroups } = await open.scan.assessment();
    return checkupResult("check", open, {
      args,
      findings,
      tools: reportTools(neededTools(toolGroups), toolGroups, open.scan.machine),
    });
  },
};

/** Whoever names a folder, a tool or another project's file expects an answer about that, and must not get this one. */
function requireOwnFile(argument: string, { location, machine }: Scan, { files, path, system }: Host): void {
  const file = path.resolve(system.cwd, argument);
  // A link is a file to git, wherever it leads.
  const kind = files.readLink(file) === undefined ? files.stat(file)?.kind : "file";
  if (kind === undefined)
    throw new UsageError("not-found", `There is no file "${argument}". For a folder, use --project ${argument}.`);
  if (kind === "folder") {
    throw new UsageError("bad-argument", `"${argument}" is a folder. For a folder, use --project ${argument}.`);
  }
  const folder = files.realPath(path.dirname(file)) ?? path.dirname(file);
  if (!machine.disk.contains(location.repository ?? location.folder, folder)) {
    throw new UsageError("bad-argument", `"${argument}" is outside this project. To check another, use --project DIR.`);
  }
}
