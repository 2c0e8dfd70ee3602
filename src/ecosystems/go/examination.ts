import { defineExamination, type Observation } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { observeBuild } from "./build.ts";
import { cgoNeeds, cgoSwitchedOff, isCgoOff } from "./cgo.ts";
import { generatorNeeds, neverGenerated, observeGenerations } from "./generate.ts";
import { lostReplacements, moduleTooOld, observeDependencies, sumsBehind, vendorOutOfStep } from "./modules.ts";
import { goNeeds, namedToolchain } from "./needs.ts";
import { harmfulSettings, observeSettings, settingsInUse } from "./settings.ts";
import { notInWorkspace, workspaceBehind } from "./workspace.ts";

async function observe(observation: Observation) {
  const { machine } = observation;
  const build = await observeBuild(observation);
  const dependencies = observeDependencies(build, machine.disk);
  return {
    ...build,
    settings: observeSettings(build, machine),
    dependencies,
    lost: [...(build.workspace?.lost ?? []), ...lostReplacements(build.module, dependencies)],
    cgo: cgoNeeds(build, machine),
    generations: observeGenerations(build, machine),
  };
}

export const examine = defineExamination<Awaited<ReturnType<typeof observe>>>({
  observe,
  needs: (facts) => [...goNeeds(facts), ...(isCgoOff(facts) ? [] : facts.cgo), ...generatorNeeds(facts)],
  settings: settingsInUse,
  checks: [
    harmfulSettings,
    namedToolchain,
    notInWorkspace,
    lostPaths,
    workspaceBehind,
    vendorOutOfStep,
    sumsBehind,
    moduleTooOld,
    cgoSwitchedOff,
    neverGenerated,
  ],
});
