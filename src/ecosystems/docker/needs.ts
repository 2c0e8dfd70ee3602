import features from "../../../rules/features/docker.json" with { type: "json" };
import { hasEngine } from "../../machine/docker/client.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import { capped } from "../../needs/need.ts";
import { tools } from "../../report/subject.ts";
import { type DockerFacts, stateOf } from "./facts.ts";

export function dockerNeeds(facts: DockerFacts): Need[] {
  const { source, client, hasCompose, documents } = facts;
  const { docker, compose, isPodman, spellings } = client;
  // A Dockerfile beside another build only packages it.
  if (!hasCompose && !facts.isOnlyWay) return [];
  const state = stateOf(facts);
  // A standalone Compose talks to the daemon by itself.
  const ifAbsent = compose && !docker && !isPodman ? "PASS" : state;
  const engine: Need = { anyOf: tools(isPodman && !docker ? "podman" : "docker"), source, ifAbsent };
  // Docker Desktop brings Compose along, and Linux distributions package it apart.
  const comesWithEngine = !hasEngine(client) && (!facts.isLinux || state !== "BLOCKED" || compose !== undefined);
  if (!hasCompose || comesWithEngine || (!compose && spellings.includes("podman-compose"))) return [engine];

  const need: Need = {
    anyOf: tools("docker-compose"),
    source,
    ifAbsent: state,
    copy: compose && { tool: compose, label: spellings[0] ?? "a plugin" },
    remedy: compose && { hint: "Install a current Docker Compose plugin, and start it as docker compose." },
  };
  // A build from source calls itself "dev".
  const file = compose?.version ? documents.map(({ field }) => field) : [];
  const floors = featureNeeds(features, "docker-compose", { file }).map((floor) =>
    capped({ ...need, ...floor }, state),
  );
  return [engine, need, ...floors];
}
