import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { tools } from "../../report/subject.ts";
import { defineExamination, type Observation, type Observed } from "../ecosystem.ts";
import type { StackRow } from "../rows.ts";
import { type Asks, BUILDS } from "./builds.ts";
import { notInstalled, type PendingInstall, pendingInstall } from "./installs.ts";
import { rowNeeds } from "./needs.ts";
import { needsOfPackages } from "./packages.ts";
import { StackReader } from "./reader.ts";
import { versionNeeds } from "./versions.ts";

interface StackFacts {
  readonly row: StackRow;
  /** From the project's root. A folder that only has a pin file has none. */
  readonly marker: string | undefined;
  readonly needs: readonly Need[];
  readonly install: PendingInstall | undefined;
}

export function examineStack(
  name: string,
  row: StackRow,
  marker: string | undefined,
): (seen: Observation) => Promise<Observed> {
  return defineExamination<StackFacts>({
    observe: (seen) => observe(row, new StackReader(row, BUILDS[name] ?? {}, marker, seen), seen),
    needs: ({ needs }) => needs,
    checks: [unsupportedBuild, ({ install }) => (install ? [notInstalled(install)] : [])],
  });
}

async function observe(row: StackRow, reader: StackReader, { folder, isSide }: Observation): Promise<StackFacts> {
  const { build } = reader;
  const way = build.ways?.find((one) => reader.applies(one)) ?? {};
  const asks: Asks[] = [way, build];
  const toolTexts = way.tools ?? row.tools ?? [];
  const [mainTool = ""] = toolTexts[0]?.split("|") ?? [];
  const versionRows = asks.flatMap(({ versions = [] }) => versions);
  const versions = (await Promise.all(versionRows.map((one) => versionNeeds(one, mainTool, reader)))).flat();
  if (reader.marker === undefined) return { row, marker: undefined, needs: versions, install: undefined };

  const marker = folder.nameOf(reader.marker);
  const gap = row.tools ? build.unchecked : cannotRead(row);
  if (gap !== undefined && !isSide) folder.noteUnchecked(marker, gap);
  const packages = way.packages ?? build.packages;
  const needs = [
    ...toolTexts.map((text) => needOfTools(text, marker)),
    ...versions,
    ...asks.flatMap(({ needs = [] }) => needs).flatMap((one) => rowNeeds(one, reader)),
    ...(packages ? await needsOfPackages(packages, reader) : []),
  ];
  const installRows = asks.flatMap(({ installs = [] }) => installs);
  return { row, marker, needs, install: pendingInstall(installRows, reader) };
}

function needOfTools(text: string, marker: string): Need {
  const [first = "", ...others] = text.split("|");
  return { anyOf: tools(first, ...others), source: fileEvidence(marker) };
}

function cannotRead({ title }: StackRow): string {
  return `devrepro cannot read ${title} builds.`;
}

function unsupportedBuild({ row, marker }: StackFacts): Finding | undefined {
  if (row.tools || marker === undefined) return undefined;
  return finding("project/unsupported-build", {
    component: marker,
    summary: `${marker} was not checked: ${cannotRead(row)}`,
    evidence: [fileEvidence(marker)],
  });
}
