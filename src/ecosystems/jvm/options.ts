import { remembered } from "../../collections.ts";
import { splitWords } from "../../formats/shell-words.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import { isVariable, labelOf, type Setting } from "../../report/setting.ts";
import { lifeOf } from "./bounds.ts";
import { allAccept, type Jdk, type JdkChoice } from "./jdk.ts";

interface JvmOption {
  /** The variable, or the line of a file, that gives it. */
  readonly origin: Setting;
  /** Without an agent's own arguments, which may hold a key. */
  readonly word: string;
  readonly isLostAgent: boolean;
}

/** One JVM that a build starts. */
export interface JvmStart {
  readonly jdk: Jdk;
  readonly options: readonly JvmOption[];
}

const AGENT = /^-(?:javaagent|agentpath):([^=]+)/;
const BAD_SIZE = /^-X(?:mx|ms|mn|ss)(?!\d+[kmgt]?$|0x)/i;

export function variableOptions(names: readonly string[], { env }: Machine): Setting[] {
  return names.flatMap((name) => env.setting(name) ?? []);
}

/** The start of the chosen JDK with `own` options, and those that every JVM picks up. */
export function jvmStart({ jdk }: JdkChoice, own: readonly Setting[], folder: Folder, machine: Machine): JvmStart[] {
  if (!jdk) return [];
  const everywhere = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", ...(jdk.feature === 8 ? [] : ["JDK_JAVA_OPTIONS"])];
  const options = [...variableOptions(everywhere, machine), ...own].flatMap((origin) =>
    splitWords(origin.value).map((word) => {
      const [agent, file] = AGENT.exec(word) ?? [];
      const isLostAgent = file !== undefined && !/[$%]/.test(file) && !machine.disk.isFile(folder.pathOf(file));
      return { origin, word: agent ?? word, isLostAgent };
    }),
  );
  return [{ jdk, options }];
}

/** One finding for each variable or file, however many JVMs it reaches. */
export function rejectedOptions(starts: readonly JvmStart[], declared: readonly Need[]): Finding[] {
  const byOrigin = new Map<string, Finding>();
  for (const { jdk, options } of starts) {
    const isLenient = options.some(({ word }) => word === "-XX:+IgnoreUnrecognizedVMOptions");
    const blocking = declared.filter(({ constraint }) => constraint?.ifUnmet === "BLOCKED");
    const isRefused = jdk.tool.version !== null && !allAccept(blocking, jdk.tool.version);
    for (const option of options) {
      const reason = whyMalformed(option) ?? (isLenient ? undefined : whyUnknown(option, jdk, isRefused));
      if (reason) remembered(byOrigin, option.origin.name, () => rejection(option, jdk, reason));
    }
  }
  return [...byOrigin.values()];
}

function whyMalformed({ word, isLostAgent }: JvmOption): string | undefined {
  if (isLostAgent) return "names a file that is not there";
  return BAD_SIZE.test(word) && !/[$%]/.test(word) ? "is not a size such as 512m or 2g" : undefined;
}

/** Where the build refuses the JDK anyway, an option of a later Java is the same fault over again. */
function whyUnknown({ word }: JvmOption, { feature }: Jdk, isRefused: boolean): string | undefined {
  const { addedIn = 0, goneIn = Number.POSITIVE_INFINITY } = lifeOf(word);
  if (feature === undefined) return undefined;
  if (feature >= goneIn) return `Java refuses since ${goneIn}`;
  return feature < addedIn && !isRefused ? `needs Java ${addedIn} or later` : undefined;
}

function rejection({ origin, word }: JvmOption, { tool }: Jdk, reason: string): Finding {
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
