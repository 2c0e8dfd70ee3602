// The events that put digests in the ledger. The hashing is done before the lock is taken.
import { posix } from "node:path";
import { lastOfEach } from "../../../collections.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import { notesOf } from "../../action.ts";
import type { Call } from "../../call.ts";
import { eventsSoFar, openLedger, record, recordedText } from "./append.ts";
import type { Events } from "./chain.ts";
import { combinedDigest, isSystemFile } from "./contents.ts";
import {
  differing,
  eventsOf,
  isRehearsal,
  latestDigests,
  type Recorded,
  sealedDigests,
  sealedPaths,
} from "./events.ts";
import { type FileState, fileStates, passes } from "./file-states.ts";
import { hashNamedPaths, type NamedPath } from "./named-paths.ts";

export async function seal(call: Call, paths: readonly string[], role: string) {
  const project = openLedger(call);
  const event = { event: "seal", role: recordedText(project, role, "role") };
  await eventsSoFar(project);
  const named = await hashNamedPaths(call, project.root, paths);
  const files = named.map((one) => ({
    path: one.path,
    sha256: combinedDigest(one, one.digests),
    kind: one.kind,
    ...(one.kind === "tree" && { files: one.members.length }),
  }));
  const { seq, before, event: sealed } = await record(project, () => ({ ...event, files }));
  const resealed = listed(differing(latestDigests([sealed]), sealedDigests(before)));
  const ignored = listed(files.map(({ path }) => path).filter(isSystemFile));
  const hasConfirmatory = eventsOf(before, "claim").some(({ confirmatory }) => confirmatory);
  const notes = notesOf(
    resealed && `Sealed before with other content: ${resealed}. The ledger keeps both.`,
    resealed && hasConfirmatory && "That may put a confirmatory claim in doubt: see repro results claims.",
    ignored && `Never checked, since tools write it unasked: ${ignored}.`,
    skippedNote(named),
  );
  return { seq, role: event.role, files, notes };
}

export async function run(call: Call, paths: readonly string[], id: string, note: string | undefined, anyway: boolean) {
  const project = openLedger(call);
  const run_id = recordedText(project, id, "run id");
  const event = { event: "run", run_id, note: project.gate.passage(note ?? "").trim() };
  const refuseIfRepeated = (events: Events): void => {
    if (anyway || !eventsOf(events, "run").some((earlier) => earlier.run_id === run_id)) return;
    const advice = "Give this run another id, or --anyway to have later claims on that id mean this run.";
    throw new UsageError("refused", `The run "${run_id}" is recorded already. ${advice}`);
  };
  const soFar = await eventsSoFar(project);
  refuseIfRepeated(soFar);

  const named = await hashNamedPaths(call, project.root, paths);
  // An output can only be a file, so a folder stands for the files in it.
  const files = named.flatMap(({ path, members, digests }) =>
    members.map(({ name }, index) => ({ path: posix.join(path, name), sha256: digests[index] ?? "" })),
  );
  const outputs = lastOfEach(files, ({ path }) => path);
  const holdsOutput = ({ path }: Recorded): boolean => outputs.some((one) => `${one.path}/`.startsWith(`${path}/`));
  const inputs = sealedPaths(soFar).filter((one) => !holdsOutput(one));
  const failing = (await fileStates(project.root, inputs, call)).filter((one) => !passes(one));
  if (!anyway && !isRehearsal(event)) refuseIfChanged(failing);
  const changed_inputs = failing.map(({ path }) => path);
  const { seq, before } = await record(project, (events) => {
    refuseIfRepeated(events);
    return { ...event, outputs, ...(changed_inputs.length > 0 && { changed_inputs }) };
  });
  const overwritten = listed(differing(latestDigests([{ ...event, outputs }]), sealedDigests(before)));
  const sealed = sealedPaths(before);
  const tree = sealed.find((one) => one.kind === "tree" && holdsOutput(one));
  const notes = notesOf(
    changed_inputs.length > 0 && `Not as sealed, which puts any claim on this run in doubt: ${listed(changed_inputs)}.`,
    tree && `An output lies in ${tree.path}, which was sealed as a whole and so counts as changed.`,
    sealed.length === 0 && "Nothing is sealed, so the ledger cannot show what this run read.",
    overwritten && `Sealed before with other content: ${overwritten}. repro results verify --files will fail on that.`,
    skippedNote(named),
  );
  return { seq, run_id, outputs, notes };
}

function refuseIfChanged(inputs: readonly FileState[]): void {
  // What is gone cannot be sealed again, so it is recorded and stops nothing.
  const changed = inputs.filter(({ state }) => state !== "missing").map(({ path, state }) => `${path} (${state})`);
  if (changed.length === 0) return;
  throw new UsageError(
    "refused",
    `An input is not as it was sealed: ${listed(changed)}. Restore it and run again, or seal it as it is now with ` +
      "repro results seal. With --anyway, the ledger says that the run read something else.",
  );
}

function skippedNote(named: readonly NamedPath[]): string | false {
  const skipped = named.flatMap(({ path, skipped }) => skipped.map((name) => `${path}/${name}`));
  return skipped.length > 0 && `Left out, as links or special files: ${listed(skipped)}.`;
}
