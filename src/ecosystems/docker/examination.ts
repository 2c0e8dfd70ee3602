import { hasEngine } from "../../machine/docker/client.ts";
import { capped } from "../../needs/need.ts";
import { inEnvironment } from "../../project/settings.ts";
import { type Finding, type Findings, listOfFindings } from "../../report/finding.ts";
import { atMost } from "../../report/states.ts";
import type { State } from "../../report/types.ts";
import { defineExamination } from "../ecosystem.ts";
import { CHECKS } from "./checks.ts";
import { daemonFindings } from "./daemon.ts";
import { type DockerFacts, observeDocker } from "./facts.ts";
import { dockerNeeds } from "./needs.ts";

/** The needs and checks take it that the project cannot do without Docker. Here they are scaled down where it can. */
export const examine = defineExamination<DockerFacts>({
  observe: observeDocker,
  needs: (facts) => dockerNeeds(facts).map((need) => capped(need, ceilingOf(facts))),
  // A context brings its own certificates.
  settings: ({ endpoint, isOnlyWay, machine }) =>
    endpoint && !endpoint.context
      ? { [isOnlyWay ? "docker client" : "docker client beside another build"]: inEnvironment(machine) }
      : {},
  checks: CHECKS.map((check) => (facts) => scaledDown(check(facts), facts)),
  live: async (facts, context) => scaledDown(await daemonFindings(facts, context), facts),
});

function ceilingOf({ isOnlyWay, client, calls }: DockerFacts): State {
  if (isOnlyWay) return "BLOCKED";
  return hasEngine(client) || calls.length > 0 ? "WARN" : "INFO";
}

function scaledDown(findings: Findings, facts: DockerFacts): Finding[] {
  return listOfFindings(findings).map((found) => ({ ...found, state: atMost(ceilingOf(facts), found.state) }));
}
