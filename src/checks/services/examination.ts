import { unique } from "../../collections.ts";
import { defineExamination, type Observation } from "../../ecosystems/ecosystem.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { inFolder, type ShellCommand, sh } from "../../report/shell.ts";
import type { ServiceSubject } from "../../report/subject.ts";
import { buildFolders, mainFolders } from "../main-folders.ts";
import { type Connection, portIn } from "./connection.ts";
import { type Container, connectionsInCi, connectionsInContainers, containersIn } from "./containers.ts";
import { takenPortFindings } from "./dev-ports.ts";
import { type DevPort, readFrameworks } from "./frameworks.ts";
import { hasSign } from "./signs.ts";
import { connectionsInVariables, Variables } from "./variables.ts";

interface ServiceFacts {
  /** Those to this machine. */
  readonly connections: readonly Connection[];
  readonly containers: ReadonlyMap<number | undefined, ServiceSubject["container"]>;
  readonly devPorts: readonly DevPort[];
  readonly root: string;
}

const THIS_MACHINE = /^(?:(?:.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1?\]?|host\.docker\.internal)$/;

export const examine = defineExamination<ServiceFacts>({
  observe,
  needs: ({ connections, containers }) => connections.map((one) => needOf(one, containers)),
  live: async ({ devPorts, root }, { host }) => takenPortFindings(devPorts, root, host),
});

async function observe(observation: Observation): Promise<ServiceFacts> {
  const { project, machine } = observation;
  // Of a workspace's hundreds of members, few have anything to do with a service.
  const own = new Set(buildFolders(project).map(({ path }) => path));
  const folders = mainFolders(project).filter((folder) => own.has(folder.path) || hasSign(folder));
  const shared = new Variables(project.root, machine.env);
  const read = folders.map((folder) =>
    readFolder(folder, folder.path === project.root.path ? shared : new Variables(folder, machine.env, shared)),
  );
  const containers = folders.flatMap((folder) => containersIn(folder, observation));
  const all = read.flatMap(({ connections }) => connections);
  // These count only for a server that the project's own settings do not place.
  for (const more of [connectionsInContainers(containers), connectionsInCi(project.repository ?? project.root)]) {
    const placed = new Set(all.map(({ server }) => server));
    all.push(...more.filter(({ server }) => !placed.has(server)));
  }

  const inCompose = new Set(containers.flatMap(({ name, field }) => [name, field.get("container_name").text]));
  const connections = all.filter(({ server, host, source, isUnknown, isOptional }) => {
    if (!isUnknown && (host === undefined || THIS_MACHINE.test(host))) return true;
    if (isOptional || (host !== undefined && inCompose.has(host))) return false;
    const where = source.path ? `${source.path}:${source.line ?? 1}` : "The environment";
    const why = isUnknown ? "computes its address" : "puts it on another machine, and devrepro opens no connection";
    project.root.noteUnchecked(server.title, `${where} ${why}.`);
    return false;
  });
  return {
    connections,
    containers: await providers(connections, containers, observation),
    devPorts: read.flatMap(({ ports }) => ports),
    root: project.root.realPath,
  };
}

function readFolder(folder: Folder, variables: Variables): { connections: Connection[]; ports: DevPort[] } {
  const frameworks = readFrameworks(folder, variables);
  const named = connectionsInVariables(variables);
  const required = [...frameworks.connections, ...named].filter(({ isOptional }) => !isOptional);
  // An example often lists each database that the project can use.
  const isChoice = unique(required.flatMap(({ server }) => (server.isSql ? server : []))).length > 1;
  const all = [
    ...frameworks.connections,
    ...named.map((one) => ({ ...one, isOptional: isChoice && one.server.isSql })),
  ];
  const hasAddress = ({ host, port, isUnknown }: Connection): boolean => Boolean(host ?? port ?? isUnknown);
  const withAddress = new Set(all.filter(hasAddress).map(({ server }) => server));
  const connections = all
    .filter((one) => hasAddress(one) || !withAddress.has(one.server))
    .map((one) => ({
      ...one,
      host: one.host ?? variables.get(one.server.hostVariable ?? "")?.text?.replace(/^\/.*/, "localhost"),
      port: one.port ?? portIn(variables.get(one.server.portVariable ?? "")?.text),
    }));

  const port = variables.names().includes("PORT") ? variables.get("PORT") : undefined;
  const number = portIn(port?.text);
  return { connections, ports: port && number ? [{ number, source: port.source, isUsual: false }] : frameworks.ports };
}

/** By port: the first container that publishes it. */
async function providers(
  connections: readonly Connection[],
  containers: readonly Container[],
  { machine }: Observation,
): Promise<ServiceFacts["containers"]> {
  const ports = unique(connections.map(({ server, port = server.port }) => port));
  const found = ports.flatMap((port) => containers.find((one) => one.port === port) ?? []);
  if (found.length === 0) return new Map();
  const { findClient } = await import("../../machine/docker/client.ts");
  const command = (await findClient(machine, true)).spellings[0]?.split(" ");
  const startOf = ({ folder, file, name }: Container): ShellCommand | undefined =>
    command && inFolder(folder.name, file ? sh`${command} -f ${file} up -d ${name}` : sh`${command} up -d ${name}`);
  return new Map(found.map((one) => [one.port, { source: one.field.evidence(), start: startOf(one) }]));
}

function needOf(
  { server, host, port = server.port, source, isOptional }: Connection,
  containers: ServiceFacts["containers"],
): Need {
  const mayUseSocket = host === undefined || (host === "localhost" && server.name === "mysql");
  return {
    anyOf: [{ kind: "service", name: server.name, port, mayUseSocket, container: containers.get(port) }],
    source,
    ifAbsent: "INFO",
    rule: isOptional ? "service/optional" : undefined,
  };
}
