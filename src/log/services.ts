import { portOf } from "../machine/services/locate.ts";
import { judgeServices } from "../needs/services.ts";
import { finding } from "../report/finding.ts";
import type { ServiceSubject } from "../report/subject.ts";
import type { Hit } from "./hits.ts";
import { type LogContext, logEvidence, type Reading } from "./reading.ts";

const THIS_MACHINE = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1?\]?|)$/;

/** A refused connection. `name` is the service, where the client that printed the line tells it. */
export function readRefusal(name: string, hit: Hit, context: LogContext): Reading | undefined {
  const { host = "", port } = hit.values;
  const source = logEvidence(hit);
  if (!THIS_MACHINE.test(host)) {
    const summary = `The log shows that ${[host, port].filter(Boolean).join(":")} refused a connection.`;
    return { is: "shown", findings: [finding("log/network", { component: "network", summary, evidence: [source] })] };
  }
  const subject: ServiceSubject = {
    kind: "service",
    name: name || "server",
    port: port === undefined ? undefined : Number(port),
    mayUseSocket: hit.excerpt.includes("socket"),
  };
  const number = portOf(subject);
  if (number === undefined) return withoutAddress(hit, context);

  const need = { anyOf: [subject], subject, source, ecosystem: "log", folder: context.root.path } as const;
  const ofProject = context.services.filter((other) => portOf(other.subject) === number);
  const [found] = judgeServices([need, ...ofProject], context.machine);
  if (found?.state !== "PASS") return found && { is: "confirmed", findings: [found] };
  const present = finding("log/present-here", {
    component: found.component,
    summary: `The log shows a refused connection to port ${number}, but something listens there now.`,
    evidence: [source],
    hint: "Run it again. If it still fails, check the address: localhost may mean ::1, and a container has its own.",
  });
  return { is: "present", findings: [present] };
}

function withoutAddress(hit: Hit, { hits, findings }: LogContext): Reading | undefined {
  // A later line of the same error often has it.
  if (hits.some(({ values, meaning }) => values.port && meaning.need?.startsWith("service:"))) return undefined;
  const down = findings.filter(({ rule_id }) => /^service\/(?:stopped|container-stopped|missing)$/.test(rule_id));
  if (down.length === 1) return { is: "confirmed", findings: down };
  const summary = "The log shows that a service refused a connection, and does not say which.";
  const found = finding("log/service-refused", { component: "service", summary, evidence: [logEvidence(hit)] });
  return { is: "shown", findings: [found] };
}
