import { compilerNeed } from "../../needs/compilers.ts";
import type { Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import { installComponent, run } from "../../report/fix.ts";
import { fromTemplate } from "../../report/shell.ts";
import { type Language, parseAlternatives } from "../../report/subject.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { NeedRow } from "./builds.ts";
import { isPlainName, type StackReader } from "./reader.ts";

export function rowNeeds(row: NeedRow, reader: StackReader): Need[] {
  if (!reader.applies(row)) return [];
  const { reason, consequence } = row;
  const details = { ifAbsent: row.ifAbsent as State | undefined, reason, consequence };
  return declarationsOf(row, reader).flatMap(({ name, source }) => {
    // rules/system/ spells its own names in lower case.
    const text = row.need === "{name}" ? name.toLowerCase() : row.need?.replaceAll("{name}", name);
    const need = text === undefined ? partNeed(row, source, reader) : namedNeed(text, source, reader);
    return need ? { ...need, ...details } : [];
  });
}

/** One for each name where the need has a `{name}`, and else only the first. */
function declarationsOf({ declared, need }: NeedRow, reader: StackReader): { name: string; source: Evidence }[] {
  const { folder, marker = "." } = reader;
  if (!declared) return [{ name: "", source: fileEvidence(folder.nameOf(marker)) }];
  const written = declared.flatMap((place) => reader.read(place));
  const counted = need?.includes("{name}") ? written.filter(({ text }) => isPlainName(text)) : written.slice(0, 1);
  return folder.limited("files", counted, "libraries").map(({ text, source }) => ({ name: text, source: source() }));
}

function namedNeed(text: string, source: Evidence, { machine }: StackReader): Need {
  const language = /^compiler:(.+)/.exec(text)?.[1];
  return language ? compilerNeed(language as Language, source, machine) : { anyOf: parseAlternatives(text), source };
}

function partNeed({ part, command, component }: NeedRow, source: Evidence, reader: StackReader): Need | undefined {
  if (!part || reader.find(part.shownBy)) return undefined;
  const fix = component
    ? installComponent(component.tool, component.name)
    : run(command === undefined ? undefined : fromTemplate(command), "tools");
  return {
    anyOf: [{ kind: "path", name: part.name, path: reader.usualPath(part.shownBy) }],
    source,
    remedy: { hint: `Install ${part.name}.`, fix },
  };
}
