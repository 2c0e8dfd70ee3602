import { textAt } from "../../formats/parsed.ts";
import { fileEvidence, presenceEvidence } from "../../report/finding.ts";
import type { ShellCommand } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { startInstalledUnit } from "../services/locate.ts";
import { inHome, type MachineView } from "../view.ts";
import type { Client } from "./client.ts";

/** Where the docker command would look for its daemon. */
export interface Endpoint {
  /** `undefined` for a context that does not exist. */
  readonly address: string | undefined;
  readonly context?: string;
  readonly chosenBy: Evidence;
  /** Where Docker Desktop, Colima and the like listen. Empty where DOCKER_HOST leaves no doubt. */
  readonly others: readonly string[];
  /** What starts the system's own daemon, where that is the one. */
  readonly start?: ShellCommand;
}

const HOME_SOCKETS = [".docker/run", ".docker/desktop", ".colima/default", ".orbstack/run", ".rd"];

export function findEndpoint(machine: MachineView, { config, configFolder }: Client): Endpoint {
  const { disk, env, system } = machine;
  const host = env.setting("DOCKER_HOST");
  if (host) return { address: host.value, chosenBy: host.source, others: [] };
  const folders = [env.get("XDG_RUNTIME_DIR"), ...HOME_SOCKETS.map((folder) => inHome(machine, folder))];
  const others = folders.flatMap((folder) => (folder && system.os !== "win32" ? `${folder}/docker.sock` : []));
  const exported = env.setting("DOCKER_CONTEXT");
  const context = exported?.value ?? textAt(config, "currentContext");
  if (!context || context === "default") {
    const address = system.os === "win32" ? "npipe:////./pipe/docker_engine" : "unix:///var/run/docker.sock";
    const chosenBy = presenceEvidence("DOCKER_HOST", env.presence("DOCKER_HOST"));
    return { address, chosenBy, others, start: startInstalledUnit(["docker"], machine) };
  }
  const store = disk.path.join(configFolder, "contexts", "meta");
  const all = disk.names(store).map((name) => disk.json(disk.path.join(store, name, "meta.json")));
  const meta = all.find((one) => textAt(one, "Name") === context);
  const chosenBy =
    exported?.source ?? fileEvidence(disk.path.join(configFolder, "config.json"), `currentContext: ${context}`);
  return { address: textAt(meta, "Endpoints", "docker", "Host"), context, chosenBy, others };
}
