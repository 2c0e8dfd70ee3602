import { findProgram } from "../../machine/programs.ts";
import type { MachineView } from "../../machine/view.ts";
import { type Finding, settingFinding } from "../../report/finding.ts";
import { run, unset } from "../../report/fix.ts";
import { isRuleId } from "../../report/rules.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import type { State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { satisfies } from "../../versions/index.ts";
import type { SettingRow } from "./rows.ts";

export function judgeSetting(
  row: SettingRow,
  setting: Setting,
  settings: Settings,
  folder: string,
  machine: MachineView,
): Finding | undefined {
  const { os, onlyWith = [], unless = [], allows, rule = "", consequence } = row;
  const companions = onlyWith.flatMap((name) => settings(name) ?? []);
  const isHeeded = companions.length === onlyWith.length && !unless.some(settings);
  if (!isHeeded || os?.includes(machine.system.os) === false) return undefined;
  if (allows !== undefined && new RegExp(allows).test(setting.value)) return undefined;
  if (row.versions !== undefined && !satisfies("policy", row.versions, setting.toolVersion ?? "")) return undefined;
  const fault =
    valueFault(row, setting, machine) ?? targetFault(row, setting, folder, machine) ?? loadFault(row, setting, machine);
  if (fault === undefined) return undefined;
  return settingFinding(isRuleId(rule) ? rule : "env/harmful-setting", setting, fault, {
    state: row.state as State | undefined,
    consequence,
    evidence: companions.map(({ source }) => source),
    fix: row.isToBeCreated
      ? run(sh`mkdir -p ${setting.value}`, "settings")
      : unset(setting, ...(row.unsetsAll ? companions : [])),
  });
}

function valueFault(
  { refuses, fault, isAbsolute }: SettingRow,
  { value }: Setting,
  { disk }: MachineView,
): string | undefined {
  if (refuses !== undefined && new RegExp(refuses).test(value)) return fault;
  return isAbsolute && !disk.path.isAbsolute(value) ? "is not an absolute path" : undefined;
}

function targetFault(
  { pointsTo, holds }: SettingRow,
  { value, base }: Setting,
  folder: string,
  machine: MachineView,
): string | undefined {
  const { disk } = machine;
  // A look at a network share would open a connection.
  if (pointsTo === undefined || /^[\\/]{2}/.test(value)) return undefined;
  if (pointsTo === "program") return findProgram(value, base ?? folder, machine) ? undefined : "is not installed";
  const path = disk.path.resolve(base ?? folder, value);
  const kind = disk.stat(path)?.kind;
  if (kind === undefined) return "does not exist";
  if (pointsTo !== "path" && kind !== pointsTo) return `is not a ${pointsTo}`;
  const isWhole = !holds || holds.some((name) => disk.stat(disk.path.join(path, name)));
  return isWhole ? undefined : `holds no ${listed(holds, 3, "or")}`;
}

function loadFault(
  { loads, endings = [""] }: SettingRow,
  { value }: Setting,
  { disk }: MachineView,
): string | undefined {
  const files =
    loads === undefined ? [] : [...value.matchAll(new RegExp(loads, "g"))].flatMap(([, file]) => file ?? []);
  const lost = files.find((file) => !endings.some((ending) => disk.isFile(file + ending)));
  return lost && `loads ${lost}, a file that does not exist`;
}
