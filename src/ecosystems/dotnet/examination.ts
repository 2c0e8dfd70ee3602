import { observeInstallation } from "../../machine/dotnet.ts";
import { fileEvidence } from "../../report/finding.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import type { DotnetFacts } from "./facts.ts";
import { ignoredPin, readSdkPin } from "./global-json.ts";
import { nugetFindings, nugetNeeds } from "./nuget.ts";
import { readProjects } from "./projects.ts";
import { icuNeeds, missingSdk, sdkNeeds } from "./sdk.ts";
import { missingRuntimes, missingWorkloads, windowsOnly } from "./targets.ts";

export const examine = defineExamination<DotnetFacts>({
  observe,
  needs: (facts) => [...sdkNeeds(facts), ...icuNeeds(facts), ...nugetNeeds(facts)],
  checks: [missingSdk, ignoredPin, missingRuntimes, missingWorkloads, windowsOnly, nugetFindings, lostPaths],
});

async function observe(observation: Observation): Promise<DotnetFacts> {
  const { folder, machine } = observation;
  const { projects, lost } = readProjects(folder);
  const pin = readSdkPin(folder, machine, projects.length > 0);
  const neededBy = projects[0] ? fileEvidence(projects[0].file) : (lost[0]?.source ?? pin?.source);
  const installation = neededBy && (await observeInstallation(folder.path, machine));
  return { ...observation, neededBy, pin, projects, lost, installation };
}
