import { code, codeBlock, plain, table } from "../../../render/markdown-text.ts";
import { platformLine } from "../../../render/wording.ts";
import { isProblem } from "../../../report/states.ts";
import { counted, listed } from "../../../report/words.ts";
import { commandLine } from "../argv.ts";
import { briefOutput } from "../output.ts";
import type { Contents, Run } from "../records.ts";
import { omissionsIn, outcomeOf, uncommittedIn } from "../wording.ts";

const CHOSEN_BY: Readonly<Record<Run["chosen_by"], string>> = {
  person: "The sender typed this command.",
  project: "The project's own files define this command.",
  caller: "No file of the project defines this command, so read it before you run it.",
};
const KEPT_AS = { text: "redacted text", binary: "size and hash only" };

/** REPRODUCE.md: the capsule for a reader who has only an unzip tool. */
export function guideTo(contents: Contents): string {
  const { name, created_at, report, runs, analyses, artifacts } = contents;
  const hypotheses = analyses.at(-1)?.hypotheses ?? [];
  const hypothesisRows = hypotheses.map((one) => [one.statement, one.origin, one.evidence_ids.join(", ")]);
  const artifactRows = artifacts.map((one) => [one.artifact_id, one.path, KEPT_AS[one.kind], one.note ?? ""]);
  const omissions = omissionsIn(contents);
  const blocks = [
    `# ${plain(name)}`,
    `Recorded on ${created_at.slice(0, 10)}. Secrets and identities are redacted, and \`manifest.json\` has each file's SHA-256. \`repro capsule open FILE\` checks them and compares the sender's machine with yours; it runs nothing.`,
    ...(report ? ["## Report", codeBlock(report.trimEnd(), "text")] : []),
    "## To reproduce",
    checkoutStep(contents),
    ...(runs.length > 0 ? runs.flatMap(runSection) : ["No command was run."]),
    ...machineSection(contents),
    ...tableSection("Hypotheses", ["Not confirmed", "From", "Evidence"], hypothesisRows),
    ...tableSection("Files", ["Id", "File", "Kept as", "Note"], artifactRows),
    ...(omissions.length > 0 ? ["## Not in this capsule", omissions.map((one) => `- ${plain(one)}`).join("\n")] : []),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function checkoutStep({ snapshot: { commit, project }, profile }: Contents): string {
  const where = project && project.folder !== "." ? `, and go to ${code(project.folder)}` : "";
  const checkout = commit ? `Check out commit ${code(commit)}${where}.` : "The sender's folder had no git commit.";
  return `The capsule holds no copy of the repository. ${checkout} ${uncommittedIn(profile, code) ?? ""}`.trimEnd();
}

function runSection(run: Run): string[] {
  const { run_id, purpose, folder, env_names } = run;
  const setting = [
    CHOSEN_BY[run.chosen_by],
    ...(folder === "." ? [] : [`It ran in ${code(folder)}.`]),
    ...(env_names.length > 0 ? [`It inherited ${listed(env_names.map(code), 20)}.`] : []),
  ];
  return [
    `### ${run_id}${purpose ? `: ${plain(purpose)}` : ""}`,
    setting.join(" "),
    codeBlock(commandLine(run.argv), "sh"),
    outcomeOf(run, ({ path }) => code(path)),
    ...briefOutput(run).flatMap(({ streams, text }) => [
      `From ${listed(streams.map((name) => code(`runs/${run_id}/${name}.txt`)))}:`,
      codeBlock(text.trimEnd(), "text"),
    ]),
    ...(run.log ? [`The diagnosis where it ran: ${plain([run.log.summary, ...run.log.findings].join(" "))}`] : []),
  ];
}

function machineSection({ snapshot: { platform, tools, findings } }: Contents): string[] {
  const needed = tools.filter(({ is_needed, is_active }) => is_needed && is_active);
  const versions = needed.map(({ name, version }) => [name, version ?? "unknown"]);
  const problems = findings.filter(({ state }) => isProblem(state));
  return [
    "## The sender's machine",
    `${plain(platformLine(platform))}. All of it is in \`snapshot.json\`. The doctor found ${counted(problems.length, "problem")} there.`,
    versions.length > 0 ? table(["Tool", "Version"], versions) : "",
    problems.map(({ state, summary }) => `- ${state}: ${plain(summary)}`).join("\n"),
  ];
}

function tableSection(title: string, heading: readonly string[], rows: readonly string[][]): string[] {
  return rows.length > 0 ? [`## ${title}`, table(heading, rows)] : [];
}
