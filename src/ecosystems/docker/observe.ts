import { firstOfEach } from "../../collections.ts";
import { textAt } from "../../formats/parsed.ts";
import { type Client, findClient, hasEngine } from "../../machine/docker/client.ts";
import { findEndpoint } from "../../machine/docker/endpoint.ts";
import type { Machine } from "../../machine/machine.ts";
import { gnuArch } from "../../machine/platform.ts";
import type { Folder } from "../../project/folder.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import { inEnvironment } from "../../project/settings.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import { Compose } from "./compose.ts";
import { readDockerfile } from "./dockerfile.ts";
import type { DockerFacts } from "./facts.ts";
import { COMPOSE_FILES, DOCKERFILES } from "./files.ts";
import { buildOf, publishedPorts, requireFiles } from "./services.ts";
import { findUnsetVariables } from "./unset-variables.ts";

/** No manifest, and yet the project can be run without a container. */
const OTHER_BUILDS = ["flake.nix", "index.html", "*.py"];
const NODE_ARCHES = new Map(Object.entries({ amd64: "x64", x86_64: "x64", arm64: "arm64", aarch64: "arm64" }));

export async function observeDocker(observation: Observation): Promise<DockerFacts> {
  const { folder, machine } = observation;
  const { env, disk, system } = machine;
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
  const endpoint = isUsed && !client.isPodman ? findEndpoint(machine, client) : undefined;
  const mayBuild = isOnlyWay || hasEngine(client);
  return {
    source: fileEvidence(folder.nameOf(composeFile ?? dockerfile)),
    isOnlyWay,
    isLinux: machine.system.os === "linux",
    hasCompose,
    hasEnvFile: folder.has(".env"),
    isShell: env.kind === "shell",
    setting: inEnvironment(machine),
    client,
    calls: hasCompose ? composeCalls(folder) : [],
    documents: compose.documents,
    unset: findUnsetVariables(compose.documents, observation),
    missing: compose.missing,
    dockerfiles: mayBuild ? distinct.flatMap((build) => readDockerfile(build, machine)) : [],
    ports: isUsed ? services.flatMap(publishedPorts) : [],
    isBuildKitOptIn:
      system.os === "linux" &&
      Number.parseInt(client.docker?.version ?? "", 10) < 23 &&
      !/"buildkit"\s*:\s*true/.test(disk.text("/etc/docker/daemon.json") ?? ""),
    foreignPlatform: isUsed ? foreignPlatform(machine) : undefined,
    lostHelper: endpoint && lostHelper(machine, client),
    endpoint,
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
    return file?.text.includes("compose")
      ? file.lines().map(({ text, number }) => ({ text, source: file.evidence(number) }))
      : [];
  });
  return [...others, ...(makefileIn(folder)?.lines ?? [])].flatMap(({ text, source }) =>
    (text.match(/(?<![\w/.-])docker[ -]compose(?=\s|$)/g) ?? []).map((excerpt) => ({ ...source, excerpt })),
  );
}

function foreignPlatform({ env, disk, system }: Machine): DockerFacts["foreignPlatform"] {
  const setting = env.setting("DOCKER_DEFAULT_PLATFORM");
  const wanted = NODE_ARCHES.get(setting?.value.split("/")[1] ?? "");
  if (!setting || wanted === undefined || wanted === system.arch) return undefined;
  const emulators = disk.names("/proc/sys/fs/binfmt_misc");
  const isEmulated = system.os !== "linux" || emulators.some((name) => name.includes(gnuArch(wanted)));
  return { setting, arch: system.arch, isEmulated };
}

/** Docker Desktop leaves this setting behind when it is removed. */
function lostHelper({ path, disk }: Machine, { config, configFolder }: Client): DockerFacts["lostHelper"] {
  const value = textAt(config, "credsStore") ?? "";
  if (!/^[\w.-]+$/.test(value) || path.find(`docker-credential-${value}`)) return undefined;
  const source = fileEvidence(disk.path.join(configFolder, "config.json"), `credsStore is ${value}`);
  return { name: "credsStore", value, source };
}
