import { observeInstallation } from "../../machine/dotnet.ts";
import { fileEvidence } from "../../report/finding.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import type { DotnetFacts } from "./facts.ts";
import { ignoredPin, readSdkPin } from "./global-json.ts";
import { nugetFindings, observeNuget } from "./nuget.ts";
import { PROJECTS, readProjects, SOLUTIONS } from "./projects.ts";
import { icuNeeds, missingSdk, sdkNeeds } from "./sdk.ts";
import { missingRuntimes, missingWorkloads, windowsOnly } from "./targets.ts";

export const examine = defineExamination<DotnetFacts>({
  observe,
  needs: (facts) => [...sdkNeeds(facts), ...icuNeeds(facts)],
  checks: [
    missingSdk,
    ({ pin }) => pin && ignoredPin(pin),
    missingRuntimes,
    missingWorkloads,
    windowsOnly,
    // NuGet turns to its sources only when there is a package to restore.
    ({ nuget, projects }) =>
      nuget && projects.some(({ packages }) => packages.length > 0) ? nugetFindings(nuget) : [],
    lostPaths,
  ],
});

async function observe({ folder, machine }: Observation): Promise<DotnetFacts> {
  const { projects, lost } = readProjects(folder);
  const pin = readSdkPin(folder, machine, projects.length > 0);
  const neededBy = projects[0]?.file.evidence() ?? lost[0]?.source ?? pin?.source;
  const entries = folder.matching([...SOLUTIONS, ...PROJECTS]);
  const [xmlSolution] = entries.every((name) => name.endsWith(".slnx")) ? entries : [];
  return {
    neededBy,
    pin,
    xmlSolution: xmlSolution === undefined ? undefined : fileEvidence(folder.nameOf(xmlSolution)),
    projects,
    lost,
    installation: neededBy && (await observeInstallation(folder.path, machine)),
    nuget: neededBy && observeNuget(folder, machine),
    buildsForWindows: machine.system.os === "win32" || /^true$/i.test(machine.env.get("EnableWindowsTargeting") ?? ""),
    rollsForward: /major/i.test(machine.env.get("DOTNET_ROLL_FORWARD") ?? ""),
  };
}
