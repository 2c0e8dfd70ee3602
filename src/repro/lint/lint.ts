import { basename, join } from "node:path";
import { trim } from "../../mcp/shorten.ts";
import { UsageError } from "../../report/errors.ts";
import { locateProject } from "../../scan/locate.ts";
import type { Call } from "../call.ts";
import { isWithin, portablePath } from "../files/inside.ts";
import { chosenSession, logEntry } from "../journal/append.ts";
import { firstLines } from "../journal/entry.ts";
import { nearestJournal } from "../journal/folder.ts";
import { shellView } from "../project.ts";
import type { Language } from "./language.ts";
import { Linter, type LintScope } from "./linter.ts";
import { type LintResult, lintResult } from "./result.ts";
import { watchedData } from "./watched-data.ts";

/** Some clients cut the middle out of a result past 10 KiB. */
const MOST_BYTES_FOR_A_MODEL = 9000;
const MOST_LOGGED = 50;

interface LintRequest {
  readonly paths?: readonly string[];
  readonly context?: string;
  readonly language?: Language;
  readonly session_id?: string;
  readonly verbose?: boolean;
}

export async function lint(request: LintRequest, call: Call): Promise<LintResult> {
  const { paths = [], context, language, session_id, verbose } = request;
  if (language !== undefined && context === undefined) {
    throw new UsageError("bad-argument", "language says what context is written in, and there is no context.");
  }
  const named = paths.length === 0 && context === undefined ? ["."] : paths;
  const targets = named.map((argument) => targetOf(argument, call));
  const { root, top, confinedTo } = scopeOf(call, targets[0]?.folder);
  const project = call.open(root);
  if (session_id !== undefined) chosenSession(root, session_id);

  const linter = new Linter(call.host, { root, top, confinedTo });
  if (context !== undefined) linter.context(context, language);
  for (const { argument, path, folder } of targets) {
    if (path === folder) await linter.folder(path, call.client?.signal);
    else linter.file(path, argument);
  }
  const about = { name: basename(root), folder: portablePath(top, root), ecosystems: [] };
  const whole = lintResult(linter, await watchedData(project, confinedTo), about);
  const logged = session_id && (await logEntry(project, session_id, "Rule check", fieldsOf(whole)));
  const result = logged ? { ...whole, log: logged.log } : whole;
  return call.client && !verbose ? trim(result, "findings", MOST_BYTES_FOR_A_MODEL) : result;
}

function targetOf(argument: string, call: Call): { argument: string; path: string; folder: string } {
  const { files, path: paths } = call.host;
  const isFolder = files.stat(paths.resolve(call.folder, argument))?.kind === "folder";
  const path = call.path(argument, isFolder ? "folder" : "file");
  return { argument, path, folder: isFolder ? path : paths.dirname(path) };
}

/** The project around the current folder, or around the first target if that lies elsewhere; and its repository. */
function scopeOf(call: Call, target: string | undefined): LintScope {
  if (call.client) return { root: call.folder, top: call.folder, confinedTo: call.folder };
  const { host } = call;
  const { disk, env } = shellView(host);
  const around = (start: string): LintScope => {
    const { folder, repository } = locateProject(disk, start, env.home);
    const root = nearestJournal(host, start) ?? folder;
    return { root, top: repository && isWithin(repository, root) ? repository : root };
  };
  const here = around(call.realFolder);
  if (target === undefined) return here;
  const there = around(target);
  return isWithin(here.root, target) && !host.files.stat(join(there.root, ".repro")) ? here : there;
}

function fieldsOf({ verdict, summary, findings }: LintResult): Record<string, string> {
  const lines = findings.map((found) => `${found.state} ${found.rule_id}: ${found.summary}`);
  return { Verdict: `${verdict}: ${summary}`, Findings: firstLines(lines, MOST_LOGGED).join("\n") };
}
