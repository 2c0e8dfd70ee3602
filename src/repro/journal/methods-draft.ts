import type { Gated } from "../../privacy/gate.ts";
import { plain } from "../../render/markdown-text.ts";
import { listed } from "../../report/words.ts";
import type { Review } from "../study/standing/review.ts";
import type { Decision, SessionMethods, Software } from "./methods.ts";
import { DOUBTS } from "./show.ts";

interface Methods {
  readonly study: Review | null;
  readonly sessions: readonly SessionMethods[];
}

/** Markdown in which every statement is a logged one, with only the joining words added. */
export function draftOf({ study, sessions }: Gated<Methods>): string {
  const sections = sessions.flatMap((session) => [
    ...(sessions.length > 1 ? [`### Session ${session.session_id}`] : []),
    ...(session.goal ? [`Goal: ${sentence(session.goal)}`] : []),
    ...(session.decisions.length > 0 ? session.decisions.map(decisionInWords) : ["No decision was logged."]),
    environmentInWords(session),
    `*Drafted from session ${session.session_id}, ${session.outcome ? `outcome: ${plain(session.outcome)}` : "not ended"}.*`,
    ...session.doubts.map(({ log, line, state }) => `> Check ${log}, line ${line}: ${DOUBTS[state]}.`),
  ]);
  return ["## Methods", ...(study ? studyInWords(study) : []), ...sections].join("\n\n");
}

function decisionInWords({ decision, rationale, alternatives }: Decision): string {
  const parts = [
    sentence(decision.text),
    rationale && `Rationale: ${sentence(rationale.text)}`,
    alternatives && `Alternatives considered: ${sentence(alternatives.text)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

function environmentInWords(session: SessionMethods): string {
  const { platform, tools, packages, git_hash } = session;
  const uncommitted = session.had_uncommitted_changes ? ", with uncommitted changes" : "";
  const parts = [
    platform && `The platform was ${plain(platform)}.`,
    inventory(session.tools_declared ? "The project's tools" : "Languages present, whether used or not", tools),
    inventory(session.packages_declared ? "Its direct dependencies" : "Packages present include", packages),
    tools.length + packages.length === 0 && "No versions were logged.",
    git_hash && `The work began at commit ${plain(git_hash)}${uncommitted}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

function inventory(lead: string, software: readonly Software[]): string {
  const named = software.map(({ name, versions }) => {
    const [first, ...later] = versions.map(({ version }) => version);
    return plain(`${name} ${first}${later.length > 0 ? ` (also ${later.join(", ")})` : ""}`);
  });
  return named.length === 0 ? "" : `${lead}: ${listed(named, named.length)}.`;
}

/** Paragraphs of Markdown: each plan with its changes, and then the claims that should not be taken as they stand. */
function studyInWords({ documents, late_plans, claims }: Review): string[] {
  const doubtful = claims.filter(({ standing }) => standing === "doubtful");
  const isAnyFrozen = documents.some(({ format }) => format !== null);
  const hasDeviation = documents.some(
    ({ parent, access, log }) => (parent && access === "results seen") || log.some(({ kind }) => kind === "deviation"),
  );
  return [
    ...(documents.length === 0 ? ["No plan was registered."] : documents.flatMap(documentInWords)),
    ...(late_plans.length > 0 ? [`The outcomes had been seen before the freeze of ${plain(listed(late_plans))}.`] : []),
    ...(isAnyFrozen && !hasDeviation ? ["No deviation was logged."] : []),
    ...doubtful.map(({ text, confirmatory, location, doubts }) => {
      const kind = `${confirmatory ? "confirmatory" : "exploratory"} claim${location && ` (${plain(location)})`}`;
      return `Doubtful ${kind}: ${sentence(text)} ${doubts.map(({ reason }) => plain(reason)).join(" ")}`;
    }),
  ];
}

function documentInWords(document: Review["documents"][number]): string[] {
  const { file, format, parent, frozen_at, commit, access, state, cause, log } = document;
  const subject = `The ${parent ? "amendment" : "plan"} ${plain(file)}`;
  const fault = cause ? ` It fails its check (${state}): ${sentence(cause)}` : "";
  if (format === null) return [`${subject} has no freeze record.${fault}`];
  const freeze = [frozen_at && ` on ${frozen_at.slice(0, 10)}`, commit && ` at commit ${commit.slice(0, 12)}`].join("");
  return [
    `${subject} was frozen${plain(freeze)}${access ? `, with ${plain(access)}` : ""}.${fault}`,
    ...log.map(({ kind, time, access: level, note }) => {
      const when = [time.slice(0, 10), level].filter(Boolean).join(", ");
      return `${kind === "deviation" ? "Deviation" : "Amendment"} (${plain(when)}): ${sentence(note)}`;
    }),
  ];
}

/** Logged text as one sentence of Markdown. */
function sentence(text: string): string {
  const line = plain(text.replace(/\s+/g, " ").trim());
  return /[.!?…。]["')]?$/.test(line) ? line : `${line}.`;
}
