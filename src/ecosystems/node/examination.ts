import type { Check } from "../ecosystem.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { STACK_ROWS } from "../rows.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { packageInstalls } from "./after-install.ts";
import { observeApp } from "./app.ts";
import { binariesForThisMachine } from "./binaries.ts";
import { gypSuitsPython, observeCompiling } from "./compiling.ts";
import { observeVariables, variablesAreSet } from "./config-variables.ts";
import { credentialsAreScoped, registryHasToken } from "./credentials.ts";
import { installedAgainstLocked, installedPackages } from "./drift.ts";
import { installScriptsRun } from "./install-scripts.ts";
import { lockfileAgainstManifests } from "./lockfile-lag.ts";
import { managerIsUsable, rivalManagers, supportedPlatform } from "./manager-checks.ts";
import { appNeeds, pinNeed } from "./needs.ts";
import { nodeOptionsWork, observeNodeOptions } from "./node-options.ts";
import { observeStartedFiles, startedFilesRun } from "./package-scripts.ts";
import { readMemberPins, readPins } from "./pins.ts";
import { findLostFiles } from "./references.ts";
import { manifestIsAccepted, peersAgree, sourcesAreAllowed } from "./refusals.ts";
import {
  ignoredNpmrc,
  observePlaces,
  omittedDevDependency,
  prefixUnderNvm,
  registryWithoutScheme,
  toolSettings,
  unwritableFolder,
} from "./setting-checks.ts";
import { workspaceRefusals } from "./workspace-refusals.ts";

/** The app, and what single checks need to know of the disk besides. */
async function observeDetails(observation: Observation) {
  const { machine } = observation;
  const app = await observeApp(observation);
  return {
    ...app,
    compiling: await observeCompiling(app, machine),
    workspaceRefusals: workspaceRefusals(app),
    lost: findLostFiles(app),
    startedFiles: observeStartedFiles(app, machine),
    places: observePlaces(app, machine),
    unfilledVariables: observeVariables(observation, app.manager),
    badNodeOptions: await observeNodeOptions(app, machine),
    installs: packageInstalls(app, machine.disk),
    toolSettings: toolSettings(app, machine),
  };
}

const CHECKS: readonly Check<Awaited<ReturnType<typeof observeDetails>>>[] = [
  managerIsUsable,
  rivalManagers,
  manifestIsAccepted,
  sourcesAreAllowed,
  peersAgree,
  credentialsAreScoped,
  registryHasToken,
  supportedPlatform,
  nodeOptionsWork,
  variablesAreSet,
  ignoredNpmrc,
  unwritableFolder,
  registryWithoutScheme,
  omittedDevDependency,
  prefixUnderNvm,
  installScriptsRun,
  lostPaths,
  startedFilesRun,
  gypSuitsPython,
  installedAgainstLocked,
  lockfileAgainstManifests,
  binariesForThisMachine,
];

/** `app` is `undefined` where the folder only pins a version. */
async function observe(observation: Observation) {
  const { folder, members, machine } = observation;
  const app =
    folder.matching(STACK_ROWS.node?.markers ?? []).length > 0 ? await observeDetails(observation) : undefined;
  return { app, pins: readPins(folder, machine), memberPins: readMemberPins(members, machine) };
}

export const examine = defineExamination<Awaited<ReturnType<typeof observe>>>({
  observe,
  needs: ({ app, pins, memberPins }) =>
    app ? [...appNeeds(app, pins, memberPins), ...app.compiling.needs] : pins.map((pin) => pinNeed(pin, undefined)),
  settings: ({ app }) => app?.toolSettings ?? {},
  installs: ({ app }) => app?.installs ?? [],
  checks: CHECKS.map((check) => (facts) => facts.app && check(facts.app)),
  packages: ({ app }) => (app ? installedPackages(app) : []),
});
