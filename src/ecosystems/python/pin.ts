import type { Stated } from "../../needs/declared.ts";
import type { Constrained } from "../../needs/need.ts";
import { excludeEachOther } from "../../needs/tools/candidates.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { type GrammarName, satisfies } from "../../versions/index.ts";
import { PIN_FILE, workspacePatterns } from "./files.ts";

export const PRERELEASE = /(?:a|b|rc)\d+\+?$/;
/** `3.12`, `3.13t`, `3.12-dev`, `cpython@3.12`, `cpython-3.12.4-linux-x86_64-gnu`, `3.11.4/envs/app`. */
const VERSION = /^(?:c?python[-@]?)?([23](?:\.\d+){0,2})(?:(?:a|b|rc)\d+)?t?(?:$|[-+/])/;

/** A call for certain versions of Python. */
export interface Declaration extends Stated {
  readonly grammar: GrammarName;
  /** `null` for what is no version: `system`, the name of a virtual environment, another implementation. */
  readonly range: string | null;
}

export interface PinFile {
  /** One a line. uv takes the first, and pyenv the first that it has. */
  readonly pins: readonly Declaration[];
  readonly hasBom: boolean;
}

export function readPinFile(folder: Folder, isUnderUv: boolean): PinFile {
  const holder = folder.nearest(PIN_FILE);
  // uv looks no higher than the project, or the workspace that it is a member of.
  const isRead = holder && (!isUnderUv || holder.path === folder.path || workspacePatterns(holder).length > 0);
  const file = isRead ? holder.text(PIN_FILE, { refusedBy: isUnderUv ? "uv" : undefined }) : undefined;
  if (!file) return { pins: [], hasBom: false };
  const lines = folder.limited("entries", file.lines(), `Versions in ${file.name}`);
  return {
    pins: lines.map(({ text, number }) => parsePin(text, file.evidence(number, text))),
    hasBom: file.encoding === "utf-8-bom",
  };
}

export function parsePin(spec: string, source: Evidence): Declaration {
  if (/^[<>=!~]/.test(spec)) return { spec, grammar: "pep440", range: spec, source };
  return { spec, grammar: "prefix", range: VERSION.exec(spec)?.[1] ?? null, source };
}

/** ".python-version asks for 3.12". Only UV_PYTHON asks from outside a file. */
export function askedBy({ source, spec }: Declaration): string {
  return `${source.path ?? "UV_PYTHON"} asks for ${spec}`;
}

/** The request, and a range that leaves no room for it. */
export function contradictionOf(
  [request]: readonly Declaration[],
  supported: readonly Declaration[],
): readonly [Declaration, Declaration] | undefined {
  if (!request || request.range === null) return undefined;
  const asNeed = ({ source, ...range }: Declaration): Constrained => ({
    anyOf: tools("python"),
    source,
    constraint: { ...range, ifUnmet: "BLOCKED" },
  });
  const rival = supported.find((one) => excludeEachOther(asNeed(request), asNeed(one)));
  return rival && [request, rival];
}

/** Installers go by an interpreter's numbers alone, so that 3.13.0rc2 meets >=3.13. */
export function meets(version: string | null | undefined, wanted: readonly Declaration[]): boolean {
  const release = version?.replace(PRERELEASE, "");
  return (
    !!release && wanted.every(({ grammar, range }) => range === null || satisfies(grammar, range, release) !== false)
  );
}

export function declarationAt(field: Field | undefined, grammar: GrammarName): Declaration[] {
  const stated = field?.stated();
  return stated ? [{ ...stated, grammar, range: stated.spec }] : [];
}
