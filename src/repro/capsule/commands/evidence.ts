import { section } from "../../../cli/help.ts";
import { option, repeatedOption, toggle, word } from "../../../commands/parameters.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import { listOf, record, text } from "../../../schema/schema.ts";
import { action, RECORDS } from "../../action.ts";
import { sizeInWords } from "../../files/read.ts";
import { analyze, type Submitted } from "../analysis.ts";
import { commandLine } from "../argv.ts";
import { projectArtifact } from "../artifacts.ts";
import { openCase } from "../cases.ts";
import { inspect } from "../profile.ts";
import { ANALYSIS, ARTIFACT, PROFILE } from "../records.ts";
import { showHypotheses } from "../show.ts";
import { CASE_ID } from "./cases.ts";

export const inspectProject = action({
  name: "capsule inspect-project",
  summary: "Find the project's commands, by reading alone",
  tool: {
    name: "inspect_project",
    title: "Inspect the project",
    description:
      "Reads the project, and runs none of it: manifests, the names of its variables, git state, and the commands " +
      "that it defines (package scripts, Make, just, pytest, tox, Cargo, Go, Maven, Gradle). Pass a command's id to " +
      "plan_command. It also renews the case's snapshot of this machine.",
    outputSchema: PROFILE,
    annotations: RECORDS,
  },
  parameters: [CASE_ID],
  examples: ["repro capsule inspect-project case-1a2b3c4d5e6f"],

  async run({ case_id }, call) {
    const { stored, project } = openCase(call, case_id);
    const { profile, snapshot } = await inspect(project);
    stored.keep("snapshot", snapshot);
    stored.keep("profile", profile);
    return profile;
  },
  show({ manifests, commands, env_names, git, unreadable }, page) {
    const state =
      git &&
      `${git.branch ?? "detached"} at ${git.commit?.slice(0, 12) ?? "no commit"}, ${git.is_dirty ? "with" : "no"} uncommitted changes`;
    const paths = manifests.map(({ path }) => path);
    page.labelled("Manifests", listed(paths, 10) || "none", 11);
    page.labelled("Variables", listed(env_names, 20) || "none", 11);
    page.labelled("Git", state ?? "no repository, or no git", 11);
    for (const { path, cause } of unreadable) page.labelled("Unreadable", `${path}: ${cause}`, 11, "yellow");
    if (commands.length === 0) page.heading("No command was discovered.");
    const rows = commands.map(({ id, argv, source }) => [id, commandLine(argv), source]);
    section(page, "Commands", rows);
  },
});

export const analyzeCase = action({
  name: "capsule analyze-case",
  summary: "Hypotheses, each with the evidence that it rests on",
  tool: {
    name: "analyze_case",
    title: "Analyze a case",
    description:
      "Sets the doctor's findings and known symptoms against the case's report, artifacts and runs. Gives hypotheses, " +
      "likeliest first, and the ids of all the evidence. You may submit your own too: one that cites an id that does " +
      "not exist is refused, so call once without any to learn the ids.",
    outputSchema: ANALYSIS,
    annotations: RECORDS,
  },
  parameters: [
    CASE_ID,
    option("objective", "TEXT", "The question to be answered."),
    {
      ...repeatedOption("hypotheses", "JSON", 'Your own, each as {"statement": "...", "evidence_ids": ["run-1"]}.'),
      flag: "hypothesis",
      items: record({ statement: text, evidence_ids: listOf(text) }),
    },
  ],
  examples: ["repro capsule analyze-case case-1a2b3c4d5e6f"],

  async run({ case_id, objective, hypotheses = [] }, call) {
    const open = openCase(call, case_id);
    open.stored.requireRoomFor("analysis");
    return open.stored.add("analysis", await analyze(open, objective, hypotheses as Submitted[]));
  },
  show(analysis, page) {
    page.paragraph(analysis.summary);
    showHypotheses(page, analysis.hypotheses);
    const rows = analysis.evidence.map(({ id, summary }) => [id, summary]);
    section(page, "Evidence", rows);
  },
});

export const addArtifact = action({
  name: "capsule add-artifact",
  summary: "Add a file of the project, redacted",
  tool: {
    name: "add_artifact",
    title: "Add a file",
    description:
      "Adds one file of the project as evidence, such as a log or a config file. Text is stored redacted; of a binary, " +
      "only the size and hash. Links, files over 1 MiB and names that usually hold secrets (.env, keys) are refused.",
    outputSchema: ARTIFACT,
    annotations: RECORDS,
  },
  parameters: [
    CASE_ID,
    word("relative_path", "PATH", "The file, from the project's root."),
    option("note", "TEXT", "Why it matters."),
    toggle("include_binary_content", "Refused if true, since a binary cannot be redacted."),
  ],
  examples: ["repro capsule add-artifact case-1a2b3c4d5e6f logs/build.log"],

  async run({ case_id, relative_path, note, include_binary_content }, call) {
    if (include_binary_content) {
      throw new UsageError("refused", "A binary cannot be redacted, so only its size and hash can be added.");
    }
    const { stored, project } = openCase(call, case_id);
    stored.requireRoomFor("artifact");
    return { ...(await stored.add("artifact", projectArtifact(project, relative_path, note))), text: undefined };
  },
  show: ({ artifact_id, path, kind, size }, page) =>
    page.line(
      `${artifact_id}  ${path}, ${sizeInWords(size)}, ${kind === "text" ? "redacted" : "as its size and hash only"}`,
    ),
});
