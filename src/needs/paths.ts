import type { Machine } from "../machine/machine.ts";
import { type Finding, fileEvidence } from "../report/finding.ts";
import { locate } from "./locate.ts";
import type { NeedOf } from "./need.ts";
import { unmetFindings } from "./unmet.ts";

export function judgePaths(needs: readonly NeedOf<"path">[], machine: Machine): Finding[] {
  return unmetFindings(needs, ({ subject, folder }) => {
    if (locate(subject, folder, machine).is === "present") return undefined;
    return {
      rule: "system/path-missing",
      component: subject.name,
      fact: `${subject.name} is not installed`,
      evidence: [fileEvidence(subject.path, "absent")],
    };
  });
}
