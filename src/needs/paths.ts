import type { Machine } from "../machine/machine.ts";
import { fileEvidence } from "../report/finding.ts";
import type { NeedOf } from "./need.ts";
import { type Judged, unmetFindings } from "./unmet.ts";

export function judgePaths(needs: readonly NeedOf<"path">[], { disk }: Machine): Judged {
  const findings = unmetFindings(needs, ({ subject: { name, path } }) => {
    if (disk.stat(path)) return undefined;
    const evidence = [fileEvidence(path, "absent")];
    return { rule: "system/path-missing", component: name, fact: `${name} is not installed`, evidence };
  });
  return { findings };
}
