import features from "../../../rules/features/native.json" with { type: "json" };
import { rangeNeed, warns } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";

const UNMET = warns("cmake --preset refuses the file. A build without presets goes on.");

export function readPresets(folder: Folder): Field[] {
  return ["CMakePresets.json", "CMakeUserPresets.json"].flatMap((name) => folder.jsonc(name) ?? []);
}

export function presetNeeds(presets: Field): Need[] {
  const minimum = presets.get("cmakeMinimumRequired");
  const spec = ["major", "minor", "patch"].map((part) => minimum.get(part).text ?? "0").join(".");
  const stated = minimum.exists ? [rangeNeed("cmake", { spec, source: minimum.evidence() }, "minimum", UNMET)] : [];
  return [...stated, ...featureNeeds(features, "cmake", { presets: [presets] })];
}

/** The `generator` of each configure preset that has one. */
export function presetGenerators(presets: readonly Field[]): Field[] {
  return presets
    .flatMap((file) => file.get("configurePresets").items())
    .map((preset) => preset.get("generator"))
    .filter(({ exists }) => exists);
}
