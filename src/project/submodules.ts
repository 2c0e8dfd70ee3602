import { type IniEntry, parseIni } from "../formats/ini.ts";
import { run } from "../report/fix.ts";
import { sh } from "../report/shell.ts";
import type { Folder } from "./folder.ts";

export function isCheckedOut(submodule: Folder): boolean {
  return submodule.names().some((name) => name !== ".git");
}

/** Whether `folder` is a submodule that was never checked out, or lies in one. */
export function isInEmptySubmodule(folder: Folder): boolean {
  const repository = folder.nearest(".gitmodules");
  if (!repository) return false;
  const entries = repository.parse(".gitmodules", parseGitmodules, { isHint: true })?.[1] ?? [];
  const below = `${folder.path.slice(repository.path.length + 1).replaceAll("\\", "/")}/`;
  return entries.some(
    ({ key, value }) => key === "path" && below.startsWith(`${value}/`) && !isCheckedOut(repository.at(value)),
  );
}

export function parseGitmodules(text: string): IniEntry[] {
  return parseIni(text, "git");
}

/** What a finding about an empty submodule has in common with git's own, which then yields to it. */
export const NOT_CHECKED_OUT = {
  component: "submodules",
  consequence: "The build needs a git submodule that is not checked out.",
  hint: "Check out the submodules.",
  fix: run(sh`git submodule update --init --recursive`, "checkout"),
};
