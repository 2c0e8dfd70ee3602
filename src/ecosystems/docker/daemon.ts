import type { SocketOutcome } from "../../host/host.ts";
import type { Endpoint } from "../../machine/docker/endpoint.ts";
import { type Finding, type Findings, finding, settingFinding, systemEvidence } from "../../report/finding.ts";
import { run, unset } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { LiveContext } from "../ecosystem.ts";
import { portFindings } from "../shared/ports.ts";
import type { DockerFacts } from "./facts.ts";
import { publishedPorts } from "./services.ts";

export async function daemonFindings(facts: DockerFacts, context: LiveContext): Promise<Findings> {
  const { endpoint, source, machine } = facts;
  if (!endpoint) return undefined;
  const { address, chosenBy } = endpoint;
  const about = { component: "docker daemon", evidence: [chosenBy, source] };
  if (address === undefined) {
    const summary = `The Docker context ${endpoint.context} does not exist, so docker finds no daemon.`;
    const exported = machine.env.setting("DOCKER_CONTEXT");
    const fix = exported ? unset(exported) : run(sh`docker context use default`, "settings");
    return finding("docker/daemon-down", { ...about, summary, hint: "Choose a context that exists.", fix });
  }
  const socket = localSocket(address);
  if (socket === undefined)
    return finding("docker/daemon-not-checked", { ...about, summary: `The daemon at ${address} was not checked.` });
  const outcome = await ask(socket, "/_ping", context);
  if (outcome.end !== "answered" || outcome.status >= 500)
    return [await fault(source, endpoint, socket, outcome, context), ...(await takenPorts(facts, undefined, context))];
  return [
    finding("docker/daemon-up", { ...about, summary: `The container daemon answers at ${socket}.` }),
    await refusedApi(facts, socket, context),
    ...(await takenPorts(facts, socket, context)),
  ];
}

function localSocket(address: string): string | undefined {
  const pipe = /^npipe:\/\/[\\/]{0,2}\.[\\/]pipe[\\/]([\w.-]+)$/.exec(address)?.[1];
  return pipe === undefined ? /^unix:\/\/(\/(?![\\/]).+)$/.exec(address)?.[1] : `\\\\.\\pipe\\${pipe}`;
}

async function fault(
  source: Evidence,
  { chosenBy, others, start }: Endpoint,
  socket: string,
  { end }: SocketOutcome,
  context: LiveContext,
): Promise<Finding> {
  const seen = systemEvidence(end === "answered" ? "answered with an error" : end, socket);
  const about = { component: "docker daemon", evidence: [seen, chosenBy, source] };
  if (end === "denied") {
    const summary = `You may not use the container daemon's socket, ${socket}.`;
    const command = context.host.system.os === "linux" ? sh`sudo usermod -aG docker "$USER"` : undefined;
    return finding("docker/daemon-denied", { ...about, summary, fix: run(command, "settings") });
  }
  if (end === "timed-out") {
    const summary = `The container daemon at ${socket} did not answer in time.`;
    return finding("docker/daemon-down", { ...about, state: "UNKNOWN", summary });
  }
  const answers = await Promise.all(others.map((other) => ask(other, "/_ping", context)));
  const running = others.find((other, index) => other !== socket && answers[index]?.end === "answered");
  const summary = `No container daemon answers at ${socket}, and ${source.path} needs one.`;
  if (running === undefined) return finding("docker/daemon-down", { ...about, summary, fix: run(start, "tools") });
  const hint = "Point docker at the daemon that is running, with a context or DOCKER_HOST.";
  return finding("docker/daemon-down", { ...about, summary: `${summary} One does answer at ${running}.`, hint });
}

/** DOCKER_API_VERSION keeps docker from agreeing on a version with the daemon. */
async function refusedApi(
  { machine }: DockerFacts,
  socket: string,
  context: LiveContext,
): Promise<Finding | undefined> {
  const setting = machine.env.setting("DOCKER_API_VERSION");
  const forced = /^v?(\d+\.\d+)$/.exec(setting?.value ?? "")?.[1];
  if (!setting || forced === undefined) return undefined;
  const [newest = forced] = await valuesIn(socket, "/version", "ApiVersion", context);
  const [oldest = forced] = await valuesIn(socket, "/version", "MinAPIVersion", context);
  const isTooNew = compareVersions(forced, newest) > 0;
  if (!isTooNew && compareVersions(forced, oldest) >= 0) return undefined;
  const bound = isTooNew ? `${newest} at most` : `${oldest} at least`;
  const evidence = [systemEvidence(`API version ${bound}`)];
  return settingFinding("docker/stale-setting", setting, `the daemon refuses: it takes ${bound}`, { evidence });
}

/** Compose takes over the ports that the project's own running containers hold. */
async function takenPorts({ compose }: DockerFacts, socket: string | undefined, live: LiveContext): Promise<Finding[]> {
  const ports = live.purpose === "preflight" ? compose.started().flatMap(publishedPorts) : [];
  if (ports.length === 0) return [];
  const label = [`com.docker.compose.project.working_dir=${compose.documents[0]?.base.path}`];
  const resource = `/containers/json?filters=${encodeURIComponent(JSON.stringify({ label }))}`;
  const own = new Set(socket === undefined ? [] : await valuesIn(socket, resource, "PublicPort", live));
  const wanted = ports.filter(({ number }) => !own.has(String(number)));
  return portFindings(wanted, live);
}

/** The numbers under a key of the daemon's answer. A long answer is cut short, and so may not parse. */
async function valuesIn(socket: string, resource: string, key: string, context: LiveContext): Promise<string[]> {
  const outcome = await ask(socket, resource, context);
  return outcome.end === "answered" ? (outcome.body.match(new RegExp(`(?<="${key}": ?"?)[\\d.]+`, "g")) ?? []) : [];
}

function ask(socket: string, resource: string, { host, timeoutMs, signal }: LiveContext): Promise<SocketOutcome> {
  return host.askSocket({ socket, resource, timeoutMs, signal });
}
