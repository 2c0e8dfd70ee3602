import type { LiveContext } from "../../ecosystems/ecosystem.ts";
import { portFindings } from "../../ecosystems/shared/ports.ts";
import type { Host } from "../../host/host.ts";
import type { Stated } from "../../project/policy.ts";
import { type Finding, finding, listOfFindings, systemEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import type { RuleId } from "../../report/rules.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import type { ResourceFacts } from "./facts.ts";
import { freeMemory, numberIn, openFileLimit } from "./limits.ts";

/** Low enough that hardly any build gets by with less. */
const MODEST = { disk: 1e9, temp: 100e6, memory: 500e6, openFiles: 2048, watches: 16_384 };
const WATCHES_FILE = "/proc/sys/fs/inotify/max_user_watches";

export async function resourceFindings(facts: ResourceFacts, context: LiveContext): Promise<Finding[]> {
  const measured = [lowDisk, lowMemory, lowLimits, readOnlyFolders].flatMap((check) =>
    listOfFindings(check(facts, context.host)),
  );
  return [...measured, ...(await portFindings(facts.ports, context))];
}

function lowDisk({ root, temp, minDisk }: ResourceFacts, host: Host): Finding | undefined {
  const free = host.freeDisk(root);
  if (free === undefined) {
    if (!minDisk) return undefined;
    const summary = `${minDisk.source.path} asks for ${size(minDisk.value)} of disk, and free space could not be measured.`;
    return finding("resources/not-measured", { component: "disk", summary, evidence: [minDisk.source] });
  }
  const inProject = shortage("resources/low-disk", "disk", "The project's volume", free, minDisk ?? MODEST.disk);
  const inTemp = temp === undefined ? undefined : host.freeDisk(temp);
  if (inProject || inTemp === undefined) return inProject;
  return shortage("resources/low-disk", "disk", `The volume of ${temp}`, inTemp, MODEST.temp);
}

function lowMemory({ minMemory }: ResourceFacts, host: Host): Finding | undefined {
  const { available, limitedBy } = freeMemory(host);
  const subject = limitedBy ? "The memory of this container or control group" : "Memory";
  return shortage("resources/low-memory", "memory", subject, available, minMemory ?? MODEST.memory, limitedBy);
}

function shortage(
  rule: RuleId,
  component: string,
  subject: string,
  free: number,
  least: Stated<number> | number,
  path?: string,
): Finding | undefined {
  const isStated = typeof least !== "number";
  const wanted = isStated ? least.value : least;
  if (free >= wanted) return undefined;
  const evidence: Evidence[] = [systemEvidence(`${size(free)} free`, path), ...(isStated ? [least.source] : [])];
  const summary = `${subject} has ${size(free)} free${isStated ? `, but ${least.source.path} asks for ${size(wanted)}` : ""}.`;
  const state = isStated ? "BLOCKED" : "WARN";
  return finding(rule, { state, component, summary, required: size(wanted), detected: size(free), evidence });
}

function lowLimits({ watchesFiles }: ResourceFacts, host: Host): Finding[] {
  const files = openFileLimit(host) ?? MODEST.openFiles;
  const watches = (watchesFiles ? numberIn(host, WATCHES_FILE) : undefined) ?? MODEST.watches;
  const fewFiles = finding("resources/low-open-file-limit", {
    component: "open files",
    summary: `A process may have at most ${files} files open.`,
    evidence: [systemEvidence(`Max open files ${files}`, "/proc/self/limits")],
  });
  const fewWatches = finding("resources/low-watch-limit", {
    component: "file watches",
    summary: `At most ${watches} files can be watched for changes.`,
    evidence: [systemEvidence(String(watches), WATCHES_FILE)],
    fix: run(sh`sudo sysctl fs.inotify.max_user_watches=524288`, "settings"),
  });
  return [...(files < MODEST.openFiles ? [fewFiles] : []), ...(watches < MODEST.watches ? [fewWatches] : [])];
}

/** A temporary folder that is gone has a rule of its own. */
function readOnlyFolders({ root, temp }: ResourceFacts, { files }: Host): Finding[] {
  return Object.entries({ "project folder": root, "temporary folder": temp }).flatMap(([component, path]) => {
    if (path === undefined || !files.stat(path) || files.permits(path, "write")) return [];
    const evidence = [systemEvidence("no write permission", path)];
    return finding("resources/not-writable", {
      component,
      summary: `You may not write in the ${component}.`,
      evidence,
    });
  });
}

function size(bytes: number): string {
  return bytes >= 1e9 ? `${Number((bytes / 1e9).toFixed(1))} GB` : `${Math.floor(bytes / 1e6)} MB`;
}
