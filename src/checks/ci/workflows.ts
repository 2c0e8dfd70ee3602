import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { type Runtime, releaseLineNamed } from "./runtimes.ts";
import { workflowsMentioning } from "./workflow-files.ts";

export interface Tested {
  readonly line: string;
  /** Where the version is written. */
  readonly field: Field;
}

/** A step, with the job and the workflow whose values it can refer to. */
type Scopes = readonly [step: Field, job: Field, workflow: Field];

const AS_HINT = { isHint: true };
/** A step's input can lead to `env`, and that to the matrix. */
const MAX_REFERENCES = 2;
/** GitHub refuses a larger matrix. */
const MAX_VERSIONS = 256;
const REFERENCE = /^\$\{\{ *(matrix|env)\.([\w.-]+) *\}\}(?:\.x)?$/;

/** Every version of a runtime that the workflows set up. None, unless all of them can be told from the files. */
export function testedVersions(repository: Folder, runtime: Runtime): Tested[] {
  const tested: Tested[] = [];
  for (const name of workflowsMentioning(repository, runtime.action)) {
    const workflow = repository.yaml(name, AS_HINT);
    if (!workflow) return [];
    for (const scopes of setupSteps(workflow, runtime)) {
      const versions = versionsOf(scopes, runtime);
      if (!versions || repository.isPastLimit("entries", tested.push(...versions), "versions in workflows")) return [];
    }
  }
  // The repository's own actions get their versions from whoever calls them.
  const ownActions = tested.length > 0 ? repository.at(".github/actions").subfolders() : [];
  const setsItUp = (action: Folder): boolean =>
    ["action.yml", "action.yaml"].some((name) => runtime.action.test(action.text(name, AS_HINT)?.text ?? ""));
  return ownActions.some(setsItUp) ? [] : tested;
}

function setupSteps(workflow: Field, { action }: Runtime): Scopes[] {
  return workflow
    .get("jobs")
    .entries()
    .flatMap(([, job]) =>
      job
        .get("steps")
        .items()
        .map((step): Scopes => [step, job, workflow]),
    )
    .filter(([step]) => action.test(step.get("uses").text ?? ""));
}

function versionsOf(scopes: Scopes, runtime: Runtime): Tested[] | undefined {
  const [step] = scopes;
  const input = step.get("with", runtime.input);
  const uses = step.get("uses");
  // One Rust action has a branch for each toolchain.
  const branch = /^dtolnay\/rust-toolchain@(.*)/.exec(uses.text ?? "")?.[1];
  const written = input.exists
    ? valuesOf(input, scopes, 0).flatMap((field) =>
        (field.text ?? "")
          .trim()
          .split("\n")
          .map((text) => ({ text, field })),
      )
    : [{ text: branch ?? "", field: uses }];
  const tested = written.flatMap(({ text, field }) => {
    const line = releaseLineNamed(runtime, text.trim());
    return line === undefined ? [] : { line, field };
  });
  return tested.length === written.length && tested.length <= MAX_VERSIONS ? tested : undefined;
}

/** What a value may stand for. One that cannot be followed is returned as it is, and then reads as no version. */
function valuesOf(field: Field, scopes: Scopes, depth: number): Field[] {
  const [, context, path] = REFERENCE.exec(field.text?.trim() ?? "") ?? [];
  if (path === undefined || depth >= MAX_REFERENCES) return [field];
  const values = context === "env" ? inEnv(path, scopes) : inMatrix(path, scopes);
  if (values.length === 0 || values.length > MAX_VERSIONS) return [field];
  return values.flatMap((value) => valuesOf(value, scopes, depth + 1));
}

function inEnv(name: string, scopes: Scopes): Field[] {
  return scopes
    .map((scope) => scope.get("env", name))
    .filter(({ exists }) => exists)
    .slice(0, 1);
}

function inMatrix(path: string, [, job]: Scopes): Field[] {
  const matrix = job.get("strategy", "matrix");
  const include = matrix.get("include");
  if (include.text !== undefined) return [];
  const [axis = "", ...inner] = path.split(".");
  const added = include.items().map((row) => row.get(axis));
  return [...matrix.get(axis).items(), ...added.filter(({ exists }) => exists)].map((value) => value.get(...inner));
}
