import type { MachineView } from "../../machine/view.ts";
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

/** The first of `ranges` that leaves no room for `request`. */
export function rivalOf(request: Declaration, ranges: readonly Declaration[]): Declaration | undefined {
  const asNeed = ({ source, ...range }: Declaration): Constrained => ({
    anyOf: tools("python"),
    source,
    constraint: { ...range, ifUnmet: "BLOCKED" },
  });
  return request.range === null ? undefined : ranges.find((one) => excludeEachOther(asNeed(request), asNeed(one)));
}

/** Installers go by an interpreter's numbers alone, so that 3.13.0rc2 meets >=3.13. */
export function meets(version: string | null | undefined, wanted: readonly Declaration[]): boolean {
  const release = version?.replace(PRERELEASE, "");
  return (
    !!release && wanted.every(({ grammar, range }) => range === null || satisfies(grammar, range, release) !== false)
  );
}

export function requestToUv({ pins, hasBom }: PinFile, { env }: MachineView): Declaration[] {
  const override = env.setting("UV_PYTHON");
  if (override) return [parsePin(override.value, override.source)];
  // uv takes a byte order mark for part of the name, and ignores the file.
  return hasBom ? [] : pins.slice(0, 1);
}

export function pipfilePythons(pipfile: Field | undefined): Declaration[] {
  return ["python_full_version", "python_version"]
    .flatMap((key) => pipfile?.get("requires", key).stated() ?? [])
    .map(({ spec, source }) => parsePin(spec, source));
}

export function supportedPythons(pyproject: Field): Declaration[] {
  return [
    ...declarationAt(pyproject.get("project", "requires-python"), "pep440"),
    ...declarationAt(pyproject.get("tool", "poetry", "dependencies", "python"), "poetry"),
  ];
}

/** The Pythons that the lockfile was resolved for. */
export function lockedPythons(lock: Field | undefined): Declaration[] {
  return [
    ...declarationAt(lock?.get("requires-python"), "pep440"),
    ...declarationAt(lock?.get("metadata", "python-versions"), "poetry"),
  ];
}

export function declarationAt(field: Field | undefined, grammar: GrammarName): Declaration[] {
  const stated = field?.stated();
  return stated ? [{ ...stated, grammar, range: stated.spec }] : [];
}
