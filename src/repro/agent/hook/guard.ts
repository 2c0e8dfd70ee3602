import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, realFiles } from "../../../host/real-files.ts";
import { planFolders, recordedNames } from "../../study/prereg/find.ts";
import { isFrozenPlan } from "../../study/prereg/frozen.ts";
import { LOG, LOG_HEAD, PLAN, RECORDS_FOLDER } from "../../study/prereg/names.ts";
import type { Message } from "../message.ts";
import { pathFrom } from "../shell/steps.ts";
import { writtenFiles } from "../shell/writes.ts";
import { toolUseIn } from "./tool-use.ts";

const ADVICE = 'A change of plan is recorded with: repro prereg log "what changed, and why" --access LEVEL';

/** Why a tool may not be used, if it would change a frozen plan. */
export function whyDenied(message: Message): string | undefined {
  const { file, isEdit, steps } = toolUseIn(message);
  const byShell = steps.flatMap((step) => writtenFiles(step).map((word) => pathFrom(message.host, step.folder, word)));
  for (const path of isEdit && file ? [file] : byShell) {
    const name = basename(path);
    if (isFrozenPlan(path) || isHardLinkToPlan(path, message)) {
      return `${name} is a frozen plan, and an edit would void the proof that it came first. ${ADVICE}`;
    }
    if (isFreezeRecord(realFiles.realPath(path))) return `${name} is part of a frozen plan's record. ${ADVICE}`;
  }
  return undefined;
}

function isFreezeRecord(path: string | undefined): boolean {
  if (path === undefined) return false;
  if (basename(path) === RECORDS_FOLDER) return recordedNames(dirname(path)).length > 0;
  if (basename(dirname(path)) === RECORDS_FOLDER) return path.endsWith(".json");
  return [LOG, LOG_HEAD].includes(basename(path)) && isFrozenPlan(join(dirname(path), PLAN));
}

/** A hard link does not say what else it is called, so it is held against the plans in sight. */
function isHardLinkToPlan(path: string, message: Message): boolean {
  const stat = attempt(() => statSync(path));
  if (!stat?.isFile() || stat.nlink < 2) return false;
  const identity = realFiles.stat(path)?.identity;
  return [message.workspace.studyAbove(path), message.study]
    .flatMap((study) => (study === undefined ? [] : planFolders(study)))
    .map((folder) => join(folder, PLAN))
    .some((plan) => realFiles.stat(plan)?.identity === identity && isFrozenPlan(plan));
}
