import { isRecord } from "../../formats/parsed.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Machine } from "../machine.ts";
import type { Tool } from "../tool.ts";
import { inHome } from "../view.ts";

/** The container tools that this machine has. */
export interface Client {
  readonly docker: Tool | undefined;
  /** Podman alone, or behind a `docker` that stands in for it. It needs no daemon. */
  readonly isPodman: boolean;
  readonly compose: Tool | undefined;
  /** The ways of typing Compose that work here, the best first. */
  readonly spellings: readonly string[];
  readonly hasBuildx: boolean;
  readonly configFolder: string;
  readonly config: Readonly<Record<string, unknown>>;
}

/** Nix and Snap, whose docker comes with its plugins. */
const SELF_CONTAINED = /^\/nix\/|\/snap(?:\/|$)/;

export async function findClient(machine: Machine, wantsCompose: boolean): Promise<Client> {
  const { disk, env, path } = machine;
  const configFolder = env.get("DOCKER_CONFIG") ?? inHome(machine, ".docker") ?? "/.docker";
  const json = disk.json(disk.path.join(configFolder, "config.json"));
  const config = isRecord(json) ? json : {};
  const folders = [
    config.cliPluginsExtraDirs,
    disk.path.join(configFolder, "cli-plugins"),
    sharedPluginFolders(machine),
  ];
  const plugin = (name: string): string | undefined =>
    folders
      .flat()
      .map((one) => (typeof one === "string" ? path.findIn(one, name) : undefined))
      .find(Boolean);

  const docker = await machine.tool("docker");
  const hasPodman = path.find("podman") !== undefined;
  const isPodman = docker ? /podman/.test(`${docker.realPath} ${docker.evidence.excerpt}`) : hasPodman;
  const client = {
    docker,
    isPodman,
    configFolder,
    config,
    hasBuildx: SELF_CONTAINED.test(docker?.realPath ?? "") || Boolean(plugin("docker-buildx")),
  };
  if (!wantsCompose) return { ...client, compose: undefined, spellings: [] };

  const file = docker || isPodman ? plugin("docker-compose") : undefined;
  const installed = await (file ? machine.toolAt("docker-compose", file) : machine.tool("docker-compose"));
  const reported =
    docker && !file && !hasPodman && !isPodman && keepsOwnPlugins(docker, machine)
      ? await askDocker(machine, docker)
      : undefined;
  const standalone = ["podman-compose", "docker-compose"].filter((command) => path.find(command));
  // Docker looks for its plugin in those folders alone. Podman hands over to any Compose, also one on PATH.
  const hasSubcommand = file || reported || (isPodman && standalone.length > 0);
  const subcommands = hasSubcommand ? [docker ? "docker compose" : "podman compose"] : [];
  return {
    ...client,
    compose: reported ?? installed,
    spellings: docker ? [...subcommands, ...standalone] : [...standalone, ...subcommands],
  };
}

export function hasEngine({ docker, compose, isPodman }: Client): boolean {
  return Boolean(docker ?? compose) || isPodman;
}

function sharedPluginFolders({ disk, env, system }: Machine): string[] {
  if (system.os !== "win32")
    return CATALOGUE.get("docker-compose")?.folders?.filter((one) => !one.startsWith("~")) ?? [];
  const tops = ["ProgramData", "ProgramFiles"].flatMap((name) => env.get(name) ?? []);
  return tops.map((top) => disk.path.join(top, "Docker", "cli-plugins"));
}

/** A wrapper script, too, may name plugin folders that only its own docker knows. */
function keepsOwnPlugins({ realPath }: Tool, { disk }: Machine): boolean {
  return SELF_CONTAINED.test(realPath) || disk.slice(realPath, 2)?.toString() === "#!";
}

/** The last resort, since docker binds a socket to talk to its plugin. Podman would write files if asked. */
async function askDocker(machine: Machine, docker: Tool): Promise<Tool | undefined> {
  const answer = await machine.ask(docker, { args: ["compose", "version"] });
  const found =
    answer.end === "exited" && answer.code === 0 && /^Docker Compose version v?(\d[^\s,+]*)?/m.exec(answer.stdout);
  if (!found) return undefined;
  const evidence = { source: "command", path: docker.path, arguments: "compose version", excerpt: found[0] } as const;
  return { ...docker, name: "docker-compose", version: found[1] ?? null, versionFrom: "command", evidence };
}
