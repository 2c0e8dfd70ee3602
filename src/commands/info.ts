import { unique } from "../collections.ts";
import { unjudgedHead } from "../report/head.ts";
import type { InfoResult } from "../report/results.ts";
import { counted } from "../report/words.ts";
import { everyCopy, reportTools } from "../scan/inventory.ts";
import { type Command, stampOf } from "./command.ts";
import { SCAN_PARAMETERS } from "./parameters.ts";

export const info: Command<InfoResult> = {
  name: "info",
  title: "List the installed tools",
  summary: "The platform, and every tool with its version and origin",
  description:
    "Lists the operating system and every known developer tool with its version, path and origin, inactive " +
    "installs included. Use it instead of running --version commands. It judges nothing: READY here does not mean " +
    "that the project builds. For one command, use which.",
  parameters: SCAN_PARAMETERS,
  examples: ["devrepro info", "devrepro info --json"],

  async run(_args, session) {
    const open = session.scan();
    const { scan } = open;
    const [copies, { toolGroups }] = await Promise.all([everyCopy(scan.machine), scan.assessment()]);
    const tools = reportTools(copies, toolGroups, scan.machine);
    const names = unique(tools.map(({ name }) => name));
    const description = `Found ${counted(names.length, "tool")} in ${counted(tools.length, "install")}`;
    return { ...unjudgedHead("info", description), ...stampOf(open), platform: scan.platform, tools };
  },
};
