import { unique } from "../../collections.ts";
import { Compose, settingsOf, textOf } from "../../ecosystems/docker/compose.ts";
import { COMPOSE_FILES } from "../../ecosystems/docker/files.ts";
import { publishedPorts } from "../../ecosystems/docker/services.ts";
import type { Observation } from "../../ecosystems/ecosystem.ts";
import { type Server, serverIn } from "../../machine/services/table.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { workflowsMentioning } from "../ci/workflow-files.ts";
import type { Connection } from "./connection.ts";

/** A service of a Compose file. */
export interface Container {
  readonly name: string;
  readonly field: Field;
  readonly folder: Folder;
  /** From `folder`, where a plain `docker compose` would not read it. */
  readonly file: string | undefined;
  readonly server: Server | undefined;
  /** The port of this machine that leads to that server. */
  readonly port: number | undefined;
  readonly isOptional: boolean;
}

const AS_HINT = { isHint: true };
const FOR_DEVELOPMENT = /^(?:docker-)?compose[.-](?:dev|development|local|services|deps|infra|db)\.ya?ml$/;
const DEV_CONTAINER = ".devcontainer";

/** Those of the default Compose file come first. */
export function containersIn(folder: Folder, observation: Observation): Container[] {
  const othersIn = (place: string): string[] =>
    (folder.has(place) || place === "." ? folder.at(place).names() : [])
      .filter((name) => FOR_DEVELOPMENT.test(name) || (place !== "." && COMPOSE_FILES.includes(name)))
      .map((name) => (place === "." ? name : `${place}/${name}`));
  const files = [undefined, ...[".", "docker", ".docker", DEV_CONTAINER].flatMap(othersIn)];
  return files.flatMap((file) => {
    const compose = new Compose({ ...observation, folder }, AS_HINT, file);
    const started = new Set(compose.started());
    const containers = compose.services.flatMap((service) => {
      const field = service.places.at(-1)?.field;
      const server = serverOfImage(textOf(settingsOf(service, "image").at(-1)));
      // An exporter or an admin page has the server's name too, and another port.
      const port = server && publishedPorts(service).find(({ target }) => target === server.port)?.number;
      return field ? { name: service.name, field, folder, file, server, port, isOptional: !started.has(service) } : [];
    });
    // A file that builds the app or offers several databases does not say what a run outside it needs.
    const databases = unique(
      containers.flatMap(({ server, isOptional }) => (server?.isSql && !isOptional ? server : [])),
    );
    const isChoice =
      file !== undefined || databases.length > 1 || containers.some(({ field }) => field.get("build").exists);
    return containers.map((one) => (isChoice ? { ...one, isOptional: true } : one));
  });
}

/** What the containers say of the services that the project uses. A dev container reaches them with no port published. */
export function connectionsInContainers(containers: readonly Container[]): Connection[] {
  const seen = new Set<Server>();
  return containers.flatMap(({ server, port, file, field, isOptional }) => {
    if (!server || seen.has(server) || (port === undefined && !file?.startsWith(DEV_CONTAINER))) return [];
    seen.add(server);
    return { server, port, source: field.evidence(), isOptional };
  });
}

/** The `services` of GitHub's and GitLab's jobs. */
export function connectionsInCi(repository: Folder): Connection[] {
  const github = workflowsMentioning(repository, /^ +services:/m)
    .flatMap((file) => repository.yaml(file, AS_HINT)?.get("jobs").entries() ?? [])
    .flatMap(([, job]) => job.get("services").entries())
    .map(([, service]) => service.get("image"));
  const pipeline = repository.yaml(".gitlab-ci.yml", AS_HINT);
  const gitlab = (pipeline ? [pipeline, ...pipeline.entries().map(([, job]) => job)] : [])
    .flatMap((job) => job.get("services").items())
    .map((service) => (service.text === undefined ? service.get("name") : service));
  const images = new Map([...github, ...gitlab].reverse().map((image) => [serverOfImage(image.text), image]));
  return [...images].flatMap(([server, image]) =>
    server ? { server, source: image.evidence(), isOptional: true } : [],
  );
}

/** `bitnami/redis:7`, `mcr.microsoft.com/mssql/server`. */
function serverOfImage(image: string | undefined): Server | undefined {
  const [name = "", owner = ""] = (image ?? "")
    .replace(/:[^/]*$/, "")
    .split("/")
    .reverse();
  return serverIn(name) ?? (name === "server" ? serverIn(owner) : undefined);
}
