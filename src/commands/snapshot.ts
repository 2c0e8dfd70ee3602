import { unique } from "../collections.ts";
import { unjudgedHead } from "../report/head.ts";
import type { SnapshotResult } from "../report/results.ts";
import { counted } from "../report/words.ts";
import { type Command, stampOf } from "./command.ts";
import { SCAN_PARAMETERS } from "./parameters.ts";

export const snapshot: Command<SnapshotResult> = {
  name: "snapshot",
  title: "Record this machine",
  summary: "A record of this machine and checkout, safe to hand to someone",
  description:
    "Returns a redacted record of this machine and checkout (platform, tools, packages, libraries, settings " +
    "and variables that steer builds) for diff to compare with another. Save its snapshot field to a file, or paste it into an issue. " +
    "Without verbose it lists direct dependencies only. It judges nothing and writes nothing.",
  parameters: SCAN_PARAMETERS,
  examples: ["devrepro snapshot -o mine.json"],

  async run(_args, session) {
    const { takeSnapshot, withDirectPackagesOnly } = await import("../snapshot/take.ts");
    const open = session.scan();
    const whole = await takeSnapshot(open.scan, session.host, session.signal);
    const taken = session.isBrief ? withDirectPackagesOnly(whole) : whole;
    const tools = counted(unique(whole.tools.map(({ name }) => name)).length, "tool");
    const limit = taken === whole ? "" : ", of which only direct dependencies are listed without verbose";
    const description = `Recorded ${tools} and ${counted(whole.packages.length, "package")}${limit}`;
    return { ...unjudgedHead("snapshot", description), ...stampOf(open), snapshot: taken };
  },
};
