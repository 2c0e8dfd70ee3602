import known from "../../../rules/php.json" with { type: "json" };
import { type Finding, finding, systemEvidence } from "../../report/finding.ts";
import { installComponent } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { driverLinks } from "./database.ts";
import { askerOf, type Link, type Project } from "./project.ts";

export interface Extensions extends Project {
  /** The lines that `php -m` printed. `undefined` where it was not asked. */
  readonly modules: readonly string[] | undefined;
}

/** The ini decides what is loaded, so it must be read. These settings stop it from preloading a script or writing a log. */
const QUESTION = { args: [...known.harmlessIni.flatMap((one) => ["-d", one]), "-m"], env: { XDEBUG_MODE: "off" } };

export async function askModules(project: Project): Promise<Extensions["modules"]> {
  const { php, machine } = project;
  if (php?.status !== "ok" || wantedExtensions(project).length === 0) return undefined;
  const answer = await machine.ask(php, QUESTION);
  return answer.end === "exited" && answer.code === 0 ? answer.stdout.split("\n").map((line) => line.trim()) : [];
}

/** Without a PHP, all that are packaged apart are missing, so that the plan installs them with it. */
export function extensionsMissing(facts: Extensions): Finding[] {
  const { php, modules } = facts;
  if (php && !modules) return [];
  const wanted = wantedExtensions(facts);
  const seen = (excerpt: string): Evidence =>
    php
      ? { source: "command", path: php.path, arguments: "-m", excerpt }
      : systemEvidence("no php in any folder of PATH");
  if (modules?.includes("[PHP Modules]") === false) {
    return [
      finding("php/extension-missing", {
        state: "UNKNOWN",
        component: "php",
        summary: `The project needs ${listed(wanted.map(({ target }) => target))}, and php did not list its extensions.`,
        consequence: "They were not checked.",
        evidence: [seen("no list"), ...wanted.map((link) => link.source())],
        hint: "Run php -m yourself.",
      }),
    ];
  }
  const loaded = new Set(
    modules?.map((name) => `ext-${name.toLowerCase().replaceAll(" ", "-")}`) ?? known.usuallyBuiltIn,
  );
  const failures =
    modules?.flatMap((line) => /Unable to load dynamic library '[^']{1,300}'/.exec(line)?.[0] ?? []) ?? [];
  return wanted.flatMap((link) => {
    const { target } = link;
    if (loaded.has(target)) return [];
    const name = target.replace(/^ext-(?:zend-)?/, "");
    const excuse = whyComposerMayGoOn(link, facts);
    return finding("php/extension-missing", {
      state: excuse ? "WARN" : undefined,
      component: target,
      summary: `${php ? `php ${php.version} does not load ${target}` : `${target} is not installed`}, but ${askerOf(link)} asks for it.`,
      consequence: excuse,
      required: link.spec === "*" ? undefined : link.spec,
      evidence: [link.source(), ...[`no ${name}`, ...failures.filter((line) => line.includes(name))].map(seen)],
      fix: installComponent("php", name, php?.version ?? undefined),
    });
  });
}

/** The first link that asks for each. */
function wantedExtensions(project: Project): Link[] {
  const { platform, provided, config, direct } = project;
  const wanted = new Map<string, Link>();
  for (const link of [...platform, ...driverLinks(project)]) {
    const { target, owner } = link;
    if (!target.startsWith("ext-") || known.alwaysBuiltIn.includes(target) || wanted.has(target)) continue;
    const hasPolyfill = known.polyfilled.includes(target) && direct.has(target.replace("ext-", "symfony/polyfill-"));
    const isSupplied = provided.has(target) || config.overrides.has(target) || hasPolyfill;
    if (!isSupplied && !(owner && config.ignores(target))) wanted.set(target, link);
  }
  return [...wanted.values()];
}

function whyComposerMayGoOn(link: Link, { platform, config, lock, required }: Project): string | undefined {
  const { target } = link;
  if (!platform.includes(link))
    return 'Composer installs, and the app\'s first query fails with "could not find driver".';
  if (config.ignores(target)) return "Composer is told to ignore that, and installs anyway.";
  const mayGetPolyfill = !lock && required.length > 0 && known.polyfilled.includes(target);
  return mayGetPolyfill ? "Composer refuses to install, unless a dependency brings a polyfill." : undefined;
}
