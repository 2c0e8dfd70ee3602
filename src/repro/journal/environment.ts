// The doctor's snapshot in a log: a summary for people there, and the whole of it in a file that `devrepro diff` reads.

import { unique } from "../../collections.ts";
import { attempt, realFiles } from "../../host/real-files.ts";
import type { Gated } from "../../privacy/gate.ts";
import { renderSnapshotFile } from "../../render/snapshot-file.ts";
import type { Snapshot } from "../../report/snapshot.ts";
import { isProblem } from "../../report/states.ts";
import type { InstalledPackage, Platform } from "../../report/types.ts";
import { compareSides } from "../../snapshot/diff/index.ts";
import { readSide } from "../../snapshot/read-side.ts";
import { sideOfSnapshot } from "../../snapshot/side.ts";
import { inside, makeFolder } from "../files/inside.ts";
import { readBytes } from "../files/read.ts";
import { replaceFile } from "../files/write.ts";
import { type Entry, firstLines, SNAPSHOT_TITLE, verbatim } from "./entry.ts";
import { JOURNAL_FOLDER, type SessionId } from "./folder.ts";

const NO_PACKAGES =
  "not known (no manifest or virtual environment here leads to installed packages that devrepro reads)";

/** The one that a session starts with has the number 0. */
export function snapshotName(id: SessionId, number: number): string {
  return `${JOURNAL_FOLDER}/snapshots/${id}.${number}.json`;
}

export function nextSnapshotName(root: string, id: SessionId): string {
  let number = 1;
  while (realFiles.stat(inside(root, snapshotName(id, number)))) number++;
  return snapshotName(id, number);
}

/** Saves the snapshot as `name`, and gives the entry that tells of it. Call it under the lock. */
export function saveSnapshot(root: string, name: string, snapshot: Gated<Snapshot>, label?: string): Entry {
  makeFolder(root, `${JOURNAL_FOLDER}/snapshots`);
  replaceFile(inside(root, name), renderSnapshotFile({ snapshot }));

  const tools = snapshot.tools.filter(({ is_active }) => is_active);
  const toolsThat = (areNeeded: boolean): string =>
    tools
      .filter(({ is_needed }) => is_needed === areNeeded)
      .map(({ name, version }) => `${name} ${version ?? "(version unknown)"}`)
      .join(", ");
  const packages = installedPackages(snapshot);
  const linesOf = (areDirect: boolean): string[] =>
    unique(packages.filter(({ is_direct }) => is_direct === areDirect).map(pinned));
  const problems = snapshot.findings
    .filter(({ state }) => isProblem(state))
    .map(({ state, summary }) => `${state} ${summary}`);
  const named = label?.trim() ? ` — ${verbatim(label.trim())}` : "";
  return {
    heading: `### ${SNAPSHOT_TITLE}${named} \`${snapshot.scanned_at.slice(0, 19)}Z\``,
    fields: {
      Platform: platformInWords(snapshot.platform),
      Git: snapshot.commit?.slice(0, 12),
      Tools: toolsThat(true),
      "Other tools": toolsThat(false),
      Packages: packages.length > 0 ? linesOf(true).join("\n") : NO_PACKAGES,
      "Other packages": firstLines(linesOf(false)).join("\n"),
      Problems: firstLines(problems).join("\n"),
      File: name,
    },
  };
}

export function installedPackages({ packages }: Snapshot): InstalledPackage[] {
  return packages.filter(({ version }) => version !== null);
}

/** A sentence for each change, or `undefined` if the session has no first snapshot that can be read. */
export function changesSinceStart(root: string, id: SessionId, now: Gated<Snapshot>): string[] | undefined {
  const first = attempt(() =>
    readSide([readBytes(inside(root, snapshotName(id, 0))) ?? Buffer.of()], "the first snapshot"),
  );
  if (!first) return undefined;
  const last = sideOfSnapshot(now, { label: "the last", source: "snapshot" });
  // Findings follow from the other changes, and the git summary has the commits.
  return compareSides(first, last, [first, last])
    .differences.filter(
      ({ component, name }) => component !== "finding" && !(component === "checkout" && name === "commit"),
    )
    .map(({ component, name, detail }) => (component === "checkout" ? `${name} changed.` : detail));
}

function pinned({ ecosystem, name, version }: InstalledPackage): string {
  return `${name}${ecosystem === "python" ? "==" : "@"}${version}`;
}

function platformInWords({ os_name, os_version, arch, libc }: Platform): string {
  return `${os_name} (${[os_version, arch, libc].filter(Boolean).join(", ")})`;
}
