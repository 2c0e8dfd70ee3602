import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { MAKEFILES } from "../../project/makefile-names.ts";

export const TASKFILES = [
  "Taskfile.yml",
  "taskfile.yml",
  "Taskfile.yaml",
  "taskfile.yaml",
  "Taskfile.dist.yml",
  "Taskfile.dist.yaml",
];
const RUNNER_FILES = [...MAKEFILES, "justfile", "Justfile", ".justfile", ...TASKFILES];

export function hasRunner(folder: Folder): boolean {
  return folder.matching(RUNNER_FILES).length > 0;
}

/** The `scripts` of package.json and of composer.json. */
export function scriptsIn(folder: Folder): Field[] {
  return folder
    .matching(["package.json", "composer.json"])
    .flatMap((name) => folder.json(name, { isHint: true })?.get("scripts") ?? [])
    .filter(({ exists }) => exists);
}
