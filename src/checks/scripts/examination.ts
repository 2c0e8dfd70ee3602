import { defineExamination, type Observation } from "../../ecosystems/ecosystem.ts";
import { type Finding, finding, systemEvidence } from "../../report/finding.ts";
import { buildFolders } from "../main-folders.ts";
import { hasRunner } from "./files.ts";
import { manifestUses } from "./manifests.ts";
import { joined, type Uses } from "./programs.ts";

export const examine = defineExamination<Uses>({ observe, needs: ({ needs }) => needs, checks: [onlyPython3] });

function observe(observation: Observation): Uses {
  const runners = buildFolders(observation.project).filter(hasRunner);
  return joined([
    ...manifestUses(observation),
    ...runners.flatMap((folder) => {
      const { runnerUses }: typeof import("./runners.ts") = require("./runners.ts");
      return runnerUses(folder, observation);
    }),
  ]);
}

/** Python is there, so no need can say this. */
function onlyPython3({ plainPython }: Uses): Finding[] {
  return plainPython.slice(0, 1).map((source) =>
    finding("tool/missing", {
      state: "WARN",
      component: "python",
      summary: `${source.path} runs python, but this machine has it only as python3.`,
      evidence: [source, systemEvidence("no python in any folder of PATH")],
      hint: "Activate a virtual environment, which has a python, or write python3 in the script.",
    }),
  );
}
