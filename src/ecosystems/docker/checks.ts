import { firstFound } from "../../collections.ts";
import { textAt } from "../../formats/parsed.ts";
import { gnuArch } from "../../machine/platform.ts";
import { type Finding, fileEvidence, finding, settingFinding, systemEvidence } from "../../report/finding.ts";
import { type Fix, install, setVariable, unset } from "../../report/fix.ts";
import { toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import type { Check } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { brokenScripts, filesNeverMade, firstUseOfBuildKit } from "./dockerfile.ts";
import type { DockerFacts } from "./facts.ts";
import { variableFindings } from "./unset-variables.ts";

const BUILDKIT = "DOCKER_BUILDKIT";
const NODE_ARCHES = new Map(Object.entries({ amd64: "x64", x86_64: "x64", arm64: "arm64", aarch64: "arm64" }));

export const CHECKS: readonly Check<DockerFacts>[] = [
  emptyFile,
  missingFiles,
  variableFindings,
  ({ dockerfiles, machine }) => dockerfiles.flatMap((one) => brokenScripts(one, machine)),
  buildKitOff,
  otherSpelling,
  foreignPlatform,
  lostHelper,
];

function emptyFile({ compose: { documents }, source }: DockerFacts): Finding | undefined {
  if (documents.length === 0 || documents.some(({ field }) => field.value !== null)) return undefined;
  const details = { component: "docker-compose", consequence: "Compose refuses it.", evidence: [source] };
  return finding("project/unreadable", { ...details, state: "BLOCKED", summary: `${source.path} is empty.` });
}

function missingFiles({ compose, dockerfiles, hasCompose, isOnlyWay }: DockerFacts): Finding[] {
  const uncopied = hasCompose || isOnlyWay ? dockerfiles.flatMap(filesNeverMade) : [];
  return lostPaths({ lost: [...compose.missing, ...uncopied] });
}

/** Compose 2 has BuildKit inside. From Docker 23 and Compose 5 on, it comes with the buildx plugin alone. */
function buildKitOff({ dockerfiles, client, hasCompose, isOnlyWay, machine }: DockerFacts): Finding | undefined {
  const { docker, compose, isPodman, hasBuildx } = client;
  const { env, disk, system } = machine;
  const use = firstFound(dockerfiles, firstUseOfBuildKit);
  if (!use || isPodman) return undefined;
  const offBecause = (cause: string, seen: Evidence, fix: Fix, component = BUILDKIT): Finding => {
    const summary = `${use.path} uses ${use.excerpt}, which needs BuildKit, but ${cause}.`;
    return finding("docker/buildkit-off", { component, summary, evidence: [use, seen], fix });
  };
  const major = Number.parseInt(docker?.version ?? "", 10);
  // Before 23, Docker on Linux builds without BuildKit unless its daemon is set up for it.
  const isOptIn =
    system.os === "linux" && major < 23 && !/"buildkit"\s*:\s*true/.test(disk.text("/etc/docker/daemon.json") ?? "");
  const chosen = env.setting(BUILDKIT);
  if (chosen && /^(?:0|f|false)$/i.test(chosen.value)) {
    const fix = isOptIn ? setVariable(BUILDKIT, "1") : unset(chosen);
    return offBecause(`${BUILDKIT}=${chosen.value} turns it off`, chosen.source, fix);
  }
  if (!docker || (compose && Number.parseInt(compose.version ?? "2", 10) === 2)) return undefined;
  if (major >= 23 && !hasBuildx && (hasCompose || isOnlyWay)) {
    const cause = `Docker ${docker.version} has it only with the buildx plugin, which is not installed`;
    return offBecause(cause, docker.evidence, install(toolNamed("docker-buildx")), "docker-buildx");
  }
  if (chosen || !isOptIn || env.kind !== "shell") return undefined;
  return offBecause(`Docker ${docker.version} leaves it off`, docker.evidence, setVariable(BUILDKIT, "1"));
}

/** Tasks that have both spellings choose between them. */
function otherSpelling({ calls, client: { spellings } }: DockerFacts): Finding | undefined {
  const [call] = calls;
  if (!call || spellings.length === 0 || calls.some(({ excerpt = "" }) => spellings.includes(excerpt)))
    return undefined;
  return finding("docker/compose-command-missing", {
    component: "docker-compose",
    summary: `${call.path} runs "${call.excerpt}", but this machine has only "${spellings[0]}".`,
    evidence: [call, systemEvidence(`no ${call.excerpt} command`)],
  });
}

function foreignPlatform({ isUsed, machine: { env, disk, system } }: DockerFacts): Finding | undefined {
  const setting = env.setting("DOCKER_DEFAULT_PLATFORM");
  const wanted = NODE_ARCHES.get(setting?.value.split("/")[1] ?? "");
  if (!isUsed || !setting || wanted === undefined || wanted === system.arch) return undefined;
  const emulators = disk.names("/proc/sys/fs/binfmt_misc");
  const isEmulated = system.os !== "linux" || emulators.some((name) => name.includes(gnuArch(wanted)));
  const details = isEmulated
    ? ({ state: "INFO", consequence: "Containers run under emulation, slowly." } as const)
    : {};
  return settingFinding("docker/foreign-platform", setting, `is not this machine's ${system.arch}`, details);
}

/** Docker Desktop leaves this setting behind when it is removed. */
function lostHelper({ endpoint, client, machine: { path, disk } }: DockerFacts): Finding | undefined {
  const store = textAt(client.config, "credsStore") ?? "";
  const component = `docker-credential-${store}`;
  if (!endpoint || !/^[\w.-]+$/.test(store) || path.find(component)) return undefined;
  return finding("docker/credential-helper-missing", {
    component,
    summary: `Docker's config.json calls for ${component}, which is not on PATH.`,
    evidence: [fileEvidence(disk.path.join(client.configFolder, "config.json"), `credsStore is ${store}`)],
  });
}
