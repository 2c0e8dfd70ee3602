import { parseHcl } from "../../formats/hcl.ts";
import { textAt } from "../../formats/parsed.ts";
import { inHome } from "../../machine/view.ts";
import {
  blocks,
  LISTED,
  type Outcome,
  pinNeeds,
  rangeNeed,
  readPin,
  type Stated,
  toolNeed,
  versionNeed,
} from "../../needs/declared.ts";
import { capped, type Need } from "../../needs/need.ts";
import { type Finding, fileEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { ifLost, type LostPath, lostPaths } from "../shared/lost-paths.ts";
import { isLocal, type Module, readModules, sourceFiles } from "./modules.ts";
import { LOCKFILE, lockfileLags, providersDiffer, readLockfile, type TerraformFacts } from "./providers.ts";

const PINS = { terraform: ".terraform-version", tofu: ".opentofu-version" };
/** `latest:^1.5` and `min-required` leave the choice to the version manager. */
const PINNED_RELEASE = /^(v?\d[\w.-]*)$/;

export const examine = defineExamination<TerraformFacts>({
  observe,
  needs,
  settings: (facts) => ({
    terraformrc: () => facts.machine.env.setting("TF_PLUGIN_CACHE_DIR") ?? cacheInSettingsFile(facts),
  }),
  checks: [lostModules, lockfileLags, providersDiffer],
});

function observe(observation: Observation): TerraformFacts {
  const { folder, machine } = observation;
  const has = (tool: string): boolean => machine.resolver.tool(tool, folder.path) !== undefined;
  const isLockedByTofu = folder.text(LOCKFILE, { isHint: true })?.text.includes('"tofu init"') === true;
  const isForTofu =
    readPin(folder, PINS.tofu) !== undefined || folder.matching(["*.tofu"]).length > 0 || isLockedByTofu;
  // Either does the other's work, so the project's preference counts only where the machine has both or neither.
  const hasChoice = has("tofu") === has("terraform") || (isForTofu && sourceFiles(folder, false).length === 0);
  const isTofu = hasChoice ? isForTofu : has("tofu");
  const modules = readModules(folder, isTofu, machine.disk);
  return { ...observation, tool: isTofu ? "tofu" : "terraform", modules, locked: readLockfile(folder) };
}

function lostModules({ modules }: TerraformFacts): Finding[] {
  const lostIn = ({ folder, calls }: Module): LostPath[] =>
    calls
      .filter(isLocal)
      .flatMap(({ spec, source }) => ifLost("terraform/module-missing", folder, spec, source, { purpose: "a module" }));
  return lostPaths({ lost: modules.flatMap(lostIn) });
}

function cacheInSettingsFile({ folder, machine }: Observation): Setting | undefined {
  const { disk, env } = machine;
  const name = "plugin_cache_dir";
  const path = env.get("TF_CLI_CONFIG_FILE") ?? inHome(machine, ".terraformrc");
  // The file's own syntax has no templates, so ${HOME} is as plain as $HOME.
  const file = path
    ? disk.parsed(folder.pathOf(path), (text) => parseHcl(text.replace(/\$\{HOME\}/g, "$HOME")))
    : undefined;
  const written = textAt(file?.value, name);
  const value = written?.replace(/^\$HOME\b/, () => env.home ?? "$HOME");
  if (!path || !value || /[$\\]/.test(value)) return undefined;
  return { name, value, source: fileEvidence(path, `${name} = "${written}"`, file?.lineOf([name])) };
}

/** Below the root of a project that builds something else, Terraform only deploys it. */
function needs(facts: TerraformFacts): Need[] {
  const { folder, project } = facts;
  const onlyDeploys = folder.path !== project.root.path && project.subprojects.some(({ isAuxiliary }) => !isAuxiliary);
  return toolNeeds(facts).map((need) => (onlyDeploys ? capped(need, "WARN") : need));
}

function toolNeeds({ folder, tool, modules }: TerraformFacts): Need[] {
  const [firstFile] = sourceFiles(folder, tool === "tofu");
  return [
    ...(firstFile ? [toolNeed(tool, fileEvidence(folder.nameOf(firstFile)))] : []),
    ...modules.flatMap(({ versions }) => versions).flatMap((range) => rangeNeeds(tool, range)),
    ...Object.entries(PINS).flatMap(([name, file]) =>
      pinNeeds(name, readPin(folder, file), PINNED_RELEASE, name === tool ? "WARN" : "PASS"),
    ),
  ];
}

function rangeNeeds(tool: string, range: Stated): Need[] {
  const outcome: Outcome = { ...blocks(`${tool} init refuses to run.`), ifInvalid: "BLOCKED" };
  if (tool === "terraform") return [versionNeed(tool, range, "terraform", outcome)];
  // The requirement is listed under one name on every machine, so that snapshots compare.
  const implied = `${range.source.path} asks for ${range.spec}`;
  return [
    rangeNeed("terraform", range, "terraform", LISTED),
    versionNeed(tool, range, "terraform", { ...outcome, implied }),
  ];
}
