import { defineExamination, type Observation } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { observeBuild } from "./build.ts";
import { crateTooOld, floorNeeds, pinBelowFloor } from "./floors.ts";
import { findAbsentLinkers, linkerMissing, linkerNeeds } from "./linking.ts";
import { lockBehind } from "./lockfile.ts";
import { findLostCrates } from "./lost-crates.ts";
import { configDamaged, registryUnknown, settingsInUse } from "./settings.ts";
import { observeSystemNeeds } from "./system-needs.ts";
import * as toolchain from "./toolchain.ts";

async function observe(observation: Observation) {
  const { machine, folder } = observation;
  const build = await observeBuild(observation);
  const { needs, seekers } = observeSystemNeeds(build, machine);
  return {
    ...build,
    ...toolchain.observeToolchain(build, machine),
    lost: build.root ? findLostCrates(folder, build.root, build.crates, machine.disk) : [],
    absentLinkers: findAbsentLinkers(build, machine),
    systemNeeds: needs,
    settings: settingsInUse(build, seekers, machine),
  };
}

export const examine = defineExamination<Awaited<ReturnType<typeof observe>>>({
  observe,
  needs: (facts) => [
    ...toolchain.toolchainNeeds(facts),
    ...floorNeeds(facts),
    ...linkerNeeds(facts),
    ...facts.systemNeeds,
  ],
  settings: ({ settings }) => settings,
  checks: [
    pinBelowFloor,
    toolchain.pinBypassed,
    toolchain.mixedInstalls,
    toolchain.nightlyNeeded,
    toolchain.componentsMissing,
    toolchain.targetMissing,
    linkerMissing,
    configDamaged,
    registryUnknown,
    lostPaths,
    (facts) => (facts.lost.length > 0 ? undefined : lockBehind(facts)),
    crateTooOld,
  ],
});
