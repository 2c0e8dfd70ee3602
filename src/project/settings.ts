// The places in which tools keep their settings. Each ecosystem stacks them in its own tool's order.

import { firstFound } from "../collections.ts";
import { isRecord } from "../formats/parsed.ts";
import type { HostView } from "../machine/host-view.ts";
import { fileEvidence } from "../report/finding.ts";
import type { Setting, Settings } from "../report/setting.ts";
import type { Field } from "./field.ts";

interface Entry {
  readonly key: string;
  readonly value: string;
  readonly line: number;
  /** As it is written, if that is not `key=value`. */
  readonly text?: string;
}

/** The first layer that has a setting wins. */
export function layered(...layers: readonly Settings[]): Settings {
  return (name) => firstFound(layers, (layer) => layer(name));
}

export function inEnvironment({ env }: HostView, variableOf = (name: string): string => name): Settings {
  return (name) => env.setting(variableOf(name));
}

/** In a file of lines, where the last one with a key wins. `details` are the same for all, or depend on the key. */
export function inEntries(
  path: string,
  entries: readonly Entry[],
  details?: (name: string) => Partial<Setting>,
): Settings {
  return (name) => {
    const entry = entries.findLast(({ key }) => key === name);
    const source = entry && fileEvidence(path, entry.text ?? `${name}=${entry.value}`, entry.line);
    return entry && source && { name, value: entry.value, source, ...details?.(name) };
  };
}

/** The lines of `text` that `pattern` takes, with the key and the value as its two groups. */
export function entriesIn(text: string | undefined, pattern: RegExp): Entry[] {
  return (text?.split("\n") ?? []).flatMap((content, index) => {
    const [, key, value] = pattern.exec(content) ?? [];
    return key === undefined || value === undefined ? [] : { key, value, line: index + 1, text: content.trim() };
  });
}

/** In a TOML, YAML or JSON table, by keys that are joined by dots. The items of a list are joined by spaces. */
export function inTable(table: Field | undefined, base?: string): Settings {
  return (name) => {
    const field = table?.get(...name.split("."));
    if (!field?.exists || isRecord(field.value)) return undefined;
    return { name, value: field.flag?.toString() ?? field.texts().join(" "), source: field.evidence(), base };
  };
}
