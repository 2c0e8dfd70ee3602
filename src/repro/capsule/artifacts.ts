// What a user adds to a case: files, and the report.

import { lstatSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import secretFiles from "../../../rules/capsule/secret-files.json" with { type: "json" };
import { decodeText } from "../../formats/text.ts";
import { attempt } from "../../host/real-files.ts";
import type { Gated } from "../../privacy/gate.ts";
import { UsageError } from "../../report/errors.ts";
import type { Call } from "../call.ts";
import { sha256 } from "../files/digest.ts";
import { isWithin, portablePath } from "../files/inside.ts";
import { readBytes, sizeInWords } from "../files/read.ts";
import type { Project } from "../project.ts";
import type { Draft } from "./case.ts";
import { learnSecrets } from "./open-project.ts";

const ARTIFACT_BYTES = 2 ** 20;
const REPORT_BYTES = 64 * 1024;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the ones that no log holds.
const NOT_IN_TEXT = /[\0-\x06\x0e-\x1a\x1c-\x1f]/g;

/** A file of the project, named from its root. */
export function projectArtifact(project: Project, named: string, note?: string): Gated<Draft<"artifact">> {
  const file = resolve(project.root, named);
  if (!isWithin(project.root, file))
    throw new UsageError("outside-root", `"${named}" lies outside the case's project.`);
  return artifactOf(project, file, note);
}

/** Throws for a file that may not be added. One that is not there passes, since a command may be about to write it. */
export function checkArtifact({ root }: Project, file: string): void {
  const isOwn = isWithin(root, file);
  const name = isOwn ? portablePath(root, file) : file.replaceAll(sep, "/");
  const refuse = (cause: string): UsageError => new UsageError("refused", `"${name}" is not added: ${cause}.`);
  // Windows opens `.env.` and `.env::$DATA` as `.env`.
  const plainName = name.toLowerCase().replace(/(?:::\$data|[. ]+)$/, "");
  if (!plainName.match(secretFiles.templates) && secretFiles.names.some((pattern) => plainName.match(pattern))) {
    throw refuse("a file of that name usually holds secrets");
  }
  const steps = isOwn ? relative(root, file).split(sep) : [];
  const way = [...steps.map((_, index) => join(root, ...steps.slice(0, index))), file];
  const stats = way.map((path) => attempt(() => lstatSync(path)));
  if (stats.some((stat) => stat?.isSymbolicLink())) throw refuse("it is a link, or is reached through one");
  const own = stats.at(-1);
  if (own && !own.isFile()) throw refuse("it is not a regular file");
  if (own && own.nlink > 1) throw refuse("it is a hard link, and its other name may be a secret's");
  if (own && own.size > ARTIFACT_BYTES) throw refuse(`it is larger than ${ARTIFACT_BYTES / 2 ** 20} MiB`);
}

/** `file` is absolute. A person may also name one outside the project, which then goes by its last name. */
export function artifactOf(project: Project, file: string, note?: string): Gated<Draft<"artifact">> {
  checkArtifact(project, file);
  const path = isWithin(project.root, file) ? portablePath(project.root, file) : basename(file);
  const bytes = readBytes(file, ARTIFACT_BYTES);
  if (!bytes) throw new UsageError("not-found", `There is no file "${path}".`);
  if (isWithin(project.root, file)) learnSecrets(project, dirname(file));
  const original = textOf(bytes);
  const text = original === undefined ? undefined : project.gate.passage(original);
  const kept = text === undefined ? bytes : Buffer.from(text);
  const kind = text === undefined ? "binary" : "text";
  const described = { path, kind, size: kept.length, sha256: sha256(kept), note } as const;
  // The text is stored exactly as it was hashed.
  return Object.assign(project.gate.pass(described), { text });
}

export function redactedReport(report: string, project: Project): string {
  if (Buffer.byteLength(report) <= REPORT_BYTES) return project.gate.passage(report);
  const advice = "Shorten it, and add a long log as a file of its own";
  throw new UsageError("bad-argument", `The report is larger than ${sizeInWords(REPORT_BYTES)}. ${advice}.`);
}

export function reportIn(argument: string, project: Project, call: Call): string {
  const file = call.path(argument, "file");
  checkArtifact(project, file);
  const text = textOf(readBytes(file) ?? Buffer.alloc(0));
  if (text === undefined) throw new UsageError("unusable-input", `The report "${argument}" is not text.`);
  return text;
}

/** `undefined` for a binary. */
function textOf(bytes: Buffer): string | undefined {
  const { text } = decodeText(bytes);
  const oddCount = text.match(NOT_IN_TEXT)?.length ?? 0;
  return text.includes("\0") || oddCount > text.length / 50 ? undefined : text;
}
