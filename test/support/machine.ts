import { Disk } from "../../src/host/disk.ts";
import { Environment } from "../../src/machine/environment.ts";
import { Machine } from "../../src/machine/machine.ts";
import { Scan } from "../../src/scan/scan.ts";
import { memoryHost } from "./memory-host.ts";

/** A world as the locators and judges see it. Its `environment` may be "mcp-client". */
export function machineOf(world, host = memoryHost(world)) {
  const folder = host.system.cwd;
  const env = new Environment(host, world.environment ?? "shell");
  const options = { folder, projectFolders: [folder], timeoutMs: 1000 };
  return { host, machine: new Machine(host, new Disk(host), env, options) };
}

/** A scan of the project in the host's current folder. */
export function scanOf(host, environment = "shell") {
  const { cwd } = host.system;
  return new Scan(host, { location: { root: cwd, folder: cwd }, environment, timeoutMs: 1000 });
}
