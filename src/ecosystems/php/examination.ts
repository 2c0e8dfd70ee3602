import { type Finding, finding } from "../../report/finding.ts";
import { runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { satisfies } from "../../versions/index.ts";
import { defineExamination } from "../ecosystem.ts";
import { askModules, type Extensions, extensionsMissing } from "./extensions.ts";
import { type Install, installedPackages, lockfileLags, readVendor, vendorDiffers } from "./installed.ts";
import { composerNeeds, isAboutPhp, pathsMissing, phpNeeds, programNeeds } from "./needs.ts";
import { askerOf, type Project, readProject } from "./project.ts";

export const examine = defineExamination<Install & Extensions>({
  async observe(observation) {
    const project = await readProject(observation);
    return { ...project, ...readVendor(project), modules: await askModules(project) };
  },
  needs: (project) => [phpNeeds, composerNeeds, programNeeds].flatMap((read) => read(project)),
  checks: [
    pathsMissing,
    settingsDamaged,
    overrideRefused,
    extensionsMissing,
    lockfileLags,
    vendorDiffers,
    appKeyMissing,
  ],
  settings: ({ config }) => ({ composer: config.usersSettings }),
  packages: installedPackages,
});

function appKeyMissing({ folder, direct, hasAutoloader, machine }: Install): Finding | undefined {
  if (!direct.has("laravel/framework") || !folder.has("artisan") || machine.env.get("APP_KEY")) return undefined;
  const file = folder.text(folder.has(".env") ? ".env" : ".env.example", { isHint: true });
  const lines = file?.lines().filter(({ text }) => /^(?:export )?APP_KEY\b/.test(text)) ?? [];
  // A new key would make what the old one encrypted unreadable, so any sign of one counts.
  if (!file || !lines[0] || lines.some(({ text }) => text !== "APP_KEY=")) return undefined;
  return finding("php/app-key-missing", {
    state: hasAutoloader && folder.has(".env") ? undefined : "INFO",
    component: "APP_KEY",
    summary: `APP_KEY is empty in ${file.name}.`,
    evidence: [file.evidence(lines[0].number, "APP_KEY is empty")],
    fix: runIn(folder, sh`php artisan key:generate`, "after-install"),
  });
}

function settingsDamaged({ config }: Project): Finding[] {
  return config.damaged.map((evidence) => {
    const component = evidence.path ?? "COMPOSER_AUTH";
    return finding("php/settings-damaged", {
      component,
      summary: `${component} is not valid JSON.`,
      evidence: [evidence],
    });
  });
}

function overrideRefused({ platform, config }: Project): Finding | undefined {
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
