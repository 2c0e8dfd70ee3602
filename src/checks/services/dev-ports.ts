import { lastOfEach } from "../../collections.ts";
import { Disk } from "../../host/disk.ts";
import type { Host } from "../../host/host.ts";
import { hasSocketTable, holderOf, isOnLoopback, listeners } from "../../machine/sockets.ts";
import { type Finding, finding, systemEvidence } from "../../report/finding.ts";
import { inspect } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { DevPort } from "./frameworks.ts";

/** These hold a port on behalf of a container, which may be the project's own. */
const FORWARDERS = /^(?:docker|com\.docker|rootless|slirp4netns|pasta|conmon|gvproxy)/;

/** A port that a process in the project's own folder holds is its server, running already. */
export function takenPortFindings(ports: readonly DevPort[], root: string, host: Host): Finding[] {
  const disk = new Disk(host);
  const open = ports.length > 0 && hasSocketTable({ system: host.system, disk }) ? listeners(disk, "tcp") : undefined;
  return lastOfEach(ports, ({ number }) => number).flatMap(({ number, source, isUsual }) => {
    const listener = open?.find((one) => one.number === number && isOnLoopback(one));
    const holder = listener && holderOf(listener, disk);
    if (!listener || (holder?.folder !== undefined && disk.contains(root, holder.folder))) return [];
    const who = holder ? `${holder.name} (process ${holder.pid})` : "a process of another user or a container";
    return finding("service/port-taken", {
      state: holder && !isUsual && !FORWARDERS.test(holder.name) ? "WARN" : "INFO",
      component: `port ${number}`,
      summary: `The development server wants port ${number} (${source.path ?? "PORT"}), but ${who} listens there.`,
      required: `port ${number}`,
      evidence: [source, systemEvidence(`${who} listens on port ${number}`, "/proc/net/tcp")],
      fix: inspect(holder ? sh`ps -fp ${holder.pid}` : sh`ss -tlpn sport = ${`:${number}`}`),
    });
  });
}
