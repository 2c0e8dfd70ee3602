// What a log says that a methods section can use.

import languages from "../../../rules/tools/languages.json" with { type: "json" };
import { groupBy, unique } from "../../collections.ts";
import type { Passage } from "../action.ts";
import { SNAPSHOT_TITLE } from "./entry.ts";
import type { SessionId } from "./folder.ts";
import { HEADER_TITLE, type Log, type ReadEntry } from "./log-reader.ts";
import { doubtsIn } from "./review.ts";

const PINNED = /^(@?[\w.][^\s=]*?)(?:==|@)(\d[\w.+!-]*|v\d[\w.+-]*)$/;
const VERSIONED = /^(\S+) (\d\S*)/;

export interface Software {
  readonly name: string;
  /** Each that a snapshot of the session saw, in their order. */
  readonly versions: readonly { readonly version: string }[];
}

export interface Decision {
  readonly decision: Passage;
  readonly rationale: Passage | null;
  readonly alternatives: Passage | null;
}

export type SessionMethods = ReturnType<typeof methodsOf>;

export function methodsOf(id: SessionId, log: Log) {
  const entries = log.entries.filter(({ state }) => state !== "incomplete");
  const titled = (wanted: string): ReadEntry[] => entries.filter(({ title }) => title === wanted);
  const header = titled(HEADER_TITLE)[0]?.fields;
  const snapshots = titled(SNAPSHOT_TITLE);
  const all = (label: string): string[] => snapshots.flatMap(({ fields }) => fields.get(label) ?? []);
  // repro-mcp listed the Python and the packages that it ran on itself.
  const ours = snapshots.filter(({ fields }) => fields.has("File"));
  // Where the project names no tools or packages, those that were there are given.
  const toolsDeclared = all("Tools").length > 0;
  const packagesDeclared = ours.some(({ fields }) => fields.has("Packages"));
  const tools = [...all("Python").map((text) => `python ${text}`), ...all(toolsDeclared ? "Tools" : "Other tools")];
  const packages = [...all("Packages"), ...(packagesDeclared ? [] : all("Other packages"))];
  return {
    session_id: id,
    goal: header?.get("Goal") ?? null,
    outcome: log.outcome ?? null,
    git_hash: header?.get("Git hash") ?? null,
    had_uncommitted_changes: (header?.get("Uncommitted") ?? "nothing") !== "nothing",
    platform: all("Platform").at(-1) ?? null,
    tools_declared: toolsDeclared,
    tools: softwareIn(tools.join(", ").split(", "), VERSIONED).filter(
      ({ name }) => toolsDeclared || Object.hasOwn(languages, name),
    ),
    packages_declared: packagesDeclared,
    packages: softwareIn(packages.join("\n").split("\n"), PINNED),
    decisions: titled("Decision").flatMap(decisionIn),
    doubts: doubtsIn(id, log),
  };
}

function softwareIn(lines: readonly string[], shape: RegExp): Software[] {
  const matches = unique(lines).flatMap((line) => {
    const [, name, version] = shape.exec(line) ?? [];
    return name && version ? { name, version } : [];
  });
  return [...groupBy(matches, ({ name }) => name)].map(([name, all]) => ({
    name,
    versions: unique(all.map(({ version }) => version)).map((version) => ({ version })),
  }));
}

function decisionIn({ fields }: ReadEntry): Decision[] {
  const passage = (label: string): Passage | null => {
    const text = fields.get(label);
    return text ? { text } : null;
  };
  const decision = passage("Decision");
  if (!decision) return [];
  return [{ decision, rationale: passage("Rationale"), alternatives: passage("Alternatives considered") }];
}
