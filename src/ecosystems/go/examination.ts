import { defineExamination } from "../ecosystem.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { observeBuild } from "./build.ts";
import { cgoNeeds, cgoSwitchedOff, isCgoOff } from "./cgo.ts";
import { lostEmbeds } from "./embeds.ts";
import { generatorNeeds, neverGenerated } from "./generate.ts";
import { lostReplacements, moduleTooOld, sumsBehind, vendorOutOfStep } from "./modules.ts";
import { goNeeds, namedToolchain } from "./needs.ts";
import { harmfulSettings, settingsInUse } from "./settings.ts";
import { lostMembers, notInWorkspace, workspaceBehind } from "./workspace.ts";

export const examine = defineExamination({
  observe: observeBuild,
  needs: (build) => [...goNeeds(build), ...(isCgoOff(build) ? [] : cgoNeeds(build)), ...generatorNeeds(build)],
  settings: settingsInUse,
  checks: [
    harmfulSettings,
    namedToolchain,
    notInWorkspace,
    (build) => lostPaths({ lost: [...lostMembers(build), ...lostReplacements(build)] }),
    workspaceBehind,
    vendorOutOfStep,
    sumsBehind,
    moduleTooOld,
    cgoSwitchedOff,
    neverGenerated,
    lostEmbeds,
  ],
});
