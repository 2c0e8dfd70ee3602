import { realHost } from "../host/real-host.ts";
import { runAsProcess } from "./process.ts";
import { runCli } from "./run.ts";

// For the build, which rehearses a run to learn which code to compile ahead.
export { realHost, runCli };

export function main(): Promise<void> {
  return runAsProcess("devrepro", runCli);
}
