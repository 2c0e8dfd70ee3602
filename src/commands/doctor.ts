import { UsageError } from "../report/errors.ts";
import type { CheckupResult } from "../report/results.ts";
import { activeTools, everyCopy, neededTools, reportTools, unusedToolFindings } from "../scan/inventory.ts";
import { pathFindings } from "../scan/path-findings.ts";
import { checkupResult } from "./checkup.ts";
import { type Command, textArgument } from "./command.ts";
import { option, SCAN_PARAMETERS } from "./parameters.ts";
import { SELECTION_PARAMETERS } from "./selection.ts";

export const doctor: Command<CheckupResult> = {
  name: "doctor",
  title: "Diagnose this machine and project",
  summary: "What is wrong, and the plan that mends it (the default)",
  description:
    "Call this when an install, build or test fails, before you guess at the cause, and pass the output as log_file " +
    "or log. Compares what the project declares (runtime versions, package manager, lockfile, variables, services) " +
    "with what would really run, and returns a verdict, evidence and a plan of commands. BLOCKED is an answer, not " +
    "an error. Use check instead to confirm the declared requirements only, and preflight before a long build.",
  parameters: [
    ...SCAN_PARAMETERS,
    ...SELECTION_PARAMETERS,
    {
      name: "log",
      type: "string",
      cli: "none",
      description: "The output of the command that failed, as text. Findings that explain it come first.",
    },
    {
      name: "log_file",
      type: "string",
      cli: "none",
      description: "In place of log: a file of any size under the root that holds the output.",
    },
    {
      ...option("log-file", "FILE", "Explain a failed build's output (- for standard input)"),
      flag: "log",
      isCliOnly: true,
    },
  ],
  examples: [
    "devrepro",
    "devrepro doctor --project ../shop",
    "npm ci 2>&1 | devrepro doctor --log -",
    "devrepro doctor --json --fail-on blocked",
    'devrepro doctor --skip "docker/*"',
  ],

  async run(args, session) {
    const [text, file] = [textArgument(args, "log"), textArgument(args, "log_file") ?? textArgument(args, "log-file")];
    if (text !== undefined && file !== undefined)
      throw new UsageError("bad-argument", "Give log or log_file, not both.");
    const chunks = file === undefined ? text && [Buffer.from(text)] : session.read(file);
    const log = chunks ? (await import("../log/read.ts")).readLog(chunks) : undefined;
    const open = session.scan();
    const { scan } = open;
    const { machine } = scan;
    if (log) await scan.learnCredentials(session.host);
    const [active, others, { findings, toolGroups }, live] = await Promise.all([
      activeTools(machine),
      args.verbose ? everyCopy(machine) : [],
      scan.assessment(),
      // A full disk or a taken port may be what the log is about.
      scan.liveFindings(session.host, log ? "preflight" : "doctor", session.signal),
    ]);
    return checkupResult("doctor", open, {
      args,
      findings: [
        ...findings,
        ...live,
        ...unusedToolFindings(active, toolGroups),
        ...pathFindings(machine.path.entries),
      ],
      tools: reportTools([...active, ...neededTools(toolGroups), ...others], toolGroups, machine),
      platform: scan.platform,
      log,
    });
  },
};
