import { unique } from "../../collections.ts";
import { COMPOSE_FILES } from "../../ecosystems/docker/files.ts";
import type { Observation } from "../../ecosystems/ecosystem.ts";
import { type DotenvEntry, parseDotenv } from "../../formats/dotenv.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding, presenceEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { andThen, sh } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import { mainFolders } from "../main-folders.ts";
import { findExample, LOCAL_FILES } from "./files.ts";

/** A template of local settings, and what of it has no value here. */
interface Example {
  readonly file: string;
  readonly target: string;
  readonly hasTarget: boolean;
  /** Not so where a Python environment has that name. */
  readonly isTargetFree: boolean;
  readonly missing: readonly { readonly name: string; readonly line: number }[];
  /** The variables that a Compose file beside it has no default for. */
  readonly inCompose: ReadonlySet<string>;
  readonly isShell: boolean;
}

const MOST_NAMED = 8;

export interface LocalSettings {
  readonly examples: readonly Example[];
  /** What `echo A=1 > .env` leaves in Windows PowerShell. */
  readonly savedAsUtf16: readonly string[];
}

export function observeLocalSettings(observation: Observation): LocalSettings {
  const { root, subprojects } = observation.project;
  const folders = mainFolders(observation.project);
  const shared = namesIn(root, observation);
  const examples = folders.flatMap((folder) =>
    exampleIn(folder, folder.path === root.path ? shared : namesIn(folder, observation), shared, observation),
  );
  // Where Compose alone reads the file, its refusal is reported already.
  const files = subprojects.every(({ isAuxiliary }) => isAuxiliary)
    ? []
    : folders.flatMap((folder) =>
        folder.matching(LOCAL_FILES).flatMap((file) => folder.text(file, { isHint: true }) ?? []),
      );
  return { examples, savedAsUtf16: files.filter(({ encoding }) => encoding === "utf-16").map(({ name }) => name) };
}

/** The names that a folder's own files set: `undefined` if it has none, and `null` if one cannot be read. */
type Names = ReadonlySet<string> | undefined | null;

function namesIn(folder: Folder, { machine: { disk }, project }: Observation): Names {
  // A folder called .env is somebody's Python environment, and a pipe is a password manager's.
  const files = folder.matching(LOCAL_FILES).filter((file) => !disk.isFolder(folder.pathOf(file)));
  if (files.some((file) => disk.stat(folder.pathOf(file))?.kind === "other")) return null;
  const read = files.map((file) => folder.parse(file, parseDotenv)?.[1]);
  const entries = read.flatMap((some) => some ?? []);
  for (const { name, value } of entries) project.noteSetting(name, value);
  if (read.includes(undefined)) return null;
  return files.length === 0 ? undefined : new Set(entries.map(({ name }) => name));
}

function exampleIn(
  folder: Folder,
  own: Names,
  shared: Names,
  { machine: { env, disk }, project }: Observation,
): Example[] {
  const example = findExample(folder);
  if (!example || own === null) return [];
  const { file, target } = example;
  const entries: DotenvEntry[] = folder.parse(file, parseDotenv, { isHint: true })?.[1] ?? [];
  const isInFile = (name: string): boolean => Boolean(own?.has(name) || shared?.has(name));
  for (const { name } of entries) project.noteVariable(name, isInFile(name));
  const [existing] = folder.matching([target, ".env.local"]).filter((one) => disk.isFile(folder.pathOf(one)));
  return [
    {
      file: folder.nameOf(file),
      target: folder.nameOf(existing ?? target),
      hasTarget: existing !== undefined,
      isTargetFree: !folder.has(target),
      missing: entries
        .filter(({ name }) => !isInFile(name) && env.presence(name) !== "set")
        .map(({ name, line }) => ({ name, line })),
      inCompose: composeVariables(folder),
      isShell: env.kind === "shell",
    },
  ];
}

function composeVariables(folder: Folder): Set<string> {
  const lines = folder.matching(COMPOSE_FILES).flatMap((name) => folder.text(name, { isHint: true })?.lines() ?? []);
  const { interpolate }: typeof import("../../formats/interpolation.ts") = require("../../formats/interpolation.ts");
  const uses = lines.map(({ text }) => interpolate(text, () => undefined));
  return new Set(uses.flatMap(({ blank, required }) => [...blank, ...required]));
}

export function wrongEncoding({ savedAsUtf16 }: LocalSettings): Finding[] {
  return savedAsUtf16.map((file) =>
    finding("project/wrong-encoding", {
      state: "WARN",
      component: file,
      summary: `${file} is saved as UTF-16.`,
      consequence: "Dotenv libraries read it as UTF-8, and fail or find no setting in it.",
      evidence: [fileEvidence(file, "it is saved as UTF-16")],
    }),
  );
}

export function missingNames({ examples }: LocalSettings): Finding[] {
  const lacking = examples.filter(({ missing }) => missing.length > 0);
  const [fresh, ...alsoFresh] = lacking.filter(({ hasTarget }) => !hasTarget);
  return [
    ...lacking.filter(({ hasTarget }) => hasTarget).map(lacksNames),
    ...(fresh ? [notMadeYet(fresh, alsoFresh)] : []),
  ];
}

function lacksNames(example: Example): Finding {
  const { file, target, missing, inCompose, isShell } = example;
  // Findings with one component merge. So this one is merged into Compose's, unless it has a name that Compose does not use.
  const names = missing.map(({ name }) => name).sort();
  const first = names.find((name) => !inCompose.has(name)) ?? names[0] ?? target;
  const lack = isShell
    ? `neither ${target} nor the environment has`
    : `${target} lacks; this server cannot see your shell's variables`;
  return finding("env/example-name-missing", {
    state: isShell ? "WARN" : "UNKNOWN",
    component: first,
    summary: `${file} lists ${namesOf(example)}, which ${lack}.`,
    evidence: [
      presenceEvidence(first, isShell ? "unset" : "unknown"),
      ...missing.map(({ name, line }) => fileEvidence(file, name, line)),
    ],
  });
}

function notMadeYet(example: Example, others: readonly Example[]): Finding {
  const { file, target } = example;
  const all = [example, ...others];
  const copies = all.filter(({ isTargetFree }) => isTargetFree).map((one) => sh`cp ${one.file} ${one.target}`);
  return finding("env/example-name-missing", {
    state: "INFO",
    component: target,
    summary: `There is no ${listed(
      all.map((one) => one.target),
      3,
      "or",
    )} yet; ${file} lists ${namesOf(example)}.`,
    evidence: all.map((one) => fileEvidence(one.file, one.missing[0]?.name, one.missing[0]?.line)),
    hint: others.length > 0 ? "Copy the examples, and fill them in." : `Copy ${file} to ${target}, and fill it in.`,
    fix: run(copies.length > 0 ? andThen(...copies) : undefined, "checkout"),
  });
}

function namesOf({ missing }: Example): string {
  return listed(unique(missing.map(({ name }) => name)), MOST_NAMED);
}
