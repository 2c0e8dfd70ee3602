import type { Machine } from "../../machine/machine.ts";
import { firstFolder, inHome } from "../../machine/view.ts";
import { rangeNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { isValidRange } from "../../versions/index.ts";
import { PIN_FILES } from "./files.ts";
import { ltsLineNamed, ltsLines } from "./releases.ts";

const ANY_VERSION = /^(?:node|stable|latest|current|canary|system|default)$/;

/** The ranges in .nvmrc and its like. Those of the folders above count too, but not for a workspace member. */
export function pinNeeds(folder: Folder, machine: Machine, isMember = false): Need[] {
  return Object.entries(PIN_FILES).flatMap(([name, tool]) => {
    const file = (isMember ? folder : folder.nearest(name))?.text(name);
    // nvm sets `key=value` lines aside.
    const line = file?.lines().find(({ text }) => !/^[\w-]+\s*=/.test(text));
    if (!file || !line) return [];
    const range = rangeOf(line.text.toLowerCase(), machine);
    const grammar = range !== null && isValidRange("prefix", range) ? "prefix" : "npm-engines";
    const stated = { spec: line.text, source: file.evidence(line.number, line.text) };
    return rangeNeed(tool, stated, grammar, { range, ifUnmet: "WARN" });
  });
}

/** `null` where any version will do. */
function rangeOf(word: string, machine: Machine, seen: readonly string[] = []): string | null {
  if (isValidRange("npm-engines", word)) return word;
  const named = word.startsWith("lts/") ? ltsLineNamed(word.slice("lts/".length)) : undefined;
  if (named !== undefined) return String(named);
  const target = seen.includes(word) ? undefined : nvmAlias(word, machine);
  if (target !== undefined) {
    // An LTS alias names the last release that nvm heard of, and any release of that line will do.
    return rangeOf(word.startsWith("lts/") ? target.replace(/^v(\d+)\..*/, "$1") : target, machine, [...seen, word]);
  }
  if (ANY_VERSION.test(word)) return null;
  return word.startsWith("lts") ? ltsRange(word, machine.now) : word;
}

/** `lts/*` moves with the calendar, and people follow at their own pace: every line that is still supported passes. */
function ltsRange(word: string, now: Date): string | null {
  const lines = ltsLines(now);
  const back = /^lts\/-(\d+)$/.exec(word)?.[1];
  if (back !== undefined) return lines[Number(back)]?.major.toString() ?? word;
  // Any other name may be a line that is newer than the table.
  if (!/^lts(?:[/-](?:\*|latest))?$/.test(word)) return null;
  const supported = lines.filter(({ isSupported }) => isSupported).map(({ major }) => major);
  return supported.length === 0 ? null : [...supported, `>${supported[0]}`].join(" || ");
}

function nvmAlias(name: string, machine: Machine): string | undefined {
  const { env, disk } = machine;
  if (!/^(?:lts\/)?[\w*][\w.-]*$/.test(name)) return undefined;
  const root = firstFolder(machine, env.get("NVM_DIR"), inHome(machine, ".nvm"), inHome(machine, ".config", "nvm"));
  const target = root && disk.text(disk.path.join(root, "alias", name));
  return target?.trim().toLowerCase() || undefined;
}
