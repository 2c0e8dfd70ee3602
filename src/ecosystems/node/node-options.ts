import { splitWords } from "../../formats/shell-words.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import type { Setting } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { App } from "./app.ts";

/** Node's status for a bad option. */
const INVALID_ARGUMENT = 9;
const PRELOADS = /^(?:-r|--require|--import|--loader|--experimental-loader)$/;
const MAY_LOAD_OR_WRITE =
  /require|import|load|inspect|debug|prof|trace|report|snapshot|redirect|file|config|dir|path|policy|cache|coverage|log|perf|watch|run|test|fips|eval|print|allow|permission/;

export interface NodeOptions {
  /** `fault` is a clause: "node 16.14.2 rejects it". */
  readonly badOptions: { readonly setting: Setting; readonly fault: string; readonly evidence: Evidence } | undefined;
}

interface Option {
  readonly flag: string;
  readonly argument: string | undefined;
  readonly words: readonly string[];
}

/** Probes run without NODE_OPTIONS, so a fault in it has to be looked for apart. */
export async function observeNodeOptions({ folder, node, manager, machine }: App): Promise<NodeOptions["badOptions"]> {
  const setting = machine.env.setting("NODE_OPTIONS");
  if (!setting || manager.name === "bun" || manager.name === "deno" || node?.status !== "ok") return undefined;
  const options = parseOptions(setting.value);
  const lost = options.find(({ flag, argument }) => PRELOADS.test(flag) && isLost(argument ?? "", folder, machine));
  const file = lost?.argument;
  if (file)
    return { setting, fault: `it preloads ${file}, which is not there`, evidence: fileEvidence(file, "no such file") };
  const harmless = options.filter(isHarmless).flatMap(({ words }) => words);
  if (harmless.length === 0) return undefined;
  const answer = await machine.ask(node, { args: ["--version"], env: { NODE_OPTIONS: harmless.join(" ") } });
  if (answer.end !== "exited" || answer.code !== INVALID_ARGUMENT) return undefined;
  const [complaint = ""] = answer.stderr.split("\n");
  const culprit = harmless.find((word) => word.startsWith("--") && complaint.includes(word.replace(/=.*/, "")));
  const evidence = { source: "command", path: node.path, excerpt: complaint } as const;
  return { setting, fault: `node ${node.version} rejects ${culprit ?? "it"}`, evidence };
}

export function nodeOptionsWork({ badOptions }: NodeOptions): Finding | undefined {
  if (!badOptions) return undefined;
  const { setting, fault, evidence } = badOptions;
  return finding("node/options-rejected", {
    component: "NODE_OPTIONS",
    summary: `NODE_OPTIONS is set, and ${fault}.`,
    evidence: [setting.source, evidence],
    fix: unset(setting),
  });
}

function parseOptions(value: string): Option[] {
  const words = splitWords(value);
  return words.flatMap((word, index): Option[] => {
    if (!word.startsWith("-")) return [];
    const equals = word.indexOf("=");
    if (equals !== -1) return [{ flag: word.slice(0, equals), argument: word.slice(equals + 1), words: [word] }];
    const next = words[index + 1];
    const argument = next?.startsWith("-") ? undefined : next;
    return [{ flag: word, argument, words: argument === undefined ? [word] : [word, argument] }];
  });
}

function isHarmless({ flag, argument = "" }: Option): boolean {
  return /^--[a-z][\w-]*$/.test(flag) && !MAY_LOAD_OR_WRITE.test(flag) && /^[\w-]*$/.test(argument);
}

/** A bare name is looked up in node_modules, which an install may yet fill. */
function isLost(specifier: string, folder: Folder, { disk }: Machine): boolean {
  if (!disk.path.isAbsolute(specifier) && !specifier.startsWith(".")) return false;
  return ["", ".js", ".json", ".node"].every((ending) => !disk.stat(folder.pathOf(specifier + ending)));
}
