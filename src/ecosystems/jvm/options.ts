import tables from "../../../rules/jvm-compatibility.json" with { type: "json" };
import { firstOfEach } from "../../collections.ts";
import { splitWords } from "../../formats/shell-words.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import { isVariable, labelOf, type Setting } from "../../report/setting.ts";
import type { Build } from "./build.ts";
import { allAccept, type Jdk } from "./jdk.ts";

const AGENT = /^-(?:javaagent|agentpath):([^=]+)/;
const BAD_SIZE = /^-X(?:mx|ms|mn|ss)(?!\d+[kmgt]?$|0x)/i;

/** One finding for each variable or file, however many JVMs it reaches. */
export function rejectedOptions(build: Build): Finding[] {
  const found = build.starts.flatMap(([{ jdk }, own]) => {
    if (!jdk) return [];
    const everywhere = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", ...(jdk.feature === 8 ? [] : ["JDK_JAVA_OPTIONS"])];
    const origins = [...everywhere.map((name) => build.machine.env.setting(name)), ...own].flatMap((one) => one ?? []);
    const options = origins.flatMap((origin) => splitWords(origin.value).map((word) => ({ origin, word })));
    const isLenient = options.some(({ word }) => word === "-XX:+IgnoreUnrecognizedVMOptions");
    return options.flatMap(({ origin, word }) => {
      const reason = whyMalformed(word, build) ?? (isLenient ? undefined : whyUnknown(word, jdk, build));
      // An agent's own arguments may hold a key.
      return reason ? rejection(origin, AGENT.exec(word)?.[0] ?? word, reason, jdk) : [];
    });
  });
  return firstOfEach(found, ({ component }) => component);
}

function whyMalformed(word: string, { folder, machine }: Build): string | undefined {
  const agent = AGENT.exec(word)?.[1];
  if (/[$%]/.test(agent ?? word)) return undefined;
  if (agent !== undefined && !machine.disk.isFile(folder.pathOf(agent))) return "names a file that is not there";
  return BAD_SIZE.test(word) ? "is not a size such as 512m or 2g" : undefined;
}

function whyUnknown(word: string, { feature, tool }: Jdk, { declared }: Build): string | undefined {
  const row = tables.options.find(({ pattern }) => new RegExp(pattern).test(word));
  if (!row || feature === undefined) return undefined;
  if (row.goneIn !== undefined) return feature >= row.goneIn ? `Java refuses since ${row.goneIn}` : undefined;
  // Where the build refuses the JDK anyway, an option of a later Java is the same fault over again.
  const blocking = declared.filter(({ constraint }) => constraint?.ifUnmet === "BLOCKED");
  return feature < row.addedIn && allAccept(blocking, tool.version ?? "")
    ? `needs Java ${row.addedIn} or later`
    : undefined;
}

function rejection(origin: Setting, word: string, reason: string, { tool }: Jdk): Finding {
  const label = origin.name === origin.source.path ? origin.name : labelOf(origin);
  const isAlone = isVariable(origin) && splitWords(origin.value).length === 1;
  return finding("java/option-rejected", {
    component: label,
    summary: `java ${tool.version ?? "here"} will not start: ${label} has ${word}, which ${reason}.`,
    detected: tool.version,
    evidence: [{ ...origin.source, excerpt: `${label} has ${word}` }, tool.evidence],
    fix: isAlone ? unset(origin) : undefined,
  });
}
