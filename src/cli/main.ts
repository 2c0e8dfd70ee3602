import { realHost } from "../host/real-host.ts";
import { runAsProcess } from "./process.ts";
import { runCli } from "./run.ts";

// For the build, which rehearses a run to learn which code to compile ahead.
export { realHost, runCli };

/**
 * A scan ends before V8's optimised code can repay its making, and where cores are few the making slows the scan. To
 * turn that off takes 3 ms, so only a large project does. The server lives long, and keeps it on.
 */
export function main(stopOptimising: () => void): Promise<void> {
  return runAsProcess("devrepro", (argv, host, streams) =>
    runCli(argv, argv.includes("mcp") ? host : { ...host, onLargeProject: stopOptimising }, streams),
  );
}
