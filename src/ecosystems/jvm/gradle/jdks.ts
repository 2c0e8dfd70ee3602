import type { Machine } from "../../../machine/machine.ts";
import type { Folder } from "../../../project/folder.ts";
import { javaFeature } from "../../../versions/java.ts";
import { isAtLeast, type StatedVersion } from "../bounds.ts";
import type { Toolchain } from "../build.ts";
import { chooseJdk, type Jdk, type JdkChoice, jdkAt } from "../jdk.ts";
import { registeredJdks } from "../maven/settings.ts";
import { type Properties, projectProperties } from "../properties.ts";

const INSTALLATIONS = "org.gradle.java.installations";

export interface GradleSetup {
  readonly folder: Folder;
  readonly machine: Machine;
  readonly gradle: StatedVersion | undefined;
  /** The user's gradle.properties over the project's. */
  readonly properties: Properties;
  readonly shell: JdkChoice;
  readonly installed: readonly Jdk[];
}

/** The daemon's JVM criteria come first, then org.gradle.java.home, then the JDK that started Gradle. */
export async function daemonJdk(setup: GradleSetup): Promise<{ choice: JdkChoice; toolchains: Toolchain[] }> {
  const { folder, machine, gradle, properties, shell } = setup;
  const criteria = projectProperties(folder, "gradle/gradle-daemon-jvm.properties");
  const wanted = gradle && !isAtLeast(gradle.version, "8.8") ? undefined : criteria.get("toolchainVersion");
  if (wanted) {
    const stated = { version: wanted.value.trim(), source: wanted.source };
    const jdks = await detectJdks(setup, shell);
    const hasAddress = [...criteria.keys()].some((key) => key.startsWith("toolchainUrl."));
    return {
      choice: { setting: wanted, jdk: matching(stated, jdks) },
      toolchains: [
        { ...toolchainAmong(stated, jdks, hasAddress, properties), namesVendor: criteria.has("toolchainVendor") },
      ],
    };
  }
  const home = properties.get("org.gradle.java.home");
  if (!home?.value) return { choice: shell, toolchains: [] };
  return { choice: await chooseJdk(home, folder, machine, home.isFromProject), toolchains: [] };
}

/** The JDKs among which Gradle looks for a toolchain. */
export async function detectJdks(setup: GradleSetup, running: JdkChoice): Promise<Jdk[]> {
  const { folder, machine, properties, shell, installed } = setup;
  const listIn = (key: string): { item: string; isFromProject: boolean }[] => {
    const { value = "", isFromProject = false } = properties.get(`${INSTALLATIONS}.${key}`) ?? {};
    return value.split(",").flatMap((item) => (item.trim() === "" ? [] : { item: item.trim(), isFromProject }));
  };
  const detects = isOn(properties, "auto-detect");
  const homes = [
    ...listIn("paths"),
    ...listIn("fromEnv").map((named) => ({ ...named, item: machine.env.get(named.item) ?? "" })),
    ...(detects ? registeredJdks(machine) : []).map(({ home }) => ({ item: home, isFromProject: false })),
  ];
  const named = await Promise.all(
    homes
      .filter(({ item }) => item !== "")
      .map(({ item, isFromProject }) => jdkAt(folder.pathOf(item), machine, isFromProject)),
  );
  const all = [running.jdk, shell.jdk, ...named, ...(detects ? installed : [])];
  return all.flatMap((jdk) => (jdk && jdk.hasCompiler !== false ? jdk : []));
}

export function toolchainAmong(
  wanted: StatedVersion,
  jdks: readonly Jdk[],
  knowsSource: boolean,
  properties: Properties,
): Toolchain {
  if (matching(wanted, jdks) || jdks.some(({ feature }) => feature === undefined)) return wanted;
  const foundInstead = jdks.flatMap(({ tool }) => tool.version ?? []);
  return { ...wanted, foundInstead, isDownloaded: knowsSource && isOn(properties, "auto-download") };
}

function matching({ version }: StatedVersion, jdks: readonly Jdk[]): Jdk | undefined {
  return jdks.find(({ feature }) => feature === javaFeature(version));
}

function isOn(properties: Properties, key: string): boolean {
  return properties.get(`${INSTALLATIONS}.${key}`)?.value.trim() !== "false";
}
