import { normalName } from "../../formats/python-name.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import type { Install } from "./install.ts";
import { withoutComments } from "./setuptools.ts";

const SETUP_CALL = /\bsetup\(/;
const NAME_IN_SCRIPT = /\bsetup\(\s{0,80}name\s{0,9}=\s{0,9}["']([\w.-]{1,100})["']/;
const NAME_IN_CONFIG = /^\[metadata\][^[]{0,2000}?^name ?= ?([\w.-]{1,100})\s*$/m;

export function ownName(folder: Folder, pyproject: Field | undefined): string | undefined {
  const name =
    pyproject?.get("project", "name").text ??
    NAME_IN_SCRIPT.exec(withoutComments(folder.text("setup.py")))?.[1] ??
    NAME_IN_CONFIG.exec(folder.text("setup.cfg")?.text ?? "")?.[1];
  return name === undefined ? undefined : normalName(name);
}

/** Whether pip can install the project itself. Many applications have a pyproject.toml, and are only run in place. */
export function isPackage({ folder, pyproject }: Install): boolean {
  if (SETUP_CALL.test(withoutComments(folder.text("setup.py")))) return true;
  const module = ownName(folder, pyproject)?.replaceAll("-", "_");
  if (module === undefined || !pyproject?.get("build-system").exists) return false;
  return [`${module}/__init__.py`, `src/${module}/__init__.py`, `${module}.py`].some((path) => folder.has(path));
}

export function isOwnPackageInstalled({ folder, pyproject, installed }: Install): boolean {
  const name = ownName(folder, pyproject);
  if (name !== undefined) return installed?.has(name) === true;
  return [folder, folder.at("src")].some((one) => one.matching(["*.egg-info"]).length > 0);
}
