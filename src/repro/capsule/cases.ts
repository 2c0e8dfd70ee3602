import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempt, errorCode } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { orUsageError } from "../action.ts";
import type { Call } from "../call.ts";
import { sha256 } from "../files/digest.ts";
import { isWithin, portablePath } from "../files/inside.ts";
import { realHome, stateFolder } from "../files/state-folder.ts";
import { writeJson } from "../files/write.ts";
import type { Project } from "../project.ts";
import { readCapsuleFile } from "./archive/file.ts";
import { redactedReport } from "./artifacts.ts";
import { Case, readStored } from "./case.ts";
import { openProject } from "./open-project.ts";
import { CASE_HEAD, type CaseHead, extended, PASSAGE } from "./records.ts";

const CASE_ID = /^case-[\da-f]{12}$/;
const CASE_FILE = "case.json";
export const STORED_CASE = extended(CASE_HEAD, { report: PASSAGE });

/** A capsule is stored as a case only when something is to be written to it. */
type Use = "read" | "write";

export interface OpenCase {
  readonly stored: Case;
  readonly project: Project;
}

export function casesFolder(call: Call): string {
  return join(stateFolder(call.host), "cases");
}

export async function startCase(call: Call, project: Project, name: string, report: string): Promise<Case> {
  const text = redactedReport(report, project);
  const snapshot = await project.snapshot();
  const head = {
    case_id: `case-${randomBytes(6).toString("hex")}`,
    name: project.gate.pass(name),
    created_at: call.host.now().toISOString(),
    project_root: storedRoot(call, project),
  };
  return saveCase(call, head, text, new Map([["snapshot.json", snapshot]]));
}

/** The path has to lead back to the project, so it cannot cross the gate. This keeps the user's name out of it. */
function storedRoot(call: Call, { root }: Project): string {
  const home = realHome(call.host);
  return home && isWithin(home, root) ? `~/${portablePath(home, root)}` : root;
}

function saveCase(call: Call, head: CaseHead, report: string, files: ReadonlyMap<string, object>): Case {
  const folder = join(casesFolder(call), head.case_id);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    for (const [name, record] of files) writeJson(join(folder, name), record);
    // Last, since it is what makes the folder a case.
    writeJson(join(folder, CASE_FILE), {
      format: "repro-case",
      schema_version: 1,
      ...head,
      report: { text: report },
    });
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  return new Case(folder, head, report);
}

/** A capsule as a case of the project here. The same ZIP gives the same case, with whatever was added to it since. */
function caseOfCapsule(call: Call, file: string, use: Use): Case {
  const { zip, contents } = readCapsuleFile(call, file);
  const { name, created_at, report, snapshot, profile, runs, artifacts, analyses } = contents;
  const project = openProject(call);
  const case_id = `case-${sha256(sha256(zip) + project.root).slice(0, 12)}`;
  const known = findCase(call, case_id);
  if (known) return known;
  const head = { case_id, name, created_at, project_root: storedRoot(call, project) };
  const files = new Map<string, object>([["snapshot.json", snapshot]]);
  if (profile) files.set("profile.json", profile);
  for (const run of runs) files.set(`${run.run_id}.json`, run);
  for (const artifact of artifacts) files.set(`${artifact.artifact_id}.json`, artifact);
  for (const analysis of analyses) files.set(`${analysis.analysis_id}.json`, analysis);
  if (use === "write") return saveCase(call, head, report, files);
  return new Case(join(casesFolder(call), case_id), head, report, files);
}

/** Newest first. A server sees only the cases of projects in its roots. */
export function listCases(call: Call): { cases: CaseHead[]; unreadable: string[] } {
  const found = storedIds(call).map((id) => orUsageError(() => findCase(call, id)));
  const cases = found.filter((one) => one instanceof Case).map(({ head }) => head);
  const unreadable = found.filter((one) => one instanceof UsageError).map(({ message }) => message);
  return { cases: cases.sort((a, b) => b.created_at.localeCompare(a.created_at)), unreadable };
}

/** For what needs only the records, which outlive their project. `id` may also name a capsule's file. */
export function storedCase(call: Call, id: string, use: Use = "read"): Case {
  if (!CASE_ID.test(id) && attempt(() => call.path(id, "file"))) return caseOfCapsule(call, id, use);
  const found = storedIds(call).includes(id) && findCase(call, id);
  if (found) return found;
  const where = call.client ? " in this server's roots" : "";
  throw new UsageError("not-found", `There is no case or capsule "${id}"${where}. List the cases to see their ids.`);
}

export function openCase(call: Call, id: string): OpenCase {
  const stored = storedCase(call, id, "write");
  return { stored, project: openProject(call, rootOf(stored.head, call)) };
}

/** A folder that may not be read is an error, and not one without cases. */
function storedIds(call: Call): string[] {
  try {
    return readdirSync(casesFolder(call)).filter((name) => CASE_ID.test(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  }
}

function findCase(call: Call, id: string): Case | undefined {
  const folder = join(casesFolder(call), id);
  const stored = readStored(join(folder, CASE_FILE), STORED_CASE);
  if (!stored || (call.client && !call.rootOf(rootOf(stored, call)))) return undefined;
  const { name, created_at, project_root, report } = stored;
  return new Case(folder, { case_id: id, name, created_at, project_root }, report.text);
}

function rootOf({ project_root }: CaseHead, call: Call): string {
  return project_root.startsWith("~/") ? resolve(realHome(call.host) ?? "", project_root.slice(2)) : project_root;
}
