import { isRecord, textAt, valueAt } from "../../formats/parsed.ts";
import { fileEvidence, variableEvidence } from "../../report/finding.ts";
import { andThen, sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import { inHome, type MachineView } from "../view.ts";
import type { FindManager, Install, Shim, ShimChoice } from "./manager.ts";

/** The package manager behind each shim, and where a cached release has its entry point. */
const ENTRY_POINTS = new Map([
  ["yarn", ["bin/yarn.js", "yarn.js"]],
  ["pnpm", ["bin/pnpm.cjs", "bin/pnpm.mjs", "bin/pnpm.js"]],
  ["npm", ["bin/npm-cli.js"]],
]);
const EXACT_VERSION = /^\d+\.\d+\.\d+(?:-[\w.-]+)?$/;
const LATEST = "the latest release";
const LAUNCHER_BYTES = 1024;

/** The npm registry changed its signing key in January 2025. These Corepacks check signatures, with the old key only. */
const WITH_OLD_KEY = ">=0.27.0 <0.31.0";
const SIGNED_WITH_NEW_KEY = new Map([
  ["pnpm", "^9.15.5 || >=10.1.0"],
  ["npm", "^10.9.3 || >=11.1.0"],
]);

/** The last line that runs on Node 20, and the first that starts pnpm 12. */
const UPDATE = sh`npm install -g corepack@0.34`;

interface Corepack {
  readonly version: string | undefined;
  readonly evidence: Evidence;
  /** The folder of its downloads. */
  readonly releases: string;
}

interface Request {
  readonly name: string;
  readonly version: string;
  readonly hasHash: boolean;
  readonly chosenBy: Evidence;
  /** It is from `devEngines`, as there is no `packageManager`. */
  readonly isFallback?: boolean;
  /** What `devEngines` asks for, where the pin is outside that and Corepack is to stop at it. */
  readonly excludedBy?: string;
}

/** Corepack's shims stand in for Yarn and pnpm, and run the release that the nearest package.json pins. */
export const findCorepack: FindManager = (machine) => {
  const { disk, path } = machine;
  const onPath = (tool: string): Corepack | undefined => {
    const found = ENTRY_POINTS.has(tool) ? path.find(tool) : undefined;
    return found === undefined ? undefined : corepackBehind(disk.realPath(found) ?? found, machine);
  };
  const makeDefault = (tool: string, version = "latest") =>
    onPath(tool) ? sh`corepack install -g ${`${tool}@${version}`}` : undefined;

  return {
    name: "corepack",
    installs: (tool) => {
      const corepack = onPath(tool);
      return corepack ? cachedReleases(tool, corepack, machine) : [];
    },
    choose: (shim, folder) => choose(shim, folder, machine),
    useCommand: (tool, install) => makeDefault(tool, install.name),
    installCommand: makeDefault,
  };
};

function choose(shim: Shim, folder: string, machine: MachineView): ShimChoice | undefined {
  const tool = shim.command;
  const corepack = ENTRY_POINTS.has(tool) ? corepackBehind(shim.realPath, machine) : undefined;
  if (!corepack) return undefined;
  const isIgnored = machine.env.get("COREPACK_ENABLE_PROJECT_SPEC") === "0";
  const pin = isIgnored ? undefined : projectPin(folder, machine, !isRelease(corepack, "<0.32"));
  const refused = pin && refusalOf(pin, tool, corepack, machine);
  if (refused) return refused;

  const asked = pin?.name === tool ? pin : defaultRelease(shim, machine);
  if (asked.version.includes(":")) return { does: "unknown", reason: "Corepack fetches it from a URL" };
  const request = asked.isFallback
    ? { ...asked, version: newestCached(asked, corepack, machine) ?? asked.version }
    : asked;
  const entry = entryPoint(tool, request.version, corepack, machine);
  if (!entry) return download(request, corepack, machine);
  if (recordsLostProgram(request, corepack, machine)) return cannotStart(request, corepack);
  return { does: "run", path: entry, chosenBy: request.chosenBy };
}

function refusalOf(pin: Request, tool: string, corepack: Corepack, { env }: MachineView): ShimChoice | undefined {
  const { name, version, chosenBy, excludedBy, isFallback } = pin;
  if (excludedBy)
    return refusal(`Corepack refuses the pin ${name}@${version}, as devEngines asks for ${excludedBy}`, chosenBy);
  if (name !== tool) {
    const isStrict = env.get("COREPACK_ENABLE_STRICT") !== "0";
    return isStrict ? refusal(`Corepack refuses to run it where ${chosenBy.path} pins ${name}`, chosenBy) : undefined;
  }
  if (EXACT_VERSION.test(version) || version.includes(":") || (isFallback && !isRelease(corepack, "<0.36")))
    return undefined;
  const reason = `Corepack wants an exact version, and ${chosenBy.path} has "${version}"`;
  return { ...refusal(reason, chosenBy), fix: isFallback ? sh`npm install -g corepack@0.36` : undefined };
}

function download(request: Request, corepack: Corepack, machine: MachineView): ShimChoice {
  const { name, version, chosenBy } = request;
  if (machine.env.get("COREPACK_ENABLE_NETWORK") === "0") {
    const reason = `Corepack does not have ${version}, and COREPACK_ENABLE_NETWORK=0 forbids the download`;
    return refusal(reason, variableEvidence("COREPACK_ENABLE_NETWORK", "0"));
  }
  if (isRelease(corepack, WITH_OLD_KEY) && needsNewKey(request, machine)) {
    const reason = `Corepack ${corepack.version} has outdated signing keys, and cannot verify its download of ${version}`;
    return { ...refusal(reason, corepack.evidence), fix: UPDATE };
  }
  const isLatest = version === LATEST && machine.env.get("COREPACK_DEFAULT_TO_LATEST") !== "0";
  const isPnpm12 = name === "pnpm" && (isLatest || satisfies("npm", ">=12", version) === true);
  if (isPnpm12 && isRelease(corepack, "<0.34.5")) return cannotStart(request, corepack);
  const installCommand = version === LATEST ? sh`corepack install -g ${name}` : undefined;
  return { does: "download", absent: { wanted: version, chosenBy, installCommand } };
}

/** An old Corepack looks for bin/pnpm.cjs, and writes that name into its cache, where a newer one believes it. */
function cannotStart({ name, version }: Request, corepack: Corepack): ShimChoice {
  const reason = `Corepack ${corepack.version} starts a file that ${version} of ${name} does not have`;
  const clean = sh`corepack cache clean`;
  return {
    ...refusal(reason, corepack.evidence),
    fix: isRelease(corepack, "<0.34.5") ? andThen(UPDATE, clean) : clean,
  };
}

function recordsLostProgram({ name, version }: Request, { releases }: Corepack, { disk }: MachineView): boolean {
  const program = textAt(disk.json(disk.path.join(releases, name, version, ".corepack")), "bin", name);
  return program !== undefined && !disk.isFile(disk.path.join(releases, name, version, program));
}

function newestCached({ name, version: range }: Request, corepack: Corepack, machine: MachineView): string | undefined {
  const versions = cachedReleases(name, corepack, machine).map((install) => install.name);
  return versions
    .filter((version) => satisfies("npm", range, version))
    .sort(compareVersions)
    .at(-1);
}

function isRelease({ version }: Pick<Corepack, "version">, range: string): boolean {
  return version !== undefined && satisfies("npm", range, version) === true;
}

/** A hash in the pin is checked in place of the signature. */
function needsNewKey({ name, version, hasHash }: Request, { env }: MachineView): boolean {
  const range = SIGNED_WITH_NEW_KEY.get(name);
  if (range === undefined || hasHash || env.raw("COREPACK_INTEGRITY_KEYS") !== undefined) return false;
  return version === LATEST ? env.get("COREPACK_DEFAULT_TO_LATEST") !== "0" : satisfies("npm", range, version) === true;
}

function refusal(reason: string, evidence: Evidence): Extract<ShimChoice, { does: "fail" }> {
  return { does: "fail", reason, evidence };
}

function corepackBehind(file: string, machine: MachineView): Corepack | undefined {
  const home = packageBehind(file, machine);
  if (home === undefined) return undefined;
  const manifest = machine.disk.path.join(home, "package.json");
  const version = textAt(machine.disk.json(manifest), "version");
  const releases = isRelease({ version }, "<0.25") ? inCache(machine) : inCache(machine, "v1");
  return { version, evidence: fileEvidence(manifest, version), releases };
}

/** The folder of the Corepack that `file` belongs to, or that it starts if it is a Windows launcher. */
function packageBehind(file: string, { disk }: MachineView): string | undefined {
  const { dirname, join } = disk.path;
  if (/[\\/]corepack[\\/](?:dist|shims)[\\/][^\\/]+$/.test(file)) return dirname(dirname(file));
  const head = /\.(?:cmd|ps1)$/i.test(file) ? disk.slice(file, LAUNCHER_BYTES)?.toString() : undefined;
  return head && /corepack[\\/]dist/.test(head) ? join(dirname(file), "node_modules", "corepack") : undefined;
}

/** The `packageManager` of the nearest package.json that has one, in the project or above it. */
export function projectPin(folder: string, { disk }: MachineView, readsDevEngines = false): Request | undefined {
  for (const above of disk.ancestors(folder)) {
    const file = disk.path.join(above, "package.json");
    const manifest = disk.isFile(file) ? disk.json(file) : undefined;
    const declared = readsDevEngines ? valueAt(manifest, "devEngines", "packageManager") : undefined;
    const [wanted, range = "*", onFail = "error"] = ["name", "version", "onFail"].map((key) =>
      isRecord(declared) ? textAt(declared, key) : undefined,
    );
    const pinned = textAt(manifest, "packageManager");
    const spec = pinned ?? (wanted && `${wanted}@${range}`);
    if (spec === undefined) continue;
    const [, name = "", version = "", hash] = /^([^@]*)@?([^+]*)(\+)?/.exec(spec) ?? [];
    const isOutside =
      pinned && wanted && (wanted !== name || (range !== "*" && satisfies("npm", range, version) === false));
    return {
      name,
      version,
      hasHash: hash !== undefined,
      chosenBy: fileEvidence(file, `${name}@${version}`),
      isFallback: pinned === undefined,
      excludedBy: isOutside && onFail === "error" ? `${wanted}@${range}` : undefined,
    };
  }
  return undefined;
}

function defaultRelease({ command: name, path }: Shim, machine: MachineView): Request {
  const file = inCache(machine, "lastKnownGood.json");
  const [version, hash] = textAt(machine.disk.json(file), name)?.split("+") ?? [];
  return version !== undefined && EXACT_VERSION.test(version)
    ? { name, version, hasHash: hash !== undefined, chosenBy: fileEvidence(file, `${name}@${version}`) }
    : {
        name,
        version: LATEST,
        hasHash: false,
        chosenBy: fileEvidence(path, "Corepack's shim, with no version pinned"),
      };
}

function cachedReleases(tool: string, corepack: Corepack, machine: MachineView): Install[] {
  return machine.disk.names(machine.disk.path.join(corepack.releases, tool)).flatMap((version) => {
    const entry = entryPoint(tool, version, corepack, machine);
    return entry ? { manager: "corepack", name: version, version, bin: machine.disk.path.dirname(entry) } : [];
  });
}

/** `.corepack` is written last, and marks a finished download. */
function entryPoint(tool: string, version: string, { releases }: Corepack, machine: MachineView): string | undefined {
  const inRelease = (file: string): string => machine.disk.path.join(releases, tool, version, file);
  if (!machine.disk.isFile(inRelease(".corepack"))) return undefined;
  return [...(ENTRY_POINTS.get(tool) ?? []), ".corepack"].map(inRelease).find((file) => machine.disk.isFile(file));
}

function inCache(machine: MachineView, ...segments: string[]): string {
  const { disk, env } = machine;
  const caches = env.get("XDG_CACHE_HOME") ?? env.get("LOCALAPPDATA") ?? inHome(machine, ".cache") ?? "/";
  return disk.path.join(env.get("COREPACK_HOME") ?? disk.path.join(caches, "node", "corepack"), ...segments);
}
