// Where each record lies in a capsule of format 1, both ways.
import { sortedBy } from "../../../collections.ts";
import { UsageError } from "../../../report/errors.ts";
import { VERSION } from "../../../report/head.ts";
import {
  CAPSULE_LIMITS,
  type Capsule,
  documentIn,
  type ListedFile,
  MANIFEST_FILE,
  type Manifest,
  SNAPSHOT_FILE,
} from "../../../snapshot/capsule.ts";
import { sha256 } from "../../files/digest.ts";
import { sizeInWords } from "../../files/read.ts";
import { asJson } from "../../files/write.ts";
import { listOf, type SchemaOf } from "../../typed-schema.ts";
import {
  ANALYSIS,
  ARTIFACT,
  type Artifact,
  type Contents,
  PROFILE,
  RUN,
  SNAPSHOT,
  type Stream,
  type StreamName,
} from "../records.ts";
import { guideTo } from "./guide.ts";
import { writeZip } from "./zip-writer.ts";

const REPORT_FILE = "report.md";
const PROFILE_FILE = "profile.json";
const ARTIFACTS_FILE = "artifacts.json";

type Entry = [path: string, content: Buffer];

export function pack(contents: Contents): { zip: Buffer; files: ListedFile[] } {
  const entries = sortedBy(filesOf(contents), ([path]) => path);
  const { name, created_at } = contents;
  const manifest: Manifest = {
    format: "repro-capsule",
    schema_version: 1,
    devrepro_version: VERSION,
    name,
    created_at,
    files: entries.map(listingOf),
  };
  const first: Entry = [MANIFEST_FILE, Buffer.from(asJson(manifest))];
  const files = [listingOf(first), ...manifest.files];
  if (files.reduce((sum, { size }) => sum + size, 0) > CAPSULE_LIMITS.bytes) {
    throw new UsageError("refused", `The capsule would hold more than ${sizeInWords(CAPSULE_LIMITS.bytes)}.`);
  }
  return { zip: writeZip(new Map([first, ...entries])), files };
}

function listingOf([path, content]: Entry): ListedFile {
  return { path, size: content.length, sha256: sha256(content) };
}

function filesOf(contents: Contents): Entry[] {
  const { report, snapshot, profile, artifacts, analyses, runs } = contents;
  const files: [string, string | undefined][] = [
    ["REPRODUCE.md", guideTo(contents)],
    [REPORT_FILE, report || undefined],
    [SNAPSHOT_FILE, asJson(snapshot)],
    [PROFILE_FILE, profile && asJson(profile)],
    [ARTIFACTS_FILE, artifacts.length > 0 ? asJson(artifacts.map((one) => ({ ...one, text: undefined }))) : undefined],
  ];
  for (const artifact of artifacts) files.push([artifactFile(artifact), artifact.text]);
  for (const analysis of analyses) files.push([`analyses/${analysis.analysis_id}.json`, asJson(analysis)]);
  for (const { stdout, stderr, ...run } of runs) {
    const described = { ...run, stdout: { ...stdout, text: undefined }, stderr: { ...stderr, text: undefined } };
    const folder = `runs/${run.run_id}`;
    files.push(
      [`${folder}/run.json`, asJson(described)],
      [`${folder}/stdout.txt`, stdout.text],
      [`${folder}/stderr.txt`, stderr.text],
    );
  }
  return files.flatMap(([path, text]) => (text === undefined ? [] : [[path, Buffer.from(text)]]));
}

/** In a folder of its own, since a file may be added twice, and without the characters that Windows forbids. */
export function artifactFile({ artifact_id, path }: Artifact): string {
  const names = path.split("/").map((name) => name.replace(/[<>:"\\|?*\p{C}]|[. ]$/gu, "_"));
  return ["artifacts", artifact_id, ...names].join("/");
}

/** Whoever sent it may have made it by hand, so every record is checked. */
export function unpack({ manifest, files }: Capsule, label: string): Contents {
  const paths = manifest.files.map(({ path }) => path).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  function hashedText(path: string, hash: string): string {
    const content = files.get(path);
    if (content && sha256(content) === hash) return content.toString();
    const fault = content ? "does not match the hash in its record" : "has a record, but is missing";
    throw new UsageError("unusable-input", `${label} was altered: "${path}" ${fault}.`);
  }
  const read = <T>(path: string, schema: SchemaOf<T>): T => documentIn(files, path, schema, label);
  const runs = paths
    .filter((path) => /^runs\/[^/]+\/run\.json$/.test(path))
    .map((path) => {
      const run = read(path, RUN);
      const streamOf = (name: StreamName): Stream => ({
        ...run[name],
        text: hashedText(path.replace(/run\.json$/, `${name}.txt`), run[name].sha256),
      });
      return { ...run, stdout: streamOf("stdout"), stderr: streamOf("stderr") };
    });
  const artifacts = files.has(ARTIFACTS_FILE) ? read(ARTIFACTS_FILE, listOf(ARTIFACT)) : [];
  const analyses = paths.filter((path) => /^analyses\/[^/]+\.json$/.test(path)).map((path) => read(path, ANALYSIS));
  checkIds("run", runs, label);
  checkIds("artifact", artifacts, label);
  checkIds("analysis", analyses, label);
  return {
    name: manifest.name,
    created_at: manifest.created_at,
    report: files.get(REPORT_FILE)?.toString() ?? "",
    snapshot: read(SNAPSHOT_FILE, SNAPSHOT),
    profile: files.has(PROFILE_FILE) ? read(PROFILE_FILE, PROFILE) : undefined,
    artifacts: artifacts.map((one) => ({
      ...one,
      text: one.kind === "text" ? hashedText(artifactFile(one), one.sha256) : undefined,
    })),
    analyses,
    runs,
  };
}

/** Ids become the names of files, in a case and in an extracted folder. */
function checkIds<Kind extends string>(
  kind: Kind,
  records: readonly Record<`${Kind}_id`, string>[],
  label: string,
): void {
  const ids = new Set<string>(records.map((one) => one[`${kind}_id`]));
  if (ids.size === records.length && [...ids].every((id) => new RegExp(`^${kind}-\\d{1,9}$`).test(id))) return;
  throw new UsageError("unusable-input", `${label} is damaged: each ${kind} needs an id of its own, like ${kind}-1.`);
}
