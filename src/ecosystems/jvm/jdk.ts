import type { Machine } from "../../machine/machine.ts";
import { useJdkCommand } from "../../machine/managers/system-jdks.ts";
import type { Tool } from "../../machine/tool.ts";
import { onlyListed } from "../../needs/declared.ts";
import { accepts, isConstrained, type Need, toolOf } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { presenceEvidence } from "../../report/finding.ts";
import { type Remedy, run } from "../../report/fix.ts";
import { isVariable, labelOf, type Setting } from "../../report/setting.ts";
import type { ShellCommand } from "../../report/shell.ts";
import { isProblem } from "../../report/states.ts";
import { javaFeature } from "../../versions/java.ts";

export const HOME_UNSEEN = "this server cannot see whether your shell sets JAVA_HOME";

export interface Jdk {
  readonly tool: Tool;
  readonly home: string;
  readonly feature: number | undefined;
  /** `undefined` where `java` is a launcher, such as the one of macOS, and not part of the install. */
  readonly hasCompiler: boolean | undefined;
  /** Makes it the shell's JDK, in JAVA_HOME too. */
  readonly useCommand: ShellCommand | undefined;
}

/** With a setting and neither a JDK nor a fault, the setting cannot be followed from files. */
export interface JdkChoice {
  /** Absent where PATH decides. */
  readonly setting?: Setting;
  readonly jdk?: Jdk;
  readonly fault?: HomeFault;
  /** PATH decided only because an MCP client passed no JAVA_HOME on. */
  readonly isHomeWithheld?: boolean;
}

interface HomeFault {
  /** Ends "JAVA_HOME is /opt/jdk, which ...". */
  readonly clause: string;
  /** The JDK that was most likely meant. */
  readonly meant: Jdk | undefined;
}

/** Maven and Gradle both take JAVA_HOME, and turn to PATH only without it. */
export async function shellJdk(folder: Folder, machine: Machine): Promise<JdkChoice> {
  const home = machine.env.setting("JAVA_HOME");
  if (!home) {
    return { jdk: await jdkOnPath(folder, machine), isHomeWithheld: machine.env.presence("JAVA_HOME") === "unknown" };
  }
  // gradlew.bat takes quotes out of the value, and mvn.cmd does not.
  const value = machine.system.os === "win32" && !folder.has("pom.xml") ? home.value.replaceAll('"', "") : home.value;
  return chooseJdk({ ...home, value }, folder, machine);
}

export async function chooseJdk(
  setting: Setting,
  folder: Folder,
  machine: Machine,
  isPickedByProject = false,
): Promise<JdkChoice> {
  const { disk } = machine;
  const home = folder.pathOf(setting.value);
  const jdk = await jdkAt(home, machine, isPickedByProject);
  if (jdk) return { setting, jdk };

  const slips = [home.replace(/[\\/]bin(?:[\\/]java(?:\.exe)?)?$/, ""), disk.path.join(home, "Contents", "Home")];
  const near = (await Promise.all(slips.map((slip) => jdkAt(slip, machine, isPickedByProject)))).find(Boolean);
  const clause = disk.stat(home) ? "holds no bin/java" : "does not exist";
  return { setting, fault: { clause, meant: near ?? (await jdkOnPath(folder, machine)) } };
}

export async function jdkAt(home: string, machine: Machine, isPickedByProject = false): Promise<Jdk | undefined> {
  const tool = await machine.toolAt("java", machine.disk.path.join(home, "bin", "java"), isPickedByProject);
  return tool && describe(tool, machine);
}

export async function installedJdks(folder: Folder, machine: Machine): Promise<Jdk[]> {
  const copies = await machine.copies("java", folder.path);
  return copies.filter(({ status }) => status === "ok").map((tool) => describe(tool, machine));
}

async function jdkOnPath(folder: Folder, machine: Machine): Promise<Jdk | undefined> {
  const tool = await machine.tool("java", folder.path);
  return tool && describe(tool, machine);
}

function describe(tool: Tool, machine: Machine): Jdk {
  const { disk, path } = machine;
  const own = disk.path.resolve(tool.realPath, "..", "..");
  const hasRelease = (folder: string): boolean => disk.isFile(disk.path.join(folder, "release"));
  const hasJavac = (folder: string): boolean => path.findIn(disk.path.join(folder, "bin"), "javac") !== undefined;
  // Up to Java 8, a JDK holds its runtime in jre/.
  const outer = disk.path.basename(own) === "jre" ? disk.path.dirname(own) : undefined;
  const home = outer !== undefined && (hasJavac(outer) || hasRelease(outer)) ? outer : own;
  return {
    tool,
    home,
    feature: tool.version === null ? undefined : javaFeature(tool.version),
    hasCompiler: hasJavac(home) || (hasRelease(home) ? false : undefined),
    useCommand: tool.install?.manager === "sdkman" ? machine.useCommand(tool) : useJdkCommand(home),
  };
}

/** Points `needs` at the chosen JDK. Under a setting, a change of PATH would mend nothing, so the advice is another. */
export function onJdk(choice: JdkChoice, needs: readonly Need[], installed: readonly Jdk[]): Need[] {
  const { setting, jdk, fault, isHomeWithheld } = choice;
  // With no JDK to point a broken setting at, one has to be installed as well.
  if (!setting || (fault && !fault.meant)) {
    return needs.map((need) => (isHomeWithheld ? { ...homeUnseen(jdk), ...need } : need));
  }
  if (!jdk) return needs.map(onlyListed);
  const suitable = installed.findLast(
    ({ tool: { version }, hasCompiler }) => hasCompiler !== false && version !== null && allAccept(needs, version),
  );
  const copy = { tool: jdk.tool, label: `the JDK chosen by ${labelOf(setting)}`, evidence: setting.source };
  if (suitable) return needs.map((need) => ({ remedy: switchTo(suitable, setting), ...need, copy }));
  const remedy = { hint: `Install a JDK that fits, and point ${labelOf(setting)} at it.` };
  return needs.map((need) => ({ ...(!isVariable(setting) && { remedy }), ...need, copy }));
}

/** Whether a Java of that version would raise no problem with any of `needs`. */
export function allAccept(needs: readonly Need[], version: string): boolean {
  return needs
    .filter(isConstrained)
    .every(
      (need) => toolOf(need) !== "java" || !isProblem(need.constraint.ifUnmet) || accepts(need.constraint, version),
    );
}

export function switchTo(jdk: Jdk, setting: Setting | undefined): Remedy {
  return {
    hint: `Point ${setting ? labelOf(setting) : "JAVA_HOME"} at ${jdk.home}.`,
    fix: setting && !isVariable(setting) ? undefined : run(jdk.useCommand, "toolchains"),
  };
}

function homeUnseen(jdk: Jdk | undefined): Pick<Need, "copy" | "remedy"> {
  if (!jdk) return { remedy: { hint: `Install a JDK, unless you have one: ${HOME_UNSEEN}.` } };
  const evidence = presenceEvidence("JAVA_HOME", "unknown");
  return { copy: { tool: jdk.tool, label: `the one on PATH; ${HOME_UNSEEN}`, evidence } };
}
