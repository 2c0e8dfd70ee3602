import { groupBy } from "../collections.ts";
import { findInstallation, locateService, portOf, serverOf, tcpListeners } from "../machine/services/locate.ts";
import type { MachineView } from "../machine/view.ts";
import { type NeedOf, stateIfAbsent } from "../needs/need.ts";
import type { RecordedService } from "../report/snapshot.ts";

/** One for each port on which the project expects a server. */
export function collectServices(needs: readonly NeedOf<"service">[], machine: MachineView): RecordedService[] {
  const open = tcpListeners(machine);
  const asked = needs.filter((need) => stateIfAbsent(need) !== "PASS");
  const services = [...groupBy(asked, ({ subject }) => String(portOf(subject))).values()].flatMap((group) => {
    const subject = (group.find((need) => serverOf(need.subject)) ?? group[0])?.subject;
    const port = subject && portOf(subject);
    if (!subject || port === undefined) return [];
    const server = serverOf(subject);
    const located = locateService(subject, machine, open).is;
    const canStart =
      group.some((need) => need.subject.container?.start) || !server || findInstallation(server, port, machine);
    const state =
      located === "present" ? "running" : located !== "absent" ? "unknown" : canStart ? "stopped" : "absent";
    const isNeeded = group.some(({ rule, sideReason }) => rule !== "service/optional" && sideReason === undefined);
    return { name: server?.name ?? subject.name, port, state, is_needed: isNeeded } as const;
  });
  return services.sort((a, b) => a.port - b.port);
}
