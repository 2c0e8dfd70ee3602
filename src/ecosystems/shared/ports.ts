import { unique } from "../../collections.ts";
import { Disk } from "../../host/disk.ts";
import { holderOf, type Listener, listeners, type Port } from "../../machine/sockets.ts";
import { type Finding, finding, systemEvidence } from "../../report/finding.ts";
import { inspect } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { LiveContext } from "../ecosystem.ts";

export interface WantedPort extends Port {
  /** Of a range. */
  readonly last?: number;
  readonly source: Evidence;
}

const MAX_TABLE_BYTES = 4 * 1024 * 1024;

/** One finding for those of `wanted` that something listens on. It reads the system's table, and binds nothing. */
export async function portFindings(wanted: readonly WantedPort[], context: LiveContext): Promise<Finding[]> {
  const [first] = wanted;
  if (!first) return [];
  const { os } = context.host.system;
  const disk = new Disk(context.host);
  const open =
    os === "linux" ? listeners(disk, "tcp")?.concat(listeners(disk, "udp") ?? []) : await fromNetstat(context);
  if (!open) {
    const summary = `${first.source.path} wants ${portsIn(wanted)}, and the system's table of ports could not be read.`;
    const evidence = wanted.map(({ source }) => source);
    return [finding("resources/not-measured", { component: "ports", summary, evidence })];
  }
  const taken = wanted.flatMap((port) =>
    open.filter((one) => clash(port, one)).map((one) => ({ ...one, source: port.source })),
  );
  const [clashing] = taken;
  if (!clashing) return [];
  const component = portsIn(taken);
  const holder = holderOf(clashing, disk);
  const who = holder ? `${holder.name} (process ${holder.pid})` : "something";
  const summary = `${clashing.source.path} wants ${component}, which ${component.startsWith("ports") ? "are" : "is"} already in use.`;
  const evidence = [systemEvidence(`${who} listens on port ${clashing.number}`), ...taken.map(({ source }) => source)];
  const place = `:${clashing.number}`;
  const fix =
    os === "win32" ? undefined : inspect(os === "linux" ? sh`ss -tulpn sport = ${place}` : sh`lsof -nP -i ${place}`);
  return [finding("resources/port-taken", { state: "BLOCKED", component, summary, evidence, fix })];
}

function portsIn(ports: readonly Port[]): string {
  const numbers = unique(ports.map(({ number }) => String(number)));
  return `${numbers.length === 1 ? "port" : "ports"} ${listed(numbers)}`;
}

function clash({ number, last = number, protocol, address }: WantedPort, open: Listener): boolean {
  const sharesAddress = address === undefined || open.address === undefined || address === open.address;
  return open.number >= number && open.number <= last && protocol === open.protocol && sharesAddress;
}

async function fromNetstat({ host, timeoutMs, signal }: LiveContext): Promise<Listener[] | undefined> {
  const isWindows = host.system.os === "win32";
  const root = isWindows ? (host.env.SystemRoot ?? "C:\\Windows") : "/";
  const places = isWindows ? [`${root}\\System32\\netstat.exe`] : ["/usr/sbin/netstat", "/usr/bin/netstat"];
  const file = places.find((place) => host.files.stat(place));
  if (file === undefined) return undefined;
  const env: Record<string, string> = isWindows ? { SystemRoot: root } : {};
  // Without -n it would look up names on the network.
  const outcome = await host.run({
    file,
    args: ["-an"],
    cwd: root,
    env,
    timeoutMs,
    signal,
    maxOutputBytes: MAX_TABLE_BYTES,
  });
  return outcome.end === "exited" && outcome.code === 0 ? outcome.stdout.split("\n").flatMap(netstatRow) : undefined;
}

/** Windows translates the word LISTENING, so a listener is told by its having no peer. */
function netstatRow(row: string): Port[] {
  const [kind = "", ...columns] = row.trim().toLowerCase().split(/\s+/);
  const protocol = kind.slice(0, 3);
  const [local = "", peer = ""] = columns.filter((column) => /[.:]/.test(column));
  const port = /[.:](\d{1,5})$/.exec(local);
  if ((protocol !== "tcp" && protocol !== "udp") || !port || !/[.:][*0]$/.test(peer) || columns.includes("closed"))
    return [];
  const address = local.slice(0, port.index);
  return [
    { number: Number(port[1]), protocol, address: ["*", "0.0.0.0", "[::]"].includes(address) ? undefined : address },
  ];
}
