import { defineExamination, type Observation, type Observed } from "../ecosystem.ts";
import { STACK_ROWS } from "../rows.ts";
import { packageInstalls } from "./after-install.ts";
import { observeApp } from "./app.ts";
import { binariesForThisMachine } from "./binaries.ts";
import { type Compiling, gypSuitsPython, observeCompiling } from "./compiling.ts";
import { variablesAreSet } from "./config-variables.ts";
import { credentialsAreScoped, registryHasToken } from "./credentials.ts";
import { peersAgree, sourcesAreAllowed } from "./dependency-checks.ts";
import { installedAgainstLocked, installedPackages } from "./drift.ts";
import { installScriptsRun } from "./install-scripts.ts";
import { lockfileAgainstManifests } from "./lockfile-lag.ts";
import { managerIsUsable, rivalManagers, supportedPlatform } from "./manager-checks.ts";
import { appNeeds } from "./needs.ts";
import { type NodeOptions, nodeOptionsWork, observeNodeOptions } from "./node-options.ts";
import { startedFilesRun } from "./package-scripts.ts";
import { pinNeeds } from "./pins.ts";
import { filesMissing } from "./references.ts";
import { manifestIsAccepted } from "./refusals.ts";
import {
  ignoredNpmrc,
  omittedDevDependency,
  prefixUnderNvm,
  registryWithoutScheme,
  toolSettings,
  unwritableFolder,
} from "./setting-checks.ts";

const examineApp = defineExamination<Compiling & NodeOptions>({
  async observe(observation) {
    const app = await observeApp(observation);
    return { ...(await observeCompiling(app)), badOptions: await observeNodeOptions(app) };
  },
  needs: (app) => [...appNeeds(app), ...app.buildNeeds],
  settings: toolSettings,
  installs: packageInstalls,
  checks: [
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
    filesMissing,
    ({ manifests, machine }) => manifests.flatMap((manifest) => startedFilesRun(manifest, machine)),
    gypSuitsPython,
    installedAgainstLocked,
    lockfileAgainstManifests,
    binariesForThisMachine,
  ],
  packages: installedPackages,
});

/** For a folder that only pins a version. */
const examinePins = defineExamination<Observation>({
  observe: (observation) => observation,
  needs: ({ folder, machine }) => pinNeeds(folder, machine).map((need) => ({ ...need, ifAbsent: "WARN" })),
});

export function examine(observation: Observation): Promise<Observed> {
  const hasManifest = observation.folder.matching(STACK_ROWS.node?.markers ?? []).length > 0;
  return hasManifest ? examineApp(observation) : examinePins(observation);
}
