import type { Machine } from "../../machine/machine.ts";
import { type Tool, withoutVersion } from "../../machine/tool.ts";
import { onlyListed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { observeScript, type Script, scriptFindings } from "../../project/scripts.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { inFolder, type ShellCommand, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import type { StatedVersion } from "./bounds.ts";
import { listing } from "./bounds.ts";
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
  readonly pin: StatedVersion | undefined;
  readonly wrapper: Wrapper | undefined;
  readonly onPath: Tool | undefined;
}

interface Wrapper {
  readonly name: string;
  readonly path: string;
  readonly script: Script | undefined;
  readonly lostFiles: readonly { readonly name: string; readonly fault: string }[];
  readonly regenerate: ShellCommand | undefined;
}

export async function observeRunner(name: Runner["name"], folder: Folder, machine: Machine): Promise<Runner> {
  const pin = readWrapperPin(name, folder);
  const wrapper = observeWrapper(name, pin, folder, machine);
  const isSelfSufficient = wrapper !== undefined && wrapperFindings(wrapper, undefined).length === 0;
  return { name, pin, wrapper, onPath: isSelfSufficient ? undefined : await machine.tool(name, folder.path) };
}

export function runnerVersion({ wrapper, pin, onPath }: Runner): StatedVersion | undefined {
  if (wrapper) return pin;
  return onPath?.version ? { version: onPath.version, source: onPath.evidence } : undefined;
}

export function readWrapperPin(name: Runner["name"], folder: Folder): StatedVersion | undefined {
  const { properties, archive } = LAYOUTS[name];
  const url = projectProperties(folder, properties, { refusedBy: `the ${name} wrapper` }).get("distributionUrl");
  // Only the archive's name is quoted: the rest of the address may be private.
  const file = url?.value.trim().split("/").at(-1) ?? "";
  const version = archive.exec(file)?.[1];
  return url && version ? { version, source: { ...url.source, excerpt: file } } : undefined;
}

function observeWrapper(
  name: Runner["name"],
  pin: StatedVersion | undefined,
  folder: Folder,
  machine: Machine,
): Wrapper | undefined {
  const { scripts, properties } = LAYOUTS[name];
  const file = machine.system.os === "win32" ? scripts.windows : scripts.posix;
  if (!folder.has(file)) return undefined;
  const text = folder.text(file, { isHint: true })?.text ?? "";
  // Maven's script fetches its own jar, and projects that ban binaries teach Gradle's to do so.
  const needsJar = name === "gradle" && !/\b(?:curl|wget|powershell)\b|Downloader/i.test(text);
  const required = text.includes(`${name}-wrapper.`) ? [properties, ...(needsJar ? [GRADLE_JAR] : [])] : [];
  const generate = pin ? sh`gradle wrapper --gradle-version ${pin.version}` : sh`gradle wrapper`;
  return {
    name: folder.nameOf(file),
    path: folder.pathOf(file),
    script: observeScript(folder, file, machine),
    lostFiles: required.flatMap((part) => {
      const fault = faultOf(part, folder, machine);
      return fault === undefined ? [] : { name: folder.nameOf(part), fault };
    }),
    regenerate: inFolder(folder.name, name === "gradle" ? generate : sh`mvn wrapper:wrapper`),
  };
}

/** An empty file or an LFS pointer may lie in the jar's place. */
function faultOf(part: string, folder: Folder, { disk }: Machine): string | undefined {
  if (!folder.has(part)) return "is missing";
  const head = part === GRADLE_JAR ? disk.slice(folder.pathOf(part), ZIP_MARK.length) : undefined;
  return head && head.toString() !== ZIP_MARK ? "is not a jar" : undefined;
}

/** Points `needs` at the Maven or Gradle that would run. */
export function onRunner({ name, pin, wrapper, onPath }: Runner, needs: readonly Need[], java: JdkChoice): Need[] {
  const pinned = pin ? [listing(name, pin)] : [];
  if (wrapper) {
    if (!pin) return needs.map(onlyListed);
    const copy = { tool: wrappedTool(name, wrapper, pin), label: `through ${wrapper.name}` };
    const remedy = { hint: `Name a version that fits in ${pin.source.path}.` };
    return [...pinned, ...needs].map((need) => ({ ...need, copy, remedy }));
  }
  if (onPath?.status !== "broken" || java.jdk?.tool.status === "ok") return [...pinned, ...needs];
  // It fails for want of a Java, and that is reported already.
  const tool = { ...onPath, ...withoutVersion("not-started", "it has no Java to run on", onPath.evidence) };
  return [...pinned, ...needs].map((need) => ({
    ...onlyListed(need),
    ifAbsent: need.ifAbsent,
    copy: { tool, label: "on PATH" },
  }));
}

function wrappedTool(name: string, { path }: Wrapper, { version, source }: StatedVersion): Tool {
  const executable = { found: path, path, realPath: path, chain: [], isPickedByProject: true };
  return {
    ...executable,
    name,
    installSource: "wrapper",
    status: "ok",
    version,
    versionFrom: "disk",
    evidence: source,
  };
}

export function wrapperFindings({ name, script, lostFiles, regenerate }: Wrapper, onPath: Tool | undefined): Finding[] {
  const hasFallback = onPath?.status === "ok" || onPath?.status === "not-started";
  const state = hasFallback ? "WARN" : "BLOCKED";
  if (lostFiles.length === 0) return scriptFindings(script, state);
  const incomplete = finding("jvm/wrapper-incomplete", {
    state,
    component: name,
    summary: `${name} cannot start: ${listed(lostFiles.map((file) => `${file.name} ${file.fault}`))}.`,
    consequence: hasFallback ? `The ${onPath.name} on PATH can build in its place.` : undefined,
    evidence: lostFiles.map((file) => fileEvidence(file.name, `it ${file.fault}`)),
    fix: hasFallback ? run(regenerate, "checkout") : undefined,
  });
  return [...scriptFindings(script, state), incomplete];
}
