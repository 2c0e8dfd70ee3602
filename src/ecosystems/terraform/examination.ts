import { parseHcl } from "../../formats/hcl.ts";
import { textAt } from "../../formats/parsed.ts";
import { inHome } from "../../machine/view.ts";
import type { Outcome, Stated } from "../../needs/declared.ts";
import { blocks, LISTED, pinNeeds, rangeNeed, readPin, toolNeed, versionNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Setting } from "../../report/setting.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { ifLost, lostPaths } from "../shared/lost-paths.ts";
import { isLocal, readModules, sourceFiles } from "./modules.ts";
import { type Install, LOCKFILE, lockfileLags, observeProviders, providersDiffer } from "./providers.ts";

interface Facts extends Install {
  /** A file that calls for the tool, unless there is only a pin. */
  readonly firstFile: string | undefined;
  readonly pins: Readonly<Record<Install["tool"], Stated | undefined>>;
  readonly lost: readonly LostPath[];
  readonly pluginCache: Setting | undefined;
}

/** `latest:^1.5` and `min-required` leave the choice to the version manager. */
const PINNED_RELEASE = /^(v?\d[\w.-]*)$/;

export const examine = defineExamination<Facts>({
  observe,
  needs,
  settings: ({ pluginCache }) => ({ terraformrc: () => pluginCache }),
  checks: [lostPaths, lockfileLags, providersDiffer],
});

function observe(observation: Observation): Facts {
  const { folder, machine } = observation;
  const pins = { terraform: readPin(folder, ".terraform-version"), tofu: readPin(folder, ".opentofu-version") };
  const has = (tool: string): boolean => machine.resolver.tool(tool, folder.path) !== undefined;
  const isLockedByTofu = folder.text(LOCKFILE, { isHint: true })?.text.includes('"tofu init"') === true;
  const isForTofu = pins.tofu !== undefined || folder.matching(["*.tofu"]).length > 0 || isLockedByTofu;
  // Either does the other's work, so the project's preference counts only where the machine has both or neither.
  const hasChoice = has("tofu") === has("terraform") || (isForTofu && sourceFiles(folder, false).length === 0);
  const isTofu = hasChoice ? isForTofu : has("tofu");
  const modules = readModules(folder, isTofu, machine.disk);
  return {
    ...observeProviders(folder, machine),
    tool: isTofu ? "tofu" : "terraform",
    modules,
    firstFile: sourceFiles(folder, isTofu)[0],
    pins,
    lost: modules.flatMap(({ folder, calls }) =>
      calls
        .filter(isLocal)
        .flatMap(({ spec, source }) =>
          ifLost("terraform/module-missing", folder, spec, source, { purpose: "a module" }),
        ),
    ),
    pluginCache: machine.env.setting("TF_PLUGIN_CACHE_DIR") ?? cacheInSettingsFile(observation),
  };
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

function needs({ folder, tool, firstFile, modules, pins }: Facts): Need[] {
  return [
    ...(firstFile ? [toolNeed(tool, fileEvidence(folder.nameOf(firstFile)))] : []),
    ...modules.flatMap(({ versions }) => versions).flatMap((range) => rangeNeeds(tool, range)),
    ...Object.entries(pins).flatMap(([name, pin]) =>
      pinNeeds(name, pin, PINNED_RELEASE, name === tool ? "WARN" : "PASS"),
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
