import type { CheckupResult } from "../report/results.ts";
import { neededTools, reportTools } from "../scan/inventory.ts";
import { checkupResult } from "./checkup.ts";
import type { Command } from "./command.ts";
import { SCAN_PARAMETERS } from "./parameters.ts";
import { SELECTION_PARAMETERS } from "./selection.ts";

export const preflight: Command<CheckupResult> = {
  name: "preflight",
  title: "Check before a long build",
  summary: "check, plus what would waste a long build",
  description:
    "Call this before a long build or test run. It does what check does, and also looks for dependencies that were " +
    "never installed, low disk or memory, tight file limits, ports that are taken and a container daemon that is down.",
  parameters: [...SCAN_PARAMETERS, ...SELECTION_PARAMETERS],
  examples: ["devrepro preflight --fail-on blocked && make release"],

  async run(args, session) {
    const open = session.scan();
    const { findings, toolGroups } = await open.scan.assessment();
    const live = await open.scan.liveFindings(session.host, "preflight", session.signal);
    return checkupResult("preflight", open, {
      args,
      findings: [...findings, ...live],
      tools: reportTools(neededTools(toolGroups), toolGroups, open.scan.machine),
    });
  },
};
