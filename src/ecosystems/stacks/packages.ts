import type { Need } from "../../needs/need.ts";
import { rowsOf } from "../../needs/package-table.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import { parseAlternatives } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import type { PackagesRow } from "./builds.ts";
import type { StackTable } from "./package-tables.ts";
import type { Written } from "./places.ts";
import { isPlainName, type StackReader } from "./reader.ts";

/** What pub locks for a package that comes with the SDK. */
const NO_VERSION = "0.0.0";

/** What the project's packages need of the machine. */
export async function needsOfPackages(row: PackagesRow, reader: StackReader): Promise<Need[]> {
  const written = reader.applies(row) ? reader.read(...row.declared).filter(({ text }) => isPlainName(text)) : [];
  const table = written.length > 0 ? (await import("./package-tables.ts")).PACKAGE_TABLES[row.table] : undefined;
  if (!table) return [];
  const isOptional = row.optionalIf?.some((condition) => reader.holds(condition));
  const ifFails = isOptional ? "INFO" : (row.ifFails as State | undefined);
  const used = usedPackages(written, table, (name) => reader.find(row.builtAt, name) !== undefined);
  const packages = used.map((one) => ({ ...one, ifFails }));
  const has = (name: string): boolean => written.some(({ text }) => text === name);
  const toCompile = row.toCompile?.map(parseAlternatives);
  const needs = packageNeeds(table, packages, { machine: reader.machine, has, toCompile });
  return row.toBuild ? needs.map((need) => ({ ...need, reason: `${need.reason} ${row.toBuild}` })) : needs;
}

function usedPackages(
  written: readonly Written[],
  table: StackTable,
  isBuilt: (name: string) => boolean,
): UsedPackage[] {
  const used = new Map<string, UsedPackage>();
  for (const { text: name, version, source } of written) {
    if (Object.hasOwn(table, name) && !used.has(name))
      used.set(name, {
        name,
        version: version === NO_VERSION ? undefined : version,
        source,
        isInstalled: isBuilt(name),
      });
  }
  // The loop also visits what it adds. A locked package needs no guess, as the lockfile lists what it brings.
  for (const { name, version, source, isInstalled, broughtBy = name } of used.values()) {
    if (isInstalled || version !== undefined) continue;
    for (const other of rowsOf(table, name).flatMap(({ brings = [] }) => brings)) {
      if (!used.has(other)) used.set(other, { name: other, source, broughtBy, isInstalled: isBuilt(other) });
    }
  }
  return [...used.values()];
}
