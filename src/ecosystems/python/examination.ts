import known from "../../../rules/python.json" with { type: "json" };
import { defineExamination } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import type { PackageInstall } from "../shared/package-install.ts";
import { buildNeeds, pythonHeaders } from "./build-needs.ts";
import { startCommand } from "./commands.ts";
import { dependenciesDiffer, lockfileLags } from "./dependency-checks.ts";
import { venvBroken, venvOutgrown, wrongCondaActive, wrongVenvActive } from "./environment-checks.ts";
import { type Facts, observe } from "./facts.ts";
import { installedPackages } from "./install.ts";
import { installerNeeds } from "./installer-needs.ts";
import { findLostPackages } from "./lost-packages.ts";
import { pipMissing, pipNeeds, pipOfOtherPython, pipTooOld, venvRequired } from "./pip-checks.ts";
import { sslMissing, wheelsMissing } from "./python-checks.ts";
import { pythonNeeds, pythonToDownload, requestAgainstProject } from "./python-needs.ts";
import { modulesRemoved } from "./removed-modules.ts";
import { gitNeeds, requirementsUnusable, variablesUnset } from "./requirement-checks.ts";
import { distutilsRefused, settingsDoHarm, toolSettings } from "./setting-checks.ts";

export const examine = defineExamination({
  observe,
  needs: (facts) => [pythonNeeds, installerNeeds, pipNeeds, gitNeeds, buildNeeds].flatMap((read) => read(facts)),
  settings: toolSettings,
  installs,
  checks: [
    requestAgainstProject,
    pythonToDownload,
    venvBroken,
    venvOutgrown,
    wrongVenvActive,
    settingsDoHarm,
    distutilsRefused,
    pipOfOtherPython,
    pipMissing,
    pipTooOld,
    venvRequired,
    requirementsUnusable,
    variablesUnset,
    (facts) => lostPaths({ lost: findLostPackages(facts) }),
    pythonHeaders,
    sslMissing,
    wheelsMissing,
    modulesRemoved,
    lockfileLags,
    dependenciesDiffer,
    wrongCondaActive,
  ],
  packages: installedPackages,
});

function installs(facts: Facts): PackageInstall[] {
  const { folder, direct, installed, wanted, sites } = facts;
  // An extra that nobody installed has no step to take.
  const isUsed = (name: string): boolean =>
    direct.has(name) && (installed?.has(name) || wanted.some((one) => one.name === name));
  if (!installed || !known.withStepsAfterInstall.some(isUsed)) return [];
  const folderOf = (name: string): string | undefined => sites[0] && folder.at(sites[0]).pathOf(name);
  return [
    {
      folder,
      start: (words) => startCommand(facts, words),
      dependency(name) {
        const source = isUsed(name) ? direct.get(name)?.source() : undefined;
        return source && { source, version: installed.get(name), isInstalled: installed.has(name), folderOf };
      },
    },
  ];
}
