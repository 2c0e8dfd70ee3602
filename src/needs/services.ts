import { firstFound, groupBy } from "../collections.ts";
import { findInstallation, locateService, portOf, serverOf, tcpListeners } from "../machine/services/locate.ts";
import type { Server } from "../machine/services/table.ts";
import { hasSocketTable, type Listener } from "../machine/sockets.ts";
import type { MachineView } from "../machine/view.ts";
import { type Finding, fileEvidence, finding, systemEvidence } from "../report/finding.ts";
import { install, type Remedy, run } from "../report/fix.ts";
import type { RuleId } from "../report/rules.ts";
import { worstFirst } from "../report/states.ts";
import type { ServiceSubject } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import { type NeedOf, stateIfAbsent } from "./need.ts";
import { asSideFinding } from "./side.ts";
import type { Judged } from "./unmet.ts";

/** All the needs for one port. */
interface Expected {
  /** The one that depends on it most. */
  readonly need: NeedOf<"service">;
  readonly subject: ServiceSubject;
  readonly server: Server | undefined;
  readonly title: string;
  readonly port: number;
  readonly sources: readonly Evidence[];
}

interface Down extends Remedy {
  readonly rule: RuleId;
  /** Follows "PostgreSQL". */
  readonly fact: string;
  readonly evidence?: Evidence;
}

/** What listens changes with no file changing, so this is asked on every call. */
export function judgeServices(needs: readonly NeedOf<"service">[], machine: MachineView): Finding[] {
  const open = tcpListeners(machine);
  return byPort(needs).flatMap((expected) => {
    const { need, subject, title, sources } = expected;
    const located = locateService(subject, machine, open);
    const component = subject.name;
    if (located.is === "present") {
      const summary = `Something listens on ${located.path}, where ${placeOf(need.source)} expects ${title}.`;
      return finding("service/running", { component, summary, evidence: sources });
    }
    if (located.is === "absent" || isFromLog(expected)) return downFinding(expected, open, machine);
    if (!hasSocketTable(machine)) return [];
    const summary = `${placeOf(need.source)} expects ${title}, and the system's table of ports could not be read.`;
    return finding("resources/not-measured", { state: "INFO", component, summary, evidence: sources });
  });
}

/** Where the system has no table of sockets on disk. */
export function uncheckedServices(needs: readonly NeedOf<"service">[], machine: MachineView): Judged {
  if (hasSocketTable(machine)) return {};
  const unchecked = byPort(needs)
    .filter((expected) => !isFromLog(expected) && !isOptional(expected.need))
    .map(({ need, subject, server, title, port }) => {
      const start = subject.container?.start ?? (server && findInstallation(server, port, machine)?.start);
      const step = start ? ` To start it, run: ${start}` : "";
      return {
        what: `${title} on port ${port}`,
        why: `${placeOf(need.source)} expects it, and this system's table of sockets cannot be read from disk.${step}`,
      };
    });
  return { unchecked };
}

function byPort(needs: readonly NeedOf<"service">[]): Expected[] {
  const requiredFirst = [...needs].sort((a, b) => Number(isOptional(a)) - Number(isOptional(b)));
  const judged = worstFirst(requiredFirst, stateIfAbsent).filter((need) => stateIfAbsent(need) !== "PASS");
  return [...groupBy(judged, ({ subject }) => portOf(subject))].flatMap(([port, group]) => {
    if (port === undefined) return [];
    const [need] = group;
    const subjects = group.map(({ subject }) => subject);
    const server = subjects.map(serverOf).find(Boolean);
    const container = firstFound(subjects, (one) => one.container);
    const subject = { ...need.subject, name: server?.name ?? need.subject.name, port, container };
    const sources = group.map(({ source }) => source);
    return { need, subject, server, title: server?.title ?? "a server", port, sources };
  });
}

function downFinding(expected: Expected, open: readonly Listener[] | undefined, machine: MachineView): Finding {
  const { need, subject, server, port, sources } = expected;
  const { rule, fact, evidence, ...remedy } = whyDown(expected, machine);
  const isElsewhere = server && !subject.container?.start && open?.some(({ number }) => number === server.port);
  const usual = isElsewhere && server.port !== port ? ` Something does listen on its usual port, ${server.port}.` : "";
  const found = finding(need.rule ?? rule, {
    ...remedy,
    ...need.remedy,
    state: stateIfAbsent(need),
    component: subject.name,
    summary: `${server?.title ?? "The server"} ${fact}, and ${placeOf(need.source)} ${isOptional(need) ? "may use" : "expects"} it on port ${port}.${usual}`,
    consequence: need.consequence,
    required: `port ${port}`,
    evidence: [
      need.source,
      ...(open ? [systemEvidence(`nothing listens on port ${port}`, "/proc/net/tcp")] : []),
      ...(evidence ? [evidence] : []),
      ...sources,
    ],
  });
  return asSideFinding(found, need.sideReason);
}

/** The project's own container comes first: it has the user and the database that the project's settings name. */
function whyDown({ subject, server, title, port }: Expected, machine: MachineView): Down {
  const { container } = subject;
  if (container?.start) {
    return {
      rule: "service/container-stopped",
      fact: "is not running",
      evidence: container.source,
      hint: `Start ${title} from ${container.source.path}.`,
      fix: run(container.start, "services"),
    };
  }
  if (!server) return { rule: "service/stopped", fact: "is not running", fix: install(subject) };
  const installation = findInstallation(server, port, machine);
  const fix = install(subject);
  return installation
    ? { rule: "service/stopped", fact: "is installed but not running", evidence: fileEvidence(installation.path), fix }
    : { rule: "service/missing", fact: "is not installed", evidence: container?.source, fix };
}

function isOptional({ rule, sideReason }: NeedOf<"service">): boolean {
  return rule === "service/optional" || sideReason !== undefined;
}

/** A refused connection shows that it was down, also where the table cannot be read. */
function isFromLog({ sources }: Expected): boolean {
  return sources.some(({ source }) => source === "log");
}

function placeOf({ source, path }: Evidence): string {
  return source === "log" ? "the command in the log" : (path ?? "the environment");
}
