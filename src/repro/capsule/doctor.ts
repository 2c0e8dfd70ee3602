import type { Arguments, Command, Session } from "../../commands/command.ts";
import { doctor } from "../../commands/doctor.ts";
import { execute } from "../../commands/index.ts";
import type { Result } from "../../report/results.ts";
import type { Project } from "../project.ts";
import { outputOf } from "./output.ts";
import type { Run } from "./records.ts";

type Ask = <R extends Result>(command: Command<R>, args: Arguments) => Promise<R>;

/** Runs the doctor's commands on one fresh scan of a project. `file` is what any file argument reads as. */
export async function doctorOf(project: Project, file: Buffer = Buffer.alloc(0)): Promise<Ask> {
  const scan = await project.scan();
  const session: Session = {
    host: project.host,
    isBrief: false,
    scan: () => ({ scan, isFromCache: false }),
    read: () => [file],
    gate: () => scan.gate,
  };
  return (command, args) => execute(command, args, session);
}

/** What `devrepro doctor --log` says of a failed run. It is stored, as only the machine that ran it can be checked. */
export async function diagnosisOf(run: Run, project: Project): Promise<Run["log"]> {
  const output = outputOf(run);
  if (run.expected || output === "") return undefined;
  const ask = await doctorOf(project);
  const { log, summary, findings } = await ask(doctor, { log: output });
  const explaining = findings.filter(({ explains }) => explains).map((found) => found.summary);
  return log && project.gate.pass({ ...log, summary, findings: explaining });
}
