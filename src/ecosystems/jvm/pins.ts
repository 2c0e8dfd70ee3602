import { toolName } from "../../machine/catalogue.ts";
import type { Machine } from "../../machine/machine.ts";
import { listedNeed, readPin, type Stated, versionNeed, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Remedy, runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { javaFeature } from "../../versions/java.ts";
import type { Observation } from "../ecosystem.ts";
import type { Runner } from "./wrapper.ts";

const NOT_READ = warns("The build does not read this file, and goes on with the version that is active.");
/** In their projects a Java pin serves some helper, and the main build does without. */
const OTHER_BUILDS = new Set(["node", "python", "go", "rust", "ruby", "php", "dotnet", "native", "terraform"]);

interface Pin extends Stated {
  readonly tool: string;
  /** How to switch to it, on a machine that has SDKMAN. */
  readonly remedy?: Remedy;
}

/** What .sdkmanrc and .java-version ask for. Besides Java's, only the pin of a build tool from PATH binds anything. */
export function pinnedNeeds({ folder, project, machine }: Observation, runner: Runner | undefined): Need[] {
  const ofJenv = readPin(folder, ".java-version");
  const pins: Pin[] = [...readSdkmanrc(folder, machine), ...(ofJenv ? [{ ...ofJenv, tool: "java" }] : [])];
  const ifAbsent = project.subprojects.some(({ ecosystem }) => OTHER_BUILDS.has(ecosystem)) ? "WARN" : "BLOCKED";
  const fromPath = runner?.version && !runner.wrapper ? runner.name : undefined;
  return pins.map(({ tool, remedy, ...pin }) => {
    if (tool === fromPath) return { ...versionNeed(tool, pin, "prefix", NOT_READ), remedy };
    if (tool !== "java") return listedNeed(tool, pin);
    // A manager that reads the pin holds it to the letter. Without one, the feature release is what matters.
    const release = releaseIn(pin.spec);
    const range = release === undefined ? null : remedy ? release : String(javaFeature(release));
    return { ...versionNeed(tool, pin, "java", { range, ...NOT_READ }), ifAbsent, ...(remedy && { remedy }) };
  });
}

function readSdkmanrc(start: Folder, { resolver }: Machine): Pin[] {
  const folder = start.nearest(".sdkmanrc");
  const file = folder?.text(".sdkmanrc");
  if (!folder || !file) return [];
  const pins = file.lines().flatMap(({ text, number }) => {
    const [, candidate, spec] = /^([a-z]\w*)\s*=\s*["']?([^\s#"']+)/.exec(text) ?? [];
    return candidate && spec ? { tool: toolName(candidate), spec, source: file.evidence(number, text) } : [];
  });
  const sdkman = resolver.managers.named("sdkman");
  if (!sdkman) return pins;
  // `sdk env` stops at the first pin that is not installed, whichever tool that is for.
  const hasAll = pins.every(({ tool, spec }) => sdkman.installs(tool).some(({ name }) => name === spec));
  const remedy = hasAll
    ? { hint: "Switch to the pinned versions.", fix: runIn(folder, sh`sdk env`, "toolchains") }
    : { hint: "Install the pinned versions with SDKMAN.", fix: runIn(folder, sh`sdk env install`, "toolchains") };
  return pins.map((pin) => ({ ...pin, remedy }));
}

/** Java's own version in `17.0.9-tem`, `temurin64-17.0.9` or `22.3.r17-grl`. */
function releaseIn(name: string): string | undefined {
  return (/\.r(\d+)-/.exec(name) ?? /(?:^|-)(\d+(?:\.\d+){0,2})/.exec(name))?.[1];
}
