import { readRepository } from "../checks/git/repository.ts";
import { sortedBy } from "../collections.ts";
import { VENV_NAMES } from "../ecosystems/python/files.ts";
import { reportFinding } from "../fixes/findings.ts";
import type { Host } from "../host/host.ts";
import type { MachineView } from "../machine/view.ts";
import { VERSION } from "../report/head.ts";
import type { Snapshot } from "../report/snapshot.ts";
import type { InstalledPackage } from "../report/types.ts";
import { everyCopy, neededTools, reportTools } from "../scan/inventory.ts";
import type { Scan } from "../scan/scan.ts";
import { settle } from "../scan/settle.ts";
import { collectDigests } from "./digests.ts";
import { collectEnvNames } from "./env-names.ts";
import { collectLibraries } from "./libraries.ts";
import { collectSettings } from "./settings.ts";
import { collectVariables } from "./variables.ts";

export async function takeSnapshot(scan: Scan, host: Host, signal?: AbortSignal): Promise<Snapshot> {
  const { machine, location } = scan;
  const [copies, assessment, live] = await Promise.all([
    everyCopy(machine),
    scan.assessment(),
    scan.liveFindings(host, "doctor", signal),
  ]);
  const { toolGroups, requirements, packages, needs, services } = assessment;
  const { findings } = settle([...assessment.findings, ...live], "doctor", scan.policy);
  const repository = location.repository === undefined ? undefined : readRepository(machine, location.repository);
  const libraries = collectLibraries(needs, machine);
  const compiles = needs.some(({ anyOf: [{ kind }], sideReason }) => kind === "compiler" && !sideReason);
  return {
    format: "devrepro-snapshot",
    schema_version: 1,
    devrepro_version: VERSION,
    scanned_at: machine.now.toISOString(),
    environment: machine.env.kind,
    platform: scan.platform,
    system_time_zone: systemTimeZone(machine) ?? null,
    project: scan.project,
    commit: repository?.commit ?? null,
    git_settings: repository?.settings ?? {},
    files: collectDigests(scan),
    tools: reportTools([...copies, ...neededTools(toolGroups)], toolGroups, machine),
    path: machine.path.entries,
    requirements,
    findings: findings.filter(({ state }) => state !== "PASS").map((found) => reportFinding(found, machine)),
    variables: collectVariables(scan, compiles || libraries.length > 0),
    packages: inOrder([...packages, ...(await undeclaredPackages(scan))]),
    libraries,
    services: services.length > 0 ? (await import("./services.ts")).collectServices(services, machine) : [],
    settings: collectSettings(assessment),
    env_names: scan.project ? collectEnvNames(scan) : [],
  };
}

/** Keeps the packages that the project names, and any that is not the locked one. */
export function withDirectPackagesOnly(snapshot: Snapshot): Snapshot {
  const packages = snapshot.packages.filter(({ is_direct, locked }) => is_direct || locked !== undefined);
  const left = snapshot.packages.length - packages.length;
  return left === 0 ? snapshot : { ...snapshot, packages, omitted: { packages: left } };
}

/** Scripts beside a virtual environment, with no manifest, are nothing to judge. What they run on is still worth keeping. */
async function undeclaredPackages({ root, subprojects, machine }: Scan): Promise<InstalledPackage[]> {
  const { disk, env } = machine;
  const isHome = env.home !== undefined && disk.contains(root.path, env.home);
  if (isHome || subprojects.some(({ ecosystem }) => ecosystem.name === "python")) return [];
  const name = root.matching(VENV_NAMES).find((one) => root.has(`${one}/pyvenv.cfg`));
  if (name === undefined) return [];
  return (await import("./bare-venv.ts")).bareVenvPackages(root.pathOf(name), machine);
}

function inOrder(packages: readonly InstalledPackage[]): InstalledPackage[] {
  return sortedBy(packages, ({ folder, ecosystem, name, version }) => [folder, ecosystem, name, version].join("\0"));
}

function systemTimeZone({ disk }: MachineView): string | undefined {
  return disk.readLink("/etc/localtime")?.split("zoneinfo/")[1] ?? disk.text("/etc/timezone")?.trim();
}
