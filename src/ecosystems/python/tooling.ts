import type { Folder } from "../../project/folder.ts";
import { isMakeProject } from "../native/files.ts";
import { CONDA_FILES, hasOnlyDevRequirements, PYPROJECT } from "./files.ts";

const BUILDS = ["setup.py", "Pipfile", "pixi.toml", "requirements/base.txt", ...CONDA_FILES];
const COMPILED_BUILDS = ["CMakeLists.txt", "meson.build", "configure.ac", "Cargo.toml", "go.mod"];
const INSTALLERS = ["poetry", "uv", "pdm", "hatch", "pixi", "setuptools", "flit"];
const TOOL =
  /^(?:pytest|tox|nox|coverage|gcovr|lit$|flake8|pylint|ruff|black|isort|mypy|codespell|pre.commit|yamllint|cpplint|clang.(?:format|tidy)|cmake.?(?:format|lang)|sphinx|breathe|furo|myst|docutils|mkdocs|mike$)/i;
/** Scripts that look after a project in any language. */
const CHORE =
  /^\.|^(?:conanfile|noxfile|conf|configure)\.py$|tests?[._-]|^(?:build|gen|make|update|check|release|bump|format|lint)/;
const NO_APP = /^(?:tests?|docs?|scripts?|tools?|utils?|ci|contrib|examples?|bench\w*|\..*)$/;

/** Whether Python's files in `folder` only set up linters, or serve the tests and docs of a build in another language. */
export function holdsOnlyTooling(folder: Folder): boolean {
  if (hasOnlyDevRequirements(folder)) return true;
  if (folder.matching(BUILDS).length > 0 || declaresPackage(folder)) return false;
  const isCompiled = folder.matching(COMPILED_BUILDS).length > 0 || isMakeProject(folder);
  if (!folder.has("requirements.txt"))
    return folder.matching([PYPROJECT, "setup.cfg"]).length > 0 && (isCompiled || !hasPythonCode(folder));
  const requirements = folder.text("requirements.txt", { isHint: true })?.lines() ?? [];
  const areTools = requirements.length > 0 && requirements.every(({ text }) => TOOL.test(text));
  return (isCompiled && areTools) || ((isCompiled || areTools) && !hasPythonCode(folder));
}

/** A file that cannot be read may well declare one. */
function declaresPackage(folder: Folder): boolean {
  if (/^\[(?:metadata|options)\]/m.test(folder.text("setup.cfg", { isHint: true })?.text ?? "")) return true;
  const pyproject = folder.toml(PYPROJECT, { isHint: true });
  if (!pyproject) return folder.has(PYPROJECT);
  const tables = [["project"], ["build-system"], ...INSTALLERS.map((name) => ["tool", name])];
  return tables.some((keys) => pyproject.get(...keys).exists);
}

function hasPythonCode(folder: Folder): boolean {
  if (folder.matching(["*.py", "*.ipynb"]).some((name) => !CHORE.test(name))) return true;
  return folder
    .subfolders()
    .some((one) => !NO_APP.test(one.baseName) && one.matching(["__init__.py", "main.py", "app.py"]).length > 0);
}
