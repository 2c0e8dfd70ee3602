// What people paste into a bug report: the output of the commands in rules/pasted-formats.json, among any other text.

import table from "../../rules/pasted-formats.json" with { type: "json" };
import { groupBy, unique } from "../collections.ts";
import { normalName } from "../formats/python-name.ts";
import { CATALOGUE, toolName } from "../machine/catalogue.ts";
import type { RecordedSetting } from "../report/snapshot.ts";
import type { InstalledPackage } from "../report/types.ts";
import { listed } from "../report/words.ts";
import { platformIn } from "./platform-words.ts";
import { recordedValue } from "./settings.ts";
import type { Side, SideTool } from "./side.ts";

/** Patterns by the name of a tool. */
type ByTool = Readonly<Record<string, string | undefined>>;

/** All patterns see lines. `^` and `$` allow for the indentation and the Markdown that a paste adds. */
interface PastedFormat {
  /** The text holds this format if `sign` fits and `unless` does not. The other patterns then see the whole text. */
  readonly sign?: string;
  readonly unless?: string;
  /** In place of `sign`, for lines that mean nothing by themselves: the other patterns see only what this fits. */
  readonly within?: string;
  /** Each captures a version. */
  readonly tools?: ByTool;
  readonly otherCopies?: ByTool;
  readonly absent?: ByTool;
  /** Each captures words for a system or an architecture. */
  readonly platform?: readonly string[];
  /** These capture a name, and then its version or value. */
  readonly packages?: { readonly ecosystem: string; readonly pattern: string };
  readonly settings?: { readonly tool: string; readonly pattern: string };
}

interface Block {
  readonly format: PastedFormat;
  readonly text: string;
}

const FORMATS: readonly PastedFormat[] = Object.values(table);
const LINE_START = "^[ \\t]{0,40}(?:[-*] )?(?:<pre>|<code>|[`*]{1,3}){0,2}";
const LINE_END = "(?=(?:</pre>|</code>|[`*]{1,3}){0,2}[ \\t]{0,200}$)";
/** A log can repeat a line without end. */
const MOST_MATCHES = 20_000;
/** A prompt with `node -v`, and the first line of the answer. */
const VERSION_COMMAND =
  /(?<![^\s`$>])([a-z][\w+.-]{0,30}) (?:-[vV]|--?version|version)`?:?[ \t]{0,80}\n\s{0,40}(?:```\w{0,20}\s{1,40})?(.{1,200})/g;
const VERSION_ANSWER = /^(?:([A-Za-z][\w+.-]*) (?:Make )?(?:\([^)]*\) )?(?:version:? )?)?v?(\d+\.\d+(?:\.\d+)*)/;

/** One machine from all the formats in `text`, and from what `envinfo` said in it. */
export function sideOfPaste(text: string, label: string, envinfo: Side | undefined): Side | undefined {
  const blocks = FORMATS.flatMap((format) => blocksOf(format, text));
  const answers = matches(VERSION_COMMAND, text).map(([command = "", answer = ""]) => ({ command, answer }));
  const active = [...blocks.flatMap((block) => toolsIn(block, "tools")), ...answers.flatMap(answeredTool)];
  const absent = [...blocks.flatMap((block) => toolsIn(block, "absent")), ...answers.flatMap(unfoundTool)];
  const packages = blocks.flatMap(packagesIn);
  const settings = blocks.flatMap(settingsIn);
  const platform = platformIn(blocks.flatMap(platformWordsIn));
  if (active.length + absent.length + packages.length + settings.length === 0 && !platform.os_name) return envinfo;

  const tools = firstVersions([...(envinfo?.tools.items ?? []), ...active], ({ name }) => name);
  const installed = firstVersions(
    [...(envinfo?.packages?.items ?? []), ...packages],
    (one) => one.ecosystem + one.name,
  );
  const repeated = [...tools.repeated, ...installed.repeated];
  return {
    label,
    source: "pasted",
    platform: {
      os_name: envinfo?.platform.os_name ?? platform.os_name,
      arch: envinfo?.platform.arch ?? platform.arch,
      libc: envinfo?.platform.libc ?? platform.libc,
    },
    tools: { items: [...tools.items, ...blocks.flatMap((block) => toolsIn(block, "otherCopies"))], isComplete: false },
    absentTools: [...(envinfo?.absentTools ?? []), ...absent.map(({ name }) => name)],
    packages: installed.items.length > 0 ? { items: installed.items, isComplete: false } : undefined,
    settings: settings.length > 0 ? { items: settings, isComplete: false } : undefined,
    passedOver:
      repeated.length > 0 ? `a second version of ${listed(repeated)} (only the first in ${label} counts)` : undefined,
  };
}

function blocksOf(format: PastedFormat, text: string): Block[] {
  const { sign, unless, within } = format;
  const fits = (pattern: string | undefined): boolean => pattern !== undefined && compiled(pattern).test(text);
  if (within !== undefined)
    return matches(compiled(`(${within})`), text).map(([part = ""]) => ({ format, text: part }));
  return fits(sign) && !fits(unless) ? [{ format, text }] : [];
}

function compiled(pattern: string): RegExp {
  return new RegExp(
    pattern.replace(/(?<!\[)\^|\$/g, (anchor) => (anchor === "^" ? LINE_START : LINE_END)),
    "gm",
  );
}

/** The captures of each match. */
function matches(pattern: RegExp, text: string): string[][] {
  const found: string[][] = [];
  for (const match of text.matchAll(pattern)) if (found.push(match.slice(1)) === MOST_MATCHES) break;
  return found;
}

function toolsIn({ format, text }: Block, kind: "tools" | "otherCopies" | "absent"): SideTool[] {
  return Object.entries(format[kind] ?? {}).flatMap(([name, pattern = ""]) =>
    matches(compiled(pattern), text).flatMap(([version = null]) => toolOf(name, version, kind === "tools")),
  );
}

/** Only tools that a scan looks for, or they would pass for missing on the other side. */
function toolOf(word: string, version: string | null, isActive = true): SideTool[] {
  const name = toolName(word);
  return CATALOGUE.has(name) ? [{ name, version, is_active: isActive, is_needed: false, status: "ok" }] : [];
}

function answeredTool({ command, answer }: { command: string; answer: string }): SideTool[] {
  const [, speaker, version] = VERSION_ANSWER.exec(answer) ?? [];
  // A sentence may follow a command too: "Since 2.0 it fails".
  const isOwn = speaker === undefined || speaker === "GNU" || toolName(speaker.toLowerCase()) === toolName(command);
  // The formats of the table read these better: Java 8 calls itself 1.8.0_392.
  const isInTable = /^(?:java|javac|rustc|cargo|go)$/.test(command) && speaker !== undefined;
  return version !== undefined && isOwn && !isInTable ? toolOf(command, version) : [];
}

function unfoundTool({ command, answer }: { command: string; answer: string }): SideTool[] {
  const isUnfound = answer.includes(command) && /command not found|: not found|is not recognized/.test(answer);
  // Without `python` there may still be a `python3`.
  return isUnfound && !/^(?:python|pip)$/.test(command) ? toolOf(command, null) : [];
}

function platformWordsIn({ format: { platform = [] }, text }: Block): string[] {
  return platform.flatMap((pattern) => matches(compiled(pattern), text).flat());
}

function packagesIn({ format: { packages }, text }: Block): InstalledPackage[] {
  if (!packages) return [];
  const { ecosystem, pattern } = packages;
  return matches(compiled(pattern), text).map(([name = "", version = ""]) => ({
    ecosystem,
    name: ecosystem === "python" ? normalName(name) : name,
    version,
    is_direct: false,
  }));
}

function settingsIn({ format: { settings }, text }: Block): RecordedSetting[] {
  if (!settings) return [];
  const { tool, pattern } = settings;
  return matches(compiled(pattern), text).flatMap(([name = "", written = ""]) => {
    const value = recordedValue(tool, name, written.trim());
    return value === undefined ? [] : { tool, name, value };
  });
}

/** An issue may describe two machines. `repeated` names what it gives two versions of. */
function firstVersions<Item extends { readonly name: string; readonly version: string | null }>(
  all: readonly Item[],
  keyOf: (item: Item) => string,
): { items: Item[]; repeated: string[] } {
  const groups = [...groupBy(all, keyOf).values()];
  const differing = groups.filter((group) => unique(group.map(({ version }) => version)).length > 1);
  return {
    items: groups.map(([first]) => first),
    repeated: unique(differing.flat().map(({ name }) => name)),
  };
}
