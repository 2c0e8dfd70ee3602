import { unique } from "../../collections.ts";
import { UsageError } from "../../report/errors.ts";
import { didYouMean, listed } from "../../report/words.ts";
import { STEERING_VARIABLES } from "../../snapshot/variables.ts";
import { ARGV_FIELD, PASSAGE_FIELD } from "../action.ts";
import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { issueToken, refusal, spendToken, unseal } from "./approval.ts";
import { redactedArgv } from "./argv.ts";
import { requireApprovals, requireSwitches } from "./authority.ts";
import type { Draft } from "./case.ts";
import { casesFolder, openCase } from "./cases.ts";
import type { Candidate } from "./discovery/candidate.ts";
import { changedSince, discover } from "./discovery/index.ts";
import { variableNames } from "./profile.ts";
import type { Plan, Run } from "./records.ts";
import { minimalEnvironment } from "./run/environment.ts";
import { launchOf } from "./run/launch.ts";
import { checkedTimeout, runCommand } from "./run/run.ts";
import { enforcing } from "./run/sandbox.ts";

const TOKEN_LIFE_MS = 10 * 60_000;
const DEFAULT_TIMEOUT_SECONDS = 120;
const MOST_TIMEOUT_SECONDS = 900;
const ARGV_LENGTH = 16_000;
const SCRIPT_LENGTH = 8000;

type PlanRequest = Partial<Plan> & Readonly<Record<"case_id" | "purpose", string>> & { readonly candidate_id?: string };
type Execution = Readonly<Record<"case_id" | "plan_id" | "approval_token", string>>;

export async function makePlan(request: PlanRequest, call: Call): Promise<Plan & { approval_token: string }> {
  const { stored, project } = openCase(call, request.case_id);
  const { purpose, network_intent = false, workspace_write = false } = request;
  const { timeout_seconds = DEFAULT_TIMEOUT_SECONDS } = request;
  checkedTimeout(timeout_seconds, MOST_TIMEOUT_SECONDS);
  const scan = await project.scan();
  const { candidates, digestsOf } = discover(project, scan);
  const candidate = chosenCandidate(candidates, request, project);
  const privileged = { source: candidate?.source ?? null, network_intent, workspace_write };
  requireSwitches(privileged, request, call);
  const env_names = unique(request.env_names ?? []);
  if (env_names.length > 0) requireNamed(env_names, await variableNames(scan));
  stored.requireRoomFor("plan");

  const argv = candidate?.argv ?? request.argv ?? [];
  const script = candidate?.script?.();
  const draft: Draft<"plan"> = {
    purpose,
    argv: redactedArgv(argv, project),
    ...privileged,
    script: script ? { text: cutShort(project.gate.passage(script)) } : null,
    env_names,
    timeout_seconds,
    expected_exit_codes: request.expected_exit_codes?.length ? unique(request.expected_exit_codes) : [0],
    expires_at: new Date(call.host.now().getTime() + TOKEN_LIFE_MS).toISOString(),
  };
  const plan = await stored.add("plan", project.gate.pass(draft, PASSAGE_FIELD, ARGV_FIELD));
  const digests = digestsOf(candidate ? [candidate.source, ...(candidate.alsoReads ?? [])] : []);
  return { ...plan, approval_token: issueToken(stored, plan, { argv, env_names, digests }) };
}

/** Whatever can refuse the run comes before the token is spent. */
export async function runPlan(args: Execution, call: Call): Promise<Run> {
  const { case_id, plan_id, approval_token: token } = args;
  const { stored, project } = openCase(call, case_id);
  const plan = stored.get("plan", plan_id);
  const { argv, env_names, digests } = unseal(stored, plan, token, call.host.now());
  requireSwitches(plan, args, call);
  requireApprovals(plan, args);
  stored.requireRoomFor("run");
  const found = launchOf(argv, project.root, call.host);
  const { launch, enforcement } = await enforcing(plan, found, project, casesFolder(call));
  const changed = changedSince(project, digests);
  if (changed.length > 0) throw refusal(`${listed(changed)} changed after ${plan_id} was made, which voids its token`);
  spendToken(stored, plan);

  const env = minimalEnvironment(call.host, env_names);
  for (const name of env_names)
    if (!STEERING_VARIABLES.has(name)) project.noteSetting("INHERITED_SECRET", env[name] ?? "");
  project.noteSetting("APPROVAL_TOKEN", token);
  const { purpose, network_intent, workspace_write } = plan;
  const chosen_by = plan.source === null ? "caller" : "project";
  const run = await runCommand(project, {
    launch,
    folder: project.root,
    env,
    timeoutMs: plan.timeout_seconds * 1000,
    signal: call.client?.signal,
    expectedExitCodes: plan.expected_exit_codes,
    about: { plan_id, purpose, argv, chosen_by, env_names, network_intent, workspace_write, enforcement },
  });
  return stored.add("run", run);
}

/** `undefined` for an argv that the project does not define. */
function chosenCandidate(
  candidates: readonly Candidate[],
  { candidate_id, argv = [] }: PlanRequest,
  project: Project,
): Candidate | undefined {
  if ((candidate_id === undefined) === (argv.length === 0)) {
    throw new UsageError("bad-argument", "Give either candidate_id, from the project's inspection, or argv.");
  }
  if (candidate_id === undefined) {
    requireReadable(argv);
    const isSame = (words: readonly string[] = []): boolean => JSON.stringify(words) === JSON.stringify(argv);
    return candidates.find((one) => isSame(one.argv) || isSame(one.alias));
  }
  // The caller knows an id as the gate showed it.
  const found =
    candidates.find(({ id }) => id === candidate_id) ??
    candidates.find(({ id }) => project.gate.pass(id) === candidate_id);
  if (found) return found;
  const ids = candidates.map(({ id }) => id);
  const hint = didYouMean(candidate_id, ids) || " Inspect the project to see its commands.";
  throw new UsageError("not-found", `The project has no command "${candidate_id}".${hint}`);
}

/** A person has to be able to read all of it, and the gate would drop a terminal sequence with whatever it holds. */
function requireReadable(argv: readonly string[]): void {
  const whole = argv.join(" ");
  if (argv[0] !== "" && whole.length <= ARGV_LENGTH && !/[^\P{Cc}\n\t]/u.test(whole)) return;
  throw new UsageError(
    "bad-argument",
    `argv is a program and its arguments: ${ARGV_LENGTH} characters at most, and no control character but line feed and tab.`,
  );
}

function requireNamed(wanted: readonly string[], named: readonly string[]): void {
  const strangers = wanted.filter((name) => !named.includes(name));
  if (strangers.length === 0) return;
  const known = `only those that the project names are: ${listed(named, 20) || "none"}`;
  throw new UsageError("refused", `${listed(strangers)} cannot be inherited, as ${known}.`);
}

function cutShort(script: string): string {
  return script.length > SCRIPT_LENGTH ? `${script.slice(0, SCRIPT_LENGTH)}\n[… it goes on in its source]` : script;
}
