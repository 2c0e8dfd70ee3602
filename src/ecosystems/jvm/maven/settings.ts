import { FormatError, LimitError } from "../../../formats/parsed.ts";
import { parseXml } from "../../../formats/xml.ts";
import type { Machine } from "../../../machine/machine.ts";
import { inHome } from "../../../machine/view.ts";
import type { Folder } from "../../../project/folder.ts";
import { type Element, readUserXml } from "../../../project/xml-element.ts";
import { type Finding, fileEvidence, finding } from "../../../report/finding.ts";
import type { Setting } from "../../../report/setting.ts";
import type { MissingCredential } from "../../shared/credentials.ts";
import type { Build } from "../build.ts";
import { chooseJdk, type JdkChoice } from "../jdk.ts";
import { allBelow, type Module } from "./module.ts";

/** Maven's start script runs ~/.mavenrc, which may set JAVA_HOME over the shell's. */
export async function mavenrcJdk(folder: Folder, machine: Machine): Promise<JdkChoice | undefined> {
  const { disk, env, system } = machine;
  const file = system.os === "win32" || env.get("MAVEN_SKIP_RC") ? undefined : inHome(machine, ".mavenrc");
  if (file === undefined) return undefined;
  const lines = disk.text(file)?.split("\n") ?? [];
  const index = lines.findLastIndex((line) => /^[^#]*\bJAVA_HOME=/.test(line));
  if (index === -1) return undefined;

  const written = /^(?:export )?JAVA_HOME=(["']?)([^"']+)\1$/.exec(lines[index]?.trimEnd() ?? "")?.[2];
  const home = written?.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => disk.path.dirname(file));
  const setting = { name: "JAVA_HOME", value: home ?? "", source: fileEvidence(file, "sets JAVA_HOME", index + 1) };
  // Anything but a plain assignment would have to be run to be known.
  return home === undefined || /[$`;#]/.test(home) ? { setting } : chooseJdk(setting, folder, machine);
}

/** The JDKs in ~/.m2/toolchains.xml, which Gradle reads too. */
export function registeredJdks(machine: Machine): { version: string; home: string }[] {
  const toolchains = readUserXml(inHome(machine, ".m2", "toolchains.xml"), machine.disk)?.all("toolchain") ?? [];
  return toolchains
    .filter((toolchain) => toolchain.get("type")?.text === "jdk")
    .map((toolchain) => ({
      version: toolchain.get("provides", "version")?.text ?? "",
      home: toolchain.get("configuration", "jdkHome")?.text ?? "",
    }));
}

/** The texts of all elements of that name. */
export function settingIn(settings: Element | undefined, name: string): Setting | undefined {
  const elements = settings?.descendants(name) ?? [];
  const value = elements.map(({ text }) => text).join();
  return value && elements[0] ? { name, value, source: elements[0].evidence(name) } : undefined;
}

export function damagedSettings({ settingsFile: file, machine }: Build): Finding | undefined {
  const text = file && machine.disk.text(file);
  if (!file || text === undefined) return undefined;
  try {
    parseXml(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    if (error instanceof LimitError) return undefined;
    return finding("maven/settings-damaged", {
      component: "maven",
      summary: `${file} is not well-formed XML at line ${error.line}: ${error.message}.`,
      evidence: [fileEvidence(file, error.message, error.line)],
    });
  }
}

/** Of the repositories that the build downloads from. Maven sends `${env.NAME}` as it stands where that is not set. */
export function missingCredentials(
  settings: Element,
  modules: readonly Module[],
  { env }: Machine,
): MissingCredential[] {
  const lists = modules.flatMap((module) => [...module.all("repositories"), ...module.all("pluginRepositories")]);
  const ids = allBelow(lists, "id").map(({ text }) => text);
  const servers = settings.descendants("server").filter((server) => ids.includes(server.get("id")?.text ?? ""));
  return servers
    .flatMap((server) => server.children)
    .flatMap((element) => {
      const name = /^\$\{env\.(\w+)\}$/.exec(element.text)?.[1];
      return name && env.presence(name) === "unset" ? { names: [name], source: element.evidence(element.text) } : [];
    });
}
