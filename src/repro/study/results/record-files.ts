// The events that put digests in the ledger. The hashing is done before the lock is taken.

import { posix } from "node:path";
import { lastOfEach } from "../../../collections.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import type { Call } from "../../call.ts";
import type { Project } from "../../project.ts";
import { mapLimited } from "../map-limited.ts";
import { notesOf } from "../notes.ts";
import { record, refuseIfDamaged } from "./append.ts";
import type { LedgerEvent } from "./chain.ts";
import { digestOf, isSystemFile, memberDigests, sizeOf } from "./contents.ts";
import { eventsOf, isRehearsal, sealedDigests, sealedPaths } from "./events.ts";
import { fileStates, passes } from "./file-states.ts";
import { settledLedger } from "./ledger.ts";
import { type NamedPath, namedPaths } from "./named-paths.ts";
import { openLedger, recordedText } from "./open.ts";
import { withProgress } from "./progress.ts";

interface Digested {
  readonly path: string;
  readonly sha256: string;
}

export async function seal(call: Call, paths: readonly string[], role: string) {
  const project = openLedger(call);
  const event = { event: "seal", role: recordedText(project, role, "role") };
  await eventsSoFar(project);
  const named = await namedPaths(call, project.root, paths);
  const files = await withProgress(sizeOf(named), { stderr: call.stderr }, (hashing) =>
    mapLimited(named, {}, async (one) => ({
      path: one.path,
      sha256: await digestOf(one, hashing),
      kind: one.kind,
      ...(one.kind === "tree" && { files: one.members.length }),
    })),
  );
  const { seq, before } = await record(project, () => ({ ...event, files }));
  const resealed = differingFromSeal(before, files);
  const ignored = listed(files.map(({ path }) => path).filter(isSystemFile));
  const notes = notesOf(
    resealed && `Sealed before with other content: ${resealed}. The ledger keeps both.`,
    resealed &&
      eventsOf(before, "claim").some(({ confirmatory }) => confirmatory) &&
      "That may put a confirmatory claim in doubt: see repro results claims.",
    ignored !== "" && `Never checked, since tools write it unasked: ${ignored}.`,
  );
  return { seq, role: event.role, files, notes: [...notes, ...skippedNotes(named)] };
}

export async function run(call: Call, paths: readonly string[], id: string, note: string | undefined, anyway: boolean) {
  const project = openLedger(call);
  const run_id = recordedText(project, id, "run id");
  const event = { event: "run", run_id, note: project.gate.passage(note ?? "").trim() };
  const refuseIfRepeated = (events: readonly LedgerEvent[]): void => {
    if (anyway || !eventsOf(events, "run").some((earlier) => earlier.run_id === run_id)) return;
    const advice = "Give this run another id, or --anyway to have later claims on that id mean this run.";
    throw new UsageError("refused", `The run "${run_id}" is recorded already. ${advice}`);
  };
  const soFar = await eventsSoFar(project);
  refuseIfRepeated(soFar);

  const named = await namedPaths(call, project.root, paths);
  // An output can only be a file, so a folder stands for the files in it.
  const lists = await withProgress(sizeOf(named), { stderr: call.stderr }, (hashing) =>
    mapLimited(named, {}, async (one) =>
      (await memberDigests(one, hashing)).map((sha256, index) => ({
        path: posix.join(one.path, one.members[index]?.name ?? ""),
        sha256,
      })),
    ),
  );
  const outputs = lastOfEach(lists.flat(), ({ path }) => path);
  const changed_inputs = await changedInputs(call, project, soFar, outputs, anyway || isRehearsal(event));
  const { seq, before } = await record(project, (events) => {
    refuseIfRepeated(events);
    return { ...event, outputs, ...(changed_inputs.length > 0 && { changed_inputs }) };
  });
  const overwritten = differingFromSeal(before, outputs);
  const sealed = sealedPaths(before);
  const tree = sealed.find(({ kind, path }) => kind === "tree" && holdsOutput(path, outputs));
  const notes = notesOf(
    changed_inputs.length > 0 && `Not as sealed, which puts any claim on this run in doubt: ${listed(changed_inputs)}.`,
    tree && `An output lies in ${tree.path}, which was sealed as a whole and so counts as changed.`,
    sealed.length === 0 && "Nothing is sealed, so the ledger cannot show what this run read.",
    overwritten && `Sealed before with other content: ${overwritten}. repro results verify --files will fail on that.`,
  );
  return { seq, run_id, outputs, notes: [...notes, ...skippedNotes(named)] };
}

/** The sealed paths that are not as sealed, but for those that the run itself wrote to. */
async function changedInputs(
  call: Call,
  { root }: Project,
  events: readonly LedgerEvent[],
  outputs: readonly Digested[],
  isAllowed: boolean,
): Promise<string[]> {
  const inputs = sealedPaths(events).filter(({ path }) => !holdsOutput(path, outputs));
  const failing = (await fileStates(root, inputs, { stderr: call.stderr })).filter((one) => !passes(one));
  // What is gone cannot be sealed again, so it is recorded and stops nothing.
  const changed = failing.filter(({ state }) => state !== "missing").map(({ path, state }) => `${path} (${state})`);
  if (isAllowed || changed.length === 0) return failing.map(({ path }) => path);
  throw new UsageError(
    "refused",
    `An input is not as it was sealed: ${listed(changed)}. Restore it and run again, or seal it as it is now with ` +
      "repro results seal. With --anyway, the ledger says that the run read something else.",
  );
}

function holdsOutput(path: string, outputs: readonly Digested[]): boolean {
  return outputs.some((one) => one.path === path || one.path.startsWith(`${path}/`));
}

/** Refuses now what would otherwise be refused after an hour of hashing. */
async function eventsSoFar({ root }: Project): Promise<readonly LedgerEvent[]> {
  const ledger = await settledLedger(root);
  refuseIfDamaged(ledger);
  return ledger.events;
}

function differingFromSeal(events: readonly LedgerEvent[], files: readonly Digested[]): string | undefined {
  const seals = sealedDigests(events);
  const differing = files.filter(({ path, sha256 }) => (seals.get(path) ?? sha256) !== sha256);
  return listed(differing.map(({ path }) => path)) || undefined;
}

function skippedNotes(named: readonly NamedPath[]): string[] {
  const skipped = named.flatMap(({ path, skipped }) => skipped.map((name) => `${path}/${name}`));
  return notesOf(skipped.length > 0 && `Left out, as links or special files: ${listed(skipped)}.`);
}
