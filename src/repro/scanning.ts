import { probeTimeout } from "../commands/arguments.ts";
import { Disk } from "../host/disk.ts";
import type { Host } from "../host/host.ts";
import { Environment } from "../machine/environment.ts";
import { locateProject } from "../scan/locate.ts";
import { Scan } from "../scan/scan.ts";

/** Only a server confines, and a server has its client's environment. */
export function scanOf(host: Host, folder: string, confinedTo: string | undefined, signal?: AbortSignal): Scan {
  const environment = confinedTo === undefined ? "shell" : "mcp-client";
  const { home } = new Environment(host, environment);
  const location = locateProject(new Disk(host, confinedTo), folder, home, confinedTo);
  return new Scan(host, { location, environment, confinedTo, signal, timeoutMs: probeTimeout(undefined) });
}
