import { scriptFindings } from "../../project/scripts.ts";
import {
  type Finding,
  type FindingDetails,
  finding,
  presenceEvidence,
  settingFinding,
  systemEvidence,
} from "../../report/finding.ts";
import { install, setVariable, unset } from "../../report/fix.ts";
import { atMost } from "../../report/states.ts";
import { toolNamed } from "../../report/subject.ts";
import type { Evidence, State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { Check } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { type DockerFacts, stateOf } from "./facts.ts";

/** Each is given the state of a fault that stops Docker. */
export const CHECKS: readonly Check<DockerFacts>[] = [
  emptyFile,
  missingFiles,
  unsetVariables,
  badInterpolation,
  brokenScripts,
  buildKitOff,
  otherSpelling,
  foreignPlatform,
  lostHelper,
].map((check) => (facts) => check(facts, stateOf(facts)));

function emptyFile({ documents, source }: DockerFacts, state: State): Finding | undefined {
  if (documents.length === 0 || documents.some(({ field }) => field.value !== null)) return undefined;
  const details = { state, component: "docker-compose", consequence: "Compose refuses it.", evidence: [source] };
  return finding("project/unreadable", { ...details, summary: `${source.path} is empty.` });
}

function missingFiles({ missing, dockerfiles, hasCompose, isOnlyWay }: DockerFacts, state: State): Finding[] {
  const uncopied = hasCompose || isOnlyWay ? dockerfiles.flatMap((one) => one.missing) : [];
  return lostPaths({ lost: [...missing, ...uncopied].map((one) => ({ ...one, state })) });
}

function unsetVariables({ unset, isShell, isOnlyWay, hasEnvFile }: DockerFacts, ifRefused: State): Finding[] {
  function about(uses: ReadonlyMap<string, Evidence>, state: State, consequence?: string): Finding[] {
    const [name] = [...uses.keys()].sort();
    const [source] = uses.values();
    if (name === undefined || !source) return [];
    const where = isShell ? ".env or the environment" : ".env; this server cannot see your shell's variables";
    const details = {
      state: isShell || state === "INFO" ? state : "UNKNOWN",
      summary: `${source.path} uses ${listed([...uses.keys()], 8)}, with no value in ${where}.`,
      evidence: [presenceEvidence(name, isShell ? "unset" : "unknown"), ...uses.values()],
    } as const;
    return [finding("docker/variable-unset", { ...details, component: name, consequence })];
  }
  // In a fresh clone of a project that has another build, .env has yet to be made.
  const ifBlank = isOnlyWay || hasEnvFile ? atMost("WARN", ifRefused) : "INFO";
  return [...about(unset.refused, ifRefused, "Compose refuses to start."), ...about(unset.blank, ifBlank)];
}

function badInterpolation({ unset: { malformed } }: DockerFacts, state: State): Finding | undefined {
  if (!malformed) return undefined;
  const { path = "docker-compose", line = 1 } = malformed;
  const summary = `${path}:${line} has a \${...} that Compose cannot read.`;
  return finding("docker/invalid-interpolation", { state, component: path, summary, evidence: [malformed] });
}

function brokenScripts({ dockerfiles }: DockerFacts, state: State): Finding[] {
  const scripts = dockerfiles.flatMap((one) => one.scripts);
  return scripts.flatMap(({ script, runBy }) => scriptFindings(script, state, [runBy]));
}

function buildKitOff(facts: DockerFacts, state: State): Finding | undefined {
  const [use] = facts.dockerfiles.flatMap(({ needsBuildKit }) => needsBuildKit ?? []);
  const cause = use && whyLegacyBuilder(facts);
  if (!cause) return undefined;
  const summary = `${use.path} uses ${use.excerpt}, which needs BuildKit, but ${cause.summary}.`;
  return finding("docker/buildkit-off", { ...cause, state, summary, evidence: [use, ...cause.evidence] });
}

/** Compose 2 has BuildKit inside. From Docker 23 and Compose 5 on, it comes with the buildx plugin alone. */
function whyLegacyBuilder(facts: DockerFacts): FindingDetails | undefined {
  const { client, setting, isBuildKitOptIn, isShell, hasCompose, isOnlyWay } = facts;
  const { docker, compose, isPodman, hasBuildx } = client;
  if (isPodman) return undefined;
  const [component, chosen] = ["DOCKER_BUILDKIT", setting("DOCKER_BUILDKIT")];
  if (chosen && /^(?:0|f|false)$/i.test(chosen.value)) {
    const fix = isBuildKitOptIn ? setVariable(component, "1") : unset(chosen);
    return { component, summary: `${component}=${chosen.value} turns it off`, evidence: [chosen.source], fix };
  }
  const composeMajor = compose && Number.parseInt(compose.version ?? "2", 10);
  if (!docker?.version || composeMajor === 2) return undefined;
  if (Number.parseInt(docker.version, 10) >= 23 && !hasBuildx && (hasCompose || isOnlyWay)) {
    const summary = `Docker ${docker.version} has it only with the buildx plugin, which is not installed`;
    return {
      component: "docker-buildx",
      summary,
      evidence: [docker.evidence],
      fix: install(toolNamed("docker-buildx")),
    };
  }
  if (chosen || !isBuildKitOptIn || !isShell) return undefined;
  const summary = `Docker ${docker.version} leaves it off`;
  return { component, summary, evidence: [docker.evidence], fix: setVariable(component, "1") };
}

/** Tasks that have both spellings choose between them. */
function otherSpelling({ calls, client: { spellings } }: DockerFacts, state: State): Finding | undefined {
  const [call] = calls;
  if (!call || spellings.length === 0 || calls.some(({ excerpt = "" }) => spellings.includes(excerpt)))
    return undefined;
  return finding("docker/compose-command-missing", {
    state: atMost("WARN", state),
    component: "docker-compose",
    summary: `${call.path} runs "${call.excerpt}", but this machine has only "${spellings[0]}".`,
    evidence: [call, systemEvidence(`no ${call.excerpt} command`)],
  });
}

function foreignPlatform({ foreignPlatform: platform }: DockerFacts, state: State): Finding | undefined {
  if (!platform) return undefined;
  const { setting, arch, isEmulated } = platform;
  return settingFinding("docker/foreign-platform", setting, `is not this machine's ${arch}`, {
    state: atMost(isEmulated ? "INFO" : "WARN", state),
    consequence: isEmulated ? "Containers run under emulation, slowly." : undefined,
  });
}

function lostHelper({ lostHelper: setting }: DockerFacts, state: State): Finding | undefined {
  if (!setting) return undefined;
  const component = `docker-credential-${setting.value}`;
  const summary = `Docker's config.json calls for ${component}, which is not on PATH.`;
  return finding("docker/credential-helper-missing", { state, component, summary, evidence: [setting.source] });
}
