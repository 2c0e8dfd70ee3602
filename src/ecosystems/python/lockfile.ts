import type { Field } from "../../project/field.ts";
import { LOCKFILES } from "./files.ts";
import type { Declaration } from "./pin.ts";
import { declarationAt } from "./pin.ts";
import type { PythonProject } from "./project.ts";

/** The lockfile of the installer that is in use. */
export function readLockfile({ folder, installer }: PythonProject): Field | undefined {
  const file = LOCKFILES.get(installer.name);
  const options = { refusedBy: installer.name, isLockfile: true };
  if (file === undefined) return undefined;
  // Pipenv sets a damaged lockfile aside, and locks again.
  return file.endsWith("Pipfile.lock") ? folder.json(file, { isLockfile: true }) : folder.toml(file, options);
}

/** The Pythons that the lockfile was resolved for. */
export function lockedPythons(lock: Field | undefined): Declaration[] {
  return [
    ...declarationAt(lock?.get("requires-python"), "pep440"),
    ...declarationAt(lock?.get("metadata", "python-versions"), "poetry"),
  ];
}
