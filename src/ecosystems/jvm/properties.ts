import { type Property, parseProperties } from "../../formats/properties.ts";
import type { Machine } from "../../machine/machine.ts";
import { gradleUserHome } from "../../machine/managers/system-jdks.ts";
import type { ReadOptions } from "../../project/file-reader.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";

/** The keys of .properties files. A program that the project names is never started, so its origin is kept. */
export type Properties = ReadonlyMap<string, Setting & { readonly isFromProject: boolean }>;

export function projectProperties(folder: Folder, name: string, options?: ReadOptions): Properties {
  return byName(folder.parse(name, parseProperties, options)?.[1] ?? [], folder.nameOf(name), true);
}

/** The user's gradle.properties over the project's. */
export function gradleProperties(folder: Folder, machine: Machine): Properties {
  const own = projectProperties(folder, "gradle.properties", { refusedBy: "Gradle", chokesOn: [] });
  const home = gradleUserHome(machine);
  if (home === undefined) return own;
  const file = folder.at(home).pathOf("gradle.properties");
  return new Map([...own, ...byName(machine.disk.parsed(file, parseProperties) ?? [], file, false)]);
}

function byName(properties: readonly Property[], file: string, isFromProject: boolean): Properties {
  return new Map(
    properties.map(({ key: name, value, line }) => [
      name,
      { name, value, source: fileEvidence(file, `${name}=${value}`, line), isFromProject },
    ]),
  );
}
