import { pinNeeds, readPin } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { lostPaths } from "../shared/lost-paths.ts";
import { askModules, type Extensions, extensionsMissing } from "./extensions.ts";
import { type Install, installedPackages, lockfileLags, readVendor, vendorDiffers } from "./installed.ts";
import { composerNeeds, findLostPaths, isAboutPhp, phpNeeds, programNeeds } from "./needs.ts";
import { askerOf, readProject } from "./project.ts";

interface Facts extends Extensions, Install {
  readonly needs: readonly Need[];
  readonly lost: readonly LostPath[];
  /** The line of a Laravel app's .env, or of its example, that leaves APP_KEY empty. */
  readonly emptyKey: Evidence | undefined;
}

export const examine = defineExamination<Facts>({
  observe,
  needs: ({ needs }) => needs,
  checks: [lostPaths, settingsDamaged, overrideRefused, extensionsMissing, lockfileLags, vendorDiffers, appKeyMissing],
  settings: ({ config }) => ({ composer: config.usersSettings }),
  packages: installedPackages,
});

async function observe(observation: Observation): Promise<Facts> {
  const { folder, machine } = observation;
  const project = readProject(observation);
  const [php, composer] = await Promise.all([
    machine.tool("php", folder.path),
    project.lock && machine.tool("composer", folder.path),
  ]);
  const needs = [
    ...phpNeeds(project, php),
    ...pinNeeds("php", readPin(folder, ".php-version"), /^(\d+(?:\.\d+){0,2})/),
    ...composerNeeds(project, php, composer),
    ...programNeeds(project, machine),
  ];
  const modules = await askModules(project, php, machine);
  return {
    ...project,
    ...readVendor(project),
    php,
    composer,
    needs,
    modules,
    lost: findLostPaths(project),
    emptyKey: findEmptyKey(observation),
  };
}

function findEmptyKey({ folder, machine }: Observation): Evidence | undefined {
  if (!folder.has("artisan") || machine.env.get("APP_KEY")) return undefined;
  const file = folder.text(folder.has(".env") ? ".env" : ".env.example", { isHint: true });
  const lines = file?.lines().filter(({ text }) => /^(?:export )?APP_KEY\b/.test(text)) ?? [];
  // A new key would make what the old one encrypted unreadable, so any sign of one counts.
  return lines.every(({ text }) => text === "APP_KEY=") && lines[0]
    ? file?.evidence(lines[0].number, "APP_KEY is empty")
    : undefined;
}

function appKeyMissing({ emptyKey, folder, required, hasAutoloader }: Facts): Finding | undefined {
  if (!emptyKey || !required.some(({ target }) => target === "laravel/framework")) return undefined;
  return finding("php/app-key-missing", {
    state: hasAutoloader && folder.has(".env") ? undefined : "INFO",
    component: "APP_KEY",
    summary: `APP_KEY is empty in ${emptyKey.path}.`,
    evidence: [emptyKey],
    fix: runIn(folder, sh`php artisan key:generate`, "after-install"),
  });
}

function settingsDamaged({ config }: Facts): Finding[] {
  return config.damaged.map((evidence) => {
    const component = evidence.path ?? "COMPOSER_AUTH";
    return finding("php/settings-damaged", {
      component,
      summary: `${component} is not valid JSON.`,
      evidence: [evidence],
    });
  });
}

function overrideRefused({ platform, config }: Facts): Finding | undefined {
  const assumed = config.ignores("php") ? undefined : config.overrides.get("php");
  const unmet =
    assumed && platform.find((link) => isAboutPhp(link) && satisfies("composer", link.spec, assumed.spec) === false);
  if (!assumed || !unmet) return undefined;
  return finding("php/platform-override-refused", {
    component: "php",
    summary: `config.platform.php in ${assumed.source.path} is ${assumed.spec}, but ${askerOf(unmet)} asks for ${unmet.spec}.`,
    required: unmet.spec,
    detected: assumed.spec,
    evidence: [assumed.source, unmet.source()],
  });
}
