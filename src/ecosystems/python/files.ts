import type { Folder } from "../../project/folder.ts";
import { STACK_ROWS } from "../rows.ts";

export const PYPROJECT = "pyproject.toml";
export const PIN_FILE = ".python-version";
export const REQUIREMENTS_FILES = ["requirements.txt", "requirements/base.txt"];
/** Read only where nothing else says what to install. */
export const DEV_REQUIREMENTS_FILES = ["requirements-dev.txt", "requirements_dev.txt", "dev-requirements.txt"];
export const CONDA_FILES = ["environment.yml", "environment.yaml"];
export const VENV_NAMES = [".venv", "venv", "env", ".env"];

/** The lockfiles that are read, by installer. */
export const LOCKFILES: ReadonlyMap<string, string> = new Map([
  ["uv", "uv.lock"],
  ["poetry", "poetry.lock"],
  ["pipenv", "Pipfile.lock"],
]);

export function workspacePatterns(folder: Folder): string[] {
  const workspace = folder.toml(PYPROJECT)?.get("tool", "uv", "workspace");
  const excluded = workspace?.get("exclude").texts() ?? [];
  return [...(workspace?.get("members").texts() ?? []), ...excluded.map((pattern) => `!${pattern}`)];
}

export function hasOnlyDevRequirements(folder: Folder): boolean {
  const { markers = [], pins = [] } = STACK_ROWS.python ?? {};
  return folder.matching(DEV_REQUIREMENTS_FILES).length > 0 && folder.matching([...markers, ...pins]).length === 0;
}
