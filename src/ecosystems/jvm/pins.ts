import { toolName } from "../../machine/catalogue.ts";
import type { Stated } from "../../needs/declared.ts";
import { listedNeed, readPin, versionNeed, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { TextFile } from "../../project/text-file.ts";
import type { Remedy } from "../../report/fix.ts";
import { run } from "../../report/fix.ts";
import { inFolder, sh } from "../../report/shell.ts";
import type { State } from "../../report/types.ts";
import { javaFeature } from "../../versions/java.ts";
import type { Observation } from "../ecosystem.ts";
import type { Build } from "./build.ts";

const NOT_READ = warns("The build does not read this file, and goes on with the version that is active.");
/** In their projects a Java pin serves some helper, and the main build does without. */
const OTHER_BUILDS = new Set(["node", "python", "go", "rust", "ruby", "php", "dotnet", "native", "terraform"]);

interface Pin extends Stated {
  readonly tool: string;
  /** How to switch to it, on a machine that has SDKMAN. */
  readonly remedy?: Remedy;
}

export interface Pins {
  readonly all: readonly Pin[];
  readonly ifAbsent: State;
}

export function observePins({ folder, project, machine }: Observation): Pins {
  const ofJenv = readPin(folder, ".java-version");
  const sdkFolder = folder.nearest(".sdkmanrc");
  const sdkman = machine.resolver.managers.named("sdkman");
  const pins = readSdkmanrc(sdkFolder?.text(".sdkmanrc"));
  // `sdk env` stops at the first pin that is not installed, whichever tool that is for.
  const hasAll = pins.every(({ tool, spec }) => sdkman?.installs(tool).some(({ name }) => name === spec));
  const remedy = sdkman && {
    hint: hasAll ? "Switch to the pinned versions." : "Install the pinned versions with SDKMAN.",
    fix: run(inFolder(sdkFolder?.name ?? ".", hasAll ? sh`sdk env` : sh`sdk env install`), "toolchains"),
  };
  return {
    all: [...pins.map((pin) => ({ ...pin, remedy })), ...(ofJenv ? [{ ...ofJenv, tool: "java" }] : [])],
    ifAbsent: project.subprojects.some(({ ecosystem }) => OTHER_BUILDS.has(ecosystem)) ? "WARN" : "BLOCKED",
  };
}

function readSdkmanrc(file: TextFile | undefined): Pin[] {
  if (!file) return [];
  return file.lines().flatMap(({ text, number }) => {
    const [, candidate, spec] = /^([a-z]\w*)\s*=\s*["']?([^\s#"']+)/.exec(text) ?? [];
    return candidate && spec ? { tool: toolName(candidate), spec, source: file.evidence(number, text) } : [];
  });
}

/** A manager that reads the pin holds it to the letter. Without one, the feature release is what matters. */
export function javaPinNeeds({ all, ifAbsent }: Pins): Need[] {
  return all.flatMap(({ tool, remedy, ...pin }) => {
    if (tool !== "java") return [];
    const release = releaseIn(pin.spec);
    const range = release === undefined ? null : remedy ? release : String(javaFeature(release));
    return { ...versionNeed(tool, pin, "java", { range, ...NOT_READ }), ifAbsent, ...(remedy && { remedy }) };
  });
}

/** Java's own version in `17.0.9-tem`, `temurin64-17.0.9` or `22.3.r17-grl`. */
function releaseIn(name: string): string | undefined {
  return (/\.r(\d+)-/.exec(name) ?? /(?:^|-)(\d+(?:\.\d+){0,2})/.exec(name))?.[1];
}

/** Of the other pins, only that of a build tool which is taken from PATH binds anything. */
export function toolPinNeeds({ all }: Pins, build: Build | undefined): Need[] {
  const fromPath = build && !build.runner.wrapper && build.runner.onPath?.version ? build.runner.name : undefined;
  return all.flatMap(({ tool, remedy, ...pin }) => {
    if (tool === "java") return [];
    return tool === fromPath ? { ...versionNeed(tool, pin, "prefix", NOT_READ), remedy } : listedNeed(tool, pin);
  });
}
