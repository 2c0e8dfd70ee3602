import table from "../../../rules/packages/packagist.json" with { type: "json" };
import type { Tool } from "../../machine/tool.ts";
import type { PackageRow } from "../../needs/package-table.ts";
import type { Field } from "../../project/field.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import { type Config, readConfig } from "./settings.ts";

/** `extensions` are those that a package and its dependencies require, for a project with no lockfile to say so. */
export const PACKAGES: Readonly<Record<string, PackageRow & { readonly extensions?: readonly string[] }>> = table;

/** The project, and the tools that would install it. What is for development is left out where Composer skips it. */
export interface Project extends Observation {
  readonly php: Tool | undefined;
  /** Asked only where there is a lockfile. */
  readonly composer: Tool | undefined;
  readonly manifest: Field | undefined;
  readonly lock: Field | undefined;
  readonly config: Config;
  /** The packages that the manifest requires. */
  readonly required: readonly Link[];
  /** Their names. */
  readonly direct: ReadonlySet<string>;
  readonly locked: readonly Package[];
  /** What an install asks of PHP, its extensions and Composer. The manifest's own come first. */
  readonly platform: readonly Link[];
  /** The packages and extensions that something stands in for, as a polyfill does. */
  readonly provided: ReadonlySet<string>;
}

/** A package in composer.lock or in installed.json. */
export interface Package {
  readonly name: string;
  readonly version: string;
  readonly isDev: boolean;
  readonly entry: Field;
}

/** One line of a `require` or `require-dev`. */
export interface Link {
  /** A package, or a part of the platform: `php`, `ext-intl`. */
  readonly target: string;
  readonly spec: string;
  readonly isDev: boolean;
  /** The package that has it, as "acme/kit 1.2.0 in composer.lock"; `undefined` for the project itself. */
  readonly owner?: string;
  source(): Evidence;
}

const AS_COMPOSER_READS = { refusedBy: "Composer", chokesOn: ["utf-16", "utf-8-bom", "not-utf-8"] } as const;

export async function readProject(observation: Observation): Promise<Project> {
  const { folder, machine } = observation;
  const chosen = machine.env.get("COMPOSER");
  const name =
    chosen?.endsWith(".json") && folder.has(chosen) && folder.has("composer.json") ? chosen : "composer.json";
  const manifest = folder.json(name, AS_COMPOSER_READS);
  const usesLock = manifest !== undefined && manifest.get("config", "lock").flag !== false;
  const lock = usesLock
    ? folder.json(name.replace(/json$/, "lock"), { ...AS_COMPOSER_READS, isLockfile: true })
    : undefined;
  const config = readConfig(manifest, observation);
  const isUsed = ({ isDev }: Link | Package): boolean => !(isDev && config.skipsDev);
  const links = [...linksIn(manifest?.get("require"), false), ...linksIn(manifest?.get("require-dev"), true)].filter(
    isUsed,
  );
  const locked = [...packagesIn(lock?.get("packages")), ...packagesIn(lock?.get("packages-dev"), true)].filter(isUsed);
  const required = links.filter(({ target }) => target.includes("/"));
  const ofPackages = lock ? locked.flatMap(linksOf) : links.flatMap(knownExtensions);
  const standIns = [manifest, ...locked.map(({ entry }) => entry)].flatMap((one) =>
    one ? [one.get("provide"), one.get("replace")] : [],
  );
  const [php, composer] = await Promise.all([
    machine.tool("php", folder.path),
    lock && machine.tool("composer", folder.path),
  ]);
  return {
    ...observation,
    php,
    composer,
    manifest,
    lock,
    config,
    locked,
    required,
    direct: new Set(required.map(({ target }) => target)),
    platform: [...links, ...ofPackages].filter(({ target }) => !target.includes("/")),
    provided: new Set(standIns.flatMap((names) => names.entries()).map(([target]) => target.toLowerCase())),
  };
}

export function packagesIn(list: Field | undefined, isDev = false): Package[] {
  return (list?.items() ?? []).flatMap((entry) => {
    const [name, version] = [entry.get("name").text, entry.get("version").text];
    return name && version ? { name: name.toLowerCase(), version, isDev, entry } : [];
  });
}

export function askerOf(link: Link): string | undefined {
  return link.owner ?? link.source().path;
}

function linksIn(links: Field | undefined, isDev: boolean): Link[] {
  return (links?.entries() ?? []).flatMap(([name, field]) =>
    field.text ? { target: name.toLowerCase(), spec: field.text, isDev, source: () => field.evidence() } : [],
  );
}

/** Their evidence has no line, which would cost a second reading of the lockfile. */
function linksOf({ name, version, isDev, entry }: Package): Link[] {
  return linksIn(entry.get("require"), isDev).map((link) => ({
    ...link,
    owner: `${name} ${version} in ${entry.file.name}`,
    source: () => entry.file.evidence(undefined, `${name} ${version} requires ${link.target} ${link.spec}`),
  }));
}

function knownExtensions(link: Link): Link[] {
  const names = PACKAGES[link.target]?.extensions ?? [];
  return names.map((name) => ({
    ...link,
    target: `ext-${name}`,
    spec: "*",
    owner: `${link.target} in ${askerOf(link)}`,
  }));
}
