import features from "../../../rules/features/docker.json" with { type: "json" };
import { hasEngine } from "../../machine/docker/client.ts";
import { toolNeed } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import type { DockerFacts } from "./facts.ts";

export function dockerNeeds(facts: DockerFacts): Need[] {
  const { source, client, hasCompose, isOnlyWay, machine } = facts;
  const { docker, compose, isPodman, spellings } = client;
  // A Dockerfile beside another build only packages it.
  if (!hasCompose && !isOnlyWay) return [];
  // A standalone Compose talks to the daemon by itself.
  const ifAbsent = compose && !docker && !isPodman ? "PASS" : "BLOCKED";
  const engine = toolNeed(isPodman && !docker ? "podman" : "docker", source, ifAbsent);
  // Docker Desktop brings Compose along, and Linux distributions package it apart.
  const isInPlan = isOnlyWay || facts.calls.length > 0;
  const comesWithEngine = !hasEngine(client) && (machine.system.os !== "linux" || !isInPlan);
  if (!hasCompose || comesWithEngine || (!compose && spellings.includes("podman-compose"))) return [engine];

  const need = toolNeed("docker-compose", source);
  // A build from source calls itself "dev".
  const file = compose && !compose.version ? [] : facts.compose.documents.map(({ field }) => field);
  const floors = featureNeeds(features, "docker-compose", { file });
  if (!compose) return [engine, need, ...floors];
  const copy = { tool: compose, label: spellings[0] ?? "a plugin" };
  const remedy = { hint: "Install a current Docker Compose plugin, and start it as docker compose." };
  return [engine, ...[need, ...floors].map((one) => ({ ...one, copy, remedy }))];
}
