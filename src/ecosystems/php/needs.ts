import known from "../../../rules/php.json" with { type: "json" };
import { firstOfEach } from "../../collections.ts";
import { blocks, type Outcome, pinNeeds, readPin, toolNeed, versionNeed, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { packageNeeds, type UsedPackage } from "../../needs/packages.ts";
import type { Finding } from "../../report/finding.ts";
import { compareVersions } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import { ifLost, lostPaths } from "../shared/lost-paths.ts";
import { askerOf, type Link, PACKAGES, type Project } from "./project.ts";

const REFUSED = blocks("Composer refuses to install.");
/** For each API, the version that each range of Composer's releases offers. */
const API_VERSIONS = new Map<string, Readonly<Record<string, string>>>(Object.entries(known.composerApis));

export function isAboutPhp({ target }: Link): boolean {
  return target === "php" || target === "php-64bit";
}

export function phpNeeds(project: Project): Need[] {
  const { folder, manifest, platform } = project;
  const pins = pinNeeds("php", readPin(folder, ".php-version"), /^(\d+(?:\.\d+){0,2})/);
  if (!manifest) return pins;
  const bounds = distinct(platform.filter(isAboutPhp)).flatMap((link) => {
    const { spec, owner } = link;
    const bound = boundOnPhp(link, project);
    // A dependency's bound that Composer would not enforce is not the project's word, so nothing is said of it.
    if (owner && (bound.ifUnmet !== "BLOCKED" || satisfies("composer", spec, "0") === undefined)) return [];
    return linkNeed("php", link, { ...bound, implied: owner && `${owner} needs ${spec}` });
  });
  // Extensions and APIs are no tools to look for, but they are listed as requirements.
  const listed = platform
    .filter((link) => !link.owner && !isAboutPhp(link) && link.target !== "composer")
    .map((link): Need => ({ ...linkNeed(link.target, link, { ifUnmet: "PASS" }), ifAbsent: "PASS" }));
  return [toolNeed("php", manifest.file.evidence()), ...bounds, ...listed, ...pins];
}

export function composerNeeds(project: Project): Need[] {
  const { folder, manifest, lock, platform, config, php, composer } = project;
  if (!manifest || folder.has("composer.phar")) return [];
  const bounds = distinct(platform).flatMap((link) => {
    const { target, spec, owner } = link;
    const offers = Object.entries(API_VERSIONS.get(target) ?? {}).filter(([, api]) => satisfies("composer", spec, api));
    const range = target === "composer" ? spec : offers.map(([releases]) => releases).join(" || ");
    if (range === "" || config.ignores(target)) return [];
    const implied = owner || target !== "composer" ? `${askerOf(link)} needs ${target} ${spec}` : undefined;
    return linkNeed("composer", link, { ...REFUSED, range, implied });
  });
  const api = lock?.get("plugin-api-version");
  if (api?.text?.startsWith("2.") && composer?.version?.startsWith("1.")) {
    const implied = `${api.file.name} was written by Composer 2`;
    const outcome = warns("Composer 1 may install from it, but Packagist no longer serves it updates.");
    bounds.push(versionNeed("composer", { spec: ">=2", source: api.evidence() }, "composer", { ...outcome, implied }));
  }
  // Composer is a PHP program, so a PHP that is broken is the one cause.
  const ifAbsent = php && php.status !== "ok" ? "PASS" : "BLOCKED";
  return [toolNeed("composer", manifest.file.evidence()), ...bounds].map((need) => ({ ...need, ifAbsent }));
}

/** With a lockfile, Composer opens only the paths that the locked packages come from. */
export function pathsMissing({ folder, manifest, lock, locked }: Project): Finding[] {
  const declared = manifest?.get("repositories").children() ?? [];
  const lost = (lock ? locked.map(({ entry }) => entry.get("dist")) : declared).flatMap((origin) => {
    const spec = origin.get("type").text === "path" ? origin.get("url").text : undefined;
    if (spec === undefined || /^~|[*?{$%]/.test(spec)) return [];
    const source = origin.file.evidence(undefined, `path ${spec}`);
    return ifLost("php/path-missing", folder, spec, source, { purpose: "a package" });
  });
  return lostPaths({ lost });
}

/** The programs that packages start, and the libraries that they load. */
export function programNeeds({ lock, locked, required, direct, machine }: Project): Need[] {
  const used: UsedPackage[] = lock
    ? locked.map(({ name, version, entry }) => ({
        name,
        version: /^v?(\d[\d.]*)$/.exec(version)?.[1],
        // What another package brings along is seldom used to start a program.
        ifFails: direct.has(name) ? "WARN" : "INFO",
        source: () => entry.file.evidence(undefined, `${name} ${version}`),
      }))
    : required.map(({ target, source }) => ({ name: target, source }));
  return packageNeeds(PACKAGES, used, { machine, has: (name) => used.some((one) => one.name === name) });
}

function linkNeed(tool: string, { spec, source }: Pick<Link, "spec" | "source">, bound: Outcome): Need {
  return versionNeed(tool, { spec, source: source() }, "composer", bound);
}

/** Hundreds of locked packages repeat a few ranges. The first of each stays. */
function distinct(links: readonly Link[]): Link[] {
  return firstOfEach(links, ({ target, spec, isDev, owner }) => [target, spec, isDev, !owner].join(" "));
}

function boundOnPhp({ spec, isDev }: Link, { config, manifest, php }: Project): Outcome {
  const version = php?.version;
  // If the range admits some earlier release, it is no floor that keeps this one out.
  const named = ["0", ...(spec.match(/\d+(?:\.\d+){0,2}/g) ?? [])];
  const isTooNew =
    version && named.some((one) => compareVersions(one, version) < 0 && satisfies("composer", spec, one));
  if (config.ignores("php") || (isTooNew && config.ignores("php+"))) {
    return warns("Composer is told to ignore that, and installs anyway.");
  }
  if (!config.overrides.has("php")) return REFUSED;
  if (isDev || isTooNew || manifest?.get("config", "platform-check").flag === false) {
    return warns("Composer goes by config.platform, and installs anyway.");
  }
  return blocks("config.platform lets Composer install, and then vendor/autoload.php refuses this PHP.");
}
