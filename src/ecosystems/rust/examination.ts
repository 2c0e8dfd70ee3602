import { defineExamination } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { observeBuild } from "./build.ts";
import { lostEmbeds } from "./embeds.ts";
import type { RustFacts } from "./facts.ts";
import { crateTooOld, floorNeeds, pinBelowFloor } from "./floors.ts";
import { linkerMissing, linkerNeeds } from "./linking.ts";
import { lockBehind } from "./lockfile.ts";
import { findLostCrates } from "./lost-crates.ts";
import { configDamaged, registryUnknown, settingsInUse } from "./settings.ts";
import { observeSystemNeeds } from "./system-needs.ts";
import * as toolchain from "./toolchain.ts";

export const examine = defineExamination<RustFacts>({
  async observe(observation) {
    const { machine, project } = observation;
    const build = await observeBuild(observation);
    return { ...build, machine, project, ...observeSystemNeeds(build, machine) };
  },
  needs: (facts) => [
    ...toolchain.toolchainNeeds(facts),
    ...floorNeeds(facts),
    ...linkerNeeds(facts),
    ...facts.systemNeeds,
  ],
  settings: settingsInUse,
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
    (facts) => {
      const lost = findLostCrates(facts);
      return lost.length > 0 ? lostPaths({ lost }) : lockBehind(facts);
    },
    crateTooOld,
    lostEmbeds,
  ],
});
