import type { Gated } from "../../privacy/gate.ts";
import type { Snapshot } from "../../report/snapshot.ts";
import type { Scan } from "../../scan/scan.ts";
import { collectVariables } from "../../snapshot/variables.ts";
import { askGit } from "../git.ts";
import type { Project } from "../project.ts";
import { discover } from "./discovery/index.ts";
import type { Profile } from "./records.ts";

const MOST_UNCOMMITTED = 50;

/** The project and the machine as they are now. Nothing of the project's is run. */
export async function inspect(project: Project): Promise<{ profile: Gated<Profile>; snapshot: Gated<Snapshot> }> {
  const scan = await project.scan();
  const [snapshot, git] = await Promise.all([project.snapshot(scan), gitState(project)]);
  const { candidates, problems, digestsOf } = discover(project, scan);
  const sources = Object.entries(digestsOf(candidates.map(({ source }) => source)));
  const manifests = new Map([...snapshot.files.map(({ path, sha256 }) => [path, sha256] as const), ...sources]);
  const profile = {
    manifests: [...manifests].flatMap(([path, sha256]) => (sha256 === null ? [] : { path, sha256 })),
    commands: candidates.map(({ id, argv, source }) => ({ id, argv, source })),
    env_names: await variableNames(scan),
    git,
    unreadable: problems.map(({ file, line, cause }) => ({
      path: file,
      cause: line ? `line ${line}: ${cause}` : cause,
    })),
  };
  return { profile: project.gate.pass(profile), snapshot };
}

/** Those that the project names, and those that steer its ecosystems and are set. */
export async function variableNames(scan: Scan): Promise<string[]> {
  await scan.assessment();
  return collectVariables(scan)
    .filter(({ name, state, is_needed }) => scan.namedVariables.has(name) || (is_needed && state === "set"))
    .map(({ name }) => name);
}

async function gitState(project: Project): Promise<Profile["git"]> {
  const status = await askGit(project, ["status", "--porcelain=v2", "--branch", "--no-renames", "-z", "--", "."]);
  if (status === undefined) return null;
  const lines = status.split("\0").filter(Boolean);
  const header = (name: string): string | null =>
    lines.map((line) => new RegExp(`^# branch\\.${name} ([^(].*)`).exec(line)?.[1]).find(Boolean) ?? null;
  const paths = lines.flatMap((line) => /^(?:\?|1(?: \S+){7}|u(?: \S+){9}) (.*)/s.exec(line)?.[1] ?? []);
  return {
    commit: header("oid"),
    branch: header("head"),
    is_dirty: paths.length > 0,
    uncommitted: paths.slice(0, MOST_UNCOMMITTED),
    uncommitted_count: paths.length > MOST_UNCOMMITTED ? paths.length : undefined,
  };
}
