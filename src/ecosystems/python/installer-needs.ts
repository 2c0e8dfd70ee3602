import features from "../../../rules/features/python.json" with { type: "json" };
import known from "../../../rules/python.json" with { type: "json" };
import { condaCommand } from "../../machine/managers/conda.ts";
import { blocks, LISTED, rangeNeed, toolNeed, versionNeed, warns } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import type { Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Facts } from "./facts.ts";

export function installerNeeds(facts: Facts): Need[] {
  const { installer, source, pyproject, folder, conda, lock, isInVenv, machine } = facts;
  const ranges = [
    { tool: "uv", field: pyproject?.get("tool", "uv", "required-version") },
    { tool: "uv", field: folder.toml("uv.toml")?.get("required-version") },
    { tool: "poetry", field: pyproject?.get("tool", "poetry", "requires-poetry") },
  ];
  const declared = ranges.flatMap(({ tool, field }) => (field ? requiredVersion(tool, field, facts) : []));
  // pip comes with Python, and conda may be a function of the shell.
  if (installer === "pip" || (installer === "conda" && (condaCommand(machine) ?? conda?.environment))) return declared;

  const ifAbsent = isInVenv ? "WARN" : "BLOCKED";
  const own = [
    toolNeed(installer, source),
    ...featureNeeds(features, installer, { manifest: [pyproject], lockfile: [lock] }),
  ];
  return [...own, ...declared].map((need): Need => ({ ifAbsent, ...need }));
}

function requiredVersion(tool: string, field: Field, { installer, uv }: Facts): Need[] {
  const stated = field.stated();
  if (!stated) return [];
  const grammar = tool === "uv" ? "pep440" : "poetry";
  const range = tool === "uv" && /^\d/.test(stated.spec) ? `==${stated.spec}` : stated.spec;
  if (tool !== installer) return [rangeNeed(tool, stated, grammar, { range, ...LISTED })];
  // An unknown key is an error in uv.toml, and only a warning in pyproject.toml.
  const isIgnored =
    field.keys.length > 1 && uv?.version && compareVersions(uv.version, known.uvWithRequiredVersion) < 0;
  const outcome = isIgnored
    ? warns("This uv is too old to know that setting: it warns, and goes on.")
    : blocks(`${tool} refuses to work on the project.`);
  return [versionNeed(tool, stated, grammar, { range, ifInvalid: "BLOCKED", ...outcome })];
}
