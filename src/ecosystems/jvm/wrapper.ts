import type { Machine } from "../../machine/machine.ts";
import type { Tool } from "../../machine/tool.ts";
import { listedNeed, onlyListed, type Stated, withoutRanges } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { observeScript, type Script, scriptFindings } from "../../project/scripts.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import type { JdkChoice } from "./jdk.ts";
import { projectProperties } from "./properties.ts";

const LAYOUTS = {
  gradle: {
    scripts: { posix: "gradlew", windows: "gradlew.bat" },
    properties: "gradle/wrapper/gradle-wrapper.properties",
    archive: /^gradle-(\d[\w.+-]*)-(?:bin|all)\.zip$/,
  },
  maven: {
    scripts: { posix: "mvnw", windows: "mvnw.cmd" },
    properties: ".mvn/wrapper/maven-wrapper.properties",
    archive: /^apache-maven-(\d[\w.-]*)-bin\.(?:zip|tar\.gz)$/,
  },
};
const GRADLE_JAR = "gradle/wrapper/gradle-wrapper.jar";
const ZIP_MARK = "PK";

/** The Maven or Gradle that would run: the wrapper's where there is one, else the one on PATH. */
export interface Runner {
  readonly name: keyof typeof LAYOUTS;
  readonly folder: Folder;
  readonly pin: Stated | undefined;
  readonly wrapper?: Wrapper;
  readonly onPath?: Tool;
  readonly version: Stated | undefined;
}

interface Wrapper {
  readonly file: string;
  readonly script: Script | undefined;
  readonly lostFiles: readonly { readonly name: string; readonly fault: string }[];
}

export async function observeRunner(name: Runner["name"], folder: Folder, machine: Machine): Promise<Runner> {
  const pin = readWrapperPin(name, folder);
  const runner = { name, folder, pin, wrapper: observeWrapper(name, folder, machine), version: pin };
  if (runner.wrapper && wrapperFindings(runner).length === 0) return runner;
  const onPath = await machine.tool(name, folder.path);
  if (runner.wrapper) return { ...runner, onPath };
  return {
    ...runner,
    onPath,
    version: onPath?.version ? { spec: onPath.version, source: onPath.evidence } : undefined,
  };
}

export function readWrapperPin(name: Runner["name"], folder: Folder): Stated | undefined {
  const { properties, archive } = LAYOUTS[name];
  const url = projectProperties(folder, properties, { refusedBy: `the ${name} wrapper` }).get("distributionUrl");
  // Only the archive's name is quoted: the rest of the address may be private.
  const file = url?.value.trim().split("/").at(-1) ?? "";
  const spec = archive.exec(file)?.[1];
  return url && spec ? { spec, source: { ...url.source, excerpt: file } } : undefined;
}

function observeWrapper(name: Runner["name"], folder: Folder, machine: Machine): Wrapper | undefined {
  const { scripts, properties } = LAYOUTS[name];
  const file = machine.system.os === "win32" ? scripts.windows : scripts.posix;
  if (!folder.has(file)) return undefined;
  const text = folder.text(file, { isHint: true })?.text ?? "";
  // Maven's script fetches its own jar, and projects that ban binaries teach Gradle's to do so.
  const needsJar = name === "gradle" && !/\b(?:curl|wget|powershell)\b|Downloader/i.test(text);
  const required = text.includes(`${name}-wrapper.`) ? [properties, ...(needsJar ? [GRADLE_JAR] : [])] : [];
  const lostFiles = required.flatMap((part) => {
    const fault = faultOf(part, folder, machine);
    return fault === undefined ? [] : { name: folder.nameOf(part), fault };
  });
  return { file, script: observeScript(folder, file, machine), lostFiles };
}

/** An empty file or an LFS pointer may lie in the jar's place. */
function faultOf(part: string, folder: Folder, { disk }: Machine): string | undefined {
  if (!folder.has(part)) return "is missing";
  const head = part === GRADLE_JAR ? disk.slice(folder.pathOf(part), ZIP_MARK.length) : undefined;
  return head && head.toString() !== ZIP_MARK ? "is not a jar" : undefined;
}

/** Points `needs` at the Maven or Gradle that would run. */
export function onRunner(
  { name, folder, pin, wrapper, onPath }: Runner,
  needs: readonly Need[],
  java: JdkChoice,
): Need[] {
  const all = pin ? [listedNeed(name, pin), ...needs] : [...needs];
  if (!wrapper) {
    const lacksJava = onPath?.status === "broken" && java.jdk?.tool.status !== "ok";
    return lacksJava ? withoutRanges(all, onPath, "it has no Java to run on") : all;
  }
  if (!pin) return needs.map(onlyListed);
  const path = folder.pathOf(wrapper.file);
  const executable = { found: path, path, realPath: path, chain: [], isPickedByProject: true };
  const reading = { status: "ok", version: pin.spec, versionFrom: "disk", evidence: pin.source } as const;
  const tool = { name, installSource: "wrapper", ...executable, ...reading };
  const copy = { tool, label: `through ${folder.nameOf(wrapper.file)}` };
  const remedy = { hint: `Name a version that fits in ${pin.source.path}.` };
  return all.map((need) => ({ ...need, copy, remedy }));
}

export function wrapperFindings({ name, folder, pin, wrapper, onPath }: Runner): Finding[] {
  if (!wrapper) return [];
  const { file, script, lostFiles } = wrapper;
  const hasFallback = onPath?.status === "ok" || onPath?.status === "not-started";
  const state = hasFallback ? "WARN" : "BLOCKED";
  if (lostFiles.length === 0) return scriptFindings(script, state);
  const generate = pin ? sh`gradle wrapper --gradle-version ${pin.spec}` : sh`gradle wrapper`;
  const incomplete = finding("jvm/wrapper-incomplete", {
    state,
    component: folder.nameOf(file),
    summary: `${folder.nameOf(file)} cannot start: ${listed(lostFiles.map((one) => `${one.name} ${one.fault}`))}.`,
    consequence: hasFallback ? `The ${name} on PATH can build in its place.` : undefined,
    evidence: lostFiles.map((one) => fileEvidence(one.name, `it ${one.fault}`)),
    fix: hasFallback ? runIn(folder, name === "gradle" ? generate : sh`mvn wrapper:wrapper`, "checkout") : undefined,
  });
  return [...scriptFindings(script, state), incomplete];
}
