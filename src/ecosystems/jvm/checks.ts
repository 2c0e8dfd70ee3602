import { firstOfEach, unique } from "../../collections.ts";
import { type Finding, finding, listOfFindings, settingFinding, systemEvidence } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { labelOf } from "../../report/setting.ts";
import { toolNamed } from "../../report/subject.ts";
import { listed } from "../../report/words.ts";
import type { Check } from "../ecosystem.ts";
import { credentialsMissing } from "../shared/credentials.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { type Build, servesWholeBuild } from "./build.ts";
import { HOME_UNSEEN, switchTo } from "./jdk.ts";
import { damagedSettings } from "./maven/settings.ts";
import { rejectedOptions } from "./options.ts";
import { wrapperFindings } from "./wrapper.ts";

export const BUILD_CHECKS: readonly Check<Build>[] = [
  invalidHome,
  ...[missingCompiler, missingToolchains, rejectedOptions].map(withJavaHomeCaveat),
  ({ runner }) => wrapperFindings(runner),
  lostPaths,
  damagedSettings,
  ({ missingCredentials }) => credentialsMissing("jvm/credentials-missing", missingCredentials),
];

/** For a check that another JAVA_HOME could silence. */
function withJavaHomeCaveat(check: Check<Build>): Check<Build> {
  const caveat = `That is with the java on PATH: ${HOME_UNSEEN}.`;
  return (build) =>
    listOfFindings(check(build)).map((found) =>
      build.jdk.isHomeWithheld ? { ...found, summary: `${found.summary} ${caveat}` } : found,
    );
}

function invalidHome({ launcher, jdk }: Build): Finding[] {
  return unique([launcher, jdk]).flatMap(({ setting, fault }) => {
    if (!setting || !fault) return [];
    return settingFinding("java/home-invalid", setting, fault.clause, {
      component: "java",
      evidence: [systemEvidence(`it ${fault.clause}`, setting.value)],
      ...(fault.meant?.hasCompiler && switchTo(fault.meant, setting)),
    });
  });
}

function missingCompiler({ usesJavac, manifest, installed, jdk: { jdk, setting } }: Build): Finding | undefined {
  if (!usesJavac || jdk?.hasCompiler !== false) return undefined;
  const full = installed.find(({ hasCompiler, feature }) => hasCompiler && feature === jdk.feature);
  return finding("java/compiler-missing", {
    component: "javac",
    summary: `${setting ? labelOf(setting) : "java on PATH"} leads to a Java runtime with no javac (${jdk.home}), and ${manifest.path} has Java to compile.`,
    detected: jdk.tool.version,
    evidence: [systemEvidence("no javac in bin", jdk.home), setting?.source ?? jdk.tool.evidence],
    // Another release of the JDK would be installed beside this runtime, and not complete it.
    ...(full ? switchTo(full, setting) : { fix: install(toolNamed("java"), jdk.feature?.toString()) }),
  });
}

function missingToolchains(build: Build): Finding[] {
  const isGradle = build.runner.name === "gradle";
  // With no Java at all, the finding about java already asks for a toolchain that can run the build.
  const lacking = build.toolchains.filter(
    (one) => one.foundInstead && (build.launcher.jdk || !servesWholeBuild(one, build)),
  );
  return firstOfEach(lacking, ({ spec }) => spec).map((toolchain) => {
    const { spec: version, source, foundInstead = [], isDownloaded } = toolchain;
    const found = foundInstead.length === 0 ? "no JDK" : `only ${listed(unique(foundInstead))}`;
    const clause = `${isGradle ? "Gradle finds" : "~/.m2/toolchains.xml lists"} ${found}`;
    const about = { component: "java", required: version, evidence: [source, systemEvidence(clause)] };
    const request = `${source.path} asks for a JDK ${version} toolchain`;
    if (isDownloaded)
      return finding("tool/will-download", { ...about, summary: `${request}, which Gradle will download.` });
    const how = isGradle
      ? "or name its folder in org.gradle.java.installations.paths"
      : "and list it in ~/.m2/toolchains.xml";
    return finding("java/toolchain-missing", {
      ...about,
      summary: `${request}, and ${clause}.`,
      hint: `Install JDK ${version}${toolchain.namesVendor ? " of the vendor that the build names" : ""}, ${how}.`,
      fix: servesWholeBuild(toolchain, build) ? install(toolNamed("java"), version) : undefined,
    });
  });
}
