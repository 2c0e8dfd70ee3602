import type { MachineView } from "../../machine/view.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import { fileEvidence } from "../../report/finding.ts";
import { run, setVariable } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { tools } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { type BuildProgram, hasBuildProgram } from "./build-folders.ts";
import { presetGenerators } from "./cmake-presets.ts";
import type { Cache } from "./facts.ts";

/** make or ninja, where the one that CMake would generate for is missing and no variable chose it. */
export function generatorNeeds(
  source: Evidence,
  presets: readonly Field[],
  caches: readonly Cache[],
  machine: MachineView,
): Need[] {
  // On Windows, Visual Studio brings both of its own.
  if (machine.system.os === "win32" || machine.env.get("CMAKE_GENERATOR")) return [];
  const generators = presetGenerators(presets);
  const ninja = generators.find(({ text }) => programFor(text) === "ninja");
  const cache = caches.find(({ generator }) => programFor(generator) === "ninja");
  const [hasMake, hasNinja] = [hasBuildProgram("make", machine), hasBuildProgram("ninja", machine)];
  if (hasNinja && (ninja || cache || machine.env.presence("CMAKE_GENERATOR") === "unknown")) return [];
  if (!hasMake) {
    const remedy = {
      hint: "Install make, or have CMake generate for ninja.",
      fix: setVariable("CMAKE_GENERATOR", "Ninja"),
    };
    return [
      { ...toolNeed(ninja ? "ninja" : "make", ninja?.evidence() ?? source), remedy: hasNinja ? remedy : undefined },
    ];
  }
  const isOnlyNinja = ninja && !generators.some(({ text }) => programFor(text) === "make");
  if (cache?.isUsual && cache.options.get("CMAKE_MAKE_PROGRAM")?.endsWith("-NOTFOUND") && !hasNinja && !isOnlyNinja) {
    const remedy = {
      hint: "The cache remembers the generator of a run that failed. Remove it, or install ninja.",
      fix: run(sh`cmake -E remove ${cache.name}`, "checkout"),
    };
    return [{ anyOf: tools("ninja"), source: fileEvidence(cache.name, `CMAKE_GENERATOR=${cache.generator}`), remedy }];
  }
  return isOnlyNinja ? [toolNeed("ninja", ninja.evidence(), "WARN")] : [];
}

export function programFor(generator: string | undefined): BuildProgram | undefined {
  if (generator?.startsWith("Ninja")) return "ninja";
  return generator === "Unix Makefiles" ? "make" : undefined;
}
