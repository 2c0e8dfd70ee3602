import type { Stated } from "../../../needs/declared.ts";
import { javaFeature } from "../../../versions/java.ts";
import { isAtLeast } from "../bounds.ts";
import type { JavaSetup, Toolchain } from "../build.ts";
import { chooseJdk, type Jdk, type JdkChoice, jdkAt } from "../jdk.ts";
import { registeredJdks } from "../maven/settings.ts";
import { type Properties, projectProperties } from "../properties.ts";
import type { Declarations } from "./declarations.ts";

const INSTALLATIONS = "org.gradle.java.installations";

export interface GradleSetup extends JavaSetup {
  readonly gradle: Stated | undefined;
  /** The user's gradle.properties over the project's. */
  readonly properties: Properties;
}

/** The daemon's JVM criteria come first, then org.gradle.java.home, then the JDK that started Gradle. */
export async function daemonJdk(setup: GradleSetup): Promise<{ choice: JdkChoice; toolchains: Toolchain[] }> {
  const { folder, machine, gradle, properties, shell } = setup;
  const criteria = projectProperties(folder, "gradle/gradle-daemon-jvm.properties");
  const setting = gradle && !isAtLeast(gradle.spec, "8.8") ? undefined : criteria.get("toolchainVersion");
  if (!setting) {
    const home = properties.get("org.gradle.java.home");
    return { choice: home?.value ? await chooseJdk(home, folder, machine, home.isFromProject) : shell, toolchains: [] };
  }
  const wanted = { spec: setting.value.trim(), source: setting.source, namesVendor: criteria.has("toolchainVendor") };
  const jdks = await detectJdks(setup, shell);
  const hasAddress = [...criteria.keys()].some((key) => key.startsWith("toolchainUrl."));
  const toolchain = toolchainAmong(wanted, jdks, hasAddress, properties);
  return { choice: { setting, jdk: matching(wanted, jdks) }, toolchains: [toolchain] };
}

export async function projectToolchains(
  declarations: Declarations,
  setup: GradleSetup,
  daemon: JdkChoice,
): Promise<Toolchain[]> {
  const wanted = declarations.toolchains();
  const jdks = wanted.length === 0 ? [] : await detectJdks(setup, daemon);
  // Before 8, Gradle had a download site built in.
  const isOld = setup.gradle !== undefined && !isAtLeast(setup.gradle.spec, "8");
  const knowsSource = isOld || declarations.mentions(/foojay|toolchainManagement/i);
  const namesVendor = declarations.mentions(/JvmVendorSpec/);
  return wanted.map((one) =>
    one.isConditional ? one : toolchainAmong({ ...one, namesVendor }, jdks, knowsSource, setup.properties),
  );
}

/** The JDKs among which Gradle looks for a toolchain. */
async function detectJdks(setup: GradleSetup, running: JdkChoice): Promise<Jdk[]> {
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

function toolchainAmong(
  wanted: Toolchain,
  jdks: readonly Jdk[],
  knowsSource: boolean,
  properties: Properties,
): Toolchain {
  if (matching(wanted, jdks) || jdks.some(({ feature }) => feature === undefined)) return wanted;
  const foundInstead = jdks.flatMap(({ tool }) => tool.version ?? []);
  return { ...wanted, foundInstead, isDownloaded: knowsSource && isOn(properties, "auto-download") };
}

function matching({ spec }: Stated, jdks: readonly Jdk[]): Jdk | undefined {
  return jdks.find(({ feature }) => feature === javaFeature(spec));
}

function isOn(properties: Properties, key: string): boolean {
  return properties.get(`${INSTALLATIONS}.${key}`)?.value.trim() !== "false";
}
