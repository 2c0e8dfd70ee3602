import { firstOfEach } from "../../collections.ts";
import { type Client, findClient, hasEngine } from "../../machine/docker/client.ts";
import { type Endpoint, findEndpoint } from "../../machine/docker/endpoint.ts";
import type { Folder } from "../../project/folder.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import { Compose } from "./compose.ts";
import { type Dockerfile, readDockerfile } from "./dockerfile.ts";
import { COMPOSE_FILES, DOCKERFILES } from "./files.ts";
import { buildOf, requireFiles } from "./services.ts";

/** No manifest, and yet the project can be run without a container. */
const OTHER_BUILDS = ["flake.nix", "index.html", "*.py"];

export interface DockerFacts extends Observation {
  readonly source: Evidence;
  /** The project can be built or run only in containers. */
  readonly isOnlyWay: boolean;
  readonly hasCompose: boolean;
  readonly client: Client;
  /** Where the project's own tasks start Compose. The excerpt is the spelling. */
  readonly calls: readonly Evidence[];
  readonly compose: Compose;
  readonly dockerfiles: readonly Dockerfile[];
  /** The machine has an engine, and the project does more with it than package another build. */
  readonly isUsed: boolean;
  /** `undefined` where Docker is not used, and with Podman, which has no daemon. */
  readonly endpoint: Endpoint | undefined;
}

export async function observeDocker(observation: Observation): Promise<DockerFacts> {
  const { folder, machine } = observation;
  const [composeFile] = folder.matching(COMPOSE_FILES);
  const [dockerfile = "Dockerfile"] = folder.matching(DOCKERFILES);
  const hasCompose = composeFile !== undefined;
  const isOnlyWay = hasNoOtherBuild(observation, hasCompose);
  const client = await findClient(machine, hasCompose);
  const isUsed = hasEngine(client) && (isOnlyWay || hasCompose);

  const compose = new Compose(observation, isOnlyWay ? { refusedBy: "Compose" } : {});
  const services = compose.started();
  requireFiles(compose, services);
  const builds = hasCompose ? services.flatMap((one) => buildOf(compose, one)) : [{ context: folder, dockerfile }];
  const distinct = firstOfEach(builds, ({ context, dockerfile }) => context.pathOf(dockerfile) + context.path);
  return {
    ...observation,
    source: fileEvidence(folder.nameOf(composeFile ?? dockerfile)),
    isOnlyWay,
    hasCompose,
    client,
    calls: hasCompose ? composeCalls(folder) : [],
    compose,
    dockerfiles: isOnlyWay || hasEngine(client) ? distinct.flatMap(readDockerfile) : [],
    isUsed,
    endpoint: isUsed && !client.isPodman ? findEndpoint(machine, client) : undefined,
  };
}

function hasNoOtherBuild({ folder, project }: Observation, hasCompose: boolean): boolean {
  if (project.subprojects.some(({ ecosystem, isAuxiliary }) => !isAuxiliary && ecosystem !== "terraform")) return false;
  if (folder.matching(OTHER_BUILDS).length > 0) return false;
  return hasCompose || (project.repository ?? folder).path === folder.path;
}

function composeCalls(folder: Folder): Evidence[] {
  const others = folder.matching(["package.json", "justfile", "Taskfile.yml"]).flatMap((name) => {
    const file = folder.text(name, { isHint: true });
    if (!file?.text.includes("compose")) return [];
    return file.lines().map(({ text, number }) => ({ text, source: file.evidence(number) }));
  });
  return [...others, ...(makefileIn(folder)?.lines ?? [])].flatMap(({ text, source }) =>
    (text.match(/(?<![\w/.-])docker[ -]compose(?=\s|$)/g) ?? []).map((excerpt) => ({ ...source, excerpt })),
  );
}
