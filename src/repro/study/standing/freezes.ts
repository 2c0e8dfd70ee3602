// When each plan and amendment was frozen, in relation to the ledger's events.
import { join } from "node:path";
import { textAt } from "../../../formats/parsed.ts";
import { decodeText } from "../../../formats/text.ts";
import { UsageError } from "../../../report/errors.ts";
import { sha256 } from "../../files/digest.ts";
import { portablePath } from "../../files/inside.ts";
import { readText } from "../../files/read.ts";
import { askGit } from "../../git.ts";
import type { Project } from "../../project.ts";
import { textInCommit } from "../git-versions.ts";
import type { Document } from "../prereg/document.ts";
import { planDigest } from "../prereg/in-place.ts";
import { PLAN } from "../prereg/names.ts";
import type { Plan } from "../prereg/plan.ts";
import type { Events, LedgerEvent } from "../results/chain.ts";
import { eventsOf, resultsSeen } from "../results/events.ts";
import { committedDigests, type Ledger } from "../results/ledger.ts";
import { recordTime } from "../stored.ts";

export interface Freeze {
  readonly plan: Plan;
  readonly document: Document;
  /** From the ledger's folder. */
  readonly file: string;
  readonly commit: string | null;
  readonly time: string | null;
  /** The results had been seen: its record says so, or the ledger does. */
  readonly isLate: boolean;
  precedes(event: LedgerEvent): boolean;
}

/** Of every document of these plans that was ever frozen. `root` is the ledger's folder. */
export function freezesOf(root: string, plans: readonly Plan[], events: Events): Freeze[] {
  const seen = resultsSeen(events);
  return plans.flatMap((plan) =>
    plan.documents.flatMap((document): Freeze[] => {
      const file = portablePath(root, join(plan.folder, document.name));
      const [noted, again] = eventsOf(events, "freeze").filter(
        (event) => event.file === file || (event.sha256 !== undefined && event.sha256 === document.sha256),
      );
      if (!noted && document.format === undefined) return [];
      const time = textAt(noted, "timestamp") ?? document.frozen_at ?? null;
      // A place in the chain says more than any clock. A date alone may mean any time of that day.
      const latest = time?.includes("T") ? time : `${time}T23:59:59.999Z`;
      const precedes = (event: LedgerEvent): boolean =>
        noted ? Number(noted.seq) < Number(event.seq) : isBefore(latest, event);
      // A lost record that was made again gives the level of its own day, and not that of the first freeze.
      const saysSeen = document.access === "results seen" && !again;
      const commit = textAt(noted, "commit") ?? document.commit ?? null;
      return [{ plan, document, file, commit, time, precedes, isLate: saysSeen || (!!seen && !precedes(seen)) }];
    }),
  );
}

/** The freeze that `--frozen-at` names: a commit that holds one of the plans as it is now. Or else why it is none. */
export async function freezeInCommit(
  project: Project,
  name: string,
  { plans, ledger }: { plans: readonly Plan[]; ledger: Ledger },
): Promise<Freeze | UsageError> {
  const answer =
    !name.startsWith("-") && (await askGit(project, ["rev-list", "-1", "--timestamp", `${name}^{commit}`, "--"]));
  const [, seconds, commit] = /^(\d+) ([\da-f]+)$/m.exec(answer || "") ?? [];
  if (commit === undefined) return new UsageError("not-found", `--frozen-at: git knows no commit "${name}" here.`);
  const time = recordTime(new Date(Number(seconds) * 1000));
  const committedEvents = (await committedDigests(project, commit)).length;
  const precedes = (event: LedgerEvent): boolean => Number(event.seq) >= committedEvents && isBefore(time, event);
  const seen = resultsSeen(ledger.events);

  for (const plan of plans) {
    const document = plan.documents.find((one) => one.name === PLAN);
    const file = portablePath(project.root, join(plan.folder, PLAN));
    const [then, now] = [await textInCommit(project, commit, file), readText(join(plan.folder, PLAN))];
    if (!document || !then?.trim() || now === undefined) continue;
    const digest = document.format === "in-place" ? planDigest : sha256;
    if (digest(decodeText(Buffer.from(then)).text) === digest(now))
      return { plan, document, file, commit, time, precedes, isLate: !!seen && !precedes(seen) };
  }
  return new UsageError(
    "refused",
    `--frozen-at: the commit "${name}" holds no ${PLAN} with the text of this study's plan.`,
  );
}

export function isBefore(time: string, event: LedgerEvent): boolean {
  return Date.parse(time) < Date.parse(textAt(event, "timestamp") ?? "");
}
