import { join } from "node:path";
import { lastOfEach, unique } from "../../../collections.ts";
import type { Call } from "../../call.ts";
import { isWithin, portablePath } from "../../files/inside.ts";
import { ledgerRootAbove } from "../results/location.ts";
import { type History, readHistory } from "../standing/history.ts";
import { latePlans, standings } from "../standing/standing.ts";
import type { PlanState } from "./document.ts";
import { placeNamed, plansAround } from "./locate.ts";
import { parseEntry } from "./log-entry.ts";
import { isEdited, type Plan } from "./plan.ts";

const WORST_FIRST: readonly PlanState[] = ["CHANGED", "UNCOVERED", "LOG ALTERED", "not frozen", "unchanged"];

export type Check = ReturnType<typeof checkPlans>;

export async function check(call: Call, argument: string | undefined): Promise<Check> {
  const here = call.realFolder;
  const place = placeNamed(call, argument);
  const folders = place.name === undefined ? plansAround(call, place.folder) : [place.folder];
  const project = call.open(folders.length === 1 ? (folders[0] ?? here) : place.folder);

  const roots = unique(
    [...folders.map((folder) => ledgerRootAbove(folder) ?? folder), ledgerRootAbove(place.folder) ?? []].flat(),
  );
  const histories = await Promise.all(roots.map((root) => readHistory(project.at(root), { also: folders })));
  const isAsked = ({ folder }: Plan): boolean =>
    folders.includes(folder) || (place.name === undefined && isWithin(place.folder, folder));
  const plans = histories.flatMap((history) => history.plans.filter(isAsked));
  const distinct = lastOfEach(plans, ({ folder }) => folder);
  return checkPlans(here, distinct, histories);
}

/** Files are named from `here`. The claims are those of `histories` that are doubtful because of a plan. */
export function checkPlans(here: string, plans: readonly Plan[], histories: readonly History[]) {
  const documents = describedDocuments(here, plans);
  const state = WORST_FIRST.find((worst) => documents.some((one) => one.state === worst)) ?? "not frozen";
  const freezes = histories.flatMap((history) => latePlans(history.freezes));
  const late = freezes.map(({ plan, document }) => portablePath(here, join(plan.folder, document.name)));
  const late_plans = documents.map(({ file }) => file).filter((file) => late.includes(file));
  const claims = histories
    .flatMap((history) => standings(history))
    .filter(({ doubts }) => doubts.some(({ about }) => about === "plan" || about === "amendment"));
  // A draft has its own exit status, and no claim can have followed it.
  const isLate = state !== "not frozen" && claims.length > 0;
  return { ok: !isEdited({ state }) && late_plans.length === 0 && !isLate, state, documents, late_plans, claims };
}

/** As the JSON has them, with their files named from `here`. */
export function describedDocuments(here: string, plans: readonly Plan[]) {
  return plans.flatMap(({ folder, documents }) =>
    documents.map(({ name, state, cause = null, format = null, log, ...freeze }) => {
      const { sha256 = null, commit = null, frozen_at = null, access = null, parent = null } = freeze;
      const [file, entries] = [portablePath(here, join(folder, name)), log?.lines.map(parseEntry) ?? []];
      return { file, state, cause, format, sha256, commit, frozen_at, access, parent, log: entries };
    }),
  );
}
