import { type Need, toolOf } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { tools } from "../../report/subject.ts";
import { defineExamination, type Observation, type Observed } from "../ecosystem.ts";
import type { StackRow } from "../rows.ts";
import { type Asks, BUILDS, type InstallRow } from "./builds.ts";
import { notInstalled } from "./installs.ts";
import { rowNeeds } from "./needs.ts";
import { needsOfPackages } from "./packages.ts";
import { StackReader } from "./reader.ts";
import { versionNeeds } from "./versions.ts";

interface StackFacts {
  readonly reader: StackReader;
  readonly needs: readonly Need[];
  readonly installs: readonly InstallRow[];
}

export function examineStack(name: string, row: StackRow): (observation: Observation) => Promise<Observed> {
  return defineExamination<StackFacts>({
    observe: (observation) => observe(row, new StackReader(row, BUILDS[name] ?? {}, observation), observation),
    needs: ({ needs }) => needs,
    checks: [({ reader }) => unsupportedBuild(row, reader), ({ installs, reader }) => notInstalled(installs, reader)],
  });
}

async function observe(row: StackRow, reader: StackReader, { folder, isSide }: Observation): Promise<StackFacts> {
  const { build } = reader;
  const way = build.ways?.find((one) => reader.applies(one)) ?? {};
  const asks: Asks[] = [way, build];
  const programs = (way.tools ?? row.tools ?? []).map((text) => text.split("|"));
  const mainTool = programs[0]?.[0] ?? "";
  const versionRows = asks.flatMap(({ versions = [] }) => versions);
  const versions = (await Promise.all(versionRows.map((one) => versionNeeds(one, mainTool, reader)))).flat();
  if (reader.marker === undefined) return { reader, needs: versions, installs: [] };

  const marker = folder.nameOf(reader.marker);
  const gap = row.tools ? build.unchecked : cannotRead(row);
  if (gap !== undefined && !isSide) folder.noteUnchecked(marker, gap);
  const packages = way.packages ?? build.packages;
  const needs = [
    ...programs.map(([first = "", ...others]) => ({
      anyOf: tools(first, ...others),
      source: fileEvidence(marker),
      remedy: versions.find((need) => need.remedy && toolOf(need) === first)?.remedy,
    })),
    ...versions,
    ...asks.flatMap(({ needs = [] }) => needs).flatMap((one) => rowNeeds(one, reader)),
    ...(packages ? await needsOfPackages(packages, reader) : []),
  ];
  return { reader, needs, installs: asks.flatMap(({ installs = [] }) => installs) };
}

function cannotRead({ title }: StackRow): string {
  return `devrepro cannot read ${title} builds.`;
}

function unsupportedBuild(row: StackRow, { marker, folder }: StackReader): Finding | undefined {
  if (row.tools || marker === undefined) return undefined;
  const component = folder.nameOf(marker);
  const summary = `${component} was not checked: ${cannotRead(row)}`;
  return finding("project/unsupported-build", { component, summary, evidence: [fileEvidence(component)] });
}
