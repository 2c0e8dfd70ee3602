import { basename, dirname, resolve } from "node:path";
import { realFiles } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import type { Call } from "../../call.ts";
import { portablePath } from "../../files/inside.ts";
import { ledgerRootAbove } from "../results/location.ts";
import { nearestFolder } from "../study-folder.ts";
import { Workspace } from "../working-project.ts";
import { holdsPlan, planFolders } from "./find.ts";
import { AMENDMENT, PLAN } from "./names.ts";

interface Place {
  /** A real path. */
  readonly folder: string;
  /** The file in it, if the argument named one. */
  readonly name?: string;
}

/** What an argument names. Without one, the current folder. */
export function placeNamed(call: Call, argument = "."): Place {
  const path = resolve(call.folder, argument);
  if (realFiles.stat(path)?.kind === "folder") return { folder: call.path(argument, "folder") };
  call.path(argument, "file");
  const name = basename(path);
  if (name === PLAN || AMENDMENT.test(name)) return { folder: call.path(dirname(path), "folder"), name };
  throw new UsageError(
    "bad-argument",
    `A plan is called ${PLAN}, and an amendment PREREG_AMENDMENT_1.md, not "${name}".`,
  );
}

/** The plans at and below a folder; failing those, the nearest above; failing that, those of its study. */
export function plansAround(call: Call, folder: string): string[] {
  const below = planFolders(folder);
  if (below.length > 0) return below;
  const above = nearestFolder(folder, holdsPlan);
  if (above !== undefined) return [above];
  const study = new Workspace(call.host, folder).folder;
  return study === folder ? [] : planFolders(study);
}

function nearestPlans(call: Call, folder: string): string[] {
  const own = nearestFolder(folder, holdsPlan);
  return own === undefined ? plansAround(call, folder) : [own];
}

/** The one plan that a command which writes is meant for. Its study is opened, for the gate's sake. */
export function openPlan(call: Call, argument: string | undefined): Place {
  const place = placeNamed(call, argument);
  const [folder, ...others] =
    argument === undefined ? nearestPlans(call, place.folder) : [place.folder].filter(holdsPlan);
  if (folder === undefined)
    throw new UsageError(
      "not-found",
      `There is no ${PLAN} here. Write the plan in a file of that name, and commit it.`,
    );
  if (others.length > 0) {
    const names = listed([folder, ...others].map((one) => portablePath(place.folder, one)));
    throw new UsageError("bad-argument", `There are plans in ${names}. Name one, or go to its folder.`);
  }
  call.open(ledgerRootAbove(folder) ?? folder);
  return { ...place, folder };
}
